"""Tables that an earlier release stored are found by fingerprint, and read by state number."""

import json
from pathlib import Path

from fivedice.app import Catalogue
from fivedice.games.scorecard.card import Card
from fivedice.rulesets.language import Rules
from fivedice.strategy import solver
from fivedice.strategy.graph import Graph


def test_fingerprints_and_state_numbers_are_those_of_release_1_1_0():
    """The file has what 1.1.0 computed for its built-in rulesets and for seeded random ones."""
    assert solver.VERSION == 3
    for line in Path(__file__).with_name("numbering_1.1.0.jsonl").read_text().splitlines():
        then = json.loads(line)
        ruleset = Catalogue().find(then["ruleset"], Rules.model_validate(then["rules"]))
        states = Graph(ruleset).states
        assert (ruleset.fingerprint.hex(), states.count) == (then["fingerprint"], then["count"])
        for scores, state in then["states"]:
            assert states.of(Card(ruleset, scores)) == state, line

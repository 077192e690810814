"""The manual's house rules are real."""

import re
import tomllib

from fivedice.app import Catalogue
from fivedice.games.scorecard.rulesets.language import Rules
from tests.support import ROOT


def test_each_usual_house_rule_makes_a_game_that_plays_differently():
    page = (ROOT / "docs/house-rules.md").read_text()
    rows = re.findall(r"^\| [^|`]+ \| `(\w+)` \| `(.+)` \|$", page, re.MULTILINE)
    assert len(rows) == 31
    for base, text in rows:
        rules = Rules.model_validate(tomllib.loads(text))
        assert Catalogue().find(base, rules).fingerprint != Catalogue().find(base).fingerprint, text

import random
from collections import Counter

import pytest
import yatzy_solver

from fivedice.games.scorecard.card import Card, read_card
from fivedice.games.scorecard.rulesets import RULESETS
from tests.support import PEER_VARIANTS, peer_box, throw


def joker_branch(card, hand, move):
    if "yahtzee" not in card.scores or len(set(hand)) > 1:
        return None
    where = {hand[0]: "own upper", None: "lower"}.get(move.box.face, "other upper")
    return card.scores["yahtzee"], where, card.ruleset.boxes[hand[0] - 1].id in card.scores


@pytest.mark.parametrize(
    ("ruleset", "joker_branches"), [("yahtzee", 6), ("yahtzee_free_joker", 10), ("yatzy", 0)]
)
def test_legal_boxes_and_totals_agree_move_by_move(ruleset, joker_branches):
    rng, variant = random.Random(ruleset), yatzy_solver.Variant(PEER_VARIANTS[ruleset])
    reached = Counter()
    for _ in range(1000):
        card, theirs = Card(RULESETS[ruleset]), yatzy_solver.Game(variant)
        while not theirs.is_over:
            hand = tuple(sorted(throw(rng, five_alike=0.4)))
            options = card.options(hand)
            actions = variant.legal_actions(variant.start_turn(theirs.state, hand))
            legal = [action.split()[1] for action in actions if action.startswith("score")]
            assert [peer_box(move.box.id) for move in options] == legal

            move = rng.choice(options)
            earned = theirs.score(hand, peer_box(move.box.id))
            assert move[1:] == (earned["points"], earned["upper_bonus"], earned["bonus"])
            reached[joker_branch(card, hand, move)] += 1
            card = card.write(move)
            assert card.totals().total == theirs.total
            assert read_card(card.ruleset, card.scores, card.bonus_count) == card
        assert card.finished
    assert len(reached.keys() - {None}) == joker_branches

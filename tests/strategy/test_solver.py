import random

import pytest
import yatzy_solver

from fivedice.games.scorecard.rulesets import RULESETS
from fivedice.strategy import tables
from tests.reference import best_play, scorecard
from tests.support import PEER_VARIANTS, RULESET_IDS, peer_box, random_position

EXPECTED_SCORES = [254.587729, 254.589609, 248.439989, 166.955068]


def advised(ask, position):
    """The expected total of each box, and of each keep as a tuple."""
    choices = ask("scorecards/advice", position)["choices"]
    return {c["box"] if "box" in c else tuple(c["keep"]): c["expected_total"] for c in choices}


def agrees_with_brute_force(ask, position):
    ruleset, card, dice, rerolls_left = position.values()
    expected = best_play.choices(ruleset, *card.values(), dice, rerolls_left)
    return advised(ask, position) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(("ruleset", "score"), list(zip(RULESET_IDS, EXPECTED_SCORES, strict=True)))
def test_expected_scores(ruleset, score):
    assert tables.load(RULESETS[ruleset])[0, 0, 0] == pytest.approx(score, abs=1e-6)


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_endgames_agree_with_brute_force(ask, ruleset):
    rng = random.Random(ruleset)
    for open_boxes in [1] * 20 + [2] * 12 + [3] * 3:
        position = random_position(rng, ruleset, open_boxes)
        assert agrees_with_brute_force(ask, position), position


@pytest.mark.slow
def test_the_whole_of_yacht_agrees_with_brute_force(ask):
    expected = best_play.expected_score("yacht")
    assert tables.load(RULESETS["yacht"])[0, 0, 0] == pytest.approx(expected, abs=1e-9)
    rng = random.Random("yacht")
    for _ in range(2000):
        position = random_position(rng, "yacht")
        assert agrees_with_brute_force(ask, position), position


@pytest.mark.slow
@pytest.mark.parametrize(("ruleset", "variant"), PEER_VARIANTS.items())
def test_every_choice_agrees_with_yatzy_solver(ask, ruleset, variant):
    solver, rng = yatzy_solver.Solver.build(yatzy_solver.Variant(variant)), random.Random(ruleset)
    ours = {peer_box(box): box for box in scorecard.boxes(ruleset)}
    jokers = near_63 = 0
    for _ in range(3000):
        position = random_position(rng, ruleset)
        boxes, dice = position["card"]["boxes"], sorted(position["dice"])
        upper = sum(boxes.get(box, 0) for box in scorecard.UPPER)
        situation = (
            f"dice {' '.join(map(str, dice))} | rolls {position['rerolls_left']} | upper {upper}"
            f" | filled {','.join(theirs for theirs in ours if ours[theirs] in boxes) or '-'}"
            + (f" | five_of_a_kind {boxes['yahtzee']}" if "yahtzee" in boxes else "")
        )
        so_far, expected = scorecard.total(ruleset, *position["card"].values()), {}
        for action, to_come in solver.option_values(situation):
            verb, *what = action.removesuffix(" -").split()
            expected[ours[what[0]] if verb == "score" else tuple(map(int, what))] = so_far + to_come
        assert advised(ask, position) == pytest.approx(expected, abs=1e-4), situation
        jokers += "yahtzee" in boxes and dice[0] == dice[-1]
        near_63 += 50 <= upper <= 66
    assert near_63 > 200
    assert jokers > 200 or ruleset == "yatzy"

"""All twelve variants of yatzy-solver, written in our language."""

import random
from collections import Counter
from itertools import product

import pytest
import yatzy_solver

from fivedice.app import Catalogue
from fivedice.games.scorecard.card import Card, card_after, read_card
from fivedice.games.scorecard.moves import legal_moves
from tests.house_rules import as_json, random_cards, save
from tests.reference import house_rules, scorecard
from tests.solved import solved_client
from tests.support import asker, by_action, throw

VARIANTS = {
    "american": {"extends": "yahtzee_free_joker"},
    "american+forced-joker": {"extends": "yahtzee"},
    "american+no-joker": {"extends": "yahtzee", "extra_yahtzee": {"joker": "none"}},
    "american+no-bonus": {"extends": "yahtzee_no_extras"},
}
for _options in product(["", "+fh5"], ["", "+tp4"], ["", "+forced"]):
    VARIANTS["yatzy-scandinavian" + "".join(_options)] = {
        "extends": "yatzy",
        "boxes": [
            {"id": "full_house", "fits": ["aaabb", "aaaaa"] if _options[0] else ["aaabb"]},
            {"id": "two_pairs", "fits": ["aabb?", "aaaa?"] if _options[1] else ["aabb?"]},
        ],
        "order": "forced" if _options[2] else "free",
    }


def peer_box(box):
    return "five_of_a_kind" if box == "yahtzee" else box


def joker_branch(card, hand, move):
    if "yahtzee" not in card.scores or len(set(hand)) > 1:
        return None
    where = {hand[0]: "own upper", None: "lower"}.get(move.box.face, "other upper")
    return card.scores["yahtzee"], where, card.ruleset.boxes[hand[0] - 1].id in card.scores


def test_none_is_left_out():
    assert VARIANTS.keys() == set(yatzy_solver.builtin_variants())


@pytest.mark.parametrize("name", VARIANTS)
def test_legal_boxes_and_totals_agree_move_by_move(tmp_path, name):
    rng, variant, reached = random.Random(name), yatzy_solver.Variant(name), Counter()
    ruleset = Catalogue(save(tmp_path, theirs=VARIANTS[name])).added["theirs"]
    for _ in range(
        1000 if name in ("american", "american+forced-joker", "yatzy-scandinavian") else 200
    ):
        card, theirs = Card(ruleset), yatzy_solver.Game(variant)
        while not theirs.is_over:
            hand = tuple(sorted(throw(rng, five_alike=0.4)))
            options = legal_moves(card, hand)
            actions = variant.legal_actions(variant.start_turn(theirs.state, hand))
            legal = [action.split()[1] for action in actions if action.startswith("score")]
            assert [peer_box(move.box.id) for move in options] == legal

            move = rng.choice(options)
            earned = theirs.score(hand, peer_box(move.box.id))
            assert move[1:] == (earned["points"], earned["upper_bonus"], earned["bonus"], 0)
            reached[joker_branch(card, hand, move)] += 1
            card = card_after(card, move)
            assert card.total == theirs.total
            assert read_card(card.ruleset, card.scores, card.bonus_count) == card
        assert card.finished
    branches = {"american+forced-joker": 6}.get(name, 10 if "american" in name else 0)
    assert len(reached.keys() - {None}) == branches


@pytest.mark.slow
@pytest.mark.parametrize("name", VARIANTS)
def test_every_choice_agrees(tmp_path, name):
    solver, rng = yatzy_solver.Solver.build(yatzy_solver.Variant(name)), random.Random(name)
    client = solved_client(save(tmp_path, theirs=VARIANTS[name]))
    game = client.get("/v1/rulesets").json["rulesets"][-1]["rules"]
    ours = {peer_box(box["id"]): box["id"] for box in game["boxes"]}
    jokers = near_63 = 0
    for _ in range(3000):
        boxes, bonuses = rng.choice(random_cards(rng, game)[0][:-1])
        if rng.random() < 0.5:
            at_par = {
                box: face * rng.choice([2, 3, 3, 3, 4])
                for face, box in enumerate(scorecard.UPPER, 1)
            }
            boxes = {box: at_par.get(box, points) for box, points in boxes.items()}
        dice, rerolls_left = sorted(throw(rng, five_alike=0.3)), rng.randint(0, 2)
        upper = house_rules.upper_total(game, boxes)
        situation = (
            f"dice {' '.join(map(str, dice))} | rolls {rerolls_left} | upper {upper}"
            f" | filled {','.join(theirs for theirs in ours if ours[theirs] in boxes) or '-'}"
            + (
                f" | five_of_a_kind {boxes['yahtzee']}"
                if "yahtzee" in boxes and "no-bonus" not in name
                else ""
            )
        )
        so_far, expected = house_rules.total(game, boxes, bonuses), {}
        for action, to_come in solver.option_values(situation):
            verb, *what = action.removesuffix(" -").split()
            expected[ours[what[0]] if verb == "score" else tuple(map(int, what))] = so_far + to_come
        body = {"ruleset": "theirs", "card": as_json((boxes, bonuses)), "dice": dice}
        advice = asker(client)("scorecards/advice", body | {"rerolls_left": rerolls_left})
        assert by_action(advice) == pytest.approx(expected, abs=1e-4), situation
        jokers += "yahtzee" in boxes and dice[0] == dice[-1]
        near_63 += 50 <= upper <= 66
    assert near_63 > 200
    assert jokers > 200 or "yatzy" in name

"""Whole games under random rules with columns or a difference, beside the naive referee."""

import random

import pytest

import fivedice
from fivedice import Card, FivediceError, Game
from tests.actions import log_of, random_actions, random_rules, seats, under
from tests.columns import random_rules_with_columns, random_steps
from tests.house_rules import as_json, random_cards
from tests.reference import columns as naive

SEEDS = [pytest.param(seed, marks=[pytest.mark.slow] * (seed >= 25)) for seed in range(300)]


@pytest.fixture(params=[*SEEDS, "yamb", "triple_yahtzee"])
def played(request, definitions):
    """The whole rules, the fields that ask for them, a game's steps and its last sheet."""
    rng = random.Random(request.param)
    if request.param in definitions:
        rules, fields = definitions[request.param], {"ruleset": request.param}
    else:
        rules = random_rules_with_columns(rng)
        fields = under(rules)
    return rules, fields, *random_steps(rng, rules)


def play(game, action):
    fields = dict(action)
    return game.play(fields.pop("box") if "box" in fields else fields.pop("keep", None), **fields)


def total(rules, sheet):
    return naive.totals(rules, sheet)["total"]


def test_a_game_agrees_move_by_move(played):
    rules, fields, steps, last = played
    game, gains = Game.start(**fields), 0
    for action, sheet, _, throws, legal, announced in steps:
        turn = game.turn
        assert turn.card == Card.from_dict(card=naive.as_json(rules, sheet), **fields)
        assert [(m.box.id, m.points, m.yahtzee_bonus, m.gain) for m in turn.options()] == [
            (box, points, bonus, total(rules, after) - total(rules, sheet))
            for box, (points, bonus, after) in legal.items()
        ]
        named = [box for box in legal if throws == 1 and naive.needs_announcing(rules, box)]
        assert (turn.announced, turn.announceable) == (announced, named)
        may_reroll = 0 < throws < 3 and named != list(legal)
        assert (turn.actions()[: len(legal)], () in turn.actions()) == (list(legal), may_reroll)
        gains += sum(move.gain for move in turn.options() if move.box.id == action.get("box"))
        game = play(game, action)
    assert game.finished
    assert gains == game.cards[0].total == total(rules, last)
    assert game.actions == [step.action for step in steps]


def test_any_other_box_is_refused_with_the_legal_ones(played):
    _, fields, steps, _ = played
    game = Game.start(**fields)
    for action, _, _, throws, legal, _ in steps:
        for box in game.turn.card.ruleset.by_id.keys() - legal if "box" in action else ():
            with pytest.raises(FivediceError) as refused:
                game.play(box)
            is_filled = box in game.turn.card.scores
            assert (refused.value.name == "box-filled") == is_filled
            assert refused.value.legal_boxes == list(legal), throws
        game = play(game, action)


def test_the_routes_for_cards_agree(played):
    rules, fields, steps, _ = played
    listed = fivedice.play_game(players=seats(None), **fields)["boxes"]
    scores = {box["id"]: box["scores"] for box in listed}
    for action, sheet, dice, throws, *_ in (step for step in steps if "box" in step.action):
        asked = fields | {"card": naive.as_json(rules, sheet), "dice": dice}
        on_trust = naive.moves(rules, sheet, dice, throws)
        options = fivedice.list_options(**asked, rerolls_left=3 - throws)["options"]
        assert [(o["box"], o["points"]) for o in options] == [
            (b, m[0]) for b, m in on_trust.items()
        ]
        assert all(option["points"] in scores[option["box"]] for option in options)
        moved = fivedice.play_move(**asked, **action, rerolls_left=3 - throws)
        after = on_trust[action["box"]][2]
        assert moved["card"] == naive.as_json(rules, after)
        assert moved["totals"] == naive.totals(rules, after)
        assert moved["move"]["gain"] == total(rules, after) - total(rules, sheet)


def test_a_game_played_with_dice_is_accepted_as_a_log_and_by_its_points(played):
    rules, fields, steps, last = played
    by_points = []
    for action, sheet, dice, throws, legal, _ in (step for step in steps if "box" in step.action):
        column_id = action["box"].rpartition(".")[0]
        (column,) = (column for column in naive.columns_of(rules) if column["id"] == column_id)
        is_extra = len(set(dice)) == 1 and rules["extra_yahtzee"].get("box") in sheet[column_id][0]
        in_time = throws == 1 or not column["first_throw"]
        by_points.append(
            action | {"points": legal[action["box"]][0], "extra_yahtzee": is_extra and in_time}
        )
    for actions in [step.action for step in steps], by_points:
        state = fivedice.play_game(players=seats(None), actions=actions, **fields)
        logged = fivedice.check_game(**log_of(state, fields))
        for (player,) in state["players"], logged["players"]:
            assert player["card"] == naive.as_json(rules, last)
            assert player["totals"] == naive.totals(rules, last)
        assert state["finished"] is logged["finished"] is True


@pytest.mark.parametrize("seed", SEEDS[:60])
def test_one_plain_column_gives_the_totals_of_the_same_rules_without_it(seed):
    rng = random.Random(seed)
    rules = random_rules(rng, most_boxes=8)
    in_a_column = under(rules | {"columns": [{"id": "only"}]})
    actions, _ = random_actions(rng, rules, 1, "plain")
    renamed = [a | {"box": f"only.{a['box']}"} if "box" in a else a for a in actions]
    plain = Game.start(seed="plain", actions=actions, **under(rules)).cards[0]
    assert (
        Game.start(seed="plain", actions=renamed, **in_a_column).cards[0].totals() == plain.totals()
    )
    for scores, bonuses in random_cards(rng, rules)[0]:
        totals = fivedice.total_card(card=as_json((scores, bonuses)), **under(rules))["totals"]
        totals["difference"] = 0
        card = naive.as_json(in_a_column["rules"], {"only": (scores, bonuses)})
        expected = totals | {"columns": {"only": totals}}
        assert fivedice.total_card(card=card, **in_a_column)["totals"] == expected

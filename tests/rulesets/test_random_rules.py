"""Seeded rules from all over the language, against a naive reading and brute force."""

import random

import pytest

from fivedice.games.scorecard.card import Card
from fivedice.games.scorecard.rulesets.catalogue import Catalogue
from fivedice.strategy.solver.graph import Graph
from tests.house_rules import as_json, cases, drawn_game, random_cards, save
from tests.reference import endgame, scorecard
from tests.reference import house_rules as naive
from tests.solved import solved_client
from tests.support import RULESET_IDS, asker, by_action, throw


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_the_two_naive_readings_agree_on_the_built_in_rules(definitions, ruleset):
    for dice in endgame.HANDS:
        assert naive.moves(definitions[ruleset], {}, dice)[0] == scorecard.points(ruleset, dice)


def as_logged(move):
    """A turn of a log that takes as many throws as the move did, by keeping all five dice."""
    held = {"dice": move["dice"], "keep": move["dice"]}
    throws = [held] * (2 - move["rerolls_left"]) + [{"dice": move["dice"]}]
    final = {"throws": throws} if move["rerolls_left"] else {"dice": move["dice"]}
    return final | {"box": move["box"]}


@cases(plain=(30, 60), varied=(30, 150))
def test_the_referee_agrees_and_takes_back_every_card(ask, is_varied, seed):
    rng = random.Random(seed)
    game = drawn_game(rng, is_varied, 16)
    body = {"ruleset": "yacht", "rules": game | {"without": scorecard.boxes("yacht")}}
    for _ in range(3):
        cards, moves = random_cards(rng, game, any_throw=True)
        for card, move, after in zip(cards, moves, cards[1:], strict=False):
            dice = move["dice"]
            left = move["rerolls_left"]
            position = body | {"card": as_json(card), "dice": dice, "rerolls_left": left}
            options = ask("scorecards/options", position)["options"]
            legal, _ = naive.moves(game, card[0], dice, 3 - left)
            assert [(option["box"], option["points"]) for option in options] == list(legal.items())
            moved = ask("scorecards/moves", position | move)
            assert moved["card"] == as_json(after)
            assert moved["totals"]["total"] == naive.total(game, *after)
            gain = sum(moved["move"][part] for part in ("points", "upper_bonus", "yahtzee_bonus"))
            assert gain == naive.total(game, *after) - naive.total(game, *card)
        assert ask("scorecards/totals", body | {"card": moved["card"]})["finished"]
        player = {"name": "North", "turns": list(map(as_logged, moves))}
        log = ask("scorecards/games", body | {"players": [player]})
        assert log["players"][0]["totals"] == moved["totals"]


@cases(plain=(40, 200), varied=(40, 200))
def test_the_solvers_transitions_agree(tmp_path, is_varied, seed):
    rng = random.Random(seed)
    game = drawn_game(rng, is_varied, 9)
    graph = Graph(Catalogue(save(tmp_path, house=game)).find("house"))

    def state(card):
        return graph.states.of(Card(graph.ruleset, *card))

    for _ in range(4):
        for card in random_cards(rng, game, five_alike=0.7, any_throw=True)[0][:-1]:
            dice, number = tuple(sorted(throw(rng, five_alike=0.7))), rng.randint(1, 3)
            transitions = graph.transitions_of(Card(graph.ruleset, *card))
            moves = graph.moves.made_by(dice, number)
            found = {
                box: (transitions.next_states[move, 0], transitions.gain[move, 0])
                for box, move in zip(graph.ruleset.by_id, moves, strict=True)
                if transitions.next_states[move, 0] < graph.states.count
            }
            assert found == {
                box: (state(after), naive.total(game, *after) - naive.total(game, *card))
                for box, after in naive.cards_after(game, card, dice, number).items()
            }


@cases(plain=(10, 150), varied=(6, 80))
def test_endgame_advice_agrees_with_brute_force(tmp_path, is_varied, seed):
    rng = random.Random(seed)
    game = drawn_game(rng, is_varied, 8)
    ask = asker(solved_client(save(tmp_path, house=game)))
    player = endgame.Player(game)
    for open_boxes in [1, 1, 2, 2] + [3] * (seed >= (60 if is_varied else 20)):
        card = random_cards(rng, game, any_throw=is_varied)[0][-1 - open_boxes :][0]
        for dice in throw(rng), throw(rng, five_alike=1):
            left = rng.randint(0, 2)
            body = {"ruleset": "house", "card": as_json(card), "dice": dice, "rerolls_left": left}
            advice = ask("scorecards/advice", body)
            assert by_action(advice) == pytest.approx(player.choices(card, dice, left), abs=6e-5)
            points = {c["box"]: c["points"] for c in advice["choices"] if "box" in c}
            assert points == naive.moves(game, card[0], dice, 3 - left)[0]
        before = ask("scorecards/advice", {"ruleset": "house", "card": as_json(card)})
        assert before["expected_total"] == pytest.approx(player.value(card), abs=6e-5)


@cases(plain=(10, 10), varied=(10, 40))
def test_the_odds_of_any_box(ask, is_varied, seed):
    rng = random.Random(seed)
    game = drawn_game(rng, is_varied, 5)
    body = {"ruleset": "yacht", "rules": game | {"without": scorecard.boxes("yacht")}}
    dice = throw(rng)
    replies = [ask("scorecards/odds", body | {"dice": dice, "rerolls_left": n}) for n in range(3)]
    for index, odds in enumerate(ask("scorecards/odds", body)["boxes"]):
        box = {key: value for key, value in game["boxes"][index].items() if key != "needs"}
        alone = game | {"boxes": [box], "upper_bonus": {"threshold": 1, "points": 0}}
        player = endgame.Player(alone, lambda total: float(total > 0))
        assert odds["probability"]["value"] == pytest.approx(player.value(({}, 0)))
        for left, reply in enumerate(replies):
            best = max(player.choices(({}, 0), dice, left).values())
            assert reply["boxes"][index]["probability"]["value"] == pytest.approx(best)

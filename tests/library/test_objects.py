"""Game, Turn and Card, as a Python caller uses them."""

import pickle
import random
import subprocess
import sys

import numpy as np
import pytest

import fivedice
from fivedice import Card, FivediceError, Game, Turn
from tests.actions import random_actions, random_rules, seats, under


def refusal(function, *arguments, **keywords):
    with pytest.raises(FivediceError) as caught:
        function(*arguments, **keywords)
    return caught.value.type.removeprefix("/problems/"), caught.value.errors[0]["pointer"]


def play(game, action):
    """Plays an action in the API's form."""
    fields = dict(action)
    return game.play(fields.pop("box") if "box" in fields else fields.pop("keep", None), **fields)


def test_a_seeded_game():
    game = Game.start("yahtzee", players=2, seed="lucky")
    assert (game.turn.hand, game.turn.rerolls_left) == ((3, 3, 4, 6, 6), 2)
    later = game.play((6, 6)).play("sixes")
    assert (later.cards[0].total, later.finished, later.player) == (12, False, 1)
    assert game == Game.start("yahtzee", 2, "lucky") != later
    assert game.play(np.array([6, 6])) == game.play([np.int64(6), 6]) == game.play((6, 6))
    assert game.play({3, 4, 6}) == game.play((3, 4, 6))
    assert Game.start(seed=7) == Game.start(seed=np.int64(7)) == Game.start(seed="7")


@pytest.mark.parametrize("seed", ["house", None])
@pytest.mark.parametrize("case", range(6))
def test_a_game_agrees_with_the_route_at_every_step(case, seed):
    rng = random.Random(case)
    rules = random_rules(rng, most_boxes=5)
    actions, _ = random_actions(rng, rules, 2, seed)
    game = Game.start(players=2, seed=seed, **under(rules))
    for count, action in enumerate(actions, 1):
        game = play(game, action)
        so_far = {"seed": seed, "actions": actions[:count]} | under(rules)
        state = fivedice.play_game(players=seats(None, None), **so_far)
        assert game.actions == actions[:count]
        assert game == Game.start(players=2, **so_far)
        assert [card.to_dict() for card in game.cards] == [p["card"] for p in state["players"]]
        turn = state["turn"] or {"dice": None, "options": []}
        assert list(game.turn.hand) == (turn["dice"] or [])
        options = [(move.box.id, move.points) for move in game.turn.options()]
        assert options == [(option["box"], option["points"]) for option in turn["options"]]
    assert game.finished


def test_a_game_kept_by_its_points():
    game = Game.start().play("yahtzee", points=50).play("fours", points=20, extra_yahtzee=True)
    assert game.cards[0].total == 170
    assert Game.start(actions=game.actions) == game


@pytest.mark.parametrize("rerolls_left", [0, 1, 2])
def test_the_actions_of_a_turn_are_the_choices_of_advice(rerolls_left):
    position = {"dice": [4] * 5, "rerolls_left": rerolls_left}
    card = {"boxes": {"yahtzee": 50, "fours": 12}}
    turn = Turn.at(Card.from_dict("yahtzee", card), **position)
    choices = fivedice.advise_move("yahtzee", card=card, **position)["choices"]
    expected = [choice.get("box") or tuple(choice["keep"]) for choice in choices]
    assert sorted(turn.actions(), key=str) == sorted(expected, key=str)


def test_a_turn_knows_which_throw_it_is():
    card = Card.from_dict("generala")
    turns = [Turn.at(card, [5, 2, 5, 2, 5], rerolls_left) for rerolls_left in (2, 1)]
    points = [move.points for t in turns for move in t.options() if move.box.id == "full_house"]
    assert points == [35, 30]


def test_objects_never_change_and_can_be_pickled_and_hashed():
    game = Game.start("yatzy", 2, "lucky", rules={"without": ["ones"]}).play("sixes").play(())
    for value in game, game.turn, game.cards[0]:
        copy = pickle.loads(pickle.dumps(value))
        assert (copy, hash(copy)) == (value, hash(value))
        with pytest.raises(AttributeError):
            value.cards = ()
    assert pickle.loads(pickle.dumps(game)).play(()) == game.play(())
    with pytest.raises(TypeError):
        game.cards[0].scores["sixes"] = 30


def test_a_turn_holds_no_undealt_dice():
    turn = Game.start(seed="lucky").turn
    assert turn == Turn.at(Card.from_dict("yahtzee"), turn.hand)


def test_a_game_prints_its_cards_and_its_dice():
    upper = ["threes", "fours", "fives", "sixes"]
    lower = ["four_of_a_kind", "little_straight", "big_straight", "yacht"]
    game = Game.start("yacht", seed="lucky", rules={"without": upper + lower}).play("choice")
    assert str(game).splitlines() == [
        "player 1",
        "| ones            . | full_house      . |",
        "| twos            . | choice         22 |",
        "|                   | total          22 |",
        f"player 1, turn 2: {' '.join(map(str, game.turn.hand))}, 2 rerolls left",
    ]


@pytest.mark.parametrize(
    ("action", "expected"),
    [
        ((5, 5), ("illegal-keep", "#/keep")),
        ((6, 7), ("invalid-request", "#/keep/1")),
        ((True,), ("invalid-request", "#/keep/0")),
        (6, ("invalid-request", "#/keep")),
        (iter([6]), ("invalid-request", "#/keep")),
        ("six", ("unknown-box", "#/box")),
        (None, ("illegal-action", "#")),
    ],
)
def test_an_illegal_action_is_refused(action, expected):
    assert refusal(Game.start(seed="lucky").play, action) == expected


def test_true_is_no_die_even_after_a_one_was_kept():
    game = Game.start().play(dice=[1, 2, 3, 4, 5])
    assert refusal(game.play, (1,)) == ("illegal-action", "#/keep")
    assert refusal(game.play, (True,)) == ("invalid-request", "#/keep/0")


def test_an_option_is_not_an_action():
    game = Game.start(seed="lucky")
    option = game.turn.options()[0]
    for action in option, option.box:
        with pytest.raises(FivediceError, match=r"option\.box\.id"):
            game.play(action)


def test_a_refused_box_lists_the_legal_ones():
    game = Game.start().play("yahtzee", dice=[4] * 5)
    with pytest.raises(FivediceError, match="upper box") as caught:
        game.play("chance", dice=[4] * 5)
    assert caught.value.legal_boxes == ["fours"]


def test_bad_arguments_are_refused():
    card = Card.from_dict("yahtzee")
    assert refusal(Game.start, "poker") == ("unknown-ruleset", "#/ruleset")
    assert refusal(Game.start, players=9) == ("invalid-request", "#/players")
    for seed in "", True, 10**5000:
        assert refusal(Game.start, seed=seed) == ("invalid-request", "#/seed")
    assert refusal(Game.start, rules={"without": ["x"]}) == ("invalid-rules", "#/rules/without/0")
    assert refusal(Game.start, actions=[{"box": "ones"}]) == ("illegal-action", "#/actions/0/box")
    impossible = {"boxes": {"fours": 7}}
    assert refusal(Card.from_dict, "yacht", impossible) == ("impossible-card", "#/card/boxes/fours")
    assert refusal(Turn.at, {}, [1] * 5) == ("invalid-request", "#/card")
    assert refusal(Turn.at, card, [1, 2, 3, 4]) == ("invalid-request", "#/dice")
    assert refusal(Turn.at, card, [1] * 5, 3) == ("invalid-request", "#/rerolls_left")


@pytest.mark.parametrize(
    ("make", "advice"),
    [
        (lambda: Card("yahtzee"), "Card.from_dict"),
        (lambda: Turn({}), "Turn.at"),
        (lambda: Turn(Card.from_dict("yacht"), (1, 2, 3, 4, 5)), "Turn.at"),
    ],
)
def test_a_misused_constructor_names_the_right_one(make, advice):
    with pytest.raises(TypeError, match=advice):
        make()


PLAYER = """
import sys, fivedice
game = fivedice.Game.start("yatzy", seed=1, rules={"without": ["ones"]}).play(()).play("twos")
fivedice.Turn.at(fivedice.Card.from_dict("yacht"), [1] * 5).options()
print(*sys.modules)
"""


def test_playing_loads_only_what_lies_below_the_games():
    loaded = subprocess.check_output([sys.executable, "-c", PLAYER], text=True).split()
    above = "fivedice.api", "fivedice.library", "fivedice.strategy", "numpy", "flask"
    assert "fivedice.games.scorecard.game" in loaded
    assert [name for name in loaded if name.startswith(above)] == []

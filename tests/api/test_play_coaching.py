"""What /v1/scorecards/play adds from the tables: bots, advice and win probabilities."""

import hashlib
import random
from unittest.mock import ANY

import pytest

from fivedice.app import Settings, create_app
from fivedice.strategy.coaching import survival_cache
from tests.actions import log_of, random_actions, random_rules, seats, under
from tests.house_rules import save
from tests.reference import endgame, scorecard
from tests.solved import solved_client
from tests.support import asker, problem

slow = pytest.mark.slow


def position_of(state):
    """The request for advice on the turn in progress."""
    turn = state["turn"]
    return {
        "ruleset": state["ruleset"],
        "card": state["players"][turn["player"]]["card"],
        "dice": turn["dice"],
        "rerolls_left": turn["rerolls_left"],
    }


def opponents_of(state):
    cards = [player["card"] for player in state["players"]]
    return {"opponents": cards[: state["turn"]["player"]] + cards[state["turn"]["player"] + 1 :]}


def wins_of(state):
    return [player["win"] for player in state["players"]]


@pytest.mark.parametrize(
    ("ruleset", "levels", "goal"),
    [
        ("yacht", ["easy", "medium", "perfect"], "points"),
        ("yacht", ["perfect"], "win"),
        pytest.param("yahtzee", ["perfect", "easy", "medium", "perfect"], "win", marks=slow),
        pytest.param("generala", ["perfect", "easy", "medium"], "win", marks=slow),
    ],
)
def test_each_bot_chooses_from_the_advice_as_published(ask, ruleset, levels, goal):
    body = {"ruleset": ruleset, "seed": "lucky", "goal": goal}
    end = ask("scorecards/play", body | {"players": seats(*levels)})
    assert end["finished"]
    people = body | {"players": seats(*[None] * len(levels))}
    for index, action in enumerate(end["actions"]):
        state = ask("scorecards/play", people | {"actions": end["actions"][:index]})
        turn = state["turn"]
        level = levels[turn["player"]]
        to_win = level == "perfect" and goal == "win" and len(levels) > 1
        request = position_of(state) | (opponents_of(state) if to_win else {})
        choices = ask("scorecards/advice", request)["choices"]
        if level == "perfect":
            choice = choices[0]
        else:
            close = [c for c in choices if c["loss"] <= {"easy": 5, "medium": 2}[level]]
            text = f"lucky/{turn['player'] + 1}/{turn['number']}/bot/{3 - turn['rerolls_left']}"
            choice = close[int(hashlib.sha256(text.encode()).hexdigest(), 16) % len(close)]
        assert action == {key: choice[key] for key in ("box", "keep") if key in choice}


def test_a_bot_moves_until_a_person_is_to_move_and_goes_on_from_any_point(ask):
    body = {"ruleset": "yahtzee", "players": seats("medium", "easy", None), "seed": "lucky"}
    state = ask("scorecards/play", body)
    assert [len(player["turns"]) for player in state["players"]] == [1, 1, 0]
    assert state["turn"]["player"] == 2
    for length in range(len(state["actions"]) + 1):
        assert ask("scorecards/play", body | {"actions": state["actions"][:length]}) == state


def test_actions_sent_for_a_bot_are_checked_like_any_others(client, ask):
    body = {"ruleset": "yahtzee", "players": seats("perfect", None), "seed": "lucky"}
    state = ask("scorecards/play", body | {"actions": [{"box": "yahtzee"}]})
    assert state["players"][0]["card"]["boxes"] == {"yahtzee": 0}
    reply = client.post("/v1/scorecards/play", json=body | {"actions": [{"keep": [1]}]})
    assert reply.json["type"] == "/problems/illegal-keep"


@pytest.mark.parametrize(
    ("players", "goal"), [(1, "win"), (2, "points"), pytest.param(3, "win", marks=slow)]
)
def test_the_advice_is_the_first_three_choices_of_the_advice_route(ask, definitions, players, goal):
    rng = random.Random(players)
    actions, positions = random_actions(rng, definitions["generala"], players)
    body = {"ruleset": "generala", "players": seats(*[None] * players), "goal": goal}
    for index in [0, *rng.sample(range(len(actions)), 6)]:
        state = ask("scorecards/play", body | {"actions": actions[:index], "include": ["advice"]})
        expected = []
        if positions[index].dice:
            request = position_of(state) | (opponents_of(state) if players == 3 else {})
            expected = ask("scorecards/advice", request)["choices"][:3]
        assert state["turn"]["advice"] == expected
        assert "win" not in state["players"][0]


@pytest.mark.parametrize("goal", ["points", "win"])
def test_only_advice_to_win_has_probabilities_and_says_if_they_are_estimated(ask, goal):
    body = {"ruleset": "yacht", "players": seats(None, None), "seed": "lucky", "goal": goal}
    state = ask("scorecards/play", body | {"include": ["advice"]})
    request = position_of(state) | (opponents_of(state) if goal == "win" else {})
    advice = ask("scorecards/advice", request)
    assert state["turn"]["advice"] == advice["choices"][:3]
    assert state.get("estimated") is (True if goal == "win" else None)


def test_win_moves_with_every_throw(ask):
    """North has finished 13 points ahead, so South's last turn wins only with five alike."""
    dice = [1, 2, 3, 4, 6]
    actions = []
    for box in scorecard.boxes("yacht"):
        norths_dice = [5, 6, 6, 6, 6] if box == "choice" else dice
        actions += [{"dice": norths_dice, "box": box}, {"dice": dice, "box": box}]
    del actions[-1]  # which leaves South's yacht open
    four_sixes = {"dice": [1, 6, 6, 6, 6]}
    last_turn = [four_sixes, four_sixes | {"keep": [6] * 4}, {"keep": [6] * 4, "dice": [6] * 5}]
    body = {"ruleset": "yacht", "players": seats(None, None), "include": ["win"]}
    states = [ask("scorecards/play", body | {"actions": actions + last_turn[:n]}) for n in range(4)]
    expected = [347897 / 7558272, 11 / 36, 1 / 6, 1]
    assert [wins_of(state)[1] for state in states] == pytest.approx(expected, abs=5e-5)
    assert not any(state["estimated"] for state in states)


@pytest.mark.parametrize("players", [1, 3])
def test_between_turns_win_is_that_of_a_forecast(ask, definitions, players):
    actions, positions = random_actions(random.Random(5), definitions["yacht"], players)
    body = {"ruleset": "yacht", "players": seats(*[None] * players), "include": ["win"]}
    between = [index for index, position in enumerate(positions) if not position.dice]
    for index in [*between[::5], len(actions)]:
        state = ask("scorecards/play", body | {"actions": actions[:index]})
        cards = [player["card"] for player in state["players"]]
        forecast = ask("scorecards/forecasts", {"ruleset": "yacht", "cards": cards})
        assert wins_of(state) == [card["win"] for card in forecast["cards"]]
        assert state["estimated"] == forecast["estimated"]


def test_what_earlier_steps_left_in_the_cache_changes_no_reply(tmp_path):
    """The two rulesets number their states alike, but score differently."""

    def rules(*shapes):
        boxes = [
            {"id": f"box_{n}", "name": "Box", "fits": [shapes[n]], "adds": "all"} for n in (0, 1)
        ]
        return {"name": "House", "boxes": boxes}

    save(tmp_path, easy=rules("?????", "aa???"), hard=rules("aaa??", "aabb?"))
    ask = asker(solved_client(tmp_path))
    actions = [{"keep": []}, {"box": "box_0"}] * 2 + [{"keep": []}, {"box": "box_1"}] * 2
    body = {"players": seats(None, None), "seed": "lucky", "include": ["win"]}
    steps = [
        body | {"ruleset": ruleset, "actions": actions[:length]}
        for length in range(len(actions) + 1)
        for ruleset in ("easy", "hard")
    ]
    replies = [ask("scorecards/play", step) for step in steps]
    for step, reply in zip(steps, replies, strict=True):
        survival_cache.forget()
        assert ask("scorecards/play", step) == reply


def close_game(ask, ruleset, turns):
    """The actions of a game without a seed, in which both players have had the same dice."""
    solo = ask(
        "scorecards/play", {"ruleset": ruleset, "players": seats("perfect"), "seed": "close"}
    )
    played = solo["players"][0]["turns"][:turns]
    return [{"dice": t["throws"][-1]["dice"], "box": t["box"]} for t in played for _ in range(2)]


@slow
@pytest.mark.parametrize(
    ("ruleset", "turns", "estimated"),
    [
        ("generala", 10, False),
        ("generala", 3, True),
        ("yahtzee", 0, True),
        ("yahtzee", 7, True),
        ("yahtzee", 8, False),
        ("yatzy", 12, False),
    ],
)
def test_win_before_a_throw_is_its_average_over_all_throws(ask, ruleset, turns, estimated):
    body = {"ruleset": ruleset, "players": seats(None, None), "include": ["win", "advice"]}

    def average(actions, keep=None):
        outcomes = endgame.LEADS_TO[endgame.KEEPS.index(tuple(keep or ()))]
        kept = {} if keep is None else {"keep": keep}
        wins = [
            (weight, ask("scorecards/play", body | {"actions": [*actions, kept | {"dice": hand}]}))
            for hand, weight in zip(endgame.HANDS, outcomes, strict=True)
            if weight
        ]
        assert len({wins_of(state)[0] for _, state in wins}) > 1
        return sum(weight * wins_of(state)[0] for weight, state in wins)

    tolerance = 0.01 if estimated else 0.0001
    actions = close_game(ask, ruleset, turns)
    state = ask("scorecards/play", body | {"actions": actions})
    assert state["estimated"] is estimated
    assert wins_of(state)[0] == pytest.approx(average(actions), abs=tolerance)
    for kept in {}, {"keep": []}:
        actions = [*actions, kept | {"dice": [1, 1, 2, 4, 6]}]
        state = ask("scorecards/play", body | {"actions": actions})
        keep = state["turn"]["advice"][0]["keep"]
        assert wins_of(state)[0] == pytest.approx(average(actions, keep), abs=tolerance)


@slow
@pytest.mark.parametrize("case", range(20))
def test_win_agrees_with_brute_force_in_endgames(tmp_path, case):
    rng = random.Random(case)
    rules = random_rules(rng, most_boxes=5)
    ask = asker(solved_client(save(tmp_path, house=rules)))
    naive = endgame.Player(rules)
    players = rng.randint(2, 3)
    actions, positions = random_actions(rng, rules, players)
    late = [n for n, position in enumerate(positions) if position.number >= len(rules["boxes"]) - 1]
    body = {"ruleset": "house", "players": seats(*[None] * players), "include": ["win"]}
    for index in rng.sample(late, min(len(late), 5)):
        state = ask("scorecards/play", body | {"actions": actions[:index]})
        cards = [tuple(player["card"].values()) for player in state["players"]]
        finals = [naive.finals(card) for card in cards]
        turn = state["turn"]
        if turn["dice"]:
            card = cards[turn["player"]]
            finals[turn["player"]] = naive.finals_in_turn(card, turn["dice"], turn["rerolls_left"])
        expected = [
            sum(p * endgame.win_share(t, finals[:n] + finals[n + 1 :]) for t, p in own.items())
            for n, own in enumerate(finals)
        ]
        assert wins_of(state) == pytest.approx(expected, abs=6e-5)


def test_a_hand_scores_by_its_throw_and_still_does_in_the_log_and_the_review(ask):
    hand = {"dice": [2, 2, 5, 5, 5]}
    box = {"box": "full_house"}
    actions = [hand, box, hand, hand | {"keep": hand["dice"]}, box, hand | box]
    body = {"ruleset": "generala", "players": seats(None, None, None), "actions": actions}
    state = ask("scorecards/play", body)
    standings = ask("scorecards/games", log_of(state, body))
    for reply in state, standings:
        assert [player["totals"]["total"] for player in reply["players"]] == [35, 30, 30]
    review = ask("scorecards/reviews", log_of(state, body))
    last = [player["decisions"][-1] for player in review["players"]]
    assert [(d["throw"], d["played"]["points"]) for d in last] == [(1, 35), (2, 30), (3, 30)]


def test_the_next_bonus_moves_up_a_step(ask):
    steps = [{"threshold": 40, "points": 55}, {"threshold": 105, "points": 75}]
    rules = {"upper_bonus": {"threshold": 30, "steps": steps}}
    body = {"ruleset": "yahtzee", "players": seats(None), "rules": rules}
    actions = [{"dice": [6] * 5, "box": "sixes"}, {"dice": [1, 1, 1, 5, 5], "box": "fives"}]
    states = [ask("scorecards/play", body | {"actions": actions[:n]}) for n in range(3)]
    assert states[0]["upper_bonus"]["steps"] == steps
    assert [tuple(state["players"][0]["next_bonus"].values()) for state in states] == [
        (30, 35, 30, True),
        (40, 55, 10, True),
        (105, 75, 65, False),
    ]


@slow
@pytest.mark.usefixtures("patient_requests")
def test_house_rules_are_solved_for_a_game_and_its_review_when_asked(tmp_path):
    client = create_app(Settings(cache_dir=tmp_path)).test_client()
    rules = {"boxes": [{"id": "sixes", "name": "Sixes", "face": 6}]}
    body = under(rules) | {"players": seats("perfect", "easy"), "seed": "lucky", "goal": "win"}
    problem(client.post("/v1/scorecards/play", json=body), 422, "rules-not-solved", "#/rules")
    state = asker(client)("scorecards/play", body | {"include": ["win"], "solve": True})
    assert sum(wins_of(state)) == 1
    log = log_of(state, body) | {"goal": "win", "solve": True}
    assert asker(client)("scorecards/reviews", log)["wins"] == [[0.5, 0.5], ANY, wins_of(state)]

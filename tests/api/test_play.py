"""The referee behind /v1/scorecards/play: turn order, dealing, and what it refuses."""

import json
import random
import subprocess
import sys

import pytest

from tests.actions import log_of, random_actions, random_rules, roll_sequence, seats, under
from tests.reference import house_rules as naive
from tests.support import RULESET_IDS, problem

PLAY = "/v1/scorecards/play"
LUCKY = {"ruleset": "yahtzee", "players": seats(None, None), "seed": "lucky"}
OWN_DICE = {"ruleset": "yahtzee", "players": seats(None, None)}
FIRST = {"dice": [2, 3, 4, 5, 5]}
AGAIN = {"keep": [], "dice": [1, 1, 2, 2, 3]}
CASES = [*range(4), *(pytest.param(case, marks=pytest.mark.slow) for case in range(4, 80))]


def random_request(case):
    """Random rules, a request for a whole game under them, and the position before each action."""
    rng = random.Random(case)
    rules = random_rules(rng, most_boxes=6 if case < 4 else 16)
    players = rng.choice([1, 2, 2, 3, 8 if len(rules["boxes"]) < 5 else 2])
    seed = {"seed": f"W\xfcrfel/{case}"} if case % 2 else {}
    actions, positions = random_actions(rng, rules, players, seed.get("seed"))
    body = under(rules) | seed | {"players": seats(*[None] * players), "actions": actions}
    return rules, body, positions


@pytest.mark.parametrize("case", CASES)
def test_every_prefix_of_a_legal_list_is_legal(ask, case):
    _, body, positions = random_request(case)
    for index, position in enumerate(positions):
        state = ask("scorecards/play", body | {"actions": body["actions"][:index]})
        rerolls_left = 3 - max(position.throws, 1)
        card = state["players"][position.player]["card"]
        assert card["boxes"] == position.scores
        options = []
        if position.dice:
            query = {"card": card, "dice": position.dice, "rerolls_left": rerolls_left}
            options = ask("scorecards/options", under(body["rules"]) | query)["options"]
        assert (state["finished"], state["actions"]) == (False, body["actions"][:index])
        assert state["turn"] == {
            "player": position.player,
            "number": position.number,
            "dice": position.dice,
            "rerolls_left": rerolls_left,
            "options": options,
        }
    state = ask("scorecards/play", body)
    assert (state["finished"], state["turn"]) == (True, None)


@pytest.mark.parametrize("case", CASES)
def test_the_turns_give_the_same_cards_as_a_log(ask, case):
    _, body, _ = random_request(case)
    for length in len(body["actions"]) // 2, len(body["actions"]):
        state = ask("scorecards/play", body | {"actions": body["actions"][:length]})
        standings = ask("scorecards/games", log_of(state, body))
        assert standings["finished"] == state["finished"]
        for standing, player in zip(standings["players"], state["players"], strict=True):
            assert standing.items() <= player.items()


def illegal_actions(rules, position, seeded):
    """Each with the type of its problem."""
    hand = position.dice or [1, 2, 3, 4, 6]
    absent = [next(face for face in range(1, 7) if face not in hand)]
    legal = list(naive.moves(rules, position.scores, hand)[0])
    thrown = {} if position.dice else {"dice": hand}
    yield {}, "illegal-action"
    yield {"keep": [], "box": legal[0]}, "illegal-action"
    yield thrown | {"box": "no_such_box"}, "unknown-box"
    for box in (box["id"] for box in rules["boxes"] if box["id"] not in legal):
        rule = "box-order" if rules["order"] == "forced" else "joker-rule"
        yield thrown | {"box": box}, "box-filled" if box in position.scores else rule
    if position.dice:
        yield {"dice": hand}, "illegal-action"
        yield {"dice": hand, "box": legal[0]}, "illegal-action"
    else:
        yield {"box": legal[0]}, "illegal-action"
    reroll = {} if seeded else {"dice": hand}
    if position.throws in (1, 2):
        yield reroll | {"keep": absent}, "illegal-keep"
        yield {"keep": [], "dice": hand} if seeded else {"keep": []}, "illegal-action"
        if not seeded:
            yield {"keep": hand[:1], "dice": absent * 5}, "illegal-keep"
    else:
        yield reroll | {"keep": []}, "illegal-action"


@pytest.mark.parametrize("case", CASES)
def test_every_illegal_action_is_refused_at_its_own_index(client, case):
    rules, body, positions = random_request(case)
    actions = body["actions"]
    for index in random.Random(case).sample(range(len(actions)), min(len(actions), 6)):
        for action, name in illegal_actions(rules, positions[index], "seed" in body):
            spoiled = [*actions[:index], action, *actions[index:]]
            refusal = problem(client.post(PLAY, json=body | {"actions": spoiled}), 422, name)
            assert refusal["errors"][0]["pointer"].split("/")[:3] == ["#", "actions", str(index)]
    reply = client.post(PLAY, json=body | {"actions": [*actions, actions[-1]]})
    problem(reply, 422, "game-over", f"#/actions/{len(actions)}")


@pytest.mark.parametrize("ruleset", [*RULESET_IDS, "generala"])
def test_each_seeded_turn_is_a_turn_of_the_one_turn_game(ask, definitions, ruleset):
    actions, _ = random_actions(random.Random(ruleset), definitions[ruleset], 2, "lucky")
    state = ask("scorecards/play", LUCKY | {"ruleset": ruleset, "actions": actions})
    for player, standing in enumerate(state["players"]):
        for number, turn in enumerate(standing["turns"], 1):
            rerolls = [positions_rerolled(**throw) for throw in turn["throws"][:-1]]
            body = {"rolls": roll_sequence("lucky", player, number), "rerolls": rerolls}
            assert ask("turns", body)["dice"] == turn["throws"][-1]["dice"]


def positions_rerolled(dice, keep):
    left = list(dice)
    for die in keep:
        left[left.index(die)] = None
    return [position for position, die in enumerate(left, 1) if die]


def test_the_published_dice_of_a_seed(ask):
    rolls = [3, 3, 6, 6, 4, 5, 5, 3, 6, 2, 6, 4, 3, 4, 6]
    state = ask("scorecards/play", LUCKY | {"actions": [{"keep": []}] * 2 + [{"box": "ones"}]})
    hands = [throw["dice"] for throw in state["players"][0]["turns"][0]["throws"]]
    assert hands == [sorted(rolls[start : start + 5]) for start in (0, 5, 10)]
    assert state["turn"]["dice"] == [4, 5, 5, 5, 5]


def test_no_reply_reveals_the_seed_or_a_die_not_yet_dealt(client):
    """Two seeds that have dealt the same dice so far must get the very same replies."""
    first_throw = sorted(roll_sequence("lucky", 0, 1)[:5])
    others = (f"other {number}" for number in range(10_000))
    twin = next(seed for seed in others if sorted(roll_sequence(seed, 0, 1)[:5]) == first_throw)
    assert roll_sequence(twin, 0, 1)[5:] != roll_sequence("lucky", 0, 1)[5:]
    body = LUCKY | {"players": seats(None, "easy"), "include": ["advice", "win"], "goal": "win"}
    for actions in [], [{"keep": first_throw}], [{"keep": [1]}], [{"keep": [6] * 4}], [FIRST], [{}]:
        ours = client.post(PLAY, json=body | {"actions": actions})
        assert ours.text == client.post(PLAY, json=body | {"actions": actions, "seed": twin}).text


@pytest.mark.slow
def test_another_process_gives_the_same_reply(client):
    body = LUCKY | {"players": seats("perfect", "easy", "medium"), "goal": "win"}
    script = (
        "import sys; from fivedice.app import create_app; "
        f"reply = create_app().test_client().post({PLAY!r}, data=sys.stdin.read()); "
        "sys.stderr.write(reply.text)"
    )
    done = subprocess.run(
        ["env", "PYTHONHASHSEED=1", sys.executable, "-c", script],
        input=json.dumps(body),
        capture_output=True,
        text=True,
    )
    reply = client.post(PLAY, json=body)
    assert reply.json["finished"]
    assert done.stderr == reply.text


@pytest.mark.parametrize(
    ("body", "actions", "pointer", "words"),
    [
        (LUCKY, [FIRST], "0/dice", "The seed deals the dice"),
        (LUCKY, [{"keep": [6]}] * 3, "2/keep", 'and next comes a "box": ones, twos'),
        (LUCKY, [{}], "0", 'The dice are 3 3 4 6 6, and next comes a "keep", or a "box"'),
        (OWN_DICE, [{"box": "ones"}], "0/box", 'Next comes the first throw as "dice"'),
        (OWN_DICE, [AGAIN], "0/keep", "no dice to keep"),
        (OWN_DICE, [FIRST, FIRST], "1/dice", 'a "keep" with the new "dice", or a "box"'),
        (OWN_DICE, [FIRST, {"keep": [5]}], "1/keep", 'needs the "dice" that followed'),
        (OWN_DICE, [FIRST, AGAIN, AGAIN, AGAIN], "3/keep", "No reroll is left"),
    ],
)
def test_an_illegal_action_is_told_what_may_come_next(client, body, actions, pointer, words):
    reply = client.post(PLAY, json=body | {"actions": actions})
    assert words in problem(reply, 422, "illegal-action", f"#/actions/{pointer}")["detail"]


@pytest.mark.parametrize(
    ("change", "pointer", "words"),
    [
        ({"actions": [FIRST] * 4097}, "#/actions", "up to 4,096, not a list of 4,097"),
        ({"players": seats(None, "easy")}, "#/players/1/bot", 'needs a "seed"'),
        ({"players": seats(None) * 9}, "#/players", "1 to 8 players"),
        ({"players": []}, "#/players", "1 to 8 players"),
        ({"players": seats("hard")}, "#/players/0/bot", '"easy", "medium" or "perfect"'),
        ({"seed": ""}, "#/seed", "1 to 256 characters"),
        ({"seed": 7}, "#/seed", "A seed is a text"),
        ({"include": ["odds"]}, "#/include/0", '"advice" or "win"'),
        ({"include": "win"}, "#/include", "is a list"),
        ({"goal": "fun"}, "#/goal", '"points" or "win"'),
        ({"actions": [{"keep": [7]}]}, "#/actions/0/keep/0", "1 to 6"),
        (
            {"actions": [{"hold": [6]}]},
            "#/actions/0/hold",
            "only keep, dice, box, points, extra_yahtzee and announce",
        ),
    ],
)
def test_requests_that_break_the_schema(client, change, pointer, words):
    refusal = problem(client.post(PLAY, json=OWN_DICE | change), 400, "invalid-request", pointer)
    assert words in refusal["detail"]


def test_a_seed_that_is_not_text_is_refused(client):
    assert client.post(PLAY, json=LUCKY | {"seed": "\ud800"}).status_code == 400


def test_the_longest_game_fits_the_limits_even_when_indented(client):
    boxes = [{"id": f"{n:040}", "name": "Any", "fits": ["?????"], "points": 1} for n in range(16)]
    rounds = ([FIRST, *[FIRST | {"keep": FIRST["dice"]}] * 2, {"box": b["id"]}] * 8 for b in boxes)
    actions = [action for actions in rounds for action in actions]
    body = under({"boxes": boxes}) | {"players": seats(*[None] * 8), "actions": actions}
    assert len(actions) == 512
    assert client.post(PLAY, data=json.dumps(body, indent=4)).json["finished"]


def test_the_boxes_and_the_bonus_are_those_of_the_rules_in_effect(client, ask):
    listed = client.get("/v1/rulesets").json["rulesets"][0]
    rules = {"without": ["chance"], "upper_bonus": {"threshold": 60}}
    state = ask("scorecards/play", OWN_DICE | {"rules": rules})
    assert state["boxes"] == listed["boxes"][:-1]
    assert state["upper_bonus"] == {"threshold": 60, "points": 35}


def test_the_next_bonus(ask):
    def next_bonus(*counts, ruleset="yahtzee"):
        """After so many sixes, fives and so on."""
        boxes = zip(range(6, 0, -1), ["sixes", "fives", "fours", "threes"], counts, strict=False)
        actions = [{"dice": [face] * n + [1] * (5 - n), "box": box} for face, box, n in boxes]
        body = {"ruleset": ruleset, "players": seats(None), "actions": actions}
        return ask("scorecards/play", body)["players"][0]["next_bonus"]

    assert next_bonus(3) == {"threshold": 63, "points": 35, "missing": 45, "reachable": True}
    assert next_bonus(3, 3, 0)["reachable"]
    assert not next_bonus(2, 4, 0)["reachable"]
    assert next_bonus(5, 5, 2) is None
    assert next_bonus(ruleset="yacht") is None


def test_rules_need_no_table_until_advice_is_included_or_a_bot_moves(client):
    body = LUCKY | {"players": seats(None, "easy"), "rules": {"without": ["chance"]}, "goal": "win"}
    assert client.post(PLAY, json=body).status_code == 200
    for change in {"include": ["advice"]}, {"include": ["win"]}, {"actions": [{"box": "ones"}]}:
        problem(client.post(PLAY, json=body | change), 422, "rules-not-solved", "#/rules")

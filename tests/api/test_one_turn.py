import json
import random
from fractions import Fraction

import pytest

from tests.reference import THROWS
from tests.reference import one_turn as naive
from tests.support import LUCKY, ROLL_FILES, problem, random_turn


def test_every_throw_singly_and_in_a_batch(ask):
    expected = [naive.verdict(dice) for dice in THROWS]
    assert [ask("hands", {"dice": dice}) for dice in THROWS] == expected
    assert ask("hands/batch", {"hands": THROWS}) == {"results": expected}


@pytest.mark.parametrize("size", [0, 1, 2, 10_000])
def test_batch_sizes(ask, size):
    results = ask("hands/batch", {"hands": [[6, 1, 2, 3, 4]] * size})["results"]
    assert results == [naive.verdict([1, 2, 3, 4, 6])] * size


@pytest.mark.parametrize(
    ("hands", "pointer"),
    [
        ([[1] * 5] * 17 + [[1, 1, 7, 1, 1]], "#/hands/17/2"),
        ([[1] * 5] * 10_001, "#/hands"),
        ([[1] * 4, [1] * 6], "#/hands/0"),
    ],
    ids=["a bad die", "too many", "ten dice unevenly shared"],
)
def test_one_fault_refuses_the_batch(client, hands, pointer):
    problem(client.post("/v1/hands/batch", json={"hands": hands}), 400, "invalid-request", pointer)


@pytest.mark.parametrize("rerolls", [[], [[5]], [[], [1]], [[3, 1, 2], [3]], [[1, 2, 3, 4, 5]] * 2])
def test_turns(ask, rerolls):
    history, used = naive.history(LUCKY, rerolls), 5 + sum(map(len, rerolls))
    body = {"rolls": LUCKY} | ({"rerolls": rerolls} if rerolls else {})
    assert ask("turns", body) == {"history": history, "rolls_used": used} | naive.verdict(
        history[2]
    )


@pytest.mark.parametrize(
    ("change", "pointer", "words"),
    [
        ({"rolls": LUCKY[:14]}, "#/rolls", "15 die values, not a list of 14"),
        ({"rolls": [*LUCKY, 1]}, "#/rolls", "15 die values, not a list of 16"),
        ({"rerolls": [[1], [1], [1]]}, "#/rerolls", "at most two rerolls"),
        ({"rerolls": [[], [2, 2.0]]}, "#/rerolls/1", "Position 2 is named twice"),
        ({"rerolls": [[0]]}, "#/rerolls/0/0", "A position is 1 to 5, not 0."),
        ({"rerolls": [1, 2]}, "#/rerolls/0", "A reroll is a list"),
        ({"rerolls": None}, "#/rerolls", "leave it out"),
        ({"reroll": [[1]]}, "#/reroll", 'no field "reroll" here, only rolls and rerolls'),
    ],
)
def test_bad_turns(client, change, pointer, words):
    reply = client.post("/v1/turns", json={"rolls": LUCKY} | change)
    assert words in problem(reply, 400, "invalid-request", pointer)["detail"]


@pytest.mark.parametrize("file", ROLL_FILES, ids=lambda file: file.name)
@pytest.mark.parametrize(
    "label", [None, "text/csv", "application/octet-stream", "application/x-www-form-urlencoded"]
)
def test_a_verdict_on_each_roll_file(client, file, label):
    reply = client.post("/v1/verdict?reroll1=5", data=file.read_bytes(), content_type=label)
    assert reply.content_type == "text/plain; charset=utf-8"
    assert reply.text == (
        "Here is your first roll: 2 3 4 5 5\n"
        "Here is your second roll: 1 2 3 4 5\n"
        "Here is your final roll: 1 2 3 4 5\n"
        "Large straight. 40 points\n"
    )


@pytest.mark.parametrize("query", ["reroll1=1,2,3&reroll2=3", "reroll2=3&reroll1=3+2%201"])
def test_positions_in_the_query(client, query):
    reply = client.post(f"/v1/verdict?{query}", data=json.dumps(LUCKY))
    assert reply.text.endswith("1 1 2 5 5\nChance. 14 points\n")


def test_five_values_take_no_reroll(client):
    assert client.post("/v1/verdict?reroll1=", data="33355").text == "Full house. 25 points\n"
    problem(client.post("/v1/verdict?reroll2=1", data="33355"), 422, "unreadable-rolls")


@pytest.mark.parametrize(
    ("query", "status", "name", "parameter"),
    [
        ("reroll1=6", 422, "unreadable-positions", "reroll1"),
        ("reroll2=1,1", 422, "unreadable-positions", "reroll2"),
        ("reroll2=%ff", 422, "unreadable-positions", "reroll2"),
        ("reroll3=1", 400, "invalid-request", "reroll3"),
        ("reroll1=1&reroll1=1", 400, "invalid-request", "reroll1"),
        ("body=1", 400, "invalid-request", "body"),
    ],
)
def test_bad_queries(client, query, status, name, parameter):
    reply = client.post(f"/v1/verdict?{query}", data=json.dumps(LUCKY))
    assert problem(reply, status, name)["errors"][0]["parameter"] == parameter


@pytest.mark.parametrize(
    ("label", "hint"), [("application/x-www-form-urlencoded", True), ("text/plain", False)]
)
def test_only_curls_label_earns_the_hint(client, label, hint):
    reply = client.post("/v1/verdict", data="4,3,2,5,51,1,3,2,4", content_type=label)
    assert ("--data-binary" in problem(reply, 422, "unreadable-rolls")["detail"]) is hint


def test_roll_text_is_not_json(client):
    problem(client.post("/v1/verdict", json=[1, 2, 3, 4, 5]), 415, "unsupported-media-type")


def test_advice_is_exact_and_can_be_played(ask):
    advice = ask("turns/advice", {"dice": [5, 5, 4, 3, 2], "rerolls_left": 2})
    assert advice["expected_points"] == {"value": 320 / 9, "exact": "320/9"}
    assert advice["choices"][0]["odds"]["large_straight"] == {"value": 5 / 9, "exact": "5/9"}
    assert advice["choices"][0]["odds"]["yahtzee"]["exact"] == "0/1"
    assert len(advice["choices"]) == 24
    for choice in advice["choices"]:
        assert sum(Fraction(odds["exact"]) for odds in choice["odds"].values()) == 1
        turn = ask("turns", {"rolls": [2, 3, 4, 5, 5] + [6] * 10, "rerolls": [choice["reroll"]]})
        assert [die for die in turn["dice"] if die != 6] == choice["keep"]


@pytest.mark.parametrize("rerolls_left", [0, 3])
def test_advice_needs_a_reroll(client, rerolls_left):
    reply = client.post("/v1/turns/advice", json={"dice": [1] * 5, "rerolls_left": rerolls_left})
    problem(reply, 400, "invalid-request", "#/rerolls_left")


def test_a_batch_of_turns_is_the_turns_one_by_one(ask):
    rng = random.Random(1)
    turns = [random_turn(rng) for _ in range(300)] + [{"rolls": LUCKY}]
    assert ask("turns/batch", {"turns": turns}) == {"results": [ask("turns", t) for t in turns]}


def test_the_sizes_of_a_batch_of_turns(client, ask):
    assert ask("turns/batch", {"turns": []}) == {"results": []}
    assert len(ask("turns/batch", {"turns": [{"rolls": LUCKY}] * 5000})["results"]) == 5000
    reply = client.post("/v1/turns/batch", json={"turns": [{"rolls": LUCKY}] * 5001})
    problem(reply, 400, "invalid-request", "#/turns")


@pytest.mark.parametrize(
    ("field", "good", "bad", "places"),
    [
        ("hands", [1] * 5, [7, 1, 1, 0, 1], ["/0", "/3"]),
        ("turns", {"rolls": LUCKY}, {"roll": LUCKY}, ["/roll", "/rolls"]),
        ("turns", {"rolls": LUCKY}, 3, [""]),
    ],
)
@pytest.mark.parametrize("count", [3, 30])
def test_a_batch_reports_its_first_20_faults_in_order(client, field, good, bad, places, count):
    reply = client.post(f"/v1/{field}/batch", json={field: [good, good, bad] * count})
    expected = [f"#/{field}/{3 * n + 2}{place}" for n in range(count) for place in places]
    assert [e["pointer"] for e in problem(reply, 400, "invalid-request")["errors"]] == expected[:20]

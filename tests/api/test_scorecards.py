import random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.reference import THROWS
from tests.reference import scorecard as naive
from tests.support import RULESET_IDS, game, problem, random_turns


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_a_game_checked_whole_equals_the_game_played_move_by_move(ask, ruleset):
    rng = random.Random(ruleset)
    for _ in range(25):
        (turns, cards), card = random_turns(rng, ruleset), {}
        for number, (turn, expected) in enumerate(zip(turns, cards, strict=True), 1):
            position = {"ruleset": ruleset, "card": card, "dice": turn["throws"][-1]["dice"]}
            moved = ask("scorecards/moves", position | {"box": turn["box"]})
            assert moved.pop("move") in ask("scorecards/options", position)["options"]
            card, totals = moved["card"], moved["totals"]
            assert card == expected
            assert totals["total"] == naive.total(ruleset, *expected.values())
            assert totals["total"] * 2 == sum(totals.values())
            assert moved["finished"] is (number == len(turns))
            assert ask("scorecards/totals", {"ruleset": ruleset, "card": card}) == moved

        short = [{"dice": turn["throws"][-1]["dice"], "box": turn["box"]} for turn in turns]
        whole = ask("scorecards/games", game(ruleset, turns, short))
        assert whole["finished"]
        assert [(p["card"], p["totals"]) for p in whole["players"]] == [(card, totals)] * 2


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_a_box_holds_just_the_scores_that_some_hand_gives(client, ruleset):
    cards = [naive.points(ruleset, dice) for dice in THROWS]
    for box in naive.boxes(ruleset):
        bodies = {n: {"ruleset": ruleset, "card": {"boxes": {box: n}}} for n in range(52)}
        replies = {n: client.post("/v1/scorecards/totals", json=b) for n, b in bodies.items()}
        accepted = {n for n, reply in replies.items() if reply.status_code == 200}
        assert accepted == {card[box] for card in cards}, box


@pytest.mark.parametrize(("ruleset", "bonus"), naive.UPPER_BONUS.items())
@pytest.mark.parametrize(("ones", "earned"), [(2, False), (3, True)])
def test_the_upper_bonus_comes_at_exactly_63_with_sixes_last(ask, ruleset, bonus, ones, earned):
    card = {"boxes": {"ones": ones, "twos": 6, "threes": 9, "fours": 12, "fives": 15}}
    body = {"ruleset": ruleset, "card": card, "dice": [6, 6, 6, 1, 2], "box": "sixes"}
    moved = ask("scorecards/moves", body)
    assert moved["move"]["upper_bonus"] == moved["totals"]["upper_bonus"] == bonus * earned


def test_equal_totals_share_a_rank_and_logs_stand_alone(ask):
    low, high = ([{"dice": [face] * 5, "box": "chance"}] for face in (1, 6))
    reply = ask("scorecards/games", game("yatzy", low, high, [], high))
    assert [player["rank"] for player in reply["players"]] == [3, 1, 4, 1]
    assert reply["finished"] is False


@given(name=st.text(min_size=1, max_size=100))
@example(name=' <b>"Zo\u0065\u0308"</b>\\\n\0 ')
@example(name="\U0001f3b2" * 100)
def test_names_come_back_unchanged(ask, name):
    body = {"ruleset": "yacht", "players": [{"name": name, "turns": []}] * 2}
    for route in "games", "reviews":
        assert [p["name"] for p in ask(f"scorecards/{route}", body)["players"]] == [name] * 2


def test_rulesets_describe_their_cards(client):
    described = {r["id"]: r for r in client.get("/v1/rulesets").json["rulesets"]}
    assert list(described)[: len(RULESET_IDS)] == RULESET_IDS
    for ruleset in RULESET_IDS:
        card = described[ruleset]
        assert [box["id"] for box in card["boxes"]] == naive.boxes(ruleset)
        assert [box["id"] for box in card["boxes"] if box["section"] == "upper"] == naive.UPPER


def test_a_game_is_finished_only_when_every_card_is(ask):
    turns, _ = random_turns(random.Random(1), "yacht")
    for logs in (turns, turns[:-1]), (turns[:-1], turns):
        assert ask("scorecards/games", game("yacht", *logs))["finished"] is False


@pytest.mark.parametrize("route", ["games", "reviews"])
def test_a_turn_after_the_longest_game_is_not_dropped(client, route):
    turns, _ = random_turns(random.Random(1), "yatzy")
    reply = client.post(f"/v1/scorecards/{route}", json=game("yatzy", turns + turns[:1]))
    problem(reply, 422, "game-over", "#/players/0/turns/15")


def test_one_ruleset_is_its_entry_in_the_list(client):
    for entry in client.get("/v1/rulesets").json["rulesets"]:
        assert client.get(f"/v1/rulesets/{entry['id']}").json == entry


def test_an_unknown_ruleset_is_a_404_only_in_a_path(client):
    assert "yatzy" in problem(client.get("/v1/rulesets/poker"), 404, "unknown-ruleset")["detail"]
    reply = client.post("/v1/scorecards/totals", json={"ruleset": "poker", "card": {}})
    problem(reply, 422, "unknown-ruleset", "#/ruleset")
    paths = client.get("/openapi.json").json["paths"]
    assert "404" in paths["/v1/rulesets/{id}"]["get"]["responses"]
    assert "404" not in paths["/v1/scorecards/totals"]["post"]["responses"]

import pytest

from tests.reference import bunko as naive
from tests.support import problem

SIX_MISSES = [[2] * 5] + [[1] * 5] * 5


@pytest.mark.parametrize("scoring", [None, "sum", "count"])
@pytest.mark.parametrize("target", [4, 2])
def test_one_throw(ask, target, scoring):
    body = {"dice": [4, 4, 1, 1, 1], "target": target} | ({"scoring": scoring} if scoring else {})
    expected = naive.score([4, 4, 1, 1, 1], target, scoring or "sum")
    assert ask("bunko/hands", body) == expected | {"scoring": scoring or "sum"}


@pytest.mark.parametrize("scoring", ["sum", "count"])
def test_a_seeded_game_sent_back_gives_the_same_trace(ask, scoring):
    for seed in [*map(str, range(100)), "\U0001f3b2" * 256, "\0"]:
        game = ask("bunko/games", {"seed": seed, "scoring": scoring})
        throws = [throw["dice"] for throw in game["throws"]]
        assert (game["seed"], game["finished"], game["next_target"]) == (seed, True, None)
        assert ask("bunko/games", {"throws": throws, "scoring": scoring}) == game | {"seed": None}


def test_a_fresh_seed_is_new_each_time_and_replays(ask):
    first, second = ask("bunko/games", {}), ask("bunko/games", {})
    assert first["seed"] != second["seed"]
    assert ask("bunko/games", {"seed": first["seed"]}) == first


@pytest.mark.parametrize(
    ("throws", "next_target", "total"),
    [([], 1, 0), ([[2] * 5], 2, 0), ([[1] * 5] * 500, 1, 52_500), (SIX_MISSES, None, 0)],
    ids=["none", "a miss is not reused", "the most", "six misses"],
)
def test_own_throws(ask, throws, next_target, total):
    game = ask("bunko/games", {"throws": throws})
    assert (game["next_target"], game["total"], game["seed"]) == (next_target, total, None)
    assert game["finished"] is (next_target is None)


def test_a_throw_after_the_end(client):
    reply = client.post("/v1/bunko/games", json={"throws": [*SIX_MISSES, [6] * 5]})
    problem(reply, 422, "game-over", "#/throws/6")


@pytest.mark.parametrize(
    ("route", "body", "pointer"),
    [
        ("hands", {"dice": [1] * 5, "target": 7}, "#/target"),
        ("hands", {"dice": [1] * 5}, "#/target"),
        ("games", {"scoring": "Sum"}, "#/scoring"),
        ("games", {"seed": "lucky", "throws": []}, "#"),
        ("games", {"seed": ""}, "#/seed"),
        ("games", {"seed": "x" * 257}, "#/seed"),
        ("games", {"throws": [[1] * 5] * 501}, "#/throws"),
    ],
)
def test_bad_requests(client, route, body, pointer):
    problem(client.post(f"/v1/bunko/{route}", json=body), 400, "invalid-request", pointer)

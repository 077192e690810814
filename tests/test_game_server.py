"""Plays the example of a game server, fairly and unfairly."""

import hashlib
import importlib.util

import pytest

from tests.actions import seats
from tests.support import ROOT


@pytest.fixture
def example():
    spec = importlib.util.spec_from_file_location("game_server", ROOT / "examples/game_server.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.fixture
def site(example):
    return example.app.test_client()


def act(site, game, action, player=0):
    return site.post(
        f"/games/{game['id']}", json=action, headers={"X-Token": game["tokens"][player]}
    )


def play_out(site, game):
    """Everyone rerolls once and takes the first legal box. Returns every reply."""
    replies = [site.get(f"/games/{game['id']}")]
    while turn := replies[-1].json["turn"]:
        action = {"keep": []} if turn["rerolls_left"] == 2 else {"box": turn["options"][0]["box"]}
        replies.append(act(site, game, action, turn["player"]))
    return replies


def test_a_whole_game_can_be_checked_against_the_published_hash(site, ask):
    players = seats("easy", None, None)
    game = site.post("/games", json=players).json
    replies = play_out(site, game)
    end = site.get(f"/games/{game['id']}").json
    seed = end["seed"]
    assert len(bytes.fromhex(seed)) == 16
    assert hashlib.sha256(seed.encode()).hexdigest() == game["seed_hash"]
    assert not any(seed in text for text in [str(game), *(reply.text for reply in replies)])
    body = {"ruleset": "yahtzee", "players": players, "seed": seed, "actions": end["actions"]}
    assert ask("scorecards/play", body) == replies[-1].json
    assert act(site, game, {"keep": []}).status_code == 409


def test_only_one_legal_action_from_the_player_to_move_is_appended(site):
    game = site.post("/games", json=seats(None, None)).json
    assert act(site, game, {"keep": []}, player=1).status_code == 403
    assert site.post(f"/games/{game['id']}", json={"keep": []}).status_code == 403
    assert act(site, game, [{"box": "ones"}, {"box": "ones"}]).status_code == 400
    refusal = act(site, game, {"dice": [6] * 5, "box": "yahtzee"})
    assert (refusal.status_code, refusal.json["type"]) == (422, "/problems/illegal-action")
    assert act(site, game, {"box": "ones"}).json["actions"] == [{"box": "ones"}]
    assert act(site, game, {"box": "twos"}).status_code == 403
    assert site.post("/games", json=seats(None) * 9).status_code == 400
    assert site.get("/games/unknown").status_code == 404


def test_the_daily_challenge(example, site):
    example.today = lambda: "2030-01-01"
    published = site.get("/days/2030-01-01").json
    north, south, late = (site.post(f"/daily/{name}").json for name in ("North", "South", "East"))
    assert site.post("/daily/North").status_code == 409
    assert site.get("/days/2030-01-02").status_code == 404
    ends = [play_out(site, game)[-1].json["players"][0] for game in (north, south)]
    assert ends[0]["turns"] == ends[1]["turns"]
    assert site.get(f"/games/{north['id']}").json["seed"] is None
    assert site.get("/days/2030-01-01").json == published
    assert published == {"seed_hash": north["seed_hash"], "seed": None}

    example.today = lambda: "2030-01-02"
    seed = site.get("/days/2030-01-01").json["seed"]
    assert hashlib.sha256(seed.encode()).hexdigest() == published["seed_hash"]
    assert act(site, late, {"keep": []}).status_code == 409
    assert site.post("/daily/North").json["seed_hash"] != published["seed_hash"]

"""A request's own rules, and how long a request waits, under `create_app()`."""

import threading
from types import SimpleNamespace

import pytest

from fivedice.app import Catalogue, Settings
from fivedice.games.scorecard.card import Card
from fivedice.rulesets.language import Rules
from fivedice.tables.errors import BuildFailedError, QueueFullError
from fivedice.web import waiting
from tests.house_rules import save
from tests.servers import wait_for
from tests.solved import solved_client
from tests.support import game, problem
from tests.tables.helpers import (
    ADVICE,
    cached,
    finish,
    hold_builds,
    occupied,
    own_rules,
    poster,
    small,
    small_file,
    tickets,
)

pytestmark = pytest.mark.usefixtures("cache")

TOO_MANY_STATES = {"extra_yahtzee": {"box": "yatzy", "bonus": 100}}
TOO_MUCH_MEMORY = {"boxes": [{"id": "yatzy", "points": 500}]}


@pytest.fixture
def builds(monkeypatch):
    return hold_builds(monkeypatch)


@pytest.fixture
def waits(monkeypatch):
    """Records how long each request would wait, and lets that time pass at once."""
    seconds = []

    def wait(futures, timeout):
        seconds.append(round(timeout))
        return SimpleNamespace(done=[future for future in futures if future.done()])

    monkeypatch.setattr(waiting, "wait", wait)
    return seconds


def refusal(reply):
    return problem(reply, 422, "rules-not-solved", "#/rules")["detail"]


@pytest.mark.usefixtures("patient_requests")
def test_own_rules_are_solved_when_the_request_says_so(cache):
    post = poster()
    assert post("advice", own_rules(0, card={"boxes": {"yacht": 0}})).json["expected_total"] > 0
    assert '"solve": true' in refusal(post("advice", own_rules(0, solve=False)))
    assert len(cached(cache)) == 1


@pytest.mark.slow
@pytest.mark.usefixtures("patient_requests")
def test_own_rules_get_what_the_same_rules_get_as_a_file(tmp_path, cache):
    post = poster()
    as_file = solved_client(save(tmp_path, yacht=small_file()), forecasts=True)
    turns = [{"throws": [{"dice": [2, 3, 4, 5, 5]}], "box": "choice"}]
    throw = {"card": {}, "dice": [1, 1, 3, 4, 6], "rerolls_left": 2}
    for route, body in [
        ("advice", throw),
        ("advice", throw | {"target": 90}),
        ("advice", throw | {"opponents": [{}]}),
        ("forecasts", {"cards": [{}, {}]}),
        ("reviews", game("yacht", turns)),
        ("play", {"players": [{"name": "North", "bot": "perfect"}], "seed": "lucky"}),
    ]:
        body = body | {"ruleset": "yacht"}
        reply = post(route, body | {"rules": small(), "solve": True})
        assert reply.status_code == 200, reply.text
        assert reply.json == as_file.post(f"/v1/scorecards/{route}", json=body).json
        assert '"solve": true' in refusal(post(route, body | {"rules": small()}))
    assert [file.parent.name for file in cached(cache)] == ["requests"] * 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "worth"),
    [({"upper_bonus": {"points": 50}}, 265.353761), ({"without": ["chance"]}, 219.958318)],
)
def test_what_two_house_rules_of_yahtzee_are_worth(rules, worth):
    ruleset = Catalogue().find("yahtzee", Rules.model_validate(rules))
    tables = Settings().table_store().find(ruleset, solve=True)
    tables.require_forecasts()
    empty_card = tables.graph.states.of(Card(ruleset))
    assert round(tables.solution().to_come[empty_card], 6) == worth
    reply = poster()("advice", {"ruleset": "yahtzee", "card": {}, "rules": rules, "solve": True})
    assert reply.json["expected_total"] == round(worth, 4)


def test_a_service_may_be_set_not_to_solve(builds):
    detail = refusal(poster(solve_requests=False)("advice", own_rules()))
    assert "set not to solve" in detail
    assert "--rulesets" in detail
    assert not builds


def test_rules_with_too_many_states_are_refused_before_any_build(builds):
    detail = refusal(poster()("advice", own_rules(ruleset="yatzy", rules=TOO_MANY_STATES)))
    assert "1,259,520 states" in detail
    assert "at most 1,000,000" in detail
    assert not builds


@pytest.mark.usefixtures("waits")
def test_a_forecast_table_too_large_to_build_is_refused_only_where_it_is_needed(builds):
    post = poster()
    body = own_rules(ruleset="yatzy", rules=TOO_MUCH_MEMORY)
    assert "at most 700 MB" in refusal(post("advice", body | {"target": 200}))
    forecast = {key: body[key] for key in ("ruleset", "rules", "solve")} | {"cards": [{}]}
    assert "at most 700 MB" in refusal(post("forecasts", forecast))
    assert not builds
    boxes = [box.id for box in Catalogue().find("yatzy").boxes if box.id != "chance"]
    late = {"boxes": dict.fromkeys(boxes[:10], 0)}
    for accepted in body, body | {"card": late, "target": 200}:
        problem(post("advice", accepted), 503, "tables-unavailable")


@pytest.mark.usefixtures("waits")
@pytest.mark.parametrize("solve", [False, True])
def test_rules_that_play_like_the_catalogues_use_its_tables_whatever_their_size(
    tmp_path, builds, solve
):
    post = poster(save(tmp_path, ours={"extends": "yatzy"} | TOO_MANY_STATES), solve_requests=False)
    reply = post("advice", own_rules(ruleset="yatzy", rules=TOO_MANY_STATES, solve=solve))
    assert "table for ours is being built" in problem(reply, 503, "tables-unavailable")["detail"]


def test_how_long_a_request_waits(tmp_path, builds, waits):
    post = poster(save(tmp_path, ours=small_file(1)))
    same_as_built_in = own_rules(rules={"name": "Ours"})
    for body in ADVICE | {"ruleset": "yacht"}, same_as_built_in, ADVICE, own_rules():
        reply = post("advice", body)
        assert "is being built" in problem(reply, 503, "tables-unavailable")["detail"]
        assert reply.headers["Retry-After"] == "5"
    assert waits == [25, 25, 10, 10]


def test_two_tables_share_one_wait(builds, monkeypatch):
    clock = SimpleNamespace(now=0)
    allowed = []

    def wait(futures, timeout):
        allowed.append(timeout)
        if futures[0].table.kind == "score":
            clock.now += 7
            finish(futures[0])
        return SimpleNamespace(done=futures[0].done())

    monkeypatch.setattr(waiting, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(waiting, "wait", wait)
    problem(poster()("advice", own_rules(target=90)), 503, "tables-unavailable")
    assert allowed == [10, 3]


@pytest.mark.parametrize(
    ("error", "name", "retry_after"),
    [
        (BuildFailedError("It failed.", 29.5), "tables-unavailable", "30"),
        (QueueFullError(8), "busy", "5"),
    ],
)
def test_a_wait_ends_when_its_build_fails(builds, error, name, retry_after):
    failing = threading.Thread(
        target=lambda: wait_for(builds.copy).popitem()[1].set_exception(error)
    )
    failing.start()
    reply = poster()("advice", own_rules())
    failing.join()
    assert problem(reply, 503, name)["detail"] == str(error)
    assert reply.headers["Retry-After"] == retry_after


@pytest.mark.slow
@pytest.mark.usefixtures("patient_requests")
def test_a_ninth_pending_build_is_busy_and_the_eight_go_on_unattended(cache, monkeypatch):
    post = poster()
    with occupied(cache):
        with monkeypatch.context() as without_waiting:
            without_waiting.setattr(waiting, "OTHER_RULES_SECONDS", 0)
            for points in range(8):
                problem(post("advice", own_rules(points)), 503, "tables-unavailable")
            problem(post("advice", own_rules(8)), 503, "busy")
        wait_for(lambda: len(tickets(cache)) == 9)
        problem(poster(cache_dir=cache)("advice", own_rules(8)), 503, "busy")  # another worker
    wait_for(lambda: len(cached(cache)) == 8 and not tickets(cache), 120)
    assert post("advice", own_rules(8)).status_code == 200

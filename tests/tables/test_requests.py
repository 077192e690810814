"""A request's own rules, and how long a request waits, under `create_app()`."""

import logging
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from fivedice.app import Catalogue, Settings
from fivedice.games.scorecard.card import Card
from fivedice.games.scorecard.rulesets.language import Rules
from fivedice.strategy.solver import solver
from fivedice.tables import background, limits, reporting
from fivedice.web import waiting
from tests.house_rules import save
from tests.servers import wait_for
from tests.solved import link_built_in_tables
from tests.support import game, problem
from tests.tables.helpers import (
    ADVICE,
    FORECAST,
    cached,
    own_rules,
    poster,
    small,
    small_file,
    tables_in,
)

pytestmark = pytest.mark.usefixtures("cache")

NO_CHOICE = {"without": ["choice"]}
TOO_MANY_STATES = {"extra_yahtzee": {"box": "yatzy", "bonus": 100}}
TOO_MUCH_MEMORY = {"boxes": [{"id": "yatzy", "points": 500}]}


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
    as_file = poster(save(tmp_path, yacht=small_file()), cache_dir=tmp_path / "cache")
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
        assert reply.json == as_file(route, body).json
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


def test_a_service_may_be_set_not_to_solve(gate):
    detail = refusal(poster(solve_requests=False)("advice", own_rules()))
    assert "set not to solve" in detail
    assert "--rulesets" in detail
    assert not gate.builds


def test_rules_with_too_many_states_are_refused_before_any_build(gate):
    detail = refusal(poster()("advice", own_rules(ruleset="yatzy", rules=TOO_MANY_STATES)))
    assert "1,242,624 states" in detail
    assert "at most 1,000,000" in detail
    assert not gate.builds


@pytest.mark.usefixtures("waits")
def test_a_forecast_table_too_large_to_build_is_refused_only_where_it_is_needed(gate):
    post = poster()
    body = own_rules(ruleset="yatzy", rules=TOO_MUCH_MEMORY)
    assert "at most 700 MB" in refusal(post("advice", body | {"target": 200}))
    forecast = {key: body[key] for key in ("ruleset", "rules", "solve")} | {"cards": [{}]}
    assert "at most 700 MB" in refusal(post("forecasts", forecast))
    assert not gate.builds
    boxes = [box.id for box in Catalogue().find("yatzy").boxes if box.id != "chance"]
    late = {"boxes": dict.fromkeys(boxes[:10], 0)}
    for accepted in body, body | {"card": late, "target": 200}:
        problem(post("advice", accepted), 503, "tables-unavailable")


@pytest.mark.usefixtures("waits")
@pytest.mark.parametrize("solve", [False, True])
def test_rules_that_play_like_the_catalogues_use_its_tables_whatever_their_size(
    tmp_path, gate, solve
):
    post = poster(save(tmp_path, ours={"extends": "yatzy"} | TOO_MANY_STATES), solve_requests=False)
    reply = post("advice", own_rules(ruleset="yatzy", rules=TOO_MANY_STATES, solve=solve))
    assert "table for ours is being built" in problem(reply, 503, "tables-unavailable")["detail"]


def test_how_long_a_request_waits(tmp_path, gate, waits):
    post = poster(save(tmp_path, ours=small_file(1)))
    same_as_built_in = own_rules(rules={"name": "Ours"})
    for body in ADVICE | {"ruleset": "yacht"}, same_as_built_in, ADVICE, own_rules():
        reply = post("advice", body)
        assert problem(reply, 503, "tables-unavailable")["building"] == "score"
        assert reply.headers["Retry-After"] == "5"
    assert waits == [25, 25, 10, 10]


def test_two_tables_share_one_wait(gate, monkeypatch):
    clock = SimpleNamespace(now=0)
    allowed = []

    def wait(futures, timeout):
        allowed.append(timeout)
        if len(allowed) == 1:
            clock.now += 7
            gate.open()
            futures[0].result(30)
            gate.is_open = False
        return SimpleNamespace(done=futures[0].done())

    monkeypatch.setattr(waiting, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(waiting, "wait", wait)
    reply = poster()("advice", own_rules(target=90))
    assert problem(reply, 503, "tables-unavailable")["building"] == "forecast"
    assert allowed == [10, 3]


@pytest.mark.usefixtures("patient_requests")
@pytest.mark.parametrize(
    ("error", "words"), [(MemoryError(), "ran out of memory"), (KeyError("bug"), "KeyError('bug')")]
)
def test_a_failed_build_is_logged_and_not_retried_for_a_while(monkeypatch, caplog, error, words):
    def fail(*_):
        raise error

    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(background, "time", SimpleNamespace(monotonic=lambda: clock.now))
    post = poster()
    with monkeypatch.context() as failing:
        failing.setattr(solver, "solve", fail)
        first = post("advice", own_rules())
    clock.now = 10
    for reply, retry_after in (first, "15"), (post("advice", own_rules()), "5"):
        body = problem(reply, 503, "tables-unavailable")
        assert words in body["detail"]
        assert "building" not in body
        assert reply.headers["Retry-After"] == retry_after
    assert [r.message for r in caplog.records if r.levelname == "ERROR"] == [body["detail"]]
    clock.now = 15
    assert post("advice", own_rules()).status_code == 200


def test_a_build_that_does_not_fit_the_container_is_refused_untried(cache, monkeypatch):
    monkeypatch.setattr(limits, "container_memory", lambda: [(2**29, 200_000_000)])
    monkeypatch.setattr("fivedice.tables.forecast_format.pack", None)
    link_built_in_tables(cache)
    for file in cache.glob("*.forecast"):
        file.unlink()
    post = poster()
    reply = post("forecasts", FORECAST | {"ruleset": "yahtzee"})
    assert "its memory limit is 536 MB" in problem(reply, 503, "tables-unavailable")["detail"]
    assert post("advice", own_rules()).status_code == 200


@pytest.mark.usefixtures("patient_requests")
def test_eight_builds_may_wait_and_leave_room_for_the_catalogues(tmp_path, cache, gate):
    post = poster(save(tmp_path, ours=small_file()))
    with ThreadPoolExecutor(10) as pool:
        replies = [pool.submit(post, "advice", own_rules(points % 8)) for points in range(9)]
        wait_for(lambda: len(gate.waiting()) == 8)
        problem(post("advice", own_rules(8)), 503, "busy")
        replies.append(pool.submit(post, "advice", ADVICE))
        wait_for(lambda: len(gate.waiting()) == 9)
        gate.open()
        assert {reply.result().status_code for reply in replies} == {200}
    assert len(gate.builds) == len(cached(cache)) == 9


@pytest.mark.usefixtures("patient_requests")
def test_a_caller_with_eight_builds_shuts_no_other_out_and_is_overtaken(gate, monkeypatch):
    solved = []

    def solve(graph, progress, solve=solver.solve):
        solved.append(graph.ruleset.fingerprint)
        return solve(graph, progress)

    monkeypatch.setattr(solver, "solve", solve)
    post = poster()
    addresses = ["192.0.2.1"] * 8 + [f"192.0.2.{number}" for number in range(2, 9)] + [""]
    with ThreadPoolExecutor(16) as pool:
        replies = []
        try:
            for points, address in enumerate(addresses):
                replies.append(pool.submit(post, "advice", own_rules(points), address))
                wait_for(lambda: len(gate.waiting()) == len(replies) or replies[-1].done())
            problem(post("advice", own_rules(16), "192.0.2.99"), 503, "busy")
            asked = [table.ruleset.fingerprint for table in gate.waiting()]
        finally:
            gate.open()
        assert {reply.result().status_code for reply in replies} == {200}
    assert [asked.index(rules) for rules in solved] == [0, *range(8, 16), *range(1, 8)]


@pytest.mark.usefixtures("patient_requests")
def test_a_build_whose_failure_cannot_be_logged_holds_up_no_later_one(monkeypatch):
    def log(level, _message):
        if level == logging.ERROR:
            raise RuntimeError("can't start new thread")

    uncaught = []
    monkeypatch.setattr("threading.excepthook", lambda error: uncaught.append(error.exc_type))
    monkeypatch.setattr(reporting, "log", log)
    post = poster()
    with monkeypatch.context() as failing:
        failing.setattr(solver, "solve", None)
        assert "TypeError" in post("advice", own_rules(1)).json["detail"]
    assert wait_for(lambda: uncaught) == [RuntimeError]
    assert post("advice", own_rules(2)).status_code == 200


@pytest.mark.usefixtures("waits")
def test_a_build_that_has_not_started_is_dropped_when_its_waiter_leaves(cache, gate):
    problem(poster()("advice", own_rules()), 503, "tables-unavailable")
    wait_for(lambda: gate.builds and not gate.waiting())
    assert not cached(cache)


@pytest.mark.usefixtures("waits")
def test_a_build_that_has_started_goes_on_without_its_waiter(cache):
    problem(poster()("advice", own_rules(rules=NO_CHOICE)), 503, "tables-unavailable")
    wait_for(lambda: cached(cache))


@pytest.mark.usefixtures("patient_requests")
def test_a_wait_ends_when_another_process_saves_the_table(tmp_path, gate):
    post = poster(save(tmp_path, ours=small_file()))
    with ThreadPoolExecutor(1) as pool:
        reply = pool.submit(post, "advice", ADVICE)
        wait_for(gate.waiting)
        tables_in(tmp_path).solution()
        assert reply.result().status_code == 200

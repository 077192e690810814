"""The order of builds. Each handle on the queue stands for a process of its own."""

import time
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from fivedice.tables.build_queue import BuildQueue, Failure
from fivedice.tables.errors import QueueFullError, backoff_seconds
from tests.tables.helpers import tickets


class Askers(ExitStack):
    def __init__(self, cache):
        super().__init__()
        self.cache = cache
        self.queues = {}
        self.ids = {}

    def join(self, name, kind="score", background=False, since=0):
        """Names that start with "request" are for a request's rules."""
        origin = "request" if name.startswith("request") else "built-in"
        queue = self.enter_context(BuildQueue(self.cache))
        joined = queue.join(SimpleNamespace(name=name, kind=kind, origin=origin), background, since)
        if not isinstance(joined, Failure) and joined[1]:
            self.queues[name] = queue
            self.ids[name] = joined[0].id
        return joined

    def start(self, name, at_once=1):
        return self.queues[name].try_to_start(self.ids[name], at_once)

    def leave(self, name, failure=None):
        self.queues[name].leave(self.ids.pop(name), failure)
        self.queues.pop(name).close()

    def run_next(self):
        (name,) = [name for name in reversed(self.ids) if self.start(name)]
        self.leave(name)
        return name


@pytest.fixture
def askers(cache):
    with Askers(cache) as askers:
        yield askers


def test_a_table_has_one_ticket_however_many_ask(askers):
    ticket, is_new = askers.join("a")
    assert is_new
    assert askers.join("a") == (ticket, False)


def test_one_build_of_each_kind_runs_at_a_time(askers):
    for name, kind in ("a", "score"), ("b", "score"), ("c", "forecast"), ("d", "forecast"):
        askers.join(name, kind)
    assert list(map(askers.start, "abcd")) == [True, False, True, False]
    assert askers.start("b", at_once=2)


def test_requests_alternate_with_the_catalogue_whose_awaited_tables_go_first(askers):
    for number in range(4):
        askers.join(f"request {number}")
    askers.join("unasked", background=True)
    askers.join("awaited")
    order = [askers.run_next() for _ in range(6)]
    assert order == ["request 0", "awaited", "request 1", "unasked", "request 2", "request 3"]


def test_eight_requests_fill_the_queue_for_requests_alone(askers):
    for number in range(8):
        askers.join(f"request {number}", "score" if number % 2 else "forecast")
    with pytest.raises(QueueFullError):
        askers.join("request 8")
    assert not askers.join("request 0")[1]
    assert askers.join("catalogue")[1]
    askers.leave("request 0")
    assert askers.join("request 8")[1]


def test_a_ticket_lives_while_its_asker_or_its_builder_does(askers, cache):
    askers.join("a")
    askers.join("b")
    with BuildQueue(cache) as builder:
        builder.attach_builder(askers.ids["a"])
        askers.queues["a"].close()
        assert [askers.start("b"), askers.start("b")] == [False, False]
    assert [askers.start("b"), askers.start("b")] == [False, True]
    assert askers.join("a")[1]  # it never started, so it has not failed


def test_a_build_that_vanishes_has_failed_but_not_for_a_service_started_since(askers):
    askers.join("a")
    assert askers.start("a")
    askers.queues["a"].close()
    first = askers.join("a")
    assert (first.reason, first.reported) == ("its process was killed", False)
    assert askers.join("a").reported
    assert askers.join("a", since=time.time())[1]


def test_the_back_off_doubles_until_a_build_succeeds(askers):
    waits = []
    for failure in "no room", "no room", "no room", None, "no room":
        askers.join("a", since=time.time())
        askers.leave("a", failure)
        if failure:
            recorded = askers.join("a")
            waits.append(round(recorded.retry_at - recorded.happened_at))
    assert waits == [15, 30, 60, 15]
    assert backoff_seconds(1000) == 3600


def test_a_failed_table_is_tried_again_after_its_back_off(askers, monkeypatch):
    askers.join("a")
    askers.leave("a", "no room")
    later = time.time() + 16
    monkeypatch.setattr(time, "time", lambda: later)
    assert askers.join("a")[1]


@pytest.mark.slow
def test_the_queues_files_do_not_grow(askers, cache):
    for number in range(300):
        askers.join(f"request {number}")
        askers.leave(f"request {number}", "no room")
    assert len(list((cache / "queue").iterdir())) <= 4
    assert (cache / "queue/queue.json").stat().st_size < 20_000


@pytest.mark.parametrize("text", ["", "{", "[]", '{"tickets": [{}]}'])
def test_a_damaged_queue_starts_afresh(askers, cache, text):
    askers.join("a")
    (cache / "queue/queue.json").write_text(text)
    assert askers.start("a") is None
    assert askers.join("a")[1]
    assert len(tickets(cache)) == 1

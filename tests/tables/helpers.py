"""Small rulesets, which solve in a moment, and ways to look into a cache folder."""

import threading
from contextlib import contextmanager

from fivedice.app import Catalogue, Settings, create_app
from fivedice.tables.background import BackgroundStore, WorkersLock
from tests.servers import wait_for

ADVICE = {"ruleset": "ours", "card": {}}
FORECAST = {"ruleset": "ours", "cards": [{}]}
UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"]


def small(points=60):
    """Changes to Yacht that leave six boxes, the fewest that need a forecast table."""
    return {"without": UPPER, "boxes": [{"id": "yacht", "points": points}]}


def small_file(points=60):
    return {"extends": "yacht"} | small(points)


def own_rules(points=60, **fields):
    """A request for advice that has its own rules solved."""
    return {"ruleset": "yacht", "card": {}, "rules": small(points), "solve": True} | fields


def poster(folder=None, **settings):
    """Posts to a route under /v1/scorecards of a new app."""
    app = create_app(Settings(Catalogue(folder), **settings))

    def post(route, body, address="127.0.0.1"):
        origin = {"REMOTE_ADDR": address}
        return app.test_client().post(f"/v1/scorecards/{route}", json=body, environ_base=origin)

    return post


def tables_in(folder, ruleset_id="ours", **settings):
    return Settings(Catalogue(folder), **settings).table_store().by_id[ruleset_id]


def cached(cache):
    """The table files in a cache folder."""
    return sorted([*cache.rglob("*.table"), *cache.rglob("*.forecast")])


class Gate:
    """Stands in for another worker's long build: no build starts until the test opens it."""

    def __init__(self):
        self.is_open = False
        self.builds = {}  # each thread that has begun a build, with its table

    def open(self):
        self.is_open = True

    def waiting(self):
        return [table for thread, table in self.builds.copy().items() if thread.is_alive()]


@contextmanager
def closed_gate(monkeypatch):
    gate = Gate()
    run = BackgroundStore._run

    def noted(store, build):
        gate.builds[threading.current_thread()] = build.table
        run(store, build)

    monkeypatch.setattr(BackgroundStore, "_run", noted)
    monkeypatch.setattr(WorkersLock, "try_acquire", lambda _: gate.is_open)
    yield gate
    wait_for(lambda: not gate.waiting())

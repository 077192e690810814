"""Small rulesets, which solve in a moment, and ways to look into a cache folder."""

import json
from contextlib import contextmanager, suppress
from types import SimpleNamespace

from fivedice.app import Catalogue, Settings, create_app
from fivedice.strategy import solver
from fivedice.strategy.graph import Graph
from fivedice.tables import files, score_format
from fivedice.tables.build_queue import BuildQueue
from fivedice.tables.builds import Build, Builds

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
    client = create_app(Settings(Catalogue(folder), **settings)).test_client()
    return lambda route, body: client.post(f"/v1/scorecards/{route}", json=body)


def tables_in(folder, ruleset_id="ours", **settings):
    return Settings(Catalogue(folder), **settings).table_store().by_id[ruleset_id]


def cached(cache):
    """The table files in a cache folder."""
    return sorted([*cache.rglob("*.table"), *cache.rglob("*.forecast")])


def tickets(cache):
    """The builds that are pending in a cache folder."""
    with suppress(FileNotFoundError):
        return json.loads((cache / "queue/queue.json").read_text())["tickets"]
    return []


def hold_builds(monkeypatch):
    """Starts no builder. Returns the builds that are asked for, by table, for the test to end."""
    builds = {}

    def start(_self, table, **_options):
        if table.name not in builds or builds[table.name].done():
            builds[table.name] = Build(table, background=False, at_once=1)
        return builds[table.name]

    monkeypatch.setattr(Builds, "start", start)
    return builds


def finish(build):
    """Does a held score build's work."""
    table = build.table
    contents = score_format.pack(solver.solve(Graph(table.ruleset)))
    files.write(table.cache.folder / table.name, table.key, contents)
    build.set_result(None)


@contextmanager
def occupied(cache, kind="score"):
    """Stands in for a long build, so that others of its kind wait. Yields a way to end it early."""
    table = SimpleNamespace(name=f"long.{kind}", kind=kind, origin="operator")
    with BuildQueue(cache) as queue:
        ticket, _ = queue.join(table, background=False, since=0)
        assert queue.try_to_start(ticket.id, at_once=1)
        yield lambda: queue.leave(ticket.id)
        queue.leave(ticket.id)

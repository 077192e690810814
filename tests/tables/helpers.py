"""Small rulesets, which solve in a moment, and ways to look into a cache folder."""

import json
from contextlib import suppress

from fivedice.app import Catalogue, Settings, create_app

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

"""Ways to ask a running service for tables, and to see which it has built."""

import re

from tests.tables.helpers import cached

YACHT = {"ruleset": "yacht", "card": {}}


def built(cache):
    return [file for file in cached(cache) if not file.is_symlink()]


def ask(server, route, body):
    with server.client() as client:
        return client.post(f"/v1/scorecards/{route}", json=body, timeout=130)


def solving(server):
    """The tables whose builds the service has announced, in order."""
    return re.findall(r"Solving the (\w+) table for (.+?), which", server.stderr())

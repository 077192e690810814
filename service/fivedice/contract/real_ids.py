"""Gives schemathesis real ids, without which it would never get past `unknown-ruleset`."""

import zlib
from typing import Any

import schemathesis

from fivedice.games.scorecard.rulesets.catalogue import built_in


def _real(text: str, ids: list[str]) -> str:
    """A real id for most texts, chosen by the text; the rest stay unknown."""
    pick = zlib.crc32(ascii(text).encode())
    return text if text in ids or pick % 11 == 1 else ids[pick % len(ids)]


def _with_real_boxes(value: Any, ids: list[str]) -> Any:
    if isinstance(value, list):
        return [_with_real_boxes(item, ids) for item in value]
    if not isinstance(value, dict):
        return value
    # An id in `rules` has a pattern, and breaking it may be the very error under test.
    value = {
        key: child if key == "rules" else _with_real_boxes(child, ids)
        for key, child in value.items()
    }
    if isinstance(value.get("box"), str):
        value["box"] = _real(value["box"], ids)
    if isinstance(value.get("boxes"), dict):
        renamed = {_real(box, ids): score for box, score in value["boxes"].items()}
        # Two keys that became one could take the very error under test with them.
        value["boxes"] = renamed if len(renamed) == len(value["boxes"]) else value["boxes"]
    return value


@schemathesis.hook
def map_body(_context: Any, body: Any) -> Any:
    """Replaces most made-up ids of rulesets and boxes in a generated body with real ones."""
    if not (isinstance(body, dict) and isinstance(body.get("ruleset"), str)):
        return body
    # Solving made-up rules would load the deployment, and may rightly end in a 503.
    if body.get("solve") is True:
        body = body | {"solve": False}
    ruleset = _real(body["ruleset"], list(built_in()))
    boxes = [box.id for box in built_in().get(ruleset, built_in()["yahtzee"]).boxes]
    return _with_real_boxes(body, boxes) | {"ruleset": ruleset}

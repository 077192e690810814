"""Gives schemathesis real ids, without which it would never get past `unknown-ruleset`."""

import zlib

import schemathesis

from tests.reference.scorecard import boxes
from tests.support import RULESET_IDS


def _real(text, ids):
    """A real id for most texts, chosen by the text; the rest stay unknown."""
    pick = zlib.crc32(ascii(text).encode())
    return text if text in ids or pick % 11 == 1 else ids[pick % len(ids)]


def _with_real_boxes(value, ids):
    if isinstance(value, list):
        return [_with_real_boxes(item, ids) for item in value]
    if not isinstance(value, dict):
        return value
    value = {key: _with_real_boxes(child, ids) for key, child in value.items()}
    if isinstance(value.get("box"), str):
        value["box"] = _real(value["box"], ids)
    if isinstance(value.get("boxes"), dict):
        renamed = {_real(box, ids): score for box, score in value["boxes"].items()}
        # Two keys that became one could take the very fault under test with them.
        value["boxes"] = renamed if len(renamed) == len(value["boxes"]) else value["boxes"]
    return value


@schemathesis.hook
def map_body(_context, body):
    if not (isinstance(body, dict) and isinstance(body.get("ruleset"), str)):
        return body
    ruleset = _real(body["ruleset"], RULESET_IDS)
    return _with_real_boxes(body, boxes(ruleset)) | {"ruleset": ruleset}

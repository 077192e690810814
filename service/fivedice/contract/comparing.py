"""How a reply differs from the right one.

A later release may add fields, columns and rulesets, and may reword a message.
"""

import csv
import io
import json
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml

from fivedice.api import problems
from fivedice.api.operation import TEXT
from fivedice.contract.case import Case, Reply
from fivedice.errors import Location, pointer_to
from fivedice.games.scorecard.actions import ActionJson


class Difference(NamedTuple):
    """What was wanted and what came, each as text, and where in the reply's value."""

    wanted: str
    got: str
    location: Location = ()


def differences(case: Case, got: Reply) -> list[Difference]:
    """All that is wrong with a reply, in its own order."""
    wanted = case.right_reply()
    if got == wanted:
        return []
    if (got.status, got.media_type) != (wanted.status, wanted.media_type):
        return [Difference(_whole(wanted, _value(wanted)), _whole(got, got.text))]
    if wanted.media_type == TEXT:
        agrees = case.is_excerpt and wanted.text in got.text
        return [] if agrees else [Difference(wanted.text, got.text)]
    try:
        value = _parsed(got)
    except (ValueError, RecursionError, yaml.YAMLError, csv.Error):
        return [Difference(wanted.media_type, got.text)]
    return list(_between(_value(wanted), value, ()))


def _whole(reply: Reply, body: Any) -> str:
    shown = body if isinstance(body, str) else json.dumps(body)
    return f"{reply.status} {reply.media_type}: {shown}"


def _value(wanted: Reply) -> Any:
    """What counts in the right reply. In a problem, that is not the words."""
    value = _parsed(wanted)
    if wanted.media_type != problems.MEDIA_TYPE:
        return value
    places = [{key: v for key, v in error.items() if key != "detail"} for error in value["errors"]]
    return {key: value[key] for key in ("type", "legal_boxes") if key in value} | {"errors": places}


def _parsed(reply: Reply) -> Any:
    if "json" in reply.media_type:
        return json.loads(reply.text)
    if reply.media_type == "text/csv":
        rows = csv.DictReader(io.StringIO(reply.text))
        return {"rows": [row | {"error": "..."} if row.get("error") else row for row in rows]}
    return reply.text if reply.media_type == TEXT else yaml.safe_load(reply.text)


def _between(wanted: Any, got: Any, location: Location) -> Iterator[Difference]:
    """The differences between two JSON values, which are at this location in their replies."""
    name = location[-1] if location else None
    if isinstance(wanted, dict) and isinstance(got, dict):
        for key, value in wanted.items():
            if key in got:
                yield from _between(value, got[key], (*location, key))
            else:
                yield _difference(json.dumps(value), "no such field", (*location, key))
        for key in sorted(got.keys() - wanted.keys()):
            if _is_out_of_place(location, key, got[key]):
                yield _difference("no such field", json.dumps(got[key]), (*location, key))
    elif isinstance(wanted, list) and isinstance(got, list):
        if name == "rulesets":
            ids = [ruleset["id"] for ruleset in wanted]
            got = [item for item in got if isinstance(item, dict) and item.get("id") in ids]
        if len(got) < len(wanted) or (len(got) > len(wanted) and name != "errors"):
            yield _difference(f"{len(wanted)} items", f"{len(got)}: {json.dumps(got)}", location)
        else:
            for index, item in enumerate(wanted):
                yield from _between(item, got[index], (*location, index))
    elif name == "version" and isinstance(got, str):
        pass
    elif wanted != got or isinstance(wanted, bool) != isinstance(got, bool):
        yield _difference(json.dumps(wanted), json.dumps(got), location)


def _is_out_of_place(location: Location, key: str, value: Any) -> bool:
    """Whether a further key is a mistake, and not a new field. Callers send these objects back."""
    if location[-2:] == ("card", "boxes"):
        return value is not None
    is_action = location[-2:-1] == ("actions",)
    return is_action and key in ActionJson.model_fields and value is not False


def _difference(wanted: str, got: str, location: Location) -> Difference:
    return Difference(f"{wanted} at {pointer_to(location)}", got, location)

"""The checks that the contract itself gives: its examples, and its list of routes."""

from collections.abc import Iterator
from functools import partial
from urllib.parse import urlencode

from pydantic_core import to_json

from fivedice.contract.case import Case, Reply, json_reply
from fivedice.contract.check import Check
from fivedice.schema.json_schema import Schema
from fivedice.web.openapi import Contract


def examples(contract: Contract) -> Iterator[tuple[Check, Case]]:
    """A check for each example, with its one case. Each route's first example is accepted."""
    for path, item in contract.document["paths"].items():
        for method, operation in item.items():
            for status, response in operation["responses"].items():
                for media_type, media in response.get("content", {}).items():
                    for name, example in media.get("examples", {}).items():
                        value = example["value"]
                        is_excerpt = name == "excerpt"
                        if path.startswith("/problems/"):  # only the title's wording is fixed
                            value = value.splitlines()[0]
                            is_excerpt = True
                        data = value.encode() if isinstance(value, str) else to_json(value)
                        wanted = Reply(int(status), media_type, data)
                        case = Case(*_request(path, operation, name), wanted, is_excerpt)
                        cases = partial(list[Case], [case])
                        yield Check(path, example["summary"], cases, method.upper()), case


def _request(path: str, operation: Schema, example: str) -> tuple[str, object]:
    """The path and the body of the example that has this name."""
    query = {}
    body = None
    for parameter in operation.get("parameters", ()):
        if given := parameter.get("examples", {}).get(example):
            if parameter["in"] == "path":
                path = path.format_map({parameter["name"]: given["value"]})
            else:
                query[parameter["name"]] = given["value"]
    if "requestBody" in operation:
        media = next(iter(operation["requestBody"]["content"].values()))
        body = media["examples"][example]["value"]
    return f"{path}?{urlencode(query)}" if query else path, body


def routes(contract: Contract) -> Check:
    paths = {op.path: {op.method.lower(): {"operationId": op.id}} for op in contract.operations}
    case = Case("/openapi.json", wanted=json_reply({"paths": paths}))
    return Check(case.path, "Every route is listed", lambda: [case], "GET")

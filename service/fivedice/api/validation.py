"""Checks a request against its model, and words each fault in the game's own terms."""

import json
from collections.abc import Collection
from functools import cache
from typing import Any
from urllib.parse import parse_qsl

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from fivedice.api.fields import RequestModel
from fivedice.api.problems import MOST_ERRORS, Fault, at, invalid
from fivedice.api.schemas import Schema, resolve, schemas_of, unwrap
from fivedice.refusals import Place, counted, listed, quote, shorten


def read_model(model: type[RequestModel], data: Any) -> RequestModel:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        errors = error.errors(include_url=False)
    # A misspelt field also leaves one missing; the misspelling is the better first message.
    errors.sort(key=lambda error: error["type"] != "extra_forbidden")
    raise invalid([at(error["loc"], _explain(model, error)) for error in errors[:MOST_ERRORS]])


def read_query(query_string: str, known: Collection[str]) -> dict[str, str]:
    text = query_string.encode("latin-1", "replace").decode("utf-8", "replace")
    query: dict[str, str] = {}
    faults = []
    for name, value in parse_qsl(text, keep_blank_values=True):
        if name not in known:
            takes = listed(known) if known else "none"
            detail = f"There is no query parameter {quote(name)}. This route takes {takes}."
            faults.append(Fault(parameter=shorten(name), detail=detail))
        elif name in query:
            detail = f"The query parameter {quote(name)} is repeated. Give it once."
            faults.append(Fault(parameter=name, detail=detail))
        query[name] = value
    if faults:
        raise invalid(faults)
    return query


def _explain(model: type[RequestModel], error: ErrorDetails) -> str:
    kind, place = error["type"], error["loc"]
    if kind == "value_error":
        return str(error["ctx"]["error"])
    if kind == "extra_forbidden":
        fields = listed(_schema_at(model, place[:-1])["properties"])
        return f"There is no field {quote(str(place[-1]))} here, only {fields}."
    rule = _rule(_schema_at(model, place))
    if kind == "missing":
        return f'The field "{place[-1]}" is missing. {rule}.'
    detail = f"{rule}, not {_describe(error['input'])}."
    if error["input"] is None and place and isinstance(place[-1], str):
        required = _schema_at(model, place[:-1]).get("required", ())
        return detail if place[-1] in required else f"{detail} To give none, leave it out."
    return detail


def _rule(schema: Schema) -> str:
    if "properties" in schema:
        return f"Expected an object with {listed(schema['properties'])}"
    return unwrap(schema["description"]).partition(". ")[0].removesuffix(".")


def _describe(value: Any) -> str:
    if isinstance(value, list):
        return f"a list of {len(value):,}"
    if isinstance(value, dict):
        return "an object"
    if isinstance(value, str):
        return f"the text {quote(value)}" if len(value) <= 40 else counted(len(value), "character")
    return shorten(json.dumps(value))


def _schema_at(model: type[RequestModel], place: Place) -> Schema:
    schemas, named = _schemas(model)
    schema = resolve(schemas[model], named)
    for step in place:
        if isinstance(step, int):
            schema = schema["items"]
        else:
            schema = schema.get("properties", {}).get(step) or schema["additionalProperties"]
        schema = resolve(schema, named)
    return schema


@cache
def _schemas(model: type[RequestModel]) -> tuple[dict[Any, Schema], dict[str, Schema]]:
    return schemas_of([model])

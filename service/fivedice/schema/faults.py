"""Checks a value against its model, and words each fault from the model's own descriptions."""

import json
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from fivedice.refusals import Place
from fivedice.schema.json_schema import Schema, resolve, schemas_of, unwrap
from fivedice.schema.models import MOST_FAULTS
from fivedice.wording import counted, listed, quote, shorten

Model = TypeVar("Model", bound=BaseModel)


class Invalid(Exception):
    """A value does not fit its model. Each fault is a place and a sentence."""

    def __init__(self, faults: list[tuple[Place, str]]) -> None:
        super().__init__(faults[0][1])
        self.faults = faults


def read_model(model: type[Model], data: Any) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        errors = error.errors(include_url=False)
    # A misspelt field also leaves one missing; the misspelling is the better first message.
    errors.sort(key=lambda error: error["type"] != "extra_forbidden")
    raise Invalid([(error["loc"], _explain(model, error)) for error in errors[:MOST_FAULTS]])


def _explain(model: type[BaseModel], error: ErrorDetails) -> str:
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


def _schema_at(model: type[BaseModel], place: Place) -> Schema:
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
def _schemas(model: type[BaseModel]) -> tuple[dict[Any, Schema], dict[str, Schema]]:
    return schemas_of([model])

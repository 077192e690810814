"""Checks a value against its model, and words each error from the model's own descriptions."""

import json
from functools import cache
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from fivedice.errors import MOST_ERRORS, InvalidRequestError, Location, together
from fivedice.schema.json_schema import Schema, resolve, schemas_of, unwrap
from fivedice.schema.models import RequestModel
from fivedice.wording import counted, listed, quote, shorten

Model = TypeVar("Model", bound=RequestModel)


def read_model(model: type[Model], data: Any) -> Model:
    """Returns the data as an instance of the model, or raises an InvalidRequestError."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        errors = _in_order(error)
    if model.batch_field:
        errors = _with_later_items(model, model.batch_field, data, errors)
    raise together(
        [InvalidRequestError(_explain(model, e), *e["loc"]) for e in errors[:MOST_ERRORS]]
    )


def _in_order(error: ValidationError) -> list[ErrorDetails]:
    # A misspelt field also leaves one missing; the misspelling is the better first message.
    return sorted(error.errors(include_url=False), key=lambda e: e["type"] != "extra_forbidden")


def _with_later_items(
    model: type[RequestModel], field: str, data: Any, errors: list[ErrorDetails]
) -> list[ErrorDetails]:
    """Starts again after each bad item, which costs far less than an error for every one."""
    latest = errors
    while len(errors) < MOST_ERRORS:
        bad = [int(error["loc"][1]) for error in latest if len(error["loc"]) > 1]
        if not bad:
            break
        try:
            model.model_validate({field: data[field][bad[0] + 1 :]})
            break
        except ValidationError as error:
            latest = _in_order(error)
        for later in latest:
            if len(later["loc"]) == 1:  # even the rest of the list is too long
                later["input"] = data[field]
            else:
                _, index, *rest = later["loc"]
                later["loc"] = (field, bad[0] + 1 + int(index), *rest)
        errors = errors + latest
    return errors


def _explain(model: type[RequestModel], error: ErrorDetails) -> str:
    kind = error["type"]
    location = error["loc"]
    if kind == "value_error":
        return str(error["ctx"]["error"])
    if kind == "extra_forbidden":
        fields = listed(_schema_at(model, location[:-1])["properties"])
        return f"There is no field {quote(str(location[-1]))} here, only {fields}."
    rule = _rule(_schema_at(model, location))
    if kind == "missing":
        return f'The field "{location[-1]}" is missing. {rule}.'
    detail = f"{rule}, not {_describe(error['input'])}."
    if error["input"] is None and location and isinstance(location[-1], str):
        required = _schema_at(model, location[:-1]).get("required", ())
        return detail if location[-1] in required else f"{detail} To give none, leave it out."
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
    if isinstance(value, int) and abs(value) > 10**40:  # Python refuses to print the longest
        return "a number that large"
    return shorten(json.dumps(value, default=str))


def _schema_at(model: type[RequestModel], location: Location) -> Schema:
    schemas, named = _schemas(model)
    schema = resolve(schemas[model], named)
    for step in location:
        if isinstance(step, int):
            schema = schema["items"]
        else:
            schema = schema.get("properties", {}).get(step) or schema["additionalProperties"]
        schema = resolve(schema, named)
    return schema


@cache
def _schemas(model: type[RequestModel]) -> tuple[dict[Any, Schema], dict[str, Schema]]:
    return schemas_of([model])

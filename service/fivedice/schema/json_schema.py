"""The JSON Schema of each model: the contract publishes it, and error messages quote it."""

import inspect
from collections.abc import Iterable
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, JsonSchemaValue, NoDefault

Schema = dict[str, Any]

_REFERENCE = "#/components/schemas/"


class _Generator(GenerateJsonSchema):
    """Adjusts pydantic's schemas so that client generators read them well."""

    # A class named CardJson, to tell it from the game's Card, is published as Card.
    def normalize_name(self, name: str) -> str:
        return super().normalize_name(name).replace("Json", "")

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def get_default_value(self, schema: Any) -> Any:
        # Generators take a field with a default to be required, or send the default themselves.
        return NoDefault

    def union_schema(self, schema: Any) -> JsonSchemaValue:
        if schema.get("custom_error_type") == "int_type":  # both ways to write a whole number
            return self.generate_inner(schema["choices"][0])
        return super().union_schema(schema)

    def sort(self, value: JsonSchemaValue, parent_key: str | None = None) -> JsonSchemaValue:
        return value  # in the order of declaration, not alphabetical


def schemas_of(models: Iterable[Any]) -> tuple[dict[Any, Schema], dict[str, Schema]]:
    """The schema of each model, and the named schemas that those refer to."""
    mode: JsonSchemaMode = "validation"  # one mode, so that a card has one schema
    schemas, named = TypeAdapter.json_schemas(
        [(model, mode, TypeAdapter(model)) for model in models],
        ref_template=_REFERENCE + "{model}",
        schema_generator=_Generator,
    )
    titled = {name: schema | {"title": name} for name, schema in named.get("$defs", {}).items()}
    return {model: schema for (model, _), schema in schemas.items()}, titled


def resolve(schema: Schema, named: dict[str, Schema]) -> Schema:
    """The named schema that a `$ref` leads to, or the schema itself if it has none."""
    return named[schema["$ref"].removeprefix(_REFERENCE)] if "$ref" in schema else schema


def unwrap(text: str) -> str:
    """A docstring with each paragraph on one line."""
    return "\n\n".join(" ".join(part.split()) for part in inspect.cleandoc(text).split("\n\n"))

"""The base class and the field markers from which request models are built.

The first sentence of a description states the field's rule, and is quoted to whoever breaks it.
"""

from dataclasses import dataclass
from itertools import islice
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler, model_validator
from pydantic.fields import FieldInfo
from pydantic_core import CoreSchema, core_schema
from typing_extensions import is_typeddict

from fivedice.errors import MOST_ERRORS


class RequestModel(BaseModel):
    """The base of every request body and ruleset file: no unknown fields, and no coercion."""

    model_config = ConfigDict(extra="forbid", strict=True)

    # Names a list whose validation stops at a bad item, but whose later errors are wanted too.
    batch_field: ClassVar[str | None] = None

    @classmethod
    def __pydantic_init_subclass__(cls, **_options: Any) -> None:
        """Requires descriptions: error messages quote them, so a missing one would be a 500."""
        for name, field in cls.model_fields.items():
            if not _is_described(field.annotation, bool(field.description)):
                raise TypeError(f"{cls.__name__}.{name}, or an item of it, needs a description.")

    @model_validator(mode="before")
    @classmethod
    def _drop_excess_unknown_fields(cls, data: Any) -> Any:
        """An error for each of 100,000 unknown fields would take seconds and hundreds of MB."""
        if isinstance(data, dict) and len(data) > MOST_ERRORS:
            known = cls.__pydantic_fields__
            unknown = islice((key for key in data if key not in known), MOST_ERRORS)
            return {key: data[key] for key in (*known, *unknown) if key in data}
        return data


def _is_described(hint: Any, described: bool = False) -> bool:
    """Whether this value and each within it has a description, or is an object with fields."""
    origin = get_origin(hint)
    parts = get_args(hint)
    if origin is Annotated:
        own = any(isinstance(note, FieldInfo) and note.description for note in parts[1:])
        return _is_described(parts[0], described or own)
    if origin in (Union, UnionType):
        return all(_is_described(part, described) for part in parts if part is not NoneType)
    if origin in (list, dict):
        return described and _is_described(parts[-1])
    if is_typeddict(hint):
        return all(map(_is_described, get_type_hints(hint, include_extras=True).values()))
    return described or (isinstance(hint, type) and issubclass(hint, RequestModel))


@dataclass(frozen=True)
class JsonInteger:
    """JSON Schema's integer, which no stock pydantic type is: 3.0 is 3, and true is not 1."""

    minimum: int
    maximum: int | None = None

    def __get_pydantic_core_schema__(self, _source: Any, _handler: Any) -> CoreSchema:
        integer = core_schema.int_schema(strict=True, ge=self.minimum, le=self.maximum)
        from_float = core_schema.no_info_before_validator_function(_without_point_zero, integer)
        return core_schema.union_schema(
            [integer, from_float], mode="left_to_right", custom_error_type="int_type"
        )


def _without_point_zero(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value


class NotNull:
    """Marks `X | None = None` as a field that may be left out, but not set to null."""

    @staticmethod
    def __get_pydantic_core_schema__(source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        inner: CoreSchema = handler(source)["schema"]
        return inner

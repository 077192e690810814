"""The building blocks of requests.

The first sentence of a description states the field's rule, and is quoted to whoever breaks it.
"""

from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, GetCoreSchemaHandler, model_validator
from pydantic_core import CoreSchema, core_schema
from typing_extensions import TypedDict

from fivedice.api.problems import MOST_ERRORS


class RequestModel(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    @model_validator(mode="before")
    @classmethod
    def _drop_excess_unknown_fields(cls, data: Any) -> Any:
        """An error apiece for 100,000 unknown fields would take seconds and hundreds of MB."""
        if isinstance(data, dict) and len(data) > MOST_ERRORS:
            known = cls.__pydantic_fields__
            unknown = islice((key for key in data if key not in known), MOST_ERRORS)
            return {key: data[key] for key in (*known, *unknown) if key in data}
        return data


@dataclass(frozen=True)
class Whole:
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


Die = Annotated[int, Whole(1, 6), Field(description="A die shows 1 to 6.")]
Dice = Annotated[
    list[Die],
    Field(min_length=5, max_length=5, description="A hand is a list of five dice. Any order."),
]

# Replies are typed dictionaries: mypy checks them, and they cost nothing to build.
ShownHand = Annotated[
    tuple[Die, ...], Field(min_length=5, max_length=5, description="The dice, ascending.")
]
ShownKeep = Annotated[
    tuple[Die, ...], Field(max_length=5, description="The faces to keep, ascending.")
]
ShownReroll = Annotated[
    tuple[Annotated[int, Field(ge=1, le=5)], ...],
    Field(max_length=5, description="The positions to reroll, 1 to 5 on the ascending hand."),
]


class Exact(TypedDict):
    """A number, with the fraction that it approximates."""

    value: float
    exact: Annotated[str, Field(pattern=r"^[0-9]+/[0-9]+$", description="In lowest terms.")]


def exact(fraction: Fraction) -> Exact:
    return {"value": float(fraction), "exact": f"{fraction.numerator}/{fraction.denominator}"}

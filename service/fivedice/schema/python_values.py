"""Reads what a Python caller passes as the service would read it from a client."""

import json
import sys
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import ConfigDict

from fivedice.errors import InvalidRequestError
from fivedice.schema.models import RequestModel
from fivedice.schema.validation import Model, read_model
from fivedice.wording import quote, shorten

# The limits of the service's JSON parser.
_DEEPEST = 200
_TOO_LARGE = 10**sys.int_info.default_max_str_digits


class Arguments(RequestModel):
    """The base of a model that only Python callers use, which the service need not build."""

    model_config = ConfigDict(defer_build=True)


def read_arguments(model: type[Model], **arguments: object) -> Model:
    """Some arguments as a model. One that is None counts as left out."""
    given = {name: as_json_value(name, v) for name, v in arguments.items() if v is not None}
    return read_model(model, given)


def as_json_value(name: str, value: object) -> Any:
    """The argument of this name, made of only the types that a JSON parser returns.

    >>> as_json_value("card", {"dice": (1, 2), "rerolls": [range(1, 3)]})
    {'dice': [1, 2], 'rerolls': [[1, 2]]}
    """
    try:
        return _converted(value, _DEEPEST)
    except (TypeError, ValueError) as error:
        cause = shorten(str(error), 100)
        detail = f"The argument {quote(name)} must be a value that JSON can hold: {cause}."
        raise InvalidRequestError(detail, name) from None


def kind_of(value: object) -> str:
    return f"a value of the type {type(value).__name__}"


def _converted(value: Any, depth: int) -> Any:
    if depth < 0:
        raise ValueError("it is nested too deeply, or contains itself")
    if isinstance(value, (list, tuple)):
        # Most items are dice, and need no call.
        return [v if type(v) is int and 0 < v < 7 else _converted(v, depth - 1) for v in value]
    if isinstance(value, int):
        if abs(value) >= _TOO_LARGE:
            raise ValueError("a number has too many digits")
        return value if isinstance(value, bool) else int(value)
    if isinstance(value, str):
        return _text(value)
    if value is None:
        return None
    if isinstance(value, float):
        return float(value)
    if isinstance(value, Mapping):
        return {_key(key): _converted(item, depth - 1) for key, item in value.items()}
    if hasattr(value, "tolist"):  # a NumPy array or number
        return _converted(value.tolist(), depth - 1)
    if isinstance(value, Sequence) and not isinstance(value, (bytes, bytearray)):
        return _converted(list(value), depth)
    raise TypeError(f"{type(value).__name__} is not one")


def _key(key: object) -> str:
    """JSON's keys are text, so a box whose id is "1" may be given as 1."""
    if isinstance(key, str):
        return _text(key)
    if not (key is None or isinstance(key, (int, float))):
        raise TypeError(f"a key is text, not {type(key).__name__}")
    return json.dumps(key)


def _text(text: str) -> str:
    return text.encode().decode()  # this refuses a lone surrogate, and unwraps a subclass

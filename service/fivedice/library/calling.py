"""Calls an operation's handler with Python values, as its route calls it with JSON."""

import json
import logging
import os
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, wraps
from inspect import Parameter, signature
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from pydantic_core import from_json, to_json

from fivedice.api.interface import OPERATIONS
from fivedice.api.operation import Operation
from fivedice.api.service import Service
from fivedice.errors import InvalidRequestError
from fivedice.games.scorecard.rulesets import catalogue
from fivedice.schema.validation import read_model
from fivedice.settings import Settings
from fivedice.wording import quote, shorten

Arguments = ParamSpec("Arguments")
Reply = TypeVar("Reply")

# Without a handler, Python would print the catalogue's warnings on the caller's standard error.
logging.getLogger(catalogue.__name__).addHandler(logging.NullHandler())


def calls_operation(declaration: Callable[Arguments, Reply]) -> Callable[Arguments, Reply]:
    """Implements a function, of which only the signature is given, by the operation of its name."""
    (operation,) = (op for op in OPERATIONS if op.id == declaration.__name__)
    parameters = signature(declaration).parameters.values()
    positional = [p.name for p in parameters if p.kind is not Parameter.KEYWORD_ONLY]
    optional = {p.name for p in parameters if p.default is None}

    @wraps(declaration)
    def function(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Reply:
        named = dict(zip(positional, arguments, strict=False))
        # A request's fields are checked by its model, which words the errors as the route does.
        # For any other mistake, calling the empty declaration raises Python's usual TypeError.
        if len(arguments) > len(named) or named.keys() & keywords or not operation.body:
            declaration(*arguments, **keywords)
        given = named | keywords
        fields = {name: v for name, v in given.items() if v is not None or name not in optional}
        reply: Reply = _call(operation, fields)
        return reply

    return function


def _call(operation: Operation, fields: dict[str, Any]) -> Any:
    fields = {name: as_json_value(name, value) for name, value in fields.items()}
    arguments: dict[str, Any]
    if operation.body:
        arguments = {"body": read_model(operation.body, fields)}
    else:
        arguments = {name: str(value) for name, value in fields.items()}  # as in a path
    if operation.needs_service:
        arguments["service"] = service()
    reply = operation.handler(**arguments)
    return json.loads(reply if operation.serialised else to_json(reply))


def as_json_value(name: str, value: object) -> Any:
    """An argument's value as the service would receive it from a client."""
    try:
        return from_json(_ENCODER.encode(value).encode())
    except (TypeError, ValueError, RecursionError) as error:
        cause = shorten(str(error), 100)
        detail = f"The argument {quote(name)} must be a value that JSON can hold: {cause}."
        raise InvalidRequestError(detail, name) from None


def _to_builtin(value: Any) -> object:
    if hasattr(value, "tolist"):  # a NumPy array or number
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence) and not isinstance(value, bytes | bytearray):
        return list(value)
    raise TypeError(f"{type(value).__name__} is not one")


_ENCODER = json.JSONEncoder(default=_to_builtin, ensure_ascii=False)


def service() -> Service:
    """The rulesets and tables that the FIVEDICE_ variables name."""
    return _service_for(os.environ.get("FIVEDICE_RULESETS"), os.environ.get("FIVEDICE_CACHE_DIR"))


@lru_cache(maxsize=1)
def _service_for(rulesets: str | None, cache_dir: str | None) -> Service:
    settings = Settings(
        catalogue.Catalogue(Path(rulesets) if rulesets else None),
        cache_dir=Path(cache_dir) if cache_dir else None,
    )
    return Service(settings.catalogue, settings.table_store())

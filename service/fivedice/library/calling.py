"""Calls an operation's handler with Python values, as its route calls it with JSON."""

import os
from collections.abc import Callable
from functools import lru_cache, wraps
from inspect import signature
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from pydantic_core import to_jsonable_python

from fivedice.api.interface import OPERATIONS
from fivedice.api.operation import Operation
from fivedice.api.service import Service
from fivedice.games.scorecard.rulesets.catalogue import Catalogue, callers_catalogue
from fivedice.schema.python_values import as_json_value
from fivedice.schema.validation import read_model
from fivedice.settings import Settings

Arguments = ParamSpec("Arguments")
Reply = TypeVar("Reply")


def calls_operation(declaration: Callable[Arguments, Reply]) -> Callable[Arguments, Reply]:
    """Implements a function, of which only the signature is given, by the operation of its name."""
    (operation,) = (op for op in OPERATIONS if op.id == declaration.__name__)
    parameters = signature(declaration).parameters.values()
    first = next((p.name for p in parameters), "")  # no other may be positional
    optional = {p.name for p in parameters if p.default is None}

    @wraps(declaration)
    def function(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Reply:
        given = {first: arguments[0], **keywords} if arguments else keywords
        # A request's fields are checked by its model, which words the errors as the route does.
        # For any other mistake, calling the empty declaration raises Python's usual TypeError.
        if len(given) < len(arguments) + len(keywords) or not operation.body:
            declaration(*arguments, **keywords)
        fields = {}
        for name, value in given.items():
            if value is not None or name not in optional:
                fields[name] = as_json_value(name, value)
        reply: Reply = _call(operation, fields)
        return reply

    return function


def _call(operation: Operation, fields: dict[str, Any]) -> Any:
    arguments: dict[str, Any]
    if operation.body:
        arguments = {"body": read_model(operation.body, fields)}
    else:
        arguments = {name: str(value) for name, value in fields.items()}  # as in a path
    if operation.needs_service:
        arguments["service"] = service()
    # A copy, with lists for tuples: handlers share what they cache.
    return to_jsonable_python(operation.handler(**arguments))


def service() -> Service:
    """The rulesets and tables that the FIVEDICE_ variables name."""
    return _service_for(callers_catalogue(), os.environ.get("FIVEDICE_CACHE_DIR"))


@lru_cache(maxsize=1)
def _service_for(catalogue: Catalogue, cache_dir: str | None) -> Service:
    settings = Settings(catalogue, cache_dir=Path(cache_dir) if cache_dir else None)
    return Service(catalogue, settings.table_store())

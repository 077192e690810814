"""Makes a request wait, for a limited time, while a table that it needs is built."""

import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import replace
from functools import wraps
from typing import Any

from flask import request

from fivedice.api.deferral import Deferred, Wait, server_thread
from fivedice.api.operation import Operation
from fivedice.api.problems import BusyError
from fivedice.errors import TablesUnavailableError
from fivedice.tables.background import TableMissingError, TooManyBuildsError
from fivedice.web.callers import caller_of

# How long a request waits in all. For a built-in ruleset, that depends on whether the server sets
# the request aside, as `fivedice serve` does, or the request blocks one of its threads.
DEFERRED_BUILT_IN_SECONDS = 120
BLOCKED_BUILT_IN_SECONDS = 25  # other WSGI servers commonly kill a worker after 30
OTHER_RULES_SECONDS = 10


def waiting_for_tables(operation: Operation) -> Operation:
    """The same operation, with a handler that waits for its tables if it needs any."""
    if TablesUnavailableError.name not in operation.problems:
        return operation
    return replace(operation, handler=_retrying(operation.handler))


def _retrying(handler: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(handler)
    def retrying_handler(**arguments: Any) -> Any:
        started = time.monotonic()
        while True:
            try:
                return handler(**arguments)
            except TableMissingError as missing:
                _wait_for(missing, started)

    return retrying_handler


def _wait_for(missing: TableMissingError, started: float) -> None:
    """Leaves the wait to the server if it can take it, and otherwise blocks."""
    ended = _order(missing)
    is_built_in = missing.table.origin == "built-in"
    refusal = TablesUnavailableError(missing.detail)
    refusal.building = missing.table.kind
    if server_thread.get():
        seconds = DEFERRED_BUILT_IN_SECONDS if is_built_in else OTHER_RULES_SECONDS
        raise Deferred(Wait(ended, seconds, refusal))
    deadline = started + (BLOCKED_BUILT_IN_SECONDS if is_built_in else OTHER_RULES_SECONDS)
    if not wait([ended], deadline - time.monotonic()).done:
        ended.cancel()
        raise refusal from None


def _order(missing: TableMissingError) -> Future[None]:
    try:
        return missing.order(caller_of(request.environ))
    except TooManyBuildsError as error:
        raise BusyError(error.detail) from None

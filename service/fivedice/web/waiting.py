"""Makes a request wait, for a limited time, while a table that it needs is built."""

import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import replace
from functools import wraps
from typing import Any, NamedTuple

from flask import request

from fivedice.api.operation import Operation
from fivedice.api.problem_types import BUSY, GAME_PROBLEMS
from fivedice.api.problems import ProblemError
from fivedice.errors import TablesUnavailableError
from fivedice.tables.errors import BuildFailedError, QueueFullError, TablePendingError
from fivedice.telemetry.middleware import PARKED

# How long a request waits in all. Callers have always had an answer for a built-in ruleset.
PARKED_BUILT_IN_SECONDS = 120
BLOCKED_BUILT_IN_SECONDS = 25  # other WSGI servers commonly kill a worker after 30
OTHER_RULES_SECONDS = 10

# A server that can set a request aside, and call the app with it again later, sets this key of
# the environ. It then finds a `Wait` under PARKED, and discards the reply.
CAN_PARK = "fivedice.can_park"
_WAITING_SINCE = "fivedice.waiting_since"


class Wait(NamedTuple):
    """What a parked request is waiting for."""

    build: Future[None]
    deadline: float  # by time.monotonic
    timeout: ProblemError  # the reply if it cannot wait any longer


def waiting_for_tables(operation: Operation) -> Operation:
    """The same operation, with a handler that waits for its tables if it needs any."""
    if "tables-unavailable" not in operation.problems:
        return operation
    return replace(operation, handler=_retrying(operation.handler))


def table_problem(error: BaseException) -> ProblemError:
    """The 503 for a table that cannot be had."""
    kind = BUSY if isinstance(error, QueueFullError) else GAME_PROBLEMS[TablesUnavailableError]
    problem = ProblemError(kind, str(error))
    if isinstance(error, BuildFailedError):
        problem.headers["Retry-After"] = str(error.retry_after)
    return problem


def _retrying(handler: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(handler)
    def retrying_handler(**arguments: Any) -> Any:
        while True:
            try:
                return handler(**arguments)
            except TablePendingError as pending:
                _wait_for(pending)
            except TablesUnavailableError as error:
                raise table_problem(error) from None

    return retrying_handler


def _wait_for(pending: TablePendingError) -> None:
    """Returns when the table is ready. Raises if it is not in time, or the request is parked."""
    environ = request.environ
    can_park = CAN_PARK in environ
    built_in_seconds = PARKED_BUILT_IN_SECONDS if can_park else BLOCKED_BUILT_IN_SECONDS
    now = time.monotonic()
    deadline = environ.setdefault(_WAITING_SINCE, now)
    deadline += built_in_seconds if pending.built_in else OTHER_RULES_SECONDS
    if now < deadline and can_park:
        environ[PARKED] = Wait(pending.build, deadline, table_problem(pending))
    if now >= deadline or can_park or not wait([pending.build], deadline - now).done:
        raise table_problem(pending) from None
    if error := pending.build.exception():
        raise table_problem(error) from None

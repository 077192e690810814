"""The subprocess that waits for its turn in the queue, builds one table, and exits.

It reads a pickled `Order` from standard input. It needs nothing more from its parent, and so
outlives it. Being a process, it gives all its memory back, and its death harms no request.
"""

import io
import os
import pickle
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, NamedTuple

from fivedice.tables import cache, files
from fivedice.tables.build_queue import BuildQueue
from fivedice.tables.errors import InvalidTableError
from fivedice.tables.table import Table

# The exit status of a build that was told to stop. It is not 3 or 4, on which gunicorn halts, and
# in a container gunicorn's master adopts any builder that outlives its worker.
STOPPED = 75

_POLL_SECONDS = 0.1


class Order(NamedTuple):
    """What a builder is to build, and how."""

    table: Table
    folder: Path  # the cache folder that holds the queue, and will hold the table
    ticket_id: str
    at_once: int  # how many builds of this kind may run together
    niceness: int
    lifeline: int | None  # the read end of a pipe; the builder stops when it closes

    def pickled(self) -> bytes:
        file = io.BytesIO()
        _FieldsPickler(file).dump(self)
        return file.getvalue()


class _FieldsPickler(pickle.Pickler):
    """Pickles a dataclass by its fields, and not by its `__dict__`.

    Rules keep their cached properties there, and pickling fails if another thread adds one.
    """

    def reducer_override(self, value: Any) -> Any:
        if is_dataclass(value) and not isinstance(value, type):
            return type(value), tuple(getattr(value, field.name) for field in fields(value))
        return NotImplemented


def main() -> int:
    order: Order = pickle.load(sys.stdin.buffer)
    if hasattr(os, "nice"):
        os.nice(order.niceness)
    with BuildQueue(order.folder) as queue:
        try:
            queue.attach_builder(order.ticket_id)
            if order.lifeline is not None:
                threading.Thread(target=_stop_with, args=[order], daemon=True).start()
            if _wait_for_turn(queue, order) and not order.table.is_valid():
                _build(queue, order)
        except KeyboardInterrupt:
            queue.leave(order.ticket_id)
            return STOPPED
        except MemoryError:
            queue.leave(order.ticket_id, "it ran out of memory")
        except OSError as error:
            queue.leave(order.ticket_id, f"the cache cannot be written ({error.strerror})")
        else:
            queue.leave(order.ticket_id)
    return 0


def _wait_for_turn(queue: BuildQueue, order: Order) -> bool:
    while (started := queue.try_to_start(order.ticket_id, order.at_once)) is False:
        time.sleep(_POLL_SECONDS)
    return bool(started)


def _build(queue: BuildQueue, order: Order) -> None:
    table = order.table
    contents = _solve(table, _progress_writer(queue, order.ticket_id))
    path = order.folder / table.name
    with queue.exclusive():  # or two builders could each take the same free room
        if table.origin == "request":
            cache.make_room(path.parent, files.HEADER_BYTES + len(contents))
        files.write(path, table.key, contents)


def _solve(table: Table, progress: Callable[[float], None]) -> bytes:
    # These load NumPy, which would triple the memory of a builder that is still waiting.
    from fivedice.strategy import solver
    from fivedice.strategy.graph import Graph
    from fivedice.tables import forecast_format, score_format

    graph = Graph(table.ruleset)
    if table.kind == "score":
        return score_format.pack(solver.solve(graph, progress))
    try:
        solution = score_format.unpack(graph, table.of_kind("score").read_contents())
    except InvalidTableError:  # it was deleted while this build waited
        solution = solver.solve(graph)
    return forecast_format.pack(solution, progress)


def _progress_writer(queue: BuildQueue, ticket_id: str) -> Callable[[float], None]:
    written = 0.0

    def write(share: float) -> None:
        nonlocal written
        if share >= written + 0.01:
            written = share
            queue.write_progress(ticket_id, share)

    return write


def _stop_with(order: Order) -> None:
    """Ends this process once the lifeline has closed."""
    assert order.lifeline is not None
    os.read(order.lifeline, 1)
    with suppress(OSError):
        BuildQueue(order.folder).leave(order.ticket_id)  # this waits out a table being written
    os._exit(STOPPED)


if __name__ == "__main__":
    sys.exit(main())

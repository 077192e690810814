"""How a handler gets its request off a server's event loop.

It raises `Deferred`, and the server runs the request again from its start when the time has come.
Handlers store nothing, so that is safe. The library and other WSGI servers have no loop to hold
up, and there nothing is deferred.
"""

from concurrent.futures import Future
from contextvars import ContextVar
from typing import Literal, NamedTuple

from fivedice.errors import ProblemError

# The thread of `fivedice serve` on which a handler is running, or None for any other caller.
Thread = Literal["loop", "background"]
server_thread: ContextVar[Thread | None] = ContextVar("server_thread", default=None)


class Wait(NamedTuple):
    """Something that a request must wait for."""

    ended: Future[None]  # the server cancels it if it stops waiting
    seconds: float  # the longest that the request may wait, counted from its first wait
    refusal: ProblemError  # the reply if it cannot wait any longer


class Deferred(BaseException):
    """Asks to be run again after `wait`, or with no wait on the background thread.

    It is no error, so it is no `Exception`: it passes through Flask and is not logged.
    """

    def __init__(self, wait: Wait | None = None) -> None:
        self.wait = wait


def long_request() -> None:
    """Says that the rest of this handler is slow. Call it before doing any of the work."""
    if server_thread.get() == "loop":
        raise Deferred

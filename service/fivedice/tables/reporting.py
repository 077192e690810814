"""How people hear of a build: by a progress bar on a terminal, or in a log."""

import logging
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Is told a logging level and a sentence about a build.
Report = Callable[[int, str], None]

_STEPS = 100
_LOG_SECONDS = 0.25
_log_is_free = threading.Lock()


def on_terminal() -> bool:
    try:
        return sys.stderr.isatty()
    except (AttributeError, ValueError):  # standard error is missing or closed
        return False


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Yields a function that shows the share of the work done. Off a terminal, it does nothing."""
    if not on_terminal():
        yield lambda _share: None
        return
    import click  # the library needs it for nothing else

    with click.progressbar(length=_STEPS, label=label, file=sys.stderr) as bar:
        yield lambda share: bar.update(max(round(share * _STEPS) - bar.pos, 0))


def say_nothing(_level: int, _message: str) -> None:
    """The `Report` of the library."""


def log(level: int, message: str) -> None:
    """The `Report` of a service. It drops messages while a full pipe is blocking the log."""

    def write() -> None:
        try:
            logging.getLogger("fivedice.tables").log(level, "%s", message)
        finally:
            _log_is_free.release()

    if _log_is_free.acquire(timeout=_LOG_SECONDS):
        writer = threading.Thread(target=write, daemon=True)
        writer.start()
        writer.join(_LOG_SECONDS)

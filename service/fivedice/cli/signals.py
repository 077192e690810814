"""Lets a command clean up when it is told to end."""

import signal
from functools import partial

import click


def interrupt_when_told_to_end() -> None:
    """While this command runs, SIGTERM and SIGHUP act like Ctrl-C, unless `nohup` ignores one.

    CI sends the first to a late job, and a terminal sends the second when it is closed.
    """
    for name in "SIGTERM", "SIGHUP":
        number = getattr(signal, name, None)  # Windows has no SIGHUP
        if number and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
            restore = partial(signal.signal, number, signal.SIG_DFL)
            click.get_current_context().call_on_close(restore)

"""Keeps standard streams that are closed or full from causing tracebacks."""

import os
import sys


def reopen_closed() -> None:
    """Points each standard stream that the process started without at the null device.

    Standard output is opened read-only, so that writing a result to it is still an error.
    """
    for name, flags, mode in (
        ("stdin", os.O_RDONLY, "r"),
        ("stdout", os.O_RDONLY, "w"),
        ("stderr", os.O_WRONLY, "w"),
    ):
        if getattr(sys, name) is None:
            descriptor = os.open(os.devnull, flags)  # the lowest free one, which is the stream's
            os.set_inheritable(descriptor, True)
            setattr(sys, name, os.fdopen(descriptor, mode, errors="backslashreplace"))


def discard_unwritable() -> None:
    """Drops output that cannot be written, which Python would try again to write as it exits."""
    for stream in sys.stdout, sys.stderr:
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())

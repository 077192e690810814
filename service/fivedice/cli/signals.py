"""Lets a command clean up when it is told to end."""

import signal

import click


def interrupt_on_sigterm() -> None:
    """Makes SIGTERM, with which CI ends a late job, act like Ctrl-C while this command runs."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    click.get_current_context().call_on_close(lambda: signal.signal(signal.SIGTERM, before))

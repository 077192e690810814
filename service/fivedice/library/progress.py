"""A progress bar for work that may or may not take long."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from fivedice.strategy.solver.solver import Progress
from fivedice.tables.reporting import progress_bar

_QUIET_SECONDS = 1.0


@contextmanager
def progress_if_slow(label: str) -> Iterator[Progress]:
    """The same as `progress_bar`, but the bar appears only once the work has taken a while."""
    started = time.monotonic()
    show: Progress | None = None
    with ExitStack() as stack:

        def progress(share: float) -> None:
            nonlocal show
            if not show and time.monotonic() - started >= _QUIET_SECONDS:
                show = stack.enter_context(progress_bar(label))
            if show:
                show(share)

        yield progress

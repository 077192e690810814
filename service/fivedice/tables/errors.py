"""The reasons why a solved table is unavailable, and for how long."""

import math
from concurrent.futures import Future

from fivedice.errors import BaseError, TablesUnavailableError

FIRST_BACKOFF_SECONDS = 15
MAX_BACKOFF_SECONDS = 3600


def backoff_seconds(failures: int) -> int:
    """How long a service leaves a table alone after this many failed builds in a row."""
    return min(FIRST_BACKOFF_SECONDS << failures - 1, MAX_BACKOFF_SECONDS)


class InvalidTableError(BaseError):
    """A table's file cannot be used. The message completes the sentence "The table ..."."""


class TablePendingError(TablesUnavailableError):
    """A table is being built. Ask again when `build` is done, or raise its exception."""

    def __init__(self, detail: str, build: Future[None], built_in: bool) -> None:
        super().__init__(detail)
        self.build = build
        self.built_in = built_in


class BuildFailedError(TablesUnavailableError):
    """A build failed, and a service will not try it again for `retry_after` seconds."""

    def __init__(self, detail: str, retry_after: float) -> None:
        super().__init__(detail)
        self.retry_after = math.ceil(retry_after)


class BuildStoppedError(TablesUnavailableError):
    """A build was interrupted by Ctrl-C or by the end of the service, which is no failure."""


class QueueFullError(TablesUnavailableError):
    """A build was not started, because too many are pending."""

    def __init__(self, limit: int) -> None:
        super().__init__(f"{limit} tables are already waiting to be built. Ask again later.")

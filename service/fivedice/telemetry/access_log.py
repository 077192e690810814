"""One JSON line a request on standard output."""

import select
import sys
import time
from collections.abc import Iterable
from functools import lru_cache

# The request's id, method, route, status and seconds.
Entry = tuple[str, str, str, str, float]


def write(entries: Iterable[Entry]) -> None:
    """Every value is from a fixed set or a checked id, so none needs escaping."""
    second, millisecond = divmod(time.time_ns() // 1_000_000, 1000)
    now = f"{_utc(second)}.{millisecond:03}Z"
    text = "".join(
        [
            f'{{"time":"{now}","request_id":"{request_id}","method":"{method}",'
            f'"route":"{route}","status":{status},"duration_ms":{seconds * 1000:.3f}}}\n'
            for request_id, method, route, status, seconds in entries
        ]
    )
    try:
        while text:
            # A pipe keeps a write this short whole, so the lines of several workers never mix.
            end = text.rindex("\n", 0, select.PIPE_BUF) + 1
            sys.stdout.write(text[:end])
            sys.stdout.flush()
            text = text[end:]
    except (OSError, AttributeError):  # a full disk or a closed stream must not fail requests
        pass


@lru_cache(maxsize=1)
def _utc(second: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(second))

"""One JSON line a request on standard output."""

import sys
import time
from functools import lru_cache


def write(request_id: str, method: str, route: str, status: str, seconds: float) -> None:
    """Every value is from a fixed set or a checked id, so none needs escaping."""
    second, millisecond = divmod(time.time_ns() // 1_000_000, 1000)
    line = (
        f'{{"time":"{_utc(second)}.{millisecond:03}Z","request_id":"{request_id}",'
        f'"method":"{method}","route":"{route}","status":{status},'
        f'"duration_ms":{seconds * 1000:.3f}}}\n'
    )
    try:
        # One short write, so that the lines of several workers never mix.
        sys.stdout.write(line)
        sys.stdout.flush()
    except (OSError, AttributeError):  # a full disk or a closed stream must not fail requests
        pass


@lru_cache(maxsize=1)
def _utc(second: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(second))

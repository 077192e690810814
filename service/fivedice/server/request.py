"""A request as it came off the wire, and its translation into a WSGI environ."""

from functools import lru_cache
from urllib.parse import unquote, urlsplit
from wsgiref.types import WSGIEnvironment

from fivedice.api.problems import BusyError
from fivedice.errors import ProblemError
from fivedice.server.spool import Budgets, Spool
from fivedice.web.flask_app import SERVER_PROBLEM

Headers = list[tuple[bytes, bytes]]


def no_room() -> ProblemError:
    """The reply to a request that would take the worker past a budget."""
    return BusyError("The worker has no room for a request this large.")


class Request:
    """One request, from its first byte until it is answered. It must be closed."""

    __slots__ = (
        "_budget",
        "_head_size",
        "body",
        "environ",
        "first_parked",
        "keep_alive",
        "refused",
    )

    def __init__(self, budgets: Budgets) -> None:
        self.environ: WSGIEnvironment = {}  # empty until the headers are in
        self.body = Spool(budgets)
        self.keep_alive = False
        self.refused = False
        self.first_parked = 0.0  # by time.monotonic, once it has been
        self._budget = budgets.headers
        self._head_size = 0

    def reserve_header_bytes(self, size: int) -> None:
        """Charges large headers to the worker's budget. Raises NoRoomError."""
        self._budget.reserve(size)
        self._head_size += size

    def refuse(self, problem: ProblemError) -> None:
        """Makes the app answer with this problem, instead of routing the request."""
        self.environ[SERVER_PROBLEM] = problem
        self.refused = True

    def close(self) -> None:
        self.body.close()
        self._budget.release(self._head_size)
        self._head_size = 0


def add_target(environ: WSGIEnvironment, target: str) -> None:
    """Sets the path and the query. Raises ValueError if the target is no path or URL."""
    if target[:1] != "/" and target != "*":
        url = urlsplit(target)
        if not url.netloc:
            raise ValueError(target)
        target = f"{url.path or '/'}?{url.query}"
    path, _, environ["QUERY_STRING"] = target.partition("#")[0].partition("?")
    # As Flask will read it, so that //v1/hands has the limits of /v1/hands.
    environ["PATH_INFO"] = "/" + (unquote(path, "latin-1") if "%" in path else path).lstrip("/")


def add_headers(environ: WSGIEnvironment, headers: Headers) -> list[str]:
    """Adds the headers under their WSGI keys, and returns the keys that were repeated."""
    repeated: dict[str, list[str]] = {}
    for name, raw in headers:
        if key := _environ_key(name):
            value = raw.decode("latin-1").rstrip(" \t")
            if key in environ:
                repeated.setdefault(key, [environ[key]]).append(value)
            environ[key] = value
    for key, values in repeated.items():
        environ[key] = ",".join(values)
    return list(repeated)


@lru_cache(maxsize=128)
def _environ_key(name: bytes) -> str:
    if b"_" in name:  # it could pass for the name with a hyphen
        return ""
    key = name.decode("latin-1").upper().replace("-", "_")
    return key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"

"""A request as it came off the wire, and its translation into a WSGI environ."""

from functools import lru_cache
from urllib.parse import unquote, urlsplit
from wsgiref.types import WSGIEnvironment

from fivedice.api.problems import ProblemError
from fivedice.server.spool import Budgets, Spool
from fivedice.web.flask_app import SERVER_PROBLEM

Headers = list[tuple[bytes, bytes]]


class Request:
    __slots__ = ("_budget", "_head_size", "body", "environ", "keep_alive", "refused")

    def __init__(self, budgets: Budgets) -> None:
        self.environ: WSGIEnvironment = {}  # empty until the headers are in
        self.body = Spool(budgets)
        self.keep_alive = self.refused = False
        self._budget, self._head_size = budgets.headers, 0

    def hold_head(self, size: int) -> None:
        self._budget.take(size)
        self._head_size += size

    def refuse(self, problem: ProblemError) -> None:
        self.environ[SERVER_PROBLEM] = problem
        self.refused = True

    def close(self) -> None:
        self.body.close()
        self._budget.give(self._head_size)
        self._head_size = 0


def add_target(environ: WSGIEnvironment, target: str) -> None:
    """Raises ValueError if the target is neither a path nor a whole URL."""
    if target[:1] != "/" and target != "*":
        url = urlsplit(target)
        if not url.netloc:
            raise ValueError(target)
        target = f"{url.path or '/'}?{url.query}"
    path, _, environ["QUERY_STRING"] = target.partition("#")[0].partition("?")
    # As Flask will read it, so that //v1/hands has the limits of /v1/hands.
    environ["PATH_INFO"] = "/" + (unquote(path, "latin-1") if "%" in path else path).lstrip("/")


def add_headers(environ: WSGIEnvironment, headers: Headers) -> list[str]:
    """Returns the keys that stood more than once."""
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

"""One request of the contract tests, and its right reply."""

import io
import json
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import unquote
from wsgiref.types import WSGIApplication

from pydantic_core import to_json

from fivedice.api.operation import JSON, TEXT
from fivedice.app import Settings, create_app


class Reply(NamedTuple):
    """The parts of an HTTP reply that are compared."""

    status: int
    media_type: str
    data: bytes

    @property
    def text(self) -> str:
        return self.data.decode(errors="replace")


def json_reply(value: object) -> Reply:
    return Reply(200, JSON, to_json(value))


@dataclass(slots=True)
class Case:
    """A request. A JSON reply to it must have all that `wanted` has, and may have more."""

    path: str  # with its query
    body: Any = None  # text, or a JSON value; a GET has none
    wanted: Reply | None = None  # None stands for the installed service's reply
    is_excerpt: bool = False  # whether a text reply only has to contain the wanted text
    batch: "Batch | None" = None
    data: bytes = field(init=False)

    def __post_init__(self) -> None:
        if isinstance(self.body, str):
            self.data = self.body.encode()
        else:
            self.data = b"" if self.body is None else to_json(self.body)

    @property
    def method(self) -> str:
        return "GET" if self.body is None else "POST"

    @property
    def headers(self) -> dict[str, str]:
        if self.body is None:
            return {}
        return {"Content-Type": TEXT if isinstance(self.body, str) else JSON}

    def right_reply(self) -> Reply:
        self.wanted = self.wanted or reply_of(_installed_service(), self)
        return self.wanted

    def right_value(self) -> Any:
        return json.loads(self.right_reply().data)


class Batch(NamedTuple):
    """Items that go in one request, simplest first. Each is counted as a case."""

    items: Sequence[Any]
    request: Callable[[Sequence[Any]], tuple[str, Any]]  # the path and the body for some of them

    def case(self) -> Case:
        return Case(*self.request(self.items), batch=self)

    def halves(self) -> list[Case]:
        middle = len(self.items) // 2
        halves = (self.items[:middle], self.items[middle:]) if middle else ()
        return [Batch(half, self.request).case() for half in halves]


@cache
def _installed_service() -> WSGIApplication:
    """It has the built-in rulesets, whatever the FIVEDICE_ variables say."""
    return create_app(Settings(origins=(), access_log=False))


def reply_of(app: WSGIApplication, case: Case) -> Reply:
    """Calls a WSGI app directly. Flask's test client would take longer than the real request."""
    path, _, query = case.path.partition("?")
    environ = {
        "REQUEST_METHOD": case.method,
        "PATH_INFO": unquote(path),
        "QUERY_STRING": query,
        "CONTENT_TYPE": case.headers.get("Content-Type", ""),
        "CONTENT_LENGTH": str(len(case.data)),
        "HTTP_HOST": "installed",
        "SERVER_NAME": "installed",
        "SERVER_PORT": "80",
        "SERVER_PROTOCOL": "HTTP/1.1",
        "wsgi.url_scheme": "http",
        "wsgi.input": io.BytesIO(case.data),
        "wsgi.errors": sys.stderr,
    }
    started: list[Any] = []
    data = b"".join(app(environ, lambda *head: started.extend(head)))  # type: ignore[arg-type]
    status, headers = started[:2]
    return Reply(int(status[:3]), dict(headers)["Content-Type"].partition(";")[0], data)

"""One declaration gives a route its Flask view, its validation and its part of the contract.

A handler's name is the operation's id, and its docstring the summary and description. Its `body`
is a request model, or bytes for text. Any other argument is a path or query parameter.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar, get_type_hints

from flask import Response, request
from pydantic_core import to_json

from fivedice.schema.validation import read_model
from fivedice.web.body import JSON, parse_json, read_json, read_text
from fivedice.web.query import read_query
from fivedice.web.reply import Reply

KIB = 1024
MIB = 1024 * KIB

Handler = TypeVar("Handler", bound=Callable[..., Any])


def always(_body: bytes) -> bool:
    return True


@dataclass(eq=False)
class Operation:
    method: str
    path: str
    handler: Callable[..., Any]
    problems: Sequence[str] = ()  # beyond those that any request can meet
    body_limit: int = 64 * KIB
    if_too_large: str = "Send less."
    media_type: str = JSON
    serialised: Any = None  # the reply's model, where the handler serialises it
    shortcut: Callable[[bytes], bytes | None] | None = None  # a faster way to some bodies' replies
    long: Callable[[bytes], object] | None = None  # whether even this small body takes long

    @cached_property
    def _hints(self) -> dict[str, Any]:
        return get_type_hints(self.handler, include_extras=True)

    @cached_property
    def body(self) -> Any:
        return self._hints.get("body")

    @cached_property
    def reply(self) -> Any:
        return self.serialised or self._hints["return"]

    @cached_property
    def parameters(self) -> dict[str, Any]:
        return {name: hint for name, hint in self._hints.items() if name not in ("body", "return")}

    @cached_property
    def checks_query(self) -> bool:
        return self.path.startswith("/v1/")

    def __call__(self, **arguments: Any) -> Response:
        """The view."""
        reply = self._reply(arguments)
        if self.media_type != JSON:
            return Reply(reply.encode(), f"{self.media_type}; charset=utf-8")
        return Reply(reply if self.serialised else to_json(reply) + b"\n", JSON)

    def _reply(self, arguments: dict[str, Any]) -> Any:
        environ = request.environ
        if self.checks_query and (query := environ.get("QUERY_STRING")):
            arguments |= read_query(query, self.parameters)
        if self.body is bytes:
            arguments["body"] = read_text(environ, self.body_limit, self.if_too_large)
        elif self.body:
            data = read_json(environ, self.body_limit, self.if_too_large)
            if self.shortcut and (reply := self.shortcut(data)):
                return reply
            arguments["body"] = read_model(self.body, parse_json(data))
        return self.handler(**arguments)


@dataclass
class Resource:
    """Operations that belong together; a tag in the contract."""

    name: str
    description: str
    operations: list[Operation] = field(default_factory=list)

    def continued(self) -> "Resource":
        """For more operations under the same tag, in another module."""
        return Resource(self.name, self.description)

    def route(self, method: str, path: str, **options: Any) -> Callable[[Handler], Handler]:
        def declare(handler: Handler) -> Handler:
            self.operations.append(Operation(method, path, handler, **options))
            return handler

        return declare


class Routes:
    """What the server and the log need to know about a path before Flask has routed it."""

    def __init__(self, operations: Sequence[Operation], pages: Iterable[str]) -> None:
        self.labels = [*dict.fromkeys(op.path for op in operations), *pages, "unmatched"]
        # "/problems/{name}" is found by its first step, "/problems/".
        self._labels = {route.partition("{")[0]: route for route in self.labels[:-1]}
        self.body_limits = {(op.method, op.path): op.body_limit for op in operations if op.body}
        self.long = {op.path: op.long for op in operations if op.long}

    def label(self, path: str) -> str:
        return self._labels.get(path) or self._labels.get(
            path[: path.find("/", 1) + 1] or "?", "unmatched"
        )

"""Declares an operation once, for its route, its library function and its part of the contract.

A handler's name is the operation's id, and its docstring is the summary and the description. Its
arguments are found by name:

body     a request model for JSON, or `TextBody`
service  the `Service` that holds the rulesets and their tables
others   path or query parameters
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, get_type_hints

from fivedice.errors import ProblemError

KIB = 1024
MIB = 1024 * KIB

JSON = "application/json"
TEXT = "text/plain"
CURL_DEFAULT = "application/x-www-form-urlencoded"

Handler = TypeVar("Handler", bound=Callable[..., Any])


class TextBody(NamedTuple):
    """A request body that is text or a file, not yet decoded."""

    data: bytes
    media_type: str


class TextReply(NamedTuple):
    """What a handler returns in place of a string when its reply has headers of its own."""

    text: str
    headers: Mapping[str, str]


class Tag(NamedTuple):
    """A heading in the contract, under which related operations are listed."""

    name: str
    description: str


@dataclass(eq=False)
class Operation:
    """A handler, with all that a server and the contract need to know about it."""

    tag: Tag
    method: str
    path: str
    handler: Callable[..., Any]
    # Problem types or their names, besides those that any request can meet.
    problems: Sequence[str | type[ProblemError]] = ()
    body_limit: int = 64 * KIB
    if_too_large: str = "Send less."
    # The media type of the reply.
    media_type: str = JSON
    # The reply's model, where the handler returns something else, such as the text of a document.
    serialised: Any = None
    # The description of each header that a `TextReply` may carry, by its name.
    reply_headers: Mapping[str, str] = field(default_factory=dict)
    # Answers some bodies faster than the handler, and returns None for the rest.
    shortcut: Callable[[bytes], bytes | None] | None = None

    @property
    def id(self) -> str:
        return self.handler.__name__

    @cached_property
    def _hints(self) -> dict[str, Any]:
        return get_type_hints(self.handler, include_extras=True)

    @cached_property
    def body(self) -> Any:
        """The type of the request body, or None if there is no body."""
        return self._hints.get("body")

    @cached_property
    def reply(self) -> Any:
        """The type that describes the reply in the contract."""
        return self.serialised or self._hints["return"]

    @cached_property
    def parameters(self) -> dict[str, Any]:
        """The type of each path or query parameter, by its name."""
        others = "body", "service", "return"
        return {name: hint for name, hint in self._hints.items() if name not in others}

    @cached_property
    def query_parameters(self) -> list[str]:
        return [name for name in self.parameters if f"{{{name}}}" not in self.path]

    @cached_property
    def needs_service(self) -> bool:
        return "service" in self._hints

    @cached_property
    def checks_query(self) -> bool:
        """Whether an unknown or repeated query parameter is refused."""
        return self.path.startswith("/v1/")


@dataclass
class Router:
    """Collects the operations that one module declares."""

    tag: Tag
    operations: list[Operation] = field(default_factory=list)

    def route(self, method: str, path: str, **options: Any) -> Callable[[Handler], Handler]:
        """Decorates a handler. The options are the fields of `Operation`."""

        def declare(handler: Handler) -> Handler:
            self.operations.append(Operation(self.tag, method, path, handler, **options))
            return handler

        return declare

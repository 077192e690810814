"""The Flask responses that the views and the error handler return."""

from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Response
from pydantic_core import to_json

from fivedice.api.problems import MEDIA_TYPE, shown_problem
from fivedice.errors import ProblemError


class Reply(Response):
    """A 200 response that puts off the work of `Response.__init__`, which most requests never need.

    It is built into a full Response as soon as anything, such as a hook, uses an attribute.
    """

    def __init__(self, body: bytes, content_type: str) -> None:
        vars(self)["_untouched"] = body, content_type

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not (untouched := vars(self).get("_untouched")):
            return super().__call__(environ, start_response)
        body, content_type = untouched
        start_response(
            "200 OK", [("Content-Type", content_type), ("Content-Length", str(len(body)))]
        )
        return [] if environ["REQUEST_METHOD"] == "HEAD" else [body]

    def __getattr__(self, name: str) -> Any:
        self._build()
        return object.__getattribute__(self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        self._build()
        super().__setattr__(name, value)

    def _build(self) -> None:
        if untouched := vars(self).pop("_untouched", None):
            Response.__init__(self, untouched[0], content_type=untouched[1])


def problem_response(problem: ProblemError) -> Response:
    body = to_json(shown_problem(problem)) + b"\n"
    headers = {"Retry-After": str(problem.retry_after)} if problem.retry_after else {}
    return Response(body, problem.status, headers, content_type=MEDIA_TYPE)

"""Makes a Flask view of an operation: it reads the request, calls the handler and serialises."""

import gc
from collections.abc import Callable
from typing import Any

import flask
from flask import Request, Response
from pydantic_core import to_json

from fivedice.api.operation import JSON, Operation, TextBody, TextReply
from fivedice.api.service import Service
from fivedice.schema.validation import read_model
from fivedice.web.body import read_json, read_text
from fivedice.web.json_parsing import parse_json
from fivedice.web.query import read_query
from fivedice.web.reply import Reply


def make_view(operation: Operation, service: Service) -> Callable[..., Response]:
    respond = _respond_to_batch if getattr(operation.body, "batch_field", None) else _respond

    def view(**arguments: Any) -> Response:
        if operation.needs_service:
            arguments["service"] = service
        # Each attribute of the proxy is slow to reach. Flask documents this way past it.
        request = flask.request._get_current_object()  # type: ignore[attr-defined]
        return respond(operation, request, arguments)

    # Extensions such as flask-limiter and Flask-WTF tell views apart by these names.
    view.__module__ = operation.handler.__module__
    view.__name__ = view.__qualname__ = operation.id
    view.__doc__ = operation.handler.__doc__
    return view


def _respond(operation: Operation, request: Request, arguments: dict[str, Any]) -> Response:
    return _response(operation, _call(operation, request, arguments))


def _respond_to_batch(
    operation: Operation, request: Request, arguments: dict[str, Any]
) -> Response:
    """Pauses the garbage collector, which would search a batch's lists for cycles many times."""
    if not gc.isenabled():  # whoever paused it, the host or another thread, is to resume it
        return _respond(operation, request, arguments)
    gc.disable()
    try:
        return _respond(operation, request, arguments)
    finally:
        gc.enable()


def _call(operation: Operation, request: Request, arguments: dict[str, Any]) -> Any:
    if operation.checks_query and (query := request.environ.get("QUERY_STRING")):
        arguments |= read_query(query, operation.query_parameters)
    if operation.body is TextBody:
        arguments["body"] = read_text(request, operation)
    elif operation.body:
        data = read_json(request, operation)
        if operation.shortcut and (reply := operation.shortcut(data)):
            return reply
        arguments["body"] = read_model(operation.body, parse_json(data))
    return operation.handler(**arguments)


def _response(operation: Operation, reply: Any) -> Response:
    if operation.media_type == JSON:
        return Reply(reply if isinstance(reply, bytes) else to_json(reply) + b"\n", JSON)
    content_type = f"{operation.media_type}; charset=utf-8"
    if isinstance(reply, TextReply):
        return Response(reply.text, headers=reply.headers, content_type=content_type)
    return Reply(reply.encode(), content_type)

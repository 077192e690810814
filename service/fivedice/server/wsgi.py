"""Calls the app for one request, and collects its reply."""

import logging
import sys
from io import BytesIO
from typing import IO, Any, NamedTuple
from wsgiref.types import WSGIApplication, WSGIEnvironment
from wsgiref.util import FileWrapper

from fivedice.api.deferral import Deferred, Thread, server_thread
from fivedice.api.problems import InternalError
from fivedice.server.request import Request, no_room
from fivedice.server.spool import NoRoomError
from fivedice.telemetry.recorder import RECORDER, Recorder
from fivedice.telemetry.request_id import request_id
from fivedice.web.reply import problem_response

_log = logging.getLogger(__name__)


class WsgiReply(NamedTuple):
    """The app's reply to one request, ready to be written to a socket."""

    head: str  # the status line and the app's headers; the connection adds its own
    body: bytes
    file: IO[bytes] | None  # a body that is read only as fast as the client takes it


def shared_environ(recorder: Recorder, address: tuple[str, int]) -> WSGIEnvironment:
    """The keys of the environ that are the same for every request to this worker."""
    return {
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": "http",
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
        "wsgi.input_terminated": True,
        "wsgi.file_wrapper": FileWrapper,
        "SCRIPT_NAME": "",
        "PATH_INFO": "",
        "SERVER_NAME": address[0],
        "SERVER_PORT": str(address[1]),
        "SERVER_PROTOCOL": "HTTP/1.1",
        RECORDER: recorder,
    }


def call_app(app: WSGIApplication, request: Request, thread: Thread) -> WsgiReply | Deferred:
    """Never raises: if the app does, the reply is a 500."""
    try:
        request.environ["wsgi.input"] = request.body.rewind()
    except NoRoomError:
        request.environ["wsgi.input"] = BytesIO()
        request.refuse(no_room())
    token = server_thread.set(thread)
    try:
        return _call(app, request.environ)
    except Deferred as deferred:
        return Deferred(deferred.wait)  # without its traceback, which holds the parsed body
    except Exception:
        _log.exception("The app failed without a reply")
        response = problem_response(InternalError(InternalError.fix))
        response.headers["X-Request-Id"] = request_id(request.environ)
        return _call(response, request.environ)
    finally:
        server_thread.reset(token)


def _call(app: WSGIApplication, environ: WSGIEnvironment) -> WsgiReply:
    head = ""
    chunks: list[bytes] = []

    def start_response(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
        nonlocal head
        lines = [f"{name}: {value}\r\n" for name, value in headers if name != "Date"]
        head = f"HTTP/1.1 {status}\r\n{''.join(lines)}"
        return chunks.append

    reply: Any = app(environ, start_response)
    has_length = "\nContent-Length:" in head
    if has_length and isinstance(reply, FileWrapper):
        file: Any = reply.filelike
        return WsgiReply(head, b"", file)
    try:
        chunks += reply
    finally:
        if hasattr(reply, "close"):
            reply.close()
    body = b"".join(chunks)
    if not has_length and head.split()[1] not in ("204", "304"):
        head += f"Content-Length: {len(body)}\r\n"
    return WsgiReply(head, body, None)

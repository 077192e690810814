"""The service under test, and how its replies are compared with the right ones."""

import json
import time
from http.client import HTTPException
from typing import Any, NamedTuple
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import yaml

from fivedice.contract.headers import Headers, without_secrets
from fivedice.wording import shorten

_MOST_RETRY_SECONDS = 600  # in total, over all the calls to one deployment
# `fivedice serve` may hold a request for two minutes while it builds a table.
_TIMEOUT_SECONDS = 150
_LONGEST_EXCERPT = 500
_FIELDS_FREE_TO_CHANGE = ("detail", "version")

# What was wanted and what was received, each as text.
Difference = tuple[str, str]


class Call(NamedTuple):
    """One HTTP request."""

    method: str
    path: str
    body: Any = None  # text, or a JSON value

    def __str__(self) -> str:
        body = "" if self.body is None else f" {shorten(json.dumps(self.body), _LONGEST_EXCERPT)}"
        return f"{self.method} {self.path}{body}"


class Expectation(NamedTuple):
    """A request, and the reply that it must get. A JSON reply may have further fields."""

    call: Call
    reply: Any
    status: int = 200
    media_type: str = "application/json"
    is_excerpt: bool = False  # whether a text reply only has to contain `reply`


class Deployment:
    """A running fivedice service, which is reached at its base URL."""

    def __init__(self, url: str, headers: Headers | None = None) -> None:
        self.url = url.rstrip("/")
        self.headers = headers or {}
        self._retry_seconds_left = _MOST_RETRY_SECONDS

    def check(self, expected: Expectation) -> str | None:
        """Sends the request. Returns a description of what is wrong with the reply, or None."""
        try:
            difference = _compare(expected, *self._send(expected.call))
        except (OSError, HTTPException, ValueError) as error:  # the last is a redirect's bad URL
            difference = "an answer", f"none: {getattr(error, 'reason', error)}"
        if not difference:
            return None
        wanted, got = (
            shorten(without_secrets(text, self.headers), _LONGEST_EXCERPT) for text in difference
        )
        return f"request: {expected.call}\nwanted:  {wanted}\ngot:     {got}"

    def _send(self, call: Call) -> tuple[int, str, str]:
        """The status, the media type and the text of the reply."""
        request = Request(self.url + call.path, method=call.method)
        for name, value in self.headers.items():
            request.add_unredirected_header(name, value)  # a redirect may lead to another host
        if call.body is not None:
            is_text = isinstance(call.body, str)
            request.data = (call.body if is_text else json.dumps(call.body)).encode()
            request.add_header("Content-Type", "text/plain" if is_text else "application/json")
        while True:
            try:
                reply = urlopen(request, timeout=_TIMEOUT_SECONDS)
            except HTTPError as error:
                reply = error
            with reply:
                text = reply.read().decode(errors="replace")
            # A rate limit, or a table that a new deployment is still solving, is no failure.
            if not (reply.headers["Retry-After"] and self._retry_seconds_left > 0):
                return reply.status, reply.headers.get_content_type(), text
            self._retry_seconds_left -= 1
            time.sleep(1)


def _compare(expected: Expectation, status: int, media_type: str, text: str) -> Difference | None:
    if (status, media_type) != (expected.status, expected.media_type):
        return f"{expected.status} {expected.media_type}", f"{status} {media_type}: {text}"
    if isinstance(expected.reply, str):
        agrees = expected.reply in text if expected.is_excerpt else expected.reply == text
        return None if agrees else (expected.reply, text)
    try:
        value = json.loads(text) if "json" in media_type else yaml.safe_load(text)
    except (ValueError, RecursionError, yaml.YAMLError):
        return media_type, text
    return _difference(expected.reply, value, "#")


def _difference(wanted: Any, got: Any, pointer: str) -> Difference | None:
    """The first difference between two JSON values, which are at this pointer in their replies.

    A later release may add fields, rulesets and errors, and may reword a detail.
    """
    name = pointer.rpartition("/")[2]
    if isinstance(wanted, dict) and isinstance(got, dict):
        if absent := [key for key in wanted if key not in got]:
            return f"{json.dumps(wanted[absent[0]])} at {pointer}/{absent[0]}", "no such field"
        parts = [(key, wanted[key], got[key]) for key in wanted]
    elif isinstance(wanted, list) and isinstance(got, list):
        if name == "rulesets":
            ids = [ruleset["id"] for ruleset in wanted]
            got = [item for item in got if isinstance(item, dict) and item.get("id") in ids]
        if len(got) < len(wanted) or (len(got) > len(wanted) and name != "errors"):
            return f"{len(wanted)} items at {pointer}", f"{len(got)}: {json.dumps(got)}"
        parts = list(zip(range(len(wanted)), wanted, got, strict=False))
    else:
        same = wanted == got and isinstance(wanted, bool) == isinstance(got, bool)
        if same or (name in _FIELDS_FREE_TO_CHANGE and isinstance(got, str)):
            return None
        return f"{json.dumps(wanted)} at {pointer}", json.dumps(got)
    differences = (_difference(ours, theirs, f"{pointer}/{step}") for step, ours, theirs in parts)
    return next(filter(None, differences), None)

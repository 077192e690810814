"""The service under test, and how its replies are compared with the right ones."""

import json
import time
from http.client import HTTPException
from typing import Any, NamedTuple
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import yaml

from fivedice.wording import shorten

_PATIENCE_SECONDS = 600  # in all, over the calls that wait
_FREE_TO_CHANGE = ("detail", "version")


class Call(NamedTuple):
    method: str
    path: str
    body: Any = None  # text, or a JSON value

    def __str__(self) -> str:
        body = "" if self.body is None else f" {shorten(json.dumps(self.body), 500)}"
        return f"{self.method} {self.path}{body}"


class Expectation(NamedTuple):
    call: Call
    reply: Any
    status: int = 200
    label: str = "application/json"
    excerpt: bool = False  # of text: the reply need only contain it


class Deployment:
    def __init__(self, url: str) -> None:
        self.url = url.rstrip("/")
        self._patience = _PATIENCE_SECONDS

    def check(self, expected: Expectation) -> str | None:
        """What is wrong, if anything: the request, what it wanted and what it got."""
        try:
            difference = _compare(expected, *self._send(expected.call))
        except (OSError, HTTPException) as error:
            difference = "an answer", f"none: {getattr(error, 'reason', error)}"
        if not difference:
            return None
        wanted, got = (shorten(text, 500) for text in difference)
        return f"request: {expected.call}\nwanted:  {wanted}\ngot:     {got}"

    def _send(self, call: Call) -> tuple[int, str, str]:
        request = Request(self.url + call.path, method=call.method)
        if call.body is not None:
            is_text = isinstance(call.body, str)
            request.data = (call.body if is_text else json.dumps(call.body)).encode()
            request.add_header("Content-Type", "text/plain" if is_text else "application/json")
        while True:
            try:
                reply = urlopen(request, timeout=30)
            except HTTPError as refusal:
                reply = refusal
            with reply:
                text = reply.read().decode(errors="replace")
            # A rate limit, or a table that a new deployment is still solving, is no failure.
            if not (reply.headers["Retry-After"] and self._patience > 0):
                return reply.status, reply.headers.get_content_type(), text
            self._patience -= 1
            time.sleep(1)


def _compare(expected: Expectation, status: int, label: str, text: str) -> tuple[str, str] | None:
    if (status, label) != (expected.status, expected.label):
        return f"{expected.status} {expected.label}", f"{status} {label}: {text}"
    if isinstance(expected.reply, str):
        agrees = expected.reply in text if expected.excerpt else expected.reply == text
        return None if agrees else (expected.reply, text)
    try:
        value = json.loads(text) if "json" in label else yaml.safe_load(text)
    except (ValueError, yaml.YAMLError):
        return label, text
    return _difference(expected.reply, value, "#")


def _difference(wanted: Any, got: Any, pointer: str) -> tuple[str, str] | None:
    """The first one. A later release may add fields, rulesets and errors, and reword a detail."""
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
        if same or (name in _FREE_TO_CHANGE and isinstance(got, str)):
            return None
        return f"{json.dumps(wanted)} at {pointer}", json.dumps(got)
    differences = (_difference(ours, theirs, f"{pointer}/{step}") for step, ours, theirs in parts)
    return next(filter(None, differences), None)

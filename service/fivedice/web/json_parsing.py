"""Parses a JSON body, refusing whatever leaves room for doubt, such as a repeated key."""

import re
import secrets
from typing import Any

import jiter
import webencodings

from fivedice.api.problems import MalformedJsonError
from fivedice.errors import InvalidRequestError, ProblemError
from fivedice.wording import quote, visible

# Lists and objects cost up to 50 times their bytes. No valid request comes near this many.
_MOST_CONTAINERS = 100_000
_REPEAT = re.compile(r"Detected duplicate key .* at line (\d+) column (\d+)", re.DOTALL)


def as_utf8(data: bytes) -> bytes:
    """The body in UTF-8. It may have come in UTF-16, or with a byte order mark."""
    try:
        text, _ = webencodings.decode(data, webencodings.UTF8, errors="strict")
    except UnicodeDecodeError:
        raise _malformed("it is not valid unicode in UTF-8 or UTF-16") from None
    return str(text).encode()


def parse_json(data: bytes) -> Any:
    if len(data) > _MOST_CONTAINERS and data.count(b"[") + data.count(b"{") > _MOST_CONTAINERS:
        _load(data[:10_000], partial=True)  # if it is only nested too deeply, say that
        detail = f"The body opens over {_MOST_CONTAINERS:,} lists and objects. Send less at once."
        raise InvalidRequestError(detail)
    return _load(data)


def _load(data: bytes, partial: bool = False) -> Any:
    try:
        return jiter.from_json(
            data,
            allow_inf_nan=False,
            cache_mode="none",
            catch_duplicate_keys=not partial,
            partial_mode=partial,
        )
    except ValueError as error:
        reason = str(error)
    if not data.strip():
        raise _malformed("it is empty")
    if repeat := _REPEAT.fullmatch(reason):
        raise _repeated_field(data, int(repeat[1]), int(repeat[2]))
    raise _malformed(visible(reason))


def _malformed(reason: str) -> ProblemError:
    reason = reason.replace("recursion limit exceeded", "it is nested too deeply")
    reason = reason.replace("EOF while parsing", "it ends in the middle of")
    detail = f"The body is not JSON: {reason}. Send one JSON object, with names in double quotes."
    return MalformedJsonError(detail)


def _repeated_field(data: bytes, line: int, column: int) -> ProblemError:
    """jiter names a line and column just past the repeated key. A caller wants a pointer.

    So parse the text as far as that key, renamed to be unique. The last item of the last item,
    and so on, then leads to it.
    """
    offset = len(data) - len(data.split(b"\n", line - 1)[-1]) + column
    closing_quote = data.rindex(b'"', 0, data.rindex(b":", 0, offset))
    suffix = secrets.token_hex(16)
    beginning = data[:closing_quote] + f'{suffix}":null'.encode()
    value = jiter.from_json(beginning, cache_mode="none", partial_mode=True)
    steps: list[Any] = []
    while value is not None:
        steps.append(next(reversed(value)) if isinstance(value, dict) else len(value) - 1)
        value = value[steps[-1]]
    key = steps.pop().removesuffix(suffix)
    return InvalidRequestError(f"The field {quote(key)} is repeated. Give it once.", *steps, key)

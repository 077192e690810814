"""Reads a query string, and refuses a parameter that is unknown or repeated."""

from collections.abc import Collection
from urllib.parse import parse_qsl

from fivedice.errors import InvalidRequestError, together
from fivedice.wording import listed, quote, shorten


def read_query(query_string: str, known: Collection[str]) -> dict[str, str]:
    # WSGI gives the raw bytes as Latin-1, and curl sends text that is not ASCII as it was typed.
    text = query_string.encode("latin-1", "replace").decode("utf-8", "replace")
    query: dict[str, str] = {}
    errors = []
    for name, value in parse_qsl(text, keep_blank_values=True):
        if name not in known:
            takes = listed(known) if known else "none"
            detail = f"There is no query parameter {quote(name)}. This route takes {takes}."
            errors.append(_bad_parameter(shorten(name), detail))
        elif name in query:
            detail = f"The query parameter {quote(name)} is repeated. Give it once."
            errors.append(_bad_parameter(name, detail))
        query[name] = value
    if errors:
        raise together(errors)
    return query


def _bad_parameter(name: str, detail: str) -> InvalidRequestError:
    error = InvalidRequestError(detail)
    error.parameter = name
    return error

"""The headers that get a request through a gateway. Their values are secrets."""

import re
from collections.abc import Iterable, Mapping

Headers = Mapping[str, str]

HEADERS_VARIABLE = "FIVEDICE_CONTRACT_HEADERS"
_HEADER = re.compile(r"([\w!#$%&'*+.^`|~-]+):[ \t]*([!-~][ -~]*)", re.ASCII)


def read_headers(lines: Iterable[str]) -> Headers:
    """Reads lines such as "Name: value". The ValueError for a bad one quotes none of it."""
    headers = {}
    for number, line in enumerate(filter(None, map(str.strip, lines)), 1):
        if not (match := _HEADER.fullmatch(line)):
            raise ValueError(f"Header {number} must be 'Name: value', in printable ASCII.")
        headers[match[1].title()] = match[2]
    return headers


def without_secrets(text: str, headers: Headers) -> str:
    """The text with each value hidden, since a gateway may quote a key that it refuses.

    It may quote only the token after "Bearer", or escape the punctuation, so tokens and longer
    runs of letters and digits are hidden too.
    """
    joined = " ".join(headers.values())
    parts = {*headers.values(), *joined.split(), *re.findall(r"[^\W_]{4,}", joined)}
    secrets = sorted(parts, key=len, reverse=True)
    return re.sub("|".join(map(re.escape, secrets)), "***", text) if secrets else text

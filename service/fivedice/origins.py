"""Reads the setting that says which origins (scheme, host and port) may call from a browser."""

import re
from collections.abc import Iterable

from fivedice.wording import quote

# The origins that may call: None for all, and an empty set to turn CORS off.
Origins = frozenset[str] | None

# A browser sends "null" for a page that was opened from a file, or is in a sandboxed frame.
_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://([a-z0-9._-]+|\[[0-9a-f:.]+\])(:\d+)?|null")
_DEFAULT_PORT = re.compile(r"http://.*:80|https://.*:443")


def read_origins(settings: Iterable[str]) -> Origins:
    """Each setting may list several origins, separated by commas. Raises ValueError."""
    origins = {part.strip().lower() for text in settings for part in text.split(",")} - {""}
    if origins <= {"*"}:
        return None
    if origins == {"none"}:
        return frozenset()
    for origin in sorted(origins):
        if not _ORIGIN.fullmatch(origin) or _DEFAULT_PORT.fullmatch(origin):
            raise ValueError(
                f"No browser sends the origin {quote(origin, 100)}. Write it as "
                "https://game.example or http://localhost:3000, with no path, last slash or "
                'default port. "none" and "*" stand alone.'
            )
    return frozenset(origins)

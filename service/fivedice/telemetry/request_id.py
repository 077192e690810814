"""The id that ties a reply to its lines in the logs."""

import random
import re
from wsgiref.types import WSGIEnvironment

REQUEST_ID = re.compile(r"[A-Za-z0-9._-]{1,128}")


def request_id(environ: WSGIEnvironment) -> str:
    """The caller's own if it is safe in a header and a log, or else a new one that stays."""
    given: str = environ.get("HTTP_X_REQUEST_ID", "")
    if not (given and REQUEST_ID.fullmatch(given)):
        given = environ["HTTP_X_REQUEST_ID"] = f"{random.getrandbits(128):032x}"  # no secret
    return given

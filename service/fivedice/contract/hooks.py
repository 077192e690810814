"""Our hooks for Schemathesis. It runs in its own process, so their settings are variables."""

import os
from contextlib import suppress
from typing import Any

import schemathesis
from schemathesis import Response

from fivedice.contract import real_ids  # noqa: F401 (it registers its hook)
from fivedice.contract.headers import HEADERS_VARIABLE, read_headers

_HEADERS = read_headers(os.environ.get(HEADERS_VARIABLE, "").splitlines())
_IS_EXACT = bool(os.environ.get("FIVEDICE_CONTRACT_EXACT"))

if os.environ.get("FIVEDICE_CONTRACT_IS_PART"):
    # Schemathesis would start by probing paths outside the part, and has no setting against that.
    with suppress(ImportError):
        from schemathesis.engine.run import probes

        probes.send = lambda probe, ctx: probes.ProbeRun(probe, probes.ProbeOutcome.SKIP)


@schemathesis.hook
def before_call(_context: object, _case: Any, kwargs: dict[str, Any]) -> None:
    """Adds the headers. On Schemathesis's command line, other users could read them."""
    if _HEADERS:
        kwargs["auth"] = _with_headers


def _with_headers(request: Any) -> Any:
    request.headers.update(_HEADERS)
    return request


@schemathesis.hook
def filter_failure(_context: object, _failure: object, case: Any, response: Response) -> bool:
    """Whether a failure counts.

    A later release may accept a request that our schema refuses, and then that schema cannot judge
    the reply either.
    """
    is_invalid = case.meta is not None and case.meta.generation.mode.is_negative
    return _IS_EXACT or not (is_invalid and 200 <= response.status_code < 300)

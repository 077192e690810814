"""Routes about the service itself."""

from typing import Annotated, Any, Literal

from flask import current_app, request
from pydantic import Field
from typing_extensions import TypedDict

from fivedice import __version__
from fivedice.api import tags
from fivedice.api.deferral import long_request
from fivedice.api.operation import TEXT, Router
from fivedice.api.problems import PROBLEM_TYPES, NotFoundError, cause_of
from fivedice.telemetry.middleware import recorder_of
from fivedice.web.openapi import Contract
from fivedice.wording import listed, quote

router = Router(tags.OPERATIONS)


class Health(TypedDict):
    """The service is up, and runs this version."""

    status: Literal["ok"]
    version: str


@router.route("GET", "/healthz")
def check_health() -> Health:
    """Check that the service is up

    Answers as long as dice can be scored, even if a table for advice is missing.
    """
    return {"status": "ok", "version": __version__}


@router.route("GET", "/metrics", media_type="text/plain; version=0.0.4")
def get_metrics() -> str:
    """Get the metrics

    Prometheus text for all the workers of this replica together.
    """
    return recorder_of(request.environ).metrics.exposition()


def _contract() -> Contract:
    long_request()  # it is written on first use
    contract: Contract = current_app.extensions["fivedice.contract"]
    return contract


@router.route("GET", "/openapi.json")
def get_contract_json() -> dict[str, Any]:
    """Get this contract as JSON

    It is generated from the declarations that validate requests.
    """
    return _contract().document


@router.route("GET", "/openapi.yaml", media_type="application/yaml", serialised=dict[str, Any])
def get_contract_yaml() -> str:
    """Get this contract as YAML

    It is the repository's `openapi.yaml`, byte for byte.
    """
    return _contract().yaml


ProblemName = Annotated[str, Field(description="The last part of a problem's `type`.")]


@router.route("GET", "/problems/{name}", media_type=TEXT, problems=["not-found"])
def explain_problem(name: ProblemName) -> str:
    """Explain a problem type

    Gives the cause and the fix of the error that has this path as its `type`.
    """
    if not (kind := PROBLEM_TYPES.get(name)):
        detail = f"There is no problem type {quote(name)}. The types are {listed(PROBLEM_TYPES)}."
        raise NotFoundError(detail)
    statuses = listed(kind.statuses, "or")
    return f"{kind.title} ({statuses})\nCause: {cause_of(kind)}\nCure: {kind.fix}\n"

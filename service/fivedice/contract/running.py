"""Runs the checks of a contract, or of a part of it, against a deployment."""

from collections.abc import Iterator
from http import HTTPStatus

from fivedice.contract import bunko, coach, examples, one_turn, ranges, scorecards, whole_games
from fivedice.contract.case import Case, json_reply
from fivedice.contract.check import Check, described
from fivedice.contract.comparing import Difference, differences
from fivedice.contract.connection import NoAnswerError
from fivedice.contract.deployment import Deployment
from fivedice.web.openapi import Contract
from fivedice.wording import counted

# The name of a check, and its failure or None.
Result = tuple[str, str | None]

_HEALTH = Case("/healthz", wanted=json_reply({"status": "ok"}))
_ABSENT = HTTPStatus.NOT_FOUND, HTTPStatus.METHOD_NOT_ALLOWED, HTTPStatus.NOT_IMPLEMENTED
_FROM_A_GATEWAY = (*range(300, 400), 401, 403, 407)


def rule_checks(contract: Contract) -> list[Check]:
    """The checks that follow the examples, in the order of the contract's paths."""
    modules = one_turn, bunko, scorecards, whole_games, coach, ranges
    checks = [examples.routes(contract), *(c for module in modules for c in module.checks())]
    return [check for path in contract.paths for check in checks if check.path == path]


class Run:
    """One run. Afterwards, `present` is the part of the contract that the deployment answers."""

    def __init__(self, deployment: Deployment, contract: Contract) -> None:
        self.deployment = deployment
        self.contract = contract
        self.present = contract.only([])
        self._name = f"fivedice answers at {deployment.url}"  # of the check that is under way

    def results(self, quick: bool) -> Iterator[Result]:
        """Runs the checks, or with `quick` only the examples."""
        try:
            yield from self._results(quick)
        except NoAnswerError as error:
            self.present = self.contract.only([])
            none = Difference("an answer", f"none: {error}")
            details = described(error.case, none, self.deployment)
            yield self._name, f"The run stops here.\n{details}"
        finally:
            self.deployment.close()

    def _results(self, quick: bool) -> Iterator[Result]:
        shown = list(examples.examples(self.contract))
        unreachable = self._unreachable(
            _HEALTH if _HEALTH.path in self.contract.paths else shown[0][1]
        )
        yield self._name, unreachable
        if unreachable:
            return
        is_present: dict[str, bool] = {}
        for check, case in shown:
            self._name = check.name
            if check.path not in is_present:
                is_present[check.path] = self.deployment.reply(case).status not in _ABSENT
            if is_present[check.path]:
                yield check.name, check.failure(self.deployment)
        self.present = self.contract.only([path for path in is_present if is_present[path]])
        for check in [] if quick else rule_checks(self.present):
            self._name = check.name
            yield check.name, check.failure(self.deployment)
        if absent := [path for path in is_present if not is_present[path]]:
            yield "Every route is there", self._absence(absent)

    def _unreachable(self, case: Case) -> str | None:
        """Why every check would fail alike, to judge by this first request, or else None."""
        reply = self.deployment.reply(case)
        is_fatal = reply.status in _FROM_A_GATEWAY or (
            case is _HEALTH and reply.status not in _ABSENT
        )
        found = differences(case, reply)
        return described(case, found[0], self.deployment) if found and is_fatal else None

    def _absence(self, absent: list[str]) -> str:
        flags = " ".join(f"--only {path}" for path in self.present.paths)
        advice = f"To test just the others, use {flags}" if flags else "Check the URL, and --only."
        return f"{counted(len(absent), 'route')} not found: {', '.join(absent)}. {advice}"

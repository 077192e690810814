"""A check, and what the report says when it fails."""

import re
import shlex
from collections.abc import Callable, Iterable
from typing import NamedTuple

from fivedice.contract.case import Case
from fivedice.contract.comparing import Difference, differences
from fivedice.contract.deployment import Deployment
from fivedice.contract.headers import without_secrets
from fivedice.wording import counted, shorten

_LONGEST_EXCERPT = 500


class Check(NamedTuple):
    """Cases of one route, which pass or fail as one line of the report."""

    path: str  # as the contract has it
    subject: str
    cases: Callable[[], Iterable[Case]]  # they are made only if the check is run
    method: str = "POST"

    @property
    def name(self) -> str:
        return f"{self.method} {self.path}: {self.subject}"

    def distinct_cases(self) -> Iterable[Case]:
        return {(case.path, case.data): case for case in self.cases()}.values()

    def failure(self, deployment: Deployment) -> str | None:
        """How many cases fail, and the simplest of them. It is None if they all pass."""
        count = failed = 0
        wrong = []
        for case, reply in deployment.replies(self.distinct_cases()):
            count += len(case.batch.items) if case.batch else 1
            if found := differences(case, reply):
                failed += _failed_items(case, found)
                wrong.append((case, found[0]))
        if not wrong:
            return None
        case, difference = min(wrong, key=lambda pair: len(pair[0].path) + len(pair[0].data))
        heading = f"{failed:,} of {counted(count, 'case')} failed."
        simplest = described(*_narrowed(case, difference, deployment), deployment)
        return f"{heading}{' The simplest:' if failed > 1 else ''}\n{simplest}"


def _failed_items(case: Case, found: list[Difference]) -> int:
    if not case.batch:
        return 1
    indices = {difference.location[1:2] for difference in found}  # as in ("results", 7, "points")
    return len(case.batch.items) if () in indices else len(indices)


def _narrowed(
    case: Case, difference: Difference, deployment: Deployment
) -> tuple[Case, Difference]:
    """Halves a batch for as long as one half still fails."""
    for half in case.batch.halves() if case.batch else ():
        if found := differences(half, deployment.reply(half)):
            return _narrowed(half, found[0], deployment)
    return case, difference


def described(case: Case, difference: Difference, deployment: Deployment) -> str:
    """A command that repeats the request, what was wanted, and what came."""
    wanted = shorten(difference.wanted, _LONGEST_EXCERPT)
    got = shorten(without_secrets(difference.got, deployment.headers), _LONGEST_EXCERPT)
    return f"{_curl(case, deployment)}\nwanted: {wanted}\ngot:    {got}"


def _curl(case: Case, deployment: Deployment) -> str:
    """One line for a POSIX shell. A variable stands for each secret, as $X_API_KEY does."""
    words = ["curl", *(["--globoff"] if "[" in deployment.url else [])]
    words.append(shlex.quote(deployment.url + case.path))
    for name in deployment.headers:
        variable = re.sub(r"^(?=\d)|\W", "_", name).upper()
        words += ["-H", f'{shlex.quote(f"{name}: ")}"${variable}"']
    for name, value in case.headers.items():
        words += ["-H", shlex.quote(f"{name}: {value}")]
    text = case.data.decode()
    if not text.isprintable():  # as in a file of several lines, which has no % or backslash
        escaped = text.encode("unicode_escape").decode()
        words = ["printf", shlex.quote(escaped), "|", *words, "--data-binary", "@-"]
    elif case.body is not None:
        words += ["-d", shlex.quote(text)]
    return " ".join(words)

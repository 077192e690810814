"""What the grader needs to know about a programming assignment, and how checks become marks."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import floor
from typing import NamedTuple


class GradingError(Exception):
    """Stops the whole run, through no fault of a student's."""


class CannotJudgeError(Exception):
    """Leaves one student without a mark. The message says what the teacher should look at."""


# From what a program has printed before and between its answers, the next one, if any is left.
Answerer = Callable[[Sequence[str]], str | None]


class Run(NamedTuple):
    """What a program printed, split wherever it waited for input, and any fault of the run."""

    output: Sequence[str]
    fault: str = ""  # reads on from "The program"
    was_stopped: bool = False  # by a limit


@dataclass(frozen=True, kw_only=True)
class Case(ABC):
    """One run of a program: the files, variables and answers that it is given."""

    name: str
    topic: str  # the one that it was made for
    files: Mapping[str, str] = field(default_factory=dict)
    variables: Mapping[str, str] = field(default_factory=dict)
    answers: Sequence[str] = ()

    def answer_to(self, output: Sequence[str]) -> str | None:
        """An `Answerer` that gives the answers in order."""
        return next(iter(self.answers[len(output) - 1 :]), None)

    @abstractmethod
    def saved(self) -> dict[str, str]:
        """The case as files, by name, for use without the grader."""


class Mismatch(NamedTuple):
    """A line that is wrong. Either side is empty if it has no such line."""

    expected: str
    printed: str


class Problem(NamedTuple):
    """What went wrong. The reason reads on from "The program"."""

    reason: str
    mismatch: Mismatch | None = None
    output: str = ""  # if it may explain the reason, as a stack trace does
    cause: Hashable = None  # the same in problems of one reason that most likely have one mistake


class Check(NamedTuple):
    """What one case shows about one topic."""

    case: Case
    topic: str
    problems: Sequence[Problem] = ()  # none if it was right
    counts: bool = True  # or else it repeats a mistake for which other cases cost the marks


@dataclass(frozen=True)
class Judgement:
    """All that a program's runs show. A case passes if it has checks, and none has a problem."""

    weights: Mapping[str, Fraction]  # of the topics, which add up to 100
    checks: Sequence[Check] = ()
    reading: str = ""  # of the rules, where they are open

    @cached_property
    def passed(self) -> set[str]:
        failed = {check.case.name for check in self.checks if check.problems}
        return {check.case.name for check in self.checks} - failed

    @cached_property
    def by_topic(self) -> dict[str, Fraction]:
        """Each topic earns the share of its checks that were right, and nothing if it has none."""
        made = Counter(check.topic for check in self.checks if check.counts)
        right = Counter(check.topic for check in self.checks if not check.problems)
        return {t: weight * right[t] / (made[t] or 1) for t, weight in self.weights.items()}

    @property
    def mark(self) -> Fraction:
        return sum(self.by_topic.values(), Fraction())


class Assignment(NamedTuple):
    """The cases of an assignment, and how their runs are judged."""

    cases: Sequence[Case]
    weights: Mapping[str, Fraction]
    judge: Callable[[Sequence[tuple[Case, Run]]], Judgement]
    supplied: Mapping[str, str] = {}  # the Java classes that every program is given, by file name
    note: str = ""  # for the top of the report
    # Compares two runs of a case, if need be, and may raise `CannotJudgeError`.
    compare: Callable[[Sequence[tuple[Run, Run]]], None] | None = None

    def topics(self) -> dict[str, list[Case]]:
        topics: dict[str, list[Case]] = {}
        for case in self.cases:
            topics.setdefault(case.topic, []).append(case)
        return topics


def case_name(kind: str, suffix: object) -> str:
    """A name that is fit for a file, such as "full_house_22555"."""
    return f"{kind} {suffix}".lower().replace(" ", "_")


def rounded_down(mark: Fraction, decimals: int = 1) -> float:
    """Never up, so that only a faultless program shows 100."""
    return float(floor(mark * 10**decimals) / 10**decimals)


def of_topic(mark: Fraction) -> float:
    """A topic's mark or weight. With one decimal, eleven equal topics would add up to 99."""
    return rounded_down(mark, decimals=2)

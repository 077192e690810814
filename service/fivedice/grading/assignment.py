"""What the grader needs to know about a programming assignment."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


class Exchange(NamedTuple):
    """A question that the program must ask, and the line that is typed in answer."""

    question: str
    answer: str


class Difference(NamedTuple):
    """The first place where a program's output is wrong. Either side is empty if it ends there."""

    expected: str
    printed: str


@dataclass(frozen=True, kw_only=True)
class Case(ABC):
    """One run of a program: the files, variables and answers that it is given.

    A case is worth one mark, which counts under its topic.
    """

    name: str
    topic: str
    files: Mapping[str, str] = field(default_factory=dict)
    variables: Mapping[str, str] = field(default_factory=dict)
    exchanges: Sequence[Exchange] = ()

    @abstractmethod
    def difference(self, output: Sequence[str], scoring: str) -> Difference | None:
        """What is wrong with the output, which is split wherever an answer was typed."""

    @abstractmethod
    def saved(self) -> dict[str, str]:
        """The case as files, by name, for use without the grader."""


class Assignment(NamedTuple):
    """The cases of an assignment, in the order of the report."""

    cases: Sequence[Case]
    supplied: Mapping[str, str] = {}  # the files that every program is given, by name
    scorings: Sequence[str] = ("",)  # a program may follow any one of these
    note: str = ""  # for the top of the report

    def topics(self) -> dict[str, list[Case]]:
        topics: dict[str, list[Case]] = {}
        for case in self.cases:
            topics.setdefault(case.topic, []).append(case)
        return topics


def case_name(topic: str, suffix: object) -> str:
    """A name that is fit for a file, such as "full_house_22555"."""
    return f"{topic} {suffix}".lower().replace(" ", "_")

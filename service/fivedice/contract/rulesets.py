"""The rulesets that the checks of the scorecard routes go through."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import Any, NamedTuple

from fivedice.cases.house_rules import HOUSE_RULES
from fivedice.contract.case import Case
from fivedice.contract.check import Check
from fivedice.games.scorecard.rules import Ruleset
from fivedice.games.scorecard.rulesets.catalogue import Catalogue, built_in
from fivedice.games.scorecard.rulesets.language import Rules

Body = dict[str, Any]
Bodies = Callable[[Ruleset], Iterable[Body]]  # without the fields that name the rules


class Named(NamedTuple):
    """A ruleset, and the fields by which a request names it."""

    ruleset: Ruleset
    fields: Body


def built_ins() -> list[Named]:
    return [Named(ruleset, {"ruleset": ruleset.id}) for ruleset in built_in().values()]


@cache
def house_rules() -> list[Named]:
    find = Catalogue().find
    return [
        Named(find(ruleset, Rules.model_validate(rules)), {"ruleset": ruleset, "rules": rules})
        for ruleset, rules in HOUSE_RULES
    ]


def for_built_ins(path: str, subject: str, bodies: Bodies) -> Iterator[Check]:
    """A check for each built-in ruleset."""
    for named in built_ins():
        yield Check(path, f"{subject}, in {named.ruleset.id}", partial(_cases, path, bodies, named))


def for_house_rules(path: str, subject: str, bodies: Bodies) -> Check:
    """One check for all the house rules."""

    def cases() -> Iterator[Case]:
        return (case for named in house_rules() for case in _cases(path, bodies, named))

    return Check(path, f"{subject}, with house rules", cases)


def for_all_rules(path: str, subject: str, bodies: Bodies) -> list[Check]:
    return [*for_built_ins(path, subject, bodies), for_house_rules(path, subject, bodies)]


def _cases(path: str, bodies: Bodies, named: Named) -> Iterator[Case]:
    return (Case(path, named.fields | body) for body in bodies(named.ruleset))

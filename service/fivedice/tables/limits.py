"""The conditions on which rules are solved. Each check raises if its condition is not met."""

from functools import lru_cache

from fivedice.errors import RulesNotSolvedError, TablesUnavailableError
from fivedice.games.scorecard.rules import Ruleset
from fivedice.machine import container_memory
from fivedice.tables.estimate import PROCESS_BYTES, build_bytes, graph_of, in_megabytes
from fivedice.tables.table import Table

# These two apply only to a request's own rules.
MAX_STATES = 1_000_000
MAX_BUILD_BYTES = 700_000_000
REMEMBERED_RULES = 32

_NO_TABLE = "No ruleset of this service plays by these rules, so it has no table for them."


def require_solvable(ruleset: Ruleset, blamed: str = "ruleset") -> None:
    if not ruleset.solvable:
        cause = "columns" if ruleset.columns or ruleset.column.id else "a difference"
        raise RulesNotSolvedError(
            f"Rules with {cause} are too large to solve exactly, so there is no advice for them, "
            "and no forecast, review, bot or Gymnasium environment. They are still refereed, and "
            "have odds.",
            blamed,
        )


def check_solving_is_asked_for(ruleset: Ruleset, solve: bool, allowed: bool) -> None:
    if not allowed:
        raise _refusal(f"{_NO_TABLE} It is set not to solve a request's rules.", ruleset)
    if not solve:
        raise _refusal(f'{_NO_TABLE} Add "solve": true to have them solved.', ruleset)


def check_states(ruleset: Ruleset) -> None:
    if (states := graph_of(ruleset).states.count) > MAX_STATES:
        raise _refusal(
            f"These rules have {states:,} states, and a request's may have at most "
            f"{MAX_STATES:,}. Drop a box, which halves them.",
            ruleset,
        )


@lru_cache(REMEMBERED_RULES)
def check_forecast_build(ruleset: Ruleset) -> None:
    if (size := build_bytes(ruleset, "forecast")) > MAX_BUILD_BYTES:
        raise _refusal(
            f"The forecast table for these rules would take about {in_megabytes(size)} of memory "
            f"to build, and a request's may take at most {in_megabytes(MAX_BUILD_BYTES)}. Advice "
            "for the best expected score still works. Drop a box or lower the points.",
            ruleset,
        )


def check_memory(table: Table) -> None:
    """A build that passed the container's limit would be killed, with all that shares it."""
    for limit, used in container_memory():
        needed = build_bytes(table.ruleset, table.kind) + max(used - PROCESS_BYTES, 0)
        if needed > limit:
            raise TablesUnavailableError(
                f"Building the {table} would take this container to about {in_megabytes(needed)}, "
                f"and its memory limit is {limit // 1_000_000:,} MB. Raise the limit, or fill the "
                "cache elsewhere with `fivedice solve --all`."
            )


def _refusal(reason: str, ruleset: Ruleset) -> RulesNotSolvedError:
    return RulesNotSolvedError(
        f'{reason} The operator can also save the rules, with extends = "{ruleset.id}", as a file '
        "DIR/NAME.toml, and start the service with --rulesets DIR.",
        "rules",
    )

"""What handlers need besides the request: the rulesets, and their solved tables."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from fivedice.games.scorecard.rules import Ruleset
from fivedice.games.scorecard.rulesets.catalogue import Catalogue
from fivedice.games.scorecard.rulesets.language import Rules
from fivedice.tables.limits import MAX_STATES
from fivedice.tables.store import Tables, TableStore

# The problems that any operation which needs a solved table can meet.
TABLE_PROBLEMS = ("rules-not-solved", "tables-unavailable")

Solve = Annotated[
    bool,
    Field(
        description="This is true or false. If true, `rules` that play like no ruleset of the "
        f"service are solved, provided that they have at most {MAX_STATES:,} states. That takes "
        "some seconds the first time."
    ),
]


@dataclass(frozen=True)
class Service:
    """One deployment's rulesets and tables. A Flask app has one, and so has the library."""

    catalogue: Catalogue
    tables: TableStore

    def find_ruleset(self, ruleset_id: str, rules: Rules | None) -> Ruleset:
        return self.catalogue.find(ruleset_id, rules)

    def find_tables(self, ruleset: Ruleset, solve: bool = False) -> Tables:
        """The tables for these rules. `solve` is the request's field of that name."""
        return self.tables.find(ruleset, solve)

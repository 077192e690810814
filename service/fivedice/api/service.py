"""What handlers need besides the request: the rulesets, and their solved tables."""

from dataclasses import dataclass

from fivedice.errors import inside
from fivedice.games.scorecard.rules import Ruleset
from fivedice.rulesets.catalogue import Catalogue
from fivedice.rulesets.language import Rules
from fivedice.tables.store import Tables, TableStore

TABLE_PROBLEMS = ("rules-not-solved", "tables-unavailable")


@dataclass(frozen=True)
class Service:
    """One deployment's rulesets and tables. A Flask app has one, and so has the library."""

    catalogue: Catalogue
    tables: TableStore

    def find_ruleset(self, ruleset_id: str, rules: Rules | None) -> Ruleset:
        return self.catalogue.find(ruleset_id, rules)

    def find_tables(self, ruleset: Ruleset) -> Tables:
        with inside("rules"):
            return self.tables.find(ruleset)

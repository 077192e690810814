"""The rulesets that a service has: the built-in ones, and an operator's."""

import logging
from functools import cache, lru_cache
from pathlib import Path

from fivedice.errors import UnknownRulesetError, inside
from fivedice.games.scorecard.rules import Ruleset
from fivedice.rulesets import ORDER
from fivedice.rulesets.changes import changed
from fivedice.rulesets.files import read_folder
from fivedice.rulesets.language import Rules
from fivedice.wording import listed, quote

# The costliest rules take about 100 KB once built. Usual ones are soon built again.
_REMEMBERED_RULES = 64

_log = logging.getLogger(__name__)


@cache
def built_in() -> dict[str, Ruleset]:
    found = read_folder(Path(__file__).parent, {})
    return {ruleset_id: found[ruleset_id] for ruleset_id in (*ORDER, *found)}


class Catalogue:
    def __init__(self, folder: Path | None = None) -> None:
        """Raises RulesetFileError."""
        self.folder = folder and folder.absolute()
        self.added = read_folder(folder, built_in()) if folder else {}
        self.rulesets = built_in() | self.added
        for ruleset_id in sorted(self.added.keys() & built_in().keys()):
            _log.warning("%s.toml in %s replaces the built-in ruleset.", ruleset_id, folder)
        self._changed = lru_cache(_REMEMBERED_RULES)(self._change)

    def find(self, ruleset_id: str, rules: Rules | None = None) -> Ruleset:
        if ruleset_id not in self.rulesets:
            raise UnknownRulesetError(
                f"There is no ruleset {quote(ruleset_id)}. "
                f"The rulesets are {listed(self.rulesets)}.",
                "ruleset",
            )
        if rules is None:
            return self.rulesets[ruleset_id]
        return self._changed(ruleset_id, rules.model_dump_json(exclude_unset=True).encode())

    def _change(self, ruleset_id: str, rules: bytes) -> Ruleset:
        with inside("rules"):
            return changed(self.rulesets[ruleset_id], Rules.model_validate_json(rules), ruleset_id)

"""The rulesets that a service has: the built-in ones, and an operator's."""

import logging
import os
from functools import cache, lru_cache
from pathlib import Path

from fivedice.errors import UnknownRulesetError, inside
from fivedice.games.scorecard.rules import Ruleset
from fivedice.games.scorecard.rulesets import ORDER
from fivedice.games.scorecard.rulesets.changes import changed
from fivedice.games.scorecard.rulesets.files import read_folder
from fivedice.games.scorecard.rulesets.language import Rules
from fivedice.wording import listed_ids, quote

# How many requests' rules stay built. The costliest take about 400 KB each.
_REMEMBERED_RULES = 64

_log = logging.getLogger(__name__)


@cache
def built_in() -> dict[str, Ruleset]:
    """The rulesets that ship with the package, by id."""
    found = read_folder(Path(__file__).parent, {})
    return {ruleset_id: found[ruleset_id] for ruleset_id in (*ORDER, *found)}


class Catalogue:
    """The rulesets that a service offers: the built-in ones, and one for each file in `folder`.

    The files are read at once. If the folder or one of them cannot be used, the constructor
    raises RulesetFileError. `rulesets` has all the rulesets by id, and `added` the folder's.
    """

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        path = Path(os.fsdecode(folder)) if folder else None
        self.added = read_folder(path, built_in()) if path else {}
        self.rulesets = built_in() | self.added
        for ruleset_id in sorted(self.added.keys() & built_in().keys()):
            _log.warning("%s.toml in %s replaces the built-in ruleset.", ruleset_id, path)
        self._changed = lru_cache(_REMEMBERED_RULES)(self._change)

    def find(self, ruleset_id: str, rules: Rules | None = None) -> Ruleset:
        """The ruleset with this id, changed by a request's `rules` if there are any."""
        if ruleset_id not in self.rulesets:
            raise UnknownRulesetError(
                f"There is no ruleset {quote(ruleset_id)}. "
                f"The rulesets are {listed_ids(self.rulesets)}.",
                "ruleset",
            )
        if rules is None:
            return self.rulesets[ruleset_id]
        return self._changed(ruleset_id, rules.model_dump_json(exclude_none=True).encode())

    def _change(self, ruleset_id: str, rules: bytes) -> Ruleset:
        with inside("rules"):
            return changed(self.rulesets[ruleset_id], Rules.model_validate_json(rules), ruleset_id)


def callers_catalogue() -> Catalogue:
    """The catalogue of a program that uses the library: FIVEDICE_RULESETS names its folder."""
    return _quiet_catalogue(os.environ.get("FIVEDICE_RULESETS"))


@lru_cache(maxsize=1)
def _quiet_catalogue(folder: str | None) -> Catalogue:
    # Without a handler, Python would print the warnings on the caller's standard error.
    if not _log.handlers:
        _log.addHandler(logging.NullHandler())
    return Catalogue(folder)

"""What one deployment may set differently from another."""

import os
from collections.abc import Collection
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import Self

from fivedice.games.scorecard.rulesets.catalogue import Catalogue
from fivedice.origins import read_origins
from fivedice.tables import reporting
from fivedice.tables.folder import CacheFolder, default_folder
from fivedice.tables.store import TableStore
from fivedice.wording import quote

# The spellings that the flags of `fivedice serve` take from their variables.
_TRUE = ("1", "true", "t", "yes", "y", "on")
_FALSE = ("0", "false", "f", "no", "n", "off")


@dataclass(frozen=True)
class Settings:
    """The settings of one app. They are checked as the flags of `fivedice serve` are."""

    catalogue: Catalogue = field(default_factory=Catalogue)
    # Whose pages may call: None for all, and empty for no CORS.
    origins: Collection[str] | None = None
    _: KW_ONLY
    # None stands for FIVEDICE_CACHE_DIR, or else the user's cache folder.
    cache_dir: Path | None = None
    # Whether a request may have its own rules solved.
    solve_requests: bool = True
    access_log: bool = True

    def __post_init__(self) -> None:
        if not isinstance(self.catalogue, Catalogue):
            raise TypeError(
                f"catalogue must be a Catalogue, such as Catalogue(folder), not {self.catalogue!r}."
            )
        for name in "solve_requests", "access_log":
            if (value := getattr(self, name)) not in (True, False):  # the text "0" would be true
                raise TypeError(f"{name} must be True or False, not {value!r}.")
        if self.origins is not None:
            given = [self.origins] if isinstance(self.origins, str) else list(self.origins)
            object.__setattr__(self, "origins", read_origins(given) if given else frozenset())
        object.__setattr__(self, "cache_dir", _folder(self.cache_dir))

    @classmethod
    def from_environment(cls) -> Self:
        """Reads the FIVEDICE_ variables, of which an empty one means the default.

        Raises ValueError for a bad value, and RulesetFileError for a bad ruleset file.
        """
        folder = os.environ.get("FIVEDICE_RULESETS")
        return cls(
            Catalogue(Path(folder) if folder else None),
            read_origins([os.environ.get("FIVEDICE_CORS_ORIGINS", "")]),
            solve_requests=_switch("FIVEDICE_SOLVE_REQUESTS"),
            access_log=_switch("FIVEDICE_ACCESS_LOG"),
        )

    def cache_folder(self) -> CacheFolder:
        named = self.cache_dir or _folder(os.environ.get("FIVEDICE_CACHE_DIR"))
        return CacheFolder(named or default_folder())

    def table_store(self, report: reporting.Report = reporting.say_nothing) -> TableStore:
        """A store that builds a missing table in the calling thread."""
        return TableStore(self.catalogue, self.cache_folder(), self.solve_requests, report)


def _folder(given: str | Path | None) -> Path | None:
    """An absolute path, with ~ expanded, as a .env file or a unit file would not do it."""
    return Path(os.path.expanduser(given)).absolute() if given else None  # noqa: PTH111 - no error


def _switch(variable: str) -> bool:
    """A setting that is on unless its variable turns it off."""
    value = os.environ.get(variable, "").strip().lower() or "1"
    if value not in _TRUE + _FALSE:
        raise ValueError(f"{variable} must be 1 or 0, not {quote(value)}.")
    return value in _TRUE

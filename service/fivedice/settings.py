"""What one deployment may set differently from another."""

from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from fivedice.origins import read_origins
from fivedice.rulesets.catalogue import Catalogue
from fivedice.tables.store import BUILT_IN_FOLDER, Tables, TableStore


@dataclass(frozen=True)
class Settings:
    """The settings of one app. They are checked as the flags of `fivedice serve` are."""

    catalogue: Catalogue = field(default_factory=Catalogue)
    origins: Collection[str] | None = None  # whose pages may call: None for all, empty for no CORS
    table_folder: Path = BUILT_IN_FOLDER  # for the built-in rulesets
    spare_folder: Path | None = None  # for tables that the service solves but cannot keep

    def __post_init__(self) -> None:
        if self.origins is not None:
            given = [self.origins] if isinstance(self.origins, str) else list(self.origins)
            object.__setattr__(self, "origins", read_origins(given) if given else frozenset())

    def table_store(self) -> TableStore:
        catalogue, tables = self.catalogue, []
        spare = [self.spare_folder] if self.spare_folder else []
        for ruleset in catalogue.rulesets.values():
            if catalogue.folder and ruleset.id in catalogue.added:  # its tables go beside its file
                flags = "--rulesets", str(catalogue.folder)
                tables.append(Tables(ruleset, [catalogue.folder, *spare], flags))
            else:
                tables.append(Tables(ruleset, [self.table_folder, *spare]))
        return TableStore(tables)

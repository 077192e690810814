"""What one deployment may set differently from another."""

import os
from dataclasses import dataclass
from typing import Self

from fivedice.web.cors import Origins, read_origins


@dataclass(frozen=True)
class Settings:
    origins: Origins = None

    @classmethod
    def from_environment(cls) -> Self:
        return cls(read_origins([os.environ.get("FIVEDICE_CORS_ORIGINS", "")]))

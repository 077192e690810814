"""Solves the games while the package is built, so that every install has its tables."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class TablesHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable" and os.environ.get("FIVEDICE_MAKE_SOLVES"):
            return  # the Makefile solves what each target needs, and shows progress
        command = [sys.executable, "-B", "-m", "fivedice.build_tables"]
        subprocess.run(command, cwd=Path(self.root, "service"), check=True)
        build_data["artifacts"] += ["*.table", "*.forecast"]

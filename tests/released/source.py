"""Runs an earlier release from this repository's history, on today's dependencies."""

import io
import subprocess
import sys
import tarfile

from tests.support import ROOT

COMMITS = {"1.0.0": "c6fcbc4", "1.1.0": "48f62e2", "1.2.0": "2cf05db"}


def released_command(version, folder):
    """Unpacks the release's source into a folder, and returns its `fivedice` as a command."""
    archive = subprocess.check_output(["git", "archive", COMMITS[version], "service"], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as source:
        source.extractall(folder, filter="data")
    command = ["env", f"PYTHONPATH={folder}/service", sys.executable, "-m", "fivedice"]
    assert subprocess.check_output([*command, "--version"], text=True) == f"fivedice {version}\n"
    return command

"""What the tests of installs and images share: a clean copy of the source, and running commands."""

import shutil
import subprocess
from pathlib import Path

from fivedice.settings import Settings
from tests.solved import CACHE
from tests.support import ROOT

# The file names of the built-in rulesets' tables.
BUILT_IN_TABLES = {table.name for table in Settings().table_store().catalogue_tables()}


def run(*command, **options):
    """Runs a command that must succeed, and returns all that it printed."""
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def solved_tables(folder):
    """The file names of the tables anywhere under a folder."""
    return {path.name for path in folder.rglob("*") if path.suffix in (".table", ".forecast")}


def copy_built_in_tables(cache):
    """Starts a new cache with the built-in rulesets solved, to save the time that they take."""
    cache.mkdir(parents=True)
    for name in BUILT_IN_TABLES:
        shutil.copy(Path(CACHE, name), cache)
    return cache


def copy_source(target):
    """Fills a folder with what a clone would hold if the work in the checkout were committed."""
    names = run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in names.splitlines():
        if (ROOT / name).exists():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, target / name)
    assert not solved_tables(target)
    return target

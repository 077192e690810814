"""`fivedice solve`, for one ruleset and for all."""

import os
import pty
import subprocess

import pytest
from click.testing import CliRunner

from fivedice.app import Catalogue
from fivedice.cli import main
from fivedice.errors import TablesUnavailableError
from fivedice.tables import limits
from tests.house_rules import save
from tests.support import BIN
from tests.tables.helpers import cached, small_file

YACHT = "166.955068\n"


@pytest.fixture
def solve(cache):
    def solve(*arguments):
        return CliRunner().invoke(main, ["solve", *map(str, arguments)])

    return solve


@pytest.fixture
def small_catalogue(tmp_path):
    """A folder whose small rulesets replace all the built-in ones. They play as two games."""
    others = {name: {"extends": "yacht", "order": "forced"} for name in Catalogue().rulesets}
    return save(tmp_path, **others | {"yacht": small_file()})


def test_a_terminal_shows_progress(cache):
    ours, theirs = pty.openpty()
    with subprocess.Popen([BIN / "fivedice", "solve", "yacht"], stdout=theirs, stderr=theirs):
        screen = b""
        while YACHT.strip().encode() not in screen:
            screen += os.read(ours, 10_000)
    os.close(ours)
    os.close(theirs)
    assert b"Solving the score table for yacht" in screen
    assert b"100%" in screen


def test_one_ruleset_is_solved_afresh_and_saved(solve, cache):
    for _ in range(2):
        result = solve("yacht")
        assert (result.exit_code, result.stdout) == (0, YACHT)
        assert "%" not in result.stderr
        (file,) = cached(cache)
        assert file.stat().st_mtime > 1
        os.utime(file, (1, 1))


def test_all_builds_what_is_missing_or_damaged_and_nothing_else(solve, cache, small_catalogue):
    def builds():
        result = solve("--all", "--rulesets", small_catalogue)
        assert (result.exit_code, result.stdout) == (0, "")
        assert result.stderr.endswith(f"All {2 * len(Catalogue().rulesets)} tables are ready.\n")
        return result.stderr.count("Solving")

    assert builds() == len(cached(cache)) == 4
    assert builds() == 0
    file = cached(cache)[0]
    file.write_bytes(file.read_bytes()[:-1])
    assert builds() == 1
    assert not cached(small_catalogue)


def test_all_goes_on_past_a_table_that_it_cannot_build(solve, cache, small_catalogue, monkeypatch):
    def check_memory(table):
        if table.ruleset.id == "yacht":
            raise TablesUnavailableError(f"The {table} is too large.")

    monkeypatch.setattr(limits, "check_memory", check_memory)
    result = solve("--all", "--rulesets", small_catalogue)
    assert result.exit_code == 1
    assert result.stderr.endswith("Error: The score table for yacht is too large.\n")
    assert len(cached(cache)) == 2


def test_all_stops_at_a_cache_that_it_cannot_write(solve, small_catalogue):
    result = solve("--all", "--rulesets", small_catalogue, "--cache-dir", f"{os.devnull}/cache")
    assert result.exit_code == 1
    assert result.stderr.count("Solving") == 1
    assert "Not a directory" in result.stderr


def test_all_passes_over_rules_that_cannot_be_solved(solve, cache, small_catalogue):
    save(small_catalogue, wide={"extends": "yacht", "columns": [{"id": "a"}, {"id": "b"}]})
    result = solve("--all", "--rulesets", small_catalogue)
    assert (result.exit_code, len(cached(cache))) == (0, 4)
    assert result.stderr.startswith("Passing over what is too large to solve: wide.\n")


@pytest.mark.parametrize("ruleset", ["yamb", "triple_yahtzee"])
@pytest.mark.parametrize("command", ["solve", "rate 100 --ruleset", "coach --ruleset"])
def test_each_command_refuses_such_rules_and_builds_nothing(cache, command, ruleset):
    result = CliRunner().invoke(main, [*command.split(), ruleset])
    assert (result.exit_code, result.stdout, cached(cache)) == (1, "", [])
    assert result.stderr.startswith("Error: Rules with columns are too large to solve")


@pytest.mark.parametrize("arguments", [[], ["yacht", "--all"]])
def test_one_ruleset_or_all_must_be_named(solve, arguments):
    result = solve(*arguments)
    assert result.exit_code == 2
    assert "Give either a RULESET or --all." in result.stderr

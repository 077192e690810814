"""`fivedice solve`, for one ruleset and for all."""

import os
import pty
import subprocess

import pytest
from click.testing import CliRunner

from fivedice.app import Catalogue
from fivedice.cli import main
from fivedice.tables import builds, files
from tests.house_rules import save
from tests.solved import solve_beside_files
from tests.support import BIN
from tests.tables.helpers import cached, small_file, tables_in

YACHT = "166.955068\n"


@pytest.fixture
def solve(cache):
    def solve(*arguments):
        return CliRunner().invoke(main, ["solve", *map(str, arguments), "--cache-dir", str(cache)])

    return solve


@pytest.fixture
def small_catalogue(tmp_path):
    """A folder whose small rulesets replace all the built-in ones. They play as two games."""
    return save(
        tmp_path,
        **dict.fromkeys(Catalogue().rulesets, small_file()) | {"yacht": {"extends": "yacht"}},
    )


@pytest.mark.slow
def test_only_the_score_is_printed_to_a_pipe():
    result = CliRunner().invoke(main, ["solve", "yahtzee"])
    assert (result.exit_code, result.stdout) == (0, "254.587729\n")
    assert "%" not in result.stderr


def test_a_terminal_shows_progress():
    ours, theirs = pty.openpty()
    with subprocess.Popen([BIN / "fivedice", "solve", "yacht"], stdout=theirs, stderr=theirs):
        screen = b""
        while b"table" not in screen:
            screen += os.read(ours, 10_000)
    os.close(ours)
    os.close(theirs)
    assert b"100%" in screen


def test_a_built_in_table_that_is_missing_is_kept_but_a_damaged_one_is_an_error(solve, cache):
    result = solve("yacht")
    assert (result.exit_code, result.stdout) == (0, YACHT)
    assert result.stderr == "The installed table agrees.\n"
    (file,) = cached(cache)
    file.write_bytes(file.read_bytes()[:-1])
    result = solve("yacht")
    assert (result.exit_code, result.stdout) == (1, YACHT)
    assert (
        f"damaged. Rebuild it with: fivedice solve yacht --write --cache-dir {cache}"
        in result.stderr
    )


def test_an_operators_table_that_is_missing_is_an_error(solve, tmp_path):
    result = solve("ours", "--rulesets", save(tmp_path, ours={"extends": "yacht"}))
    assert (result.exit_code, result.stdout) == (1, YACHT)
    command = f"fivedice solve ours --write --rulesets {tmp_path}"
    assert f"The score table for ours is missing. Rebuild it with: {command}" in result.stderr


@pytest.mark.slow
def test_a_table_that_is_whole_but_wrong_is_found_and_write_replaces_both(solve, cache, tmp_path):
    solve_beside_files(save(tmp_path, ours={"extends": "yacht"}), forecasts=True)
    right = {file: file.read_bytes() for file in cached(tmp_path)}
    tables = tables_in(tmp_path, cache_dir=cache)
    wrong = (tables.solution().to_come + 1e-6).tobytes()
    files.write(tmp_path / "ours.table", tables.scores.key, wrong)
    files.write(tmp_path / "ours.forecast", tables.forecasts.key, bytes(4))
    result = solve("ours", "--rulesets", tmp_path)
    assert (result.exit_code, result.stdout) == (1, YACHT)
    assert "differs from this result. Rebuild it with: fivedice solve ours --write" in result.stderr

    assert solve("ours", "--write", "--rulesets", tmp_path).exit_code == 0
    assert {file: file.read_bytes() for file in cached(tmp_path)} == right


def test_write_says_what_it_cannot_write(solve, tmp_path):
    (tmp_path / "ours.table").mkdir()  # not even root can write over it
    result = solve("ours", "--write", "--rulesets", save(tmp_path, ours=small_file()))
    assert result.exit_code == 1
    assert f"Cannot write {tmp_path / 'ours.table'}. Is a directory." in result.stderr
    assert not list(tmp_path.glob("*.partial"))


@pytest.mark.slow
def test_all_builds_what_is_missing_or_damaged_and_nothing_else(solve, cache, small_catalogue):
    def builds(*flags):
        result = solve("--all", "--rulesets", small_catalogue, *flags)
        assert (result.exit_code, result.stdout) == (0, "")
        assert result.stderr.endswith(f"All {2 * len(Catalogue().rulesets)} tables are ready.\n")
        return result.stderr.count("Solving")

    assert builds() == len(cached(cache)) == 4
    assert builds() == 0
    file = cached(cache)[0]
    file.write_bytes(file.read_bytes()[:-1])
    assert builds() == 1
    assert not cached(small_catalogue)
    assert builds("--write") == 0
    assert len(cached(small_catalogue)) == 2 * len(Catalogue().rulesets)


def test_all_fails_with_the_reason_for_each_ruleset(solve, small_catalogue, monkeypatch):
    monkeypatch.setattr(builds, "_python", lambda: "/nowhere/python")
    result = solve("--all", "--rulesets", small_catalogue)
    assert result.exit_code == 1
    assert "table for yacht failed: its process could not be started" in result.stderr


@pytest.mark.parametrize("arguments", [[], ["yacht", "--all"]])
def test_one_ruleset_or_all_must_be_named(solve, arguments):
    result = solve(*arguments)
    assert result.exit_code == 2
    assert "Give either a RULESET or --all." in result.stderr

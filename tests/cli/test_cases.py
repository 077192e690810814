import pytest
from click.testing import CliRunner

from fivedice.cli import main
from fivedice.grading import bunko, yahtzee


def write(folder, *options):
    return CliRunner().invoke(main, ["cases", str(folder), *options])


def test_the_keyboard_cases_are_the_graders_and_our_own_game_passes_them(tmp_path, monkeypatch):
    assert write(tmp_path).output.startswith("258 cases are in ")
    monkeypatch.chdir(tmp_path)
    for case in yahtzee.assignment().cases:
        typed = (tmp_path / f"{case.name}.in").read_text()
        printed = CliRunner().invoke(main, ["play"], input=typed).output
        assert printed == (tmp_path / f"{case.name}.out").read_text()


def test_the_bunko_cases_come_with_the_dice_class(tmp_path):
    assert write(tmp_path, "--game", "bunko").exit_code == 0
    assert len(list(tmp_path.glob("*.dice"))) == len(bunko.assignment().cases)
    assert (tmp_path / "whole_games_1.totals").read_text() == "sum 109\ncount 106\n"
    assert "public class Dice" in (tmp_path / "Dice.java").read_text()


def test_no_file_is_overwritten(tmp_path):
    assert write(tmp_path).exit_code == write(tmp_path).exit_code == 0
    (tmp_path / "yahtzee_11111.out").write_text("mine")
    result = write(tmp_path)
    assert (result.exit_code, "yahtzee_11111.out" in result.stderr) == (1, True)
    assert (tmp_path / "yahtzee_11111.out").read_text() == "mine"


@pytest.mark.parametrize(
    ("options", "words"),
    [(["--ruleset", "../poker"], "yatzy"), (["--ruleset", "yacht", "--game", "bunko"], "not both")],
)
def test_wrong_options_write_nothing(tmp_path, options, words):
    result = write(tmp_path / "cases", *options)
    assert (result.exit_code, words in result.stderr, list(tmp_path.iterdir())) == (2, True, [])

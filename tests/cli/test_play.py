import os
import pty
import signal
import subprocess

import pytest
from click.testing import CliRunner

from fivedice.cli import main
from tests.support import BIN, ROLL_FILES, ROOT

WELCOME = "Welcome to Yahtzee!\n"
FILE = "What file contains rolls of the dice? "
DICE = "Which die positions (1-5) would you like to replace? Hit enter if none. "
LUCKY = ROOT / "examples/lucky.txt"


def play(*answers):
    return CliRunner().invoke(main, ["play"], input="".join(f"{answer}\n" for answer in answers))


def dialogue(second, final, verdict, typed=("", "", "")):
    return (
        f"{WELCOME}{FILE}{typed[0]}Here is your first roll: 2 3 4 5 5\n"
        f"{DICE}{typed[1]}Here is your second roll: {second}\n"
        f"{DICE}{typed[2]}Here is your final roll: {final}\n{verdict}\n"
    )


STRAIGHT = "1 2 3 4 5", "1 2 3 4 5", "Large straight. 40 points"


@pytest.mark.parametrize("file", ROLL_FILES, ids=lambda file: file.name)
def test_both_dialogues_to_the_letter(file):
    straight, chance = play(file, "5", ""), play(file, "1 2 3", "3")
    assert (straight.exit_code, straight.output) == (0, dialogue(*STRAIGHT))
    assert chance.output == dialogue("1 1 3 5 5", "1 1 2 5 5", "Chance. 14 points")


def test_at_a_terminal_the_player_types_on_the_questions_line():
    ours, theirs = pty.openpty()
    typed, screen = ("lucky.txt\n", "5\n", "\n"), b""
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    with subprocess.Popen([BIN / "fivedice", "play"], cwd=LUCKY.parent, **streams):
        for ending, answer in zip((FILE, DICE, DICE, "points\r\n"), (*typed, ""), strict=True):
            asked = b""
            while not asked.endswith(ending.encode()):
                asked += os.read(ours, 1000)
            screen += asked
            os.write(ours, answer.encode())
    os.close(ours)
    os.close(theirs)
    assert screen.decode().replace("\r\n", "\n") == dialogue(*STRAIGHT, typed)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("none.txt", 'Cannot read "none.txt". No such file'),
        ("", "Type the name"),
        (".", "Is a directory"),
        ("a\0b", "not a file name"),
        ("~nobody-at-all/x", "not a file name"),
        ("five.txt", "Found 5 die values, but 15 are needed."),
        ("large.txt", "over 64 KiB"),
    ],
)
def test_a_bad_file_gets_one_line_and_the_question_again(tmp_path, monkeypatch, answer, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "five.txt").write_text("1 2 3 4 5")
    (tmp_path / "large.txt").write_text(LUCKY.read_text() + " " * 70_000)
    welcome, message, *rest = play(answer, f"'{LUCKY}' ", "5", "").output.splitlines(keepends=True)
    assert words in message
    assert "".join([welcome, *rest]) == dialogue(*STRAIGHT)


@pytest.mark.parametrize("answer", ["my rolls.txt", "my rolls.txt ", "my\\ rolls.txt "])
def test_a_name_with_a_space_typed_or_dragged_in(tmp_path, monkeypatch, answer):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my rolls.txt").write_text(LUCKY.read_text())
    assert play(answer, "5", "").output == dialogue(*STRAIGHT)


@pytest.mark.parametrize("answer", ["6", "5 5", "five"])
def test_a_bad_position_gets_one_line_and_the_question_again(answer):
    lines = play(LUCKY, answer, "5", "").output.splitlines(keepends=True)
    assert "osition" in lines.pop(2).removeprefix(DICE)
    assert "".join(lines) == dialogue(*STRAIGHT)


@pytest.mark.parametrize("interrupt", [False, True], ids=["end of input", "ctrl-c"])
def test_leaving_early_is_quiet_and_not_a_success(interrupt):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    # A shell that runs the tests in the background has them ignore Ctrl-C.
    heed = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen([BIN / "fivedice", "play"], **pipes, **heed) as process:
        process.stdout.read(len(WELCOME + FILE))
        if interrupt:
            process.send_signal(signal.SIGINT)
            process.wait()
        _, errors = process.communicate(b"\xff\n")
    assert (process.returncode, errors.strip()) == (1, b"Aborted!")

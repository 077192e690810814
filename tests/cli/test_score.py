"""`fivedice score`, and the route that shares its reader."""

import os
import pty
import subprocess

import pytest
from click.testing import CliRunner

from fivedice.cli import main
from tests.support import BIN, ROOT, problem

NIGHT = ROOT / "examples/night.csv"
HEADER = "line,dice,hand,name,points,error\n"
VERDICTS = (
    f"{HEADER}2,1 2 3 4 5,large_straight,Large straight,40,\n"
    "3,1 1 2 5 5,chance,Chance,14,\n4,3 3 3 5 5,full_house,Full house,25,\n"
)


def score(text):
    return CliRunner().invoke(main, ["score", "-"], input=text)


def test_the_command_and_the_route_agree(client):
    result = CliRunner().invoke(main, ["score", str(NIGHT)])
    assert (result.exit_code, result.stdout, result.stderr) == (0, VERDICTS, "")
    reply = client.post("/v1/verdicts", data=NIGHT.read_bytes())
    assert (reply.content_type, reply.text) == ("text/csv; charset=utf-8", VERDICTS)


def test_bad_lines_are_counted_and_fail_the_command_only(client):
    text = "12345\n7\n8\n"
    result = score(text)
    assert (result.exit_code, result.stderr) == (1, "Could not read 2 lines of 3.\n")
    assert '\n2,,,,,"Cannot read ""7"" on line 2 as dice. A die shows 1 to 6.' in result.stdout
    assert client.post("/v1/verdicts", data=text).text == result.stdout


@pytest.mark.parametrize("text", ["", "A title\n", "dice,dice\n12345,12345"])
def test_a_file_that_gives_no_row(client, text):
    detail = problem(client.post("/v1/verdicts", data=text), 422, "unreadable-rolls")["detail"]
    result = score(text)
    assert (result.exit_code, result.output) == (1, f"Error: {detail}\n")


def test_the_route_refuses_a_file_with_no_good_line(client):
    reply = client.post("/v1/verdicts", data="7\n8\n")
    assert '"7" on line 1' in problem(reply, 422, "unreadable-rolls")["detail"]


def test_each_limit_points_to_what_takes_more(client):
    assert client.post("/v1/verdicts", data="12345\n" * 10_000).text.count("\n") == 10_001
    for path, text, status, name, fix in [
        ("verdicts", "12345\n" * 10_001, 413, "too-large", "fivedice score"),
        ("verdicts", " " * (2**20 + 1), 413, "too-large", "fivedice score"),
        ("verdict", "12345\n" * 20_000, 413, "too-large", "/v1/verdicts"),
        ("verdict", "12345\n" * 4, 422, "unreadable-rolls", "/v1/verdicts"),
        ("verdict", NIGHT.read_text(), 422, "unreadable-rolls", "/v1/verdicts"),
    ]:
        assert fix in problem(client.post(f"/v1/{path}", data=text), status, name)["detail"]
    assert "verdicts" not in client.post("/v1/verdict", data="1 2 3 4").text


def test_it_answers_a_line_before_the_next_is_written():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(["timeout", "60", BIN / "fivedice", "score", "-"], **pipes) as process:
        print("66666", file=process.stdin, flush=True)
        assert process.stdout.readline() == HEADER
        assert process.stdout.readline() == "1,6 6 6 6 6,yahtzee,Yahtzee,50,\n"


def test_progress_on_a_terminal():
    ours, theirs = pty.openpty()
    done = subprocess.run([BIN / "fivedice", "score", NIGHT], stdout=subprocess.PIPE, stderr=theirs)
    screen = os.read(ours, 1000)
    os.close(ours)
    os.close(theirs)
    assert done.stdout.decode() == VERDICTS
    assert screen.startswith(b"\rScored 1 line (")

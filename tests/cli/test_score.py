"""`fivedice score`, and the route that shares its reader."""

import csv
import gzip
import io
import os
import pty
import subprocess
import zipfile

import pytest
from click.testing import CliRunner

from fivedice.cli import main
from fivedice.dice import spaced
from tests.support import BIN, LUCKY, ROOT, problem

NIGHT = ROOT / "examples/night.csv"
HEADER = "line,dice,hand,name,points,error\n"
VERDICTS = (
    f"{HEADER}2,1 2 3 4 5,large_straight,Large straight,40,\n"
    "3,1 1 2 5 5,chance,Chance,14,\n4,3 3 3 5 5,full_house,Full house,25,\n"
)
NOTE = 'Used "rolls", "reroll1" and "reroll2". Ignored "game".\n'
GERMAN = f"Freitag\nSpiel;W\xfcrfe;Tausch 1;Tausch 2;Leer;a,b\n1;{spaced(LUCKY)};5;;;x\n"
STRAIGHT = f"{HEADER}3,1 2 3 4 5,large_straight,Large straight,40,\n"


def score(text, *options):
    return CliRunner().invoke(main, ["score", "-", *options], input=text)


def test_the_command_and_the_route_agree(client):
    result = CliRunner().invoke(main, ["score", str(NIGHT)])
    assert (result.exit_code, result.stdout, result.stderr) == (0, VERDICTS, NOTE)
    reply = client.post("/v1/verdicts", data=NIGHT.read_bytes())
    assert (reply.content_type, reply.text) == ("text/csv; charset=utf-8", VERDICTS)
    assert reply.headers["X-Ignored-Columns"] == "game"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_columns_can_be_named(client, encoding):
    data = GERMAN.encode(encoding)
    result = score(data, "--dice", "w\xfcrfe", "--rerolls", "Tausch1,Tausch2")
    assert (result.exit_code, result.stdout) == (0, STRAIGHT)
    assert result.stderr.endswith('rfe", "Tausch 1" and "Tausch 2". Ignored "Spiel" and "a,b".\n')
    reply = client.post("/v1/verdicts?dice=W%C3%BCrfe&rerolls=Tausch1,Tausch2", data=data)
    assert (reply.text, reply.headers["X-Ignored-Columns"]) == (STRAIGHT, "Spiel,a%2Cb")


def test_an_empty_list_of_rerolls_means_none(client):
    text = f"rolls,reroll1\n{spaced(LUCKY)},5\n"
    reply = client.post("/v1/verdicts?rerolls=", data=text)
    assert "Small straight" in reply.text
    assert reply.headers["X-Ignored-Columns"] == "reroll1"
    assert score(text, "--rerolls", "").stdout == reply.text


@pytest.mark.parametrize(
    ("option", "names"), [("dice", "a,b"), ("dice", ""), ("rerolls", "a,b,c"), ("rerolls", "a,A")]
)
def test_names_that_fit_no_file_are_blamed_on_their_option(client, option, names):
    reply = client.post("/v1/verdicts", query_string={option: names}, data="12345")
    (error,) = problem(reply, 422, "unreadable-rolls")["errors"]
    result = score("12345", f"--{option}", names)
    assert (error["parameter"], result.exit_code) == (option, 2)
    assert f"'--{option}': {error['detail']}" in result.stderr


def test_the_report_of_ignored_columns_is_short_and_only_text(client):
    names = ["\x1b[2J", "\U0001f3b2" * 500, *(f"note {number}" for number in range(500))]
    text = f"dice,{','.join(names)}\n12345{',x' * len(names)}"
    value = client.post("/v1/verdicts", data=text).headers["X-Ignored-Columns"]
    assert value.startswith("%1B%5B2J,%F0%9F%8E%B2")
    assert len(value) <= 1000
    note = score(text).stderr
    assert note.endswith(" and 472 others.\n")
    assert note.rstrip().isprintable()


def test_empty_ignored_columns_are_not_reported(client):
    text = "dice,note\n12345, \n"
    assert "X-Ignored-Columns" not in client.post("/v1/verdicts", data=text).headers
    assert score(text).stderr == ""


def test_a_workbook_or_a_compressed_file_gets_one_message(client):
    with zipfile.ZipFile(workbook := io.BytesIO(), "w") as archive:
        archive.writestr("xl/workbook.xml", "\n12345\n")
    for data in workbook.getvalue(), gzip.compress(NIGHT.read_bytes()):
        detail = problem(client.post("/v1/verdicts", data=data), 422, "unreadable-rolls")["detail"]
        result = score(data)
        assert detail.endswith("Save it as CSV.")
        assert (result.exit_code, result.output) == (1, f"Error: {detail}\n")


def test_a_refusal_in_a_late_row_leaves_no_verdict(client):
    # The rows are long, so that the command reads several blocks before it comes to the last.
    text = "dice,note\n" + f"33355,{'x' * 900}\n" * 999 + "note,dice"
    result = score(text)
    assert (result.exit_code, result.stdout) == (1, "")
    reply = client.post("/v1/verdicts", data=text)
    assert "Line 1001" in problem(reply, 422, "unreadable-rolls")["detail"]


@pytest.mark.parametrize("fault", ["note,dice", '33355,"open'])
def test_a_refusal_after_the_command_has_printed_is_its_last_row(fault):
    result = score("dice,note\n" + "33355,a long enough note\n" * 20_000 + f"{fault}\nx,66666")
    *verdicts, last = csv.DictReader(io.StringIO(result.stdout))
    assert (result.exit_code, len(verdicts)) == (1, 20_000)
    assert (last["line"], last["dice"]) == ("20002", "")
    assert last["error"].startswith("The file is refused")
    assert last["error"].endswith(result.stderr.removeprefix("Error: ").rstrip())


def test_a_column_that_may_hold_rerolls_fails_its_rows_and_is_not_called_ignored(client):
    text = f"rolls,held\n{spaced(LUCKY)},\n{spaced(LUCKY)},NNYYY\n"
    result = score(text)
    assert (result.exit_code, result.stderr) == (1, "Could not read 1 line of 2.\n")
    assert '3,,,,,"Line 3 has ""NNYYY"" in the column ""held""' in result.stdout
    assert client.post("/v1/verdicts", data=text).text == result.stdout


@pytest.mark.parametrize(("bad", "most"), [("7", 2000), ("7" * 1000, 200)], ids=["short", "long"])
def test_only_the_route_limits_the_lines_that_cannot_be_read(client, bad, most):
    text = "12345\n" + f"{bad}\n" * most
    assert client.post("/v1/verdicts", data=text).status_code == 200
    detail = problem(client.post("/v1/verdicts", data=text + bad), 422, "unreadable-rolls")[
        "detail"
    ]
    assert f"on line {most + 2} as dice" in detail
    assert "fivedice score FILE" in detail
    assert f"Could not read {most + 1:,} lines" in score(text + bad).stderr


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
    assert client.post("/v1/verdicts", data="# a\n\n12345\n" * 10_000).status_code == 200
    for path, text, status, name, fix in [
        ("verdicts", "12345\n" * 10_001, 413, "too-large", "fivedice score"),
        ("verdicts", "12345\n" + "\n" * 30_000, 413, "too-large", "30,000 lines"),
        ("verdicts", " " * (2**20 + 1), 413, "too-large", "fivedice score"),
        ("verdict", "12345\n" * 20_000, 413, "too-large", "/v1/verdicts"),
        ("verdict", "12345\n" * 4, 422, "unreadable-rolls", "/v1/verdicts"),
        ("verdict", '{"dice": [1, 2, 3, 4, 5]}', 422, "unreadable-rolls", "/v1/hands"),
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


def test_progress_on_a_terminal(tmp_path):
    file = tmp_path / "turns.csv"
    file.write_text("dice,note\n" + f"12345,{'x' * 93}\n" * 3000 + '66666,"a\nb"\n33355,')
    ours, theirs = pty.openpty()
    done = subprocess.run([BIN / "fivedice", "score", file], stdout=subprocess.PIPE, stderr=theirs)
    screen = os.read(ours, 1000)
    os.close(ours)
    os.close(theirs)
    assert (done.returncode, done.stdout.count(b"\n")) == (0, 3003)
    assert screen.startswith(b"\rScored 2,621 lines (87%)\rScored 3,002 lines (100%)\r\nUsed")


def test_progress_survives_a_wrapped_cell_at_the_end_of_the_file(tmp_path):
    file = tmp_path / "turns.csv"
    file.write_text('dice,note\n66666,"a\nb"\n')
    ours, theirs = pty.openpty()
    done = subprocess.run([BIN / "fivedice", "score", file], stdout=subprocess.PIPE, stderr=theirs)
    os.close(ours)
    os.close(theirs)
    assert (done.returncode, done.stdout.count(b"Yahtzee")) == (0, 1)

"""One-turn Yahtzee as text: one verdict, or a table of them."""

from contextlib import suppress
from io import BytesIO, StringIO
from itertools import islice
from typing import Annotated

from pydantic import Field

from fivedice.api import tags
from fivedice.api.operation import CURL_DEFAULT, MIB, TEXT, Router, TextBody
from fivedice.api.problem_types import TOO_LARGE
from fivedice.api.problems import ProblemError, refused
from fivedice.errors import UnreadablePositionsError, UnreadableRollsError
from fivedice.games.one_turn import ROLLS, judge, replay
from fivedice.notation import dialogue
from fivedice.notation.rolls import read_positions, read_rolls
from fivedice.notation.table import NO_ROWS, csv_writer, judge_table

router = Router(tags.ONE_TURN)

_MOST_ROWS = 10_000
_MANY = "For a file with a hand or a turn on each line, use /v1/verdicts."
_ANY_SIZE = "The command takes a file of any size: fivedice score FILE"

PositionsText = Annotated[
    str, Field(description="Positions 1 to 5, separated by commas or spaces. Empty is a pass.")
]


@router.route(
    "POST",
    "/v1/verdict",
    media_type=TEXT,
    if_too_large=_MANY,
    problems=["unreadable-rolls", "unreadable-positions"],
)
def read_verdict(body: TextBody, reroll1: PositionsText = "", reroll2: PositionsText = "") -> str:
    """Judge roll text

    Text in, text out. Five values give the verdict alone; fifteen give the three rolls and the
    verdict. Values may be separated by white space, commas or semicolons, under a title or `#`
    comments, in UTF-8, UTF-16 or Windows-1252. Send a file with `curl --data-binary @file`.
    """
    rerolls = [_positions(reroll1, "reroll1"), _positions(reroll2, "reroll2")]
    try:
        rolls = read_rolls(body.data, counts=(5, ROLLS))
        if len(rolls) < ROLLS and any(rerolls):
            raise UnreadableRollsError("Found 5 die values, but a turn with a reroll needs 15.")
    except UnreadableRollsError as refusal:
        refusal.detail += f" {_MANY}" if _is_a_table(body.data) else _curl_hint(body)
        raise
    turn = replay(rolls, rerolls)
    lines = dialogue.roll_lines(turn) if len(rolls) == ROLLS else []
    return "\n".join([*lines, dialogue.verdict_line(judge(turn.hand)), ""])


def _positions(text: str, parameter: str) -> list[int]:
    try:
        return read_positions(text)
    except UnreadablePositionsError as refusal:
        raise refused(refusal, parameter) from None


def _is_a_table(body: bytes) -> bool:
    with suppress(UnreadableRollsError):
        rows = list(islice(judge_table(BytesIO(body)), 20))
        return any(row.verdict for row in rows) and rows[-1].line > 1
    return False


def _curl_hint(body: TextBody) -> str:
    hint = " If you used curl -d @file, use --data-binary: -d drops line ends."
    return hint if body.media_type == CURL_DEFAULT else ""


@router.route(
    "POST",
    "/v1/verdicts",
    body_limit=MIB,
    if_too_large=_ANY_SIZE,
    media_type="text/csv",
    problems=["unreadable-rolls"],
)
def read_verdicts(body: TextBody) -> str:
    """Judge a file of hands or turns

    Each line is a hand of 5 values or a turn of 15, up to 10,000 in all. A header may name the
    columns: `d1` to `d15`, or `rolls`, `dice` or `hand`, and `reroll1` and `reroll2`. Others are
    passed over. A line that cannot be read gets a row with its `error`, and the rest go on.
    """
    rows = list(islice(judge_table(BytesIO(body.data)), _MOST_ROWS + 1))
    if len(rows) > _MOST_ROWS:
        raise ProblemError(TOO_LARGE, f"This route takes at most {_MOST_ROWS:,} rows. {_ANY_SIZE}")
    if not any(row.verdict for row in rows):
        detail = f"No line can be read. {rows[0].error}" if rows else NO_ROWS
        raise UnreadableRollsError(detail + _curl_hint(body))
    write = csv_writer(output := StringIO())
    for row in rows:
        write(row)
    return output.getvalue()

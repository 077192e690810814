"""The operations that judge one-turn Yahtzee from text: one turn, or a whole file of them."""

from contextlib import suppress
from itertools import islice
from typing import Annotated
from urllib.parse import quote as percent_encode

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from fivedice.api import tags
from fivedice.api.operation import CURL_DEFAULT, MIB, TEXT, Router, TextBody, TextReply
from fivedice.api.problem_types import TOO_LARGE
from fivedice.api.problems import ProblemError, refused
from fivedice.errors import UnreadablePositionsError, UnreadableRollsError
from fivedice.games.one_turn import DICE_PER_TURN, judge, replay
from fivedice.notation import dialogue
from fivedice.notation.header import ColumnNames
from fivedice.notation.rolls import DICE_COUNTS, read_positions, read_rolls
from fivedice.notation.verdicts import CSV_HEADER, TurnFile

router = Router(tags.ONE_TURN)

_MOST_ROWS = 10_000
_ROWS_TO_RECOGNISE_A_FILE = 20
_IGNORED_COLUMNS = "X-Ignored-Columns"
_LONGEST_IGNORED_COLUMNS = 1000
_LONGEST_IGNORED_NAME = 80
_USE_VERDICTS = "For a file with a hand or a turn on each line, use /v1/verdicts."
_USE_THE_COMMAND = "The command takes a file of any size: fivedice score FILE"

PositionsText = Annotated[
    str, Field(description="Positions 1 to 5, separated by commas or spaces. Empty is a pass.")
]
DiceColumns = Annotated[
    str | SkipJsonSchema[None],
    Field(
        description="The names of the 1, 5 or 15 columns that hold the dice, in order, separated "
        "by commas. If it is left out, they are found by their usual names."
    ),
]
RerollColumns = Annotated[
    str | SkipJsonSchema[None],
    Field(
        description="The names of the one or two columns that hold the rerolls, separated by "
        "commas. Empty means that there are none. If it is left out, they are found by their "
        "usual names."
    ),
]


@router.route(
    "POST",
    "/v1/verdict",
    media_type=TEXT,
    if_too_large=_USE_VERDICTS,
    problems=["unreadable-rolls", "unreadable-positions"],
)
def read_verdict(body: TextBody, reroll1: PositionsText = "", reroll2: PositionsText = "") -> str:
    """Judge roll text

    The body and the reply are plain text. Five die values give the verdict, which is the name of
    the hand and its points. Fifteen give the three rolls of a turn, and then the verdict. Values
    may be separated by white space, commas or semicolons, under a title or `#` comments, in UTF-8,
    UTF-16 or Windows-1252. Send a file with `curl --data-binary @file`.
    """
    rerolls = [_positions(reroll1, "reroll1"), _positions(reroll2, "reroll2")]
    try:
        rolls = read_rolls(body.data, DICE_COUNTS)
        if len(rolls) < DICE_PER_TURN and any(rerolls):
            raise UnreadableRollsError("Found 5 die values, but a turn with a reroll needs 15.")
    except UnreadableRollsError as error:
        error.detail += f" {_USE_VERDICTS}" if _is_a_file_of_turns(body.data) else _curl_hint(body)
        raise
    turn = replay(rolls, rerolls)
    lines = dialogue.roll_lines(turn) if len(rolls) == DICE_PER_TURN else []
    return "\n".join([*lines, dialogue.verdict_line(judge(turn.hand)), ""])


def _positions(text: str, parameter: str) -> list[int]:
    try:
        return read_positions(text)
    except UnreadablePositionsError as error:
        raise refused(error, parameter) from None


def _is_a_file_of_turns(body: bytes) -> bool:
    with suppress(UnreadableRollsError):
        rows = list(islice(TurnFile([body]).results(), _ROWS_TO_RECOGNISE_A_FILE))
        return any(row.hand for row in rows) and rows[-1].line > 1
    return False


def _curl_hint(body: TextBody) -> str:
    hint = " If you used curl -d @file, use --data-binary: -d drops line ends."
    return hint if body.media_type == CURL_DEFAULT else ""


@router.route(
    "POST",
    "/v1/verdicts",
    body_limit=MIB,
    if_too_large=_USE_THE_COMMAND,
    media_type="text/csv",
    serialised=str,
    problems=["unreadable-rolls"],
    reply_headers={
        _IGNORED_COLUMNS: "The names of the ignored columns that hold anything, percent-encoded "
        f"and separated by commas, as many as fit in {_LONGEST_IGNORED_COLUMNS:,} bytes. It is "
        "absent if there are none."
    },
)
def read_verdicts(
    body: TextBody, dice: DiceColumns = None, rerolls: RerollColumns = None
) -> TextReply:
    """Judge a file of hands or turns

    Each row is a hand of 5 values or a turn of 15, and there may be up to 10,000 rows. A header
    may name the columns. The usual names are `d1` to `d15`, or `rolls`, `dice` or `hand`, for the
    dice, and `reroll1` and `reroll2` for the positions to throw again. Other columns are ignored.
    A row that cannot be read gets its `error`, and the others are still judged. If it is in doubt
    which columns hold what, the whole file is refused.
    """
    try:
        names = ColumnNames.parse(dice, rerolls)
    except UnreadableRollsError as error:
        raise refused(error, parameter=str(error.location[0])) from None
    try:
        file = TurnFile([body.data], names)
        rows = list(islice(file.results(), _MOST_ROWS + 1))
    except UnreadableRollsError as error:
        # After `curl -d @file`, the whole file is one line.
        hint = "" if b"\n" in body.data else _curl_hint(body)
        raise UnreadableRollsError(error.detail + hint) from None
    if len(rows) > _MOST_ROWS:
        detail = f"This route takes at most {_MOST_ROWS:,} rows. {_USE_THE_COMMAND}"
        raise ProblemError(TOO_LARGE, detail)
    if not any(row.hand for row in rows):
        raise UnreadableRollsError(f"No line can be read. {rows[0].error}{_curl_hint(body)}")
    text = CSV_HEADER + "".join(row.as_csv() for row in rows)
    return TextReply(text, _ignored_columns_header(file.layout.ignored_columns()))


def _ignored_columns_header(names: list[str]) -> dict[str, str]:
    value = ""
    for name in names:
        longer = f"{value},{percent_encode(name[:_LONGEST_IGNORED_NAME], safe='')}"
        if len(longer) > _LONGEST_IGNORED_COLUMNS:
            break
        value = longer
    return {_IGNORED_COLUMNS: value.removeprefix(",")} if value else {}

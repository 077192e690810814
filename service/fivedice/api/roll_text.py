"""The operations that judge one-turn Yahtzee from text: one turn, or a whole file of them."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import Annotated, TypeVar
from urllib.parse import quote as percent_encode

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from fivedice.api import tags
from fivedice.api.operation import CURL_DEFAULT, MIB, TEXT, Router, TextBody, TextReply
from fivedice.api.problems import TooLargeError
from fivedice.errors import UnreadablePositionsError, UnreadableRollsError
from fivedice.games.one_turn import DICE_PER_TURN, deal_turn, judge
from fivedice.notation import dialogue
from fivedice.notation.names import ColumnNames
from fivedice.notation.records import read_lines
from fivedice.notation.rolls import DICE_COUNTS, read_positions, read_rolls
from fivedice.notation.verdicts import CSV_HEADER, TurnFile

router = Router(tags.ONE_TURN)

_MOST_ROWS = 10_000
_MOST_LINES = 30_000
_MOST_UNREADABLE = 200_000  # in `Record.size`, so 2,000 lines, or fewer if they are long
_ROWS_TO_RECOGNISE_A_FILE = 20
_IGNORED_COLUMNS = "X-Ignored-Columns"
_LONGEST_IGNORED_COLUMNS = 1000
_LONGEST_IGNORED_NAME = 80
_USE_VERDICTS = "For a file with a hand or a turn on each line, use /v1/verdicts."
_USE_THE_COMMAND = "The command takes a file of any size: fivedice score FILE"

_Item = TypeVar("_Item")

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
    or UTF-16 with a byte order mark. Send a file with `curl --data-binary @file`.
    """
    rerolls = [_positions(reroll1, "reroll1"), _positions(reroll2, "reroll2")]
    try:
        rolls = read_rolls(body.data, DICE_COUNTS)
        if len(rolls) < DICE_PER_TURN and any(rerolls):
            raise UnreadableRollsError("Found 5 die values, but a turn with a reroll needs 15.")
    except UnreadableRollsError as error:
        error.detail += f" {_USE_VERDICTS}" if _is_a_file_of_turns(body.data) else _hint(body)
        raise
    turn = deal_turn(rolls, rerolls)
    lines = dialogue.roll_lines(turn) if len(rolls) == DICE_PER_TURN else []
    return "\n".join([*lines, dialogue.verdict_line(judge(turn.hand)), ""])


def _positions(text: str, parameter: str) -> list[int]:
    try:
        return read_positions(text)
    except UnreadablePositionsError as error:
        error.parameter = parameter
        raise


def _is_a_file_of_turns(body: bytes) -> bool:
    with suppress(UnreadableRollsError):
        file = TurnFile(read_lines([body]), ColumnNames())
        rows = list(islice(file.results(), _ROWS_TO_RECOGNISE_A_FILE))
        return any(row.hand for row in rows) and rows[-1].line > 1
    return False


def _hint(body: TextBody) -> str:
    if body.data.startswith(b"{"):
        return " Send JSON to /v1/hands for one hand, or to /v1/turns for a turn with rerolls."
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

    Each row is a hand of 5 values or a turn of 15. There may be up to 10,000 rows, in 30,000 lines.
    A file with rerolls or ids needs a header. The usual names are `d1` to `d15`, or `rolls`, `dice`
    or `hand`, for the dice, and `reroll1` and `reroll2` for the positions to throw again, or
    `rerolls` for a list of both. A row that cannot be read gets its `error`, and the others are
    still judged. The whole file is refused if over 2,000 rows cannot be read (fewer if they are
    over 100 characters long), or if it is in doubt which columns hold the dice. Beside 15 dice, a
    filled cell that is not used is an error in its row, unless it is known to be harmless, as it
    is under a label such as `id` or `note`, or once `rerolls` is given.
    """
    try:
        names = ColumnNames(dice, rerolls)
    except UnreadableRollsError as error:
        error.parameter = str(error.location[0])
        raise
    lines = _at_most(_MOST_LINES, "lines", read_lines([body.data]))
    try:
        file = TurnFile(lines, names, _MOST_UNREADABLE)
        rows = _at_most(_MOST_ROWS, "rows", file.results())
    except UnreadableRollsError as error:
        # After `curl -d @file`, the whole file is one line.
        hint = "" if b"\n" in body.data else _hint(body)
        raise UnreadableRollsError(error.detail + hint) from None
    if not any(row.hand for row in rows):
        raise UnreadableRollsError(f"No line can be read. {rows[0].error}{_hint(body)}")
    text = CSV_HEADER + "".join(row.as_csv() for row in rows)
    ignored = file.reader.unused.filled_labels() if file.reader else []
    return TextReply(text, _ignored_columns_header(ignored))


def _at_most(limit: int, noun: str, items: Iterable[_Item]) -> list[_Item]:
    taken = list(islice(items, limit + 1))
    if len(taken) > limit:
        detail = f"This route takes at most {limit:,} {noun}. {_USE_THE_COMMAND}"
        raise TooLargeError(detail)
    return taken


def _ignored_columns_header(names: list[str]) -> dict[str, str]:
    value = ""
    for name in names:
        longer = f"{value},{percent_encode(name[:_LONGEST_IGNORED_NAME], safe='')}"
        if len(longer) > _LONGEST_IGNORED_COLUMNS:
            break
        value = longer
    return {_IGNORED_COLUMNS: value.removeprefix(",")} if value else {}

"""Reads the top of a file of turns, and settles where its rows have their dice and rerolls.

Above the rows there may be a header, and any number of *captions*: titles and comments.
"""

import re
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import islice

from fivedice.errors import UnreadableRollsError
from fivedice.games.one_turn import DICE_PER_TURN, REROLLS
from fivedice.notation.header import ColumnNames, Header, is_usual_name, normalise, read_header
from fivedice.notation.records import (
    DELIMITERS,
    Record,
    RecordReader,
    is_blank,
    is_comment,
    split_cells,
)
from fivedice.notation.rolls import DICE_COUNTS, fold_fullwidth, is_title
from fivedice.notation.row_names import allow_for_row_names
from fivedice.notation.rows import Layout, NamedColumns, UnnamedColumns
from fivedice.wording import counted, listed, quote

_MOST_TITLES = 1000
_MOST_NAMES_LISTED = 30
# pandas numbers the columns that have no names from 0, and people number them from 1.
_NUMBERS_AS_NAMES = re.compile(r"( ?0 1 2 3 4( 5 6 7( \d+)*)?| ?1 2 3 4 5 6 7 8 9 10( \d+)*) *")
# Columns that commonly follow the dice, and are plainly no rerolls, such as game or game_id.
_BOOKKEEPING = re.compile(
    r"(game|round|turn|player|trial|run|seed|score|points|total|id|note)s?(id|no|nr|number|name)?"
)


def settle_layout(records: RecordReader, given: ColumnNames) -> Layout:
    """Reads the records above the first row, and leaves that row to be read next.

    `given` has any columns that the user named. Raises `UnreadableRollsError` if the layout is in
    doubt.
    """
    header = _find_header_with_names(records, given.all) if given.all else None
    header, captions = _read_to_first_row(records, header)
    first_rows = records.peek(1)
    if not header and first_rows:
        return _layout_without_header(records, captions, given)
    if not header:
        return UnnamedColumns()
    return allow_for_row_names(records, _named_columns(header, given))


def _find_header_with_names(records: RecordReader, names: list[str]) -> Header:
    """Reads up to the first record that has all these names."""
    wanted = set(map(normalise, names))
    candidates = []
    for record in islice(records, _MOST_TITLES):
        header = read_header(record, wanted.__contains__)
        if wanted <= set(header.names):
            return header
        candidates.append(header)
    raise _missing_names_error(names, candidates)


def _missing_names_error(names: list[str], candidates: list[Header]) -> UnreadableRollsError:
    wanted = set(map(normalise, names))

    def likeness(header: Header) -> tuple[int, int, int]:
        words = sum(any(map(str.isalpha, name)) for name in header.names)
        return len(wanted.intersection(header.names)), header.usual_name_count, words

    nearest = max(candidates, key=likeness, default=None)
    if not nearest or not any(likeness(nearest)):
        return UnreadableRollsError(f"No column is called {quote(names[0])}: there is no header.")
    missing = [quote(name) for name in names if normalise(name) not in nearest.names]
    found = [cell.strip() for cell in nearest.cells if cell.strip()]
    return UnreadableRollsError(
        f"No header has all the columns that were named. Line {nearest.line} lacks "
        f"{listed(missing)}. It has {list_names(found)}."
    )


def list_names(names: Sequence[str]) -> str:
    """Names of columns, quoted for a message, which stays short however many there are."""
    shown = [quote(name) for name in names[:_MOST_NAMES_LISTED]]
    if len(names) > len(shown):
        shown.append(counted(len(names) - len(shown), "other"))
    return listed(shown)


def _read_to_first_row(
    records: RecordReader, given_header: Header | None
) -> tuple[Header | None, list[Record]]:
    """Returns the header, if there is one, and the captions.

    Unless the user has named its columns, the header is the last record above the rows that
    `could_be_the_header`. One with a single usual name counts as a title if a title follows it.
    """
    header = given_header
    captions: deque[Record] = deque(maxlen=_MOST_TITLES)
    titles_and_headers = 0
    for record in records:
        if is_blank(record.text):
            continue
        if is_comment(record.text):
            captions.append(record)
            continue
        is_shaped_like_a_row = header is not None and _is_shaped_like_a_row(record, header)
        candidate = read_header(record, is_usual_name)
        is_row_with_id = is_shaped_like_a_row and candidate.could_be_a_row
        if not given_header and candidate.could_be_the_header and not is_row_with_id:
            header = candidate  # until a later record turns out to be the header
        elif not is_shaped_like_a_row and (
            is_title(fold_fullwidth(record.text)) or _names_are_column_numbers(candidate)
        ):
            captions.append(record)  # a title
            if header and not given_header and not header.has_several_usual_names:
                header = None  # it was a title too
        else:
            records.put_back([record])  # the first row
            break
        titles_and_headers += 1
        if titles_and_headers > _MOST_TITLES:
            raise UnreadableRollsError(f"The first {_MOST_TITLES:,} lines hold words, and no dice.")
    return header, list(captions)


def _is_shaped_like_a_row(record: Record, header: Header) -> bool:
    """Whether a record is shaped like a row under this header, whatever words it has in it."""
    extra_cells = len(split_cells(record.text, header.delimiter)) - len(header.cells)
    # A row may start with an id that the header leaves out: see `row_names`.
    return header.name_count > 1 and extra_cells in (0, 1)


def _names_are_column_numbers(header: Header) -> bool:
    return bool(_NUMBERS_AS_NAMES.fullmatch(" ".join(header.names)))


def _named_columns(
    header: Header, given: ColumnNames, other_possible_rerolls: Iterable[int] = ()
) -> NamedColumns:
    dice, rerolls = header.find_columns(given)
    possible_rerolls = set(other_possible_rerolls)
    possible_rerolls.update(filter(header.mentions_rerolls, range(len(header.cells))))
    possible_rerolls.difference_update(dice, rerolls)
    return NamedColumns(header, dice, rerolls, possible_rerolls if given.rerolls is None else set())


def _layout_without_header(
    records: RecordReader, captions: list[Record], given: ColumnNames
) -> Layout:
    """The layout of a file in which no header was recognised.

    A caption may still be a header: one that is commented out, or whose names are not the usual.
    """
    (first_row,) = records.peek(1)
    widths = {delimiter: len(split_cells(first_row.text, delimiter)) for delimiter in DELIMITERS}
    # With no header, `given.rerolls` can only be None or empty, and empty asks for no rerolls.
    wants_no_rerolls = given.rerolls is not None
    layout = UnnamedColumns(why_ambiguous="no rerolls were asked for" if wants_no_rerolls else "")
    for caption in reversed(captions):
        header = read_header(caption, is_usual_name)
        if _only_restates_the_default(header):
            continue
        width = widths[header.delimiter]
        # It is as wide as the first row, and its names can be understood.
        if width == len(header.cells) and (columns := _columns_in_caption(header, given)):
            return columns
        # It names more than 15 columns, in words that do not show which of them are the dice.
        if len(header.cells) > DICE_PER_TURN and header.name_count >= DICE_PER_TURN:
            return UnnamedColumns(f"the names on line {header.line} do not say which")
        # It names 5 or 15 columns, and the first row has one cell more, which may be its name.
        if header.name_count == len(header.cells) == width - 1 and width - 1 in DICE_COUNTS:
            all_dice = NamedColumns(header, list(range(width - 1)), [], set())
            return allow_for_row_names(records, all_dice, otherwise=layout)
    return layout


def _only_restates_the_default(header: Header) -> bool:
    """Whether a comment only says what is assumed anyway: the dice in order, then the rerolls."""
    columns = _usual_columns(header)
    if not columns or len(columns.dice) == 1 or columns.dice != list(range(len(columns.dice))):
        return False
    after_dice = [name for name in header.names[len(columns.dice) :] if name]
    in_order = all(
        column in (None, DICE_PER_TURN + index) for index, column in enumerate(columns.rerolls)
    )
    return in_order and all("reroll" in name or "replac" in name for name in after_dice)


def _columns_in_caption(header: Header, given: ColumnNames) -> NamedColumns | None:
    """The layout that a caption gives, if it is really a header.

    NumPy writes its header as a comment. pandas and R make up names, such as 0, 1... or V1, V2...
    """
    if _has_made_up_names_and_index(header):
        return NamedColumns(header, list(range(1, len(header.cells))), [], set())
    columns = _usual_columns(header)
    if not columns:
        return None
    # In a file with no header, the two cells after 15 dice are rerolls. So here they may be
    # rerolls too, whatever they are called, unless their names are plainly bookkeeping.
    after_dice = (
        header.names[DICE_PER_TURN : DICE_PER_TURN + REROLLS] if columns.dice[0] == 0 else []
    )
    unclear = [
        c for c, name in enumerate(after_dice, DICE_PER_TURN) if not _BOOKKEEPING.fullmatch(name)
    ]
    return _named_columns(header, given, unclear)


def _usual_columns(header: Header) -> NamedColumns | None:
    if not header.has_several_usual_names:
        return None
    try:
        return _named_columns(header, ColumnNames())
    except UnreadableRollsError:
        return None  # a comment may say anything


def _has_made_up_names_and_index(header: Header) -> bool:
    """Whether pandas or R wrote this header for an index and 5 or 15 columns with no names."""
    index, *names = header.names
    count = len(names)
    defaults = [
        [f"{prefix}{number}" for number in range(start, start + count)]
        for prefix, start in [("", 0), ("v", 1), ("x", 1)]
    ]
    return not index and count in DICE_COUNTS and names in defaults

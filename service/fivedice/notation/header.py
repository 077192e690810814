"""Finds the header of a file of turns, among the records down to the first that holds dice.

    Dice, Monday      a title, since a lower record also names the dice
    id,dice           the header
    1,33355           the first row

A file with no header is read as nothing but dice, so it is refused if a title may be a header.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, dropwhile
from operator import not_

from fivedice.errors import UnreadableRollsError
from fivedice.games.one_turn import DICE_PER_TURN
from fivedice.notation import records
from fivedice.notation.names import ColumnNames, is_series, list_names, normalise, usual_dice
from fivedice.notation.records import Record, has_letter, is_comment, separators_in, split_cells
from fivedice.notation.rolls import DICE_COUNTS, UNKNOWN_CHARACTER, holds_dice, require_text

NAME_THE_DICE = (
    "name the columns of dice with --dice (?dice= in a request). A record of three real throws is "
    "judged by naming the last"
)
# Limits on the sum of `Record.size`: for all that is above the dice, and for what is searched.
_MOST_HELD = 5_000_000
_MOST_SEARCHED = 100_000
_TOO_MANY_TITLES = (
    f"Found no dice near the top of the file. At most {_MOST_SEARCHED // records.LEAST_SIZE:,} "
    f"lines or {_MOST_SEARCHED:,} characters of titles may come before the first hand or turn."
)
_MOSTLY_DIGITS = re.compile(r"\d+|(?:\D*+\d){3}.*")
_THREE_HANDS = re.compile(r"(?: *+[1-6]{5}\b){3} *")
_ALIGNED_CELL = re.compile(r"(?:[^ ]++ ?)++")
_COMMENT_MARK = re.compile(r"^\s*+# ")


class Header:
    """A record, read as the names of columns, which are counted from 0.

    >>> header = Header(Record(1, 1, "Game no;Dice;;"), ";", ColumnNames())
    >>> header.names, header.unpadded, header.key_columns
    (['gameno', 'dice', '', ''], ['gameno', 'dice'], [1])
    """

    def __init__(self, record: Record, separator: str, given: ColumnNames) -> None:
        self.record = record
        self.separator = separator
        text = _COMMENT_MARK.sub("", record.text)
        self._is_markdown = separator == "|" and text.strip()[0] == text.strip()[-1] == "|"
        # One column may lack a name, as pandas' index does. More spaces only line the columns up.
        self.is_aligned = separator == " " and split_cells(text, " ").count("") > 1
        self.cells = self.split(text)
        self.saved_names = normalise(self.cells)  # with any byte that was not UTF-8
        joined = "\n".join(self.saved_names).replace(UNKNOWN_CHARACTER, "")
        self.names = joined.split("\n")
        self.unpadded = joined.rstrip("\n").split("\n")  # less what a spreadsheet pads it with
        # The columns that make it a header: all that the user named, or else the usual dice.
        named = [columns[0] for columns in map(self.columns_called, given.normalised) if columns]
        is_complete = len(named) == len(given.normalised)
        self.key_columns = (named or usual_dice(self.names)) if is_complete else []
        if separator == " " and len(self.key_columns) == len(self.cells) and not given.rerolls:
            self.is_aligned = True  # every cell is a die, so none is empty

    def split(self, text: str) -> list[str]:
        """The cells of a record that is laid out as this one is."""
        if self._is_markdown:
            text = text.strip().removeprefix("|").removesuffix("|")
        cells = split_cells(text, self.separator)
        return list(filter(None, cells)) if self.is_aligned else cells

    def label(self, column: int) -> str:
        """What to call a column in a message."""
        return self.cells[column].strip() or f"column {column + 1}"

    def list_labels(self, columns: Sequence[int] = ()) -> str:
        """Those of these columns, or else of all."""
        return list_names([self.label(c) for c in columns or range(len(self.unpadded))])

    def columns_called(self, name: str) -> list[int]:
        """Finds a normalised name, such as "würfe", also if its "ü" was not saved as UTF-8."""
        damaged = name.encode("ascii", "replace").decode().replace("?", UNKNOWN_CHARACTER)
        for wanted, names in (name, self.names), (damaged, self.saved_names):
            if wanted in names:
                return [column for column, each in enumerate(names) if each == wanted]
        return []

    def is_row_under(self, higher: "Header") -> bool:
        """Whether it has digits where the dice belong, as "Dice,33S55" has under "note,dice"."""
        cells = [self.names[column] for column in higher.key_columns if column < len(self.names)]
        return self.separator == higher.separator and any(map(_MOSTLY_DIGITS.fullmatch, cells))


def read_top(lines: Iterable[str]) -> list[Record]:
    """The records down to the first that holds dice, or to the end, less the empty ones."""
    top = []
    size = 0
    # The separator is not known yet, so a quoted cell may follow any.
    for record in records.read_records(lines, records.SEPARATORS + " "):
        size += record.size
        if size > _MOST_HELD:
            raise UnreadableRollsError(_TOO_MANY_TITLES)
        require_text(record.text)
        if not records.is_empty(record.text):
            top.append(record)
            if not is_comment(record.text) and holds_dice(record.text):
                break
    return top


def find_header(top: list[Record], given: ColumnNames) -> Header | None:
    """The lowest record that names the dice, unless it is a row or a repeat of a higher one."""
    header = None
    for readings in _readings_upward(top, given):
        higher = next((each for each in readings if _names_the_dice(each, top[-1], given)), None)
        if not higher:
            continue
        if header and header.unpadded != higher.unpadded and not header.is_row_under(higher):
            break
        header = higher
    if not header:
        if top and given.all:
            raise _missing_names_error(top, given)
        _refuse_unknown_header(top)
        return None
    # "My lucky rolls" fits "43255 11324 56163" as a header and as a title, with other verdicts.
    is_sentence = header.separator == " " and header.key_columns in ([1], [2])
    if is_sentence and not given.dice and _THREE_HANDS.fullmatch(top[-1].text):
        raise _title_or_header_error(header, "remove it")
    return header


def repeats_header(record: Record, header: Header | None, given: ColumnNames) -> bool:
    """Whether a record among the rows is the header again, as where two files were joined.

    A different header refuses the file, because the rows under it would be misread.
    """
    if not has_letter(record.text) or holds_dice(record.text):
        return False
    second = Header(record, header.separator if header else separators_in(record.text)[0], given)
    if header and second.unpadded == header.unpadded:
        return True
    columns = second.key_columns or (given.normalised and usual_dice(second.names))
    if not columns or (header and second.is_row_under(header)):
        return False
    is_as_wide = header and len(second.unpadded) == len(header.unpadded)
    if is_comment(record.text) and len(columns) < min(DICE_COUNTS) and not is_as_wide:
        return False  # a remark, such as "# dice"
    raise UnreadableRollsError(
        f"Line {record.line} is a header, but the lines above it have another header or none. "
        "Put the rows under each header in a file of their own. If those lines are titles, "
        "put # and a space before each.",
        record.line,
    )


def advice_without_header(top: list[Record]) -> str:
    """How rows could hold more than dice. Any line with a word may be meant as the header."""
    names = "names every column, such as id, d1 to d15 and reroll1"
    if lines := [record.line for record in top if has_letter(record.text)]:
        return f"Line {lines[-1]} is not read as a header, which {names}, or else needs --dice."
    return f"Put a header above the rows that {names}."


def _readings_upward(top: list[Record], given: ColumnNames) -> Iterator[list[Header]]:
    """For each record, from the last to the first, a reading for each separator that it has."""
    size = 0
    for record in reversed(top):
        if size <= _MOST_SEARCHED:
            size += record.size
            yield [Header(record, separator, given) for separator in separators_in(record.text)]
        elif not is_comment(record.text):
            raise UnreadableRollsError(_TOO_MANY_TITLES)


def _names_the_dice(header: Header, first_row: Record, given: ColumnNames) -> bool:
    """Whether it has the names, and is not a row or a sentence that happens to have one."""
    columns, text = header.key_columns, header.record.text
    if not columns or (header.separator == "|" and "|" not in first_row.text):
        return False
    if given.all:
        return True
    if header.record is first_row and holds_dice(text):
        return len(columns) in DICE_COUNTS  # pandas' "0,1,2,3,4", but not the row "Dice,33355"
    if not is_comment(text) and (header.separator != " " or text.startswith('"')):
        return True
    # A comment or a line of words counts if the first row fits it. So "id dice" is a header above
    # "1 33355", but "Rolls for test 1" is a title above "3 3 3 5 5".
    cells = header.split(first_row.text)
    if len(columns) in DICE_COUNTS:
        return len(cells) > 1
    return len(cells) == len(header.cells) and (len(columns) > 1 or holds_dice(cells[columns[0]]))


def _refuse_unknown_header(top: list[Record]) -> None:
    """Refuses a last title with a cell for each column, unless it is a series such as w1 to w5."""
    titles = [r for r in top[:-1] if not is_comment(r.text) and has_letter(r.text)]
    if not titles or not holds_dice(top[-1].text):
        return
    for separator in separators_in(titles[-1].text):
        title = Header(titles[-1], separator, ColumnNames())
        is_all_dice = len(title.unpadded) in DICE_COUNTS and is_series(title.unpadded)
        if _fits(title, top[-1]) and not is_all_dice:
            raise _title_or_header_error(title, "put # and a space before it")


def _fits(title: Header, row: Record) -> bool:
    """Whether a title of several names has a cell for each column of a row.

    "a;b;c;d;e" fits "3;3;3;5;5", as does the merged "a;;;b". The padded "Friday;Ann;;;" does not.
    """
    names, cells = title.unpadded, title.split(row.text)
    if title.separator == " ":
        # "a b c" fits, as does the aligned "Throw 1   Throw 2". "Rolls for test 1" is a sentence.
        aligned = [len(_ALIGNED_CELL.findall(record.text)) for record in (title.record, row)]
        names, cells = list(filter(None, names)), list(filter(None, cells))
        is_spaced = not any(map(str.isdigit, names)) and not cells[0].endswith((",", ";"))
        return 1 < aligned[0] == aligned[1] or (is_spaced and 1 < len(names) == len(cells))
    filled = len("\n".join(cells).rstrip().split("\n"))
    is_merged = len(names) < filled and not all(dropwhile(not_, names))
    is_padded = len(names) < filled and filled in DICE_COUNTS
    is_as_wide = len(title.cells) == len(cells) and not is_padded
    return len(names) > 1 and (is_merged or is_as_wide or len(names) in (filled, DICE_PER_TURN))


def _title_or_header_error(title: Header, fix: str) -> UnreadableRollsError:
    return UnreadableRollsError(
        f"Line {title.record.line} may be a title, or a header. It has {title.list_labels()}. "
        f"If it is a header, {NAME_THE_DICE}. If it is a title, {fix}."
    )


def _missing_names_error(top: list[Record], given: ColumnNames) -> UnreadableRollsError:
    def likeness(header: Header) -> tuple[int, bool, bool]:
        shared = len(set(given.normalised).intersection(header.names))
        return shared, not holds_dice(header.record.text), header.separator != " "

    nearest = max(chain.from_iterable(_readings_upward(top, given)), key=likeness)
    missing = [name for name in given.all if not nearest.columns_called(*normalise([name]))]
    return UnreadableRollsError(
        "No header above the first dice has all the columns that were named. "
        f"Line {nearest.record.line} lacks {list_names(missing)}. It has {nearest.list_labels()}."
    )

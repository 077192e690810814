"""Reads dice and positions from text, in every spelling that leaves no doubt."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

import webencodings

from fivedice.dice import FACES, POSITIONS
from fivedice.errors import UnreadablePositionsError, UnreadableRollsError
from fivedice.games.one_turn import DICE_PER_TURN
from fivedice.wording import counted, listed, quote

# How many die values make a hand, and how many a turn.
DICE_COUNTS = (len(POSITIONS), DICE_PER_TURN)
DIGITS = frozenset(map(str, FACES))
# What a byte that is not UTF-8 becomes. It may have been a letter, a space, a quote or a dash.
UNKNOWN_CHARACTER = "\ufffd"

# Not NFKC, which would also turn a superscript or a circled digit into a die.
# ASCII maps to itself, because `str.translate` is slow on a character that its table lacks.
_FULL_WIDTH = {
    code + shift: code for code in range(ord("!"), ord("~") + 1) for shift in (0, 0xFEE0)
}
_PUNCTUATION = r"\s,;\[\]\"'\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb"
_SEPARATORS = rf"{_PUNCTUATION}(){{}}\ufffd"
FLOAT_SUFFIX = r"(?:\.0*+|)(?:[eE][+-]?0++|)"  # as in 4.0 and 4.00e+00
_VALUE = rf"[1-6](?:[1-6]{{4}}(?:[1-6]{{5}})*+|){FLOAT_SUFFIX}"  # one die, or fives joined
_DASH = r"(?:[-\u2013]| [-\u2013] )(?=[1-6])"  # it joins dice, but 1-3 may be a range of positions
_GAP, _TOKEN = rf"[{_SEPARATORS}]", rf"([^{_SEPARATORS}]+)"
_UP_TO_A_BAD_DIE = re.compile(rf"{_GAP}*+(?:{_VALUE}(?:{_DASH}|{_GAP}++|$))*+{_TOKEN}")
_UP_TO_A_BAD_POSITION = re.compile(rf"{_GAP}*+(?:{_VALUE}(?:{_GAP}++|$))*+{_TOKEN}")
_NO_POSITION = re.compile("([6\ufffd])")
_NUMPY_NUMBER = re.compile(r"np\.(?:u?int|float)\d++\(([^()]*+)\)")
# How R and Python start a list. R prints an empty one as integer(0).
_LIST_MAKERS = ("integer(0", "numeric(0", "c(", "list(", "array(", "set(")
# For `bytes.translate`, which picks the values out of a text several times as fast as a search.
_TO_VALUES = bytes.maketrans(b"123456", bytes(FACES))
_OTHER_BYTES = bytes(byte for byte in range(256) if chr(byte) not in DIGITS)
# The comma of "4,0" or "44111,00", but none of those in "4,0,4,0".
_DECIMAL_COMMA = re.compile(r",(?=0++(?![\d,]))(?:(?<=(?<![\d,])[1-6],)|(?<=[1-6]{5},))")
_SECOND_LIST = re.compile(r"[\])}][\s,;]*+[\[({]")  # the "], [" of [[1], [2]]

# Each of the next three matches what follows a first die. A search that starts with the die is much
# faster, so what may not precede the die is checked afterwards, by the lookbehind that opens each.
_ANOTHER_DIE = (  # as in "3 5" or "3.0, 5.0"
    rf"(?<![^{_PUNCTUATION}\ufffd].){FLOAT_SUFFIX}(?!\d)[{_PUNCTUATION}]*+\ufffd*+"
    rf"[1-6]{FLOAT_SUFFIX}(?![^{_PUNCTUATION}\ufffd])"
)
_THREE_JOINED = (  # as in 3335 or 3-3-3-5
    rf"(?<!\d[\d.].)[1-6]{{3}}|(?<!\d.)(?:{FLOAT_SUFFIX}\W{{1,3}}[1-6]\b){{3}}"
)
_REST_OF_FIVES = r"(?<!\d.)(?<!\d\..)[1-6]{4}(?:[1-6]{5})*+(?!\d)"  # 33355
_SOME_DICE = re.compile(rf"[1-6](?:{_ANOTHER_DIE}|{_THREE_JOINED})")
# A roll file can take a freer title than a file of turns, since its values are counted.
_DICE_IN_ROLL_TITLE = re.compile(rf"[1-6](?:{_ANOTHER_DIE}|{_REST_OF_FIVES})")
# The "e" of 7.0e+00 is no letter. Two unknown characters in a row are taken for a word.
_LETTER = re.compile(r"(?!(?<=[\d.])[eE][+-]?\d)[^\W\d_]|\ufffd\ufffd")
_LETTER_OR_UNKNOWN = re.compile(rf"{_LETTER.pattern}|\ufffd")
_MOST_SKIPPED_LINES_QUOTED = 3


def decode(blocks: Iterable[bytes]) -> Iterator[str]:
    """The text of a file, which is UTF-8 unless it has the byte order mark of UTF-16."""
    texts: Iterator[str] = webencodings.iter_decode(blocks, "utf-8")[0]
    return texts


def require_text(text: str) -> None:
    """Refuses what people send by mistake for a text file."""
    if "\0" in text:
        raise UnreadableRollsError(
            "This file is not text in UTF-8, or in UTF-16 with a byte order mark. It may be a "
            "workbook, or be compressed. Save it as CSV."
        )


def read_rolls(data: bytes, counts: Collection[int]) -> list[int]:
    """The die values in a file, below any titles and comments. Their number is one of `counts`."""
    text = "".join(decode([data]))
    require_text(text)
    try:
        return _values_below_titles(text, counts, _LETTER)
    except UnreadableRollsError:
        # A lone unknown character may be a no-break space, or the only letter of a title. The
        # count of the values shows which.
        with suppress(UnreadableRollsError):
            return _values_below_titles(text, counts, _LETTER_OR_UNKNOWN)
        raise


def dice_in(text: str, line_number: int) -> list[int]:
    """The die values in a text that holds nothing else. The line number is for the error."""
    if DIGITS.issuperset(text.replace(",", " ").split()):
        return digits_in(text)
    text = fold_numbers(text)
    if bad := _UP_TO_A_BAD_DIE.match(text):
        raise UnreadableRollsError(
            f"Cannot read {quote(bad[1])} on line {line_number} as dice. {_fix_for(bad[1], text)}"
        )
    return digits_in(text)


def read_positions(text: str) -> list[int]:
    """The distinct positions in an answer, a query parameter or a cell, spelled as dice may be."""
    text = unwrap(text)
    if sum(map(text.count, "[({")) != sum(map(text.count, "])}")):
        raise UnreadablePositionsError(
            "A list of positions lacks a bracket. In a CSV file, put the whole list in quotes."
        )
    if _SECOND_LIST.search(text):
        raise UnreadablePositionsError(
            "Several lists may be one reroll or two. Give each reroll as one list, by itself."
        )
    # Between two positions, an unknown character may be the dash of a range.
    if bad := _UP_TO_A_BAD_POSITION.match(text) or _NO_POSITION.search(text):
        raise UnreadablePositionsError(
            f"A position is 1 to 5, not {quote(bad[1])}. Separate positions with spaces or commas."
        )
    positions = digits_in(text)
    if len(set(positions)) < len(positions):
        twice = max(POSITIONS, key=positions.count)
        raise UnreadablePositionsError(f"Position {twice} is named twice. Name each die once.")
    return positions


def holds_dice(text: str) -> bool:
    """Whether a text has two die values side by side, or four joined, whatever else it has."""
    if text.count("|") > 3:  # five cells, and no title such as "Game 1 | 2 players"
        text = text.replace("|", " ")
    return bool(_SOME_DICE.search(fold_numbers(text)))


def fold_fullwidth(text: str) -> str:
    """Replaces the full-width digits, letters and commas of East Asian keyboards with ASCII."""
    return text if text.isascii() else text.translate(_FULL_WIDTH)


def unwrap(text: str) -> str:
    """Folds full-width characters, and rewrites np.int64(5) as 5 and c(5, 3) as (5, 3)."""
    text = fold_fullwidth(text)
    if "(" in text:
        text = "".join(_NUMPY_NUMBER.split(text))
        for maker in _LIST_MAKERS:
            text = text.replace(maker, "(")
    return text


def fold_numbers(text: str) -> str:
    """Unwraps, and rewrites 4,0 as 4.0. It cannot be two values, since no die is 0."""
    text = unwrap(text)
    return _DECIMAL_COMMA.sub(".", text) if ",0" in text else text


def digits_in(text: str) -> list[int]:
    """The values in a text with no bad token, where any other digit is a 0."""
    return list(text.encode().translate(_TO_VALUES, _OTHER_BYTES))


def _values_below_titles(text: str, counts: Collection[int], letter: re.Pattern[str]) -> list[int]:
    values: list[int] = []
    skipped: list[tuple[int, str]] = []
    for number, line in enumerate(text.splitlines(), 1):
        if not values and _is_title_or_comment(line, letter):
            skipped.append((number, fold_fullwidth(line)))
        else:
            values += dice_in(line.replace("|", " "), number)
    if len(values) not in counts:
        raise UnreadableRollsError(
            f"Found {counted(len(values), 'die value')}, but {listed(counts, 'or')} are needed."
            + _skipped_note(skipped)
        )
    return values


def _is_title_or_comment(line: str, letter: re.Pattern[str]) -> bool:
    """A title has a letter in it, and could not be mistyped dice such as "3 3 3 5 S"."""
    line = fold_numbers(line)
    is_title = letter.search(line) and not _DICE_IN_ROLL_TITLE.search(line)
    return bool(is_title) or line.lstrip().startswith("#")


def _fix_for(token: str, text: str) -> str:
    if "{" in text and ":" in text:
        return "Give the values alone, not a JSON object."
    if "E+1" in token.upper():
        return "A spreadsheet may have rounded the dice as one number. Format their column as text."
    if token.startswith("#") or (len(token) > 1 and token[0].isalpha()):
        return "A die shows 1 to 6. A title or comment goes above the values, after # and a space."
    return "A die shows 1 to 6. Separate values with spaces or commas, or join them in fives."


def _skipped_note(skipped: list[tuple[int, str]]) -> str:
    if not skipped:
        return ""
    # The lines nearest the values are the likeliest to be dice that were meant to count.
    nearest = skipped[-_MOST_SKIPPED_LINES_QUOTED:]
    parts = [f"line {number} ({quote(line)})" for number, line in nearest]
    if len(skipped) > len(nearest):
        parts.insert(0, counted(len(skipped) - len(nearest), "earlier line"))
    return f" Skipped as a title or comment: {listed(parts)}."

"""Reads dice and positions from text, in every spelling that leaves no doubt."""

import re
from collections.abc import Collection
from itertools import pairwise

from fivedice.dice import FACES, POSITIONS
from fivedice.errors import UnreadablePositionsError, UnreadableRollsError
from fivedice.games.one_turn import DICE_PER_TURN
from fivedice.notation.decoding import decode
from fivedice.wording import counted, listed, quote

# How many die values make a hand, and how many a turn.
DICE_COUNTS = (len(POSITIONS), DICE_PER_TURN)
DIE_OF_DIGIT = {str(face): face for face in FACES}

# Not NFKC, which would also turn a superscript or a circled digit into a die.
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_QUOTES = "\"'\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb"
_TOKEN = re.compile(r"[^\s,;\[\]]+")
_DIE = re.compile(r"[1-6](\.0*)?([eE][+-]?0+)?")
_JOINED_DICE = re.compile(r"(?<!\d)(?<!\d\.)([1-6]{5})+(?!\d)")
_SCIENTIFIC_NUMBER = re.compile(r"[\d.+-]+[eE][+-]?\d+")
_DECIMAL_COMMA = re.compile(r"(?<![\d,])([1-6]),(0+)(?![\d,])")
_MOST_SKIPPED_LINES_QUOTED = 3


def read_rolls(data: bytes, counts: Collection[int]) -> list[int]:
    """The die values in a file, below any titles and comments. Their number is one of `counts`."""
    text = fold_fullwidth("".join(decode([data])))
    values: list[int] = []
    skipped: list[tuple[int, str]] = []
    for number, line in enumerate(text.splitlines(), 1):
        if not values and (line.lstrip().startswith("#") or is_title(line)):
            skipped.append((number, line))
        else:
            values += dice_in(fold_decimal_commas(line), number)
    if len(values) not in counts:
        raise UnreadableRollsError(
            f"Found {counted(len(values), 'die value')}, but {listed(counts, 'or')} are needed."
            + _skipped_note(skipped)
        )
    return values


def read_positions(text: str) -> list[int]:
    """The distinct positions in an answer, a query parameter or a cell, spelled as dice may be."""
    text = fold_fullwidth(text)
    if text.count("[") != text.count("]"):
        raise UnreadablePositionsError(
            "A list of positions lacks a bracket. In a CSV file, put the whole list in quotes."
        )
    positions: list[int] = []
    for token in tokens_in(text):
        values = _dice_in_token(token)
        if not values or max(values) not in POSITIONS:
            raise UnreadablePositionsError(
                f"A position is 1 to 5, not {quote(token)}. "
                "Separate positions with spaces or commas."
            )
        for position in values:
            if position in positions:
                raise UnreadablePositionsError(
                    f"Position {position} is named twice. Name each die once."
                )
            positions.append(position)
    return positions


def dice_in(text: str, line_number: int) -> list[int]:
    """The die values in a text that holds nothing else. The line number is for the error."""
    try:
        return [DIE_OF_DIGIT[word] for word in text.replace(",", " ").split()]
    except KeyError:  # not every value is a plain digit
        dice = []
    for token in tokens_in(text):
        values = _dice_in_token(token)
        if not values:
            raise UnreadableRollsError(
                f"Cannot read {quote(token)} on line {line_number} as dice. {_fix_for(token)}"
            )
        dice += values
    return dice


def fold_fullwidth(text: str) -> str:
    """Replaces the full-width digits, letters and commas of East Asian keyboards with ASCII."""
    return text if text.isascii() else text.translate(_FULL_WIDTH)


def fold_decimal_commas(text: str) -> str:
    """Rewrites 4,0 as 4.0. It cannot be two values, since no die or position is 0."""
    return _DECIMAL_COMMA.sub(r"\1.\2", text) if ",0" in text else text


def tokens_in(line: str) -> list[str]:
    """The pieces between white space, commas, semicolons and brackets, without their quotes."""
    return [bare for token in _TOKEN.findall(line) if (bare := token.strip(_QUOTES))]


def is_title(line: str) -> bool:
    """Whether a line has a word in it, and could not be mistyped dice such as "3 3 3 5 S"."""
    tokens = tokens_in(fold_decimal_commas(line))
    return (
        any(map(_is_word, tokens))
        and not any(_DIE.fullmatch(a) and _DIE.fullmatch(b) for a, b in pairwise(tokens))
        and not any(map(_JOINED_DICE.search, tokens))
    )


def is_dice(text: str) -> bool:
    """Whether a text holds die values, and nothing else."""
    tokens = tokens_in(fold_decimal_commas(text))
    return bool(tokens) and all(map(_dice_in_token, tokens))


def _is_word(token: str) -> bool:
    # The "e" of 7.0e+00 does not make a word.
    return any(map(str.isalpha, token)) and not _SCIENTIFIC_NUMBER.fullmatch(token)


def _dice_in_token(token: str) -> list[int]:
    """One die, several that are joined, or none if the token is something else."""
    if _DIE.fullmatch(token):
        return [int(token[0])]
    if _JOINED_DICE.fullmatch(token):
        return [int(digit) for digit in token]
    return []


def _fix_for(token: str) -> str:
    if "\0" in token:
        return "Save the file as plain text: UTF-8, or UTF-16 with a byte order mark."
    if token.startswith("{"):
        return "Give the values alone, not a JSON object."
    if token.startswith("#") or (len(token) > 1 and token[:2].isalpha()):
        return "A die shows 1 to 6. A title or comment goes above the values, starting with #."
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

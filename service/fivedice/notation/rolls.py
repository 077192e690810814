"""Roll text: dice and positions, in every spelling that leaves no doubt."""

import codecs
import re
from collections.abc import Collection
from itertools import pairwise

from fivedice.dice import POSITIONS
from fivedice.errors import UnreadablePositionsError, UnreadableRollsError
from fivedice.wording import counted, listed, quote

UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)

# Not NFKC, which would also turn a superscript or a circled digit into a die.
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_QUOTES = "\"'\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb"
_TOKEN = re.compile(r"[^\s,;\[\]]+")
_DIE = re.compile(r"[1-6](\.0*)?([eE][+-]?0+)?")
_RUN = re.compile(r"(?<!\d)(?<!\d\.)([1-6]{5})+(?!\d)")
_NUMBER = re.compile(r"[\d.+-]+[eE][+-]?\d+")


def read_rolls(data: bytes, counts: Collection[int]) -> list[int]:
    """The dice in a text as people save it. Refuses any doubt, and any count not in `counts`."""
    values: list[int] = []
    skipped: list[tuple[int, str]] = []
    for number, line in enumerate(fold_fullwidth(decode(data)).splitlines(), 1):
        if not values and (line.lstrip().startswith("#") or is_title(line)):
            skipped.append((number, line))
        else:
            values += dice_in(line, number)
    if len(values) not in counts:
        raise UnreadableRollsError(
            f"Found {counted(len(values), 'die value')}, but {listed(counts, 'or')} are needed."
            + _skipped_note(skipped)
        )
    return values


def read_positions(text: str) -> list[int]:
    """Distinct positions, separated by commas or spaces."""
    positions: list[int] = []
    for token in fold_fullwidth(text).replace(",", " ").split():
        if token not in map(str, POSITIONS):
            raise UnreadablePositionsError(
                f"A position is 1 to 5, not {quote(token)}. "
                "Separate positions with spaces or commas."
            )
        if int(token) in positions:
            raise UnreadablePositionsError(f"Position {token} is named twice. Name each die once.")
        positions.append(int(token))
    return positions


def dice_in(text: str, line_number: int) -> list[int]:
    return [die for token in tokens_in(text) for die in _dice(token, line_number)]


def fold_fullwidth(text: str) -> str:
    """Full-width digits and commas as the usual ones."""
    return text if text.isascii() else text.translate(_FULL_WIDTH)


def decode(data: bytes) -> str:
    if data.startswith(UTF16_MARKS):
        return data.decode("utf-16", errors="replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def tokens_in(line: str) -> list[str]:
    return [bare for token in _TOKEN.findall(line) if (bare := token.strip(_QUOTES))]


def is_title(line: str) -> bool:
    """A line with a word in it, unless it could be mistyped dice."""
    tokens = tokens_in(line)
    return (
        any(map(_is_word, tokens))
        and not any(_DIE.fullmatch(a) and _DIE.fullmatch(b) for a, b in pairwise(tokens))
        and not any(map(_RUN.search, tokens))
    )


def is_dice(text: str) -> bool:
    tokens = tokens_in(text)
    return bool(tokens) and all(_DIE.fullmatch(token) or _RUN.fullmatch(token) for token in tokens)


def _is_word(token: str) -> bool:
    # The "e" of 7.0e+00 does not make a word.
    return any(map(str.isalpha, token)) and not _NUMBER.fullmatch(token)


def _dice(token: str, line_number: int) -> list[int]:
    if _DIE.fullmatch(token):
        return [int(token[0])]
    if _RUN.fullmatch(token):
        return [int(digit) for digit in token]
    if "\0" in token:
        fix = "Save the file as plain text: UTF-8, or UTF-16 with a byte order mark."
    elif token.startswith("{"):
        fix = "Give the values alone, not a JSON object."
    elif token.startswith("#") or (len(token) > 1 and token[:2].isalpha()):
        fix = "A die shows 1 to 6. A title or comment goes above the values, starting with #."
    else:
        fix = "A die shows 1 to 6. Separate values with spaces or commas, or join them in fives."
    raise UnreadableRollsError(f"Cannot read {quote(token)} on line {line_number} as dice. {fix}")


def _skipped_note(skipped: list[tuple[int, str]]) -> str:
    if not skipped:
        return ""
    # The lines nearest the values are the likeliest to be dice that were meant to count.
    named = [f"line {number} ({quote(line)})" for number, line in skipped[-3:]]
    earlier = [counted(len(skipped) - 3, "earlier line")] if len(skipped) > 3 else []
    return f" Skipped as a title or comment: {listed(earlier + named)}."

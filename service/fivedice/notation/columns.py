"""Settles which columns of a header hold the dice and the rerolls, or refuses the file."""

from typing import NamedTuple

from fivedice.errors import UnreadableRollsError
from fivedice.notation.header import NAME_THE_DICE, Header
from fivedice.notation.names import ColumnNames, counts_up, reroll_number, usual_dice
from fivedice.notation.rolls import DICE_COUNTS
from fivedice.wording import quote


class Columns(NamedTuple):
    dice: list[int]  # one column that holds all the dice, or a column for each
    rerolls: list[int]  # in the order of play
    is_nested: bool = False  # one column, called "rerolls", holds a list of the rerolls
    are_rerolls_given: bool = False  # the user has said which columns hold them


def find_columns(header: Header, given: ColumnNames) -> Columns:
    """Takes the columns that the user named, and finds the rest by their usual names."""
    named = [_only(header, header.columns_called(name)) for name in given.normalised]
    if len(set(named)) < len(named):
        raise _error(header, "has one column that fits two of the names. Save the file as UTF-8")
    names = ["" if column in named else name for column, name in enumerate(header.names)]
    dice = named[: len(given.dice)] if given.dice else _usual_dice(header, names)
    if given.rerolls is not None:
        return Columns(dice, named[len(given.dice or ()) :], are_rerolls_given=True)
    rerolls = _numbered_rerolls(header, names)
    if nested := [column for column, name in enumerate(names) if name == "rerolls"]:
        return Columns(dice, [_only(header, rerolls + nested)], is_nested=True)
    return Columns(dice, rerolls)


def _usual_dice(header: Header, names: list[str]) -> list[int]:
    """One column such as "rolls", or 5 or 15 such as d1 to d5. With d11 next, there is a gap."""
    dice = usual_dice(names)
    if len(dice) == 1:
        return [_only(header, [c for c, name in enumerate(names) if name == names[dice[0]]])]
    if len(dice) in DICE_COUNTS and counts_up([names[column] for column in dice]):
        return dice
    raise _error(
        header,
        f"has {header.list_labels(dice)}, but dice need 5 or 15 columns that count up from 0 or 1 "
        f"without a gap. If it is a title, remove it. Otherwise {NAME_THE_DICE}",
    )


def _numbered_rerolls(header: Header, names: list[str]) -> list[int]:
    """The columns of reroll1 and reroll2. With a reroll3, each may hold just one position."""
    found: dict[int, list[int]] = {}
    for column, number in enumerate(map(reroll_number, names)):
        if number is not None:
            found.setdefault(number, []).append(column)
    if odd := found.keys() - {1, 2}:
        raise _error(
            header,
            f"has {quote(header.label(found[min(odd)][0]))}, but a turn has only reroll1 and "
            "reroll2, each with all its positions in one cell. If two other columns are those, or "
            "the rest are empty, name the two with --rerolls (?rerolls= in a request)",
        )
    return [_only(header, found[number]) for number in sorted(found)]


def _only(header: Header, columns: list[int]) -> int:
    """The column that holds something. A second candidate refuses the file."""
    if len(columns) > 1:
        pair = header.list_labels(columns[:2])
        raise _error(header, f"has two columns for the same thing, {pair}. Rename one")
    return columns[0]


def _error(header: Header, predicate: str) -> UnreadableRollsError:
    return UnreadableRollsError(f"The header on line {header.record.line} {predicate}.")

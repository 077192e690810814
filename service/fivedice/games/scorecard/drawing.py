"""Lays out a card's lines as text."""

from collections.abc import Sequence
from itertools import zip_longest

Line = tuple[str, str]  # a label and a value

_NARROWEST_LABEL = 12
_NARROWEST_VALUE = 4


def side_by_side(*sections: Sequence[Line]) -> str:
    """Each section that has any lines, from left to right."""
    sections = tuple(filter(None, sections))
    widths = [max(_NARROWEST_LABEL, *(len(label) for label, _ in section)) for section in sections]
    return "\n".join(
        _row(
            [
                f"{label:<{width}} {value:>{_NARROWEST_VALUE}}"
                for (label, value), width in zip(lines, widths, strict=True)
            ]
        )
        for lines in zip_longest(*sections, fillvalue=("", ""))
    )


def grid(rows: Sequence[Sequence[str]]) -> str:
    """Rows of a label and its values."""
    first, *widths = (max(_NARROWEST_VALUE, *map(len, cells)) for cells in zip(*rows, strict=True))
    return "\n".join(
        _row([label.ljust(first), *map(str.rjust, values, widths)]) for label, *values in rows
    )


def _row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"

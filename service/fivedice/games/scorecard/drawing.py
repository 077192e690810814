"""Draws a card as text."""

from itertools import zip_longest
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fivedice.games.scorecard.card import Card

_NARROWEST_LABEL = 12


def draw_card(card: "Card") -> str:
    """The upper section stands on the left, and the lower on the right."""
    rules = card.ruleset
    totals = card.totals()
    upper: list[tuple[str, str]] = []
    lower: list[tuple[str, str]] = []
    for box in rules.boxes:
        (upper if box.face else lower).append((box.id, str(card.scores.get(box.id, "."))))
    if upper and rules.upper_bonus.points:
        step = card.next_bonus() or rules.upper_bonus.all_steps[-1]
        upper.append((f"bonus {totals.upper}/{step.threshold}", str(totals.upper_bonus)))
    if totals.yahtzee_bonus:
        lower.append(("extra bonus", str(totals.yahtzee_bonus)))
    lower.append(("total", str(card.total)))
    sections = [section for section in (upper, lower) if section]
    widths = [max(_NARROWEST_LABEL, *(len(label) for label, _ in section)) for section in sections]
    lines = []
    for row in zip_longest(*sections, fillvalue=("", "")):
        cells = [f"{label:<{w}} {value:>4}" for (label, value), w in zip(row, widths, strict=True)]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)

"""Compares a final score with those of a perfect player, in words and as a chart."""

from fivedice.games.scorecard.card import Card
from fivedice.strategy.coaching.forecast import forecast
from fivedice.tables.store import Tables

_ROWS = 14
_LONGEST_BAR = 36


def percent(probability: float) -> str:
    """A probability as a percentage that never rounds to "impossible" or to "certain"."""
    if 0.0005 <= probability < 0.9995:
        return f"{probability:.1%}"
    return "<0.1%" if probability < 0.5 else ">99.9%"


def rating(score: int, tables: Tables) -> str:
    """A sentence that says what share of perfectly played games reach this score."""
    ruleset = tables.ruleset
    if score > ruleset.best_score:
        return f"No game of {ruleset.id} reaches {score}: the most is {ruleset.best_score}."
    share = percent(forecast(Card(ruleset), tables).at_least[score : score + 1].sum())
    return f"{share if score else '100.0%'} of perfect games of {ruleset.id} reach {score}."


def chart(score: int, tables: Tables) -> list[str]:
    """A bar for the share of games that end in each range of scores. The outer two are open."""
    games = forecast(Card(tables.ruleset), tables)
    low = games.percentile(1)
    high = games.percentile(99)
    width = next(w for w in (1, 2, 5, 10, 20, 25, 50, 100, 200) if w * _ROWS > high - low)
    starts = [0, *range(low // width * width + width, high + 1, width)]
    probabilities = games.exactly(len(games.at_least))
    ranges = list(zip(starts, [*starts[1:], None], strict=True))
    shares = [float(probabilities[start:stop].sum()) for start, stop in ranges]
    lines = []
    for (start, stop), share in zip(ranges, shares, strict=True):
        label = f"{start}-{stop - 1}" if stop else f"{start}+"
        bar = "#" * round(share / max(shares) * _LONGEST_BAR)
        mark = f" <- {score}" if start <= score and (stop is None or score < stop) else ""
        lines.append(f"{label:>9} {share:4.0%} {bar}{mark}".rstrip())
    return lines

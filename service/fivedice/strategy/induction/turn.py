"""The backward induction over the three throws of a turn.

The odds, the solver, advice, goals and forecasts all use `values_of_keeps`. They differ in what a
hand is worth to them once it is *written*, which means scored in a box.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from fivedice.games.scorecard.boxes import THROWS
from fivedice.strategy.arrays import Expectations
from fivedice.strategy.induction import keep_rows
from fivedice.strategy.induction.keep_rows import FIRST_THROW, HAND_ROWS, ROW

# Choices are compared in whole ten-thousandths, called units, so that ties are exact.
UNITS_PER_ONE = 10_000

# Maps a throw's number to what each hand is worth if it is written after that throw. Each array
# has the shape (hands, ...). Some rules, such as Generala's, pay more for a hand that took fewer
# throws, and none pays less. Throws 1 and 2 are present only under such rules, and 3 always is.
WrittenValues = Mapping[int, Expectations]


class Steps(NamedTuple):
    """The two steps that the induction alternates. `keep_rows` has their usual forms."""

    average_throws: Callable[[Expectations], None] = keep_rows.average_throws
    choose_best_keeps: Callable[[Expectations], None] = keep_rows.choose_best_keeps


_USUAL_STEPS = Steps()


def values_of_keeps(written: WrittenValues, steps: Steps = _USUAL_STEPS) -> Iterator[Expectations]:
    """Yields the value of holding each keep with one throw to come, then two, then three.

    Holding all five dice uses up a throw, like any other keep. With three throws to come there
    are no dice to hold yet, so only the row of the empty keep has a meaning.

    It yields one array of shape (keeps, ...) three times, and overwrites it in between.
    """
    values = keep_rows.from_hands(written[THROWS])
    for throw in reversed(range(1, THROWS)):
        # Here HAND_ROWS hold the value of each hand after the next throw.
        steps.average_throws(values)
        yield values
        steps.choose_best_keeps(values)
        if throw in written:
            np.maximum(values[HAND_ROWS], written[throw], out=values[HAND_ROWS])
    values[ROW[()]] = FIRST_THROW @ values[HAND_ROWS]
    yield values


def turn_value(written: WrittenValues) -> Expectations:
    """The value of the whole turn before its first throw, for each column of `written`."""
    *_, values = values_of_keeps(written)
    before_the_throw: Expectations = values[ROW[()]]
    return before_the_throw


def in_units(values: Expectations) -> Expectations:
    """The values rounded to whole units, which are still stored as floats."""
    # Adding slightly over one half stops rounding errors from separating equal values that lie
    # exactly between two units.
    units: Expectations = np.floor(values * UNITS_PER_ONE + 0.50001)
    return units

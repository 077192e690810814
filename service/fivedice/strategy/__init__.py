"""Exact odds and best play, computed from the same rules that the referee applies.

This package is numerical code only. It is given rules and arrays, and opens no file. Each of its
four groups imports only those before it, and has a map of its modules in its `__init__.py`:

induction  best play within one turn, given what each hand is worth at its end
solver     a ruleset as a graph, and the expected points still to come from each of its states
coaching   advice, forecasts, goals, reviews and bots, for one card or one game
batch      many one-player games at once

Three terms recur. The *value* of a situation is what the player can expect from it with best play:
a number of points or, with a goal, the probability of meeting it. To *play for points* is to
maximise the expected final total. A *unit* is a ten-thousandth of a point, or of a probability of
1. The values in advice and reviews are rounded to whole units.

An array's shape is given by naming its axes, so an array of shape (moves, states) has a row for
each move and a column for each state. `arrays` names the types of array.
"""

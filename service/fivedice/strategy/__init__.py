"""Exact odds and best play, computed from the same rules that the referee applies.

This package is numerical code only. It is given rules and arrays, and opens no file. Its modules
build on each other in this order, which is also the best order in which to read them:

arrays     the names of the array types
keep_rows  arrays with a row for each keep, and the steps that move values between their rows
turn       the backward induction over the three throws of a turn
one_card   faster forms of the steps in `keep_rows`, for a single card
odds       exact fractions for one turn
masks      one integer for a card's filled boxes, and for the other facts that the rules read
states     a number for each *state*, which is all that matters about a card between turns
moves      a number for each way to end a turn
graph      which state each move leads to, and what it gains (`extra_yahtzees` is part of it)
solver     the expected points still to come from every state
solved     the interface through which callers supply a ruleset's tables
advice     the value of each choice in a turn
policy     how a turn ends when the advice is followed
survival   the probability of each number of points still to come (`recent` caches some results)
forecast   the probability of each final total of a card, and of winning
goal       play for a target or against opponents (`endgame` is its exact method)
contest    advice and win probabilities for the players of one game
review     what was luck and what was lost in a played game
bots       players that follow the advice more or less closely
numbering  numbers for hands and actions, for the three modules that follow
batch      many games at once, played on the graph's transitions
best_play  the values of many positions, many perfect games, and the exact mean of each box
losses     what each decision of many played games lost

Three terms recur. The *value* of a situation is what the player can expect from it with best play:
a number of points or, with a goal, the probability of meeting it. To *play for points* is to
maximise the expected final total. A *unit* is a ten-thousandth of a point, or of a probability of
1. The values in advice and reviews are rounded to whole units.

An array's shape is given by naming its axes, so an array of shape (moves, states) has a row for
each move and a column for each state.
"""

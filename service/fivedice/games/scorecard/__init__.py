"""Whole scorecard games. Each module imports only those above it in this list.

shapes, columns       which hands fit a shape; a column, and a difference
boxes, rules          a ruleset as a value
rulesets              rules as data: their keys, their files and the catalogue
fields                the parts that requests and arguments share
checks, drawing       whether a card is possible, and how it is laid out as text
card                  a `Card`, with its totals and its JSON form
moves, points         what may be written on a card, by dice or by points
turn, steps           a `Turn`, and the ways in which it goes on
log                   one player's turns, as a log gives them
actions, game         one step of a game in its JSON form, and a `Game`

The methods of `Card`, `Turn` and `Game` are public, and check their arguments. The functions beside
them are internal, and trust that theirs are in range.
"""

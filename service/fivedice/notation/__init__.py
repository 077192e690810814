"""Reads dice as people type and save them, for the routes and the commands alike.

`rolls` knows how dice and positions are spelled, and reads one hand or roll sequence from a text.

A *file of turns* has a hand or a turn in each row, where a turn is a roll sequence and any rerolls.
Nothing here picks the likelier of two readings. `verdicts.TurnFile` puts these steps together:

1. `records` splits the bytes into *records*. A record is a line, or several if a quoted cell wraps.
2. `header` finds the header, if there is one. `names` says what the names in it mean.
3. `columns` settles which columns hold the dice and the rerolls.
4. `rows` reads the dice and the rerolls of each row, and `unused` accounts for its other cells.
"""

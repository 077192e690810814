"""Reads and writes dice as people type and save them, for the routes and the commands alike.

`rolls` reads one hand or turn from a short text. A *file of turns* has a hand or a turn in each
row, and is read in four steps, which `verdicts.TurnFile` puts together:

1. `decoding` turns its bytes into text.
2. `records` splits the text into CSV records.
3. `layout` reads the top of the file, once, to settle where a row's dice and rerolls are. It asks
   `header` what the names of the columns mean.
4. `rows` reads each remaining record by that layout.
"""

"""Reads and writes dice as people type and save them, for the routes and the commands alike.

`rolls` reads a hand (5 dice) or a roll sequence (15) from a short text. `dialogue` has the lines
of the keyboard game, and `cases` has test cases for programs that play that game.

A *file of turns* has a hand or a turn in each row, where a turn is a roll sequence and any rerolls.
It is read in four steps, which `verdicts.TurnFile` puts together:

1. `decoding` turns its bytes into text.
2. `records` splits the text into *records*. A record is a line, or several if a quoted cell wraps.
   A *row* is a record that holds dice, unlike a header, a title or a comment.
3. `layout` reads the top of the file, once, to settle where a row's dice and rerolls are. It asks
   `header` what the names of the columns mean, and `row_names` whether the rows start with a cell
   that the header leaves out.
4. `rows` reads each row by that layout. With no header, `row_names` also watches for row numbers.
"""

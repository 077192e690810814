"""Tests other people's programs.

`yahtzee` and `bunko` are the two programming assignments, in the form that `assignment` defines.
`terminal` runs a program once, and `processes` times and ends it. `marking` runs every case for a
class, and `report` words the results. `vectors` stands apart: it lists right answers for anyone's
scorer of a scorecard game.
"""

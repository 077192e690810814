"""Tests other people's programs. `marking` grades a class, by these steps:

1. `submissions` finds the students in a folder or an export, whose zip files `archives` unpacks.
2. `workspace` keeps a copy of each, in which `programs` finds what to run, with help from `java`.
3. A `shell` in the `sandbox` runs it for each case, on a `terminal`. `processes` times and ends it.
4. The assignment judges the runs. `yahtzee` and `bunko` are the two, in the form that `assignment`
   defines. `yahtzee_marks` judges the first, from what `transcript` reads in its output.
5. `report` words the marks for people, and `exports` for other programs.

`vectors` stands apart: it lists right answers for anyone's scorer of a scorecard game.
"""

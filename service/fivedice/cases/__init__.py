"""The inputs that expose a wrong program, with one module for each game.

The contract tests deliver them over HTTP, the grader through a terminal, and `fivedice cases` as
files. They are the same on every run. None holds a right answer: the games give those.
"""

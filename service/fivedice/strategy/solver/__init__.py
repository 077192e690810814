"""A ruleset as a graph, and its solution. In reading order:

masks           one integer for a card's filled boxes, and for the other facts that the rules read
states          a number for each *state*, which is all that matters about a card between turns
moves           a number for each way to end a turn
graph           which state each move leads to, and what it gains
extra_yahtzees  the part of that which concerns five alike
solver          the expected points still to come from every state
table_source    the interface through which callers supply a ruleset's tables
"""

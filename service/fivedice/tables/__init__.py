"""A cache of solved tables. A table comes from memory, or from disk, or is computed on the spot.

table.py            what identifies one table
forecast_format.py  the compressed contents of a forecast table
store.py            a ruleset's tables, as handlers and commands use them
memory.py           the tables that a process has loaded
folder.py           the cache folder and its files
background.py       a service's store, which computes on background threads
limits.py           the conditions on which rules are solved
estimate.py         the memory that a build will need
reporting.py        the progress bar and the log
"""

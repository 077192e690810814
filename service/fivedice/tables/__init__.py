"""Solved tables: their format, the cache that holds them, and the process that builds them.

store.py             a ruleset's tables, as handlers and commands use them
memory.py            the tables that a process has loaded
table.py             what identifies one table, and where its file may lie
files.py             the checksummed file that holds a table
*_format.py          the contents of each kind of table
cache.py             the cache's folders, and the limit on their size
builds.py            starts a builder for a missing table, and reports how it ended
build_queue.py       the order of builds, which all processes that use a cache folder share
builder.py           the subprocess that waits for its turn and builds one table
catalogue_builds.py  builds all the tables of a catalogue
limits.py            the conditions on which a request's rules are solved
estimate.py          the memory that a build will need
reporting.py         the progress bar and the log
errors.py            the reasons why a table is unavailable
"""

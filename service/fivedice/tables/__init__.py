"""Solved tables as files: their format, where they are kept and how they are built."""

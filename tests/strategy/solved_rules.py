"""Solved tables, for tests that call `strategy` directly."""

from fivedice.app import Settings


def built_in_tables(ruleset_id):
    return Settings().table_store().by_id[ruleset_id]

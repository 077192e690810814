"""Rules as data: the language that files and requests share, and the built-in files."""

from collections.abc import Iterable

from fivedice.wording import listed

# The order of the built-in rulesets. Any other file here follows, alphabetically.
ORDER = (
    "yahtzee",
    "yahtzee_free_joker",
    "yatzy",
    "yacht",
    "yahtzee_no_extras",
    "yacht_clubhouse",
    "generala",
)

_MOST_IDS_LISTED = 30


def listed_ids(ruleset_ids: Iterable[str], joiner: str = "and") -> str:
    """Ruleset ids for a message, which stays short even if a folder has thousands."""
    ids = list(ruleset_ids)
    if len(ids) > _MOST_IDS_LISTED:
        ids[_MOST_IDS_LISTED:] = [f"{len(ids) - _MOST_IDS_LISTED:,} more"]
    return listed(ids, joiner)

"""Rules as data: the language that files and requests share, and the built-in files."""

# The order of the built-in rulesets. Any other file here follows, alphabetically.
ORDER = (
    "yahtzee",
    "yahtzee_free_joker",
    "yatzy",
    "yacht",
    "yahtzee_no_extras",
    "yacht_clubhouse",
    "generala",
    "triple_yahtzee",
    "yamb",
)

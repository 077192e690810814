"""Tests a service against the installed contract.

A *case* is one request. A *check* is a list of cases, which pass or fail as one line of the report.

case        a case, and its right reply, which is usually what the installed service answers
comparing   how a reply may differ from the right one
deployment  sends cases to the service under test, through `connection`, with its `headers`
check       runs one check, and describes its failure
running     every check, in the order of the report
examples, one_turn, bunko, scorecards, whole_games, coach, ranges
            the checks, which put the inputs of `fivedice.cases` into requests
rulesets    the rules that the checks of the scorecard routes go through
fuzzing     runs Schemathesis, with `hooks` and `real_ids`
"""

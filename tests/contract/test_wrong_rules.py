"""A service that plays a built-in ruleset a little wrongly fails on each route that applies it."""

import pytest

from fivedice.app import Catalogue, Settings, create_app
from fivedice.contract.case import reply_of
from fivedice.contract.comparing import differences
from fivedice.contract.running import rule_checks
from fivedice.web.interface import CONTRACT
from tests.house_rules import save

ON_A_MOVE = ["options", "moves", "games", "play"]
ON_A_CARD = [*ON_A_MOVE, "totals"]
# The ruleset, the place in its rules, the wrong value, and the routes that must notice.
BUGS = [
    ("yatzy", ["upper_bonus", "points"], 35, ON_A_CARD),
    ("yatzy", ["upper_bonus", "threshold"], 64, ON_A_CARD),
    ("yahtzee", ["upper_bonus", "threshold"], 62, ON_A_CARD),
    ("yahtzee", ["extra_yahtzee", "bonus_after_zero"], True, ON_A_CARD),
    ("yahtzee", ["extra_yahtzee", "most_bonuses"], 3, ON_A_CARD),
    ("yahtzee", ["extra_yahtzee", "after_zero"], False, ON_A_MOVE),
    ("yahtzee", ["extra_yahtzee", "joker"], "free", ON_A_MOVE),
    ("yahtzee_free_joker", ["extra_yahtzee", "joker"], "wild", ON_A_MOVE),
    ("yahtzee_no_extras", ["extra_yahtzee"], {"box": "yahtzee", "joker": "free"}, ON_A_MOVE),
    ("yacht", ["upper_bonus"], {"threshold": 63, "points": 35}, ON_A_CARD),
    ("generala", ["boxes", -1, "needs"], "", ON_A_CARD),
    ("triple_yahtzee", ["columns", 2, "times"], 2, ON_A_CARD),
    ("triple_yahtzee", ["upper_bonus", "threshold"], 64, ON_A_CARD),
    ("yamb", ["difference"], {"high": "max", "low": "min"}, ON_A_CARD),
    ("yamb", ["columns", 0, "order"], "free", ON_A_CARD),
    ("yamb", ["columns", 1, "order"], "free", ON_A_CARD),
    ("yamb", ["columns", 3, "announced"], False, ["play"]),
]


def changed(value, place, new):
    if not place:
        return new
    copy = value.copy()
    copy[place[0]] = changed(value[place[0]], place[1:], new) if place[1:] else new
    return copy


@pytest.mark.slow
@pytest.mark.parametrize(("ruleset", "place", "wrong", "routes"), BUGS, ids=str)
def test_each_route_notices(tmp_path, definitions, ruleset, place, wrong, routes):
    save(tmp_path, **{ruleset: changed(definitions[ruleset], place, wrong)})
    app = create_app(Settings(Catalogue(tmp_path), access_log=False))
    for route in routes:
        checks = rule_checks(CONTRACT.only([f"/v1/scorecards/{route}"]))
        cases = (c for check in checks if check.name.endswith(f" {ruleset}") for c in check.cases())
        found = (d for case in cases for d in differences(case, reply_of(app, case)))
        # /play also repeats the rules, which would give the change away without any play.
        rules = ("boxes",), ("upper_bonus",), ("extra_yahtzee",), ("columns",), ("difference",)
        assert any(difference.location[:1] not in rules for difference in found), route

"""The checks of the coach's routes, as far as their right replies are known without solving."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle

from fivedice.cases.scorecard import whole_games
from fivedice.contract.case import Case, json_reply
from fivedice.contract.check import Check
from fivedice.contract.ranges import refused_alike
from fivedice.contract.rulesets import Body, built_ins
from fivedice.contract.scorecards import IMPOSSIBLE_CARDS, position
from fivedice.contract.whole_games import PLAY, keeps_and_ranks, log_of
from fivedice.dice import FIVE_ALIKE, HANDS
from fivedice.games.scorecard.moves import legal_moves

_ODDS = "/v1/scorecards/odds"
_ADVICE = "/v1/scorecards/advice"
_FORECASTS = "/v1/scorecards/forecasts"
_REVIEWS = "/v1/scorecards/reviews"


def checks() -> Iterator[Check]:
    yield Check(_ODDS, "Every hand", _odds)
    # These two also wait for a deployment that is still solving, so that Schemathesis meets no 503.
    yield Check(_ADVICE, "Every hand in a card's last box", _last_boxes)
    yield Check(_FORECASTS, "Every table is there", _tables)
    yield Check(_ADVICE, "Impossible and full cards", _advice_for_bad_cards)
    yield Check(_FORECASTS, "Impossible cards", _forecasts_of_bad_cards)
    yield Check(_REVIEWS, "Illegal logs", _reviews_of_bad_logs)
    needing_tables: dict[str, Body] = {
        _ADVICE: {"card": {}},
        _FORECASTS: {"cards": [{}]},
        _REVIEWS: log_of([]),
        PLAY: {"players": [{"name": "P1", "bot": "easy"}], "seed": "lucky"},
    }
    for path, body in needing_tables.items():
        yield Check(path, "Rules with columns are not solved", partial(_unsolved, path, body))


def _odds() -> Iterator[Case]:
    """Several keeps may attain the best probability, so only that is compared."""
    throws = zip(cycle(built_ins()), HANDS, cycle([0, 1, 0, 2]))
    bodies = [
        fields | {"dice": hand[::-1], "rerolls_left": left} for (_, fields), hand, left in throws
    ]
    for body in bodies:
        case = Case(_ODDS, body)
        boxes = [
            {key: box[key] for key in ("box", "probability")} for box in case.right_value()["boxes"]
        ]
        yield Case(_ODDS, body, json_reply({"boxes": boxes}))


def _last_boxes() -> Iterator[Case]:
    """With one box open and no reroll left, the expected total is the final one."""
    solvable = [named for named in built_ins() if named.ruleset.solvable]
    lasts = [
        (fields, game[-2].card) for ruleset, fields in solvable for game in whole_games(ruleset)
    ]
    for (fields, card), hand in [*zip(cycle(lasts), HANDS), *zip(lasts, cycle(FIVE_ALIKE))]:
        (move,) = legal_moves(card, hand)
        choice = {"box": move.box.id, "points": move.points}
        wanted = {"dice": hand, "expected_total": card.total + move.gain, "choices": [choice]}
        yield Case(_ADVICE, fields | position(card, hand) | {"rerolls_left": 0}, json_reply(wanted))


def _tables() -> Iterator[Case]:
    for ruleset, fields in built_ins():
        if ruleset.solvable:
            yield Case(_FORECASTS, fields | {"cards": [{}]}, json_reply({"cards": [{"win": 1}]}))


def _advice_for_bad_cards() -> Iterator[Case]:
    for body in IMPOSSIBLE_CARDS:
        yield Case(_ADVICE, body)
        yield Case(_ADVICE, body | {"card": {}, "opponents": [{}, body["card"]]})
    ruleset, fields = built_ins()[0]
    full = whole_games(ruleset)[0][-1].card
    yield Case(_ADVICE, fields | position(full, HANDS[1], throw=1))


def _forecasts_of_bad_cards() -> Iterator[Case]:
    for body in IMPOSSIBLE_CARDS:
        yield Case(_FORECASTS, {"ruleset": body["ruleset"], "cards": [{}, body["card"]]})


def _reviews_of_bad_logs() -> Iterator[Case]:
    yield from refused_alike(_REVIEWS, lambda: list(keeps_and_ranks()))
    log = [{"box": box_id, "points": 0} for box_id in ("ones", "twos", "threes")]
    # To be judged by who wins, the players must have taken their turns in rotation.
    for counts in (0, 1), (2, 0), (3, 1), (1, 0, 1), (2, 1, 2), (2, 2, 0), (1, 1, 2), (2, 2, 1, 2):
        logs = log_of(*(log[:count] for count in counts))
        yield Case(_REVIEWS, {"ruleset": "yacht", "goal": "win", **logs})
    for counts in (0, 0), (1, 0), (1, 1), (2, 1), (2, 2, 1), (2, 1, 1):
        logs = log_of(*(log[:count] for count in counts))
        body = {"ruleset": "yacht", "goal": "win", **logs}
        yield Case(_REVIEWS, body, json_reply({"ruleset": "yacht"}))


def _unsolved(path: str, body: Body) -> Iterator[Case]:
    return (Case(path, fields | body) for ruleset, fields in built_ins() if not ruleset.solvable)

"""The checks of the routes that referee whole games: logs, and `/play`."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle, product

from fivedice.cases import turns
from fivedice.cases.cards import NO_SUCH_ID
from fivedice.cases.scorecard import Attempt, few_attempts, whole_games
from fivedice.cases.turns import Json
from fivedice.contract.case import Case
from fivedice.contract.check import Check
from fivedice.contract.rulesets import Body, for_all_rules, for_built_ins, house_rules
from fivedice.dice import HANDS, five_alike
from fivedice.games.scorecard.boxes import THROW_NUMBERS
from fivedice.games.scorecard.card import column_of
from fivedice.games.scorecard.rules import Ruleset
from fivedice.games.scorecard.rulesets.catalogue import built_in

LOGS = "/v1/scorecards/games"
PLAY = "/v1/scorecards/play"

_FORMS: list[turns.Form] = ["throws", "points", "dice"]
_HAND = [2, 3, 3, 5, 6]
_OTHER = [1, 3, 3, 4, 4]


def checks() -> Iterator[Check]:
    yield from for_all_rules(LOGS, "Whole games, and each rule by points", _logs)
    yield from for_built_ins(LOGS, "Each rule by dice", _logs_by_dice)
    yield Check(LOGS, "Every hand", _logs_of_every_hand)
    yield Check(LOGS, "Keeps and ranks", keeps_and_ranks)
    yield from for_all_rules(PLAY, "Whole games", _games_with_real_dice)
    yield from for_built_ins(PLAY, "Each rule of a card", _games_at_each_rule)
    yield from for_built_ins(PLAY, "Seeded games", _seeded_games)
    yield Check(PLAY, "Every hand", _throws_of_every_hand)
    yield Check(PLAY, "Each action at each point of a turn", _actions)
    yield Check(PLAY, "Announcements", _announcements)
    for path in LOGS, PLAY:
        yield Check(
            path, "Each throw, and the longest game", partial(_longest_and_each_throw, path)
        )


def log_of(*logs: Sequence[Json]) -> Body:
    return {"players": [{"name": f"P{n}", "turns": log} for n, log in enumerate(logs, 1)]}


def _play(actions: Sequence[Json], players: int = 1, seed: str | None = None) -> Body:
    seats = [{"name": f"P{number + 1}"} for number in range(players)]
    return {"players": seats, "actions": actions, **({"seed": seed} if seed else {})}


def _whole_logs(ruleset: Ruleset) -> list[list[Json]]:
    """Each planned game in one of the three forms, and at least one game in each form."""
    games = whole_games(ruleset)
    return [
        [turns.logged(turn, form) for turn in game[-1].turns]
        for _, game, form in zip(range(max(len(games), 3)), cycle(games), cycle(_FORMS))
    ]


def _earlier_turns(attempt: Attempt) -> list[Json]:
    return list(map(turns.logged, attempt.stage.turns))


def _by_dice(attempt: Attempt) -> Json:
    return turns.by_dice(attempt.hand, attempt.throw, attempt.box)


def _by_points(attempt: Attempt) -> Iterator[Json]:
    """An attempt by its points: as they are, one more, and wrongly flagged."""
    (card, _), hand, throw, box, _ = attempt
    rules = column_of(card, box.column.id).ruleset
    (points,) = rules.points(card.scores, hand, [box], throw)
    is_extra = turns.is_extra_yahtzee(card, hand, box)
    yield turns.by_points(box, points, is_extra)
    if five_alike(hand) and box in rules.legal_boxes(card.scores, hand):
        yield turns.by_points(box, points + 1, is_extra)
        yield turns.by_points(box, points, not is_extra)


def _logs(ruleset: Ruleset) -> Iterator[Body]:
    whole = _whole_logs(ruleset)
    yield from map(log_of, whole)
    yield from (log_of([*log, log[0]]) for log in whole[:3])  # a turn too many
    yield log_of(*whole[:3])
    yield log_of(whole[0], whole[1][:-1])
    for attempt in few_attempts(ruleset):
        yield from (log_of([*_earlier_turns(attempt), last]) for last in _by_points(attempt))


def _logs_by_dice(ruleset: Ruleset) -> Iterator[Body]:
    for attempt in few_attempts(ruleset):
        yield log_of([*_earlier_turns(attempt), _by_dice(attempt)])


def _as_actions(ruleset: Ruleset, log: Sequence[Json]) -> list[Json]:
    return [action for turn in log for action in turns.as_actions(turn, ruleset)]


def _games_with_real_dice(ruleset: Ruleset) -> Iterator[Body]:
    whole = _whole_logs(ruleset)
    for log in *whole, [*whole[0], whole[0][0]]:
        yield _play(_as_actions(ruleset, log))
    rotation = [turn for round_ in zip(*whole[:3], strict=True) for turn in round_]
    for length in 0, 1, 2, 3, 4, len(rotation) - 1, len(rotation):
        yield _play(_as_actions(ruleset, rotation[:length]), players=3)


def _games_at_each_rule(ruleset: Ruleset) -> Iterator[Body]:
    for attempt, has_dice in zip(few_attempts(ruleset), cycle([True, True, False])):
        earlier = _as_actions(ruleset, _earlier_turns(attempt))
        last = _by_dice(attempt) if has_dice else next(_by_points(attempt))
        yield _play([*earlier, *turns.as_actions(last, ruleset)])
        if attempt.box.face and attempt.hand.count(attempt.box.face) == 5:
            # This shows the options, and whether the next bonus is within reach.
            yield _play([*earlier, {"dice": attempt.hand}])


def _seeded_games(ruleset: Ruleset) -> Iterator[Body]:
    for players, seed in (1, "lucky"), (2, "caf\u00e9/1"):
        actions = turns.seeded_actions(ruleset, players, seed)
        for length in sorted({*range(0, 7, players), len(actions) - 1, len(actions)}):
            yield _play(actions[:length], players, seed)
        yield _play([*actions, {"keep": []}], players, seed)


def _longest_and_each_throw(path: str) -> Iterator[Case]:
    def case(fields: Body, log: list[Json], actions: list[Json]) -> Case:
        return Case(path, fields | (log_of(log) if path == LOGS else _play(actions)))

    ruleset, fields = house_rules()[0]
    for throw in THROW_NUMBERS:
        log = [turns.by_dice((1, 2, 3, 4, 6), throw, ruleset.by_id["early"])]
        yield case(fields, log, _as_actions(ruleset, log))
    columns = [{"id": f"c{number}"} for number in range(8)]
    rules = {"columns": columns, "boxes": [{"id": "six_pair", "fits": ["66???"], "points": 1}]}
    box_ids = [*built_in()["yatzy"].by_id, "six_pair"]
    log = [{"dice": _HAND, "box": f"{c['id']}.{box}"} for c, box in product(columns, box_ids)]
    for whole in log, [*log, log[0]]:
        yield case({"ruleset": "yatzy", "rules": rules}, whole, whole)


def _logs_of_every_hand() -> Iterator[Case]:
    for hand, box in zip(HANDS, cycle(built_in()["yatzy"].boxes)):
        yield Case(LOGS, {"ruleset": "yatzy", **log_of([turns.by_throws(hand, 3, box)])})


def _throws_of_every_hand() -> Iterator[Case]:
    for hand, ruleset in zip(HANDS, cycle(["yahtzee", "yatzy", "generala"])):
        yield Case(PLAY, {"ruleset": ruleset, **_play([{"dice": hand[::-1]}])})


def keeps_and_ranks() -> Iterator[Case]:
    def case(*logs: Sequence[Json]) -> Case:
        return Case(LOGS, {"ruleset": "yahtzee", **log_of(*logs)})

    # Both hands have 3 3, only the first has 2, only the second has 4, and neither has 3 3 3.
    for keep in None, [], [3], [3, 3], [2], [4], [3, 3, 3], [3, 2], _HAND:
        thrown = {"dice": _HAND} if keep is None else {"dice": _HAND, "keep": keep}
        for before in [], [{"dice": _OTHER, "keep": []}]:
            yield case([{"throws": [*before, thrown, {"dice": _OTHER}], "box": "chance"}])
            yield case([{"throws": [*before, thrown], "box": "chance"}])
    low, high = {"points": 1, "box": "ones"}, {"points": 2, "box": "ones"}
    for logs in product([[], [low], [high]], repeat=3):
        yield case(*logs)
    yield case([low], [{"points": 0, "box": "twos"}, low, high])
    yield case([{"dice": _HAND, "box": NO_SUCH_ID}])
    yield Case(LOGS, {"ruleset": NO_SUCH_ID, **log_of([])})


def _actions() -> Iterator[Case]:
    """Legal or not, after none to three throws of real dice, and one to three of a seed's."""
    real: list[Json] = [{"dice": _HAND}, *[{"keep": [], "dice": _HAND}] * 2]
    by_points: Json = {"box": "ones", "points": 1}
    anywhere: list[Json] = [{}, {"box": "ones"}, {"dice": _OTHER}, {"keep": [3], "dice": _OTHER}]
    anywhere += [{"box": "ones", "dice": _OTHER}, by_points, by_points | {"extra_yahtzee": False}]
    for throws, action in product(range(4), anywhere):
        yield Case(PLAY, {"ruleset": "yahtzee", **_play([*real[:throws], action])})
    after_one: list[Json] = [
        {"keep": keep, "dice": _OTHER} for keep in ([2], [4], [3, 3], [3, 3, 3])
    ]
    after_one += [{"keep": [3]}, {"keep": [3], "box": "ones"}, {"box": NO_SUCH_ID}]
    for action in after_one:
        yield Case(PLAY, {"ruleset": "yahtzee", **_play([real[0], action])})
    whole_turn: list[Json] = [{"points": 1}, {"box": NO_SUCH_ID, "points": 1}]
    whole_turn += [by_points | {"dice": [1, 2, 3, 4, 5]}, by_points | {"keep": []}]
    whole_turn += [{"box": "ones", "extra_yahtzee": True}]
    for action in whole_turn:
        yield Case(PLAY, {"ruleset": "yahtzee", **_play([action])})
    # The seed's first throw is 3 3 4 6 6.
    seeded: list[list[Json]] = [[{"keep": []}] * count for count in (1, 2, 3)]
    seeded += [[{"keep": keep}] for keep in ([6, 6], [6, 6, 6], [1], [3, 3, 4, 6, 6])]
    seeded += [[{}], [{"dice": _HAND}], [{"keep": [3], "dice": _HAND}], [by_points]]
    seeded += [[{"box": "ones", "extra_yahtzee": True}], [{"keep": [3], "box": "ones"}]]
    for actions in seeded:
        yield Case(PLAY, {"ruleset": "yahtzee", **_play(actions, seed="lucky")})
    for players in range(1, 9):
        yield Case(PLAY, {"ruleset": "yacht", **_play([{"box": "ones"}] * players, players, "7")})
    yield Case(PLAY, {"ruleset": NO_SUCH_ID, **_play([])})


def _announcements() -> Iterator[Case]:
    throw: Json = {"dice": _HAND}
    reroll: Json = {"keep": [3], "dice": _OTHER}
    named = reroll | {"announce": "announced.max"}
    boxes = [{"box": box_id} for box_id in ("announced.max", "announced.min", "free.max")]
    games: list[list[Json]] = [
        [*start, *end]
        for start in ([throw], [throw, reroll], [throw, named], [throw, named, reroll])
        for end in ([], [named], *([box] for box in boxes))
        if not (len(start) == 3 and end == [named])  # which would have two faults
    ]
    games += [[throw, reroll | {"announce": box_id}] for box_id in ("free.max", NO_SUCH_ID)]
    games += [[throw | {"announce": "announced.max"}], [throw | boxes[0], throw, named]]
    games += [[throw | boxes[0]], [{"box": "announced.max", "points": 20}]]
    for actions in games:
        yield Case(PLAY, {"ruleset": "yamb", **_play(actions)})
    # With only announced boxes open, a reroll must name one.
    others = whole_games(built_in()["yamb"])[0][-1].turns
    filled = [turns.logged(turn, "points") for turn in others if not turn.move.box.column.announced]
    for end in [], [reroll], [named], [named, reroll], [boxes[0]]:
        yield Case(PLAY, {"ruleset": "yamb", **_play([*filled, throw, *end])})
    yield Case(PLAY, {"ruleset": "yahtzee", **_play([throw, reroll | {"announce": "ones"}])})

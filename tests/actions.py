"""Random legal games for /v1/scorecards/play, made with the naive reading of the rules."""

from typing import NamedTuple

from tests.house_rules import random_game, with_varied_scoring
from tests.reference import bunko, scorecard
from tests.reference import house_rules as naive
from tests.support import throw

NAMES = ["North", "South", "East", "West", "Up", "Down", "Left", "Right"]


class Position(NamedTuple):
    """How a game stands before an action."""

    player: int
    number: int
    dice: list | None
    throws: int
    scores: dict


def seats(*bots):
    """One player for each argument, which is a bot's level or None."""
    return [{"name": NAMES[n]} | ({"bot": bot} if bot else {}) for n, bot in enumerate(bots)]


def under(rules):
    """The fields that ask for a whole definition."""
    return {"ruleset": "yacht", "rules": rules | {"without": scorecard.boxes("yacht")}}


def random_rules(rng, most_boxes):
    return with_varied_scoring(rng, random_game(rng, most_boxes))


def roll_sequence(seed, player, number):
    return bunko.seeded_dice(f"{seed}/{player + 1}/{number}", blocks=2)[:15]


def random_actions(rng, rules, players, seed=None):
    """The actions of a whole game, and the position before each of them."""
    actions = []
    positions = []
    cards = [{} for _ in range(players)]
    for number in range(1, len(rules["boxes"]) + 1):
        for player, scores in enumerate(cards):
            rolls = seed and roll_sequence(seed, player, number)
            for action, dice, throws in _random_turn(rng, rules, scores, rolls):
                actions.append(action)
                positions.append(Position(player, number, dice, throws, dict(scores)))
            # A turn given by its final dice has no throws before it, and counts as the third.
            points, _ = naive.moves(rules, scores, dice or action["dice"], throws or 3)
            scores[action["box"]] = points[action["box"]]
    return actions, positions


def _random_turn(rng, rules, scores, rolls):
    """Yields each action, with the dice and the number of throws before it."""

    def box_for(dice):
        return rng.choice(list(naive.moves(rules, scores, dice)[0]))

    if rolls:
        dice = sorted(rolls.pop(0) for _ in range(5))
    else:
        dice = sorted(throw(rng, five_alike=0.3))
        if rng.random() < 0.3:
            yield {"dice": dice, "box": box_for(dice)}, None, 0
            return
        yield {"dice": dice}, None, 0
    last = rng.randint(1, 3)
    for throws in range(1, last):
        keep = sorted(rng.sample(dice, rng.randint(0, 5)))
        if rolls:
            following = sorted(keep + [rolls.pop(0) for _ in range(5 - len(keep))])
            yield {"keep": keep}, dice, throws
        else:
            following = sorted(throw(rng, keep, five_alike=0.3))
            yield {"keep": keep, "dice": following}, dice, throws
        dice = following
    yield {"box": box_for(dice)}, dice, last


def log_of(state, body):
    """The request for /games or /reviews that holds a game's finished turns."""
    players = [{"name": player["name"], "turns": player["turns"]} for player in state["players"]]
    return {key: body[key] for key in ("ruleset", "rules") if key in body} | {"players": players}

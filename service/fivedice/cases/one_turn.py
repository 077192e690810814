"""Turns of one-turn Yahtzee: which dice to reroll, and values that expose a wrong deal."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations, count, cycle, islice, pairwise, permutations, product, takewhile
from typing import NamedTuple

from fivedice.cases.throws import shuffled
from fivedice.dice import HANDS, POSITIONS, Hand, hand_of, seeded_dice
from fivedice.games.one_turn import DICE_PER_TURN, REROLLS, DealtTurn, deal_turn

Positions = Sequence[int]  # empty for a pass
Rerolls = Sequence[Positions]

# What a program can get wrong as it deals. `_wrongly_dealt` makes each mistake.
MISTAKES = (
    "skips the first reroll",
    "skips the second reroll",
    "stops at a pass",
    "counts positions from 0",
    "keeps the dice that it should reroll",
    "reads only the first position",
    "stops where the positions stop ascending",
    "does not sort before the first reroll",
    "does not sort before the second reroll",
    "sorts after each new die",
    "starts each reroll at the sixth value",
    "gives each reroll five values of its own",
    "skips a value for each kept die",
)
_MOST_TRIES = 30


class TurnCase(NamedTuple):
    """A roll sequence, and the positions of both rerolls."""

    rolls: list[int]
    rerolls: Rerolls

    @property
    def dealt(self) -> DealtTurn:
        return deal_turn(self.rolls, self.rerolls)


@cache
def every_turn() -> list[TurnCase]:
    """A turn for each of the 1,024 pairs of rerolls, with the fewest positions first."""
    dice = seeded_dice("every turn")
    orders = [
        cycle(permutations(positions))
        for size in range(6)
        for positions in combinations(POSITIONS, size)
    ]
    pairs = [[next(first), next(second)] for first, second in product(orders, repeat=REROLLS)]
    pairs.sort(key=lambda pair: sum(map(len, pair)))
    return [exposing_turn(pair, dice) for pair in pairs]


@cache
def turns_of_every_hand() -> list[TurnCase]:
    """A turn that ends on each of the 252 hands, and neither starts on it nor is on it midway."""
    dice = seeded_dice("every hand")
    turns = []
    for last in shuffled(HANDS):
        first_two = ([*islice(dice, 10)] for _ in count())
        before = next(r for r in first_two if hand_of(last) not in (hand_of(r[:5]), hand_of(r[5:])))
        turns.append(TurnCase(before + last, [tuple(POSITIONS)] * REROLLS))
    return turns


def few_rerolls() -> list[Rerolls]:
    """43 pairs of rerolls, for a program that is too slow for all of them.

    They have every set of positions in each reroll, and every two sizes of set but two passes.
    """
    sets = [[cycle(combinations(POSITIONS, size)) for size in range(6)] for _ in range(REROLLS)]
    # There are ten sets of two and ten of three, so those sizes need four more turns each.
    sizes = sorted([*product(range(6), repeat=2), *product((2, 3), (2, 3, 2, 3))])
    return [[next(sets[0][first]), next(sets[1][second])] for first, second in sizes[1:]]


def turns_ending(
    rerolls: Rerolls, dice: Iterator[int], wanted: Callable[[Hand], bool]
) -> Iterator[TurnCase]:
    """Endless turns with these rerolls that end on a wanted hand. `dice` supplies the values."""
    while True:
        turn = TurnCase(list(islice(dice, DICE_PER_TURN)), rerolls)
        if wanted(turn.dealt.hand):
            yield turn


def exposing_turn(
    rerolls: Rerolls, dice: Iterator[int], wanted: Callable[[Hand], bool] = lambda _: True
) -> TurnCase:
    """Of the first few `turns_ending`, the one in which the most mistakes give another hand."""
    # With 15 different values, no mistake can end on the right hand by chance.
    different = [3, 15, 6, 12, 9, 1, 14, 2, 13, 4, 11, 5, 10, 7, 8]
    possible = exposed(TurnCase(different, rerolls))
    tried = []
    for turn in islice(turns_ending(rerolls, dice, wanted), _MOST_TRIES):
        tried.append((len(exposed(turn, possible)), turn))
        if tried[-1][0] == len(possible):
            break
    return max(tried, key=lambda entry: entry[0])[1]


def exposed(turn: TurnCase, mistakes: Sequence[str] = MISTAKES) -> list[str]:
    """Those of the mistakes that make this turn end on another hand."""
    right = turn.dealt.hand
    return [mistake for mistake in mistakes if _wrongly_dealt(turn, mistake) != right]


def _wrongly_dealt(turn: TurnCase, mistake: str) -> Hand:
    dice = turn.rolls[:5]
    used = 5
    for number, positions in enumerate(turn.rerolls):
        which = ("first", "second")[number]
        if mistake == "stops at a pass" and not positions:
            break
        if mistake == f"skips the {which} reroll":
            continue
        if mistake != f"does not sort before the {which} reroll":
            dice.sort()
        if mistake == "starts each reroll at the sixth value":
            used = 5
        if mistake == "gives each reroll five values of its own":
            used = 5 + 5 * number
        for position in _misread(positions, mistake):
            if mistake == "skips a value for each kept die":
                used = 4 + 5 * number + position
            dice[position - 1] = turn.rolls[used]
            used += 1
            if mistake == "sorts after each new die":
                dice.sort()
    return hand_of(dice)


def _misread(positions: Positions, mistake: str) -> Positions:
    match mistake:
        case "counts positions from 0":
            return [position % 5 + 1 for position in positions]
        case "keeps the dice that it should reroll":
            return [position for position in POSITIONS if position not in positions]
        case "reads only the first position":
            return positions[:1]
        case "stops where the positions stop ascending":
            rises = takewhile(lambda pair: pair[0] < pair[1], pairwise([0, *positions]))
            return [position for _, position in rises]
    return positions

"""The cases of the keyboard game of one-turn Yahtzee.

A run of a program ends on one hand, so 252 runs are the fewest that show every verdict. The cases
that test the input add none to those: they end on hands of two pairs, which are plentiful and
seldom misjudged. Every other hand is dealt at once, and each answer replaces its lowest die with
an equal one. So it ends alike whether the program rerolls rightly, never rerolls or cannot pass.
"""

from collections.abc import Callable, Sequence
from itertools import islice, pairwise

from fivedice.cases.one_turn import TurnCase, few_rerolls, turns_ending
from fivedice.cases.throws import Shuffler
from fivedice.dice import HANDS, Hand, pattern, seeded_dice, spaced
from fivedice.games.one_turn import CATEGORIES, DICE_PER_TURN, judge
from fivedice.grading import yahtzee_marks
from fivedice.grading.assignment import Assignment, case_name
from fivedice.grading.yahtzee_marks import PASSING, REROLLING, SPACING, WEIGHTS, KeyboardCase

_PLAIN_FILE = " ".join(["{}"] * DICE_PER_TURN) + "\n"
_Input = tuple[str, str, str]  # the line of the file, with a {} for each value, and two answers

_ODDLY_WRITTEN: dict[str, list[_Input]] = {
    "positions in any order": [
        (_PLAIN_FILE, "2 1", "5 3"),
        (_PLAIN_FILE, "5 1 3", "2 4 1"),
        (_PLAIN_FILE, "5 4 3 2 1", "3 5 1 4 2"),
    ],
    "spaces in the positions": [
        (_PLAIN_FILE, "1  3", "2  4  5"),
        (_PLAIN_FILE, "2     3 5", "1 2   4"),
        (_PLAIN_FILE, " 1 4", "  3"),
        (_PLAIN_FILE, "2 ", "1 5  "),
        (_PLAIN_FILE, "4", "  "),
    ],
    "spaces in the file": [
        (file, "1 2 3 4 5", "1 2 3 4 5")
        for file in (
            _PLAIN_FILE.replace(" ", "  "),
            _PLAIN_FILE.replace("{} {} {} ", "{}     {} {}   "),
            "  " + _PLAIN_FILE,
            _PLAIN_FILE.replace("\n", "  \n"),
            _PLAIN_FILE.rstrip(),
        )
    ],
}


def assignment() -> Assignment:
    """The same cases on every call."""
    dice = seeded_dice("keyboard game")
    shuffled = Shuffler()  # so that a sort meets the dice in every order
    unused = set(HANDS)

    def is_unused_two_pairs(hand: Hand) -> bool:
        return hand in unused and pattern(hand) == (2, 2, 1)

    def ending(
        kind: str, topic: str, given: _Input, wanted: Callable[[Hand], bool]
    ) -> KeyboardCase:
        """A case that ends on a wanted hand, and in which each reroll changes the dice."""
        rerolls = [[int(position) for position in answer.split()] for answer in given[1:]]
        turn = next(filter(_shows_each_reroll, turns_ending(rerolls, dice, wanted)))
        unused.discard(turn.dealt.hand)
        return _case(kind, topic, turn.rolls, given)

    of_input = []
    for first, second in few_rerolls():
        topic = REROLLING if first and second else PASSING
        given = _PLAIN_FILE, spaced(first), spaced(second)
        of_input.append(ending(topic, topic, given, is_unused_two_pairs))
    for kind, inputs in _ODDLY_WRITTEN.items():
        of_input += [ending(kind, SPACING, given, is_unused_two_pairs) for given in inputs]

    of_hands = []
    for category in CATEGORIES:
        *hands, kept = (hand for hand in sorted(unused) if judge(hand).category is category)
        for hand in hands:
            rolls = [*shuffled(hand), *[hand[0]] * 10]
            of_hands.append(_case(category.name, category.name, rolls, (_PLAIN_FILE, "1", "1")))
        # From these, a program that crashes on every reroll still earns its marks for the hands.
        rolls = [*shuffled(kept), *islice(dice, 10)]
        of_input.append(_case("passing twice", PASSING, rolls, (_PLAIN_FILE, "", "")))

    # A program may sort only for show, or score the first roll. Chance alone would hide that.
    of_both = [
        ending("scoring after a reroll", REROLLING, (_PLAIN_FILE, "2 4", "1 3 5"), category.fits)
        for category in CATEGORIES[:-1]
    ]
    return Assignment(of_hands + of_input + of_both, WEIGHTS, yahtzee_marks.judge_runs)


def _shows_each_reroll(turn: TurnCase) -> bool:
    steps = zip(turn.rerolls, pairwise(turn.dealt.history), strict=True)
    return all(before != after for positions, (before, after) in steps if positions)


def _case(kind: str, topic: str, rolls: Sequence[int], given: _Input) -> KeyboardCase:
    file, *answers = given
    turn = TurnCase(list(rolls), [[int(word) for word in answer.split()] for answer in answers])
    name = case_name(kind, "".join(map(str, turn.dealt.hand)))
    return KeyboardCase(
        name=name,
        topic=topic,
        files={f"{name}.txt": file.format(*rolls)},
        answers=[f"{name}.txt", *answers],
        turn=turn,
    )

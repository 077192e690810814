"""The keyboard game of one-turn Yahtzee as an assignment.

A run of a program ends on one hand, so 252 runs are the fewest that show every verdict. The cases
that test the input add none to those: they end on hands of two pairs, which are plentiful and
seldom misjudged. All other hands are dealt at once and kept, so that a mistake in rerolling costs
no marks for scoring.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, cycle, islice, permutations, product, zip_longest

from fivedice.dice import HANDS, POSITIONS, Hand, pattern, seeded_dice, spaced
from fivedice.games.one_turn import CATEGORIES, DICE_PER_TURN, deal_turn, judge
from fivedice.grading.assignment import Assignment, Case, Difference, Exchange, case_name
from fivedice.notation import dialogue

# Each has the line of the file, with a {} for each value, and then the two answers.
_PLAIN_FILE = " ".join(["{}"] * DICE_PER_TURN) + "\n"
_Input = tuple[str, str, str]

_WRITTEN_INPUTS: dict[str, list[_Input]] = {
    "Positions in any order": [
        (_PLAIN_FILE, "2 1", "5 3"),
        (_PLAIN_FILE, "5 1 3", "2 4 1"),
        (_PLAIN_FILE, "5 4 3 2 1", "3 5 1 4 2"),
    ],
    "Spaces in the positions": [
        (_PLAIN_FILE, "1  3", "2  4  5"),
        (_PLAIN_FILE, "2     3 5", "1 2   4"),
        (_PLAIN_FILE, " 1 4", "  3"),
        (_PLAIN_FILE, "2 ", "1 5  "),
        (_PLAIN_FILE, " ", "  "),
    ],
    "Spaces in the file": [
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


@dataclass(frozen=True, kw_only=True)
class KeyboardCase(Case):
    """One turn. `expected` is what a right program prints, split where the answers are typed."""

    expected: Sequence[str]

    def difference(self, output: Sequence[str], scoring: str) -> Difference | None:
        pairs = zip_longest(self.expected, output, fillvalue="")
        return next(filter(None, (_first_wrong_line(*pair) for pair in pairs)), None)

    def saved(self) -> dict[str, str]:
        typed = "".join(f"{answer}\n" for _, answer in self.exchanges)
        return {**self.files, f"{self.name}.in": typed, f"{self.name}.out": "".join(self.expected)}


def assignment() -> Assignment:
    """The same cases on every call."""
    dice = seeded_dice("keyboard game")
    unused = set(HANDS)

    def case_ending(topic: str, given: _Input, wanted: Callable[[Hand], bool]) -> Case:
        """Draws roll sequences until this input leads to a wanted hand."""
        while True:
            rolls = list(islice(dice, DICE_PER_TURN))
            hand = deal_turn(rolls, _positions(given)).hand
            if wanted(hand):
                unused.discard(hand)
                return _case(topic, rolls, given)

    def is_unused_two_pairs(hand: Hand) -> bool:
        return hand in unused and pattern(hand) == (2, 2, 1)

    inputs = _rerolls_and_passes() | _WRITTEN_INPUTS
    of_input = [
        case_ending(topic, given, is_unused_two_pairs)
        for topic in inputs
        for given in inputs[topic]
    ]
    orders = cycle(permutations(range(5)))  # so that a sort meets the dice in every order
    of_hands = [
        _case(category.name, [*(hand[i] for i in next(orders)), *islice(dice, 10)])
        for category in CATEGORIES
        for hand in sorted(unused)
        if judge(hand).category is category
    ]
    # A program may sort only for show, or score the first roll. Chance alone would hide that.
    of_both = [
        case_ending("Scoring after a reroll", (_PLAIN_FILE, "2 4", "1 3 5"), category.fits)
        for category in CATEGORIES[:-1]
    ]
    return Assignment(of_hands + of_input + of_both)


def _rerolls_and_passes() -> dict[str, list[_Input]]:
    """Every set of positions as each answer, and every two sizes of set as a pair of answers."""
    sets = [[cycle(combinations(POSITIONS, size)) for size in range(6)] for _ in "12"]
    # There are ten sets of two and ten of three, so those sizes need four more turns each.
    sizes = sorted([*product(range(6), repeat=2), *product((2, 3), (2, 3, 2, 3))])
    inputs: dict[str, list[_Input]] = {"Rerolling": [], "Passing once": []}
    for first, second in sizes[1:]:  # the cases of the hands pass twice
        answers = spaced(next(sets[0][first])), spaced(next(sets[1][second]))
        inputs["Rerolling" if first and second else "Passing once"].append((_PLAIN_FILE, *answers))
    return inputs


def _positions(given: _Input) -> list[list[int]]:
    return [[int(position) for position in answer.split()] for answer in given[1:]]


def _case(topic: str, rolls: list[int], given: _Input = (_PLAIN_FILE, "", "")) -> Case:
    file, *answers = given
    turn = deal_turn(rolls, _positions(given))
    *rolls_shown, final_roll = dialogue.roll_lines(turn)
    name = case_name(topic, "".join(map(str, turn.hand)))
    return KeyboardCase(
        name=name,
        topic=topic,
        files={f"{name}.txt": file.format(*rolls)},
        exchanges=[
            Exchange(dialogue.WHICH_FILE, f"{name}.txt"),
            *(Exchange(dialogue.WHICH_DICE, answer) for answer in answers),
        ],
        expected=[
            f"{dialogue.WELCOME}\n{dialogue.WHICH_FILE}",
            *(f"{line}\n{dialogue.WHICH_DICE}" for line in rolls_shown),
            f"{final_roll}\n{dialogue.verdict_line(judge(turn.hand))}\n",
        ],
    )


def _first_wrong_line(expected: str, printed: str) -> Difference | None:
    """Compares two texts word by word, so that white space matters only where it parts words."""
    previous = Difference("", "")
    pairs = zip_longest(_words(expected), _words(printed), fillvalue=("", "", True))
    for (word, line, starts_line), (their_word, their_line, starts_their_line) in pairs:
        if word != their_word:
            # If only one text has gone on to a new line, the line before was too long or short.
            return Difference(line, their_line) if starts_line == starts_their_line else previous
        previous = Difference(line, their_line)
    return None


def _words(text: str) -> Iterator[tuple[str, str, bool]]:
    """Each word, number and punctuation mark, with its line and whether it starts that line."""
    for line in map(str.strip, text.splitlines()):
        for index, word in enumerate(re.findall(r"\w+|\S", line)):
            yield word, line, index == 0

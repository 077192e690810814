"""Numbers the ways in which a turn can end.

A *move* here is a box together with the points written in it. Many hands make the same move, so a
ruleset has far fewer moves than it has pairs of a hand and a box.
"""

from functools import cached_property

import numpy as np

from fivedice.dice import FIVE_ALIKE, Hand
from fivedice.games.scorecard.boxes import THROW_NUMBERS, THROWS, Box
from fivedice.games.scorecard.rules import Ruleset
from fivedice.strategy.arrays import Expectations, Indices
from fivedice.strategy.induction.keep_rows import HAND_ROWS, HANDS_IN_ROW_ORDER, ROW
from fivedice.strategy.induction.turn import WrittenValues


class Moves:
    """The moves of one ruleset, numbered from 0 to `count` - 1.

    For any one hand and throw, a move in an earlier box of the card has a lower number.

    Where the rules reward an extra Yahtzee, five alike have moves of their own, because their
    points and their legal boxes then depend on the state. Those come last, in `five_alike`, with
    one for each combination of a throw, a face and a box. The box varies fastest.
    """

    def __init__(self, ruleset: Ruleset) -> None:
        boxes = ruleset.boxes
        self.box_index = {box.id: index for index, box in enumerate(boxes)}
        # Each move's box and points, before a joker or `Box.needs` changes them.
        self.box_and_points = [
            (box, points) for box in boxes for points in sorted(box.possible_scores)
        ]
        number = {(box.id, points): move for move, (box, points) in enumerate(self.box_and_points)}
        self.five_alike = slice(len(self.box_and_points), None)

        # By throw, the move that each hand makes in each box. The shape is (boxes, hands).
        self._by_throw: dict[int, Indices] = {}
        for throw in _throws_that_matter(boxes):
            moves = np.array(
                [
                    [number[box.id, box.score(hand, throw=throw)] for hand in HANDS_IN_ROW_ORDER]
                    for box in boxes
                ]
            )
            for hand in FIVE_ALIKE if ruleset.extra_yahtzee.matters else ():
                moves[:, _column(hand)] = len(self.box_and_points) + np.arange(len(boxes))
                self.box_and_points += [(box, box.score(hand, throw=throw)) for box in boxes]
            self._by_throw[throw] = moves
        self.count = len(self.box_and_points)
        # These have the shape (moves,).
        self.box_of_move = np.array([self.box_index[box.id] for box, _ in self.box_and_points])
        self.is_upper = np.array([bool(box.face) for box, _ in self.box_and_points])
        self.points = np.array([points for _, points in self.box_and_points])

    @cached_property
    def by_position(self) -> Indices:
        """What `made_by` gives for every position. The shape is (rerolls left, hands, boxes)."""
        throws = reversed(THROW_NUMBERS)
        return np.array([[self.made_by(hand, n) for hand in HANDS_IN_ROW_ORDER] for n in throws])

    def made_by(self, hand: Hand, throw: int) -> Indices:
        """The move that a hand makes in each box after this throw. The shape is (boxes,)."""
        while throw not in self._by_throw:  # a throw that is left out scores like the next one
            throw += 1
        return self._by_throw[throw][:, _column(hand)]

    def written_values(self, values: Expectations, boxes: list[int]) -> WrittenValues:
        """What each hand is worth in the best of these boxes, which are given by their indices.

        `values` has the value of each move, and the shape (moves, ...).
        """
        written = {}
        for throw, moves in self._by_throw.items():
            best = values.take(moves[boxes[0]], axis=0)
            for box in boxes[1:]:
                np.maximum(best, values.take(moves[box], axis=0), out=best)
            written[throw] = best
        return written

    def written_values_of_single_card(
        self, values: Expectations, boxes: list[int]
    ) -> WrittenValues:
        """The same as `written_values`, in one pass, which is faster for one or two columns."""
        return {
            throw: np.maximum.reduce(values.take(moves.take(boxes, axis=0), axis=0))
            for throw, moves in self._by_throw.items()
        }


def _column(hand: Hand) -> int:
    column: int = ROW[hand] - HAND_ROWS.start
    return column


def _throws_that_matter(boxes: tuple[Box, ...]) -> list[int]:
    """The last throw, and each one after which some hand scores more than after the next."""
    return [THROWS] + [
        throw
        for throw in range(1, THROWS)
        if any(box.scores_by_throw[throw] != box.scores_by_throw[throw + 1] for box in boxes)
    ]

"""Any endgame by brute force: every hand, keep and box, with the whole total in the state."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, product

import numpy as np

from tests.reference import house_rules

HANDS = list(combinations_with_replacement(range(1, 7), 5))
KEEPS = [keep for size in range(5) for keep in combinations_with_replacement(range(1, 7), size)]
# For each hand, its keeps in the order of ties.
KEEPS_OF = {
    hand: sorted(
        {k for n in range(5) for k in combinations(hand, n)},
        key=lambda k: (len(k), k),
        reverse=True,
    )
    for hand in HANDS
}
HOLDS = np.array([[keep in KEEPS_OF[hand] for keep in KEEPS] for hand in HANDS])
KEEP_INDEX = {keep: index for index, keep in enumerate(KEEPS)}


def _hand_chances(keep):
    thrown = product(range(1, 7), repeat=5 - len(keep))
    hands = Counter(tuple(sorted(keep + dice)) for dice in thrown)
    return [hands[hand] / hands.total() for hand in HANDS]


LEADS_TO = np.array([_hand_chances(keep) for keep in KEEPS])


class Player:
    """Plays for the highest expected utility of the final total. A card is (scores, bonuses)."""

    def __init__(self, game, utility=lambda total: total):
        self.game = game
        self.utility = utility
        self._values = {}
        self._finals = {}
        self._moves_by_facts = {}
        self._named = [game["extra_yahtzee"].get("box"), *(b.get("needs") for b in game["boxes"])]
        self._has_also = any("also" in box for box in game["boxes"])

    def value(self, card):
        key = self._key(card)
        if key not in self._values:
            over = len(card[0]) == len(self.game["boxes"])
            self._values[key] = self.utility(key[-1]) if over else self._turn(card)[1][2][0]
        return self._values[key]

    def choices(self, card, dice, rerolls_left):
        """By box, and by keep of fewer than five dice."""
        return self._choices(self._turn(card), HANDS.index(tuple(sorted(dice))), rerolls_left)

    def finals(self, card):
        """The chance of each final total, with ties to four decimals going to the first choice."""
        key = self._key(card)
        if len(card[0]) == len(self.game["boxes"]):
            return {key[-1]: 1.0}
        if key not in self._finals:
            self._finals[key] = self._play_on(card, LEADS_TO[0], 2)
        return self._finals[key]

    def finals_in_turn(self, card, dice, rerolls_left):
        hands = np.array([float(hand == tuple(sorted(dice))) for hand in HANDS])
        return self._play_on(card, hands, rerolls_left)

    def _play_on(self, card, hands, rerolls):
        turn = self._turn(card)
        made = Counter()
        for rerolls_left in range(rerolls, -1, -1):
            kept, moves = np.zeros(len(KEEPS)), self._moves(card, rerolls_left)
            for hand in np.flatnonzero(hands):
                choices = self._choices(turn, hand, rerolls_left)
                best = max(choices, key=lambda choice: round(choices[choice] + 1e-9, 4))
                if isinstance(best, tuple):
                    kept[KEEP_INDEX[best]] += hands[hand]
                else:
                    made[moves[hand][best]] += hands[hand]
            hands = kept @ LEADS_TO
        finals = Counter()
        for move, chance in made.items():
            for total, probability in self.finals(_after(card, *move)).items():
                finals[total] += chance * probability
        return finals

    def _key(self, card):
        scores, game = card[0], self.game
        holds_zero = tuple(scores.get(box) == 0 for box in self._named if box)
        upper = house_rules.upper_total(game, scores)
        return frozenset(scores), holds_zero, upper, card[1], house_rules.total(game, *card)

    def _moves(self, card, rerolls_left):
        """For each hand and legal box: the box, its points, and whether it earns a bonus."""
        filled, holds_zero, _, bonuses, _ = self._key(card)
        facts = filled, holds_zero, bonuses, rerolls_left
        if facts not in self._moves_by_facts:
            by_hand = (
                house_rules.moves(self.game, card[0], hand, 3 - rerolls_left, bonuses)
                for hand in HANDS
            )
            self._moves_by_facts[facts] = [
                {box: (box, points, box in earning) for box, points in legal.items()}
                for legal, earning in by_hand
            ]
        return self._moves_by_facts[facts]

    def _turn(self, card):
        """The values of boxes with 0 to 2 rerolls left, and of keeps with 1 to 3 throws to come."""
        boxes = []
        keeps = []
        for left in 0, 1, 2:
            boxes.append(boxes[0] if left and not self._has_also else self._boxes(card, left))
            hands = np.array([max(values.values()) for values in boxes[left]])
            if left:
                hands = np.maximum(hands, np.where(HOLDS, keeps[-1], -np.inf).max(axis=1))
            keeps.append((LEADS_TO @ hands).tolist())
        return boxes, keeps

    def _boxes(self, card, rerolls_left):
        value_of = cache(lambda move: self.value(_after(card, *move)))
        return [
            {box: value_of(move) for box, move in moves.items()}
            for moves in self._moves(card, rerolls_left)
        ]

    def _choices(self, turn, hand, rerolls_left):
        boxes, keeps = turn
        rerolls = KEEPS_OF[HANDS[hand]] if rerolls_left else []
        rerolled = {keep: keeps[rerolls_left - 1][KEEP_INDEX[keep]] for keep in rerolls}
        return boxes[rerolls_left][hand] | rerolled


def _after(card, box, points, earns_bonus):
    return card[0] | {box: points}, card[1] + earns_bonus


def win_share(total, opponents):
    """Each opponent is the chance of each of their final totals."""
    ways = [
        [
            (0, sum(chance for final, chance in finals.items() if final < total)),
            (1, finals.get(total, 0)),
        ]
        for finals in opponents
    ]
    return sum(
        np.prod([chance for _, chance in outcome]) / (1 + sum(ties for ties, _ in outcome))
        for outcome in product(*ways)
    )

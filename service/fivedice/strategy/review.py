"""Reviews played turns: it separates what the dice did from what the player chose."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fivedice.dice import Hand
from fivedice.games.scorecard.card import Card
from fivedice.games.scorecard.log import PlayedLog
from fivedice.games.scorecard.rules import THROWS
from fivedice.games.scorecard.turn import PlayedTurn
from fivedice.strategy.advice import Choice, TurnEvaluator, expected_total
from fivedice.strategy.contest import Contest


class Decision(NamedTuple):
    """A throw and what was done with it. Turns and throws count from 1, and values are in units."""

    turn: int
    throw: int
    hand: Hand
    expected_before: int  # the expected total before the throw
    highest: int  # the highest expected total of any choice after it
    played: Choice
    best: Choice  # for the goal, so it need not have the highest expected total

    @property
    def luck(self) -> int:
        return self.highest - self.expected_before

    @property
    def loss(self) -> int:
        return self.highest - self.played.expected_total

    @property
    def win_loss(self) -> int:
        """The loss in the probability of winning, as `loss` is the loss in expected points."""
        return self.best.probability - self.played.probability


class PlayerReview(NamedTuple):
    """One player's decisions. `expected_start` + all luck - all loss = `expected_total`."""

    expected_start: int
    decisions: list[Decision]

    @property
    def expected_total(self) -> int:
        return self.decisions[-1].played.expected_total if self.decisions else self.expected_start


class Review(NamedTuple):
    """A reviewed game."""

    players: list[PlayerReview]
    # In a contest to win: each player's probability of winning, at the start and after each turn.
    win_probabilities: list[list[int]]


def review(logs: Sequence[PlayedLog], contest: Contest) -> Review:
    """Judges every decision, against the other cards as they stood when it was made."""
    empty = Card(logs[0].card.ruleset)
    cards = [empty] * len(logs)
    start = expected_total(empty, contest.tables.solution())
    players = [PlayerReview(start, []) for _ in logs]
    history = [contest.win_probabilities(cards)] if contest.to_win else []
    for index in range(max(len(log.turns) for log in logs)):
        for player, log in enumerate(logs):
            if index < len(log.turns):
                played = log.turns[index]
                evaluator = contest.evaluator(cards, player)
                expected = players[player].expected_total
                players[player].decisions.extend(_decisions(index + 1, played, evaluator, expected))
                cards[player] = played.card_after()
                history += [contest.win_probabilities(cards)] if contest.to_win else []
    return Review(players, history)


def _decisions(
    number: int, played_turn: PlayedTurn, evaluator: TurnEvaluator, expected: int
) -> Iterator[Decision]:
    """The decisions of one turn, given the expected total before it."""
    turn, move = played_turn
    first_throw = turn.throw - len(turn.keeps)  # 1, or 3 if only the final dice were given
    for index, hand in enumerate(turn.hands):
        throw = first_throw + index
        choices = evaluator.choices(hand, THROWS - throw)
        if index < len(turn.keeps):
            played = evaluator.choice_of_holding(turn.keeps[index], THROWS - throw)
        else:
            played = next(choice for choice in choices if choice.action is move.box)
        highest = max(choice.expected_total for choice in choices)
        yield Decision(number, throw, hand, expected, highest, played, choices[0])
        expected = played.expected_total

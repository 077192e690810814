"""Reviews played turns: it separates what the dice did from what the player chose."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from fivedice.dice import Hand
from fivedice.games.scorecard.boxes import THROWS
from fivedice.games.scorecard.card import Card
from fivedice.games.scorecard.log import PlayedLog
from fivedice.games.scorecard.turn import PlayedTurn
from fivedice.strategy.coaching.advice import TurnEvaluator, ValuedAction, expected_total
from fivedice.strategy.coaching.contest import Contest


class Decision(NamedTuple):
    """A throw and what was done with it. Turns and throws count from 1, and values are in units."""

    turn: int
    throw: int
    hand: Hand
    expected_before: int  # the expected total before the throw
    highest: int  # the highest expected total of any choice after it
    played: ValuedAction
    best: ValuedAction  # for the goal, so it need not have the highest expected total
    final_only: bool  # whether the turn's earlier throws and keeps are not known

    @property
    def luck(self) -> int:
        return 0 if self.final_only else self.highest - self.expected_before

    @property
    def unknown(self) -> int:
        """The change that luck and unseen keeps made together, which cannot be told apart."""
        return self.highest - self.expected_before if self.final_only else 0

    @property
    def loss(self) -> int:
        return self.highest - self.played.expected_total

    @property
    def win_loss(self) -> int:
        """The loss in the probability of winning, as `loss` is the loss in expected points."""
        return self.best.probability - self.played.probability


@dataclass
class PlayerReview:
    """One player's turns. `expected_start` + all luck + `unknown` - all loss = `expected_total`."""

    expected_start: int
    expected_total: int
    unknown: int = 0
    decisions: list[Decision] = field(default_factory=list)


class Review(NamedTuple):
    """A reviewed game."""

    players: list[PlayerReview]
    # In a contest to win: each player's probability of winning, at the start and after each turn.
    win_probabilities: list[list[int]]


def review(logs: Sequence[PlayedLog], contest: Contest) -> Review:
    """Judges every decision, against the other cards as they stood when it was made."""
    empty = Card(logs[0].card.ruleset)
    cards = [empty] * len(logs)
    solution = contest.tables.solution()
    start = expected_total(empty, solution)
    players = [PlayerReview(start, start) for _ in logs]
    history = [contest.win_probabilities(cards)] if contest.to_win else []
    for index in range(max(len(log.turns) for log in logs)):
        for player, log in enumerate(logs):
            if index < len(log.turns):
                played = log.turns[index]
                own = players[player]
                after = played.card_after()
                if played.turn.hands:
                    _add_decisions(own, index + 1, played, contest.evaluator(cards, player))
                else:
                    expected = expected_total(after, solution)
                    own.unknown += expected - own.expected_total
                    own.expected_total = expected
                cards[player] = after
                history += [contest.win_probabilities(cards)] if contest.to_win else []
    return Review(players, history)


def _add_decisions(
    reviewed: PlayerReview, number: int, played_turn: PlayedTurn, evaluator: TurnEvaluator
) -> None:
    """Adds a decision for each known throw of a turn."""
    turn, move, _ = played_turn
    for index, hand in enumerate(turn.hands):
        throw = turn.unknown_throws + 1 + index
        choices = evaluator.choices(hand, THROWS - throw)
        if index < len(turn.keeps):
            played = evaluator.choice_of_holding(turn.keeps[index], THROWS - throw)
        else:
            played = next(choice for choice in choices if choice.action is move.box)
        highest = max(choice.expected_total for choice in choices)
        before = reviewed.expected_total
        decision = Decision(
            number, throw, hand, before, highest, played, choices[0], bool(turn.unknown_throws)
        )
        reviewed.decisions.append(decision)
        reviewed.unknown += decision.unknown
        reviewed.expected_total = played.expected_total

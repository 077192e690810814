"""Splits a played game into what the dice did and what the player did."""

from typing import NamedTuple

from fivedice.dice import Hand
from fivedice.games.scorecard.card import Card
from fivedice.games.scorecard.log import PlayedGame
from fivedice.games.scorecard.rules import THROWS
from fivedice.strategy.advice import Choice, TurnEvaluator, expected_total
from fivedice.strategy.solver import Solution


class Decision(NamedTuple):
    turn: int
    throw: int
    hand: Hand
    luck: int
    played: Choice
    best: Choice

    @property
    def loss(self) -> int:
        return self.best.expected_total - self.played.expected_total


class Review(NamedTuple):
    """The start, plus every decision's luck, less its loss, is exactly the expected total."""

    expected_start: int
    expected_total: int
    decisions: list[Decision]


def review(game: PlayedGame, solution: Solution) -> Review:
    start = expected = expected_total(Card(game.card.ruleset), solution)
    decisions = []
    for turn, (card, throws, move) in enumerate(game.turns, 1):
        evaluator = TurnEvaluator(card, solution)
        for throw, (hand, keep) in enumerate(throws, 1):
            choices = evaluator.choices(hand, THROWS - throw)
            if keep is None:
                played = next(choice for choice in choices if choice.action is move.box)
            else:
                played = evaluator.reroll(keep, THROWS - throw)
            luck = choices[0].expected_total - expected
            decisions.append(Decision(turn, throw, hand, luck, played, choices[0]))
            expected = played.expected_total
    return Review(start, expected, decisions)

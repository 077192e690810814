"""Referees a logged game, throw by throw and keep by keep."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fivedice.dice import Hand, Keep, holds, spaced
from fivedice.errors import IllegalKeepError, inside
from fivedice.games.scorecard.card import Card, Move
from fivedice.games.scorecard.rules import Ruleset


class LoggedThrow(NamedTuple):
    hand: Hand
    keep: Keep | None = None


class LoggedTurn(NamedTuple):
    throws: Sequence[LoggedThrow]
    box: str


class PlayedTurn(NamedTuple):
    card: Card  # as it stood before the turn
    throws: Sequence[LoggedThrow]
    move: Move


class PlayedGame(NamedTuple):
    turns: list[PlayedTurn]
    card: Card


def replay(ruleset: Ruleset, turns: Iterable[LoggedTurn]) -> PlayedGame:
    """Plays one player's log from an empty card, and refuses its first illegal turn."""
    card, played = Card(ruleset), []
    for number, turn in enumerate(turns):
        with inside("turns", number):
            box = ruleset.box(turn.box, "box")
            card.require_open()
            _check_keeps(turn.throws)
            with inside("box"):
                move = card.move(turn.throws[-1].hand, box)
        played.append(PlayedTurn(card, turn.throws, move))
        card = card.write(move)
    return PlayedGame(played, card)


def ranks(totals: Sequence[int]) -> list[int]:
    """Equal totals share a rank: 1, 1, 3."""
    return [1 + sum(other > total for other in totals) for total in totals]


def _check_keeps(throws: Sequence[LoggedThrow]) -> None:
    for number, throw in enumerate(throws):
        following = throws[number + 1].hand if number + 1 < len(throws) else None
        if fault := _keep_fault(throw, following):
            raise IllegalKeepError(fault, "throws", number, "keep")


def _keep_fault(throw: LoggedThrow, following: Hand | None) -> str | None:
    hand, keep = throw
    if following is None:
        if keep is None:
            return None
        return "The last throw of a turn is scored, not rerolled. Leave out its keep."
    if keep is None:
        return "Another throw follows, so say which dice were kept: [] if none."
    if not holds(hand, keep):
        return f"Cannot keep {spaced(keep)} from {spaced(hand)}. Keep only dice that were thrown."
    if not holds(following, keep):
        return (
            f"Kept {spaced(keep)}, but the next throw shows {spaced(following)}. "
            "A throw lists all five dice, the kept ones included."
        )
    return None

"""Referees the log of a game that one player has played, throw by throw and keep by keep."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fivedice.dice import Hand, Keep
from fivedice.errors import IllegalActionError, IllegalKeepError, inside
from fivedice.games.scorecard import steps
from fivedice.games.scorecard.card import Card
from fivedice.games.scorecard.moves import move_in, require_open
from fivedice.games.scorecard.rules import Ruleset
from fivedice.games.scorecard.turn import PlayedTurn, Turn
from fivedice.wording import listed


class LoggedThrow(NamedTuple):
    """A throw as a log gives it, with the dice that were then kept. The last throw has no keep."""

    hand: Hand
    keep: Keep | None = None


class LoggedTurn(NamedTuple):
    """A turn as a log gives it, not yet checked.

    With `final_only`, its one throw is the last. With `points`, it has no throws.
    """

    throws: Sequence[LoggedThrow]
    box: str
    final_only: bool = False
    points: int | None = None
    extra_yahtzee: bool = False


class PlayedLog(NamedTuple):
    """One player's legal turns, and the card that they lead to."""

    turns: list[PlayedTurn]
    card: Card


def referee_log(ruleset: Ruleset, turns: Iterable[LoggedTurn]) -> PlayedLog:
    """Plays one player's log from an empty card, and refuses its first illegal turn."""
    card = Card(ruleset)
    played = []
    for index, logged in enumerate(turns):
        with inside("turns", index):
            played.append(_replay_turn(card, logged))
        card = played[-1].card_after()
    return PlayedLog(played, card)


def check_turn_order(logs: Sequence[PlayedLog]) -> None:
    """Raises unless the players can have taken their turns in rotation, in the order given."""
    counts = [len(log.turns) for log in logs]
    for player in range(1, len(logs)):
        fewest = max(counts[0] - 1, 0)
        most = counts[player - 1]
        if not fewest <= counts[player] <= most:
            allowed = listed(range(fewest, most + 1), "or")
            raise IllegalActionError(
                f"The players take turns in the order given, so this player's number of turns must "
                f"be {allowed}, not {counts[player]}. List them in the order in which they moved.",
                player,
                "turns",
            )


def ranks(totals: Sequence[int]) -> list[int]:
    """The rank of each total. Equal totals share a rank.

    >>> ranks([250, 180, 250])
    [1, 3, 1]
    """
    return [1 + sum(other > total for other in totals) for total in totals]


def _replay_turn(card: Card, logged: LoggedTurn) -> PlayedTurn:
    box = card.ruleset.box(logged.box, "box")
    require_open(card)
    if logged.points is not None:
        return steps.write_points(Turn(card), box, logged.points, logged.extra_yahtzee)
    turn = _replay_throws(card, logged)
    with inside("box"):
        # A log holds no announcements, so any box that the card allows is taken on trust.
        return PlayedTurn(turn, move_in(card, turn.hand, box, turn.throw))


def _replay_throws(card: Card, logged: LoggedTurn) -> Turn:
    throws = logged.throws
    turn = steps.begin(Turn(card), throws[0].hand, logged.final_only)
    last = len(throws) - 1
    for index in range(last):
        with inside("throws", index, "keep"):
            keep = throws[index].keep
            if keep is None:
                raise IllegalKeepError(
                    "Another throw follows, so say which dice were kept: [] if none."
                )
            turn = steps.reroll(turn, keep, throws[index + 1].hand)
    if throws[last].keep is not None:
        detail = "The last throw of a turn is scored, not rerolled. Leave out its keep."
        raise IllegalKeepError(detail, "throws", last, "keep")
    return turn

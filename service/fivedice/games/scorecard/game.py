"""A whole game as a value: the players' cards, whose turn it is, the dice, and what may come next.

A game moves on by *actions*. With a seed it deals the dice itself, and without one the actions say
what was thrown.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from typing import Annotated, TypeGuard

from pydantic import BeforeValidator, Field

from fivedice.dice import POSITIONS, Hand, Keep, hand_of, seeded_dice, spaced
from fivedice.errors import GameOverError, IllegalActionError, InvalidRequestError, inside
from fivedice.fields import SEED_RULE, Seed
from fivedice.games.scorecard import steps
from fivedice.games.scorecard.actions import (
    ActionDict,
    ActionJson,
    actions_of_throws,
    actions_of_turn,
)
from fivedice.games.scorecard.boxes import THROWS, Box
from fivedice.games.scorecard.card import Card, Move
from fivedice.games.scorecard.fields import RulesArguments
from fivedice.games.scorecard.rules import Ruleset
from fivedice.games.scorecard.turn import PlayedTurn, Turn, must_announce
from fivedice.schema.models import JsonInteger, NotNull
from fivedice.schema.python_values import read_arguments
from fivedice.wording import listed, listed_ids

MOST_PLAYERS = 8

_DICE = len(POSITIONS)


@dataclass(frozen=True, repr=False)
class Game:
    """A game between any two actions. It never changes: `play` returns a new game.

    Make one with `start`.

    >>> game = Game.start("yahtzee", players=2, seed="lucky")
    >>> game.turn.hand
    (3, 3, 4, 6, 6)
    >>> game.play((6, 6)).play("sixes")
    <Game of yahtzee: totals 12 and 0; player 2, turn 1: 4 5 5 5 5, 2 rerolls left>
    """

    seed: str | None
    cards: tuple[Card, ...]  # one for each player, in the order in which they move
    played: tuple[PlayedTurn, ...]  # everyone's finished turns, oldest first
    turn: Turn  # the one in progress; it has no throws once the game is finished
    _undealt: tuple[int, ...] = ()  # what is left of a seeded turn's roll sequence

    @staticmethod
    def start(
        ruleset: str = "yahtzee",
        players: int = 1,
        seed: str | int | None = None,
        *,
        rules: Mapping[str, object] | None = None,
        actions: Sequence[Mapping[str, object]] | None = None,
    ) -> "Game":
        """A new game, or the game after `actions` in the API's form.

        A seed deals the dice, and an integer stands for its digits. Without a seed, you give the
        dice to `play`. Bad input raises `FivediceError`.
        """
        given = read_arguments(
            _GameArguments,
            ruleset=ruleset,
            players=players,
            seed=seed,
            rules=rules,
            actions=actions,
        )
        return play_actions(new_game(given.find(), given.players, given.seed), given.actions)

    def play(
        self,
        action: str | Collection[int] | None = None,
        *,
        dice: Collection[int] | None = None,
        points: int | None = None,
        extra_yahtzee: bool | None = None,
        announce: str | None = None,
    ) -> "Game":
        """The game after an action, which is the faces to keep or the id of a box.

        With real dice, `dice` alone is a first throw, and beside a keep it is all five dice after
        the reroll. A box with `dice` or with `points` is a whole turn. `announce` names a box
        beside a turn's first keep. An illegal action raises `FivediceError`.
        """
        is_alone = dice is None and points is None and extra_yahtzee is None and announce is None
        if is_alone and _is_usual(action):
            return apply(self, _read_usual_action(action))
        fields = {"dice": dice, "points": points, "extra_yahtzee": extra_yahtzee}
        return apply(self, _read_action(action, **fields, announce=announce))

    @property
    def actions(self) -> list[ActionDict]:
        """The actions so far in the API's form, which `start` and `/v1/scorecards/play` take."""
        seeded = self.seed is not None
        actions = [action for played in self.played for action in actions_of_turn(played, seeded)]
        return [*actions, *actions_of_throws(self.turn, seeded)]

    def __repr__(self) -> str:
        totals = listed(card.total for card in self.cards)
        plural = "s" if len(self.cards) > 1 else ""
        return f"<Game of {self.turn.card.ruleset.id}: total{plural} {totals}; {self._summary()}>"

    def __str__(self) -> str:
        cards = [f"player {number}\n{card}" for number, card in enumerate(self.cards, 1)]
        return "\n".join([*cards, self._summary()])

    def _summary(self) -> str:
        if self.finished:
            return "finished"
        return f"player {self.player + 1}, turn {self.turn_number}: {self.turn.summary()}"

    @property
    def finished(self) -> bool:
        return self.cards[-1].finished

    @property
    def player(self) -> int:
        """The index of the player to move."""
        return len(self.played) % len(self.cards)

    @property
    def turn_number(self) -> int:
        """Which of that player's turns this is, counted from 1."""
        return len(self.played) // len(self.cards) + 1


_INTEGER_AS_DIGITS = BeforeValidator(lambda seed: str(seed) if type(seed) is int else seed)


class _GameArguments(RulesArguments):
    players: Annotated[int, JsonInteger(1, MOST_PLAYERS)] = Field(
        description=f"The number of players is 1 to {MOST_PLAYERS}."
    )
    seed: Annotated[Seed | None, NotNull, _INTEGER_AS_DIGITS] = Field(None, description=SEED_RULE)
    actions: list[ActionJson] = Field([], description="The actions are a list.")


def _read_action(action: object, **fields: object) -> ActionJson:
    if isinstance(action, (Move, Box)):
        raise InvalidRequestError("To write a box, give its id, as in option.box.id.", "box")
    if isinstance(action, str):
        return read_arguments(ActionJson, box=action, **fields)
    keep = list(action) if isinstance(action, Set) else action  # a run is naturally a set
    return read_arguments(ActionJson, keep=keep, **fields)


# A bot plays the same few hundred boxes and keeps, and reading them is a quarter of a game's time.
_read_usual_action = lru_cache(maxsize=1024)(_read_action)


def _is_usual(action: object) -> TypeGuard[str | Keep]:
    """The types are exact, since True is refused as a die, but a cache would take it for 1."""
    return type(action) is str or (type(action) is tuple and {int}.issuperset(map(type, action)))


def new_game(ruleset: Ruleset, players: int, seed: str | None = None) -> Game:
    """A game before any action. With a seed, the first player's first throw is dealt already."""
    return _between_turns(seed, (Card(ruleset),) * players, ())


def play_actions(game: Game, actions: Iterable[ActionJson]) -> Game:
    """Plays the actions in order. The error for an illegal one is located in `actions`."""
    for index, action in enumerate(actions):
        with inside("actions", index):
            game = apply(game, action)
    return game


def turn_seed(seed: str | None, player: int, turn_number: int) -> str:
    """Each turn has a seed of its own, so that no choice changes the dice of another turn."""
    return f"{seed}/{player + 1}/{turn_number}"


def turns_of(game: Game, player: int) -> tuple[PlayedTurn, ...]:
    """The finished turns of the player with this index."""
    return game.played[player :: len(game.cards)]


def apply(game: Game, action: ActionJson) -> Game:
    """The game after one action."""
    if game.finished:
        raise GameOverError("The game is over: every card is full, so no action can follow.")
    try:
        return _apply(game, action)
    except IllegalActionError as error:
        error.detail += f" {_what_may_come_next(game)}"
        raise


def _apply(game: Game, action: ActionJson) -> Game:
    if action.announce is not None and action.keep is None:
        raise IllegalActionError(
            '"announce" goes only with the first "keep" of a turn.', "announce"
        )
    if action.points is not None or action.extra_yahtzee:
        return _write_points(game, action)
    dice = None if action.dice is None else hand_of(action.dice)
    if dice is not None and game.seed is not None:
        raise IllegalActionError('The seed deals the dice, so an action has no "dice".', "dice")
    if action.keep is not None:
        if action.box is not None:
            raise IllegalActionError('An action has a "keep" or a "box", but not both.')
        return _reroll(game, hand_of(action.keep), dice, action.announce)
    turn = game.turn
    if dice is not None:
        with inside("dice"):
            turn = steps.begin(turn, dice, final_only=action.box is not None)
    if action.box is not None:
        with inside("box"):
            return _after(game, steps.write(turn, turn.card.ruleset.box(action.box)))
    if dice is None:
        raise IllegalActionError("An action cannot be empty.")
    return replace(game, turn=turn)


def _write_points(game: Game, action: ActionJson) -> Game:
    if game.seed is not None:
        field = "extra_yahtzee" if action.points is None else "points"
        raise IllegalActionError(f'The seed deals the dice, so an action has no "{field}".', field)
    if action.box is None or action.points is None or action.dice or action.keep is not None:
        raise IllegalActionError(
            'A turn given by its points has a "box" and "points", may have "extra_yahtzee", '
            "and has nothing else."
        )
    box = game.turn.card.ruleset.box(action.box, "box")
    return _after(game, steps.write_points(game.turn, box, action.points, action.extra_yahtzee))


def _reroll(game: Game, keep: Keep, dice: Hand | None, announced: str | None) -> Game:
    turn = game.turn
    if announced is not None:
        with inside("announce"):
            turn = steps.announce(turn, turn.card.ruleset.box(announced))
    thrown = _DICE - len(keep)
    with inside("keep"):
        if game.seed is not None:
            dice = hand_of(keep + game._undealt[:thrown])
        elif dice is None:
            steps.check_keep(turn, keep)
            raise IllegalActionError('Without a seed, a "keep" needs the "dice" that followed it.')
        turn = steps.reroll(turn, keep, dice)
        if announced is None and must_announce(game.turn):
            raise IllegalActionError('Every open box must be announced, so add "announce".')
    return Game(game.seed, game.cards, game.played, turn, game._undealt[thrown:])


def _after(game: Game, played: PlayedTurn) -> Game:
    """The game with this turn finished and the next one begun."""
    cards = list(game.cards)
    cards[game.player] = played.card_after()
    return _between_turns(game.seed, tuple(cards), (*game.played, played))


def _between_turns(
    seed: str | None, cards: tuple[Card, ...], played: tuple[PlayedTurn, ...]
) -> Game:
    """The game in which the next turn begins. With a seed, its first throw is made."""
    rounds, player = divmod(len(played), len(cards))
    card = cards[player]
    if seed is None or card.finished:
        return Game(seed, cards, played, Turn(card))
    rolls = tuple(islice(seeded_dice(turn_seed(seed, player, rounds + 1)), _DICE * THROWS))
    return Game(seed, cards, played, Turn(card, (hand_of(rolls[:_DICE]),)), rolls[_DICE:])


def _what_may_come_next(game: Game) -> str:
    turn = game.turn
    if not turn.hands:
        return (
            'Next comes the first throw as "dice", or a whole turn as a "box" with its "dice" '
            'or its "points".'
        )
    boxes = listed_ids((move.box.id for move in turn.options()), "or")
    keep = 'a "keep" with the new "dice"' if game.seed is None else 'a "keep"'
    if turn.announceable:
        keep += f' that {"must" if must_announce(turn) else "may"} "announce" a box'
    choices = f'{keep}, or a "box"' if turn.rerolls_left else 'a "box"'
    return f"The dice are {spaced(turn.hand)}, and next comes {choices}: {boxes}."

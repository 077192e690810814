"""A whole game as a value: the players' cards, whose turn it is, the dice, and what may come next.

A game moves on by *actions*. With a seed it deals the dice itself, and without one the actions say
what was thrown.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from fivedice.dice import POSITIONS, Hand, Keep, hand_of, seeded_dice, spaced
from fivedice.errors import GameOverError, IllegalActionError, inside
from fivedice.games.scorecard.actions import Action, ActionDict, actions_of_throws, actions_of_turn
from fivedice.games.scorecard.card import Card
from fivedice.games.scorecard.rules import THROWS, Ruleset
from fivedice.games.scorecard.turn import PlayedTurn, Turn
from fivedice.wording import listed

MOST_PLAYERS = 8

_DICE = len(POSITIONS)


@dataclass(frozen=True, repr=False)
class Game:
    """A game between any two actions. It never changes: `play` returns a new game.

    Make one with `start`. The constructor and the members that are marked as internal trust their
    arguments.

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
        from fivedice.library import reading

        return reading.start_game(
            ruleset=ruleset, players=players, seed=seed, rules=rules, actions=actions
        )

    def play(
        self,
        action: str | Collection[int] | None = None,
        *,
        dice: Collection[int] | None = None,
        points: int | None = None,
        extra_yahtzee: bool | None = None,
    ) -> "Game":
        """The game after an action, which is the faces to keep or the id of a box.

        With real dice, `dice` alone is a first throw, and beside a keep it is all five dice after
        the reroll. A box with `dice` or with `points` is a whole turn. An illegal action raises
        `FivediceError`.
        """
        from fivedice.library import reading

        fields: dict[str, object] = {"dice": dice, "points": points, "extra_yahtzee": extra_yahtzee}
        return reading.play(self, action, fields)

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

    @property
    def turn_seed(self) -> str:
        """Internal: each turn has a seed of its own, so no choice changes another turn's dice."""
        return f"{self.seed}/{self.player + 1}/{self.turn_number}"

    def turns_of(self, player: int) -> tuple[PlayedTurn, ...]:
        """Internal: the finished turns of the player with this index."""
        return self.played[player :: len(self.cards)]

    def apply(self, action: Action) -> "Game":
        """Internal: `play` after it has read its arguments. It raises `FivediceError`."""
        if self.finished:
            raise GameOverError("The game is over: every card is full, so no action can follow.")
        try:
            return self._apply(action)
        except IllegalActionError as error:
            detail = f"{error.detail} {self._what_may_come_next()}"
            raise IllegalActionError(detail, *error.location) from None

    def _apply(self, action: Action) -> "Game":
        dice, keep, box, points, extra_yahtzee = action
        if points is not None or extra_yahtzee:
            return self._write_points(action)
        if dice is not None and self.seed is not None:
            raise IllegalActionError('The seed deals the dice, so an action has no "dice".', "dice")
        if keep is not None and box is not None:
            raise IllegalActionError('An action has a "keep" or a "box", but not both.')
        if keep is not None:
            with inside("keep"):
                return self._reroll(keep, dice)
        turn = self.turn
        if dice is not None:
            with inside("dice"):
                turn = turn.begin(dice, final_only=box is not None)
        if box is not None:
            with inside("box"):
                return self._after(turn.write(turn.card.ruleset.box(box)))
        if dice is None:
            raise IllegalActionError("An action cannot be empty.")
        return replace(self, turn=turn)

    def _write_points(self, action: Action) -> "Game":
        dice, keep, box_id, points, extra_yahtzee = action
        if self.seed is not None:
            field = "extra_yahtzee" if points is None else "points"
            raise IllegalActionError(
                f'The seed deals the dice, so an action has no "{field}".', field
            )
        if box_id is None or points is None or dice is not None or keep is not None:
            raise IllegalActionError(
                'A turn given by its points has a "box" and "points", may have "extra_yahtzee", '
                "and has nothing else."
            )
        box = self.turn.card.ruleset.box(box_id, "box")
        return self._after(self.turn.write_points(box, points, extra_yahtzee))

    def _reroll(self, keep: Keep, dice: Hand | None) -> "Game":
        thrown = _DICE - len(keep)
        if self.seed is not None:
            dice = hand_of(keep + self._undealt[:thrown])
        elif dice is None:
            self.turn.check_keep(keep)
            raise IllegalActionError('Without a seed, a "keep" needs the "dice" that followed it.')
        turn = self.turn.reroll(keep, dice)
        return Game(self.seed, self.cards, self.played, turn, self._undealt[thrown:])

    def _after(self, played: PlayedTurn) -> "Game":
        """The game with this turn finished and the next one begun."""
        cards = list(self.cards)
        cards[self.player] = played.card_after()
        following = cards[(self.player + 1) % len(cards)]
        return Game(self.seed, tuple(cards), (*self.played, played), Turn(following))._dealt()

    def _dealt(self) -> "Game":
        """The game with the first throw of a seeded turn made."""
        if self.seed is None or self.finished:
            return self
        rolls = tuple(islice(seeded_dice(self.turn_seed), _DICE * THROWS))
        turn = self.turn.begin(hand_of(rolls[:_DICE]))
        return Game(self.seed, self.cards, self.played, turn, rolls[_DICE:])

    def _what_may_come_next(self) -> str:
        turn = self.turn
        if not turn.hands:
            return (
                'Next comes the first throw as "dice", or a whole turn as a "box" with its "dice" '
                'or its "points".'
            )
        boxes = listed((move.box.id for move in turn.options()), "or")
        keep = 'a "keep" with the new "dice"' if self.seed is None else 'a "keep"'
        choices = f'{keep}, or a "box"' if turn.rerolls_left else 'a "box"'
        return f"The dice are {spaced(turn.hand)}, and next comes {choices}: {boxes}."


def start(ruleset: Ruleset, players: int, seed: str | None = None) -> Game:
    """A new game. With a seed, the first player's first throw is dealt already."""
    card = Card(ruleset)
    return Game(seed, (card,) * players, (), Turn(card))._dealt()


def play_actions(game: Game, actions: Iterable[Action]) -> Game:
    """Plays the actions in order. The error for an illegal one is located at its index."""
    for index, action in enumerate(actions):
        with inside(index):
            game = game.apply(action)
    return game

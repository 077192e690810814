"""Best play under one ruleset, for Python programs. It runs the code that the service runs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike

from fivedice.dice import Keep
from fivedice.errors import IllegalActionError, InvalidRequestError
from fivedice.games.scorecard.boxes import Box
from fivedice.games.scorecard.card import Card, require_card
from fivedice.games.scorecard.game import MOST_PLAYERS, Game
from fivedice.games.scorecard.moves import require_open
from fivedice.games.scorecard.rules import Ruleset
from fivedice.games.scorecard.turn import Turn
from fivedice.library.arguments import read_integer, read_seed, read_solvable_rules
from fivedice.library.calling import service
from fivedice.library.judging import BatchedPolicy, Policy, judge_policy
from fivedice.library.observations import values_of_actions
from fivedice.library.progress import progress_if_slow
from fivedice.library.reports import Choice, Mistake, Report, Simulation
from fivedice.schema.python_values import kind_of
from fivedice.strategy.arrays import Expectations, Flags
from fivedice.strategy.batch import best_play
from fivedice.strategy.batch.action_numbers import HOLDS, action_of
from fivedice.strategy.batch.games import Observation, observation_of
from fivedice.strategy.coaching import advice
from fivedice.strategy.coaching import goal as goals
from fivedice.strategy.coaching.contest import Contest
from fivedice.strategy.coaching.forecast import Forecast, forecast, forecast_in_turn
from fivedice.strategy.induction.turn import UNITS_PER_ONE
from fivedice.tables.store import Tables

Seed = int | Sequence[int] | np.random.SeedSequence | np.random.Generator | None

_HIGHEST_TARGET = 100_000
_MOST_GAMES = 1_000_000_000


@dataclass(frozen=True, init=False, repr=False)
class Coach:
    """Knows the best action in every position of one game, and judges other ways to play.

    The first method that needs a table builds it, which takes some seconds, and caches it on disk.
    Bad input raises `FivediceError`, as do rules with columns or a difference.

    A *goal* is a `target` total to reach, or `opponents` to finish ahead of, whose cards are
    between turns and are played for points. Probabilities are estimates while a card has more than
    five open boxes, and exact after that.
    """

    ruleset: Ruleset

    def __init__(self, ruleset: str = "yahtzee", rules: Mapping[str, object] | None = None) -> None:
        object.__setattr__(self, "ruleset", read_solvable_rules(ruleset, rules))

    def __getstate__(self) -> dict[str, Ruleset]:
        return {"ruleset": self.ruleset}  # the tables belong to this process

    def __repr__(self) -> str:
        return f"<Coach of {self.ruleset.id}>"

    def choices(
        self, turn: Turn, *, target: int | None = None, opponents: Sequence[Card] = ()
    ) -> list[Choice]:
        """Every legal action, best first, in the order of `advise_move`."""
        choices = self._evaluator(turn, target, opponents).choices(turn.hand, turn.rerolls_left)
        has_goal = target is not None or opponents
        highest = max(choice.expected_total for choice in choices)
        return [
            Choice(
                action.id if isinstance(action, Box) else action,
                total / UNITS_PER_ONE,
                (highest - total) / UNITS_PER_ONE,
                probability / UNITS_PER_ONE if has_goal else None,
            )
            for total, action, _, probability in choices
        ]

    def best(
        self, turn: Turn, *, target: int | None = None, opponents: Sequence[Card] = ()
    ) -> Keep | str:
        """The first of `choices`. This method is the policy of best play."""
        action = self._evaluator(turn, target, opponents).best(turn.hand, turn.rerolls_left)
        return action.id if isinstance(action, Box) else action

    def expected_total(self, position: Card | Turn | None = None) -> float:
        """The expected final total with best play, by default from an empty card."""
        card, turn = self._read_position(position)
        if turn:
            return self.choices(turn)[0].expected_total
        return advice.expected_total(card, self._tables.solution()) / UNITS_PER_ONE

    def probability(
        self,
        position: Card | Turn | None = None,
        *,
        target: int | None = None,
        opponents: Sequence[Card] = (),
    ) -> float:
        """The probability of meeting a goal by playing for it. A shared win counts by its share."""
        card, turn = self._read_position(position)
        if not (goal := self._goal(target, opponents)):
            raise InvalidRequestError("Give a goal, which is a target or opponents.", "target")
        tables = self._tables_for_probabilities()
        if turn:
            choices = goals.evaluator(card, goal, tables).choices(turn.hand, turn.rerolls_left)
            return choices[0].probability / UNITS_PER_ONE
        return goals.probability(card, goal, tables) / UNITS_PER_ONE

    def forecast(self, position: Card | Turn | None = None) -> Forecast:
        """The distribution of the final total, if the card is played for points."""
        card, turn = self._read_position(position)
        tables = self._tables_for_probabilities()
        if turn:
            return forecast_in_turn(card, turn.hand, turn.rerolls_left, tables)
        return forecast(card, tables)

    def win_probabilities(self, game: Game | Sequence[Card]) -> list[float]:
        """Each player's probability of finishing first, if all play for points.

        Give a game, whose dice then count, or cards that are between turns.
        """
        contest = Contest(self._tables_for_probabilities(), to_win=True)
        if isinstance(game, Game):
            self._own_card("game", game.turn.card)
            wins = contest.win_probabilities_now(game)
        else:
            wins = contest.win_probabilities(self._own_cards("game", game, MOST_PLAYERS))
        return [win / UNITS_PER_ONE for win in wins]

    def observation(self, turn: Turn) -> Observation:
        """A turn as the Gymnasium environment of one game shows it."""
        return observation_of(self._own_turn(turn))

    def action_mask(self, turn: Turn) -> Flags:
        """Whether each action number is legal in a turn."""
        legal = self._own_turn(turn).actions()
        return np.array([turn.rerolls_left > 0] * HOLDS + [b in legal for b in self.ruleset.by_id])

    def action(self, turn: Turn, number: ArrayLike) -> Keep | str:
        """The keep or the box that an action number stands for, as `Game.play` takes it."""
        number = read_integer("number", number, 0, HOLDS + len(self.ruleset.boxes) - 1)
        return action_of(number, self._own_turn(turn).hand, self.ruleset)

    def action_values(
        self,
        dice: ArrayLike,
        rerolls_left: ArrayLike,
        filled: ArrayLike,
        upper_total: ArrayLike,
        scored: ArrayLike | None = None,
        bonus_count: ArrayLike | None = None,
    ) -> Expectations:
        """The expected points still to come with each action, or minus infinity if it is illegal.

        The arguments are an observation, and the result has a leading axis of games if they have.
        `scored` and `bonus_count` may be left out if the rules do not read them.
        """
        observation = dice, rerolls_left, filled, upper_total, scored, bonus_count
        if np.isscalar(rerolls_left) and np.isscalar(upper_total):
            as_one_game: list[Any] = [None if part is None else [part] for part in observation]
            return self.action_values(*as_one_game).ravel()
        return values_of_actions(self._tables.solution(), *observation)

    def simulate(self, games: int, seed: Seed = None) -> Simulation:
        """Plays one-player games perfectly."""
        games, rng = read_integer("games", games, 1, _MOST_GAMES), read_seed(seed)
        solution = self._tables.solution()
        with progress_if_slow("Playing") as progress:
            return Simulation(best_play.simulate(solution, games, rng, progress))

    @overload
    def evaluate(
        self, policy: Policy, games: int, seed: Seed = None, *, batched: Literal[False] = False
    ) -> Report: ...

    @overload
    def evaluate(
        self, policy: BatchedPolicy, games: int, seed: Seed = None, *, batched: Literal[True]
    ) -> Report: ...

    def evaluate(
        self, policy: Any, games: int, seed: Seed = None, *, batched: bool = False
    ) -> Report:
        """Plays one-player games with a policy, and compares each decision with the best.

        A policy takes a turn and returns an action. With `batched`, it takes an observation and the
        mask of legal actions for the games that are not yet over, and returns their action numbers.
        """
        if not callable(policy):
            raise InvalidRequestError(f"A policy is a function, not {kind_of(policy)}.", "policy")
        games, rng = read_integer("games", games, 1, _MOST_GAMES), read_seed(seed)
        solution = self._tables.solution()
        with progress_if_slow("Playing") as progress:
            judged = judge_policy(policy, batched, games, self.ruleset, solution, rng, progress)
        keep_loss, *box_losses = (judged.losses_by_kind / games).tolist()
        return Report(
            scores=judged.totals,
            losses=judged.losses,
            best_mean=float(solution.to_come[solution.graph.states.of(Card(self.ruleset))]),
            keep_loss=keep_loss,
            box_losses=dict(zip(self.ruleset.by_id, box_losses, strict=True)),
            box_means=self._by_part(judged.points / games),
            mistakes=tuple(
                Mistake(turn, action, self.best(turn), loss)
                for turn, action, loss in judged.worst
                if loss > 1 / UNITS_PER_ONE  # less than that is a tie
            ),
            _best_box_means=self.box_means,
        )

    def box_means(self) -> dict[str, float]:
        """The exact mean under best play of each box, of `upper_bonus` and of `yahtzee_bonus`."""
        return self._by_part(_mean_scores(self.ruleset))

    def _by_part(self, means: Expectations) -> dict[str, float]:
        """Names the means of the boxes and the bonuses. A box with a bonus's name includes it."""
        names = [*self.ruleset.by_id, "upper_bonus", "yahtzee_bonus"]
        return {name: float(means[np.equal(names, name)].sum()) for name in names}

    @cached_property
    def _tables(self) -> Tables:
        return _tables_of(self.ruleset)

    def _evaluator(
        self, turn: Turn, target: int | None, opponents: Sequence[Card]
    ) -> advice.TurnEvaluator:
        card = self._own_turn(turn).card
        if goal := self._goal(target, opponents):
            return goals.evaluator(card, goal, self._tables_for_probabilities())
        return _evaluator_for_points(card, self._tables)

    def _goal(self, target: int | None, opponents: Sequence[Card]) -> goals.Goal | None:
        if target is not None and opponents:
            raise InvalidRequestError("The goal is a target or opponents. Give only one.", "target")
        if target is not None:
            return goals.reaching(read_integer("target", target, 0, _HIGHEST_TARGET))
        if opponents:
            cards = self._own_cards("opponents", opponents, MOST_PLAYERS - 1)
            return goals.beating(cards, self._tables_for_probabilities())
        return None

    def _tables_for_probabilities(self) -> Tables:
        self._tables.require_forecasts()
        return self._tables

    def _read_position(self, position: Card | Turn | None) -> tuple[Card, Turn | None]:
        """The card, and the turn if it has dice."""
        if position is None:
            return Card(self.ruleset), None
        if isinstance(position, Turn):
            return self._own_card("position", position.card), position if position.hands else None
        return self._own_card("position", position), None

    def _own_turn(self, turn: Turn) -> Turn:
        """The argument `turn`, which must have an action to choose under this coach's rules."""
        if not isinstance(turn, Turn):
            detail = f"Give a Turn, such as game.turn, not {kind_of(turn)}."
            raise InvalidRequestError(detail, "turn")
        require_open(self._own_card("turn", turn.card))
        if not turn.hands:
            raise IllegalActionError("There is nothing to choose before the first throw.")
        return turn

    def _own_cards(self, name: str, cards: Sequence[Card], most: int) -> list[Card]:
        if not (isinstance(cards, Sequence) and 1 <= len(cards) <= most):
            raise InvalidRequestError(f"Give a list of 1 to {most} cards as {name}.", name)
        return [self._own_card(name, card) for card in cards]

    def _own_card(self, name: str, card: Card) -> Card:
        """The argument of this name, which must be a card under this coach's rules."""
        card = require_card(name, card)
        if card.ruleset.fingerprint != self.ruleset.fingerprint:
            raise InvalidRequestError(
                f"This card of {card.ruleset.id} has other rules than this coach of "
                f"{self.ruleset.id}. Give both the same ruleset and the same rules.",
                name,
            )
        return card


def _tables_of(ruleset: Ruleset) -> Tables:
    # The caller owns the machine, so the limits on a request's rules do not apply.
    return Tables(ruleset, "operator", service().tables)


@lru_cache(maxsize=MOST_PLAYERS)
def _evaluator_for_points(card: Card, tables: Tables) -> advice.TurnEvaluator:
    """The throws of a turn share a card, and its evaluator is most of the work of advising them."""
    return advice.TurnEvaluator(card, tables.solution())


@lru_cache(maxsize=32)
def _mean_scores(ruleset: Ruleset) -> Expectations:
    solution = _tables_of(ruleset).solution()
    with progress_if_slow("Working out the means of best play") as progress:
        return best_play.mean_scores(solution, progress)

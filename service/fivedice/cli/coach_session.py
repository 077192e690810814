"""One game with the coach: what each typed line does, and what the coach says in return."""

import re
import textwrap
from typing import NamedTuple

from fivedice.cli.coach_input import find_box, read_dice, read_keep, stated_points, unknown_box
from fivedice.cli.rating import percent, rating
from fivedice.dice import POSITIONS, Hand, Keep, hand_of, spaced
from fivedice.errors import FivediceError, IllegalActionError, UnreadableRollsError
from fivedice.games.scorecard import steps
from fivedice.games.scorecard.boxes import THROWS, Box
from fivedice.games.scorecard.card import Card
from fivedice.games.scorecard.moves import move_in
from fivedice.games.scorecard.turn import Turn
from fivedice.notation.rolls import fold_fullwidth
from fivedice.strategy.coaching import goal as goals
from fivedice.strategy.coaching.advice import TurnEvaluator, ValuedAction
from fivedice.strategy.induction.turn import UNITS_PER_ONE
from fivedice.tables.store import Tables
from fivedice.wording import counted, listed, visible

_WIDTH = 79
_CHOICES_SHOWN = 3

_HELP = """Type each throw as all five dice, such as 23455.
If you like, say what you keep, such as keep 5 5, and then type just the new dice.
Type a box to write the last dice there.
undo takes back a line. quit or Ctrl-C stops, and shows how to go on."""
_THROW_HELP = """Some boxes pay more on an early throw, so every throw that you type counts.
For a first-throw hand, type its dice at throw 1, and then the box.
To give only the dice that a turn ended on, type final 23455."""

_COMMAND = re.compile(r"(keep|kept|hold|held|final|reroll|k(?=[ \d]))(?![^\W\d])[\s:]*(.*)")
_HAS_A_WORD = re.compile(r"[^\W\d]{2}")


class _State(NamedTuple):
    """The game after one typed line. The losses are expected points, times UNITS_PER_ONE."""

    turn: Turn
    keep: Keep | None = None  # typed, and waiting for the next throw
    lost_in_boxes: int = 0
    lost_in_keeps: int | None = None  # None until a typed keep is played


class CoachSession:
    """Keeps one card through a game, and answers each line with advice or an explanation."""

    def __init__(self, card: Card, tables: Tables, target: int | None) -> None:
        if target is not None:
            tables.require_forecasts()
        tables.solution()  # if it has to be built, the wait comes before the game
        self._tables = tables
        self._target = target
        self._history = [_State(Turn(card))]
        self.has_quit = False

    @property
    def card(self) -> Card:
        return self._state.turn.card

    @property
    def _state(self) -> _State:
        return self._history[-1]

    def opening(self) -> str:
        """What the coach says before the first prompt."""
        rules = self.card.ruleset
        aim = "the best expected score" if self._target is None else f"{self._target} or more"
        lines = [f"{visible(rules.name)}, for {aim}.", self._help()]
        if rules.upper_bonus.steps:
            steps = listed(f"{points} at {total}" for total, points in rules.upper_bonus.all_steps)
            lines.append(f"The upper bonus is {steps}.")
        return "\n".join([*lines, self._drawn_card()])

    def prompt(self) -> str:
        throw = self._state.turn.throw
        wanted = "box" if throw == THROWS else f"throw {throw + 1}{' or box' if throw else ''}"
        return f"Turn {len(self.card.scores) + 1}, {wanted}: "

    def handle_line(self, line: str) -> str:
        """Acts on a typed line and returns the answer. A line that is refused changes nothing."""
        try:
            return self._act(fold_fullwidth(line).removeprefix("\ufeff").strip())
        except IllegalActionError as error:
            fix = "Type a box, or undo." if self._state.turn.hands else "Type the five dice first."
            return f"{error.detail}\n{fix}"
        except FivediceError as error:
            return textwrap.fill(error.detail, _WIDTH)

    def closing(self) -> str:
        """What the coach says once the card is full."""
        total = self.card.total
        losses = {"keeps": self._state.lost_in_keeps, "boxes": self._state.lost_in_boxes}
        lines = [
            f"Lost in choosing {what}: {lost / UNITS_PER_ONE:.1f} expected points"
            for what, lost in losses.items()
            if lost is not None
        ]
        lines += [rating(total, self._tables)] if self._tables.has_forecasts else []
        return "\n".join([*lines, f"Total: {total} points"])

    def _drawn_card(self) -> str:
        return textwrap.indent(str(self.card), "  ")

    def _help(self) -> str:
        return f"{_HELP}\n{_THROW_HELP}" if self.card.ruleset.throw_matters else _HELP

    def _act(self, line: str) -> str:
        if line.lower() == "undo":
            return self._undo()
        if box := find_box(line, self.card):
            return self._write(box, stated_points(line))
        if line.lower() in ("", "?", "help"):
            return self._help()
        if line.lower() in ("quit", "exit", "stop", "q"):
            self.has_quit = True
            return "Stopped."
        if command := _COMMAND.fullmatch(line.lower()):
            return self._run_command(*command.groups())
        if _HAS_A_WORD.search(line):
            raise unknown_box(line, self.card)
        return self._throw(read_dice(line))

    def _run_command(self, verb: str, rest: str) -> str:
        if verb == "final":
            return self._advance(
                steps.begin(Turn(self.card), _hand(read_dice(rest)), final_only=True)
            )
        if verb != "reroll":
            return self._keep(rest)
        if rest == "all":
            return self._keep("nothing")
        # The numbers after "reroll" could be faces or positions.
        return "Say which faces you keep, as in keep 3 3, or just type the next throw."

    def _keep(self, text: str) -> str:
        turn = self._state.turn
        steps.check_keep(turn, ())
        keep = read_keep(text, turn.hand)
        steps.check_keep(turn, keep)
        if keep == turn.hand:
            return "That leaves nothing to throw. Type the box for these dice."
        self._history.append(self._state._replace(keep=keep))
        return self._keep_advice(keep)

    def _throw(self, dice: list[int]) -> str:
        turn = self._state.turn
        keep = self._state.keep
        if not turn.hands:
            return self._advance(steps.begin(turn, _hand(dice)))
        if keep is None:
            return self._advance(steps.reroll(turn, (), _hand(dice)))
        rerolled = steps.reroll(turn, keep, _hand(dice, keep))
        evaluator = TurnEvaluator(turn.card, self._tables.solution())
        best = evaluator.choices(turn.hand, turn.rerolls_left)[0]
        loss = (
            best.expected_total
            - evaluator.choice_of_holding(keep, turn.rerolls_left).expected_total
        )
        return self._advance(rerolled, (self._state.lost_in_keeps or 0) + loss)

    def _advance(self, turn: Turn, lost_in_keeps: int | None = None) -> str:
        """Records a throw, and advises on it."""
        state = self._state._replace(turn=turn, keep=None)
        if lost_in_keeps is not None:
            state = state._replace(lost_in_keeps=lost_in_keeps)
        self._history.append(state)
        return self._advice()

    def _write(self, box: Box, stated: int | None) -> str:
        state = self._state
        turn = state.turn
        played = steps.write(turn, box)
        move = played.move
        if stated not in (None, move.points):
            # The dice or the throw were probably mistyped, so the card would be wrong.
            when = f" on throw {turn.throw}" if box.throw_matters else ""
            return (
                f"{spaced(turn.hand)} scores {move.points} in {box.id}{when}, not {stated}.\n"
                "Type the box alone to write that, or undo."
            )
        evaluator = TurnEvaluator(turn.card, self._tables.solution())
        choices = evaluator.choices(turn.hand, turn.rerolls_left)
        totals = {c.action.id: c.expected_total for c in choices if isinstance(c.action, Box)}
        lost = state.lost_in_boxes + max(totals.values()) - totals[box.id]
        self._history.append(_State(Turn(played.card_after()), None, lost, state.lost_in_keeps))

        bonuses = [f", and a bonus of {b}" for b in (move.upper_bonus, move.yahtzee_bonus) if b]
        lines = [f"Wrote {move.points} in {box.id}{''.join(bonuses)}."]
        if (usual := move_in(turn.card, turn.hand, box, THROWS).points) != move.points:
            lines.append(f"That is for throw {turn.throw}. On the last throw it scores {usual}.")
        if box.needs and move.points < box.score(turn.hand, throw=turn.throw):
            lines.append(f"That box scores only once {box.needs} holds more than 0.")
        return "\n".join([*lines, self._drawn_card()])

    def _undo(self) -> str:
        if len(self._history) == 1:
            return "There is nothing to take back."
        undone = self._history.pop()
        if undone.turn.hands:
            lines = [f"Took back the {'dice' if undone.keep is None else 'keep'}."]
        else:
            lines = ["Took back the box.", self._drawn_card()]
        turn = self._state.turn
        keep = self._state.keep
        if turn.hands:
            lines.append(f"The dice are {spaced(turn.hand)}.")
            lines.append(self._advice() if keep is None else self._keep_advice(keep))
        return "\n".join(lines)

    def _evaluator(self) -> TurnEvaluator:
        if self._target is None:
            return TurnEvaluator(self.card, self._tables.solution())
        return goals.evaluator(self.card, goals.reaching(self._target), self._tables)

    def _advice(self) -> str:
        turn = self._state.turn
        choices = self._evaluator().choices(turn.hand, turn.rerolls_left)
        return "\n".join(map(self._choice_line, choices[:_CHOICES_SHOWN]))

    def _keep_advice(self, keep: Keep) -> str:
        choice = self._evaluator().choice_of_holding(keep, self._state.turn.rerolls_left)
        return f"{self._choice_line(choice)}\n{_what_to_type(keep)}"

    def _choice_line(self, choice: ValuedAction) -> str:
        if isinstance(choice.action, Box):
            action = f"{choice.action.id} for {choice.points}"
        else:
            action = f"keep {spaced(choice.action) or 'nothing'}"
        probability = (
            ""
            if self._target is None
            else f"{percent(choice.probability / UNITS_PER_ONE):>6} to reach, "
        )
        return f"  {action:<24} {probability}expect {choice.expected_total / UNITS_PER_ONE:.1f}"


def _hand(dice: list[int], keep: Keep | None = None) -> Hand:
    """The hand that typed dice make. After a keep, the new dice alone are enough."""
    if len(dice) == len(POSITIONS):
        return hand_of(dice)
    if keep and len(keep) + len(dice) == len(POSITIONS):
        return hand_of([*keep, *dice])
    raise UnreadableRollsError(f"That is {counted(len(dice), 'value')}. {_what_to_type(keep)}")


def _what_to_type(keep: Keep | None) -> str:
    if keep is None:
        return "Type all five dice, the kept ones included."
    new = len(POSITIONS) - len(keep)
    if not keep:
        return "Type the five new dice."
    return f"Type the {'new die' if new == 1 else f'{new} new dice'}, or all five."

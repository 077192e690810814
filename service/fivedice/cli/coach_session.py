"""One game with the coach: what each typed line does, and what is said in return."""

import re
import textwrap
from difflib import get_close_matches
from itertools import zip_longest
from typing import NamedTuple

from fivedice.cli.rating import percent, rating
from fivedice.dice import Hand, hand_of, spaced
from fivedice.errors import InputError, UnreadableRollsError
from fivedice.games.scorecard.boxes import Box
from fivedice.games.scorecard.card import Card
from fivedice.games.scorecard.rules import THROWS
from fivedice.notation.rolls import dice_in, fold_fullwidth
from fivedice.strategy import goal as goals
from fivedice.strategy.advice import Choice, TurnEvaluator
from fivedice.strategy.turn import UNIT
from fivedice.tables.store import Tables
from fivedice.wording import counted, listed, quote, visible

_HELP = """Type each throw as all five dice, such as 23455.
Type a box to write the last dice there.
undo takes back a line. Ctrl-C stops, and shows how to go on."""


class _Moment(NamedTuple):
    card: Card
    throws: tuple[Hand, ...] = ()
    lost: int = 0  # in UNITs: expected points given up in choosing boxes


class CoachSession:
    def __init__(self, card: Card, tables: Tables, target: int | None) -> None:
        if target is not None:
            tables.require_forecasts()
        self._tables, self._target = tables, target
        self._moments = [_Moment(card)]

    @property
    def card(self) -> Card:
        return self._moments[-1].card

    def opening(self) -> str:
        aim = "the best expected score" if self._target is None else f"{self._target} or more"
        return f"{visible(self.card.ruleset.name)}, for {aim}.\n{_HELP}\n{_drawn(self.card)}"

    def prompt(self) -> str:
        throws = len(self._moments[-1].throws)
        wanted = "box" if throws == THROWS else f"throw {throws + 1}{' or box' if throws else ''}"
        return f"Turn {len(self.card.scores) + 1}, {wanted}: "

    def handle_line(self, line: str) -> str:
        line = fold_fullwidth(line).removeprefix("\ufeff").strip()
        try:
            if line.lower() == "undo":
                return self._undo()
            if box := self._box_named(line):
                return self._write(box)
            if line.lower() in ("", "?", "help"):
                return _HELP
            return self._throw(self._read_dice(line))
        except InputError as refusal:
            return textwrap.fill(refusal.detail, 79)

    def closing(self) -> str:
        total = self.card.totals().total
        lines = [f"Lost in choosing boxes: {self._moments[-1].lost / UNIT:.1f} expected points"]
        lines += [rating(total, self._tables)] if self._tables.has_forecasts else []
        return "\n".join([*lines, f"Total: {total} points"])

    def _box_named(self, line: str) -> Box | None:
        """By its id, or else by its name, in any letter case and with spaces or not."""
        rules = self.card.ruleset
        if line in rules.by_id:
            return rules.by_id[line]
        named = [box for box in rules.boxes if _plain(line) in (_plain(box.id), _plain(box.name))]
        return named[0] if len(named) == 1 and _plain(line) else None

    def _read_dice(self, line: str) -> Hand:
        open_ids = [box.id for box in self.card.ruleset.boxes if box.id not in self.card.scores]
        if re.search(r"[^\W\d]{2}", line):
            close = get_close_matches(line[:50].lower(), [*open_ids, "undo"], n=2)
            fix = f"Did you mean {listed(close, 'or')}?" if close else f"Open: {listed(open_ids)}."
            raise UnreadableRollsError(f"There is no box {quote(line)}. {fix}")
        try:
            dice = dice_in(" ".join(line) if line.isdigit() else line, 1)
        except UnreadableRollsError:
            raise UnreadableRollsError(
                f"Cannot read {quote(line)} as dice. A die shows 1 to 6."
            ) from None
        if len(dice) != 5:
            found = counted(len(dice), "value")
            raise UnreadableRollsError(
                f"That is {found}. Type all five dice, the kept ones included."
            )
        return hand_of(dice)

    def _throw(self, hand: Hand) -> str:
        now = self._moments[-1]
        if len(now.throws) == THROWS:
            return "A turn has three throws. Type a box, or undo."
        self._moments.append(now._replace(throws=(*now.throws, hand)))
        return self._advice()

    def _write(self, box: Box) -> str:
        card, throws, lost = self._moments[-1]
        if not throws:
            return f"Type the five dice first, and then {box.id}."
        move = card.move(throws[-1], box)
        choices = TurnEvaluator(card, self._tables.solution()).choices(throws[-1], rerolls_left=0)
        loss = (
            choices[0].expected_total - next(c for c in choices if c.action is box).expected_total
        )
        self._moments.append(_Moment(card.write(move), (), lost + loss))
        bonuses = [f", and a bonus of {b}" for b in (move.upper_bonus, move.yahtzee_bonus) if b]
        return f"Wrote {move.points} in {box.id}{''.join(bonuses)}.\n{_drawn(self.card)}"

    def _undo(self) -> str:
        if len(self._moments) == 1:
            return "There is nothing to take back."
        undone = self._moments.pop()
        lines = [
            "Took back the dice." if undone.throws else f"Took back the box.\n{_drawn(self.card)}"
        ]
        if throws := self._moments[-1].throws:
            lines += [f"On the table: {spaced(throws[-1])}", self._advice()]
        return "\n".join(lines)

    def _advice(self) -> str:
        card, throws, _ = self._moments[-1]
        if self._target is None:
            evaluator = TurnEvaluator(card, self._tables.solution())
        else:
            evaluator = goals.evaluator(card, goals.reaching(self._target), self._tables)
        return "\n".join(map(self._line, evaluator.choices(throws[-1], THROWS - len(throws))[:3]))

    def _line(self, choice: Choice) -> str:
        if isinstance(choice.action, Box):
            action = f"{choice.action.id} for {choice.points}"
        else:
            action = f"keep {spaced(choice.action) or 'nothing'}"
        chance = (
            "" if self._target is None else f"{percent(choice.probability / UNIT):>6} to reach, "
        )
        return f"  {action:<24} {chance}expect {choice.expected_total / UNIT:.1f}"


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()


def _drawn(card: Card) -> str:
    """The upper section on the left, and the lower on the right."""
    rules, totals = card.ruleset, card.totals()
    upper: list[tuple[str, str]] = []
    lower: list[tuple[str, str]] = []
    for box in rules.boxes:
        (upper if box.face else lower).append((box.id, str(card.scores.get(box.id, "."))))
    if upper and rules.upper_bonus.points:
        upper.append(
            (f"bonus {totals.upper}/{rules.upper_bonus.threshold}", str(totals.upper_bonus))
        )
    if totals.yahtzee_bonus:
        lower.append(("extra bonus", str(totals.yahtzee_bonus)))
    lower.append(("total", str(totals.total)))
    sections = [section for section in (upper, lower) if section]
    widths = [max(12, *(len(label) for label, _ in section)) for section in sections]
    lines = []
    for row in zip_longest(*sections, fillvalue=("", "")):
        cells = [f"{label:<{w}} {value:>4}" for (label, value), w in zip(row, widths, strict=True)]
        lines.append(f"  | {' | '.join(cells)} |")
    return "\n".join(lines)

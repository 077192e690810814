"""Judges runs of the keyboard game, so that a mistake costs its own topic and no other.

Each step is judged from what the program itself showed before it. So a wrong reroll costs nothing
for the hand, if the verdict fits the dice that were shown, and no wrong value costs the wording.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import cast

from fivedice.cases.one_turn import TurnCase
from fivedice.dice import FACES, Hand, hand_of
from fivedice.games.one_turn import CATEGORIES, DealtTurn, Verdict, judge
from fivedice.grading import transcript
from fivedice.grading.assignment import Case, Check, Judgement, Mismatch, Problem, Run
from fivedice.grading.transcript import Roll, Shown
from fivedice.notation import dialogue

FIRST_ROLL = "First roll"
REROLLING = "Rerolling"
PASSING = "Passing"
SPACING = "Order and spaces"
WORDING = "Wording"
_OF_HANDS = {category.name: 6 for category in CATEGORIES}
_OF_THE_REST = {FIRST_ROLL: 8, REROLLING: 25, PASSING: 10, SPACING: 5, WORDING: 10}
WEIGHTS = {topic: Fraction(weight) for topic, weight in (_OF_HANDS | _OF_THE_REST).items()}

_ROLLS = 3
_MOST_OPENINGS = 2  # questions before the one for the file
_WRONG_FIRST_ROLL = "showed a wrong first roll"


@dataclass(frozen=True, kw_only=True)
class KeyboardCase(Case):
    """One turn."""

    turn: TurnCase

    def expected(self) -> list[str]:
        """What a right program prints, split where the answers are typed."""
        dealt = self.turn.dealt
        return _dialogue(dealt.history, judge(dealt.hand))

    def answer_to(self, output: Sequence[str]) -> str | None:
        """Questions may come before the one for the file, such as "Press enter to start".

        So until a roll is shown, the answers start again at a question that speaks of a file.
        """
        unnamed = [part.replace(self.name, "") for part in output[: _MOST_OPENINGS + 1]]
        history = self.turn.dealt.history
        for start in reversed(range(1, len(unnamed))):
            so_far = unnamed[: start + 1]
            if "file" in so_far[-1].lower() and not transcript.read(so_far, history).rolls:
                return super().answer_to(output[start:])
        return super().answer_to(output)

    def saved(self) -> dict[str, str]:
        typed = "".join(f"{answer}\n" for answer in self.answers)
        printed = "".join(self.expected())
        return {**self.files, f"{self.name}.in": typed, f"{self.name}.out": printed}


def judge_runs(runs: Sequence[tuple[Case, Run]]) -> Judgement:
    plays = [_Play(cast(KeyboardCase, case), run) for case, run in runs]
    plain = [play for play in plays if play.case.topic != SPACING]
    blames_spaces = not any(play.is_misread for play in plain)
    # How many positions the answers had that went wrong although they were plainly written.
    weak = {
        play.positions_at(play.wrong_step)
        for play in plain
        if play.wrong_step and play.is_own_step(play.wrong_step)
    }
    known = {play.hand for play in plays if play.case.topic in _OF_HANDS and play.is_scored_right}
    # A hand that is scored rightly when dealt at once, but not after a reroll, clears the scoring.
    blames_reroll = any(p.hand in known and p.has_changed and not p.is_scored_right for p in plays)
    checks = []
    for play in plays:
        if play.is_misread and blames_spaces:
            checks.append(Check(play.case, SPACING, [play.wrong_roll(0, _WRONG_FIRST_ROLL)]))
        else:
            checks += [_of_first_roll(play), *_of_later_rolls(play, weak)]
        checks += [*_of_verdict(play, blames_reroll), *_of_wording(play)]
    return Judgement(WEIGHTS, checks)


class _Play:
    """A run of a case, and what the program showed in it."""

    def __init__(self, case: KeyboardCase, run: Run) -> None:
        self.case, self.run = case, run
        self.history = case.turn.dealt.history
        self.has_changed = len(set(self.history)) > 1
        right = judge(self.history[-1])
        self.is_exact = transcript.is_same(case.expected(), run.output)
        if self.is_exact:
            self.shown = Shown(self.history, right.category, right.points)
            return
        # The file's name has a hand in it, and a program may print that name.
        output = [part.replace(case.name, "") for part in run.output]
        shown = transcript.read(output, self.history)
        is_right = (shown.category, shown.points) == (right.category, right.points)
        skipped_a_question = len(run.output) == len(case.answers)
        if len(shown.rolls) == _ROLLS - 1 and is_right and not skipped_a_question:
            shown = shown._replace(rolls=[*shown.rolls, right.dice])  # the verdict vouches for it
        self.shown = shown

    @property
    def is_misread(self) -> bool:
        """Whether the first roll is missing, or is not the file's first five dice in any order."""
        return not self.shown.rolls or hand_of(self.shown.rolls[0]) != self.history[0]

    def positions_at(self, step: int) -> int:
        return len(self.case.turn.rerolls[step - 1])

    def topic_at(self, step: int) -> str:
        return REROLLING if self.positions_at(step) else PASSING

    def is_own_step(self, step: int) -> bool:
        """Whether no other topic's work, such as a pass before a reroll, can be at fault."""
        return self.case.topic != PASSING or not self.positions_at(step)

    def right_rolls(self, step: int) -> list[Roll]:
        """What may follow the last roll that was shown. Positions count on it, or on it sorted."""
        rolls, rerolls = self.case.turn
        used = 5 + sum(map(len, rerolls[: step - 1]))
        before, right = self.shown.rolls[step - 1], []
        for dice in sorted(before), list(before):
            for position, value in zip(rerolls[step - 1], rolls[used:], strict=False):
                dice[position - 1] = value
            right.append(tuple(sorted(dice)))
        return right

    @cached_property
    def wrong_step(self) -> int | None:
        """The first roll that does not follow from the one before: 1, 2, or 0 if none is shown."""
        rolls = self.shown.rolls
        if not rolls:
            return 0
        sorts = rolls[0] == tuple(sorted(rolls[0]))  # or else it has paid for that already
        for step in range(1, _ROLLS):
            if step == len(rolls):
                return step
            if (rolls[step] if sorts else tuple(sorted(rolls[step]))) not in self.right_rolls(step):
                return step
        return None

    @cached_property
    def hand(self) -> Hand | None:
        """The hand that the verdict is about, if the program came to one."""
        if len(self.shown.rolls) == _ROLLS and set(self.shown.rolls[-1]) <= set(FACES):
            return hand_of(self.shown.rolls[-1])
        return None if self.has_changed or self.shown.points is None else self.history[0]

    @cached_property
    def is_scored_right(self) -> bool:
        if self.hand is None:
            return False
        verdict = judge(self.hand)
        return (verdict.category, verdict.points) == (self.shown.category, self.shown.points)

    def wrong_roll(self, step: int, reason: str) -> Problem:
        right = [*self.shown.rolls[:step], self.right_rolls(step)[0] if step else self.history[0]]
        expected = _roll_lines(right)[step]
        if step == len(self.shown.rolls):
            return self.unfinished("did not show a roll", expected)
        return Problem(reason, Mismatch(expected, _roll_lines(self.shown.rolls)[step]))

    def unfinished(self, reason: str, expected: str) -> Problem:
        """The problem of a program that printed nothing that could be the expected line."""
        return Problem(self.run.fault or reason, Mismatch(expected, ""), self.run.output[-1])


def _of_first_roll(play: _Play) -> Check:
    if play.shown.rolls and play.shown.rolls[0] == play.history[0]:
        return Check(play.case, FIRST_ROLL)
    return Check(play.case, FIRST_ROLL, [play.wrong_roll(0, _WRONG_FIRST_ROLL)])


def _of_later_rolls(play: _Play, weak: set[int]) -> Iterator[Check]:
    case, step = play.case, play.wrong_step
    if step == 0:
        return
    if step is None:
        if case.topic not in _OF_HANDS:  # whose answers change nothing, and so earn nothing
            yield Check(case, case.topic)
        return
    after = "a reroll" if play.positions_at(step) else "a pass"
    problem = play.wrong_roll(step, f"showed wrong dice after {after}")
    if case.topic != SPACING and play.is_own_step(step):
        yield Check(case, play.topic_at(step), [problem])
    elif play.positions_at(step) in weak:
        yield Check(case, play.topic_at(step), [problem], counts=False)
    else:
        yield Check(case, case.topic, [problem._replace(cause=case.topic)])


def _of_verdict(play: _Play, blames_reroll: bool) -> Iterator[Check]:
    if play.hand is None:
        return
    shown, right = play.shown, judge(play.hand)
    if play.is_scored_right:
        yield Check(play.case, right.category.name)
        return
    expected = dialogue.verdict_line(right)
    lines = Mismatch(expected, shown.verdict_line)
    if play.has_changed and blames_reroll:
        topic, problem = REROLLING, Problem("misjudged a hand after a reroll", lines)
    elif shown.category is None or shown.points is None:
        topic = right.category.name
        problem = play.unfinished("did not name one hand and its points", expected)
    else:
        topic = right.category.name
        wrong = "the wrong points" if shown.category is right.category else "the wrong name"
        problem = Problem(f"gave a hand {wrong}", lines, cause=topic)
    yield Check(play.case, topic, [problem])


def _of_wording(play: _Play) -> Iterator[Check]:
    """Nothing is checked if a value is missing, since that has cost another topic already."""
    shown, run = play.shown, play.run
    if len(shown.rolls) < _ROLLS or shown.category is None or shown.points is None:
        return
    if run.fault:
        problems = [Problem(run.fault, output=run.output[-1])]
    elif play.is_exact:
        problems = []
    else:
        verdict = Verdict(play.history[-1], shown.category, shown.points)
        problems = list(_wrong_lines(shown.rolls, verdict, run))
    yield Check(play.case, WORDING, problems)


def _wrong_lines(rolls: Sequence[Roll], verdict: Verdict, run: Run) -> Iterator[Problem]:
    """Each line of the dialogue is one cause, whatever values it has and however it is wrong."""
    kinds = {**dict.fromkeys(_roll_lines(rolls), "roll"), dialogue.verdict_line(verdict): "verdict"}
    for problem in transcript.wrong_wording(_dialogue(rolls, verdict), run.output):
        line = problem.mismatch.expected if problem.mismatch else ""
        yield problem._replace(cause=kinds.get(line, line))


def _dialogue(rolls: Sequence[Roll], verdict: Verdict) -> list[str]:
    *earlier, final = _roll_lines(rolls)
    return [
        f"{dialogue.WELCOME}\n{dialogue.WHICH_FILE}",
        *(f"{line}\n{dialogue.WHICH_DICE}" for line in earlier),
        f"{final}\n{dialogue.verdict_line(verdict)}\n",
    ]


def _roll_lines(rolls: Sequence[Roll]) -> list[str]:
    turn = DealtTurn(rolls[0])
    turn.history = list(rolls)
    return dialogue.roll_lines(turn)

"""What the coach returns, and how it prints."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from fivedice.dice import Keep, spaced
from fivedice.games.scorecard.turn import Turn
from fivedice.strategy.arrays import Expectations, Points
from fivedice.wording import counted


class Choice(NamedTuple):
    """An action in some turn, and what it is worth in points."""

    action: Keep | str
    expected_total: float  # the expected final total, with best play for points afterwards
    loss: float  # what that falls short of the highest expected total of any choice
    probability: float | None = None  # of meeting the goal, if there is one


class Mistake(NamedTuple):
    """A decision that lost expected points."""

    turn: Turn
    action: Keep | str
    best: Keep | str
    loss: float

    def __str__(self) -> str:
        action, best = action_phrase(self.action), action_phrase(self.best)
        return (
            f"Lost {self.loss:.2f} with {position_phrase(self.turn)}:\n"
            f"  it chose to {action}, and best is to {best}."
        )


@dataclass(frozen=True, eq=False, repr=False)
class Simulation:
    """The final totals of some one-player games."""

    scores: Points

    def __post_init__(self) -> None:
        self.scores.flags.writeable = False

    @property
    def mean_score(self) -> float:
        return float(self.scores.mean())

    @property
    def score_error(self) -> float:
        """The standard error of `mean_score`."""
        return _standard_error(self.scores)

    def __repr__(self) -> str:
        games = counted(len(self.scores), "game")
        return f"<{type(self).__name__} of {games}: mean score {self.mean_score:.2f}>"


@dataclass(frozen=True, eq=False, repr=False)
class Report(Simulation):
    """How a policy played. Losses are expected points given up, and means are for one game."""

    losses: Expectations  # the sum of each game's losses
    best_mean: float  # the expected score of best play
    keep_loss: float  # the mean loss by keeps
    box_losses: Mapping[str, float]  # the mean loss by writing in each box
    box_means: Mapping[str, float]  # with the keys of `Coach.box_means`
    mistakes: tuple[Mistake, ...]  # the worst, worst first
    # It takes seconds, so it is called only if the report is printed.
    _best_box_means: Callable[[], Mapping[str, float]] = field(kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        self.losses.flags.writeable = False

    @property
    def mean_loss(self) -> float:
        return float(self.losses.mean())

    @property
    def estimate(self) -> float:
        """The policy's expected score. Luck affects it far less than it does `mean_score`."""
        return self.best_mean - self.mean_loss

    @property
    def estimate_error(self) -> float:
        """The standard error of `estimate`, and of `mean_loss`."""
        return _standard_error(self.losses)

    def __str__(self) -> str:
        width = max(map(len, self.box_means))

        def row(name: str, *numbers: float) -> str:
            return name.ljust(width) + "".join(f"{number:9.2f}" for number in numbers)

        lines = [
            "games".ljust(width) + f"{len(self.scores):9,}",
            f"{row('mean score', self.mean_score)} +/- {self.score_error:.2f}",
            f"{row('estimate', self.estimate)} +/- {self.estimate_error:.2f}",
            row("best play", self.best_mean),
            row("loss by keeps", self.keep_loss),
            row("loss by boxes", sum(self.box_losses.values())),
            "",
            " " * width + f"{'mean':>9}{'best':>9}{'loss':>9}",
        ]
        for name, best in self._best_box_means().items():
            loss = [self.box_losses[name]] if name in self.box_losses else []
            if best or self.box_means[name] or loss:  # leaves out a bonus that the rules lack
                lines.append(row(name, self.box_means[name], best, *loss))
        return "\n".join([*lines, "", *map(str, self.mistakes)]).rstrip()


def action_phrase(action: Keep | str) -> str:
    """An action as a phrase, such as "keep 5 5" or "write chance"."""
    return f"write {action}" if isinstance(action, str) else f"keep {spaced(action) or 'nothing'}"


def position_phrase(turn: Turn) -> str:
    """A turn's dice, rerolls and card as a phrase."""
    boxes = [f"{box} {points}" for box, points in turn.card.to_dict()["boxes"].items()]
    held = f"a card of {', '.join(boxes)}" if boxes else "an empty card"
    return f"{turn.summary()} and {held}"


def _standard_error(samples: Points | Expectations) -> float:
    if len(samples) < 2:
        return math.nan
    return float(np.std(samples, ddof=1)) / math.sqrt(len(samples))

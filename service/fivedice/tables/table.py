"""What identifies one solved table."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from fivedice.games.scorecard.rules import Ruleset
from fivedice.strategy.solver import solver

Kind = Literal["score", "forecast"]
# Where the rules come from: the package, an operator's file, or a request's `rules`.
Origin = Literal["built-in", "operator", "request"]


@dataclass(frozen=True, eq=False)
class Table:
    """The score table or the forecast table of some rules, whether or not it has been built."""

    ruleset: Ruleset
    kind: Kind
    origin: Origin

    def __str__(self) -> str:
        if self.origin == "request":
            return f"{self.kind} table for the rules {self.ruleset.fingerprint.hex()[:8]}"
        return f"{self.kind} table for {self.ruleset.id}"

    @cached_property
    def name(self) -> str:
        """Rules that play alike share it, and releases with different solvers do not."""
        suffix = "table" if self.kind == "score" else "forecast"
        return f"{self.ruleset.fingerprint.hex()}-{solver.VERSION}.{suffix}"

"""Checks the rules, numbers and arrays that a caller of the coach or of an environment passes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fivedice.errors import InvalidRequestError
from fivedice.games.scorecard.fields import find_ruleset
from fivedice.games.scorecard.rules import Ruleset
from fivedice.strategy.arrays import Indices
from fivedice.tables.limits import require_solvable
from fivedice.wording import shorten


def read_solvable_rules(ruleset: object, rules: object) -> Ruleset:
    found = find_ruleset(ruleset, rules)
    require_solvable(found, "rules" if find_ruleset(ruleset, None).solvable else "ruleset")
    return found


def read_integers(
    name: str, value: ArrayLike, shape: tuple[int | None, ...], lowest: int, highest: int
) -> Indices:
    """An argument as an array of this shape, in which None is any number of games.

    Booleans count as integers only where the range is 0 to 1.
    """
    shown = str(shape).replace("None", "games")
    wanted = f"have the shape {shown}" if shape else "be one number"
    try:
        array = np.asarray(value)
    except ValueError:
        raise InvalidRequestError(
            f"{name} must {wanted}, but its rows differ in length.", name
        ) from None

    kinds = "iub" if (lowest, highest) == (0, 1) else "iu"
    in_range = f"{name} takes integers from {lowest:,} to {highest:,}"
    if array.size and array.dtype.kind not in kinds:
        found = f"values of the type {array.dtype.name}" if array.ndim else shorten(repr(value))
        raise InvalidRequestError(f"{in_range}, not {found}.", name)
    if array.ndim != len(shape) or any(
        length not in (None, given) for length, given in zip(shape, array.shape, strict=True)
    ):
        raise InvalidRequestError(
            f"{name} must {wanted}, but it has the shape {array.shape}.", name
        )
    outside = (array < lowest) | (array > highest)
    if outside.any():
        index = np.argwhere(outside)[0].tolist()
        raise InvalidRequestError(f"{in_range}, but {name}{index or ''} is {array[*index]}.", name)
    return array.astype(int)


def read_integer(name: str, value: ArrayLike, lowest: int, highest: int) -> int:
    return int(read_integers(name, value, (), lowest, highest))


def read_seed(seed: Any) -> np.random.Generator:
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError):
        detail = f"This seed is NumPy's, such as an integer from 0 up, not {shorten(repr(seed))}."
        raise InvalidRequestError(detail, "seed") from None

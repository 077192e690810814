"""Applies the keys of a file or a request to the ruleset that they start from."""

from dataclasses import replace
from typing import Any

from fivedice.errors import InvalidRulesError, inside
from fivedice.games.scorecard.boxes import Alternative, Box
from fivedice.games.scorecard.columns import Column, Difference
from fivedice.games.scorecard.rules import BonusStep, Ruleset, UpperBonus
from fivedice.games.scorecard.rulesets.consistency import check_consistency
from fivedice.games.scorecard.rulesets.language import (
    MOST_BOXES,
    BoxRules,
    ColumnRules,
    DifferenceRules,
    Rules,
    UpperBonusRules,
)
from fivedice.schema.models import RequestModel
from fivedice.wording import listed

_LOWER_BOX_KEYS = "fits", "points", "adds", "times", "also", "needs"


def changed(base: Ruleset, rules: Rules, ruleset_id: str) -> Ruleset:
    """The ruleset that results from changing `base`.

    If the result is no playable game, it raises InvalidRulesError with a location in `rules`.
    """
    ruleset = Ruleset(
        id=ruleset_id,
        name=rules.name or ruleset_id,
        boxes=_changed_boxes(base, rules),
        order=rules.order or base.order,
        upper_bonus=_changed_upper_bonus(base.upper_bonus, rules.upper_bonus),
        extra_yahtzee=replace(base.extra_yahtzee, **_given(rules.extra_yahtzee)),
        columns=base.columns if rules.columns is None else _columns(rules.columns),
        difference=base.difference if rules.difference is None else _difference(rules.difference),
    )
    check_consistency(ruleset, rules)
    return ruleset


def _given(model: RequestModel | None) -> dict[str, Any]:
    """The keys that were not left out, with lists as tuples so that a ruleset is hashable."""
    if model is None:
        return {}
    values = {key: getattr(model, key) for key in model.model_fields_set}
    return {key: tuple(v) if isinstance(v, list) else v for key, v in values.items()}


def _changed_upper_bonus(base: UpperBonus, change: UpperBonusRules | None) -> UpperBonus:
    given = _given(change)
    if given.get("points") == 0:
        given["steps"] = ()
    elif "steps" in given:
        given["steps"] = tuple(BonusStep(step.threshold, step.points) for step in given["steps"])
    return replace(base, **given)


def _columns(given: list[ColumnRules]) -> tuple[Column, ...]:
    for index, column in enumerate(given):
        if any(earlier.id == column.id for earlier in given[:index]):
            detail = f"The column {column.id} is listed twice. Give each its own id."
            raise InvalidRulesError(detail, "columns", index, "id")
    return tuple(replace(Column(column.id, column.id), **_given(column)) for column in given)


def _difference(given: DifferenceRules) -> Difference | None:
    if given.high and given.low:
        return Difference(given.high, given.low, given.times)
    if given.model_fields_set:
        raise InvalidRulesError(
            'A difference replaces an inherited one as a whole, so it needs both "high" and "low". '
            "Name two lower boxes, or give {} for none.",
            "difference",
        )
    return None


def _changed_boxes(base: Ruleset, rules: Rules) -> tuple[Box, ...]:
    inherited = {box.id: box for box in base.boxes}
    boxes = dict(inherited)
    changes = rules.boxes or []
    for index, box_id in enumerate(rules.without or ()):
        if box_id not in inherited:
            detail = f"There is no box {box_id} to drop from the ruleset that these rules change."
            fix = (
                f"Drop one of {listed(inherited, 'or')}." if base.boxes else "Name one in extends."
            )
            raise InvalidRulesError(f"{detail} {fix}", "without", index)
        boxes.pop(box_id, None)
    for index, change in enumerate(changes):
        with inside("boxes", index):
            if any(earlier.id == change.id for earlier in changes[:index]):
                raise InvalidRulesError(f"The box {change.id} is listed twice. Give it once.", "id")
            boxes[change.id] = _changed_box(boxes.get(change.id), change)
    for index, change in reversed(list(enumerate(changes))):
        same_face = [box.id for box in boxes.values() if change.face and box.face == change.face]
        if len(same_face) > 1:
            detail = f"The boxes {listed(same_face)} have the same face."
            raise InvalidRulesError(
                f"{detail} Drop one, or change its face.", "boxes", index, "face"
            )
    if not boxes:
        location = "without" if rules.without else "boxes"
        raise InvalidRulesError("A card needs a box. Add one.", location)
    if len(boxes) > MOST_BOXES:
        detail = f"A card has at most {MOST_BOXES} boxes, not {len(boxes)}."
        raise InvalidRulesError(f'{detail} Drop some with "without".', "boxes")
    return tuple(boxes.values())


def _changed_box(inherited: Box | None, change: BoxRules) -> Box:
    given = _given(change)
    if "also" in given:
        given["also"] = tuple(Alternative(**_given(alternative)) for alternative in given["also"])
    if "needs" in given:
        given["needs"] = given["needs"] or None
    box = replace(inherited or Box(change.id, change.id), **given)
    if not (box.face or box.fits):
        raise InvalidRulesError(
            f'The box {box.id} is new, so it needs a "face" (upper) or shapes in "fits" (lower). '
            "To change a box, spell its id as the ruleset does."
        )
    if box.face:
        was_lower = inherited and inherited.fits
        key = "face" if was_lower else next((key for key in _LOWER_BOX_KEYS if key in given), None)
        if key:
            lower_key = "fits" if was_lower else key
            move = ' To move it to the other section, drop it with "without" and add it anew.'
            raise InvalidRulesError(
                f'An upper box has a "face", and only a lower one has "{lower_key}", but {box.id} '
                f'would have both. Leave out "{key}".{move if inherited else ""}',
                key,
            )
    return box

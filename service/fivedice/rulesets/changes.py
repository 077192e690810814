"""Makes a ruleset from another and some changes to it, or says why they make no game."""

from dataclasses import replace
from typing import Any

from fivedice.errors import InvalidRulesError, inside
from fivedice.games.scorecard.boxes import Box
from fivedice.games.scorecard.rules import Ruleset
from fivedice.rulesets.language import MOST_BOXES, BoxRules, Rules
from fivedice.schema.models import RequestModel
from fivedice.wording import listed


def changed(base: Ruleset, rules: Rules, ruleset_id: str) -> Ruleset:
    ruleset = Ruleset(
        id=ruleset_id,
        name=rules.name or ruleset_id,
        boxes=_boxes(base, rules),
        order=rules.order or base.order,
        upper_bonus=replace(base.upper_bonus, **_given(rules.upper_bonus)),
        extra_yahtzee=replace(base.extra_yahtzee, **_given(rules.extra_yahtzee)),
    )
    _check_extra_yahtzees(ruleset, rules)
    return ruleset


def _given(model: RequestModel | None) -> dict[str, Any]:
    return model.model_dump(exclude_unset=True) if model else {}


def _boxes(base: Ruleset, rules: Rules) -> tuple[Box, ...]:
    boxes, changes = dict(base.by_id), rules.boxes or []
    for number, box_id in enumerate(rules.without or ()):
        if box_id not in base.by_id:
            known = f"Drop one of {listed(base.by_id, 'or')}." if boxes else "Name one in extends."
            detail = f"There is no box {box_id} to drop from the ruleset that these rules change."
            raise InvalidRulesError(f"{detail} {known}", "without", number)
        boxes.pop(box_id, None)
    for number, change in enumerate(changes):
        with inside("boxes", number):
            if any(earlier.id == change.id for earlier in changes[:number]):
                raise InvalidRulesError(f"The box {change.id} stands twice. Give it once.", "id")
            boxes[change.id] = _box(boxes.get(change.id), change)
    for number, change in reversed(list(enumerate(changes))):
        twins = [box.id for box in boxes.values() if change.face and box.face == change.face]
        if len(twins) > 1:
            detail = f"The boxes {listed(twins)} have the same face. Drop one, or change its face."
            raise InvalidRulesError(detail, "boxes", number, "face")
    if not boxes:
        raise InvalidRulesError(
            "A card needs a box. Add one.", "without" if rules.without else "boxes"
        )
    if len(boxes) > MOST_BOXES:
        detail = f"A card has at most {MOST_BOXES} boxes, not {len(boxes)}."
        raise InvalidRulesError(f'{detail} Drop some with "without".', "boxes")
    return tuple(boxes.values())


def _box(known: Box | None, change: BoxRules) -> Box:
    given: dict[str, Any] = _given(change) | ({"fits": tuple(change.fits)} if change.fits else {})
    box = replace(known or Box(change.id, change.id), **given)
    if not (box.face or box.fits):
        raise InvalidRulesError(
            f'The box {box.id} is new, so it needs a "face" (upper) or shapes in "fits" (lower). '
            "To change a box, spell its id as the ruleset does."
        )
    if box.face:
        for key in "face", "fits", "points", "adds":
            if key in given and (key != "face" or (known and known.fits)):
                fix = 'To move it to the other section, drop it with "without" and add it anew.'
                raise InvalidRulesError(
                    f'An upper box has a "face", and a lower one "fits", "points" and "adds", but '
                    f"{box.id} would have both. {fix if known else 'Leave one kind out.'}",
                    key,
                )
    return box


def _check_extra_yahtzees(ruleset: Ruleset, rules: Rules) -> None:
    extra, given = ruleset.extra_yahtzee, _given(rules.extra_yahtzee)
    lower = [box.id for box in ruleset.boxes if not box.face]
    if extra.matters and extra.box not in lower:
        location: tuple[str | int, ...] = (
            ("extra_yahtzee", "box") if "box" in given else ("extra_yahtzee",)
        )
        if "box" not in given and extra.box and extra.box in (dropped := rules.without or []):
            location = "without", dropped.index(extra.box)
        fault = f"{extra.box} is no lower box of this card" if extra.box else "none is named"
        name = (
            f'Set extra_yahtzee\'s "box" to {listed(lower, "or")}' if lower else "Add a lower box"
        )
        raise InvalidRulesError(
            f"A bonus or a joker for an extra Yahtzee needs a lower box, but {fault}. "
            f'{name}, or set its "bonus" to 0 and its "joker" to "none".',
            *location,
        )
    if extra.joker == "forced" and ruleset.order == "forced":
        raise InvalidRulesError(
            "A forced joker cannot go with a forced order, since each would name the box. "
            'Set extra_yahtzee\'s "joker" to "free", "wild" or "none".',
            *(("order",) if rules.order else ("extra_yahtzee", "joker")),
        )

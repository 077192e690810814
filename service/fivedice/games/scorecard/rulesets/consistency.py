"""Checks that the parts of a ruleset fit together.

A conflict may involve inherited keys, but its error must point at a key that the caller wrote. So
each check also gets the `rules` that were applied, and blames the first likely key that they have.
"""

from dataclasses import asdict
from itertools import pairwise

from fivedice.errors import InvalidRulesError, Location
from fivedice.games.scorecard.boxes import Box
from fivedice.games.scorecard.columns import Difference
from fivedice.games.scorecard.rules import Ruleset
from fivedice.games.scorecard.rulesets.language import Rules
from fivedice.wording import listed


def check_consistency(ruleset: Ruleset, rules: Rules) -> None:
    """Raises InvalidRulesError for the first conflict in a ruleset that `rules` produced."""
    _check_bonus_steps(ruleset, rules)
    _check_extra_yahtzees(ruleset, rules)
    _check_forced_joker(ruleset, rules)
    needing = [box for box in ruleset.boxes if box.needs]
    for box in needing:
        _check_needed_box(box, ruleset, rules)
    _check_joker_stands_alone(ruleset, rules)
    if needing:
        _check_one_box_is_needed(needing, rules)
    if ruleset.difference:
        _check_difference(ruleset.difference, ruleset, rules)


def _check_bonus_steps(ruleset: Ruleset, rules: Rules) -> None:
    bonus = ruleset.upper_bonus
    if bonus.steps and not bonus.points:
        raise InvalidRulesError(
            'Steps go on from a first upper bonus, but there is none. Set upper_bonus\'s "points", '
            'or leave out "steps".',
            "upper_bonus",
            "steps",
        )
    are_inherited = rules.upper_bonus is None or rules.upper_bonus.steps is None
    for index, (lower, higher) in enumerate(pairwise(bonus.all_steps)):
        for key, before, after in zip(lower._fields, lower, higher, strict=True):
            if after > before:
                continue
            detail = (
                f'Each step of the upper bonus must rise in "{key}", but {after} follows {before}.'
            )
            if are_inherited:
                fix = f'Make it less than {after}, or replace the inherited "steps".'
                raise InvalidRulesError(f"{detail} {fix}", "upper_bonus", key)
            fix = f"Make it more than {before}, and list the steps from the lowest up."
            raise InvalidRulesError(f"{detail} {fix}", "upper_bonus", "steps", index, key)


def _check_extra_yahtzees(ruleset: Ruleset, rules: Rules) -> None:
    extra = ruleset.extra_yahtzee
    lower = [box.id for box in ruleset.boxes if not box.face]
    if extra.matters and extra.box not in lower:
        cause = f"{extra.box} is no lower box of this card" if extra.box else "none is named"
        fix = f'Set extra_yahtzee\'s "box" to {listed(lower, "or")}' if lower else "Add a lower box"
        raise InvalidRulesError(
            f"A bonus or a joker for an extra Yahtzee needs a lower box, but {cause}. "
            f'{fix}, or set its "bonus" to 0 and its "joker" to "none".',
            *(_extra_key(rules, "box") or _dropped(rules, extra.box) or ["extra_yahtzee"]),
        )


def _check_forced_joker(ruleset: Ruleset, rules: Rules) -> None:
    if ruleset.extra_yahtzee.joker != "forced":
        return
    fix = 'Set extra_yahtzee\'s "joker" to "free", "wild" or "none".'
    for index, column in enumerate(ruleset.columns):
        if column.announced or column.order in ("forced", "upward"):
            key, cause = (
                ("announced", "is announced") if column.announced else ("order", "has an order")
            )
            raise InvalidRulesError(
                f"A forced joker cannot go with the column {column.id}, which {cause}, since each "
                f"would name the box. {fix}",
                *(("columns", index, key) if rules.columns else ("extra_yahtzee", "joker")),
            )
    if any(own.order == "forced" for own in ruleset.column_rules.values() or [ruleset]):
        raise InvalidRulesError(
            f"A forced joker cannot go with a forced order, since each would name the box. {fix}",
            *(("order",) if rules.order else _extra_key(rules, "joker") or ("columns",)),
        )


def _check_needed_box(box: Box, ruleset: Ruleset, rules: Rules) -> None:
    others = [other.id for other in ruleset.boxes if not other.face and other is not box]
    if box.needs in others:
        return
    if box.needs == box.id:
        cause = "itself"
    elif any(other.id == box.needs for other in ruleset.boxes):
        cause = f"{box.needs}, which is an upper box"
    else:
        cause = f"{box.needs}, which is not on this card"
    choices = f"{listed(others, 'or')}, or to " if others else ""
    raise InvalidRulesError(
        f"A box can need only another lower box, but {box.id} needs {cause}. "
        f'Set its "needs" to {choices}"" for none.',
        *(_box_key(rules, box, "needs") or _dropped(rules, box.needs)),
    )


def _check_joker_stands_alone(ruleset: Ruleset, rules: Rules) -> None:
    if ruleset.extra_yahtzee.joker == "none":
        return
    for box in ruleset.boxes:
        if box.also or box.needs:
            key, empty = ("also", "[]") if box.also else ("needs", '""')
            raise InvalidRulesError(
                f'A joker cannot go with "{key}", which {box.id} has. Set extra_yahtzee\'s "joker" '
                f'to "none", or that box\'s "{key}" to {empty}.',
                *(_box_key(rules, box, key) or _extra_key(rules, "joker")),
            )


def _check_one_box_is_needed(needing: list[Box], rules: Rules) -> None:
    """Each needed box doubles the solver's masks, so their number has to be bounded."""
    first = needing[0]
    for box in needing:
        if box.needs != first.needs:
            raise InvalidRulesError(
                f"Only one box of a card can be needed, but {first.id} needs {first.needs} and "
                f'{box.id} needs {box.needs}. Name the same box in both, or set one "needs" to "".',
                *(_box_key(rules, box, "needs") or _box_key(rules, first, "needs")),
            )


def _check_difference(difference: Difference, ruleset: Ruleset, rules: Rules) -> None:
    taken: list[str] = []
    for key, box_id in asdict(difference).items():
        fitting = [box.id for box in ruleset.boxes if key == "times" or not box.face]
        free = [other for other in fitting if other not in taken]
        if box_id and box_id not in free:
            if box_id in taken:
                cause = "it names already"
            elif any(box.id == box_id for box in ruleset.boxes):
                cause = "is an upper box"
            else:
                cause = "is not on this card"
            fix = f"Name {listed(free, 'or')}" if free else "Add a box for it"
            # An inherited difference is broken only by dropping one of its boxes.
            raise InvalidRulesError(
                f'The "{key}" of the difference cannot be {box_id}, which {cause}. {fix}, or '
                'set "difference" to {} for none.',
                *(("difference", key) if rules.difference else _dropped(rules, box_id)),
            )
        taken.append(box_id)


def _box_key(rules: Rules, box: Box, key: str) -> Location:
    """Where `rules` set this key of this box, or () if they do not."""
    for index, change in enumerate(rules.boxes or ()):
        if change.id == box.id and key in change.model_fields_set:
            return "boxes", index, key
    return ()


def _extra_key(rules: Rules, key: str) -> Location:
    """Where `rules` set this key of `extra_yahtzee`, or () if they do not."""
    is_given = rules.extra_yahtzee and key in rules.extra_yahtzee.model_fields_set
    return ("extra_yahtzee", key) if is_given else ()


def _dropped(rules: Rules, box_id: str | None) -> Location:
    """Where `rules` drop this box, or () if they do not."""
    dropped = rules.without or []
    return ("without", dropped.index(box_id)) if box_id and box_id in dropped else ()

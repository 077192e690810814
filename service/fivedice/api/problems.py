"""The problem type that answers each refusal of a game."""

from typing import Annotated, NotRequired

from flask import Response
from pydantic import Field
from typing_extensions import TypedDict

from fivedice import errors
from fivedice.errors import TablesUnavailableError
from fivedice.schema.models import MOST_ERRORS
from fivedice.web.problems import HTTP_PROBLEMS, Fault, ProblemError, ProblemType, at

GAME_PROBLEMS: dict[type[Exception], ProblemType] = {
    errors.UnreadableRollsError: ProblemType(
        "unreadable-rolls",
        (422,),
        "Unreadable rolls",
        "The roll text holds something other than dice, or the wrong number of them.",
        "Send 5 values, or 15 for a turn with rerolls. Send a file with `curl --data-binary`.",
    ),
    errors.UnreadablePositionsError: ProblemType(
        "unreadable-positions",
        (422,),
        "Unreadable positions",
        "A reroll position is out of range, repeated or not a number.",
        "Name distinct positions from 1 to 5, separated by commas or spaces.",
    ),
    errors.GameOverError: ProblemType(
        "game-over",
        (422,),
        "Game over",
        "Dice were played after the game had ended.",
        "Leave out the throw or turn that `errors` points at, or start a new game.",
    ),
    errors.UnknownRulesetError: ProblemType(
        "unknown-ruleset",
        (422,),
        "Unknown ruleset",
        "No ruleset has this id.",
        "Use an id from `GET /v1/rulesets`.",
    ),
    errors.InvalidRulesError: ProblemType(
        "invalid-rules",
        (422,),
        "Invalid rules",
        "The `rules` fit the schema, but make no game.",
        "Mend the place that `errors` points at; `detail` says how.",
    ),
    errors.UnknownBoxError: ProblemType(
        "unknown-box",
        (422,),
        "Unknown box",
        "The ruleset has no box with this id.",
        "Use one of the boxes that `detail` names.",
    ),
    errors.BoxFilledError: ProblemType(
        "box-filled",
        (422,),
        "Box already filled",
        "The box already holds a score, if only a zero.",
        "Choose one of `legal_boxes`.",
    ),
    errors.BoxOrderError: ProblemType(
        "box-order",
        (422,),
        "Out of order",
        "These rules force the order of the boxes, and another comes first.",
        "Choose the box in `legal_boxes`.",
    ),
    errors.JokerRuleError: ProblemType(
        "joker-rule",
        (422,),
        "Forbidden by the joker rule",
        "The forced joker sends this extra Yahtzee to another box.",
        "Choose one of `legal_boxes`, or play `yahtzee_free_joker`.",
    ),
    errors.ImpossibleCardError: ProblemType(
        "impossible-card",
        (422,),
        "Impossible card",
        "No hand gives one of the scores, a forced order has a gap, or a bonus was not earned.",
        "Send back the card that the last move returned; `detail` says what is possible.",
    ),
    errors.IllegalKeepError: ProblemType(
        "illegal-keep",
        (422,),
        "Illegal keep",
        "A keep is missing, follows the last throw, or is not in both its throw and the next.",
        "Give every throw but the last a `keep`, and list all five dice in each throw.",
    ),
    errors.RulesNotSolvedError: ProblemType(
        "rules-not-solved",
        (422,),
        "Rules not solved",
        "No ruleset of the service plays by these `rules`, or its scores are too high for chances.",
        "Have the operator add the rules as a file, with `fivedice serve --rulesets DIR`.",
    ),
    TablesUnavailableError: ProblemType(
        "tables-unavailable",
        (503,),
        "Tables unavailable",
        "A table for this ruleset is missing, damaged or out of date. Scoring still works.",
        "Wait while `fivedice serve` solves it, or have the operator run `fivedice solve --write`.",
        retry_after=5,
    ),
}
PROBLEM_TYPES = {
    kind.name: kind
    for kind in sorted([*HTTP_PROBLEMS, *GAME_PROBLEMS.values()], key=lambda kind: kind.statuses[0])
}


class ProblemDetails(TypedDict):
    """An error, as RFC 9457 defines it."""

    type: Annotated[str, Field(description="Names the problem. A GET of it explains it.")]
    title: str
    status: int
    detail: Annotated[str, Field(description="For people; the wording may change.")]
    errors: Annotated[list[Fault], Field(max_length=MOST_ERRORS)]
    legal_boxes: NotRequired[
        Annotated[list[str], Field(description="With `box-filled`, `box-order` and `joker-rule`.")]
    ]


def refused(refusal: errors.InputError, parameter: str | None = None) -> ProblemError:
    detail = refusal.detail
    fault = Fault(parameter=parameter, detail=detail) if parameter else at(refusal.location, detail)
    problem = ProblemError(GAME_PROBLEMS[type(refusal)], detail, [fault])
    if refusal.legal_boxes:
        problem.details["legal_boxes"] = list(refusal.legal_boxes)
    return problem


def answer(error: Exception) -> Response:
    """Flask's error handler for each of GAME_PROBLEMS."""
    if isinstance(error, errors.InputError):
        return refused(error).response()
    return ProblemError(GAME_PROBLEMS[type(error)], str(error)).response()

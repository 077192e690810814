"""How games in progress will end."""

from typing import Annotated

import numpy as np
from pydantic import Field
from typing_extensions import TypedDict

from fivedice.api import tags
from fivedice.api.advice import ExpectedTotal
from fivedice.api.cards import CARD_PROBLEMS
from fivedice.api.deferral import long_request
from fivedice.api.fields import Estimated, Probability
from fivedice.api.operation import Router
from fivedice.api.service import TABLE_PROBLEMS, Service, Solve
from fivedice.games.scorecard.card import CardJson
from fivedice.games.scorecard.fields import HouseRules, RulesetId
from fivedice.schema.models import RequestModel
from fivedice.strategy.coaching.advice import expected_total
from fivedice.strategy.coaching.forecast import Forecast, forecast, is_estimated, win_probabilities
from fivedice.strategy.induction.turn import UNITS_PER_ONE, in_units

router = Router(tags.COACH)


class ForecastRequest(RequestModel):
    """The cards of a game in progress."""

    ruleset: RulesetId
    cards: list[CardJson] = Field(
        min_length=1,
        max_length=8,
        fail_fast=True,
        description="The cards are a list of 1 to 8. Each is between turns.",
    )
    rules: HouseRules = None
    solve: Solve = False


class Percentiles(TypedDict):
    """Each is the lowest t for which a total of at most t has at least that probability."""

    p1: int
    p5: int
    p25: int
    p50: int
    p75: int
    p95: int
    p99: int


class CardForecast(TypedDict):
    """How one card will end."""

    expected_total: ExpectedTotal
    win: Annotated[
        Probability,
        Field(description="The probability of finishing first. A tie counts by its share."),
    ]
    percentiles: Percentiles
    at_least: Annotated[
        list[Probability],
        Field(description="Item t is the probability of t or more, until that rounds to 0."),
    ]


class Forecasts(TypedDict):
    """How each card of a game will end."""

    ruleset: RulesetId
    estimated: Estimated
    cards: Annotated[list[CardForecast], Field(description="In the order of the request.")]


def _card_forecast(own: Forecast, expected: int, win: int) -> CardForecast:
    p1, p5, p25, p50, p75, p95, p99 = map(own.percentile, (1, 5, 25, 50, 75, 95, 99))
    return {
        "expected_total": expected / UNITS_PER_ONE,
        "win": win / UNITS_PER_ONE,
        "percentiles": {
            "p1": p1,
            "p5": p5,
            "p25": p25,
            "p50": p50,
            "p75": p75,
            "p95": p95,
            "p99": p99,
        },
        "at_least": (np.trim_zeros(in_units(own.at_least), "b") / UNITS_PER_ONE).tolist(),
    }


@router.route("POST", "/v1/scorecards/forecasts", problems=[*CARD_PROBLEMS, *TABLE_PROBLEMS])
def forecast_cards(body: ForecastRequest, service: Service) -> Forecasts:
    """Forecast the final totals

    For each card, the probability of every final total and of finishing first, if all are played
    for expected score from here. Probabilities have four decimals.
    """
    long_request()
    ruleset = service.find_ruleset(body.ruleset, body.rules)
    cards = [card.read(ruleset, ("cards", number)) for number, card in enumerate(body.cards)]
    tables = service.find_tables(ruleset, solve=body.solve)
    tables.require_forecasts(*cards)
    forecasts = [forecast(card, tables) for card in cards]
    wins = in_units(np.array(win_probabilities(forecasts))).tolist()
    return {
        "ruleset": ruleset.id,
        "estimated": is_estimated(*cards),
        "cards": [
            _card_forecast(own, expected_total(card, tables.solution()), win)
            for card, own, win in zip(cards, forecasts, wins, strict=True)
        ],
    }

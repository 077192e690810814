"""The checks that `fivedice contract` runs against a deployment.

They send each example of the contract, and each of the 252 hands to the routes that score one. The
right replies come from the examples and from the installed games.
"""

from collections.abc import Iterator
from multiprocessing.pool import ThreadPool
from typing import Any, NamedTuple
from urllib.parse import urlencode

from fivedice.contract.deployment import Call, Deployment, Expectation
from fivedice.dice import HANDS, Hand, spaced
from fivedice.games import bunko
from fivedice.games.one_turn import judge
from fivedice.games.scorecard.card import Card
from fivedice.games.scorecard.moves import legal_moves
from fivedice.games.scorecard.rules import THROWS
from fivedice.games.scorecard.rulesets import ORDER
from fivedice.games.scorecard.rulesets.catalogue import built_in
from fivedice.notation.dialogue import verdict_line
from fivedice.schema.json_schema import Schema
from fivedice.web.interface import CONTRACT

HEALTH = Expectation(Call("GET", "/healthz"), {"status": "ok"})


class Check(NamedTuple):
    """Requests and their right replies, which pass or fail as one line of the report."""

    name: str
    expectations: list[Expectation]

    def failure(self, deployment: Deployment) -> str | None:
        """The description of the first wrong reply, or None if all are right."""
        # Unlike an executor, this pool does not hold up Ctrl-C for a request that is stuck.
        with ThreadPool(4) as pool:
            return next(filter(None, pool.imap(deployment.check, self.expectations)), None)


def checks() -> list[Check]:
    """Every check, in the order of the report."""
    return [*examples(), _routes(), *_every_hand(), _tables()]


def examples() -> Iterator[Check]:
    """A check for each example in the contract."""
    for path, item in CONTRACT.document["paths"].items():
        for method, operation in item.items():
            for status, response in operation["responses"].items():
                for media_type, media in response.get("content", {}).items():
                    for name, example in media.get("examples", {}).items():
                        call = _call(method, path, operation, name)
                        reply = example["value"]
                        is_excerpt = name == "excerpt"
                        if path.startswith("/problems/"):  # only the title's wording is fixed
                            reply = reply.splitlines()[0]
                            is_excerpt = True
                        expected = Expectation(call, reply, int(status), media_type, is_excerpt)
                        yield Check(f"{method.upper()} {path}: {example['summary']}", [expected])


def _call(method: str, path: str, operation: Schema, example: str) -> Call:
    """The request of the example that has this name."""
    query = {}
    body = None
    for parameter in operation.get("parameters", ()):
        if given := parameter["examples"].get(example):
            if parameter["in"] == "path":
                path = path.format_map({parameter["name"]: given["value"]})
            else:
                query[parameter["name"]] = given["value"]
    if "requestBody" in operation:
        media = next(iter(operation["requestBody"]["content"].values()))
        body = media["examples"][example]["value"]
    return Call(method.upper(), f"{path}?{urlencode(query)}" if query else path, body)


def _routes() -> Check:
    paths = {
        path: {
            method: {"operationId": operation["operationId"]} for method, operation in item.items()
        }
        for path, item in CONTRACT.document["paths"].items()
    }
    expected = Expectation(Call("GET", "/openapi.json"), {"paths": paths})
    return Check("GET /openapi.json: Every route is listed", [expected])


def _tables() -> Check:
    """Checks that each built-in ruleset has its tables.

    It also waits for a deployment that is still solving them, so that Schemathesis meets no 503.
    """
    bodies = [
        {"ruleset": ruleset, "cards": [{}]} for ruleset in ORDER if built_in()[ruleset].solvable
    ]
    calls = [Call("POST", "/v1/scorecards/forecasts", body) for body in bodies]
    expected = [Expectation(call, {"cards": [{"win": 1}]}) for call in calls]
    return Check("POST /v1/scorecards/forecasts: Every table is there", expected)


def _every_hand() -> Iterator[Check]:
    def check(path: str, cases: list[tuple[Any, Any]], what: str = "", **options: Any) -> Check:
        expected = [
            Expectation(Call("POST", path, body), reply, **options) for body, reply in cases
        ]
        return Check(f"POST {path}: Every hand{what}", expected)

    verdicts = {hand: _verdict(hand) for hand in HANDS}
    results = {"results": list(verdicts.values())}
    yield check("/v1/hands", [({"dice": hand[::-1]}, verdicts[hand]) for hand in HANDS])
    yield check("/v1/hands/batch", [({"hands": HANDS}, results)])
    # Each hand is what is left after throwing all five again.
    turns = {hand: {"rolls": [1] * 5 + [*hand] * 2, "rerolls": [[1, 2, 3, 4, 5]]} for hand in HANDS}
    yield check("/v1/turns", [(turns[hand], verdicts[hand]) for hand in HANDS])
    yield check("/v1/turns/batch", [({"turns": list(turns.values())}, results)])
    lines = [(spaced(hand), f"{verdict_line(judge(hand))}\n") for hand in HANDS]
    yield check("/v1/verdict", lines, media_type="text/plain")
    yield check("/v1/bunko/hands", [_bunko_throw(hand) for hand in HANDS])
    for ruleset in built_in().values():
        rerolls = range(THROWS) if ruleset.throw_matters else [0]
        cases = [_options(Card(ruleset), hand, left) for hand in HANDS for left in rerolls]
        yield check("/v1/scorecards/options", cases, f" in every box of {ruleset.id}")


def _verdict(hand: Hand) -> Schema:
    verdict = judge(hand)
    category = verdict.category
    return {
        "dice": list(hand),
        "hand": category.id,
        "name": category.name,
        "points": verdict.points,
    }


def _bunko_throw(hand: Hand) -> tuple[Schema, Schema]:
    """A request whose target is the middle die, and its right reply."""
    throw = bunko.score(hand, hand[2], "sum")
    return {"dice": hand, "target": throw.target}, {"hand": throw.hand.id, "points": throw.points}


def _options(card: Card, hand: Hand, rerolls_left: int) -> tuple[Schema, Schema]:
    """A request for the options on an empty card, and its right reply."""
    request = {"ruleset": card.ruleset.id, "card": {}, "dice": hand}
    when = {"rerolls_left": rerolls_left} if rerolls_left else {}
    moves = legal_moves(card, hand, THROWS - rerolls_left)
    options = [{"box": move.box.id, "points": move.points} for move in moves]
    return request | when, {"options": options}

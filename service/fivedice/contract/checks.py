"""The checks: the contract's examples, and every hand as the installed games score it."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple
from urllib.parse import urlencode

from fivedice.contract.deployment import Call, Deployment, Expectation
from fivedice.dice import HANDS, Hand, spaced
from fivedice.games import bunko
from fivedice.games.one_turn import judge
from fivedice.games.scorecard.card import Card
from fivedice.notation.dialogue import verdict_line
from fivedice.rulesets import ORDER
from fivedice.rulesets.catalogue import built_in
from fivedice.schema.json_schema import Schema
from fivedice.web.interface import CONTRACT

HEALTH = Expectation(Call("GET", "/healthz"), {"status": "ok"})


class Check(NamedTuple):
    name: str
    expectations: list[Expectation]

    def failure(self, deployment: Deployment) -> str | None:
        """The first, if there is any."""
        with ThreadPoolExecutor(4) as pool:
            failure = next(filter(None, pool.map(deployment.check, self.expectations)), None)
            pool.shutdown(cancel_futures=True)
        return failure


def checks() -> list[Check]:
    return [*_examples(), _routes(), *_every_hand(), _tables()]


def _examples() -> Iterator[Check]:
    for path, item in CONTRACT.document["paths"].items():
        for method, operation in item.items():
            for status, response in operation["responses"].items():
                for label, media in response.get("content", {}).items():
                    for name, example in media.get("examples", {}).items():
                        call, reply = _call(method, path, operation, name), example["value"]
                        if explains := path.startswith("/problems/"):  # in words that may change
                            reply = reply.splitlines()[0]
                        excerpt = explains or name == "excerpt"
                        expected = Expectation(call, reply, int(status), label, excerpt)
                        yield Check(f"{method.upper()} {path}: {example['summary']}", [expected])


def _call(method: str, path: str, operation: Schema, example: str) -> Call:
    query, body = {}, None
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
    """It also waits for a deployment that is still solving, before Schemathesis meets a 503."""
    bodies = [{"ruleset": ruleset, "cards": [{}]} for ruleset in ORDER]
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
    yield check("/v1/verdict", lines, label="text/plain")
    yield check("/v1/bunko/hands", [_bunko_throw(hand) for hand in HANDS])
    for ruleset in built_in().values():
        cases = [_options(Card(ruleset), hand) for hand in HANDS]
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
    throw = bunko.score(hand, hand[2], "sum")
    return {"dice": hand, "target": throw.target}, {"hand": throw.hand.id, "points": throw.points}


def _options(card: Card, hand: Hand) -> tuple[Schema, Schema]:
    options = [{"box": move.box.id, "points": move.points} for move in card.options(hand)]
    return {"ruleset": card.ruleset.id, "card": {}, "dice": hand}, {"options": options}

"""What a caller might write instead, each doing the same job as well as its framework allows."""

from typing import Annotated

from fivedice.games.scorecard.checks import read_card
from fivedice.rulesets.catalogue import built_in
from tests.reference import THROWS
from tests.reference.one_turn import history, verdict

VERDICTS = {tuple(sorted(dice)): verdict(dice) for dice in THROWS}


def _replay(rolls, rerolls):
    hands = history(rolls, rerolls)
    used = 5 + sum(map(len, rerolls))
    return {"history": hands, "rolls_used": used, **VERDICTS[tuple(hands[-1])]}


def fastapi_app():
    from fastapi import FastAPI
    from pydantic import BaseModel, Field

    Die = Annotated[int, Field(ge=1, le=6)]
    Dice = Annotated[list[Die], Field(min_length=5, max_length=5)]
    Reroll = Annotated[list[Annotated[int, Field(ge=1, le=5)]], Field(max_length=5)]

    class Hand(BaseModel):
        dice: Dice

    class Batch(BaseModel):
        hands: list[Dice] = Field(max_length=10_000)

    class Turn(BaseModel):
        rolls: list[Die] = Field(min_length=15, max_length=15)
        rerolls: list[Reroll] = Field([], max_length=2)

    class Verdict(BaseModel):
        dice: list[int]
        hand: str
        name: str
        points: int

    class Results(BaseModel):
        results: list[Verdict]

    class TurnVerdict(Verdict):
        history: list[list[int]]
        rolls_used: int

    class Card(BaseModel):
        boxes: dict[str, Annotated[int, Field(ge=0)]] = {}
        yahtzee_bonus_count: int = Field(0, ge=0)

    class Move(BaseModel):
        ruleset: str
        card: Card
        dice: Dice
        box: str

    class Played(BaseModel):
        ruleset: str
        card: Card
        finished: bool
        totals: dict[str, int]
        move: dict[str, int | str]

    rulesets = built_in()
    app, table = FastAPI(), {hand: Verdict(**fields) for hand, fields in VERDICTS.items()}

    @app.post("/v1/hands")
    async def hand(body: Hand) -> Verdict:
        return table[tuple(sorted(body.dice))]

    @app.post("/v1/hands/batch")
    async def batch(body: Batch) -> Results:
        return Results(results=[table[tuple(sorted(dice))] for dice in body.hands])

    @app.post("/v1/turns")
    async def turn(body: Turn) -> TurnVerdict:
        return TurnVerdict(**_replay(body.rolls, body.rerolls))

    @app.post("/v1/scorecards/moves")
    async def move(body: Move) -> Played:
        ruleset = rulesets[body.ruleset]
        card = read_card(ruleset, body.card.boxes, body.card.yahtzee_bonus_count)
        move = card.move(tuple(sorted(body.dice)), ruleset.box(body.box))
        card = card.write(move)
        totals = card.totals()
        return Played(
            ruleset=body.ruleset,
            card=Card(boxes=card.scores, yahtzee_bonus_count=card.bonus_count),
            finished=card.finished,
            totals=totals._asdict() | {"total": totals.total},
            move=move._asdict() | {"box": body.box},
        )

    return app


def flask_app():
    from flask import Flask, abort, jsonify, request

    app = Flask(__name__)

    def checked(values, count):
        if len(values) != count or not all(type(v) is int and 1 <= v <= 6 for v in values):
            abort(400)
        return values

    @app.post("/v1/hands")
    def hand():
        return jsonify(VERDICTS[tuple(sorted(checked(request.get_json()["dice"], 5)))])

    @app.post("/v1/turns")
    def turn():
        body = request.get_json()
        return jsonify(_replay(checked(body["rolls"], 15), body.get("rerolls", [])))

    return app

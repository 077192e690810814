"""What a caller might write instead, each doing the same job as well as its framework allows."""

from typing import Annotated

from tests.reference import THROWS
from tests.reference.one_turn import history, verdict

VERDICTS = {tuple(sorted(dice)): verdict(dice) for dice in THROWS}


def _replay(rolls, rerolls):
    """The reply to a turn."""
    hands = history(rolls, rerolls)
    used = 5 + sum(map(len, rerolls))
    return {"history": hands, "rolls_used": used, **VERDICTS[tuple(hands[-1])]}


def fastapi_app():
    """The usual choice: async handlers, with pydantic models in and out."""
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

    class TurnBatch(BaseModel):
        turns: list[Turn] = Field(max_length=5000)

    class TurnResults(BaseModel):
        results: list[TurnVerdict]

    verdicts = {hand: Verdict(**fields) for hand, fields in VERDICTS.items()}
    app = FastAPI()

    @app.post("/v1/hands")
    async def hand(body: Hand) -> Verdict:
        return verdicts[tuple(sorted(body.dice))]

    @app.post("/v1/hands/batch")
    async def batch(body: Batch) -> Results:
        return Results(results=[verdicts[tuple(sorted(dice))] for dice in body.hands])

    @app.post("/v1/turns")
    async def turn(body: Turn) -> TurnVerdict:
        return TurnVerdict(**_replay(body.rolls, body.rerolls))

    @app.post("/v1/turns/batch")
    async def turn_batch(body: TurnBatch) -> TurnResults:
        return TurnResults(results=[_replay(turn.rolls, turn.rerolls) for turn in body.turns])

    return app


def flask_app():
    """The shortest app that would do the job."""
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


def serve_empty_routes():
    """Our own worker and app, with views that do nothing. No hand or turn can be quicker."""
    from fivedice.app import create_app
    from fivedice.server import master
    from fivedice.web.reply import Reply

    app = create_app()
    for name in "score_hand", "replay_turn":
        app.view_functions[name] = lambda: Reply(b"{}", "application/json")
    master.serve("127.0.0.1", 0, 1, lambda: app)


def falcon_app():
    """The fastest Python peer that we found. msgspec checks its requests and writes its replies."""
    import falcon
    import msgspec
    from msgspec import Meta, Struct

    Die = Annotated[int, Meta(ge=1, le=6)]
    Reroll = Annotated[list[Annotated[int, Meta(ge=1, le=5)]], Meta(max_length=5)]

    class Hand(Struct):
        dice: Annotated[list[Die], Meta(min_length=5, max_length=5)]

    class Turn(Struct):
        rolls: Annotated[list[Die], Meta(min_length=15, max_length=15)]
        rerolls: Annotated[list[Reroll], Meta(max_length=2)] = msgspec.field(default_factory=list)

    class Route:
        def __init__(self, model, answer):
            self.decode = msgspec.json.Decoder(model).decode
            self.answer = answer

        def on_post(self, request, response):
            try:
                body = self.decode(request.bounded_stream.read())
            except msgspec.DecodeError as error:
                raise falcon.HTTPBadRequest(description=str(error)) from None
            response.data = msgspec.json.encode(self.answer(body))

    app = falcon.App()
    app.add_route("/v1/hands", Route(Hand, lambda hand: VERDICTS[tuple(sorted(hand.dice))]))
    app.add_route("/v1/turns", Route(Turn, lambda turn: _replay(turn.rolls, turn.rerolls)))
    return app

"""A server for fair games of Yahtzee. Run it with: flask --app examples/game_server.py run

POST /games         starts a game for a list of players, and returns a secret token for each
GET  /games/<id>    shows the game
POST /games/<id>    makes one action, for the player whose token is in the header X-Token
POST /daily/<name>  starts that player's one game of today's challenge
GET  /days/<date>   shows the hash of that day's seed and, once the day is over, the seed

    curl localhost:5000/games -d '[{"name":"North"},{"name":"South","bot":"medium"}]'
    curl localhost:5000/games/ID -H 'X-Token: TOKEN' -d '{"box":"chance"}'

It keeps its games in memory, where a real one would use a database. The hash shows that the dice
were fixed in advance, but not that the seed was picked at random.
"""

import hashlib
import secrets
import threading
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from flask import Flask, abort, request

import fivedice


@dataclass
class Game:
    """All that the server keeps of a game. The seed and the tokens are secret."""

    seed: str
    players: Any
    day: str | None  # set for a daily challenge
    tokens: list[str] = field(default_factory=list)
    actions: list[Any] = field(default_factory=list)

    def play(self, *action: Any) -> Any:
        """Appends an action if it is legal, and then those of any bots."""
        actions = [*self.actions, *action]
        reply = fivedice.play_game("yahtzee", players=self.players, seed=self.seed, actions=actions)
        self.actions = list(reply["actions"])
        return reply


app = Flask(__name__)
lock = threading.Lock()  # so that two moves at once cannot both be shown their dice
games: dict[str, Game] = {}
daily_seeds: dict[str, str] = defaultdict(lambda: secrets.token_hex(16))
entrants: set[tuple[str, str]] = set()


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def commitment(seed: str, reveal: bool) -> dict[str, str | None]:
    """The hash of a seed is public from the start, and the seed only when it can do no harm."""
    digest = hashlib.sha256(seed.encode()).hexdigest()
    return {"seed_hash": digest, "seed": seed if reveal else None}


def begin(game: Game) -> Any:
    seats = game.play()["players"]
    game.tokens = [secrets.token_hex(16) for _ in seats]
    game_id = secrets.token_hex(16)
    games[game_id] = game
    return {"id": game_id, "tokens": game.tokens, **commitment(game.seed, reveal=False)}


@app.post("/games")
def new_game() -> Any:
    return begin(Game(secrets.token_hex(16), request.get_json(force=True), day=None))


@app.post("/daily/<name>")
def enter_daily(name: str) -> Any:
    day = today()
    with lock:
        if (day, name) in entrants:
            abort(409, "You have had today's game.")
        entrants.add((day, name))
        return begin(Game(daily_seeds[day], [{"name": name}], day))


@app.get("/days/<day>")
def show_day(day: str) -> Any:
    if day != today() and day not in daily_seeds:
        abort(404)
    with lock:
        return commitment(daily_seeds[day], reveal=day < today())


@app.get("/games/<game_id>")
def show_game(game_id: str) -> Any:
    game = games.get(game_id) or abort(404)
    with lock:
        reply = game.play()
    return reply | commitment(game.seed, reveal=reply["finished"] and not game.day)


@app.post("/games/<game_id>")
def act(game_id: str) -> Any:
    game = games.get(game_id) or abort(404)
    action = request.get_json(force=True)
    token = request.headers.get("X-Token", "").encode()
    with lock:
        turn = game.play()["turn"]
        if not turn or game.day not in (None, today()):
            abort(409, "This game is over.")
        if not secrets.compare_digest(token, game.tokens[turn["player"]].encode()):
            abort(403, "It is not your turn.")
        return game.play(action)


@app.errorhandler(fivedice.FivediceError)
def refuse(error: fivedice.FivediceError) -> Any:
    return {"type": error.type, "detail": error.detail}, error.status

"""Every route of the service, and the contract that describes them."""

from pathlib import Path

from fivedice import api
from fivedice.api import interface
from fivedice.web import service_routes
from fivedice.web.openapi import Contract

_DESCRIPTION = """fivedice referees games that are played with five dice. It names and scores a
hand, keeps a scorecard or runs a whole game under your house rules, and gives exact odds and the
best move. It stores nothing, so each request carries all that it needs.

**Where to begin.** Open `POST /v1/hands` below, choose "Try it out", and send five dice. To build
a game, go on to `POST /v1/scorecards/play`, which handles turns, dice and bots for you.

**There are two routes for advice.** `/v1/turns/advice` is for one-turn Yahtzee, a game of a single
turn with no card. `/v1/scorecards/advice` is for a game with a scorecard, such as the usual
Yahtzee.

**Requests.** A die is an integer from 1 to 6. Dice may be sent in any order, and are returned in
ascending order. A position is a die's place in that order, 1 to 5. Under `/v1`, an unknown or
repeated field or query parameter is refused. An optional field may be left out, but may not be
null. Replies may gain fields in later releases. There is no authentication.

Send JSON with `Content-Type: application/json`, and text or files with any `text/*` type. Both are
also read with no Content-Type, or with curl's default, `application/x-www-form-urlencoded`.

**Errors** are problem details, as RFC 9457 defines them. A 400 means that the request breaks this
schema, and a 422 that it fits the schema but breaks a rule of the game. A method that is not listed
here gets a 405 with an `Allow` header. A 429, 502 or 504 comes from the proxy, if there is one.
"""

OPERATIONS = [*interface.OPERATIONS, *service_routes.router.operations]
CONTRACT = Contract(_DESCRIPTION, OPERATIONS, Path(api.__file__).with_name("examples"))

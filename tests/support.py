"""What many tests share: paths, a checked reading of problem replies, and seeded games."""

import json
import sys
from pathlib import Path

from tests.reference import scorecard

ROOT = Path(__file__).parents[1]
BIN = Path(sys.executable).parent
ROLL_FILES = sorted((ROOT / "tests/data/rolls").iterdir())
LUCKY = [4, 3, 2, 5, 5, 1, 1, 3, 2, 4, 5, 6, 1, 6, 3]
RULESET_IDS = [
    "yahtzee",
    "yahtzee_free_joker",
    "yatzy",
    "yacht",
    "yahtzee_no_extras",
    "yacht_clubhouse",
]


def problem(reply, status, name, pointer=None):
    """The body of a reply (Flask's or httpx's), once it is shown to be this very problem."""
    assert reply.headers["Content-Type"] == "application/problem+json", reply.text
    body = json.loads(reply.text)
    assert (reply.status_code, body["type"]) == (status, f"/problems/{name}"), body
    assert body["status"] == status
    assert body["title"]
    assert body["detail"]
    assert reply.headers["X-Request-Id"]
    assert len(reply.text.encode()) < 10 * 1024
    assert len(body["errors"]) <= 20
    for error in body["errors"]:
        assert error.keys() in ({"pointer", "detail"}, {"parameter", "detail"})
    if pointer:
        assert body["errors"][0]["pointer"] == pointer
    return body


def solvable(listing):
    """The rulesets in a reply of /v1/rulesets that have tables."""
    return [ruleset for ruleset in listing["rulesets"] if ruleset.get("solvable", True)]


def throw(rng, keep=(), five_alike=0.0):
    if rng.random() < five_alike and len(set(keep)) <= 1:
        return [keep[0] if keep else rng.randint(1, 6)] * 5
    return [*keep, *(rng.randint(1, 6) for _ in range(5 - len(keep)))]


def random_turn(rng):
    """A request for /v1/turns."""
    return {
        "rolls": [rng.randint(1, 6) for _ in range(15)],
        "rerolls": [rng.sample(range(1, 6), rng.randint(0, 5)) for _ in range(2)],
    }


def random_turns(rng, ruleset, five_alike=0.3):
    """A whole legal log, with the card's scores and bonus count after each turn."""
    turns, cards, scores, bonuses = [], [], {}, 0
    for _ in scorecard.boxes(ruleset):
        throws = [{"dice": throw(rng, five_alike=five_alike)}]
        for _ in range(rng.randint(0, 2)):
            keep = throws[-1]["keep"] = rng.sample(throws[-1]["dice"], rng.randint(0, 5))
            throws.append({"dice": throw(rng, keep, five_alike)})
        dice = throws[-1]["dice"]
        legal = scorecard.legal_points(ruleset, scores, dice)
        eager = legal.get("yahtzee") and rng.random() < 0.7
        box = "yahtzee" if eager else rng.choice(list(legal))
        extra = ruleset in scorecard.WITH_EXTRAS and len(set(dice)) == 1
        bonuses += extra and scores.get("yahtzee") == 50
        scores = scores | {box: legal[box]}
        turns.append({"throws": throws, "box": box})
        cards.append({"boxes": scores, "yahtzee_bonus_count": bonuses})
    return turns, cards


def random_position(rng, ruleset, open_boxes=None):
    """A request for advice. About a third have five alike, and half an upper section near par."""
    cards = [{"boxes": {}, "yahtzee_bonus_count": 0}, *random_turns(rng, ruleset)[1]]
    card = cards[-1 - open_boxes] if open_boxes else rng.choice(cards[:-1])
    if rng.random() < 0.5:
        for face, box in enumerate(scorecard.UPPER, 1):
            if box in card["boxes"]:
                card["boxes"][box] = face * rng.choice([2, 3, 3, 3, 4])
    dice = throw(rng, five_alike=0.3)
    return {"ruleset": ruleset, "card": card, "dice": dice, "rerolls_left": rng.randint(0, 2)}


def game(ruleset, *logs):
    players = [{"name": f"Player {n}", "turns": turns} for n, turns in enumerate(logs, 1)]
    return {"ruleset": ruleset, "players": players}


def by_action(advice, field="expected_total"):
    """That field of each choice: by box, and by keep as a tuple."""
    return {c["box"] if "box" in c else tuple(c["keep"]): c[field] for c in advice["choices"]}


def asker(client):
    """Posts JSON that must be accepted, and returns the reply's."""

    def ask(path, body):
        reply = client.post(f"/v1/{path}", json=body)
        assert reply.status_code == 200, reply.text
        return reply.json

    return ask

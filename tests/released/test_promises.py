"""What each release answered, it still answers, except as the changelog says."""

import json
import pickle
from base64 import b64decode
from copy import deepcopy
from pathlib import Path

import pytest

from tests.released.calls import ask, run, serving_house_rules
from tests.released.record import names
from tests.released.record_pickles import shown
from tests.servers import HAND, wait_for
from tests.support import BIN

RELEASES = {
    file.stem: [json.loads(line) for line in file.read_text().splitlines()]
    for file in Path(__file__).parent.glob("*.jsonl")
}


def stored(folder):
    return [
        pytest.param(json.loads(text), id=f"{file.stem}:{line}")
        for file in sorted(Path(__file__).with_name(folder).glob("*.jsonl"))
        for line, text in enumerate(file.read_text().splitlines(), 1)
    ]


REMOVED_SCHEMAS = {"FullTurn", "FinalTurn", "FullPlayer"}
# Words that a command printed in some release, and no longer does.
REMOVED_WORDS = {"--write", "fivedice 1."}
AMBIGUOUS_ROW = (
    '{0},,,,,"Line {0} may be an id and 15 dice, or 15 dice and rerolls. Line 1 is not read as a '
    'header, which names every column, such as id, d1 to d15 and reroll1, or else needs --dice."\n'
)


def recorded(kind):
    """Every recorded call of this kind. One that several releases answered alike is made once."""
    calls = {
        json.dumps(call): pytest.param(call, id=f"{version}:{line} {call[kind]}")
        for version, calls in sorted(RELEASES.items())
        for line, call in enumerate(calls, 1)
        if kind in call
    }
    return list(calls.values())


def as_then(now, then, key=None):
    """Today's reply, less what it was free to gain or reword."""
    if key == "detail" and isinstance(now, str):
        return then
    if isinstance(now, dict) and isinstance(then, dict) and key != "boxes":
        return {name: as_then(now[name], then[name], name) for name in then if name in now}
    if key == "rulesets":  # new built-in ones come before an operator's
        now = [ruleset for ruleset in now if ruleset["id"] in {old["id"] for old in then}]
    if isinstance(now, list) and isinstance(then, list):
        gained = [] if key == "errors" else now[len(then) :]
        return [*map(as_then, now, then), *gained]
    return now


def corrected(call):
    """The recorded reply, with the two corrections of 2.0.0.

    A turn that was given by its final dice has no `luck`. In a file with no header, rerolls after
    15 dice are an error, since they might as well be dice after an id.
    """
    reply = deepcopy(call["reply"])
    if b64decode(call.get("base64", "")).startswith(b"Friday night"):
        header, _, _, last = reply["body"].splitlines(keepends=True)
        reply["body"] = header + AMBIGUOUS_ROW.format(2) + AMBIGUOUS_ROW.format(3) + last
    if call["request"].endswith("/reviews") and reply["status"] == 200:
        for log, player in zip(call["json"]["players"], reply["body"]["players"], strict=True):
            for decision in player["decisions"]:
                if "dice" in log["turns"][decision["turn"] - 1]:
                    player["luck"] = round(player["luck"] - decision["luck"], 4)
                    decision["luck"] = 0.0
    return reply


def spelled(value):
    """As text, since Python takes 1, 1.0 and true for the same."""
    return json.dumps(value, indent=1)


@pytest.fixture(scope="module")
def caller():
    with serving_house_rules(BIN / "fivedice") as server, server.client() as client:
        # The recorded metrics count a hand, whichever of these tests this process is given.
        client.post("/v1/hands", content=HAND).raise_for_status()
        wait_for(lambda: 'route="/v1/hands"' in client.get("/metrics").text)
        yield client


@pytest.mark.parametrize("call", recorded("request"))
def test_a_request(caller, call):
    then = corrected(call)
    assert spelled(as_then(ask(caller, call), then)) == spelled(then)


@pytest.mark.parametrize("call", stored("actions"))
def test_a_stored_list_of_actions(client, call):
    reply = client.post("/v1/scorecards/play", json=call["json"]).json
    assert spelled(as_then(reply, call["reply"])) == spelled(call["reply"])


@pytest.mark.parametrize("line", stored("pickles"))
def test_a_pickled_object(line):
    value = pickle.loads(b64decode(line["pickle"]))
    assert (repr(value), spelled(shown(value))) == (line["object"], spelled(line["shown"]))
    assert value in {pickle.loads(pickle.dumps(value))}


@pytest.mark.parametrize("call", recorded("command"))
def test_a_command(call):
    if "holds" in call:
        call = call | {"holds": [part for part in call["holds"] if part not in REMOVED_WORDS]}
    assert run(BIN / "fivedice", call) == call["reply"]


@pytest.mark.parametrize("version", RELEASES)
def test_the_names_that_generated_clients_use(client, version):
    then, now = RELEASES[version][0], names(client.get("/openapi.json").json)
    assert then["operations"].items() <= now["operations"].items()
    for name, fields in then["schemas"].items():  # generated constructors are positional
        assert name in REMOVED_SCHEMAS or now["schemas"][name][: len(fields)] == fields, name


@pytest.mark.parametrize(
    ("now", "kept"),
    [
        ({"dice": [1], "detail": "b", "errors": [1, 2], "boxes": {}, "new": 1}, True),
        ({"dice": [1, 2], "detail": "a", "errors": [1], "boxes": {}}, False),
        ({"dice": [1.0], "detail": "a", "errors": [1], "boxes": {}}, False),
        ({"dice": [1], "errors": [1], "boxes": {}}, False),
        ({"dice": [1], "detail": "a", "errors": [2, 1], "boxes": {}}, False),
        ({"dice": [1], "detail": "a", "errors": [1], "boxes": {"ones": 0}}, False),
    ],
)
def test_only_the_permitted_changes_pass(now, kept):
    then = {"dice": [1], "detail": "a", "errors": [1], "boxes": {}}
    assert (spelled(as_then(now, then)) == spelled(then)) is kept

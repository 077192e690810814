"""Schemathesis must accept fields that a later release adds to a reply, but not to a request."""

import jsonschema
import pytest

from fivedice.contract.fuzzing import _with_open_replies
from fivedice.web.interface import CONTRACT

DICE = [1, 2, 3, 4, 5]


def is_valid(contract, name, value):
    schema = contract | {"$ref": f"#/components/schemas/{name}"}
    return jsonschema.Draft202012Validator(schema).is_valid(value)


@pytest.mark.parametrize(
    "part",
    [
        lambda reply: reply["actions"][0],
        lambda reply: reply["players"][0]["card"],
        lambda reply: reply["players"][0]["turns"][0],
        lambda reply: reply["players"][0]["turns"][0]["throws"][0],
    ],
    ids=["action", "card", "turn", "throw"],
)
def test_a_reply_may_gain_a_field_in_any_object(ask, part):
    actions = [{"dice": DICE}, {"box": "ones"}]
    body = {"ruleset": "yacht", "players": [{"name": "North"}], "actions": actions}
    reply = ask("scorecards/play", body)
    part(reply)["later"] = 1
    opened = _with_open_replies(CONTRACT.document)
    assert is_valid(opened, "GameState", reply)
    assert not is_valid(CONTRACT.document, "GameState", reply)
    assert not is_valid(opened, "PlayRequest", body | {"actions": [{"box": "ones", "later": 1}]})

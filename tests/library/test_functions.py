"""The library gives what the routes give."""

import json
import os
import pickle
import subprocess
import sys
from collections import OrderedDict, deque
from enum import IntEnum, StrEnum
from inspect import signature
from types import MappingProxyType

import numpy as np
import pytest

import fivedice
from fivedice.api.interface import OPERATIONS
from fivedice.api.operation import JSON
from fivedice.schema.python_values import as_json_value
from fivedice.web.interface import CONTRACT
from tests.house_rules import save
from tests.support import LUCKY

JSON_OPERATIONS = [operation for operation in OPERATIONS if operation.media_type == JSON]


def examples():
    for operation in JSON_OPERATIONS:
        spec = CONTRACT.document["paths"][operation.path][operation.method.lower()]
        if operation.body:
            shown = spec["requestBody"]["content"][JSON]["examples"]
            requests = {name: example["value"] for name, example in shown.items()}
        elif operation.parameters:
            (parameter,) = spec["parameters"]
            shown = parameter["examples"]
            requests = {name: {parameter["name"]: shown[name]["value"]} for name in shown}
        else:
            requests = {"all": {}}
        for name, fields in requests.items():
            yield pytest.param(operation, fields, id=f"{operation.id} {name}")


def attributes(error):
    assert str(error) == error.detail
    names = "type", "title", "status", "detail", "errors", "legal_boxes"
    return {name: getattr(error, name) for name in names}


def outcome(function, **fields):
    """The reply, or the error as a problem reply would show it."""
    try:
        return function(**fields)
    except fivedice.FivediceError as error:
        details = attributes(error)
    if not details["legal_boxes"]:
        del details["legal_boxes"]
    return details


@pytest.mark.parametrize(("operation", "fields"), list(examples()))
def test_each_example_of_the_contract_gives_the_reply_of_its_route(client, operation, fields):
    body = {"json": fields} if operation.body else {}
    reply = client.open(operation.path.format_map(fields), method=operation.method, **body)
    result = outcome(getattr(fivedice, operation.id), **fields)
    assert repr(result) == repr(json.loads(reply.text))  # repr tells 1 from 1.0, and () from []


def test_each_json_operation_is_a_function_of_its_fields():
    names = {operation.id for operation in JSON_OPERATIONS}
    classes = {name for name in fivedice.__all__ if isinstance(getattr(fivedice, name), type)}
    assert set(fivedice.__all__) - classes == names
    assert classes >= {"Card", "Coach", "FivediceError", "Game", "TablesUnavailableError", "Turn"}
    for operation in JSON_OPERATIONS:
        function = signature(getattr(fivedice, operation.id))
        fields = dict.fromkeys(operation.parameters, True)
        if operation.body:
            fields = {name: f.is_required() for name, f in operation.body.model_fields.items()}
        required = {name: p.default is p.empty for name, p in function.parameters.items()}
        assert required == fields, operation.id
        assert list(required)[:1] == list(fields)[:1]
        assert function.return_annotation is operation.reply


@pytest.mark.parametrize(
    "dice",
    [
        (2, 3, 4, 5, 6),
        range(2, 7),
        deque(range(2, 7)),
        np.arange(2, 7, dtype=np.uint8),
        list(np.arange(2, 7)),
        np.arange(2.0, 7.0),
    ],
)
def test_dice_may_be_any_sequence_or_come_from_numpy(dice):
    assert fivedice.score_hand(dice)["points"] == 40
    assert fivedice.score_hands(np.array([dice, dice]))["results"][1]["points"] == 40
    card = MappingProxyType({"boxes": {"ones": np.int64(3)}})
    move = fivedice.play_move("yacht", card=card, dice=dice, box="big_straight")
    assert move["totals"]["total"] == 33


def test_a_value_is_read_as_its_json_would_be():
    face, box = IntEnum("Face", "ONE TWO"), StrEnum("Box", "ones")
    value = OrderedDict({box.ones: (face.TWO, 0, 7, -1, 2.5, None), 1: [True], None: box.ones})
    value[2.0] = np.str_("\xe9"), np.float64(3), 10**4299
    assert repr(as_json_value("card", value)) == repr(json.loads(json.dumps(value)))


def endless():
    dice = []
    dice.append(dice)
    return dice


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ([True, 2, 3, 4, 5], "A die shows 1 to 6, not true."),
        (np.ones(5, bool), "A die shows 1 to 6, not true."),
        ([float("nan"), 2, 3, 4, 5], "not NaN"),
        (None, "not null"),
        ("12345", 'not the text "12345"'),
        ({1, 2, 3, 4, 5}, "set is not one"),
        (["\ud800"], "surrogates"),
        ([10**5000], "a value that JSON can hold"),
        (b"\1\2\3\4\5", "bytes is not one"),
        ({(1, 2): 3}, "a key is text"),
        (endless(), "contains itself"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_dice(dice, words):
    with pytest.raises(ValueError, match=words) as raised:
        fivedice.score_hand(dice)
    assert (raised.value.type, raised.value.status) == ("/problems/invalid-request", 400)
    assert raised.value.errors[0]["pointer"].startswith("#/dice")


def test_none_leaves_an_optional_field_out_but_a_typo_is_named():
    assert fivedice.replay_turn(LUCKY, rerolls=None) == fivedice.replay_turn(rolls=LUCKY)
    with pytest.raises(fivedice.FivediceError, match='no field "reroll" here'):
        fivedice.replay_turn(LUCKY, reroll=None)


@pytest.mark.parametrize(
    ("arguments", "keywords"), [((LUCKY, [[5]]), {}), ((LUCKY,), {"rolls": LUCKY})]
)
def test_only_the_first_field_may_be_positional_and_only_once(arguments, keywords):
    with pytest.raises(TypeError, match=r"^replay_turn\(\) (takes 1 pos|got multiple values)"):
        fivedice.replay_turn(*arguments, **keywords)


def test_a_reply_is_the_callers_to_change():
    fivedice.score_hand([1, 1, 1, 1, 1])["dice"].clear()
    assert fivedice.score_hand([1, 1, 1, 1, 1])["dice"] == [1, 1, 1, 1, 1]


def test_an_error_survives_pickling():
    with pytest.raises(fivedice.FivediceError) as raised:
        fivedice.play_move("yacht", card={"boxes": {"ones": 1}}, dice=[1] * 5, box="ones")
    copy = pickle.loads(pickle.dumps(raised.value))
    assert attributes(copy) == attributes(raised.value)
    assert copy.legal_boxes[0] == "twos"


def test_a_faulty_ruleset_file_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("FIVEDICE_RULESETS", str(save(tmp_path, ours={"extends": "poker"})))
    with pytest.raises(fivedice.FivediceError, match=r"ours\.toml, at extends"):
        fivedice.list_rulesets()


CALLER = """
import os, sys
del os.fork, os.pread
sys.modules["resource"] = None
import fivedice
assert "numpy" not in sys.modules
total = fivedice.advise_move("yacht", card={})["expected_total"]
assert not {"flask", "werkzeug", "gunicorn"} & sys.modules.keys()
print(total)
"""


def test_it_solves_an_operators_ruleset_quietly_without_flask_or_posix(tmp_path):
    # The file replaces a built-in ruleset, which the service would warn of.
    save(tmp_path, yacht={"boxes": [{"id": "chance", "fits": ["?????"], "adds": "all"}]})
    env = os.environ | {"FIVEDICE_RULESETS": str(tmp_path), "FIVEDICE_CACHE_DIR": f"{tmp_path}/c"}
    done = subprocess.run([sys.executable, "-c", CALLER], env=env, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("23.3333\n", "")

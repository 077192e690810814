"""What holds on every route: media types, strict JSON, limits and problem replies."""

import json
import random
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st
from werkzeug.test import Client

from fivedice.api import one_turn
from fivedice.api.problems import PROBLEM_TYPES
from fivedice.errors import pointer_to
from fivedice.web.interface import CONTRACT, OPERATIONS
from tests.support import problem

HAND = '{"dice": [5, 3, 5, 3, 3]}'
LARGE = (
    "/v1/hands/batch",
    "/v1/turns/batch",
    "/v1/verdicts",
    "/v1/scorecards/games",
    "/v1/scorecards/play",
    "/v1/scorecards/reviews",
)
EXAMPLES = [
    pytest.param(path, example["value"], id=f"{path} {name}")
    for path, item in CONTRACT.document["paths"].items()
    if "post" in item
    for media_type, media in item["post"]["requestBody"]["content"].items()
    if media_type == "application/json"
    for name, example in media["examples"].items()
]


def places(value, place=()):
    yield place, value
    if isinstance(value, dict | list):
        for step, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from places(child, (*place, step))


def replaced(body, place, value):
    if not place:
        return value
    copy = body.copy()
    copy[place[0]] = replaced(body[place[0]], place[1:], value)
    return copy


def pointer(place):
    return "/".join(["#", *map(str, place)])


@pytest.mark.parametrize(("path", "body"), EXAMPLES)
def test_a_wrong_type_anywhere_is_pointed_at_in_plain_words(client, path, body):
    for place, value in places(body):
        for wrong in None, True, 2.5, "3", 3, [], {}:
            is_open_box = wrong is None and place[-2:-1] == ("boxes",) and "rules" not in place
            if type(wrong) is not type(value) and not is_open_box:
                reply = client.post(path, json=replaced(body, place, wrong)) if place else None
                reply = reply or client.post(path, data=json.dumps(wrong))
                detail = problem(reply, 400, "invalid-request", pointer(place))["detail"]
                assert ", not " in detail
                assert not {"int", "str", "dict", "valid", "Input", "None"} & set(detail.split())


@pytest.mark.parametrize(
    ("field", "good", "most"), [("hands", [1] * 5, 10_000), ("turns", {"rolls": [1] * 15}, 5000)]
)
def test_a_bad_item_in_a_batch_that_is_too_long(client, field, good, most):
    reply = client.post(f"/v1/{field}/batch", json={field: [7, *[good] * (most + 1)]})
    bad, too_long = problem(reply, 400, "invalid-request", f"#/{field}/0")["errors"]
    assert bad["detail"].endswith("not 7.")
    assert too_long["pointer"] == f"#/{field}"
    assert too_long["detail"].endswith(f"not a list of {most + 2:,}.")


def mutated(rng, body):
    """The body with one more fault: a wrong value, a missing or unknown field, or a long list."""
    place, value = rng.choice(list(islice(places(body), 200)))
    wrong = rng.choice([None, True, 2.5, -1, 10**30, "", "x" * 300, [], {}])
    if isinstance(value, list) and 0 < len(value) < 100 and rng.random() < 0.7:
        # As long as a body can be, so that the list passes whatever limit it has.
        room = rng.choice([2**9, 2**15, 2**19]) // len(json.dumps(value[-1]) + ", ")
        wrong = [*rng.choice([[], [wrong]]), *value, *[value[-1]] * min(room, 10_001)]
    elif isinstance(value, dict) and value and rng.random() < 0.7:
        dropped = rng.choice([None, *value])
        wrong = {key: value[key] for key in value if key != dropped} | rng.choice([{}, {"x": 1}])
    return replaced(body, place, wrong)


@pytest.mark.slow
@pytest.mark.parametrize(("path", "body"), EXAMPLES)
def test_several_faults_at_once_are_never_a_500(client, path, body):
    rng = random.Random(json.dumps(body))
    for _ in range(60):
        faulty = body
        for _ in range(rng.randint(2, 4)):
            faulty = mutated(rng, faulty)
        reply = client.post(path, data=json.dumps(faulty))
        assert reply.status_code in (200, 400, 413, 422), str(faulty)[:500]


@pytest.mark.parametrize(("path", "body"), EXAMPLES)
def test_a_whole_number_anywhere_may_end_in_point_zero(client, path, body):
    as_floats = json.loads(json.dumps(body), parse_int=float)
    assert client.post(path, json=as_floats).data == client.post(path, json=body).data


@pytest.mark.parametrize(("path", "body"), EXAMPLES)
def test_an_unknown_or_repeated_field_anywhere_is_named(client, path, body):
    for place, value in places(body):
        if isinstance(value, dict) and value:
            text = json.dumps(replaced(body, place, value | {"tpyo": 1}))
            field = next(iter(value))
            reply = client.post(path, data=text.replace("tpyo", field))
            assert (
                field in problem(reply, 400, "invalid-request", pointer((*place, field)))["detail"]
            )
            if place[-1:] != ("boxes",):
                reply = client.post(path, data=text)
                problem(reply, 400, "invalid-request", pointer((*place, "tpyo")))


@pytest.mark.parametrize(
    ("dice", "where", "detail"),
    [
        ("[1,2,3,4,7]", "#/dice/4", "A die shows 1 to 6, not 7."),
        ("[1,2,3,4,9]", "#/dice/4", "A die shows 1 to 6, not 9."),
        ("[0,2,3,4,5]", "#/dice/0", "A die shows 1 to 6, not 0."),
        ("[1,2,true,4,5]", "#/dice/2", "A die shows 1 to 6, not true."),
        ('[1,2,"3",4,5]', "#/dice/2", 'A die shows 1 to 6, not the text "3".'),
        ("[1,2,3,4,1e999]", "#/dice/4", "A die shows 1 to 6, not Infinity."),
        ("[1,2,3,4]", "#/dice", "A hand is a list of five dice, not a list of 4."),
        ("[1,2,3,4,5,6]", "#/dice", "A hand is a list of five dice, not a list of 6."),
    ],
)
def test_bad_dice(client, dice, where, detail):
    body = problem(client.post("/v1/hands", data=f'{{"dice":{dice}}}'), 400, "invalid-request")
    assert (body["detail"], body["errors"]) == (detail, [{"pointer": where, "detail": detail}])


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (b"", "it is empty"),
        (b'{"dice": [1, 2', "ends in the middle of a list"),
        (b"[" * 60_000, "nested too deeply"),
        (b"{dice: [1,2,3,4,5]}", "double quotes"),
        (b'{"dice": [NaN,2,3,4,5]}', "line 1 column 11"),
        (b'{"dice": [%b]}' % (b"9" * 5000), "out of range"),
        (b'{"\xff": 1}', "unicode"),
        (b'{"\\ud800": 1}', "escape"),
        (b"\xff\xfe{", "UTF-16"),
        (HAND.encode() * 2, "trailing characters"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_malformed_json(client, body, words):
    assert words in problem(client.post("/v1/hands", data=body), 400, "malformed-json")["detail"]


@given(
    key=st.text(),
    gaps=st.lists(st.text(" \r\n\t"), min_size=3, max_size=3),
    rest=st.sampled_from(["", "1}]}", ":", '"a:b"}]}', "[" * 300, "NaN"]),
)
def test_a_repeat_is_found_whatever_surrounds_it(client, key, gaps, rest):
    name = json.dumps(key, ensure_ascii=False)
    body = f'{{"\xe9:":[1e999,{gaps[0]}{{{name}:{{"b":0}},{name}{gaps[1]}:{gaps[2]}{rest}'
    reply = client.post("/v1/hands", data=body)
    (fault,) = problem(reply, 400, "invalid-request")["errors"]
    assert fault["pointer"] == pointer_to(("\xe9:", 1, key))
    assert "is repeated" in fault["detail"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    "label", [None, "Application/JSON; charset=utf-8", "application/x-www-form-urlencoded"]
)
def test_labels_and_byte_order_marks(client, label, encoding):
    reply = client.post("/v1/hands", data=f"\ufeff{HAND}".encode(encoding), content_type=label)
    assert reply.json["points"] == 25


@pytest.mark.parametrize(
    "headers",
    [{"Content-Type": "text/plain"}, {"Content-Type": "a/b;" * 9}, {"Content-Encoding": "gzip"}],
)
def test_other_labels(client, headers):
    problem(client.post("/v1/hands", data=HAND, headers=headers), 415, "unsupported-media-type")


@pytest.mark.parametrize("path", [op.path for op in OPERATIONS if op.body])
def test_body_limits(client, path):
    limit = 2**20 if path in LARGE else 2**16
    assert client.post(path, data=b" " * limit).status_code in (400, 422)
    problem(client.post(path, data=b" " * (limit + 1)), 413, "too-large")


@pytest.mark.parametrize("operation", [op for op in OPERATIONS if op.path.startswith("/v1")])
def test_an_unknown_query_parameter(client, operation):
    reply = client.open(f"{operation.path}?scoring=count", method=operation.method, data=HAND)
    assert problem(reply, 400, "invalid-request")["errors"][0]["parameter"] == "scoring"


@pytest.mark.parametrize(
    ("key", "where"), [("a/b~ c", "#/a~1b~0%20c"), ("\U0001f3b2" * 300, "#"), ("", "#/")]
)
def test_pointers_escape_a_key_or_stop_short_of_it(client, key, where):
    reply = client.post("/v1/hands", json={"dice": [1] * 5, key: 1})
    problem(reply, 400, "invalid-request", where)


@pytest.mark.parametrize("letter", ["\U0001f3b2", "\U000e0001", '"', "\0"])
def test_many_long_names_get_a_short_reply(client, letter):
    names = {f"{letter * 50}{number}": 1 for number in range(50)}
    for reply in client.post("/v1/turns", json=names), client.post("/v1/turns", query_string=names):
        assert len(problem(reply, 400, "invalid-request")["errors"]) == 20


@pytest.mark.parametrize(
    ("method", "path", "allow"),
    [
        ("GET", "/v1/hands", "POST"),
        ("OPTIONS", "/v1/hands", "POST"),
        ("PUT", "/docs", "GET, HEAD"),
        ("TRACE", "/v1/turns", "POST"),
    ],
)
def test_a_wrong_method(client, method, path, allow):
    reply = client.open(path, method=method)
    problem(reply, 405, "method-not-allowed")
    assert reply.headers["Allow"] == allow


@pytest.mark.parametrize("path", ["/v1/hand", "/v1/hands/", "/v1//hands"])
def test_a_near_miss_suggests_the_route(client, path):
    assert "Did you mean /v1/hands?" in problem(client.post(path), 404, "not-found")["detail"]


@pytest.mark.parametrize("path", ["/%ff%00", "/docs/none.js", "/docs/%00", "/problems/none"])
def test_not_found(client, path):
    problem(client.get(path), 404, "not-found")


@pytest.mark.parametrize(
    "environ", [{"HTTP_HOST": "a..b"}, {"HTTP_CONNECTION": "Upgrade", "HTTP_UPGRADE": "websocket"}]
)
def test_headers_that_flask_cannot_route(client, environ):
    problem(
        Client(client.application).get("/healthz", environ_overrides=environ), 400, "malformed-http"
    )


@pytest.mark.parametrize(
    "headers",
    [
        {"Range": "bytes=9999999-"},
        {"If-Match": '"x"'},
        {"If-Modified-Since": "Mon, 01 Jan 99999999999 00:00:00 GMT"},
    ],
)
def test_the_docs_files_are_always_served_whole(client, headers):
    with client.get("/docs/index.css", headers=headers) as reply:
        assert reply.status_code == 200


def test_our_own_fault_is_logged_and_not_shown(client, monkeypatch, caplog):
    monkeypatch.setattr(one_turn, "deal_turn", lambda *_: 1 / 0)
    reply = client.post("/v1/turns", json={"rolls": [1] * 15}, headers={"X-Request-Id": "find-me"})
    assert "division" not in str(problem(reply, 500, "internal-error"))
    assert "find-me" in caplog.text
    assert "ZeroDivisionError" in caplog.text


@pytest.mark.parametrize("name", PROBLEM_TYPES)
def test_each_problem_type_explains_itself(client, name):
    reply = client.get(f"/problems/{name}")
    assert reply.mimetype == "text/plain"
    assert PROBLEM_TYPES[name].fix in reply.text

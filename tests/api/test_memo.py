import json

import pytest
from werkzeug.test import Client

from fivedice.api import memo
from fivedice.api.interface import OPERATIONS
from fivedice.app import create_app
from tests.reference import THROWS

HAND = '{"dice":[5,3,5,3,3]}'


@pytest.fixture
def clients():
    """With the memo and without it, and a list that grows whenever Flask is reached."""
    app, reached = create_app(), []
    app.before_request(lambda: reached.append(1))
    return Client(app), Client(type(app).wsgi_app.__get__(app)), reached


def whole(reply):
    return reply.status, [h for h in reply.headers if h[0] != "X-Request-Id"], reply.data


def test_only_the_hand_route_opts_in():
    assert [operation.path for operation in OPERATIONS if operation.memo] == ["/v1/hands"]


def test_every_remembered_reply_is_the_routes_byte_for_byte(clients):
    remembering, bare, reached = clients
    bodies = [json.dumps({"dice": dice}) for dice in THROWS]
    expected = [whole(bare.post("/v1/hands", data=body)) for body in bodies]
    for _ in range(2):
        reached.clear()
        assert [whole(remembering.post("/v1/hands", data=body)) for body in bodies] == expected
    assert not reached


@pytest.mark.parametrize(
    "change",
    [
        {"method": "PUT"},
        {"path": "/v1/turns"},
        {"query_string": "x=1"},
        {"content_type": "text/plain"},
        {"headers": {"Content-Encoding": "gzip"}},
        {"environ_overrides": {"CONTENT_LENGTH": "30"}},
    ],
    ids=lambda change: next(iter(change)),
)
def test_whatever_changes_the_reply_is_not_answered_from_memory(clients, change):
    remembering, bare, _ = clients
    request = {"path": "/v1/hands", "method": "POST", "data": HAND}
    assert remembering.open(**request).status_code == 200
    reply = remembering.open(**request | change)
    assert reply.status_code != 200
    assert whole(reply) == whole(bare.open(**request | change))


def test_it_forgets_rather_than_grow(clients, monkeypatch):
    remembering, _, reached = clients
    monkeypatch.setattr(memo, "CAPACITY", 3)
    for spaces in 0, 1, 2, 0, 3, 0:
        remembering.post("/v1/hands", data=HAND + " " * spaces)
    assert len(reached) == 5

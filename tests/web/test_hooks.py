"""`create_app()` is a Flask app like any other."""

import json
import re
from io import BytesIO

import pytest
from flask import (
    Blueprint,
    Response,
    abort,
    after_this_request,
    g,
    got_request_exception,
    request,
    request_finished,
    session,
    url_for,
)
from flask_limiter import Limiter
from flask_wtf import CSRFProtect

from fivedice.api.operation import CURL_DEFAULT
from fivedice.app import create_app
from tests.servers import HAND
from tests.support import problem


@pytest.fixture
def app():
    return create_app()


def score(app, **options):
    return app.test_client().post("/v1/hands", data=HAND, **options)


def test_every_hook_runs_on_every_request(app):
    seen = []
    app.url_value_preprocessor(lambda endpoint, _: seen.append(endpoint))
    app.before_request(lambda: setattr(g, "who", request.headers["Who"]))
    app.teardown_request(lambda _: seen.append(g.who))
    for who in "ab":
        assert score(app, headers={"Who": who}).json["points"] == 25
    assert seen == ["score_hand", "a", "score_hand", "b"]


@pytest.mark.parametrize("way", ["after_request", "after_this_request", "signal"])
def test_a_hook_gets_a_whole_response_and_may_change_it(app, way):
    closed = []

    def change(response):
        response.status_code = 201
        assert isinstance(response, Response)
        response.set_data(json.dumps(response.get_json() | {"sent": json.loads(request.data)}))
        response.set_cookie("a", "b")
        response.call_on_close(lambda: closed.append(True))
        return response

    def receive(_app, response):
        change(response)

    if way == "after_request":
        app.after_request(change)
    elif way == "signal":
        request_finished.connect(receive, app)
    else:
        app.before_request(lambda: after_this_request(change) and None)
    with score(app) as reply:
        assert (reply.status_code, reply.json["points"]) == (201, 25)
        assert reply.json["sent"] == json.loads(HAND)
        assert reply.headers["Set-Cookie"].startswith("a=b")
    assert closed == [True]


def test_a_hook_may_read_the_body_first(app):
    seen = []
    app.before_request(lambda: seen.append(request.get_json()))
    assert score(app, content_type="application/json").json["points"] == 25
    assert seen == [json.loads(HAND)]


@pytest.mark.parametrize("status", [400, 401, 405])
def test_a_hook_may_refuse(app, status):
    app.before_request(lambda: abort(status))
    assert score(app).status_code == status


def test_sessions_work_once_there_is_a_key(app):
    app.secret_key = "key"
    app.before_request(lambda: session.update(turns=1))
    assert score(app).headers["Set-Cookie"].startswith("session=")


def test_no_request_colours_the_next(app):
    app.add_url_rule("/here", "here", lambda: url_for("here", _external=True))
    client = app.test_client()
    for base in ["http://a.test", "http://b.test", "https://b.test", "https://b.test/dice"] * 2:
        assert client.get("/here", base_url=base).text == f"{base}/here"
    for _ in range(2):
        assert score(app).status_code == 200
        problem(score(app, environ_overrides={"HTTP_HOST": "a..b"}), 400, "malformed-http")
    app.config["TRUSTED_HOSTS"] = ["a.test"]
    problem(score(app), 400, "malformed-http")


def test_a_blueprint_keeps_its_hooks_and_its_uploads_are_closed():
    app, club, uploads = create_app(), Blueprint("club", __name__), []
    club.before_request(lambda: uploads.append(request.files["card"]))
    club.post("/club")(lambda: "noted")
    app.register_blueprint(club)
    reply = app.test_client().post("/club", data={"card": (BytesIO(b"{}"), "card.json")})
    assert reply.text == "noted"
    assert [upload.stream.closed for upload in uploads] == [True]


@pytest.mark.parametrize("error", [ZeroDivisionError(), PermissionError(13, "No"), ValueError()])
def test_an_unexpected_exception_reaches_the_signal_and_teardown_hooks(app, monkeypatch, error):
    def fail(_hand):
        raise error

    def receive(_app, exception):
        seen.append(exception)

    seen = []
    monkeypatch.setattr("fivedice.api.one_turn.hand_of", fail)
    got_request_exception.connect(receive, app)
    app.teardown_request(seen.append)
    problem(score(app), 500, "internal-error")
    problem(app.test_client().post("/v1/hands", json={}), 400, "invalid-request")
    assert seen == [error, error, None]


def test_flask_limiter_tells_the_routes_apart(app):
    Limiter(lambda: "caller", app=app, default_limits=["2/hour"], storage_uri="memory://")
    assert [score(app).status_code for _ in range(3)] == [200, 200, 429]
    assert app.test_client().get("/healthz").status_code == 200


def test_flask_wtf_guards_all_but_the_exempt_routes(app):
    app.secret_key = "key"
    CSRFProtect(app).exempt(app.view_functions["score_hand"])
    assert score(app).json["points"] == 25
    assert "CSRF token is missing" in app.test_client().post("/v1/turns", json={}).text


@pytest.mark.parametrize("part", ["values", "form", "files", "data"])
@pytest.mark.parametrize("path", ["/v1/hands", "/v1/verdict"])
def test_a_hook_may_parse_what_curl_calls_a_form(app, part, path):
    app.before_request(lambda: setattr(g, "read", getattr(request, part)))
    body = HAND if path == "/v1/hands" else "5 3 5 3 3"
    reply = app.test_client().post(path, data=body, content_type=CURL_DEFAULT)
    assert (reply.status_code, "Full house" in reply.text) == (200, True)


@pytest.mark.parametrize("hook", [lambda: None, lambda: request.get_data() and None])
def test_max_content_length_is_honoured(app, hook):
    app.before_request(hook)
    app.config["MAX_CONTENT_LENGTH"] = len(HAND)
    assert score(app).status_code == 200
    app.config["MAX_CONTENT_LENGTH"] = len(HAND) - 1
    problem(score(app), 413, "too-large")


def test_a_doubled_first_slash_is_one(app, capsys):
    reply = score(app, environ_overrides={"PATH_INFO": "//v1/hands"})
    assert (reply.json["points"], reply.headers["Access-Control-Allow-Origin"]) == (25, "*")
    assert json.loads(capsys.readouterr().out)["route"] == "/v1/hands"


def test_no_rule_is_registered_twice(app):
    """Later versions of Werkzeug refuse to start an app that has such a rule."""
    rules = [
        (re.sub(r"<[^>]*>", "<>", rule.rule), method)
        for rule in app.url_map.iter_rules()
        for method in rule.methods
    ]
    assert ("/docs/<>", "GET") in rules
    assert len(rules) == len(set(rules))

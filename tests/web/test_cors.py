import pytest

from fivedice.app import Settings, create_app
from tests.servers import HAND
from tests.support import problem

ALLOW = "Access-Control-Allow-Origin"
ORIGIN = {"Origin": "https://game.test"}
PREFLIGHT = ORIGIN | {"Access-Control-Request-Method": "POST"}


def client_for(*origins):
    return create_app(Settings(origins=origins)).test_client()


@pytest.mark.parametrize(
    "path", ["/v1/rulesets", "/v1/hands", "/v1/none", "/problems/busy", "/openapi.json", "/healthz"]
)
def test_any_page_may_read_replies_and_refusals(client, path):
    headers = client.get(path).headers
    assert (headers[ALLOW], headers.get("Vary")) == ("*", None)
    assert (
        headers["Access-Control-Expose-Headers"] == "X-Request-Id, Retry-After, X-Ignored-Columns"
    )


def test_but_not_the_metrics(client):
    assert ALLOW not in client.get("/metrics", headers=ORIGIN).headers
    assert client.options("/metrics", headers=PREFLIGHT).status_code == 405


@pytest.mark.parametrize(("path", "methods"), [("/v1/hands", "POST"), ("/healthz", "GET, HEAD")])
def test_a_preflight(client, path, methods):
    reply = client.options(path, headers=PREFLIGHT)
    assert (reply.status_code, reply.data, reply.headers[ALLOW]) == (204, b"", "*")
    assert reply.headers["Access-Control-Allow-Methods"] == methods
    assert reply.headers["Access-Control-Allow-Headers"] == "Content-Type, X-Request-Id"
    assert int(reply.headers["Access-Control-Max-Age"]) > 0


@pytest.mark.parametrize("header", PREFLIGHT)
def test_half_a_preflight_is_a_wrong_method(client, header):
    reply = client.options("/v1/hands", headers={header: PREFLIGHT[header]})
    problem(reply, 405, "method-not-allowed")
    assert reply.headers["Allow"] == "POST"


def test_named_origins():
    client = client_for("http://localhost:3000, HTTPS://Game.test")
    for origin, allowed in ("https://game.test",) * 2, ("https://game.test.evil", None):
        for reply in (
            client.post("/v1/hands", data=HAND, headers={"Origin": origin}),
            client.options("/v1/hands", headers=PREFLIGHT | {"Origin": origin}),
        ):
            assert (reply.headers.get(ALLOW), reply.headers["Vary"]) == (allowed, "Origin")


def test_none_in_the_environment_turns_it_off(monkeypatch):
    monkeypatch.setenv("FIVEDICE_CORS_ORIGINS", "none")
    reply = create_app().test_client().options("/v1/hands", headers=PREFLIGHT)
    assert (reply.status_code, reply.headers.get(ALLOW)) == (405, None)


def test_an_app_that_adds_cors_itself_does_not_get_it_twice():
    app = create_app()
    app.after_request(lambda response: response.headers.set(ALLOW, "https://mine.test") or response)
    assert app.test_client().get("/healthz").headers.getlist(ALLOW) == ["https://mine.test"]


@pytest.mark.parametrize(
    "text", ["game.test", "https://game.test/", "https://game.test:443", "none,http://a.test"]
)
def test_an_origin_that_could_never_match_is_refused(text):
    with pytest.raises(ValueError, match="No browser sends"):
        Settings(origins={text})


@pytest.mark.parametrize(
    "origins", [{"https://Game.test"}, ["https://game.test "], "https://game.test"]
)
def test_settings_are_normalised_like_the_flags(origins):
    client = create_app(Settings(origins=origins)).test_client()
    assert client.get("/healthz", headers=ORIGIN).headers[ALLOW] == "https://game.test"


@pytest.mark.parametrize("origin", ["null", "safari-web-extension://3E1F-A0"])
def test_an_unusual_origin_that_release_1_1_0_matched_still_matches(origin):
    client = create_app(Settings(origins=frozenset({origin}))).test_client()
    assert client.get("/healthz", headers={"Origin": origin}).headers[ALLOW] == origin
    assert ALLOW not in client.get("/healthz", headers=ORIGIN).headers


def test_an_empty_set_of_origins_turns_it_off():
    assert ALLOW not in client_for().get("/healthz", headers=ORIGIN).headers


def test_a_page_may_send_any_header(client):
    asked = {"Access-Control-Request-Headers": "authorization,content-type, traceparent"}
    allowed = client.options("/v1/hands", headers=PREFLIGHT | asked).headers
    assert allowed["Access-Control-Allow-Headers"] == "authorization, content-type, traceparent"


@pytest.mark.parametrize("path", ["/v1/hand", "/v2/hands", "/hands"])
def test_a_page_can_read_the_404_of_a_mistyped_path(client, path):
    preflight = client.options(path, headers=PREFLIGHT)
    assert (preflight.status_code, preflight.headers[ALLOW]) == (204, "*")
    reply = client.post(path, headers=ORIGIN)
    problem(reply, 404, "not-found")
    assert reply.headers[ALLOW] == "*"


def test_an_operators_own_route_stays_closed_to_other_origins():
    app = create_app()
    app.add_url_rule("/admin", "admin", lambda: "private")
    assert ALLOW not in app.test_client().get("/admin", headers=ORIGIN).headers
    assert app.test_client().options("/admin", headers=PREFLIGHT).status_code == 405

import json
import re
import select
import sys
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from fivedice.app import Settings, create_app
from fivedice.telemetry import access_log
from tests.servers import HAND


@pytest.mark.parametrize("path", ["/v1/hands", "/v1/turns", "/nowhere"])
def test_a_fitting_request_id_is_kept(client, path):
    given = "A.b_c-9" + "x" * 121
    reply = client.post(path, data=HAND, headers={"X-Request-Id": given})
    assert reply.headers.getlist("X-Request-Id") == [given]


@pytest.mark.parametrize("given", ["", "a b", 'a"b', "x" * 129, "\xe9", "a\n"])
def test_any_other_is_replaced_by_a_new_one(client, given):
    replies = [client.get("/healthz", environ_base={"HTTP_X_REQUEST_ID": given}) for _ in range(2)]
    first, second = (reply.headers["X-Request-Id"] for reply in replies)
    assert re.fullmatch("[0-9a-f]{32}", first)
    assert first != second


@pytest.mark.parametrize(
    ("method", "path", "logged"),
    [
        ("POST", "/v1/hands", ("POST", "/v1/hands", 200)),
        ("GET", "/problems/not-found", ("GET", "/problems/{name}", 200)),
        ("GET", "/docs/none.js", ("GET", "/docs/{file}", 404)),
        ("GET", '/se"cret/?secret', ("GET", "unmatched", 404)),
        ("GET", "/secret", ("GET", "unmatched", 404)),
        ("SECRET", "/v1/hands", ("OTHER", "/v1/hands", 405)),
    ],
)
def test_one_line_a_request_with_none_of_the_callers_text(client, capsys, method, path, logged):
    for _ in range(2):
        reply = client.open(path, method=method, data=HAND)
        line = json.loads(capsys.readouterr().out)
        assert list(line) == ["time", "request_id", "method", "route", "status", "duration_ms"]
        assert (line["method"], line["route"], line["status"]) == logged
        assert line["request_id"] == reply.headers["X-Request-Id"]
        assert (
            timedelta(0)
            <= datetime.now(UTC) - datetime.fromisoformat(line["time"])
            < timedelta(minutes=10)
        )
    assert "secret" not in client.get("/metrics").text.lower()


def test_a_broken_log_fails_no_request(client, monkeypatch):
    class Full:
        def write(self, _):
            raise OSError

    monkeypatch.setattr(sys, "stdout", Full())
    assert client.get("/healthz").status_code == 200


def test_a_round_is_logged_in_writes_that_a_pipe_keeps_whole(monkeypatch):
    writes = []
    monkeypatch.setattr(sys, "stdout", SimpleNamespace(write=writes.append, flush=lambda: None))
    access_log.write([(str(number), "GET", "/", "200", 0.1) for number in range(200)])
    assert all(len(text) <= select.PIPE_BUF and text.endswith("\n") for text in writes)
    lines = "".join(writes).splitlines()
    assert [json.loads(line)["request_id"] for line in lines] == list(map(str, range(200)))


def test_without_the_access_log_a_request_still_has_its_id_and_is_counted(capsys):
    client = create_app(Settings(access_log=False)).test_client()

    def counted():
        line = r'fivedice_requests_total{method="POST",route="/v1/hands",status="200"} (\S+)'
        return float(re.search(line, client.get("/metrics").text)[1])

    assert client.post("/v1/hands", data=HAND).headers["X-Request-Id"]
    before = counted()
    client.post("/v1/hands", data=HAND)
    assert counted() == before + 1
    assert capsys.readouterr().out == ""

"""The compose file, and the shipped nginx configuration in front of two real replicas."""

import socket
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from http.client import HTTPResponse
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from fivedice.api.problems import PROBLEM_TYPES
from tests.proxies import START_PROXY, MockDns, compose_services, proxy, proxy_by_dns
from tests.servers import HAND, chunked, load, more, post, serving, wait_for
from tests.support import ROOT, problem

pytestmark = pytest.mark.slow

TOO_LARGE = b" " * (2**20 + 1)


def preflight(path="/v1/hands", headers="content-type"):
    return (
        f"OPTIONS {path} HTTP/1.1\r\nHost: test\r\nOrigin: http://a.test\r\n"
        "Access-Control-Request-Method: POST\r\n"
        f"Access-Control-Request-Headers: {headers}\r\n\r\n"
    ).encode()


@contextmanager
def two_replicas():
    with serving(host="127.0.0.2") as first, serving(host="127.0.0.3", port=first.port) as second:
        yield first, second


def own_problem(reply, status, name):
    assert problem(reply, status, name)["title"] == PROBLEM_TYPES[name].title
    assert reply.headers.get_list("Access-Control-Allow-Origin") == ["*"]


def test_the_proxys_script_keeps_its_line_ends_in_a_checkout_for_windows():
    command = "git", "-c", "core.autocrlf=true", "cat-file", "--filters", ":service/proxy.sh"
    script = subprocess.check_output(command, cwd=ROOT)
    assert script.startswith(b"#!/bin/sh\n")


def test_the_replicas_can_scale_and_only_the_proxy_is_published():
    services = compose_services()
    assert not {"ports", "container_name"} & services["api"].keys()
    assert "127.0.0.1" in str(services["proxy"]["ports"])
    assert "/rulesets:ro" in str(services["api"]["volumes"])
    assert services["api"]["environment"]["FIVEDICE_RULESETS"] == "/rulesets"
    assert services["api"]["volumes"] == services["solve"]["volumes"]
    assert services["api"]["depends_on"]["solve"]["condition"] == "service_completed_successfully"
    assert all(service["read_only"] for service in services.values())


@pytest.mark.parametrize("name", ["FIVEDICE_SOLVE_REQUESTS", "FIVEDICE_ACCESS_LOG"])
def test_compose_passes_a_setting_on_only_if_it_is_set(name):
    assert compose_services(**{name: "0"})["api"]["environment"][name] == "0"
    assert compose_services()["api"]["environment"][name] is None


def test_empty_settings_are_as_if_they_were_not_set():
    names = compose_services()["api"]["environment"].keys() | {"FIVEDICE_RATE_LIMIT"}
    services = compose_services(**dict.fromkeys(names, ""))
    assert services["proxy"]["environment"] == compose_services()["proxy"]["environment"]
    settings = services["api"]["environment"] | {"FIVEDICE_RULESETS": ""}
    with serving(env=settings) as replica:
        assert replica.send(post()).status_code == 200
        assert wait_for(replica.access_log)


def test_killing_a_replica_under_load_fails_no_request():
    with two_replicas() as (doomed, survivor), proxy(doomed, survivor) as nginx:
        with load(nginx) as outcomes:
            wait_for(lambda: (doomed.folder / "stdout").stat().st_size > 10_000)
            doomed.kill()
            more(outcomes)
        assert set(outcomes) == {"ok"}


def test_upstream_connections_are_kept_and_ids_pass_through():
    with serving() as replica, proxy(replica) as nginx, nginx.client() as client:
        (worker,) = replica.workers()
        peers = set()
        for number in range(20):
            reply = client.post("/v1/hands", content=HAND, headers={"X-Request-Id": f"id-{number}"})
            assert reply.headers.get_list("X-Request-Id") == [f"id-{number}"]
            peers |= {link.raddr for link in worker.net_connections("tcp") if link.raddr}
        assert len(peers) == 1
        wait_for(lambda: replica.access_log()[-1]["request_id"] == "id-19")
        assert client.get("/").headers["Location"] == "docs"
        assert nginx.send(b"GET /healthz HTTP/1.0\r\n\r\n").status_code == 200
        assert nginx.access_log() == []


def test_nginx_words_its_own_errors_as_problems(server):
    with proxy(server) as nginx:
        for data, status, name in [
            (post("/v1/hands/batch", TOO_LARGE), 413, "too-large"),
            (chunked("/v1/hands/batch", b" " * 2**20, b" "), 413, "too-large"),
            (post("/v1/" + "x" * 9000), 414, "too-large"),
            (post(headers=f"X-A: {'x' * 9000}\r\n"), 431, "too-large"),
            (b"GET /v1/a b c HTTP/1.1\r\n\r\n", 400, "malformed-http"),
            (post(headers="Transfer-Encoding: zip\r\n"), 400, "malformed-http"),
            (
                chunked("/v1/hands", b"{}").replace(b"\r\n2\r\n", b"\r\nzz\r\n"),
                400,
                "malformed-http",
            ),
            (b"TRACE /v1/hands HTTP/1.1\r\nHost: test\r\n\r\n", 405, "method-not-allowed"),
            (post("/.problem/500"), 404, "not-found"),
        ]:
            own_problem(nginx.send(data), status, name)
        for path in b"/v1/hands", b"//v1/hands":
            trace = nginx.send(b"TRACE %b HTTP/1.1\r\nHost: test\r\n\r\n" % path)
            assert trace.headers["Allow"] == "POST"
        assert nginx.send(post("/v1/hands/batch", b'{"hands":[]}'.ljust(2**20))).status_code == 200


def test_with_no_replica_left():
    with serving() as replica, proxy(replica) as nginx:
        replica.kill()
        own_problem(nginx.send(post(headers="X-Request-Id: lost\r\n")), 502, "unavailable")
        (line,) = wait_for(nginx.access_log)
        assert (line["request_id"], line["status"]) == ("lost", 502)
        for path in "/v1/hands", "//v1/hands", "/v2/hands", "/.problem/500":
            allowed = nginx.send(preflight(path, "authorization,traceparent,x-b3"))
            assert allowed.status_code == 204
            assert allowed.headers["Access-Control-Allow-Origin"] == "*"
            assert (
                allowed.headers["Access-Control-Allow-Headers"] == "authorization,traceparent,x-b3"
            )


def test_the_rate_limit(server):
    with proxy(server, FIVEDICE_RATE_LIMIT="2") as nginx:
        replies = [nginx.send(post()) for _ in range(30)]
        for allowed in [nginx.send(preflight()) for _ in range(5)]:
            assert allowed.status_code == 204
            assert allowed.headers["Access-Control-Allow-Methods"] == "POST"
        assert 429 in {nginx.send(post("/v1/scorecards/advice")).status_code for _ in range(30)}
        with nginx.client() as client:
            assert {client.get("/play/main.js").status_code for _ in range(40)} == {200}
    assert replies[0].status_code == 200
    refused = next(reply for reply in replies if reply.status_code != 200)
    own_problem(refused, 429, "rate-limited")
    assert refused.headers["Retry-After"] == "1"
    exposed = refused.headers["Access-Control-Expose-Headers"].split(", ")
    assert {"Retry-After", "X-Ignored-Columns"} <= set(exposed)


def test_a_rate_limit_of_zero_is_no_limit(server):
    with proxy(server, FIVEDICE_RATE_LIMIT="00") as nginx:
        assert {nginx.send(post()).status_code for _ in range(100)} == {200}


@pytest.mark.parametrize("value", ["none", "-1", "2.5", "20,000", "100r/s", " 5", "9" * 20])
def test_a_rate_limit_that_is_no_whole_number_is_explained(value, tmp_path):
    env = {"FIVEDICE_RATE_LIMIT": value, "TMPDIR": str(tmp_path)}
    done = subprocess.run(START_PROXY, env=env, capture_output=True, text=True, timeout=20)
    assert done.returncode == 2
    assert done.stderr.startswith(f'FIVEDICE_RATE_LIMIT is "{value}". Set it to')


@pytest.mark.parametrize(
    "origins", ["", "none", "https://b.test, HTTP://a.test", "http://a.test:1", "Null"]
)
def test_its_own_errors_have_the_cors_headers_that_a_replicas_have(origins):
    def cors(reply):
        return sorted(h for h in reply.headers.multi_items() if h[0].startswith(("access", "vary")))

    setting = {"FIVEDICE_CORS_ORIGINS": origins}
    origins_sent = (
        "http://a.test",
        "http://A.test",
        "http://a.tes",
        "none",
        "null",
        "x|http://a.test",
    )
    with serving(env=setting) as replica, proxy(replica, **setting) as nginx:
        shared = "/v1/hands", "//v1/hands", "/v2/hands", "/metric", "/docsify", "/healthz?/docs"
        private = "/metrics", "//metrics", "/", "/?a", "/docs", "/docs/a.js", "/play", "/play/a.js"
        for path in shared + private:
            for origin in origins_sent:
                # nginx refuses this method itself.
                trace = f"TRACE {path} HTTP/1.1\r\nHost: test\r\nOrigin: {origin}\r\n\r\n".encode()
                assert cors(nginx.send(trace)) == cors(replica.send(trace)), (path, origin)
            assert cors(nginx.send(preflight(path))) == cors(replica.send(preflight(path)))
        assert nginx.send(post("//v1/hands")).json()["points"] == 25


def test_removing_a_replica_fails_no_request():
    with serving(host="127.0.0.2") as replica, ExitStack() as stack:
        # A removed container does not refuse a connection, but says nothing. So does a full queue.
        gone = ("127.0.0.3", replica.port)
        stack.enter_context(socket.create_server(gone, backlog=0))
        stack.enter_context(socket.create_connection(gone))
        dns = stack.enter_context(MockDns(replica.host, gone[0]))
        nginx = stack.enter_context(proxy_by_dns(dns, replica.port))
        time.sleep(4.5)  # nginx asks again after 5 or 6 s, when these requests are under way
        dns.hosts.remove(gone[0])
        with ThreadPoolExecutor(100) as clients:
            replies = []
            for _ in range(100):
                replies.append(clients.submit(nginx.send, post()))
                time.sleep(0.02)
        assert {reply.result().status_code for reply in replies} == {200}
        assert "upstream timed out" in nginx.stderr()


def test_a_failed_lookup_is_soon_tried_again(server):
    with MockDns(server.host, failing=True) as dns, proxy_by_dns(dns, server.port) as nginx:
        own_problem(nginx.send(post()), 502, "unavailable")
        dns.failing = False
        wait_for(lambda: nginx.send(post()).status_code == 200, 15)  # nginx's default is 30 s


def test_a_frozen_replica_is_left_out():
    with two_replicas() as (frozen, other), proxy(frozen, other) as nginx:
        frozen.workers()[0].suspend()
        with ThreadPoolExecutor(12) as clients:
            assert {r.status_code for r in clients.map(nginx.send, [post()] * 12)} == {200}
        timeouts = nginx.stderr().count("upstream timed out")
        assert timeouts >= 3
        assert {nginx.send(post()).status_code for _ in range(4)} == {200}
        assert nginx.stderr().count("upstream timed out") == timeouts


def test_a_replica_that_was_left_out_serves_at_once_if_no_other_does():
    with two_replicas() as replicas, proxy(*replicas) as nginx:
        for replica in replicas:
            replica.kill()
        assert {nginx.send(post()).status_code for _ in range(5)} == {502}
        with serving(host=replicas[0].host, port=replicas[0].port):
            assert nginx.send(post()).status_code == 200


def test_a_slow_reader_gets_all_of_the_docs_script(server):
    path = "/docs/swagger-ui-bundle.js"
    with proxy(server) as nginx, socket.socket() as reader, server.client() as client:
        # With loopback's huge segments, the kernel would take the whole script from nginx at once.
        reader.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1400)
        reader.settimeout(20)
        reader.connect((nginx.host, nginx.port))
        reader.sendall(f"GET {path} HTTP/1.1\r\nHost: test\r\n\r\n".encode())
        with closing(HTTPResponse(reader)) as reply:
            reply.begin()
            received = b""
            for _ in range(14):
                received += reply.read(2000)
                time.sleep(1)
            assert received + reply.read() == client.get(path).content


class PatientReplica(BaseHTTPRequestHandler):
    """Answers after a real replica's longest waits: 10 s for a table, and 10 s for its turn."""

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.server.paths.append(self.path)
        self.server.callers.add(self.headers["X-Forwarded-For"])
        time.sleep(20.5)
        self.send_response(200)
        self.end_headers()


def test_a_request_that_waits_for_a_table_is_neither_cut_off_nor_repeated():
    paths = [f"/v1/scorecards/{name}" for name in ("advice", "forecasts", "play", "reviews")]
    with ThreadingHTTPServer(("127.0.0.1", 0), PatientReplica) as replica:
        replica.paths, replica.callers = [], set()
        threading.Thread(target=replica.serve_forever, daemon=True).start()
        with (
            MockDns("127.0.0.1") as dns,
            proxy_by_dns(dns, replica.server_port) as nginx,
            nginx.client() as client,
            ThreadPoolExecutor(len(paths)) as callers,
        ):
            client.headers["X-Forwarded-For"] = "192.0.2.1"  # a caller's own word is dropped
            replies = list(callers.map(partial(client.post, json={}, timeout=60), paths))
        replica.shutdown()
    assert {reply.status_code for reply in replies} == {200}
    assert sorted(replica.paths) == paths
    assert replica.callers == {"127.0.0.1"}

"""The compose file, and the shipped nginx configuration in front of two real replicas."""

import shlex
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest

from fivedice.api.problem_types import PROBLEM_TYPES
from tests.proxies import MockDns, compose_services, proxy, proxy_by_dns
from tests.servers import HAND, chunked, load, more, post, serving, wait_for
from tests.support import ROOT, problem

pytestmark = pytest.mark.slow

PREFLIGHT = b"OPTIONS /v1/hands HTTP/1.1\r\nHost: test\r\nOrigin: http://a.test\r\n"
PREFLIGHT += b"Access-Control-Request-Method: POST\r\n\r\n"


@contextmanager
def two_replicas():
    with serving(host="127.0.0.2") as first, serving(host="127.0.0.3", port=first.port) as second:
        yield first, second


def own_problem(reply, status, name):
    assert problem(reply, status, name)["title"] == PROBLEM_TYPES[name].title
    cors = reply.headers.get_list("Access-Control-Allow-Origin")
    assert cors == ([] if status == 404 else ["*"])


def test_the_replicas_can_scale_and_only_the_proxy_is_published():
    services = compose_services()
    assert not {"ports", "container_name"} & services["api"].keys()
    assert "127.0.0.1" in str(services["proxy"]["ports"])
    assert "/rulesets:ro" in str(services["api"]["volumes"])
    assert services["api"]["environment"]["FIVEDICE_RULESETS"] == "/rulesets"
    assert all(service["read_only"] for service in services.values())


def test_killing_a_replica_under_load_fails_no_request():
    with two_replicas() as (doomed, survivor), proxy(doomed, survivor) as nginx:
        with load(nginx) as outcomes:
            wait_for(lambda: (doomed.folder / "stdout").stat().st_size > 10_000)
            doomed.kill()
            more(outcomes)
        assert set(outcomes) == {"ok"}


def test_upstream_connections_are_kept_and_ids_pass_through():
    with serving() as replica, proxy(replica) as nginx, nginx.client() as client:
        (worker,), peers = replica.workers(), set()
        for number in range(20):
            reply = client.post("/v1/hands", content=HAND, headers={"X-Request-Id": f"id-{number}"})
            assert reply.headers.get_list("X-Request-Id") == [f"id-{number}"]
            peers |= {link.raddr for link in worker.net_connections("tcp") if link.raddr}
        assert len(peers) == 1
        assert replica.access_log()[-1]["request_id"] == "id-19"
        assert client.get("/").headers["Location"] == "docs"
        assert nginx.access_log() == []


def test_nginx_words_its_own_errors_as_problems(server):
    with proxy(server) as nginx:
        for data, status, name in [
            (post("/v1/hands/batch", b" " * (2**20 + 1)), 413, "too-large"),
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
        trace = nginx.send(b"TRACE /v1/hands HTTP/1.1\r\nHost: test\r\n\r\n")
        assert trace.headers["Allow"] == "POST"
        assert nginx.send(post("/v1/hands/batch", b'{"hands":[]}'.ljust(2**20))).status_code == 200


def test_with_no_replica_left():
    with serving() as replica, proxy(replica) as nginx:
        replica.kill()
        own_problem(nginx.send(post(headers="X-Request-Id: lost\r\n")), 502, "unavailable")
        (line,) = wait_for(nginx.access_log)
        assert (line["request_id"], line["status"]) == ("lost", 502)
        assert nginx.send(PREFLIGHT).status_code == 204


def test_the_rate_limit(server):
    with proxy(server, FIVEDICE_RATE_LIMIT="2") as nginx:
        replies = [nginx.send(post()) for _ in range(30)]
        for preflight in [nginx.send(PREFLIGHT) for _ in range(5)]:
            assert preflight.status_code == 204
            assert preflight.headers["Access-Control-Allow-Methods"] == "POST"
    assert replies[0].status_code == 200
    refused = next(reply for reply in replies if reply.status_code != 200)
    own_problem(refused, 429, "rate-limited")
    assert refused.headers["Retry-After"] == "1"
    assert "Retry-After" in refused.headers["Access-Control-Expose-Headers"]


@pytest.mark.parametrize(
    "origins", ["", "none", "https://b.test, HTTP://a.test", "http://a.test:1"]
)
def test_its_own_errors_have_the_cors_headers_that_a_replicas_have(origins):
    def cors(reply):
        return sorted(h for h in reply.headers.multi_items() if h[0].startswith(("access", "vary")))

    setting = {"FIVEDICE_CORS_ORIGINS": origins}
    with serving(env=setting) as replica, proxy(replica, **setting) as nginx:
        for path in "/v1/hands", "/metrics":
            for origin in "http://a.test", "http://a.tes", "none", "x|http://a.test":
                request = post(path, b" " * (2**20 + 1), f"Origin: {origin}\r\n")
                assert cors(nginx.send(request)) == cors(replica.send(request)), (path, origin)
        assert cors(nginx.send(PREFLIGHT)) == cors(replica.send(PREFLIGHT))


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


def test_any_user_can_read_the_configuration_from_a_private_clone(tmp_path):
    """Follows the proxy's Dockerfile with its paths moved. COPY keeps a file's mode."""
    service = compose_services()["proxy"]
    assert "volumes" not in service
    dockerfile = (ROOT / service["build"]["dockerfile"]).read_text().replace("/etc", str(tmp_path))
    steps = {verb: rest for verb, *rest in map(shlex.split, dockerfile.splitlines()[1:])}
    assert f"!{steps['COPY'][0]}" in (ROOT / ".dockerignore").read_text().split()
    subprocess.run(["install", "-D", "-m", "640", *steps["COPY"]], cwd=ROOT, check=True)
    subprocess.run(steps["RUN"], check=True)
    assert (tmp_path / "fivedice/nginx.conf").stat().st_mode & 0o777 == 0o644

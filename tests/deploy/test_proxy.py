"""The compose file, and the shipped nginx configuration in front of two real replicas."""

import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
import yaml

from fivedice.api.problems import PROBLEM_TYPES
from tests.servers import HAND, chunked, free_port, load, more, post, running, serving, wait_for
from tests.support import ROOT, problem

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def services():
    assert shutil.which("docker-compose"), "These tests need docker-compose on PATH."
    config = subprocess.check_output(["docker-compose", "config"], cwd=ROOT, text=True)
    return yaml.safe_load(config)["services"]


@contextmanager
def proxy(services, *ports, **settings):
    """nginx, started by the compose file's own command, with its paths and addresses moved."""
    assert shutil.which("nginx"), "These tests need nginx on PATH."
    service, port = services["proxy"], free_port()
    replicas = " ".join(f"server 127.0.0.1:{replica} max_fails=0;" for replica in ports)
    env = service["environment"] | {"LISTEN": f"127.0.0.1:{port}", "REPLICAS": replicas} | settings
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)  # nginx's workers drop root
        source, mounted, _ = service["volumes"][0].split(":")
        *shell, script = service["entrypoint"]
        script = script.replace("$$", "$").replace("/tmp", folder).replace(mounted, source)
        with running([*shell, script], port, env) as server:
            yield server


def own_problem(reply, status, name):
    assert problem(reply, status, name)["title"] == PROBLEM_TYPES[name].title


def test_the_replicas_can_scale_and_only_the_proxy_is_published(services):
    assert not {"ports", "container_name", "volumes"} & services["api"].keys()
    assert "127.0.0.1" in str(services["proxy"]["ports"])
    assert all(service["read_only"] for service in services.values())


def test_killing_a_replica_under_load_fails_no_request(services):
    with (
        serving() as doomed,
        serving() as survivor,
        proxy(services, doomed.port, survivor.port) as nginx,
    ):
        with load(nginx) as outcomes:
            wait_for(lambda: (doomed.folder / "stdout").stat().st_size > 10_000)
            doomed.kill()
            more(outcomes)
        assert set(outcomes) == {"ok"}


def test_upstream_connections_are_kept_and_ids_pass_through(services):
    with serving() as replica, proxy(services, replica.port) as nginx, nginx.client() as client:
        (worker,), peers = replica.workers(), set()
        for number in range(20):
            reply = client.post("/v1/hands", content=HAND, headers={"X-Request-Id": f"id-{number}"})
            assert reply.headers.get_list("X-Request-Id") == [f"id-{number}"]
            peers |= {link.raddr for link in worker.net_connections("tcp") if link.raddr}
        assert len(peers) == 1
        assert replica.access_log()[-1]["request_id"] == "id-19"
        assert client.get("/").headers["Location"] == "/docs"
        assert nginx.access_log() == []


def test_nginx_words_its_own_errors_as_problems(services, server):
    with proxy(services, server.port) as nginx:
        for data, status, name in [
            (post("/v1/hands/batch", b" " * (2**20 + 1)), 413, "too-large"),
            (chunked("/v1/hands/batch", b" " * 2**20, b" "), 413, "too-large"),
            (post("/" + "x" * 9000), 414, "too-large"),
            (post(headers=f"X-A: {'x' * 9000}\r\n"), 431, "too-large"),
            (b"GET /a b c HTTP/1.1\r\n\r\n", 400, "malformed-http"),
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


def test_with_no_replica_left(services):
    with serving() as replica, proxy(services, replica.port) as nginx:
        replica.kill()
        own_problem(nginx.send(post(headers="X-Request-Id: lost\r\n")), 502, "unavailable")
        (line,) = wait_for(nginx.access_log)
        assert (line["request_id"], line["status"]) == ("lost", 502)


def test_the_rate_limit(services, server):
    with proxy(services, server.port, FIVEDICE_RATE_LIMIT="2") as nginx:
        replies = [nginx.send(post()) for _ in range(30)]
    assert replies[0].status_code == 200
    refused = next(reply for reply in replies if reply.status_code != 200)
    own_problem(refused, 429, "rate-limited")
    assert refused.headers["Retry-After"] == "1"

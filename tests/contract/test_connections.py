"""How the cases travel: on connections that stay open, through a proxy, and past a rate limit."""

import json
import ssl
import subprocess
import threading
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from fivedice.contract.case import Case
from fivedice.contract.connection import NoAnswerError
from fivedice.contract.deployment import Deployment

CASES = [Case("/echo", {"number": number}) for number in range(40)]
CHUNKED = b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n{size}\r\n{body}\r\n"


@contextmanager
def echoing(before=lambda handler: None, tls=None):
    """A server that sends each body back, and lists its handler for each request.

    `before` may return another status, or 0 to hang up.
    """
    seen = []

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_POST(self):
            self.body = self.rfile.read(int(self.headers["Content-Length"]))
            seen.append(self)
            if (status := before(self)) == 0:
                self.close_connection = True
                return
            self.send_response_only(status or 200)
            self.send_header("Content-Length", str(len(self.body)))
            self.send_header("Retry-After", "1")
            self.end_headers()
            self.wfile.write(self.body)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            yield f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}", seen
        finally:
            server.shutdown()


def unanswered(url):
    """The numbers of the cases that did not get their own body back."""
    with closing(Deployment(url)) as deployment:
        replies = list(deployment.replies(CASES))
    assert [case for case, _ in replies] == CASES
    return [c.body["number"] for c, reply in replies if (reply.status, reply.data) != (200, c.data)]


def test_four_connections_carry_every_case():
    with echoing() as (url, seen):
        assert unanswered(url) == []
    assert (len(seen), len(set(seen))) == (40, 4)


def test_a_service_may_close_a_connection_without_saying_so():
    with echoing(lambda handler: setattr(handler, "close_connection", True)) as (url, seen):
        assert unanswered(url) == []
    assert len(set(seen)) == 40


def test_a_request_on_which_the_service_hangs_up_fails_alone():
    with echoing(lambda handler: 0 if json.loads(handler.body)["number"] == 7 else 200) as (url, _):
        assert unanswered(url) == [7]


@pytest.mark.parametrize(
    ("template", "is_whole"),
    [
        (b"HTTP/1.0 200 OK\r\n\r\n{body}", True),
        (b"HTTP/1.1 103 Early Hints\r\n\r\nHTTP/1.1 200 OK\r\n\r\n{body}", True),
        (CHUNKED + b"0\r\n\r\n", True),
        (CHUNKED, False),
        (b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{body}", False),
        (b"HTTP/1.1 101 Go\r\nConnection: upgrade\r\nUpgrade: chat\r\n\r\n{body}", False),
        (b"{body}", False),
    ],
)
def test_a_reply_is_read_however_its_end_is_marked(template, is_whole):
    def answer(handler):
        size = b"%x" % len(handler.body)
        handler.wfile.write(template.replace(b"{size}", size).replace(b"{body}", handler.body))
        return 0

    with echoing(answer) as (url, _):
        assert len(unanswered(url)) == (0 if is_whole else len(CASES))


@pytest.mark.slow
def test_https_needs_a_certificate_that_is_trusted(tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    command = ["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=test"]
    command += ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with echoing(tls=tls) as (url, _):
        with pytest.raises(NoAnswerError, match="certificate verify failed"):
            unanswered(url)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert unanswered(url) == []


def test_a_rate_limit_is_waited_for():
    limited = {CASES[3].data: 429, CASES[20].data: 503}
    with echoing(lambda handler: limited.pop(handler.body, 200)) as (url, seen):
        assert unanswered(url) == []
    assert len(seen) == 42


def test_a_service_that_stops_answering_ends_the_run(monkeypatch):
    monkeypatch.setattr("fivedice.contract.connection._TIMEOUT_SECONDS", 0.05)
    is_over = threading.Event()
    with echoing(lambda _: is_over.wait(30) and 0) as (url, _):
        with pytest.raises(NoAnswerError, match="timed out"):
            unanswered(url)
        is_over.set()


def test_the_proxy_of_the_environment_is_used(monkeypatch):
    with echoing() as (service, direct), echoing() as (proxy, seen):
        monkeypatch.setenv("http_proxy", proxy.replace("//", "//me:p%40ss@"))
        monkeypatch.setenv("no_proxy", "")
        assert unanswered(f"{service}/dice/") == []
    sent = {(handler.path, handler.headers["Proxy-Authorization"]) for handler in seen}
    assert (sent, direct) == ({(f"{service}/dice/echo", "Basic bWU6cEBzcw==")}, [])

"""`fivedice contract` through a gateway that needs a key, and when it is interrupted."""

import signal
import subprocess
import threading
from functools import partial
from xml.etree import ElementTree

import pytest

from fivedice.contract import fuzzing
from fivedice.contract.examples import examples
from fivedice.web.interface import CONTRACT
from tests.contract import altered
from tests.contract.altered import intercepted, served
from tests.support import BIN

KEY = 'Bearer it\'s/0pen+"sesame"'
HEADERS = {"X-Pass": KEY, "X-Tenant": "north"}
ONE_ROUTE = "--include-path", "/v1/hands", "--phases", "examples,coverage"


def contract(url, *options, **env):
    return altered.contract(url, "--quick", *options, **env)


def gateway(request):
    has_keys = all(request.headers.get(name) == value for name, value in HEADERS.items())
    return None if has_keys else ("No entry.", 401)


def quoting(request):
    """Quotes the key so often that any excerpt of the reply would cut through it."""
    return {"refused": [request.headers.get("X-Pass", "").removeprefix("Bearer ")] * 500}, 403


def shows_a_secret(text):
    return "0p" in text or "sesa" in text


def test_headers_from_the_option_and_the_variable_pass_a_gateway():
    with intercepted(gateway) as url:
        assert "401" in contract(url).stdout
        lines = f"X-Tenant: south\r\n\r\nX-Pass: {KEY}\r\n"
        result = contract(url, "--header", "x-tenant:north", FIVEDICE_CONTRACT_HEADERS=lines)
    assert result.exit_code == 0, result.output
    assert result.stdout.endswith(f"{1 + len(list(examples(CONTRACT)))} passed, 0 failed\n")
    assert "Every hand" not in result.stdout
    assert "Schemathesis" not in result.output


@pytest.mark.parametrize("key", [KEY, "Bearer 0p-e-n"])
def test_a_key_that_the_gateway_quotes_is_hidden(tmp_path, key):
    with intercepted(quoting) as url:
        result = contract(url, "--header", f"X-Pass: {key}", "--junit", tmp_path / "report.xml")
    for text in result.output, (tmp_path / "report.xml").read_text():
        assert "refused" in text
        assert not shows_a_secret(text)


@pytest.mark.parametrize(
    "header", ["sesame", "X Pass: sesame", "X: sesame\nY: 1", "X: sesameé", "X:"]
)
def test_a_bad_header_is_not_quoted(header):
    result = contract("http://127.0.0.1:1", "--header", header)
    assert (result.exit_code, "'Name: value'" in result.stderr) == (2, True)
    assert not shows_a_secret(result.output)


def test_a_header_that_the_shell_split_is_not_quoted():
    result = contract("http://127.0.0.1:1", "--header", "X-Pass:Bearer", "sesame")
    assert (result.exit_code, "in quotes" in result.stderr) == (2, True)
    assert not shows_a_secret(result.output)


@pytest.mark.parametrize(
    "reply",
    [
        ("", 302, {"Location": "http://["}),
        ("[" * 99_999, 200, {"Content-Type": "application/json"}),
    ],
    ids=["redirect", "nesting"],
)
def test_a_reply_that_cannot_be_read_is_a_failure(reply):
    def app(_environ, start_response):  # Flask would refuse to send such an address
        text, status, headers = reply
        start_response(f"{status} Odd", [*headers.items()])
        return [text.encode()]

    with served(app) as url:
        assert contract(url).stdout.endswith("0 passed, 1 failed\n")


@pytest.mark.slow
@pytest.mark.parametrize(
    "report",
    [
        lambda url: contract(url, "--header", f"X-Pass: {KEY}").output,
        lambda url: fuzzing.failure(url, *ONE_ROUTE, headers=HEADERS),
    ],
    ids=["checks", "schemathesis"],
)
def test_a_redirect_that_quotes_the_key_neither_takes_it_along_nor_shows_it(report):
    keys = []

    def redirect(request):
        return quoting(request)[0], 307, {"Location": elsewhere + request.path}

    with (
        intercepted(lambda request: keys.append(request.headers.get("X-Pass"))) as elsewhere,
        intercepted(redirect) as url,
    ):
        text = report(url)
    assert "307" in text
    assert "refused" in text
    assert not shows_a_secret(text)
    assert not any(keys)


@pytest.mark.slow
def test_schemathesis_sends_the_headers():
    with intercepted(gateway) as url:
        assert fuzzing.failure(url, *ONE_ROUTE, headers=HEADERS) is None


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_reports_the_checks_that_it_finished(tmp_path, stop):
    is_stuck, is_over = threading.Event(), threading.Event()

    def stick_at_the_third_route(request):
        if request.path == CONTRACT.paths[2]:
            is_stuck.set()
            is_over.wait(120)

    with intercepted(stick_at_the_third_route) as url:
        command = [BIN / "fivedice", "contract", url, "--junit", tmp_path / "report.xml"]
        # A shell's background job ignores SIGINT, and its children would too.
        heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, preexec_fn=heed) as process:
            try:
                assert is_stuck.wait(60)
                process.send_signal(stop)
                assert process.wait(30) == 1
            finally:
                is_over.set()
    assert len(ElementTree.parse(tmp_path / "report.xml").findall("testcase")) == 3

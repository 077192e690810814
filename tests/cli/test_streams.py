"""Commands whose standard streams are closed or full."""

import subprocess

import pytest

from tests.servers import free_port, post, running
from tests.support import BIN, ROOT

pytestmark = pytest.mark.slow

COMMANDS = ["--help", "--version", "bunko", "openapi", "play", "score examples/night.csv", "rate 9"]


def redirected(command, redirection):
    return ["sh", "-c", f'exec "$0" {command} {redirection}', BIN / "fivedice"]


def run(command, redirection):
    return subprocess.run(
        redirected(command, redirection), cwd=ROOT, input="", capture_output=True, text=True
    )


@pytest.mark.parametrize("redirection", [">&-", ">/dev/full"])
@pytest.mark.parametrize("command", [*COMMANDS, "coach"])
def test_output_that_is_lost_is_an_error(command, redirection):
    done = run(command, redirection)
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith("Error: [Errno")
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full"])
@pytest.mark.parametrize("command", ["bunko --seed 1", "score examples/night.csv", "rate 9"])
def test_a_result_does_not_need_standard_error(command, redirection):
    done = run(command, redirection)
    assert (done.returncode, done.stdout) == (0, run(command, "").stdout)


@pytest.mark.parametrize("command", ["play", "coach", "score -"])
def test_closed_input_is_empty_input(command):
    closed, empty = run(command, "<&-"), run(command, "")
    assert (closed.returncode, closed.stdout, closed.stderr) == (1, empty.stdout, empty.stderr)


@pytest.mark.parametrize("redirection", ["<&- >&- 2>&-", ">/dev/full 2>/dev/full"])
def test_the_service_needs_none_of_them(redirection):
    port = free_port()
    with running(redirected(f"serve --workers 1 --port {port}", redirection), port) as server:
        assert [server.send(post()).status_code for _ in range(200)] == [200] * 200
        server.process.terminate()
        assert server.process.wait(20) == 0

import resource
import socket
import subprocess

import pytest
from click.testing import CliRunner

from fivedice.cli import main
from tests.servers import free_port, running, wait_for
from tests.support import BIN, ROOT


def run(*arguments, **env):
    return CliRunner().invoke(main, arguments, env=env)


def test_version(client):
    assert run("--version").output == f"fivedice {client.get('/healthz').json['version']}\n"


def test_openapi():
    assert run("openapi").output == (ROOT / "openapi.yaml").read_text()


@pytest.mark.parametrize(("scoring", "total"), [([], 109), (["--scoring", "count"], 106)])
def test_bunko(scoring, total):
    _, *throws, seed, last = run("bunko", "--seed", "lucky", *scoring).output.splitlines()
    assert (len(throws), seed, last) == (13, "Seed: lucky", f"Total: {total} points")
    assert " ".join(throws[0].split()) == "1 1 1 4 4 4 6 Three of a Kind 1 30 31 31"


def test_bunko_prints_a_fresh_seed_that_replays():
    game = run("bunko").output
    assert run("bunko", "--seed", game.splitlines()[-2].removeprefix("Seed: ")).output == game
    assert run("bunko").output != game


def test_a_seed_cannot_steer_the_terminal():
    assert "Seed: \\x1b[2J\\n\n" in run("bunko", "--seed", "\x1b[2J\n").output


@pytest.mark.parametrize(
    ("arguments", "env", "words"),
    [
        (["bunko", "--seed", ""], {}, "1 to 256 characters, not 0"),
        (["bunko", "--seed", "x" * 257], {}, "1 to 256 characters, not 257"),
        (["bunko", "--seed", "\udcff"], {}, "UTF-8"),
        (["solve", "poker"], {}, "yatzy, "),
        (["serve", "--port", "70000"], {}, "--port"),
        (["serve"], {"FIVEDICE_PORT": "http"}, "FIVEDICE_PORT"),
        (["serve", "--cors-origin", "game.test"], {}, "https://game.example"),
        (["serve"], {"FIVEDICE_CORS_ORIGINS": "http://a.test, b"}, 'origin "b"'),
        (["serve"], {"FIVEDICE_ACCESS_LOG": "never"}, "FIVEDICE_ACCESS_LOG"),
        (["serve"], {"FIVEDICE_SOLVE_REQUESTS": "2"}, "FIVEDICE_SOLVE_REQUESTS"),
        (["rate", "100", "--cache-dir", __file__], {}, "is a file"),
        (["serve"], {"FIVEDICE_TRUSTED_PROXIES": "10.0.0.0/8, proxy"}, 'proxy" is no IP address'),
        (["serve"], {"FIVEDICE_WORKERS": "0"}, "FIVEDICE_WORKERS"),
        (["serve"], {"FIVEDICE_HOST": "a..b"}, "FIVEDICE_HOST"),
    ],
)
def test_a_wrong_setting_is_named(arguments, env, words):
    result = run(*arguments, **env)
    assert isinstance(result.exception, SystemExit)
    assert words in result.stderr


@pytest.mark.parametrize("command", ["openapi", "bunko"])
def test_output_that_cannot_be_written(command):
    with (ROOT / "README.md").open() as read_only:
        done = subprocess.run([BIN / "fivedice", command], stdout=read_only, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (1, b"Error: [Errno 9] Bad file descriptor\n")


def test_a_taken_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("serve", "--port", str(port))
    assert result.exit_code == 1
    assert f"Port {port} is already in use" in result.stderr


def test_serve_reads_its_environment_and_prints_its_address():
    env = {"FIVEDICE_PORT": str(free_port()), "FIVEDICE_WORKERS": "3"}
    env |= {"WEB_CONCURRENCY": "auto", "FORWARDED_ALLOW_IPS": "proxy"}  # not ours
    with running([BIN / "fivedice", "serve"], env=env) as server:
        assert server.url == f"http://127.0.0.1:{env['FIVEDICE_PORT']}"
        wait_for(lambda: len(server.workers()) == 3)
        assert f"Docs: {server.url}/docs" in server.stderr()


def test_too_few_open_files_is_a_refusal_to_start():
    done = subprocess.run(
        [BIN / "fivedice", "serve", "--port", "0"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64)),
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert done.returncode == 1
    assert done.stderr.startswith("Error: The limit of 64 open files leaves none for connections.")

"""The two Dockerfiles, built for real on a stand-in for their base images. Each is built once."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

import psutil
import pytest

from tests.deploy.images import Buildah
from tests.deploy.workspace import BUILT_IN_TABLES, copy_source, run, solved_tables
from tests.proxies import compose_services
from tests.servers import free_port, post, running, wait_for
from tests.support import solvable

pytestmark = [
    pytest.mark.slow,
    pytest.mark.xdist_group("images"),  # so that only one process builds them
    pytest.mark.timeout(1200),  # the first test also builds the image, which solves every game
    pytest.mark.skipif(os.geteuid() != 0, reason="Running an image as its own user needs root."),
]

NOBODY = 65534


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    """Builds a compose service's image from a clone that only its owner can read."""
    folder = tmp_path_factory.mktemp("images")
    source = copy_source(folder / "source")
    run("chmod", "-R", "go=", source)
    buildah = Buildah(folder)
    yield lambda service: buildah.build(source, compose_services()[service])
    shutil.rmtree(folder)  # over a gigabyte, which pytest would keep


@pytest.fixture(scope="module")
def image(build):
    return build("api")


@contextmanager
def serving(image, **options):
    """Runs the image's own command, and checks that it stops cleanly on TERM."""
    command = image.command(*image.config["Entrypoint"], *image.config["Cmd"], **options)
    with running(command) as server:
        inside = psutil.Process(server.process.pid).children(recursive=True)
        master = next(process for process in inside if process.name() == "fivedice")
        try:
            assert master.uids().effective == master.gids().effective == NOBODY
            yield server
        finally:
            master.terminate()
            status = server.process.wait(30)
        assert status == 0, server.stderr()
        assert "ERROR" not in server.stderr()


def health_check(image, **variables):
    kind, *arguments = image.config["Healthcheck"]["Test"]
    assert kind == "CMD"
    return subprocess.run(image.command(*arguments, **variables), capture_output=True, text=True)


def test_the_image_keeps_the_contract_with_the_tables_that_it_ships(image):
    assert solved_tables(image.root / "var/cache/fivedice") == BUILT_IN_TABLES
    settings = {"FIVEDICE_PORT": free_port(), "FIVEDICE_HOST": "127.0.0.1"}
    with serving(image, **settings) as server:
        report = run(*image.command(*image.config["Entrypoint"], "contract", server.url))
        assert " passed, 0 failed" in report
        with server.client() as client:
            client.get("/play/main.js").raise_for_status()
            for ruleset in solvable(client.get("/v1/rulesets").json()):
                position = {"ruleset": ruleset["id"], "card": {}, "target": 200}
                client.post("/v1/scorecards/advice", json=position).raise_for_status()
        assert "Solving" not in server.stderr()
        assert health_check(image, **settings).returncode == 0


def test_compose_fills_a_volume_that_a_replica_then_reads_and_adds_to(image, tmp_path):
    rulesets, volume = tmp_path / "rulesets", tmp_path / "volume"
    rulesets.mkdir()
    (rulesets / "in_order.toml").write_text('extends = "yacht"\norder = "forced"\n')
    run("chmod", "-R", "a+rX", tmp_path)
    run("cp", "-a", image.root / "var/cache/fivedice", volume)  # as Docker starts a new volume
    volumes = [f"{rulesets}:/rulesets:ro", f"{volume}:/var/cache/fivedice"]
    solve = *image.config["Entrypoint"], *compose_services()["solve"]["command"]
    assert run(*image.command(*solve, volumes=volumes)).count("Solving") == 2

    settings = {"FIVEDICE_PORT": 0, "FIVEDICE_HOST": "127.0.0.1", "FIVEDICE_RULESETS": "/rulesets"}
    requests = {"ruleset": "yacht", "rules": {"without": ["choice"]}, "solve": True}
    with serving(image, volumes=volumes, **settings) as server, server.client() as client:

        def advice(rules):
            reply = client.post("/v1/scorecards/advice", json=rules | {"card": {}, "target": 100})
            return reply.status_code != 503 and reply.raise_for_status().json()

        usual = advice({"ruleset": "yacht"})["expected_total"]
        assert 0 < advice({"ruleset": "in_order"})["expected_total"] < usual
        assert "Solving" not in server.stderr()
        assert 0 < wait_for(lambda: advice(requests), 120)["expected_total"] < usual
    assert len(solved_tables(volume) - BUILT_IN_TABLES) == 4


@pytest.mark.parametrize(
    ("settings", "host"),
    [
        ({"FIVEDICE_HOST": "::"}, "127.0.0.1"),
        ({"FIVEDICE_HOST": "::1"}, "::1"),
        # An address of its own leaves the usual port free for a developer's service.
        ({"FIVEDICE_HOST": "127.0.0.15", "FIVEDICE_PORT": "tcp://127.0.0.15:80"}, "127.0.0.15"),
    ],
)
def test_the_health_check_looks_where_the_service_listens(image, settings, host):
    settings = {"FIVEDICE_PORT": free_port()} | settings
    with serving(image, **settings) as server:
        server.host = host
        assert server.send(post()).status_code == 200
        assert health_check(image, **settings).returncode == 0


def test_the_health_check_fails_if_nothing_listens(image):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        done = health_check(image, FIVEDICE_PORT=silent.getsockname()[1])
    assert done.returncode == 1
    assert "No answer from 127.0.0.1" in done.stderr


def test_the_proxys_own_user_can_run_its_script_and_read_its_configuration(build):
    """The stand-in has no nginx, so this goes no further. test_proxy.py runs the same files."""
    proxy = build("proxy")
    assert run(*proxy.command("id", "-u")) == "101\n"
    assert "upstream replicas" in run(*proxy.command("cat", "/etc/fivedice/nginx.conf"))
    command = proxy.command(*proxy.config["Entrypoint"], FIVEDICE_RATE_LIMIT="many")
    assert (
        'FIVEDICE_RATE_LIMIT is "many"'
        in subprocess.run(command, capture_output=True, text=True).stderr
    )

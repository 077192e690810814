"""`create_app()` on stock gunicorn with several workers, alone and with a Flask extension."""

from contextlib import contextmanager

import pytest
from flask_limiter import Limiter
from flask_limiter.util import get_remote_address
from prometheus_client.parser import text_string_to_metric_families

from fivedice.app import create_app
from tests.servers import free_port, post, running, wait_for
from tests.support import BIN, ROOT

pytestmark = pytest.mark.slow

WORKERS = 3
FROM_A_PAGE = "Origin: http://a.test\r\n"


def limited_app():
    """What an operator would write to allow each caller two requests a day to each route."""
    app = create_app()
    Limiter(get_remote_address, app=app, default_limits=["2/day"], storage_uri="memory://")
    return app


@contextmanager
def gunicorn(app, metrics_folder):
    port = free_port()
    command = [BIN / "gunicorn", app, f"--bind=127.0.0.1:{port}", f"--workers={WORKERS}"]
    env = {"PROMETHEUS_MULTIPROC_DIR": str(metrics_folder)}
    with running([*command, "--no-control-socket"], port, env, cwd=ROOT) as server:
        wait_for(lambda: len(server.workers()) == WORKERS)
        yield server
        assert "Traceback" not in server.stderr()


def each_worker_alone(server):
    """Yields once for each worker, while the others are stopped and so can take no request."""
    workers = server.workers()
    for worker in workers:
        worker.suspend()
    for worker in workers:
        worker.resume()
        yield
        # A worker may count a request after it has answered it, but before it takes the next.
        server.send(post("/"))
        worker.suspend()
    for worker in workers:
        worker.resume()


def hands_by_status(server):
    with server.client() as client:
        families = text_string_to_metric_families(client.get("/metrics").text)
    return {
        sample.labels["status"]: sample.value
        for family in families
        for sample in family.samples
        if sample.name == "fivedice_requests_total" and sample.labels["route"] == "/v1/hands"
    }


def test_every_worker_answers_and_reports_the_requests_of_all(tmp_path):
    with gunicorn("fivedice.app:create_app()", tmp_path) as server:
        for _ in each_worker_alone(server):
            for path in "/v1/hands", "//v1/hands":
                reply = server.send(post(path, headers=FROM_A_PAGE))
                assert reply.json()["points"] == 25
                assert reply.headers.get_list("Access-Control-Allow-Origin") == ["*"]
        for _ in each_worker_alone(server):
            assert hands_by_status(server) == {"200": 2 * WORKERS}


def test_flask_limiter_refuses_requests_and_a_page_can_read_its_refusal(tmp_path):
    with gunicorn(f"{__name__}:limited_app()", tmp_path) as server:
        for _ in each_worker_alone(server):
            paths = "/v1/hands", "//v1/hands", "/v1/hands", "//v1/hands"
            replies = [server.send(post(path, headers=FROM_A_PAGE)) for path in paths]
            assert [reply.status_code for reply in replies] == [200, 200, 429, 429]
            for reply in replies:
                assert reply.headers.get_list("Access-Control-Allow-Origin") == ["*"]
        assert hands_by_status(server) == {"200": 2 * WORKERS, "429": 2 * WORKERS}

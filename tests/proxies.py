"""Real nginx on loopback: the shipped configuration, which asks a mock DNS for its replicas."""

import os
import re
import shutil
import socketserver
import struct
import subprocess
import tempfile
import threading
from contextlib import contextmanager
from functools import cache
from ipaddress import IPv4Address
from pathlib import Path

import psutil
import yaml

from tests.servers import free_port, running, wait_for
from tests.support import ROOT

# Run by root, conda-forge's nginx looks for a group "nobody", which Debian lacks.
USER = ["-g", "user nobody nogroup;"] if os.geteuid() == 0 else []
START_PROXY = ["sh", ROOT / "service/proxy.sh"]


@cache
def compose_services(**variables):
    """The services as compose would start them, with only these FIVEDICE_ variables set."""
    assert shutil.which("docker-compose"), "These tests need docker-compose on PATH."
    env = {name: value for name, value in os.environ.items() if not name.startswith("FIVEDICE_")}
    config = subprocess.check_output(["docker-compose", "config"], cwd=ROOT, env=env | variables)
    return yaml.safe_load(config)["services"]


class _Question(socketserver.BaseRequestHandler):
    def handle(self):
        query, socket = self.request
        dns = self.server
        hosts = [] if dns.failing else dns.hosts
        header = query[:2] + struct.pack(
            ">5H", 0x8182 if dns.failing else 0x8180, 1, len(hosts), 0, 0
        )
        records = [struct.pack(">3HIH", 0xC00C, 1, 1, 5, 4) + IPv4Address(h).packed for h in hosts]
        socket.sendto(header + query[12:] + b"".join(records), self.client_address)
        dns.answered += 1


class MockDns(socketserver.UDPServer):
    """Answers every question with `hosts`, or with SERVFAIL while it is `failing`."""

    def __init__(self, *hosts, failing=False):
        super().__init__(("127.0.0.1", 0), _Question)
        self.hosts = list(hosts)
        self.failing = failing
        self.answered = 0
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


@contextmanager
def _nginx_folder():
    assert shutil.which("nginx"), "These tests need nginx 1.27.3 or newer on PATH."
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)  # nginx's workers drop root
        yield folder


@contextmanager
def proxy_by_dns(dns, replica_port, **settings):
    """nginx, started by the image's script with the compose file's settings, but on loopback."""
    port = free_port()
    addresses = {
        "LISTEN": f"127.0.0.1:{port}",
        "RESOLVER": f"127.0.0.1:{dns.server_address[1]}",
        "REPLICAS": f"api:{replica_port}",
    }
    with _nginx_folder() as folder:
        env = compose_services()["proxy"]["environment"] | addresses | settings
        with running([*START_PROXY, *USER], port, env | {"TMPDIR": folder}) as server:
            wait_for(lambda: dns.answered)
            # The answer woke a worker of nginx, which has applied it once it sleeps again.
            wait_for(lambda: all(w.status() == psutil.STATUS_SLEEPING for w in server.workers()))
            yield server


@contextmanager
def proxy(*replicas, **settings):
    """The replicas share a port, on different addresses."""
    with (
        MockDns(*(replica.host for replica in replicas)) as dns,
        proxy_by_dns(dns, replicas[0].port, **settings) as server,
    ):
        yield server


@contextmanager
def under_a_prefix(server):
    """nginx with the manual's snippet. Yields the service's URL."""
    manual = (ROOT / "docs/operating.md").read_text()
    snippet = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    port = free_port()
    with _nginx_folder() as folder:
        paths = "client_body", "proxy", "fastcgi", "scgi", "uwsgi"
        Path(folder, "nginx.conf").write_text(
            "daemon off; pid nginx.pid; events {} http { access_log off; "
            + "".join(f"{name}_temp_path {name}; " for name in paths)
            + f"server {{ listen 127.0.0.1:{port}; "
            + snippet.replace("127.0.0.1:8000", f"127.0.0.1:{server.port}")
            + "} }"
        )
        with running(
            ["nginx", "-e", "stderr", "-p", folder, "-c", "nginx.conf", *USER], port
        ) as nginx:
            yield f"{nginx.url}/dice"

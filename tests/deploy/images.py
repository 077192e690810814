"""Builds and runs the images with buildah, which needs no container engine or image registry."""

import json
import platform
import subprocess
from pathlib import Path

from tests.deploy.workspace import run
from tests.support import ROOT

CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"
BASE_IMAGES = "docker.io/library/python:3.11-slim", "docker.io/library/nginx:1.30-alpine"


def debian_with_python():
    """An archive of a small Debian, from this machine's package sources. It is kept in .tools."""
    archive = ROOT / ".tools/debian-with-python.tar"
    if not archive.exists():
        sources = Path("/etc/apt/sources.list.d/debian.sources"), Path("/etc/apt/sources.list")
        unfinished = archive.with_name("unfinished.tar")
        run(
            "mmdebstrap",
            "--variant=apt",
            "--include=python3,python3-venv,python-is-python3,ca-certificates",
            platform.freedesktop_os_release()["VERSION_CODENAME"],
            unfinished,
            next(path for path in sources if path.exists()),
        )
        unfinished.rename(archive)
    return archive


class Buildah:
    """buildah with a store of its own, in which one stand-in has the name of each base image."""

    def __init__(self, folder):
        store = f"--root={folder}/images", f"--runroot={folder}/run", "--storage-driver=vfs"
        self.command = ["buildah", *store]
        base = self("from", "scratch")
        self("add", base, debian_with_python(), "/")
        # The build must trust the package index that this machine trusts.
        self("copy", base, CERTIFICATES, CERTIFICATES)
        trust = f"--env=SSL_CERT_FILE={CERTIFICATES}", f"--env=PIP_CERT={CERTIFICATES}"
        self("config", *trust, "--env=PATH=/usr/bin:/bin", base)
        self("tag", self("commit", "--rm", "--format=docker", base), *BASE_IMAGES)

    def __call__(self, *arguments):
        """Runs a subcommand that must succeed, and returns its standard output."""
        done = subprocess.run([*self.command, *arguments], capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()

    def build(self, source, service):
        """Builds the image of one of the compose file's services, and returns a container of it."""
        dockerfile = source / service["build"]["dockerfile"]
        options = "--isolation=chroot", "--pull-never", "--format=docker", "--tag=built"
        self("bud", *options, f"--file={dockerfile}", source)
        return Container(self, self("from", "--pull-never", "built"))


class Container:
    """A built image, which runs commands as its own user and with its own environment."""

    def __init__(self, buildah, name):
        self._buildah = buildah
        self._name = name
        self.root = Path(buildah("mount", name))
        self.config = json.loads(buildah("inspect", name))["Docker"]["config"]

    def command(self, *arguments, volumes=(), **variables):
        """The command that runs `arguments` inside. The install and the cache are read-only."""
        # buildah cannot make the root read-only. These hold all that the user might want to write.
        read_only = [f"{self.root}/{name}:/{name}:ro" for name in ("home", "opt", "var")]
        return [
            *self._buildah.command,
            "run",
            "--isolation=chroot",
            "--cap-drop=ALL",
            *(f"--volume={volume}" for volume in [*read_only, *volumes]),
            *(f"--env={name}={value}" for name, value in variables.items()),
            self._name,
            "--",
            *arguments,
        ]

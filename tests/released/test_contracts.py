"""An integrator's installed `fivedice contract` must pass against every later release."""

import io
import os
import subprocess
import sys
import tarfile

import pytest

from tests.support import ROOT

# 1.0.0 had no such command.
COMMITS = {"1.1.0": "48f62e2"}


@pytest.mark.slow
@pytest.mark.timeout(1800)
@pytest.mark.parametrize("version", COMMITS)
def test_the_contract_command_of_a_release_passes(server, tmp_path, version):
    archive = subprocess.check_output(["git", "archive", COMMITS[version], "service"], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as source:
        source.extractall(tmp_path, filter="data")

    def released(*arguments):
        env = os.environ | {"PYTHONPATH": str(tmp_path / "service")}
        command = [sys.executable, "-m", "fivedice", *arguments]
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    assert released("--version").stdout == f"fivedice {version}\n"
    done = released("contract", server.url)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "ok    Schemathesis" in done.stdout

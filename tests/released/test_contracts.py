"""An integrator's installed `fivedice contract` must pass against every later release."""

import subprocess

import pytest

from tests.released.source import COMMITS, released_command


@pytest.mark.slow
@pytest.mark.timeout(1800)
@pytest.mark.parametrize("version", list(COMMITS)[1:])  # 1.0.0 had no such command
def test_the_contract_command_of_a_release_passes(server, tmp_path, version):
    command = [*released_command(version, tmp_path), "contract", server.url]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "ok    Schemathesis" in done.stdout

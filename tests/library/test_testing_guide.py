"""The guide to testing a caller works as it is written."""

import os
import re
import shutil
import subprocess

import pytest

from tests.support import BIN, ROOT

GUIDE = (ROOT / "docs/api.md").read_text()
EXAMPLE = ROOT / "examples/testing/test_caller.py"


@pytest.mark.slow
def test_the_example_passes_with_a_generated_client(tmp_path):
    shutil.copy(EXAMPLE, tmp_path)
    (commands,) = re.findall(r"```sh\n(fivedice openapi.*?)```", GUIDE, re.DOTALL)
    env = os.environ | {"PATH": f"{BIN}:{os.environ['PATH']}"}
    done = subprocess.run(
        ["bash", "-ec", f"{commands}pytest"], cwd=tmp_path, env=env, capture_output=True, text=True
    )
    assert "2 passed" in done.stdout, done.stdout + done.stderr

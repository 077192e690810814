"""An integrator's installed `fivedice contract` must pass against every later release.

The changelog lists two exceptions. They are corrected in the old command's own contract, so that
all else about those requests is still checked.
"""

import subprocess

import pytest

from tests.released.source import COMMITS, released_command

# A file of the old release, a text in it, and its replacement.
NULL_IS_AN_OPEN_BOX = "api/cards.py", "dict[str, Score]", "dict[str, Score | None]"
UNSEEN_KEEPS_ARE_NOT_LUCK = "api/examples/reviews.yaml", "luck: -5.1732", "luck: 0.0"
# The schemas of the last release include those of earlier ones, so one run of Schemathesis will do.
WITHOUT_SCHEMATHESIS = "cli/contract.py", "fuzzing.is_installed()", "False"
CORRECTIONS = {
    "1.1.0": [WITHOUT_SCHEMATHESIS],
    "1.2.0": [NULL_IS_AN_OPEN_BOX, UNSEEN_KEEPS_ARE_NOT_LUCK],
}


@pytest.mark.slow
@pytest.mark.timeout(1800)
@pytest.mark.parametrize("version", list(COMMITS)[1:])  # 1.0.0 had no such command
def test_the_contract_command_of_a_release_passes(server, tmp_path, version):
    command = [*released_command(version, tmp_path), "contract", server.url]
    for name, old, new in CORRECTIONS.get(version, ()):
        file = tmp_path / "service/fivedice" / name
        assert old in file.read_text()
        file.write_text(file.read_text().replace(old, new))
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert ("ok    Schemathesis" in done.stdout) == (version == list(COMMITS)[-1])

"""The README and docs/ say what the product does."""

import doctest
import os
import re
import subprocess

import pytest

from tests.support import BIN, ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
# "$ " starts a command, "> " continues it, and the rest is its output.
COMMANDS = [
    pytest.param(command.replace("\n> ", "\n"), output, id=f"{page.name}: {command[:50]}")
    for page in PAGES
    for block in re.findall(r"```console\n(.*?)```", page.read_text(), re.DOTALL)
    for command, output in re.findall(r"\$ (.*(?:\n> .*)*)\n((?:(?!\$ ).*\n)*)", block)
]


@pytest.mark.slow
@pytest.mark.parametrize(("command", "output"), COMMANDS)
def test_each_example_prints_what_the_page_shows(server, command, output):
    command = command.replace("localhost:8000", f"127.0.0.1:{server.port}")
    env = os.environ | {"PATH": f"{BIN}:{os.environ['PATH']}"}
    done = subprocess.run(
        ["bash", "-c", command], cwd=ROOT, env=env, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (0, output), done.stderr


@pytest.mark.parametrize("page", ["README.md", "docs/api.md", "docs/library.md"])
def test_each_python_session_prints_what_the_page_shows(page):
    text = (ROOT / page).read_text().replace("```", "\n")  # or a fence would count as output
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("script", sorted((ROOT / "examples").glob("*.py")), ids=lambda s: s.name)
def test_each_script_is_linked_and_run(script):
    assert any(f"](../examples/{script.name})" in page.read_text() for page in PAGES)
    runners = [command.values[0] for command in COMMANDS]
    runners.append((ROOT / "tests/test_game_server.py").read_text())
    assert any(f"examples/{script.name}" in runner for runner in runners)


def anchor_of(heading):
    """As GitHub makes it: lower case, without punctuation, and with hyphens for spaces."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(), re.MULTILINE)
            assert anchor in [anchor_of(heading) for heading in headings]

import doctest
import re

import pytest

from tests.support import ROOT


@pytest.mark.slow
def test_the_guide_runs_and_prints_what_it_shows():
    blocks = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/write-a-bot.md").read_text(), re.DOTALL
    )
    names = {}
    runner = doctest.DocTestRunner()
    for block in blocks:
        if block.startswith(">>>"):
            # A report has empty lines, at which doctest would stop reading the output.
            text = re.sub(r"\n(?=\n)", "\n<BLANKLINE>", block)
            session = doctest.DocTestParser().get_doctest(text, names, "write-a-bot.md", None, 0)
            runner.run(session, clear_globs=False)
            names.update(session.globs)
        else:
            exec(block, names)
    assert (runner.failures, runner.tries > 0) == (0, True)

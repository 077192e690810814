"""A bot's author, with the wheel installed and strict type checks."""

import re
import subprocess

import pytest

from tests.deploy.test_installs import installed, wheel  # noqa: F401
from tests.deploy.workspace import run
from tests.solved import CACHE
from tests.support import BIN

pytestmark = pytest.mark.slow

BOT = """
import numpy as np
from numpy.typing import NDArray

import fivedice

def first_box(turn: fivedice.Turn) -> str:
    return turn.options()[0].box.id

def best(observation: fivedice.Observation, mask: NDArray[np.bool_]) -> NDArray[np.int_]:
    actions: NDArray[np.int_] = coach.action_values(**observation).argmax(axis=1)
    return actions

coach = fivedice.Coach("yahtzee")
game = fivedice.Game.start("yahtzee", players=2, seed="lucky").play((6, 6)).play("sixes")
choice: fivedice.Choice = coach.choices(game.turn, opponents=game.cards[:1])[0]
total: int = game.play(coach.best(game.turn)).cards[0].total
report: fivedice.Report = coach.evaluate(first_box, 10, seed=1)
loss: float = coach.evaluate(best, 10, seed=1, batched=True).mean_loss
print(choice.action, total, report.estimate < 100, round(loss), coach.simulate(3).scores.shape)
"""
WITH_GYMNASIUM = """
from fivedice.gym import ScorecardVectorEnv

envs = ScorecardVectorEnv(4, ruleset="yatzy")
envs.reset(seed=1)
print(envs.step(envs.action_masks().argmax(axis=1))[1].tolist())
"""
WRONG_USES = {
    "coach.best(game)": "arg-type",
    "coach.choices(game.turn)[0].points": "attr-defined",
    "coach.evaluate(best, 10)": "arg-type",
    "coach.evaluate(first_box, 10, batched=True)": "call-overload",
    "coach.ruleset = game.turn.card.ruleset": "misc",
}


def test_a_bot_is_type_checked_and_gymnasium_is_an_extra(wheel, installed, tmp_path):  # noqa: F811
    mypy = [BIN / "mypy", "--strict", f"--python-executable={installed}/python"]
    python, options = installed / "python", {"cwd": tmp_path, "env": {"FIVEDICE_CACHE_DIR": CACHE}}
    (tmp_path / "bot.py").write_text(BOT)
    run(*mypy, "bot.py", cwd=tmp_path)
    assert run(python, "bot.py", **options) == "(5, 5, 5, 5) 12 True 0 (3,)\n"

    (tmp_path / "wrong.py").write_text("\n".join(["from bot import *", *WRONG_USES]))
    done = subprocess.run([*mypy, "wrong.py"], cwd=tmp_path, capture_output=True, text=True)
    errors = re.findall(r"^wrong.py:(\d+): error: .*\[(.*)\]$", done.stdout, re.MULTILINE)
    assert errors == [(str(line), code) for line, code in enumerate(WRONG_USES.values(), 2)]

    (tmp_path / "train.py").write_text(WITH_GYMNASIUM)
    done = subprocess.run([python, "train.py"], capture_output=True, text=True, **options)
    assert "fivedice[gym]" in done.stderr
    run(installed / "pip", "install", f"{wheel}[gym]")
    run(*mypy, "train.py", cwd=tmp_path)
    assert run(python, "train.py", **options) == "[0.0, 0.0, 0.0, 0.0]\n"

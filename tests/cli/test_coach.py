"""`fivedice coach` and `fivedice rate`."""

import random
import re
import shlex
import signal
import subprocess

import pytest
from click.testing import CliRunner

from fivedice.app import Catalogue
from fivedice.cli import main
from fivedice.cli.coach_input import find_box
from fivedice.games.scorecard.card import Card
from tests.house_rules import save
from tests.reference import scorecard as naive
from tests.support import BIN, ROOT, RULESET_IDS, by_action, random_turns

LATE = "ones=1 twos=6 threes=9 fours=12 fives=20 sixes=18 three_of_a_kind=20 four_of_a_kind=10 "
LATE += "full_house=25 small_straight=30 large_straight=40 yahtzee=0"


def run(arguments, *lines):
    return CliRunner().invoke(main, shlex.split(arguments), input="".join(f"{x}\n" for x in lines))


def digits(dice):
    return "".join(map(str, dice))


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_a_whole_game(ask, ruleset):
    turns, cards = random_turns(random.Random(ruleset), ruleset)
    lines, lost = [], 0
    for turn, card in zip(turns, [{}, *cards], strict=False):
        lines += [*(digits(throw["dice"]) for throw in turn["throws"]), turn["box"]]
        body = {"ruleset": ruleset, "card": card, "dice": turn["throws"][-1]["dice"]}
        totals = by_action(
            ask("scorecards/advice", body | {"rerolls_left": 3 - len(turn["throws"])})
        )
        lost += max(totals[box] for box in totals if isinstance(box, str)) - totals[turn["box"]]
    result, total = (
        run(f"coach --ruleset {ruleset}", *lines),
        naive.total(ruleset, *cards[-1].values()),
    )
    assert result.exit_code == 0
    assert result.stdout.splitlines()[-3:] == [
        f"Lost in choosing boxes: {lost:.1f} expected points",
        run(f"rate {total} --ruleset {ruleset}").stdout.splitlines()[0],
        f"Total: {total} points",
    ]
    assert result.stdout.count("| total") == len(turns) + 1


def test_the_best_three_choices_for_each_throw():
    output = run("coach", "2 3 4 5 5", "23455", "2,3,4,5,5").stdout
    _, first, second, third, _ = (" ".join(part.split()) for part in output.split("Turn 1, "))
    assert (
        first == "throw 1: keep 2 3 4 5 expect 254.9 keep 5 5 expect 253.0 keep 4 5 5 expect 251.1"
    )
    assert second.startswith("throw 2 or box: keep 2 3 4 5 expect 251.5")
    assert third.startswith("throw 3 or box: small_straight for 30 expect 246.6")


def test_a_target_changes_the_advice():
    plain, aimed = (
        run(f"coach {flag} {LATE}", "11111", "12445").stdout for flag in ("", "--target 252")
    )
    assert "throw 2 or box:   keep 4 4 5 " in plain
    assert "throw 2 or box:   keep 5   " in aimed
    assert " 2.7% to reach" in aimed


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["1234"], "That is 4 values."),
        (["12347"], "A die shows 1 to 6."),
        (["1 2 3 4 \x1b"], "\\x1b"),
        (["chance"], "Type the five dice first"),
        (["undo"], "nothing to take back"),
        (["12345", "chnace", "undo"], "Did you mean chance?"),
        (["12345", "ones", "undo"], "ones already holds 1"),
        (["12345"] * 4 + ["undo"] * 3, "a turn has 3 throws.\nType a box, or undo."),
        (["keep 3 3"], "Type the five dice first"),
        (["12345", "keep 3 3", "undo"], "Cannot keep 3 3 from 1 2 3 4 5."),
        (["12345", "keep sixes", "undo"], "Cannot keep 6 from"),
        (["12345", "keep", "undo"], "Say which dice you keep"),
        (["12345", "keep it", "undo"], 'Cannot read "it" as dice'),
        (["12345", "keep all", "undo"], "nothing to throw"),
        (["12345", "reroll 1 2", "undo"], "Say which faces you keep"),
        (["12345", "keep 5", "11", "undo", "undo"], "Type the 4 new dice, or all five."),
        (["12345", "keep 5", "11111", "undo", "undo"], "Kept 5, but the next throw shows"),
        (["12345"] * 3 + ["keep 5"] + ["undo"] * 3, "No reroll is left"),
        (["12345", "three", "undo"], "Did you mean threes or three_of_a_kind?"),
        (["12345", "straight", "undo"], "small_straight or large_straight?"),
        (["final 123"], "That is 3 values."),
        (["12345", "Chance for 23", "undo"], "1 2 3 4 5 scores 15 in chance, not 23."),
    ],
)
def test_a_mistyped_line_is_explained_and_changes_nothing(lines, words):
    result = run(f"coach {LATE}", *lines, "66654", "chance")
    assert words in result.stdout
    assert result.stdout.endswith("Total: 253 points\n")


@pytest.mark.parametrize(
    ("ruleset", "box", "names"),
    [
        ("yahtzee", "ones", ["aces", "Aces", "1s", "1's", "score ones", "ones for 1"]),
        ("yahtzee", "twos", ["deuces", "2s"]),
        ("yahtzee", "sixes", ["6s", "six"]),
        ("yahtzee", "three_of_a_kind", ["3 of a kind", "3-of-a-kind", "3oak", "3k", "three kind"]),
        ("yahtzee", "four_of_a_kind", ["4 of a kind", "4 Kind", "quads", "four alike"]),
        ("yahtzee", "small_straight", ["sm straight", "Sm. Straight", "little straight", "small"]),
        ("yahtzee", "large_straight", ["lg straight", "big straight", "long straight", "LS"]),
        ("yahtzee", "full_house", ["fullhouse", "full", "house", "FH"]),
        ("yahtzee", "yahtzee", ["5 of a kind", "five of a kind", "yatzy", "yaht"]),
        ("yahtzee", "chance", ["choice", "cha", "write in chance"]),
        ("yatzy", "one_pair", ["pair", "1 pair", "a pair"]),
        ("yatzy", "two_pairs", ["2 pairs", "two pair"]),
        ("yacht", "big_straight", ["large straight"]),
        ("yacht", "yacht", ["yahtzee", "5 of a kind"]),
    ],
)
def test_the_usual_names_of_boxes(ruleset, box, names):
    lines = [line for name in names for line in (name, "undo")]
    output = run(f"coach --ruleset {ruleset}", "12346", *lines).stdout
    assert re.findall(r"Wrote \d+ in (\w+)", output) == [box] * len(names)


@pytest.mark.parametrize(
    ("name", "box"),
    [
        ("5 of a kind", "kismet"),
        ("chance", "yarborough"),
        ("color full house", "colour_full_house"),
        ("full house", "full_house"),
    ],
)
def test_the_usual_names_of_kismets_boxes(name, box):
    card = Card(Catalogue(ROOT / "examples/rulesets").find("kismet"))
    assert find_box(name, card).id == box


@pytest.mark.parametrize(
    "keep", ["keep 3 3", "keep 33", "Keep: 3, 3", "hold 3 3", "k 33", "keep33", "keep threes"]
)
@pytest.mark.parametrize("throw", ["345", "33345"])
def test_a_keep_is_valued_and_then_the_new_dice_are_enough(ask, keep, throw):
    body = {"ruleset": "yahtzee", "card": {}, "dice": [1, 3, 3, 5, 6], "rerolls_left": 2}
    expected = by_action(ask("scorecards/advice", body))[3, 3]
    output = " ".join(run("coach", "13356", keep, throw, "threes").stdout.split())
    assert f"throw 2 or box: keep 3 3 expect {expected:.1f} Type the 3 new dice" in output
    assert "Wrote 9 in threes" in output


def test_typed_keeps_are_judged_at_the_end_and_can_be_taken_back():
    lines = ["66661", "keep 6", "undo", "keep nothing", "11111", "reroll all", "66654", "chance"]
    output = run(f"coach {LATE}", *lines).stdout
    assert "Took back the keep." in output
    # In chance, a die is worth 4.25 with two rerolls: four sixes less four such dice.
    assert "Lost in choosing keeps: 7.0 expected points" in output


@pytest.mark.parametrize(
    ("throws", "points"), [(["22555"], 35), (["22551", "22555"], 30), (["final 22555"], 30)]
)
def test_a_hand_scores_by_its_throw(throws, points):
    output = run("coach --ruleset generala", *throws, "full house").stdout
    assert "For a first-throw hand" in output
    assert f"Wrote {points} in full_house." in output
    assert ("That is for throw 1. On the last throw it scores 30." in output) is (points == 35)
    assert "first-throw" not in run("coach").stdout


def test_first_throw_points_cannot_be_claimed_for_a_later_throw():
    output = run("coach --ruleset generala", "22551", "22555", "full_house for 35").stdout
    assert "2 2 5 5 5 scores 30 in full_house on throw 2, not 35." in output
    assert "Wrote" not in output


@pytest.mark.parametrize(
    ("card", "dice", "is_explained"),
    [("", "33333", True), ("generala=50", "33333", False), ("", "33331", False)],
)
def test_a_hand_that_fits_but_scores_nothing_is_explained(card, dice, is_explained):
    output = run(f"coach --ruleset generala {card}", dice, "double generala").stdout
    assert "in double_generala." in output
    assert ("scores only once generala holds more than 0" in output) is is_explained


@pytest.mark.slow
def test_a_stepped_bonus_is_shown(tmp_path):
    steps = [{"threshold": 35, "points": 20}]
    bonus = {"threshold": 24, "points": 10, "steps": steps}
    boxes = [{"id": f"{n}s", "name": f"{n}s", "face": n} for n in (4, 5, 6)]
    save(tmp_path, ours={"name": "Ours", "boxes": boxes, "upper_bonus": bonus})
    output = run(f"coach --ruleset ours --rulesets {tmp_path}", "66661", "6s", "55511", "5s").stdout
    assert "The upper bonus is 10 at 24 and 20 at 35." in output
    drawn = re.findall(r"bonus (\d+/\d+) +(\d+)", output)
    assert drawn == [("0/24", "0"), ("24/35", "10"), ("39/35", "20")]


def test_undoing_a_box_gives_back_the_dice_and_takes_back_its_bonus():
    output = run("coach yahtzee=50 sixes=6", "66666", "Full House", "UNDO").stdout
    assert "Wrote 25 in full_house, and a bonus of 100." in output
    assert "The dice are 6 6 6 6 6." in output
    assert output.endswith("fivedice coach --ruleset yahtzee yahtzee=50 sixes=6\n")


def test_ctrl_c_prints_a_command_that_resumes_the_game():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    heed = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(
        [BIN / "fivedice", "coach", "--target", "300"], **pipes, **heed
    ) as process:
        print("44444", "yahtzee", "44444", "fours", sep="\n", file=process.stdin, flush=True)
        next(line for line in process.stdout if "Wrote 20" in line)
        process.send_signal(signal.SIGINT)
        command = process.stdout.read().splitlines()[-1]
    assert (
        command == "fivedice coach --ruleset yahtzee --target 300 --bonuses 1 yahtzee=50 fours=20"
    )
    assert " 170 |" in run(command.removeprefix("fivedice")).stdout


@pytest.mark.parametrize("word", ["quit", "Exit", "q"])
def test_quitting_prints_that_command_too(word):
    result = run("coach", "44444", "yahtzee", word, "44444", "fours")
    assert result.exit_code == 1
    assert result.stdout.endswith("\nfivedice coach --ruleset yahtzee yahtzee=50\n")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("coach fours=7", "No hand scores 7 in fours"),
        ("coach four=4", 'no box "four"'),
        ("coach fours", "as in ones=3"),
        ("coach ones=1 ones=2", "is given twice"),
        ("coach --bonuses 1", "needs 50 in yahtzee"),
        ("coach --ruleset poker", "yatzy, "),
        ("rate many", "not a valid integer"),
        ("rate 1 --rulesets nowhere", "does not exist"),
    ],
)
def test_bad_arguments(arguments, words):
    result = run(arguments)
    assert isinstance(result.exception, SystemExit)
    assert words in result.stderr


@pytest.mark.parametrize(
    ("score", "words"),
    [(231, "66.5% of"), (0, "100.0% of"), (20, ">99.9% of"), (1575, "<0.1% of"), (1576, "No game")],
)
def test_rate(score, words):
    first, _, *chart = run(f"rate {score}").stdout.splitlines()
    assert first.startswith(words)
    (marked,) = [line.split()[0] for line in chart if line.endswith(f"<- {score}")]
    low, _, high = marked.rstrip("+").partition("-")
    assert int(low) <= score <= int(high or 10_000)


@pytest.mark.slow
def test_an_operators_ruleset_is_solved_on_first_use(tmp_path):
    save(tmp_path, ours={"extends": "yacht"})
    options = f"--ruleset ours --rulesets {tmp_path} --cache-dir {tmp_path}/cache"
    result = run(f"rate 150 {options}")
    assert result.stdout.startswith("68.4% of perfect games of ours reach 150.")
    assert "Solving" in result.stderr
    result = run(f"coach {options}")
    assert result.stderr == ""
    assert result.stdout.endswith(f"{options}\n")

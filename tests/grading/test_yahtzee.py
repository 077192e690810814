"""The marks of the keyboard game, for right programs and for every mistake that we know of."""

import random
from collections import Counter
from functools import cache
from itertools import combinations, product

import pytest

from fivedice.dice import HANDS
from fivedice.grading import report, yahtzee
from fivedice.grading.assignment import Mismatch, Run
from fivedice.grading.marking import Result
from fivedice.grading.programs import Program
from tests.grading.programs import KEYBOARD, changed, run_of

ASSIGNMENT = yahtzee.assignment()
CASES = ASSIGNMENT.cases
SMALL = 'any(run in faces for run in ("1234", "2345", "3456"))'
REPLACE = "dice[position - 1] = rolls[used]"
MISTAKES = {
    "only the low large straight": ('("12345", "23456")', '("12345",)'),
    "only the high large straight": ('("12345", "23456")', '("23456",)'),
    "five different faces are a straight": ('faces in ("12345", "23456")', "len(faces) == 5"),
    "a span of four is a straight": ('faces in ("12345", "23456")', "dice[4] - dice[0] == 4"),
    "no low run": ('"1234", "2345", "3456"', '"2345", "3456"'),
    "no middle run": ('"1234", "2345", "3456"', '"1234", "3456"'),
    "no high run": ('"1234", "2345", "3456"', '"1234", "2345"'),
    "a doubled die hides the run": ("run in faces", 'run in "".join(map(str, dice))'),
    "a stray die hides the run": ("run in faces", "run == faces"),
    "the run starts at the lowest die": ("run in faces", "faces.startswith(run)"),
    "the run ends at the highest die": ("run in faces", "faces.endswith(run)"),
    "four faces are a run": (SMALL, "len(faces) >= 4"),
    "three steps anywhere are a run": (SMALL, "sum(face + 1 in dice for face in set(dice)) >= 3"),
    "a span of three is a run": (SMALL, "3 in (dice[3] - dice[0], dice[4] - dice[1])"),
    "sixes are not counted": ("for face in set(dice))", "for face in set(dice) - {6})"),
    "four alike must be low": ("counts == [1, 4]", "dice[0] == dice[3]"),
    "four alike must be high": ("counts == [1, 4]", "dice[1] == dice[4]"),
    "four alike score only those": ('"4 of a kind", sum(dice)', '"4 of a kind", 4 * dice[2]'),
    "three alike score only those": ('"3 of a kind", sum(dice)', '"3 of a kind", 3 * dice[2]'),
    "the three of a full house are low": (
        "counts == [2, 3]",
        "counts == [2, 3] and dice[0] == dice[2]",
    ),
    "the three of a full house are high": (
        "counts == [2, 3]",
        "counts == [2, 3] and dice[2] == dice[4]",
    ),
    "two pairs are a full house": ("counts == [2, 3]", "dice[0] == dice[1] and dice[3] == dice[4]"),
    "a full house scores its sum": ('"Full house", 25', '"Full house", sum(dice)'),
    "three alike are never in the middle": ("counts == [1, 1, 3]", "dice[2] in (dice[0], dice[4])"),
    "three faces are three alike": ("counts == [1, 1, 3]", "len(counts) == 3"),
    "positions count on the roll as dealt": ("sorted(rolls[:5]), 5", "rolls[:5], 5"),
    "no sort between rerolls": ("        dice.sort()", "        pass"),
    "a sort after each die": ("used += 1", "used += 1; dice.sort()"),
    "positions count from 0": ("position - 1", "position % 5"),
    "positions count from the right": ("position - 1", "-position"),
    "positions are faces": (
        "position - 1",
        "dice.index(position) if position in dice else position - 1",
    ),
    "removal shifts the dice": (REPLACE, "dice.pop(position - 1); dice.append(rolls[used])"),
    "equal dice go together": (
        REPLACE,
        "dice = [rolls[used] if d == dice[position - 1] else d for d in dice]",
    ),
    "the value is dealt by position": (
        "rolls[used]",
        'rolls[position + (4 if which == "first" else 9)]',
    ),
    "each reroll has five values": ("        dice.sort()", "        dice.sort(); used = 10"),
    "dealing starts again": ("        dice.sort()", "        dice.sort(); used = 5"),
    "only the first position": ("answer.split()", "answer.split()[:1]"),
    "at most four positions": ("answer.split()", "answer.split()[:4]"),
    "a pass forfeits the second chance": (
        "        dice.sort()",
        "        dice.sort()\n        if not answer: break",
    ),
    "the last value is not read": (".read_text().split()", ".read_text().split()[:14]"),
    "at most two positions the second time": (
        "answer.split()",
        'answer.split()[: 5 if which == "first" else 2]',
    ),
    "positions must ascend": (
        "in map(int, answer.split())",
        "in [p for p in map(int, answer.split()) if p >= int(answer.split()[0])]",
    ),
    "one space between positions": ("answer.split()", '(answer.split(" ") if answer else [])'),
    "positions stand in every second column": ("answer.split()", "answer.strip()[::2]"),
    "an answer that starts with a space is a pass": (
        "answer.split()",
        '([] if answer[:1] == " " else answer.split())',
    ),
    "one space between values": ("read_text().split()", 'read_text().strip().split(" ")'),
    "at most two spaces between values": (
        "read_text().split()",
        'read_text().strip().replace("  ", " ").split(" ")',
    ),
    "the file must end in a line end": ("read_text().split()", "read_text()[:-1].split()"),
    "a pass throws all five": ("answer.split()", '(answer.split() or "12345")'),
    "a pass uses up a value": ("        dice.sort()", "        dice.sort(); used += not answer"),
    "the sort leaves out the last die": ("*sorted(dice))", "*sorted(rolls[:4]), rolls[4])"),
    "the sort descends": ("*sorted(dice))", "*sorted(dice, reverse=True))"),
    "the first roll is scored": ("*verdict(dice)", "*verdict(sorted(rolls[:5]))"),
    "a run after a reroll is overlooked": (
        "*verdict(dice)",
        '*(("Chance", sum(dice)) if used > 5 and len(set(dice)) > 3 else verdict(dice))',
    ),
    "a word in the wrong case": ("Large straight", "Large Straight"),
    "a missing full stop": ("{}. {} points", "{} {} points"),
    "the dice run together": ('roll:", *sorted(dice))', 'roll: ", *sorted(dice), sep="")'),
    "a line too many": ("    dice, used =", "    print(file)\n    dice, used ="),
}
CANNOT_REROLL = {
    "ignores the positions": ("answer.split()", "[]"),
    "crashes on any position": ("position - 1", "position + 5"),
    "replaces nothing, but uses the values": (REPLACE, "pass"),
}
SHOW = 'roll:", *sorted(dice))'
VERDICT = '"{}. {} points".format(*verdict(dice))'
WORDINGS = {
    "a capital in a question": ("Hit enter", "Hit Enter"),
    "another question": ("What file contains rolls of the dice?", "File name:"),
    "an example in a question": ("(1-5)", "(such as 1 2 3 4 5)"),
    "no welcome": ('print("Welcome to Yahtzee!")', "pass"),
    "a goodbye": ('{} points"', '{} points\\nThanks for playing Yahtzee!"'),
    "numbers as words": ('"3 of a kind"', '"Three-of-a-Kind"'),
    "a misspelled name": ("Small straight", "Smal strait"),
    "the points come first": (VERDICT, '"You score {1} with {0}!".format(*verdict(dice))'),
    "the dice as a list": (SHOW, 'roll:", sorted(dice))'),
    "a line for each die": (SHOW, 'roll:", *map("\\nDie {}: {}".format, "12345", sorted(dice)))'),
    "no line for the final roll": ('print("Here is your final roll:", *sorted(dice))', "pass"),
    "numbered rolls": ("Here is your final roll:", "Roll 3 -"),
    "a crash at the very end": (f"{VERDICT})", f"{VERDICT}); int('')"),
    **{
        name: MISTAKES[name]
        for name in ("a missing full stop", "the dice run together", "a line too many")
    },
}


@cache
def judged(old, new):
    """The judgement of the right program with one change."""
    source = changed(KEYBOARD, old, new)
    return ASSIGNMENT.judge([(case, run_of(source, case)) for case in CASES])


def lost_topics(judgement):
    return {topic for topic, mark in judgement.by_topic.items() if mark < ASSIGNMENT.weights[topic]}


def causes(judgement):
    return report.causes(Result("ada", Program(["game"]), judgement))


@pytest.mark.parametrize(
    "style",
    [
        ("", ""),
        ('dice? "', 'dice?\\n\\n"'),
        ("*sorted(dice))", '*sorted(dice), "", sep=" \\t")'),
        ("{}. {} points", "{}.{}\\npoints"),
    ],
)
def test_white_space_does_not_matter(style):
    assert (judged(*style).mark, len(judged(*style).passed)) == (100, len(CASES))


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_usual_mistake_costs_marks_and_fails_just_the_cases_that_show_it(mistake):
    source = changed(KEYBOARD, *MISTAKES[mistake])
    exact = {case.name for case in CASES if run_of(source, case) == Run(case.expected())}
    judgement = judged(*MISTAKES[mistake])
    assert judgement.mark < 150
    assert judgement.passed == exact
    assert len(exact) < len(CASES)


def test_a_program_that_is_wrong_on_any_single_hand_fails():
    source = changed(
        KEYBOARD, "*verdict(dice)", '*(("Chance", 0) if dice == WRONG else verdict(dice))'
    )
    for hand in HANDS:
        likely = [case for case in CASES if case.turn.dealt.hand == hand]
        judgement = ASSIGNMENT.judge([(c, run_of(source, c, WRONG=list(hand))) for c in likely])
        assert any(check.problems and check.counts for check in judgement.checks), hand


@pytest.mark.parametrize(
    ("mistake", "topic"),
    [
        ("no high run", "Small straight"),
        ("a full house scores its sum", "Full house"),
        ("two pairs are a full house", "Chance"),
        ("the sort descends", "First roll"),
        ("positions count from 0", "Rerolling"),
        ("only the first position", "Rerolling"),
        ("dealing starts again", "Rerolling"),
        ("the first roll is scored", "Rerolling"),
        ("a pass throws all five", "Passing"),
        ("a pass uses up a value", "Passing"),
        ("a pass forfeits the second chance", "Passing"),
        ("one space between positions", "Order and spaces"),
        ("one space between values", "Order and spaces"),
        ("positions must ascend", "Order and spaces"),
    ],
)
def test_a_mistake_costs_its_own_topic_and_no_other(mistake, topic):
    assert lost_topics(judged(*MISTAKES[mistake])) == {topic}


@pytest.mark.parametrize("wording", WORDINGS)
def test_a_fault_of_wording_costs_only_the_wording_and_is_given_once(wording):
    judgement = judged(*WORDINGS[wording])
    assert lost_topics(judgement) == {"Wording"}
    assert len(judgement.passed) < len(CASES)
    assert len(causes(judgement)) == 1


@pytest.mark.parametrize("mistake", CANNOT_REROLL)
def test_a_program_that_cannot_reroll_keeps_its_hands_but_ranks_below_any_wording(mistake):
    judgement = judged(*CANNOT_REROLL[mistake])
    assert lost_topics(judgement) <= {"Rerolling", "Order and spaces"}
    assert judgement.mark <= 75 < min(judged(*wording).mark for wording in WORDINGS.values())


def test_a_wrong_rule_of_scoring_costs_nothing_for_rerolling():
    assert "Rerolling" not in lost_topics(judged(*MISTAKES["a span of four is a straight"]))


def test_a_crash_is_one_cause_whatever_its_stack_trace_says():
    judgement = judged("answer.split()", '(answer.split() or [""])')
    assert (lost_topics(judgement), len(causes(judgement))) == ({"Passing"}, 1)


def test_a_file_that_is_always_misread_is_not_blamed_on_its_spaces():
    (cause,) = causes(judged("int(value)", "int(value + '?')"))
    assert cause.heading() == "First roll"


def test_two_mistakes_are_two_causes():
    source = changed(changed(KEYBOARD, *MISTAKES["no high run"]), "Hit enter", "Hit Enter")
    judgement = ASSIGNMENT.judge([(case, run_of(source, case)) for case in CASES])
    assert [cause.heading() for cause in causes(judgement)] == ["Small straight", "Wording"]


@pytest.mark.parametrize(
    "printed", ["", "1 2 3 4 5\n" * 9, "Yahtzee Chance 50", "9" * 5000], ids=len
)
def test_a_program_that_plays_no_game_earns_next_to_nothing(printed):
    judgement = ASSIGNMENT.judge([(case, Run([printed])) for case in CASES])
    assert (judgement.mark < 15, judgement.passed) == (True, set())


def test_any_garbled_output_is_judged_and_passes_only_if_its_words_are_right():
    rng = random.Random(0)
    scraps = "", "0", "9 9", " 7 ", "\n", "Chance", "1 2 3 4 5", "\u0663", "-", "Error", "x"
    for case in CASES * 2:
        output = case.expected()[: rng.randint(2, 9)]
        for _ in range(rng.randint(1, 3)):
            part = rng.randrange(len(output))
            text, start = output[part], rng.randint(0, len(output[part]))
            output[part] = (
                text[:start] + rng.choice(scraps) + text[start + rng.choice([0, 1, 30]) :]
            )
        judgement = ASSIGNMENT.judge([(case, Run(output))])
        if judgement.passed:
            assert "".join("".join(output).split()) == "".join("".join(case.expected()).split())
        else:
            assert causes(judgement), output


def test_the_cases_deal_in_every_way():
    answers = [[frozenset(typed.split()) for typed in case.answers[1:]] for case in CASES]
    every_set = {frozenset(some) for size in range(6) for some in combinations("12345", size)}
    assert {first for first, _ in answers} == {second for _, second in answers} == every_set
    assert {(len(first), len(second)) for first, second in answers} == {
        *product(range(6), repeat=2)
    }
    assert max(Counter(case.name for case in CASES).values()) == 1


@pytest.mark.parametrize(
    ("printed", "expected_line", "printed_line"),
    [
        ("{roll}\nYahtzee. 5 points", "Yahtzee. 50 points", "Yahtzee. 5 points"),
        ("{roll}\nYahtzee. 50", "Yahtzee. 50 points", "Yahtzee. 50"),
        ("{roll} 1\nYahtzee. 50 points", "{roll}", "{roll} 1"),
        ("{roll}\n", "Yahtzee. 50 points", ""),
        ("{roll}\nYahtzee. 50 points\nBye", "", "Bye"),
    ],
)
def test_the_difference_is_the_line_at_fault(printed, expected_line, printed_line):
    roll = "Here is your final roll: 1 1 1 1 1"
    printed, *lines = (text.format(roll=roll) for text in (printed, expected_line, printed_line))
    judgement = ASSIGNMENT.judge([(CASES[0], Run([*CASES[0].expected()[:-1], printed]))])
    assert causes(judgement)[0].problem.mismatch == Mismatch(*lines)

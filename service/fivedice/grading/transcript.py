"""Reads the keyboard game as a teacher does: first its rolls and verdict, and then its wording."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher, get_close_matches
from itertools import accumulate, chain
from typing import NamedTuple

from fivedice.dice import POSITIONS
from fivedice.games.one_turn import CATEGORIES, Category
from fivedice.grading.assignment import Mismatch, Problem

Roll = tuple[int, ...]  # in the order shown

# A program may print without end, and judging it must stay quick.
_MOST_WORDS = 2000
_LONGEST_VERDICT = 2000  # characters
_WORD = re.compile(r"\w+|\S")
_DIE_FACES = str.maketrans("⚀⚁⚂⚃⚄⚅", "123456")
# A stack trace is full of names and numbers, as in "at Yahtzee.main(Yahtzee.java:18)".
_STACK_TRACE = re.compile(r"Traceback \(most recent[\s\S]*|(?:Exception|Error)\b.*|\tat .*")
_DIE = r"\d(?![ -]of\b)"  # unlike the 3 of "3 of a kind"
_ROW_OF_DIGITS = re.compile(rf"{_DIE}(?:[ \t,;|/\[\](){{}}'-]*{_DIE})*")
_COLUMN_OF_DIGITS = re.compile(rf"{_DIE}(?:\s*{_DIE})*")
_LABEL_OF_A_DIE = re.compile(r"(?:\b(?:die|dice|position) ?#?|\b)[1-5] ?[:=.)] *(?=\d)", re.I)
_SPELLINGS = {
    "yahtzee": r"\byah?th?z+(?:ee?|y|ie)\b|\b(?:5|five)\W*of\W*a?\W*kind",
    "large_straight": r"\b(?:large|lg|big|long)[\W_]*str",
    "small_straight": r"\b(?:small|sm|little|short)[\W_]*str",
    "four_of_a_kind": r"\b(?:4|four)[\W_]*(?:of|o')[\W_]*a?[\W_]*kind",
    "full_house": r"\bfull?[\W_]*house",
    "three_of_a_kind": r"\b(?:3|three)[\W_]*(?:of|o')[\W_]*a?[\W_]*kind",
    "chance": r"\bchance",
}
_NAMES = {category: re.compile(_SPELLINGS[category.id], re.I) for category in CATEGORIES}
_WORDS_OF_NAMES = "yahtzee", "large", "small", "straight", "kind", "full", "house", "chance"
_NUMBER = r"(?<![\d.])(-?\d{1,9})(?:\.0+)?(?!\.?\d)"
_POINTS = [re.compile(p, re.I) for p in (rf"{_NUMBER}[ \t]*(?:point|pt)", _NUMBER)]


class Shown(NamedTuple):
    """What a program showed of a turn. It has up to three rolls."""

    rolls: Sequence[Roll]
    category: Category | None = None
    points: int | None = None
    verdict_line: str = ""


def read(output: Sequence[str], expected: Sequence[Roll]) -> Shown:
    """The rolls, the name and the points in any wording. `expected` helps among too many rolls."""
    output = [_STACK_TRACE.sub("", part) for part in output]
    text = "\n".join(output).translate(_DIE_FACES)
    found = list(_rolls(text, _ROW_OF_DIGITS))
    if len(found) < 2:  # perhaps each die has a line
        unlabelled = _LABEL_OF_A_DIE.sub(lambda label: " " * len(label[0]), text)
        found = max(found, list(_rolls(unlabelled, _COLUMN_OF_DIGITS)), key=len)
    if not found:
        return Shown([], *_verdict(output[-1]))
    last = found[-1][1]
    line_start = text.rfind("\n", 0, last.start()) + 1
    verdict = _verdict(text[last.end() :])
    if not verdict[0] and len(found) >= len(expected):  # as in "Full house (2 2 3 3 3): 25"
        verdict = _verdict(text[line_start : last.start()] + text[last.end() :])
    return Shown(_three_of([roll for roll, _ in found], expected), *verdict)


def _rolls(text: str, pattern: re.Pattern[str]) -> Iterator[tuple[Roll, re.Match[str]]]:
    for match in pattern.finditer(text):
        digits = re.findall(r"\d", match[0])
        if len(digits) in (5, 6):  # as in "Roll 1 - 2 3 4 5 5"
            yield tuple(map(int, digits[-5:])), match


def _three_of(rolls: list[Roll], expected: Sequence[Roll]) -> Sequence[Roll]:
    """A program may also show its dice before it sorts them, or number their positions."""
    if len(rolls) <= len(expected):
        return rolls
    rest = iter(rolls)
    if all(roll in rest for roll in expected):
        return expected
    dice = [roll for roll in rolls if roll != tuple(POSITIONS)]
    rolls = dice if len(dice) >= len(expected) else rolls
    each = len(rolls) // len(expected)
    return [rolls[each - 1], rolls[2 * each - 1], rolls[-1]]


def _verdict(text: str) -> tuple[Category | None, int | None, str]:
    """The one hand that the text names, its points, and the line that says so."""
    text = text[:_LONGEST_VERDICT]
    spelled = text if _named_in(text) else re.sub(r"[^\W\d]+", _respelled, text)
    named = _named_in(spelled)
    if len(named) > 1:
        named.pop(CATEGORIES[0], None)  # "Yahtzee" is also the name of the game
    lines_before = min((spelled.count("\n", 0, m.start()) for m in named.values()), default=0)
    line = next(filter(None, map(str.strip, text.split("\n")[lines_before:])), "")
    if len(named) != 1:
        return None, None, line
    ((category, match),) = named.items()
    rest = f"{spelled[: match.start()]} {spelled[match.end() :]}"
    points = next((int(found[1]) for form in _POINTS if (found := form.search(rest))), None)
    return category, points, line


def _named_in(text: str) -> dict[Category, re.Match[str]]:
    return {category: match for category, name in _NAMES.items() if (match := name.search(text))}


def _respelled(word: re.Match[str]) -> str:
    """Corrects a slip such as "Smal", which is a fault of wording."""
    return next(iter(get_close_matches(word[0].lower(), _WORDS_OF_NAMES, cutoff=0.75)), word[0])


class _Word(NamedTuple):
    """A word, a number or a punctuation mark."""

    text: str
    line: str
    starts_line: bool


def is_same(expected: Sequence[str], output: Sequence[str]) -> bool:
    """Whether two texts differ only in white space, and the second is split only where ours is."""
    ours, theirs = ([_WORD.findall(part) for part in text] for text in (expected, output))
    splits = {*accumulate(map(len, ours))}
    return [*chain(*ours)] == [*chain(*theirs)] and splits >= {*accumulate(map(len, theirs))}


def wrong_wording(expected: Sequence[str], output: Sequence[str]) -> list[Problem]:
    """Each place where the texts are not the same."""
    if is_same(expected, output):
        return []
    our_words = _words("\n".join(expected))
    their_words = _words("\n".join(output))[:_MOST_WORDS]
    our_texts = [word.text for word in our_words]
    their_texts = [word.text for word in their_words]
    if our_texts == their_texts:
        return [Problem("waited for an answer when its question was not the last thing shown")]

    problems = []
    matcher = SequenceMatcher(None, our_texts, their_texts, autojunk=False)
    for change, *places in matcher.get_opcodes():
        if change != "equal":
            our_span, their_span = slice(*places[:2]), slice(*places[2:])
            lines = Mismatch(
                _line_of(our_words, our_span, their_words[their_span]),
                _line_of(their_words, their_span, our_words[our_span]),
            )
            problems.append(Problem("printed other words than the assignment's", lines))
    return problems


def _line_of(words: Sequence[_Word], span: slice, others: Sequence[_Word]) -> str:
    """The line of these words. If there are none, it is the line that lacks the other text's."""
    if found := words[span]:
        return found[0].line
    is_within_line = span.start < len(words) and not words[span.start].starts_line
    if is_within_line or not others[0].starts_line:
        return words[span.start - 1].line if span.start else ""
    is_whole_line = len(others) >= len(_words(others[0].line))
    return "" if is_whole_line or span.start == len(words) else words[span.start].line


def _words(text: str) -> list[_Word]:
    return [
        _Word(word, line, index == 0)
        for line in map(str.strip, text.splitlines())
        for index, word in enumerate(_WORD.findall(line))
    ]

"""Reads what a person types to the coach: boxes by any usual name, dice, and keeps."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from fivedice.dice import Hand, Keep, hand_of
from fivedice.errors import UnknownBoxError, UnreadableRollsError
from fivedice.games.scorecard.boxes import Box
from fivedice.games.scorecard.card import Card
from fivedice.notation.rolls import dice_in
from fivedice.wording import listed, quote

# Each word that people use in a box's name, by the spelling in which names are compared.
_SYNONYMS = {
    "1": "one",
    "2": "two",
    "3": "three",
    "4": "four",
    "5": "five",
    "6": "six",
    "1s": "ones aces ace",
    "2s": "twos deuces",
    "3s": "threes treys",
    "4s": "fours",
    "5s": "fives",
    "6s": "sixes",
    "pair": "pairs",
    "kind": "k oak alike",
    "3kind": "trips triple triples",
    "4kind": "quads",
    "5kind": "yahtzee yahtzy yatzee yatzy yacht generala kniffel kismet",
    "small": "sm sml little short low",
    "large": "lg lge lrg big long high",
    "straight": "str run",
    "smallstraight": "ss",
    "largestraight": "ls",
    "fullhouse": "fh",
    "chance": "choice yarborough",
    "colour": "color",
    "": "of a the",
}
_SPELLING = {word: usual for usual, words in _SYNONYMS.items() for word in words.split()}
_SHORTEST_PREFIX = 3
_LONGEST_NAME = 200

# The coach prints "chance for 23", so people type that, and "score chance" too.
_STATED_POINTS = re.compile(r" for (\d+)$")
_AROUND_A_BOX = re.compile(rf"^(score|write|take|scratch) (in )?|{_STATED_POINTS.pattern}")


def find_box(line: str, card: Card) -> Box | None:
    """The box that a line names: by its id or name, by a synonym, or by a part of one.

    It raises if the line could mean several boxes.
    """
    rules = card.ruleset
    if line in rules.by_id:
        return rules.by_id[line]
    boxes = _named(_AROUND_A_BOX.sub("", _tidied(line)), rules.boxes)
    if len(boxes) > 1:
        ids = listed((box.id for box in boxes), "or")
        raise UnknownBoxError(f"That fits several boxes. Did you mean {ids}?")
    return boxes[0] if boxes else None


def stated_points(line: str) -> int | None:
    """The 23 of "chance for 23", or None if the line names only a box."""
    found = _STATED_POINTS.search(_tidied(line))
    return int(found[1]) if found else None


def _tidied(line: str) -> str:
    return " ".join(line[:_LONGEST_NAME].casefold().split())


def _named(name: str, boxes: Sequence[Box]) -> list[Box]:
    """The boxes that match a name most closely."""
    plain = _plain(name)
    if not plain:
        return []
    if exact := [box for box in boxes if plain in (_plain(box.id), _plain(box.name))]:
        return exact
    usual = _usual(name)
    if not usual or plain.isdigit():
        return []
    if synonyms := [box for box in boxes if usual in _usual_names(box)]:
        return synonyms
    if len(plain) < _SHORTEST_PREFIX:
        return []
    return [
        box
        for box in boxes
        if any(own.startswith(usual) for own in _usual_names(box))
        or _plain(box.id).startswith(plain)
        or _usual(box.id.rpartition("_")[2]) == usual
    ]


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()


def _usual(name: str) -> str:
    """A name in one spelling, so that "3 of a kind", "3k" and "trips" are all "3kind"."""
    words = re.findall(r"\d+s\b|\d+|[^\W\d_]+", re.sub("['\u2019]", "", name.casefold()))
    usual = "".join(_SPELLING.get(word, word) for word in words)
    return "1pair" if usual == "pair" else usual


def _usual_names(box: Box) -> list[str]:
    return [_usual(box.id), _usual(box.name), *([f"{box.face}s"] if box.face else [])]


def unknown_box(line: str, card: Card) -> UnknownBoxError:
    """The error for a line of words that means nothing to the coach."""
    open_ids = [box.id for box in card.ruleset.boxes if box.id not in card.scores]
    close = get_close_matches(line[:_LONGEST_NAME].lower(), [*open_ids, "undo"], n=2)
    fix = f"Did you mean {listed(close, 'or')}?" if close else f"Open: {listed(open_ids)}."
    return UnknownBoxError(f"There is no box {quote(line)}. {fix}")


def read_dice(text: str) -> list[int]:
    """Any number of dice, with or without separators."""
    try:
        return dice_in(re.sub(r"(?<=\d)(?=\d)", " ", text), 1)
    except UnreadableRollsError:
        detail = f"Cannot read {quote(text)} as dice. A die shows 1 to 6."
        raise UnreadableRollsError(detail) from None


def read_keep(text: str, hand: Hand) -> Keep:
    """The dice after the word "keep": faces, "all", "nothing", or "threes" for every 3."""
    if text in ("nothing", "none", "0"):
        return ()
    if text in ("all", "all five", "everything"):
        return hand
    if every := re.fullmatch("([1-6])s", _usual(text)):
        face = int(every[1])
        return (face,) * max(hand.count(face), 1)  # with none in the hand, the keep is refused
    if keep := hand_of(read_dice(text)):
        return keep
    raise UnreadableRollsError("Say which dice you keep, as in keep 3 3, or type keep nothing.")

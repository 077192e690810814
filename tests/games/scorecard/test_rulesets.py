import pytest

from fivedice.dice import HANDS
from fivedice.games.scorecard.card import Card, card_after
from fivedice.games.scorecard.moves import legal_moves
from fivedice.games.scorecard.rulesets.catalogue import built_in
from tests.reference import scorecard as naive
from tests.support import RULESET_IDS


def points(ruleset, filled, hand):
    card = Card(built_in()[ruleset], dict.fromkeys(filled, 0))
    return [(move.box.id, move.points) for move in legal_moves(card, hand)]


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_every_hand_in_every_box_agrees_with_the_naive_scorer(ruleset):
    for hand in HANDS:
        assert points(ruleset, (), hand) == list(naive.points(ruleset, hand).items()), hand


@pytest.mark.parametrize("ruleset", ["yahtzee", "yahtzee_free_joker"])
def test_five_alike_on_every_set_of_filled_boxes(ruleset):
    boxes = naive.boxes(ruleset)
    for bits in range(2 ** len(boxes) - 1):
        filled = {box for place, box in enumerate(boxes) if bits >> place & 1}
        for hand in ((face,) * 5 for face in range(1, 7)):
            expected = list(naive.legal_points(ruleset, filled, hand).items())
            assert points(ruleset, filled, hand) == expected, (filled, hand)


@pytest.mark.parametrize(
    ("ruleset", "hand", "box", "expected"),
    [
        ("yahtzee", (3, 3, 3, 4, 5), "three_of_a_kind", 18),
        ("yahtzee", (1, 1, 1, 1, 2), "three_of_a_kind", 6),
        ("yahtzee", (4, 4, 4, 4, 4), "large_straight", 0),
        ("yatzy", (2, 3, 3, 4, 5), "small_straight", 0),
        ("yatzy", (1, 2, 2, 4, 5), "two_pairs", 0),
        ("yacht", (3, 3, 3, 3, 3), "four_of_a_kind", 12),
        ("yacht", (3, 3, 3, 3, 3), "full_house", 0),
    ],
)
def test_mistakes_that_other_scorers_have_shipped(ruleset, hand, box, expected):
    assert dict(points(ruleset, (), hand))[box] == expected


@pytest.mark.parametrize(
    ("ruleset", "best"), [("yahtzee", 1575), ("yahtzee_free_joker", 1575), ("yatzy", 374)]
)
def test_the_best_possible_game(ruleset, best):
    card = Card(built_in()[ruleset])
    for box in sorted(card.ruleset.boxes, key=lambda box: box.id != "yahtzee"):
        moves = [move for hand in HANDS for move in legal_moves(card, hand) if move.box is box]
        card = card_after(card, max(moves, key=lambda move: move.points + move.yahtzee_bonus))
    assert (card.finished, card.totals().total) == (True, best)
    assert card.ruleset.best_score == best

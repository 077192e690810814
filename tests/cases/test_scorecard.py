import pytest

from fivedice.cases.scorecard import attempts, few_attempts, whole_games
from fivedice.games.scorecard.card import Card, column_of
from fivedice.games.scorecard.rulesets.catalogue import built_in


@pytest.mark.parametrize("ruleset", built_in().values(), ids=built_in())
def test_the_games_are_whole_and_every_card_is_a_possible_one(ruleset):
    assert all(game[-1].card.finished for game in whole_games(ruleset))
    for card in {attempt.stage.card for attempt in attempts(ruleset)}:
        assert Card.from_dict(ruleset.id, card.to_dict()) == card


@pytest.mark.parametrize("name", ["yahtzee", "yatzy", "triple_yahtzee", "yamb"])
def test_each_column_is_brought_just_under_to_and_over_its_bonus(name):
    ruleset = built_in()[name]
    reached = {
        (box.column.id, column_of(stage.card, box.column.id).upper_total + box.score(hand))
        for stage, hand, _, box, _ in attempts(ruleset)
        if box.face
    }
    edges = [ruleset.upper_bonus.threshold + over for over in (-1, 0, 1)]
    assert reached >= {(column, edge) for column in ruleset.column_rules or [""] for edge in edges}


def test_even_the_few_attempts_have_each_case_of_the_forced_joker():
    ruleset = built_in()["yahtzee"]
    found = set()
    for (card, _), hand, *_ in few_attempts(ruleset):
        if len(set(hand)) == 1 and "yahtzee" in card.scores:
            face = ruleset.legal_boxes(card.scores, hand)[0].face
            goes_in = "lower" if not face else "own" if face == hand[0] else "another upper"
            found.add((card.scores["yahtzee"], goes_in))
    assert found == {(held, box) for held in (0, 50) for box in ("own", "lower", "another upper")}

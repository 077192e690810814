"""Plays games in this process, for checks that need thousands of them."""

from operator import itemgetter

from fivedice.dice import hand_of
from fivedice.games.scorecard.boxes import Box
from fivedice.games.scorecard.card import card_after
from fivedice.games.scorecard.moves import move_in
from tests.support import throw


def play_on(card, evaluator_of, rng, turns=None, choose=itemgetter(0)):
    """The card after so many more turns, or at the game's end."""
    for _ in range(card.open_boxes if turns is None else turns):
        evaluator, keep = evaluator_of(card), ()
        for rerolls_left in 2, 1, 0:
            hand = hand_of(throw(rng, keep))
            action = choose(evaluator.choices(hand, rerolls_left)).action
            if isinstance(action, Box):
                break
            keep = action
        card = card_after(card, move_in(card, hand, action))
    return card

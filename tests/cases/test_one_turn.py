from itertools import product

from fivedice.cases.one_turn import MISTAKES, every_turn, exposed, few_rerolls
from fivedice.cases.throws import shuffled
from fivedice.dice import HANDS


def test_every_pair_of_rerolls_is_dealt_once():
    pairs = [tuple(map(frozenset, turn.rerolls)) for turn in every_turn()]
    assert len(pairs) == len(set(pairs)) == 1024


def test_most_turns_list_their_positions_out_of_order():
    assert sum(any(list(p) != sorted(p) for p in turn.rerolls) for turn in every_turn()) > 512


def test_each_mistake_is_exposed_by_many_turns():
    found = [mistake for turn in every_turn() for mistake in exposed(turn)]
    # Only the 31 turns that pass and then reroll can show the rarest.
    assert min(map(found.count, MISTAKES)) == found.count("stops at a pass") == 31


def test_the_few_rerolls_have_every_set_and_every_two_sizes():
    firsts, seconds = zip(*few_rerolls(), strict=True)
    assert len(set(firsts)) == len(set(seconds)) == 32
    sizes = {tuple(map(len, pair)) for pair in few_rerolls()}
    assert sizes == set(product(range(6), repeat=2)) - {(0, 0)}


def test_shuffled_hands_keep_their_dice():
    throws = shuffled(HANDS)
    assert [tuple(sorted(dice)) for dice in throws] == list(HANDS)
    assert sum(dice != sorted(dice) for dice in throws) > 200

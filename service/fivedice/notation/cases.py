"""Test cases for the keyboard game, each chosen to expose a mistake that a program might make."""

from fivedice.dice import spaced
from fivedice.games.one_turn import Turn, judge
from fivedice.notation import dialogue

# Five dice, out of order. The player passes twice, so the other ten values must go unused.
_HANDS = {
    "yahtzee_of_ones": "11111",
    "yahtzee_of_sixes": "66666",
    "large_straight_low": "41532",
    "large_straight_high": "62453",
    "small_straight_stray_six": "63142",
    "small_straight_stray_one": "56143",
    "small_straight_low_first_doubled": "41312",
    "small_straight_low_second_doubled": "24132",
    "small_straight_middle_third_doubled": "45342",
    "small_straight_middle_last_doubled": "52543",
    "small_straight_high_second_doubled": "46534",
    "small_straight_high_last_doubled": "63645",
    "four_of_a_kind_odd_die_low": "44144",
    "four_of_a_kind_odd_die_high": "26222",
    "four_of_a_kind_of_sixes": "66566",
    "full_house_three_low": "13131",
    "full_house_three_high": "62626",
    "three_of_a_kind_low": "14161",
    "three_of_a_kind_middle": "35323",
    "three_of_a_kind_high": "61646",
    "three_of_a_kind_in_a_run_of_three": "45464",
    "chance_two_pairs_odd_die_low": "64346",
    "chance_two_pairs_odd_die_middle": "51315",
    "chance_two_pairs_odd_die_high": "23123",
    "chance_pair_and_a_gap": "13534",
    "chance_pair_and_a_late_gap": "52132",
    "chance_no_four_between_runs": "63152",
    "chance_no_three_between_runs": "46215",
}
_UNUSED = "2651436215"

# The fifteen values, then the positions to replace in each of the two rerolls.
_TURNS = {
    "reroll_first_position": ("532416142536421", "1", "1"),
    "reroll_last_position": ("642531215463346", "5", "5"),
    "reroll_middle_positions": ("165246133542651", "24", "3"),
    "reroll_counts_on_the_sorted_roll": ("654213361245512", "12", ""),
    "reroll_counts_on_the_resorted_roll": ("123466521435162", "1", "1"),
    "reroll_positions_are_not_faces": ("666541236215334", "45", "1"),
    "reroll_positions_in_any_order": ("215645313264125", "513", "42"),
    "reroll_positions_descending": ("341652622513441", "421", "53"),
    "reroll_sorts_only_after_all_are_replaced": ("123456614231552", "12", "123"),
    "reroll_one_of_equal_dice": ("333555212461364", "2", "4"),
    "reroll_four_dice": ("246131562435125", "1245", "2345"),
    "reroll_all_five_twice": ("112466235534256", "12345", "54321"),
    "reroll_after_a_pass": ("412361562234516", "", "5"),
    "reroll_then_a_pass": ("225612246135534", "145", ""),
    "reroll_deals_on_from_the_last_value_used": ("641325612345164", "23", "14"),
    "reroll_breaks_up_a_yahtzee": ("444441625336215", "3", "25"),
    "reroll_breaks_up_a_straight": ("234561616452335", "", "34"),
    "reroll_into_a_yahtzee": ("551255356124463", "12", "1"),
}


def case_files() -> dict[str, str]:
    """The text of each case's three files, by file name: its rolls, its input and its output."""
    files = {}
    turns = {name: (hand + _UNUSED, "", "") for name, hand in _HANDS.items()} | _TURNS
    for name, digits in turns.items():
        rolls, *rerolls = ([int(digit) for digit in part] for part in digits)
        files[f"{name}.txt"] = f"{spaced(rolls)}\n"
        files[f"{name}.in"] = "\n".join([f"{name}.txt", *map(spaced, rerolls), ""])
        files[f"{name}.out"] = _printed(rolls, rerolls)
    return files


def _printed(rolls: list[int], rerolls: list[list[int]]) -> str:
    """What a correct program prints to a pipe, where the answers and their line ends are absent."""
    turn = Turn(rolls)
    text = f"{dialogue.WELCOME}\n{dialogue.WHICH_FILE}"
    for positions in rerolls:
        text += f"{dialogue.roll_lines(turn)[-1]}\n{dialogue.WHICH_DICE}"
        turn.reroll(positions)
    return f"{text}{dialogue.roll_lines(turn)[-1]}\n{dialogue.verdict_line(judge(turn.hand))}\n"

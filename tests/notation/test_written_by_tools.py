"""Files that pandas and NumPy really write. The hands score 25, 30 and 50."""

import io

import numpy as np
import pandas as pd
import pytest

from tests.notation.files import FIVE, ROLLS, points
from tests.support import LUCKY

HANDS = [[3, 3, 3, 5, 5], [1, 2, 3, 4, 4], [6, 6, 6, 6, 6]]
POINTS = [25, 30, 50]
JOINED = [33355, 12344, 66666]
FRAMES = {
    "default names": pd.DataFrame(HANDS),
    "floats": pd.DataFrame(HANDS, columns=FIVE.split(","), dtype=float),
    "lists": pd.DataFrame({"dice": HANDS}),
    "tuples": pd.DataFrame({"dice": map(tuple, HANDS)}),
    "lists of NumPy's integers": pd.DataFrame({"dice": list(map(list, np.array(HANDS)))}),
    "arrays": pd.DataFrame({"game": [1, 2, 3], "dice": list(np.array(HANDS))}),
    "joined": pd.DataFrame({"dice": JOINED, "note": ["a\nb", None, 'c, "d"']}),
}


@pytest.mark.parametrize("index", [True, False])
@pytest.mark.parametrize(
    "dialect", [{}, {"sep": "\t"}, {"sep": "|"}, {"sep": ";", "decimal": ","}], ids=str
)
@pytest.mark.parametrize("frame", FRAMES)
def test_hands_from_pandas(frame, dialect, index):
    assert points(FRAMES[frame].to_csv(index=index, **dialect)) == POINTS


@pytest.mark.parametrize("dialect", [{}, {"sep": ";", "decimal": ","}], ids=str)
def test_a_missing_value_makes_pandas_write_floats(dialect):
    first, missing, last = points(pd.DataFrame({"dice": [33355, None, 66666]}).to_csv(**dialect))
    assert (first, last) == (25, 50)
    assert "Found 0 die values on line 3" in missing


@pytest.mark.parametrize(
    "rerolls",
    [
        {"rerolls": [[[5]], [[1, 2, 3], [3]], []]},
        {"rerolls": [((5,),), ((1, 2, 3), (3,)), None]},
        {"reroll1": [{5}, {1, 2, 3}, set()], "reroll2": [[], [np.int64(3)], []]},
        {"reroll1": [[5], [1, 2, 3], []], "reroll2": [None, 3, None]},
    ],
)
def test_turns_from_pandas(rerolls):
    assert points(pd.DataFrame({"rolls": [LUCKY] * 3, **rerolls}).to_csv()) == [40, 14, 30]


@pytest.mark.parametrize("options", [{"header": False}, {"index_label": False}], ids=str)
def test_an_index_that_the_header_lacks_is_never_read_as_a_die(options):
    turns = pd.DataFrame([LUCKY] * 3, columns=[f"d{n}" for n in range(1, 16)], index=[1, 1, 2])
    errors = points(turns.to_csv(**options))
    assert len(errors) == 3
    assert all("header" in error and " id" in error for error in errors)


def test_rerolls_under_another_name():
    passed, error = points(pd.DataFrame({"rolls": [LUCKY] * 2, "again": [None, 5]}).to_csv())
    assert passed == 30
    assert "--rerolls again" in error


def test_a_merged_header_that_has_been_through_pandas():
    sheet = io.StringIO(f"rolls,Reroll 1,,Reroll 2\n{ROLLS},1,2,3")
    (error,) = points(pd.read_csv(sheet).to_csv())
    assert "column 4, which has no name" in error


@pytest.mark.parametrize("fmt", ["%.18e", "%d", "%3d"])
@pytest.mark.parametrize("delimiter", [" ", ",", "\t"])
def test_hands_from_numpy(delimiter, fmt):
    def saved(rows, header):
        np.savetxt(text := io.StringIO(), rows, fmt, delimiter, header=header, footer="The end")
        return text.getvalue()

    for header in "", FIVE, FIVE.replace(",", " "), "dice from seed 1":
        assert points(saved(HANDS, header)) == POINTS, header
    if (delimiter, fmt) != (" ", "%3d"):  # there, the padding could be empty cells
        with_ids = np.column_stack([[1, 2, 3], HANDS])
        assert points(saved(with_ids, f"id,{FIVE}".replace(",", delimiter))) == POINTS

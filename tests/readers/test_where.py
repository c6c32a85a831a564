"""Filtering rows."""

import numpy as np
import pytest
from readers.helpers import read

from cutline.common.errors import InputError
from cutline.data.roles import Kind

ROWS = {
    "id": ["1", "2", "3", "4"],
    "home country": ["KR", "NA", "", "Korea, North"],
    "amount": ["100", "7.0", "", "007"],
    "day": ["2024-01-31 15:00", "2024-02-01", "", "2023-12-31"],
    "new": ["TRUE", "false", "True", ""],
}
ID = [("id", Kind.NUMBER)]


@pytest.fixture(params=["file", "frame"])
def source(request, write):
    lines = [ROWS, *zip(*ROWS.values(), strict=True)]
    return ROWS if request.param == "frame" else write("\n".join(map(";".join, lines)))


@pytest.mark.parametrize(
    ("where", "ids"),
    [
        ("home country == KR", [1]),
        ("Home Country!='KR'", [2, 3, 4]),
        ("home country = ''", [3]),
        ("home country in NA, 'Korea, North'", [2, 4]),
        ("home country not in (KR, NA, '')", [4]),
        ("amount >= 100", [1]),
        ("amount > -1.5", [1, 2, 4]),
        ("amount == 7", [2]),
        ("amount == 007", [4]),
        ("new == true", [1, 3]),
        (("day <= 2024-01-31", "day >= 2024-01-01"), [1]),
    ],
)
def test_conditions(source, where, ids):
    assert read(source, ID, where=where) == [ids]


@pytest.mark.parametrize(
    ("where", "words"),
    [
        ("amount", "not a condition"),
        ("amount => 5", "not a condition"),
        ("amount > 1 and id < 3", "Repeat --where"),
        ("amount > id", "needs a number"),
        ("amont > 1", "Did you mean 'amount'"),
        ("new > 1", "'TRUE' .*not a number"),
        ("home country == kr", "No row"),
    ],
)
def test_wrong_conditions(source, where, words):
    with pytest.raises(InputError, match=words):
        read(source, ID, where=where)


def test_rows_that_are_left_out_need_not_be_numbers(write):
    path = write("label,score\ntrain,unscored\ntest,0.5\n")
    assert read(path, where=("score > 0", "label == test")) == [["test"], [0.5]]


def test_a_float32_meets_its_own_spelling():
    rows = {"id": [1, 2, 3], "p": np.array([0.7, 0.6, np.nan], np.float32)}
    assert read(rows, ID, where="p >= 0.7") == read(rows, ID, where="p == 0.7") == [[1]]

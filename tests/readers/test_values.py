"""How the text of a cell becomes a number, a category, an identifier or a date."""

from datetime import datetime

import numpy as np
import pytest
from readers.helpers import columns, plain, read, read_all

from cutline.common.errors import InputError
from cutline.data.readers import fetching as readers
from cutline.data.readers.raw_column import RowQuery
from cutline.data.roles import Kind

PAST_THE_SAMPLE = 40_000


@pytest.fixture
def cells(write):
    """Read these cells as one kind of column, from a file with tabs."""

    def read_cells(texts, kind, **options):
        path = write("key\tx\n" + "".join(f"k\t{each}\n" for each in texts))
        return columns(path, [("x", kind)], **options)[0]

    return read_cells


@pytest.mark.parametrize(
    ("texts", "numbers"),
    [
        (["7%", "12.5 %", "0.5"], [0.07, 0.125, 0.5]),
        (["12,5%", "1,5E-3"], [0.125, 0.0015]),
        (["1,234.5", "1,234", "2.5"], [1234.5, 1234, 2.5]),
        (["1.234,5", "1.234", "2,5"], [1234.5, 1234, 2.5]),
        (["1\u00a0234,5", "1'234"], [1234.5, 1234]),
        (["0,125", "1,250"], [0.125, 1.25]),
        (["1.234", "2.345"], [1.234, 2.345]),
        (["\u22120.5", "\uff10.\uff15", "-inf", "", " ", "NaN"], [-0.5, 0.5, -np.inf, *[None] * 3]),
        (["9007199254740993", "-3", ""], [9007199254740993, -3, None]),
        (["$1,234.50", "-$2", "3"], [1234.5, -2, 3]),
        (["1.234,50 €", "0,5€"], [1234.5, 0.5]),
        (["1", "1e30"], [1, 1e30]),
    ],
)
def test_spellings_of_numbers(cells, texts, numbers):
    assert plain(cells(texts, Kind.NUMBER)) == numbers


def test_whole_numbers_are_integers_until_a_fraction_appears(cells):
    assert cells(["1", "2"], Kind.NUMBER).values.dtype == np.int64
    late = cells(["1"] * PAST_THE_SAMPLE + ["0.4", "0.6"], Kind.NUMBER)
    assert late.values[-2:].tolist() == [0.4, 0.6]


def test_a_late_decimal_comma_settles_the_points_above_it(cells):
    assert plain(cells(["1.234"] * PAST_THE_SAMPLE + ["0,5"], Kind.NUMBER))[-2:] == [1234, 0.5]


def test_a_comma_that_could_be_either_needs_the_option(cells):
    with pytest.raises(InputError, match=r"'1,234' in line 2 .*--decimal"):
        cells(["1,234", "5"], Kind.NUMBER)
    assert plain(cells(["1,234", "5"], Kind.NUMBER, decimal=",")) == [1.234, 5]
    assert plain(cells(["1,234", "5"], Kind.NUMBER, decimal=".")) == [1234, 5]


def test_neighbouring_columns_settle_the_decimal_mark(write):
    assert read_all(write("p;n\n0,5;1.234\n0,25;987\n"))["n"] == [1234, 987]
    assert read_all(write("p;n\n0.5;1,234\n0.25;987\n"))["n"] == [1234, 987]


@pytest.mark.parametrize("word", ["NA", "n/a", "#DIV/0!", "high", "1_2", "0x10", "0,5", "3 kg"])
def test_a_late_word_among_numbers_is_named_with_its_line(cells, word):
    with pytest.raises(InputError, match=f"'x' has '{word}' in line 40,002 .*not a number"):
        cells(["0.5"] * PAST_THE_SAMPLE + [word], Kind.NUMBER)


def test_two_currencies_are_not_one_quantity(cells):
    with pytest.raises(InputError, match="one currency"):
        cells(["$5", "€5"], Kind.NUMBER)


def test_a_whole_table_knows_the_same_spellings(write):
    assert read_all(write("a,b,c\n$5,\uff11,$\n$6,2,$$\n")) == {
        "a": [5, 6],
        "b": [1, 2],
        "c": ["$", "$$"],
    }


def test_drop_missing_accepts_markers_but_not_words(cells):
    found = cells(["1", "NA", "#DIV/0!", "2"], Kind.NUMBER, drop_missing=True)
    assert plain(found) == [1, None, None, 2]
    with pytest.raises(InputError, match="'high'"):
        cells(["1", "NA", "high"], Kind.NUMBER, drop_missing=True)


def test_categories_stay_as_typed(cells):
    found = cells(["NA", "007", "7", "Yes", "yes ", "", "e\u0301", "\u00e9"], Kind.CATEGORY)
    assert plain(found) == ["NA", "007", "7", "Yes", "yes", None, "\u00e9", "\u00e9"]
    assert found.levels == ("007", "7", "NA", "Yes", "yes", "\u00e9")


@pytest.mark.parametrize("levels", [1, 5, 300, 12_000])
def test_levels_that_first_appear_late_are_kept_in_order(cells, levels):
    texts = [f"g{index % levels}" for index in range(15_000)] + ["late", "", "G0", "later", "late"]
    assert plain(cells(texts, Kind.CATEGORY)) == [each or None for each in texts]


def test_scores_given_as_labels_are_refused(cells, monkeypatch):
    monkeypatch.setattr(readers, "MOST_LEVELS", 1_000)
    with pytest.raises(InputError, match="too many for labels"):
        cells([index / 7 for index in range(5_000)], Kind.CATEGORY)


def test_identifiers_are_equal_where_the_text_is(cells):
    found = cells(["a", "7", "007", " a", "", "A", "7"], Kind.IDENTIFIER)
    codes = plain(found)
    assert [codes.index(code) for code in codes] == [0, 1, 2, 0, 4, 5, 1]
    assert codes[4] is None
    assert plain(cells(["A", "a"], Kind.IDENTIFIER)) == [codes[5], codes[0]]


def test_identifiers_that_differ_only_in_every_eighth_byte_stay_apart(cells):
    signs = [chr(code) for code in range(48, 123)]
    texts = [f"account{a}account{b}account" for a in signs for b in signs]
    assert len(set(plain(cells(texts, Kind.IDENTIFIER)))) == len(texts)


@pytest.mark.parametrize(
    "texts",
    [
        ["2024-02-01", "2024-01-31"],
        ["2024/2/1", "2024. 1. 31."],
        ["2024년 2월 1일", "20240131"],
        ["01/02/2024", "31.01.2024"],
        ["2/1/2024", "1/31/2024 12:00 AM"],
        ["1 Feb 2024", "January 31, 2024"],
        ["01-Feb-24", "31JAN2024"],
        ["2024-02-01T00:00:00+09:00", "2024-01-31 00:00"],
    ],
)
def test_spellings_of_dates(cells, texts):
    expected = [datetime(2024, 2, 1), datetime(2024, 1, 31), None]
    assert plain(cells([*texts, ""], Kind.DATE)) == expected


@pytest.mark.parametrize(
    ("texts", "words"),
    [
        (["01/01/2024", "01/02/2024"], "'01/02/2024' in line 3 .*--date-order"),
        (["24-01-31"], "--date-order"),
        (["13/01/2024", "01/13/2024"], "'01/13/2024' .*not a date"),
        (["2024-02-30"], "not a date"),
        (["45294"], "day number"),
    ],
)
def test_unclear_dates_are_refused(cells, texts, words):
    with pytest.raises(InputError, match=words):
        cells(texts, Kind.DATE)


def test_date_order_settles_day_and_month(cells):
    texts = ["01/02/2024", "01/02/24"]
    assert plain(cells(texts, Kind.DATE, date_order="dmy")) == [datetime(2024, 2, 1)] * 2
    assert plain(cells(texts, Kind.DATE, date_order="mdy")) == [datetime(2024, 1, 2)] * 2


def test_a_whole_table_has_numbers_only_where_every_cell_is_one(write):
    rows = "1,007,NA,1_2,1\nNA,12,KR,3,2\n" * 2_000 + "2.5,3,KR,4,many\n"
    found = read_all(write("age,zip,country,code,size\n" + rows))
    assert {name: values[:2] for name, values in found.items()} == {
        "age": [1, None],
        "zip": ["007", "12"],
        "country": ["NA", "KR"],
        "code": ["1_2", "3"],
        "size": ["1", "2"],
    }


def test_a_wide_table_with_gaps_is_read_in_one_pass(write, monkeypatch):
    passes, select = [], RowQuery.select
    monkeypatch.setattr(RowQuery, "select", lambda *given: passes.append(1) or select(*given))
    rows = [[f"x{i}" for i in range(60)], ["NA"] * 60, *([f"{n},5"] * 60 for n in range(50))]
    assert read_all(write("\n".join(map(";".join, rows))))["x59"][:3] == [None, 0.5, 1.5]
    assert len(passes) == 3  # the first rows, all rows, and whether the row of gaps is blank


def test_one_column_can_be_read_as_two_kinds(write):
    assert read(write("x\n1.50\n"), [("x", Kind.NUMBER), ("x", Kind.CATEGORY)]) == [[1.5], ["1.50"]]

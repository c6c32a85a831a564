"""Arrays, series and frames."""

from datetime import date, datetime
from decimal import Decimal
from types import SimpleNamespace

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from readers.helpers import plain, read, read_all

from cutline.common.errors import InputError
from cutline.data.readers.arrays import check_indexes, to_column
from cutline.data.roles import Kind

TEXT, WHOLE = ["b", None, " a", "b"], [9007199254740993, None, -1, 5]
ROWS = {"label": ["a", "b", None], "score": [0.5, 2.0, 3.0], "n": [1, 2, 3]}
TABLES = {
    "mapping": lambda: ROWS,
    "pandas": lambda: pd.DataFrame(ROWS),
    "polars": lambda: pl.DataFrame(ROWS),
    "lazy": lambda: pl.LazyFrame(ROWS),
    "arrow": lambda: pa.table(ROWS),
    "duckdb": lambda: duckdb.connect().from_arrow(pa.table(ROWS)),
}


@pytest.mark.parametrize(
    "values",
    [
        TEXT,
        ("b", float("nan"), "a", "b"),
        np.array(["b", "", "a", "b"]),
        np.array([b"b", b"", b"a", b"b"]),
        np.array(["b", "", "a", "b"], np.dtypes.StringDType()),
        np.array(["b", pd.NA, "a", "b"], object),
        np.ma.array(["b", "x", "a", "b"], mask=[0, 1, 0, 0]),
        pd.Series(TEXT),
        pd.Series(TEXT, dtype="string[python]"),
        pd.Series(TEXT, dtype=pd.ArrowDtype(pa.string())),
        pd.Index(TEXT),
        pd.Categorical(TEXT, categories=["unused", "b", " a"]),
        pd.DataFrame({"only": TEXT}),
        pl.Series(TEXT),
        pl.Series(TEXT, dtype=pl.Categorical),
        pa.array(TEXT),
        pa.chunked_array([TEXT[:2], TEXT[2:]]),
        pa.chunked_array([pa.array(part).dictionary_encode() for part in (TEXT[:2], TEXT[2:])]),
    ],
)
def test_text_in_any_container(values):
    column = to_column(values, "labels", Kind.CATEGORY)
    assert (plain(column), column.levels) == (["b", None, "a", "b"], ("a", "b"))
    assert plain(to_column(values, "cluster", Kind.IDENTIFIER)) == [1, None, 0, 1]


@pytest.mark.parametrize(
    "values",
    [
        WHOLE,
        [[each] for each in WHOLE],
        [str(each or "") for each in WHOLE],
        np.ma.array([each or 0 for each in WHOLE], mask=[0, 1, 0, 0]),
        pd.Series(WHOLE, dtype="Int64"),
        pd.Series(WHOLE, dtype="int64[pyarrow]"),
        pd.Categorical(pd.array(WHOLE, dtype="Int64")),
        pl.Series(WHOLE),
        pa.array(WHOLE),
    ],
)
def test_integers_with_gaps_stay_exact(values):
    assert plain(to_column(values, "scores", Kind.NUMBER)) == WHOLE


@pytest.mark.parametrize(
    "values",
    [
        [0.5, None],
        [Decimal("0.5"), pd.NA],
        ["50%", None],
        np.array([0.5, np.nan], ">f8"),
        np.ma.array([0.5, 9], mask=[0, 1]),
        pd.Series([0.5, None], dtype="Float32"),
        pl.Series([0.5, None]),
        pa.array([0.5, None]),
    ],
)
def test_floats_with_gaps(values):
    assert plain(to_column(values, "scores", Kind.NUMBER)) == [0.5, None]


@pytest.mark.parametrize(
    "values",
    [
        [date(2024, 1, 31), None],
        ["31/01/2024", None],
        pd.Series(pd.to_datetime(["2024-01-31 00:00+09:00", None])).dt.as_unit("us"),
        pl.Series([datetime(2024, 1, 31), None]),
    ],
)
def test_dates(values):
    assert plain(to_column(values, "day", Kind.DATE)) == [datetime(2024, 1, 31), None]


def test_a_numeric_array_is_not_copied():
    values = np.ones(3, np.float32)
    assert to_column(values, "scores", Kind.NUMBER).values is values


@pytest.mark.parametrize("dtype", [str, bytes, object])
@pytest.mark.parametrize("levels", [2, 12, 13, 500])
def test_long_text_arrays_with_late_levels(dtype, levels):
    names = [f"class {index}" for index in range(levels)]
    texts = names[:2] * 40_000 + names + ["late"]
    assert plain(to_column(np.array(texts, dtype)[::-1], "y", Kind.CATEGORY)) == texts[::-1]


def test_an_ordered_category_keeps_its_order():
    values = pd.Categorical(["high", "low"], categories=["low", "high"], ordered=True)
    assert to_column(values, "risk", Kind.CATEGORY).levels == ("low", "high")


@pytest.mark.parametrize(
    "make", [list, np.array, pd.DataFrame, pd.Series, pl.Series, pa.array, np.ma.array]
)
def test_several_score_columns(make):
    rows = [[0.25, 0.75], [1.0, 0.0]]
    assert to_column(make(rows), "scores", Kind.NUMBER).values.tolist() == rows
    with pytest.raises(InputError, match="2 columns"):
        to_column(make(rows), "labels", Kind.CATEGORY)


class Tensor:
    """What PyTorch's tensors allow and refuse. PyTorch itself is too large to install for this."""

    __module__ = "torch"
    device = SimpleNamespace(type="cpu")

    def __init__(self, dtype, requires_grad):
        self.dtype, self.requires_grad = dtype, requires_grad

    def detach(self):
        return Tensor(self.dtype, False)

    def float(self):
        return Tensor("torch.float32", self.requires_grad)

    def numpy(self):
        if self.requires_grad or self.dtype == "torch.bfloat16":
            raise TypeError("NumPy cannot take this tensor")
        return np.array([0.5, 0.25], np.float32)


def test_a_tensor_that_needs_gradients():
    tensor = Tensor("torch.bfloat16", requires_grad=True)
    assert plain(to_column(tensor, "scores", Kind.NUMBER)) == [0.5, 0.25]


@pytest.mark.parametrize(
    "values",
    [None, 0.5, "p", {1, 2}, {0: 1}, iter([1]), [[1], [1, 2]], [{}, {}], [1j], np.ones((2, 2, 2))],
)
def test_what_is_not_a_column_is_refused(values):
    with pytest.raises(InputError, match="scores"):
        to_column(values, "scores", Kind.NUMBER)


def test_a_word_among_numbers_is_located():
    with pytest.raises(InputError, match=r"'high' in row 2 \(index 1\)"):
        to_column([0.5, "high"], "scores", Kind.NUMBER)


def test_series_must_share_an_index():
    series = pd.Series([1, 2])
    check_indexes({"labels": series, "scores": series.copy(), "weights": [1, 2]})
    with pytest.raises(InputError, match="labels and scores have different indexes"):
        check_indexes({"labels": series, "scores": series[::-1]})


@pytest.mark.parametrize("library", TABLES)
def test_every_kind_of_table(library):
    assert read_all(TABLES[library]()) == ROWS
    assert read(TABLES[library](), where=("N >= 2", "label != a")) == [["b", None], [2, 3]]


def test_text_in_a_frame_follows_the_rules_for_files():
    found = read_all({"age": ["1", "NA"], "zip": ["007", "12"], 3: [date(2024, 1, 31), None]})
    assert found == {"age": [1, None], "zip": ["007", "12"], "3": [date(2024, 1, 31), None]}


def test_a_relation_runs_once_even_when_it_is_read_twice():
    query = "SELECT 'g' || n AS label, n AS score FROM range(9000) t(n) ORDER BY random()"
    labels, scores = read(duckdb.connect().sql(query))
    assert labels == [f"g{score}" for score in scores]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ({"label": [1], "score": [1, 2]}, "same length"),
        ({"label": [], "score": []}, "no rows"),
        (pd.DataFrame([[1, 2, 3]], columns=["label", "score", "score"]), "2 columns"),
        ([1, 2], "not list"),
    ],
)
def test_a_wrong_table_is_refused(source, words):
    with pytest.raises(InputError, match=words):
        read(source)

"""The short cuts that a file's first rows or bytes allow give what the long way gives."""

import datetime as dt
import unicodedata

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import cutline
from cutline.data.options import ReadOptions
from cutline.data.readers import line_blocks
from cutline.data.readers.guessing.quoting import has_open_quote
from cutline.data.readers.opening import open_source
from cutline.data.roles import Kind

BEYOND_THE_SAMPLE = 2_500


def read(source, name, kind, **options):
    with open_source(source, ReadOptions(**options)) as table:
        return table.read([(name, kind)])[0]


def written(tmp_path, header, rows, end="\n"):
    path = tmp_path / "rows.csv"
    path.write_bytes(end.join([header, *rows, ""]).encode())
    return path


@pytest.mark.parametrize("seed", range(30))
def test_quoted_places_are_those_after_an_odd_number_of_marks(seed):
    rng = np.random.default_rng(seed)
    text = bytes(rng.choice(list(b'"\n\rab,'), rng.integers(1, 400)).tolist())
    bits = np.unpackbits(line_blocks.quoted_places(text).view(np.uint8), bitorder="little")
    assert bits[: len(text)].tolist() == [text[: i + 1].count(b'"') % 2 for i in range(len(text))]
    lines = [each for each in text.splitlines() if seed % 2 or each.count(b'"') % 2 == 0]
    assert has_open_quote(b"\n".join(lines)) == any(each.count(b'"') % 2 for each in lines)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("place", [0, BEYOND_THE_SAMPLE])
def test_a_code_with_an_underscore_is_no_number_wherever_it_stands(
    tmp_path, monkeypatch, end, place
):
    monkeypatch.setattr(line_blocks, "BLOCK_BYTES", 1000)
    rows = [f"{n % 2},{n}.5" for n in range(BEYOND_THE_SAMPLE + 1)]
    rows[place] = "1,1_2"
    with pytest.raises(cutline.InputError, match="1_2"):
        read(written(tmp_path, "is_ill,the_score", rows, end), "the_score", Kind.NUMBER)


def test_many_levels_keep_their_rows_beside_a_filter_and_late_marks(tmp_path):
    rows = np.arange(200_000)
    frame = pd.DataFrame({"city": [f"city {n * n % 997}" for n in rows], "x": rows / 4})
    frame = frame.assign(keep=rows % 3, city=frame.city.mask(rows % 1001 == 0))
    frame.assign(x=frame.x.astype(str).mask(rows == 150_001, "NA")).to_csv(
        path := tmp_path / "cities.csv", index=False
    )
    with open_source(path, ReadOptions(where="keep == 1")) as table:
        city, x, _ = table.read_all()
    kept = frame[frame.keep == 1]
    assert np.array([*city.levels, ""])[city.values].tolist() == kept.city.fillna("").tolist()
    np.testing.assert_array_equal(x.values, kept.x.mask(kept.index == 150_001))


@pytest.mark.parametrize("in_file", [True, False])
@pytest.mark.parametrize(
    ("last", "expected"),
    [
        ("2024-02-29T23:59:01", dt.datetime(2024, 2, 29, 23, 59, 1)),
        ("2024년 3월 5일", dt.datetime(2024, 3, 5)),
        ("2024-03-05 10:00:00+09:00", dt.datetime(2024, 3, 5, 10)),
        ("2023-02-29", None),
        ("infinity", None),
    ],
)
def test_a_late_date_in_another_spelling_is_read_or_named(tmp_path, in_file, last, expected):
    days = [*["2024-01-31"] * BEYOND_THE_SAMPLE, last]
    source = written(tmp_path, "y,day", [f"1,{each}" for each in days])
    source = source if in_file else pd.DataFrame({"day": pd.Categorical(days)})
    if expected is None:
        with pytest.raises(cutline.InputError, match=last):
            read(source, "day", Kind.DATE)
    else:
        found = read(source, "day", Kind.DATE).values.astype("M8[s]").tolist()
        assert found == [*[dt.datetime(2024, 1, 31)] * BEYOND_THE_SAMPLE, expected]


@pytest.mark.parametrize("kind", ["list", "pandas", "polars", "arrow", "half a character"])
def test_very_many_levels_are_tidied_and_sorted_as_a_few_are(kind):
    odd = [" b7 ", "b7", "", None, "\u1112\u1161\u11ab", "한", "😀", "\uffee", "Z"]
    cells = [f"k{n * 7919 % 60_013}" for n in range(60_000)] + odd
    cells += ["\ud800"] * (kind == "half a character")
    values = {"pandas": pd.Series, "polars": pl.Series, "arrow": pa.array}.get(kind, list)(cells)
    column = read({"key": values}, "key", Kind.CATEGORY)
    tidy = [unicodedata.normalize("NFC", (each or "").strip()) for each in cells]
    assert list(column.levels) == sorted(set(tidy) - {""})
    assert [(*column.levels, "")[code] for code in column.values[-200:]] == tidy[-200:]


@pytest.mark.parametrize("in_file", [True, False])
def test_a_key_is_the_same_with_a_point_and_a_zero(tmp_path, in_file):
    keys = ["12", "12.0", "-3.0", "-3", "12.00", "1.2", "a.0", "a", "012", "012.0"]
    source = written(tmp_path, "y,key", [f"1,{each}" for each in keys])
    found = read(source if in_file else {"key": keys}, "key", Kind.IDENTIFIER).values
    assert pd.factorize(found)[0].tolist() == [0, 0, 1, 1, 2, 3, 4, 5, 6, 6]

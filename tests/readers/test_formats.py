"""Parquet, JSON Lines, workbooks, pipes and folders of parts."""

import io
import subprocess
import sys
import tempfile
from datetime import UTC, date, datetime
from decimal import Decimal

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from readers.helpers import LABEL_AND_SCORE, columns, plain, read, read_all

from cutline.common.errors import InputError
from cutline.data.options import ReadOptions
from cutline.data.readers.opening import open_source
from cutline.data.roles import Kind

CSV = "label,score\na,0.5\n"
LINES = '{"label": "a", "score": 1}\n{"score": 0.4, "label": "b"}\n'


def parquet(**named):
    buffer = io.BytesIO()
    pq.write_table(pa.table(named), buffer)
    return buffer.getvalue()


def workbook(**sheets):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(buffer)
    return buffer.getvalue()


def test_parquet_keeps_its_types(write):
    content = parquet(
        nested=[{"score": 1}, {"score": 2}],
        label=[True, None],
        score=pa.array([0.7, None], pa.float32()),
        money=[Decimal("0.10"), Decimal("2.50")],
        when=[datetime(2024, 1, 31, 9, tzinfo=UTC), None],
    )
    requests = [*LABEL_AND_SCORE, ("money", Kind.NUMBER), ("when", Kind.DATE)]
    found = columns(write(content, "a.parquet"), requests)
    assert found[1].values.dtype == np.float32
    assert [plain(each) for each in found] == [
        [True, None],
        [np.float32(0.7), None],
        [0.1, 2.5],
        [datetime(2024, 1, 31, 9), None],
    ]


def test_a_later_part_is_not_cast_to_the_first_part_s_types(write):
    write(parquet(label=["a"], score=[1]), "parts/0.parquet")
    last = write(parquet(score=[0.6], label=["b"]), "parts/2.parquet")
    write(parquet(label=["c"], score=[0.4]), "parts/1.parquet")
    found = columns(last.parent)
    assert plain(found[1]) == [1, 0.4, 0.6]
    assert found[1].locate(2) == f"row 1 of {last}"


@pytest.mark.parametrize(
    "content",
    [
        LINES,
        "\ufeff" + LINES,
        LINES.replace("\n", "\r"),
        LINES.replace("\n", "\r\n \n"),
        LINES.replace("0.4", '"40%"'),
        "[" + LINES.replace("\n", ",\n", 1) + "]",
    ],
)
def test_json_layouts(write, content):
    path = write(content, "a.jsonl")
    assert read(path) == [["a", "b"], [1, 0.4]]
    assert read_all(path) == {"label": ["a", "b"], "score": [1, 0.4]}


def test_a_json_key_may_first_appear_late(write):
    path = write('{"label": "a"}\n' * 3_000 + '{"label": "b", "score": 2}\n', "a.jsonl")
    assert read(path)[1][-2:] == [None, 2]


def test_json_keys_may_differ_only_in_case(write):
    assert read(write('{"label": "a", "Score": 1, "score": 2}\n', "a.jsonl")) == [["a"], [2]]


def test_the_sheet_with_the_columns_is_read_and_its_rows_are_located(write):
    rows = [[], [None, "Title"], [None, "label", "score", "day"]]
    rows += [[None, "a\nb", 1.234, date(2024, 1, 31)], [], [None, "007", 2, datetime(2024, 2, 1)]]
    path = write(workbook(Notes=[["Read me"]], Data=rows), "a.xlsx")
    assert read_all(path) == {
        "label": ["a\nb", "007"],
        "score": [1.234, 2],
        "day": ["2024-01-31", "2024-02-01"],
    }
    assert columns(path)[0].locate(1) == f"row 6 of sheet 'Data' in {path}"


def test_a_cell_merged_downwards_fills_its_rows(tmp_path):
    book = openpyxl.Workbook()
    for row in [[], [None, "label", "score"], [None, "a", 1], [None, None, 2], [None, None, 3]]:
        book.active.append(row)
    book.active.merge_cells("B3:B4")
    book.save(tmp_path / "a.xlsx")
    assert read(tmp_path / "a.xlsx") == [["a", "a", None], [1, 2, 3]]


def test_two_fitting_sheets_need_a_choice(write):
    sheets = {title: [["label", "score"], [title, 1]] for title in ("Train", "Test")}
    path = write(workbook(**sheets), "a.xlsx")
    with pytest.raises(InputError, match=r"'Train' and 'Test'.*--sheet"):
        read(path)
    assert read(path, sheet="test")[0] == read(path, sheet="2")[0] == ["Test"]
    with pytest.raises(InputError, match="Did you mean 'Test'"):
        read(path, sheet="Tests")


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.parquet", parquet(label=["a"], score=[1])[:-9], "cut short"),
        ("a.parquet", parquet(label=["a"], score=[[0.1, 0.9]]), "not a number"),
        ("a.jsonl", LINES * 200 + '{"label": "a", "sc', "line 401"),
        ("a.jsonl", LINES + "\n" + LINES.replace("0.4", '"high"'), "'high' in line 5"),
        ("a.json", '[{"label": "a", "score": 1}, {', "cut short"),
        ("a.jsonl", "", "empty"),
        ("a.xlsx", workbook(S=[["label", "score"], ["a", "#DIV/0!"]]), "'#DIV/0!' in row 2"),
        ("a.xlsx", workbook(S=[["label", "score"]])[:-40], "workbook"),
        ("a.xlsx", workbook(S=[]), "empty"),
    ],
    ids=range(9),
)
def test_a_fault_is_named(write, name, content, words):
    with pytest.raises(InputError, match=words):
        read(write(content, name))


@pytest.mark.parametrize(
    "content",
    [CSV.encode(), b'{"label": "a", "score": 0.5}', parquet(label=["a"], score=[0.5])],
    ids=["csv", "json", "parquet"],
)
def test_standard_input_is_read_and_its_copy_removed(monkeypatch, tmp_path, content):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert read("-") == [["a"], [0.5]]
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["p[1].csv", "p*.csv", "예측 (2)/it's.CSV", "score=0.7/p.csv"])
def test_a_path_means_that_file_alone(write, name):
    write("label,score\nsibling,1\n", "p1.csv")
    assert read(write(CSV, name)) == [["a"], [0.5]]


def test_parts_are_joined_by_name_and_folders_add_columns(write, tmp_path):
    write(CSV, "out/country=KR/score=9/0.csv")
    last = write("score;LABEL\n\n0.25;b\n", "out/country=NA/score=9/0.csv")
    for name in ("_SUCCESS", ".0.csv", "_temporary/0.csv", "country=KR/empty.csv"):
        write("", f"out/{name}")
    expected = {"label": ["a", "b"], "score": [0.5, 0.25], "country": ["KR", "NA"]}
    assert read_all(tmp_path / "out") == read_all(f"{tmp_path}/out/**/0.csv") == expected
    assert columns(tmp_path / "out")[0].locate(1) == f"line 3 of {last}"


def test_parts_with_other_columns_are_refused(write, tmp_path):
    write(CSV, "a.csv")
    write("label,p\na,1\n", "b.csv")
    with pytest.raises(InputError, match="same columns"):
        read(tmp_path)


@pytest.mark.parametrize(("source", "words"), [("no.csv", "no file"), ("s3://b/a.csv", "Download")])
def test_a_source_that_is_not_there(source, words):
    with pytest.raises(InputError, match=words):
        read(source)


@pytest.mark.parametrize(
    "option", [{"encoding": "hex"}, {"decimal": ";"}, {"memory": "lots"}, {"date_order": "d"}]
)
def test_a_wrong_option_is_refused(option):
    with pytest.raises(InputError, match=next(iter(option.values()))):
        ReadOptions(**option)


def test_a_relation_has_the_same_rows_as_reading(write):
    text = "label;score;n;keep\n a;0,5;9007199254740993;1\r\n\nb;NA;;1\n \nc;word;3;0\n"
    options = ReadOptions(where=("keep != 0",), drop_missing=True, memory="200MB")
    with open_source(write(text), options) as table:
        relation = table.relation([*LABEL_AND_SCORE, ("n", Kind.NUMBER)])
        assert relation.columns == ["c0", "c1", "c2"]
        assert relation.fetchall() == [("a", 0.5, 9007199254740993), ("b", None, None)]
        assert table.locate(1).startswith("line 4 of")
        setting = "SELECT current_setting('autoinstall_known_extensions')"
        assert table.connection.sql(setting).fetchall() == [(False,)]
    assert not table.scratch.exists()


def test_ctrl_c_in_a_query_is_a_keyboard_interrupt(write):
    program = """
import _thread, sys, threading
from cutline.data.options import ReadOptions
from cutline.data.readers.opening import open_source
try:
    with open_source(sys.argv[1], ReadOptions()) as table, table.guard():
        threading.Timer(0.1, _thread.interrupt_main).start()
        table.connection.sql("SELECT max(hash(i)) FROM range(10000000000000) t(i)").fetchall()
except KeyboardInterrupt:
    print(table.scratch.exists())
"""
    command = [sys.executable, "-c", program, write(CSV)]
    assert subprocess.check_output(command, text=True, timeout=20) == "False\n"


def test_rows_are_estimated_from_the_size(write):
    with open_source(write(CSV + "a,0.5\n" * 50_000), ReadOptions()) as table:
        assert table.estimated_rows() == pytest.approx(50_000, rel=0.05)


def test_heavy_libraries_stay_unloaded(write):
    program = """
import sys
from cutline.data.roles import Kind
import cutline.data.readers.arrays
from cutline.data.options import ReadOptions
from cutline.data.readers.opening import open_source
assert "duckdb" not in sys.modules
with open_source(sys.argv[1], ReadOptions(where=("score > 0",))) as table:
    table.read([("day", Kind.DATE), ("label", Kind.IDENTIFIER)]), table.read_all()
print(sorted({"pandas", "pyarrow", "polars", "narwhals", "scipy"} & set(sys.modules)))
"""
    path = write("label,score,day\na,5%,2024-01-31\n,1,\n")
    assert subprocess.check_output([sys.executable, "-c", program, path], text=True) == "[]\n"

"""Copying a table with columns added."""

import gzip
import json

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from cutline import Rule
from cutline.common.errors import InputError
from cutline.data.columns import Column
from cutline.data.options import ReadOptions
from cutline.data.roles import Kind
from cutline.data.writers import rewrite

CSV = ',Zip,score,note\n0,007,1.10," a, ""b""\nc"\n1,NA,0.20,=1+1\n2,,,\n'
DECIDED = ',Zip,score,note,predicted\n0,007,1.10," a, ""b""\nc",yes\n1,NA,0.20,=1+1,no\n2,,,,\n'


def decide(columns, classes=("no", "yes")):
    (score,) = columns
    codes = (score.values >= 0.5).astype(np.int8)
    if (missing := score.missing()) is not None:
        codes[missing] = -1
    return {"predicted": Column("predicted", codes, classes)}


def apply(source, output, compute=decide, **options):
    requests = [("score", Kind.NUMBER)]
    return rewrite.add_columns(source, output, ReadOptions(**options), requests, compute)


def test_every_cell_stays_as_it_was(write, tmp_path, capsys):
    assert apply(write(CSV), tmp_path / "out.csv") == 3
    assert (tmp_path / "out.csv").read_text() == DECIDED
    apply(write(CSV), tmp_path / "out.csv.gz")
    assert gzip.decompress((tmp_path / "out.csv.gz").read_bytes()).decode() == DECIDED
    apply(write(CSV), None)
    assert capsys.readouterr().out == DECIDED


def test_a_spreadsheet_s_file_keeps_its_semicolons_and_opens_again(write, tmp_path):
    path = write("Title\r\n지역;score\r\n서울;0,70\r\n;\r\n".encode("cp949"))
    apply(path, tmp_path / "out.csv", encoding="cp949")
    written = (tmp_path / "out.csv").read_bytes().decode()
    assert written == "\ufeff지역;score;predicted\n서울;0,70;yes\n;;\n"


def test_json_objects_keep_their_own_text(write, tmp_path):
    lines = ['{"score": 1.10, "tags": {"a": [1]}}'] * 300 + ['{"score": 0, "late": "007"}', "{}"]
    path = write("\n".join(lines), "in.jsonl")
    apply(path, tmp_path / "out.jsonl")
    written = (tmp_path / "out.jsonl").read_text().splitlines()
    assert written[0] == '{"score": 1.10, "tags": {"a": [1]},"predicted":"yes"}'
    assert list(map(json.loads, written[-2:])) == [
        {"score": 0, "late": "007", "predicted": "no"},
        {"predicted": None},
    ]
    apply(path, tmp_path / "out.tsv")
    assert (tmp_path / "out.tsv").read_text().splitlines()[-2] == "0\t\t007\tno"


def test_parquet_keeps_its_types(tmp_path):
    table = pa.table({"score": pa.array([0.7], pa.float32()), "tags": [[1, 2]], 'a"b': ["007"]})
    pq.write_table(table, tmp_path / "in.parquet")
    apply(tmp_path / "in.parquet", tmp_path / "out.parquet")
    assert pq.read_table(tmp_path / "out.parquet").equals(
        table.append_column("predicted", [["yes"]])
    )


def test_batches_are_bounded_and_rows_stay_together(write, tmp_path, monkeypatch):
    monkeypatch.setattr("cutline.data.writers.added_columns.BATCH_CELLS", 70_000)
    sizes = []

    def double(columns):
        sizes.append(len(columns[0]))
        assert columns[0].locate(0).startswith(f"line {columns[0].values[0] + 2:,} ")
        return {"twice": Column("twice", columns[0].values * 2)}

    path = write("score\n" + "".join(f"{number}\n" for number in range(200_000)))
    assert apply(path, tmp_path / "out.csv", double, where="score >= 10") == 199_990
    assert sizes == [70_000, 70_000, 59_990]
    written = (tmp_path / "out.csv").read_text().splitlines()[1:]
    assert written == [f"{number},{number * 2}" for number in range(10, 200_000)]


def test_a_table_with_no_header_gets_none(write, tmp_path):
    rule = Rule(0.5, score="2")
    rule.apply_to_file(source := write(",\na,0.1\nb,0.9\n"), tmp_path / "out.csv", header=False)
    assert (tmp_path / "out.csv").read_text() == ",,\na,0.1,0\nb,0.9,1\n"
    with pytest.raises(InputError, match="not overwritten"):
        rule.apply_to_file(source, tmp_path / "out.csv", header=False)


def test_a_class_name_does_not_run_as_a_formula(write, capsys):
    apply(write("score\n1\n"), None, lambda columns: decide(columns, ("no", "=cmd()")))
    assert capsys.readouterr().out == "score,predicted\n1,'=cmd()\n"


@pytest.mark.parametrize(
    ("content", "output", "words"),
    [
        ("score,Predicted\n1,a\n", "out.csv", "already a column 'Predicted'"),
        ("score\n1\n", "rows.csv", "is an input"),
        ("score\n1\n", "out.doc", "End its name"),
        ("score\n1\nhigh\n", "out.csv", "'high' in line 3"),
        ("score,x\n1,2\n3\n", "out.parquet", "line 3"),
        ("score\n", "out.csv", "no rows"),
    ],
)
def test_a_refusal_writes_nothing(write, tmp_path, content, output, words):
    path = write(content)
    with pytest.raises(InputError, match=words):
        apply(path, tmp_path / output)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == content


def test_an_interruption_leaves_the_earlier_output(write, tmp_path):
    def interrupt(columns):
        raise KeyboardInterrupt

    earlier = write(DECIDED, "out.csv")
    with pytest.raises(KeyboardInterrupt):
        apply(write(CSV), earlier, interrupt)
    assert earlier.read_text() == DECIDED
    assert len(list(tmp_path.iterdir())) == 2

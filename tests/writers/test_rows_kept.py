"""Every row that goes into `apply` comes out, in its place and with its cells."""

import csv
import json
import random

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import cutline
from cutline import InputError, Rule

RULE = Rule(0.5, positive="yes", negative="no", score="s")
FORMATS = ("csv", "tsv", "parquet", "jsonl")
SCORES = {"0.10": "no", "0.5": "yes", "0.90": "yes", None: None}
TEXTS = ["007", "NA", "a,b", 'say "x"', "two\nlines", "tab\there", " pad ", "=1+1", "서울", None]


def save(rows, path):
    if path.suffix == ".parquet":
        schema = pa.schema(dict.fromkeys(rows[0], pa.string()))
        pq.write_table(pa.Table.from_pylist(rows, schema), path, row_group_size=7)
    elif path.suffix == ".jsonl":
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    else:
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, rows[0], delimiter="\t" if path.suffix == ".tsv" else ",")
            writer.writeheader()
            writer.writerows(rows)


def load(path):
    if path.suffix == ".parquet":
        return pq.read_table(path).to_pylist()
    with path.open(encoding="utf-8", newline="") as file:
        if path.suffix == ".jsonl":
            return list(map(json.loads, file))
        rows = csv.DictReader(file, delimiter="\t" if path.suffix == ".tsv" else ",")
        return [{name: cell or None for name, cell in row.items()} for row in rows]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("written", FORMATS)
@pytest.mark.parametrize("read", FORMATS)
def test_the_rows_that_go_in_come_out(tmp_path, read, written, seed):
    draw = random.Random(f"{read} {written} {seed}")
    others = ["a", "b"][: seed % 3]
    rows = [
        {**{name: draw.choice(TEXTS) for name in others}, "s": draw.choice([*SCORES])}
        for _ in range(draw.randint(5, 40))
    ]
    for place in (0, 3, len(rows) + 2)[seed // 3 :]:
        rows.insert(place, dict.fromkeys(rows[0]))
    save(rows, source := tmp_path / f"in.{read}")
    output = tmp_path / f"out.{written}"
    lacks_score = [row for row in rows if row["s"] is None]
    is_refused = read in ("parquet", "jsonl") or any(any(row.values()) for row in lacks_score)
    if is_refused:
        with pytest.raises(InputError, match="--drop-missing"):
            RULE.apply_to_file(source, output)
    assert RULE.apply_to_file(source, output, drop_missing=is_refused) == len(rows)
    assert load(output) == [row | {"predicted": SCORES[row["s"]]} for row in rows]


@pytest.mark.parametrize(
    "text", [pd.DataFrame({"s": [0.1, np.nan, 0.9]}).to_csv(index=False), "s\n0.1\n\n0.9\n"]
)
def test_a_lone_empty_score_keeps_its_place(tmp_path, capsys, text):
    (source := tmp_path / "in.csv").write_text(text)
    RULE.apply_to_file(source, None)
    assert capsys.readouterr().out.replace('""', "") == "s,predicted\n0.1,no\n,\n0.9,yes\n"


def test_float16_scores_meet_the_threshold_as_such(tmp_path, capsys):
    pq.write_table(pa.table({"s": np.float16([0.1, 0.0999])}), source := tmp_path / "in.parquet")
    Rule(0.1, score="s").apply_to_file(source, None)
    assert [line[-1] for line in capsys.readouterr().out.splitlines()[1:]] == ["1", "0"]


def test_a_model_leaves_whole_batches_of_empty_rows_empty(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("cutline.data.writers.added_columns.BATCH_CELLS", 4)
    x = np.arange(60.0)
    model = cutline.train(
        {"x": x % 31, "g": ["a", "b"] * 30, "y": x % 31 > 15}, "y", model="lda"
    ).model
    (source := tmp_path / "in.csv").write_text("x,g\n,\n,\n30,a\n,\n,\n,\n")
    assert model.apply_to_file(source, None) == 6
    lines = capsys.readouterr().out.splitlines()[1:]
    assert [line.rpartition(",")[2] for line in lines] == ["", "", "True", "", "", ""]


@pytest.mark.parametrize("form", ["csv", "parquet"])
def test_thousands_of_columns_need_no_budget(tmp_path, form):
    rows = [{"s": "0.5", **{f"c{i}": "x" for i in range(5_000)}}] * 3
    save(rows, source := tmp_path / f"in.{form}")
    RULE.apply_to_file(source, output := tmp_path / f"out.{form}")
    assert load(output) == [row | {"predicted": "yes"} for row in rows]


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize(
    ("name", "in_a_sheet"),
    [("+ve", "'+ve"), ("@a", "'@a"), ("-1", "-1"), ("+1.5", "+1.5"), ("-", "-"), ("A+", "A+")],
)
def test_only_a_formula_in_a_spreadsheet_s_format_is_guarded(tmp_path, form, name, in_a_sheet):
    save([{"s": "1", "note": "+ve"}], source := tmp_path / "in.csv")
    Rule(0.5, positive=name, score="s").apply_to_file(source, output := tmp_path / f"out.{form}")
    expected = in_a_sheet if form in ("csv", "tsv") else name
    assert load(output) == [{"s": "1", "note": "+ve", "predicted": expected}]

"""Every row that goes into `apply` comes out, in its place and with its cells."""

import csv
import json
import random

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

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
    with pytest.raises(InputError, match="--drop-missing"):
        RULE.apply_to_file(source, output)
    assert RULE.apply_to_file(source, output, drop_missing=True) == len(rows)
    assert load(output) == [row | {"predicted": SCORES[row["s"]]} for row in rows]


@pytest.mark.parametrize(
    "text", [pd.DataFrame({"s": [0.1, np.nan, 0.9]}).to_csv(index=False), "s\n0.1\n\n0.9\n"]
)
def test_a_lone_empty_score_keeps_its_place(tmp_path, capsys, text):
    (source := tmp_path / "in.csv").write_text(text)
    with pytest.raises(InputError, match="line 3"):
        RULE.apply_to_file(source, None)
    RULE.apply_to_file(source, None, drop_missing=True)
    assert capsys.readouterr().out == "s,predicted\n0.1,no\n,\n0.9,yes\n"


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

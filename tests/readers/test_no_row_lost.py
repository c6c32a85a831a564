"""The rows that go in are the rows that are used, plus those that are reported as dropped."""

import csv
import gzip
import io
import json
import random

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from readers.helpers import read, read_all
from readers.test_formats import parquet, workbook
from sklearn.metrics import roc_auc_score

import cutline
from cutline import InputError
from cutline.cli.main import run
from cutline.data.roles import Kind

NAMES = ("y", "s", "note")
NOTES = ['"open', 'shut"', "a,b", "x\ny", "tab\there", "back\\", "한글", "plain", None]
BUDGETS = [None, "1KB"]
CSV = "label,score\na,0.5\n"


def by_name(rows):
    return {name: [row[i] for row in rows] for i, name in enumerate(NAMES)}


def delimited(rows, separator=",", names=(NAMES,)):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([*names, *rows])
    return text.getvalue()


def objects(rows):
    return [{k: v for k, v in zip(NAMES, row, strict=True) if v is not None} for row in rows]


def lines(rows):
    return "".join(json.dumps(each) + "\n" for each in objects(rows))


def folder(rows, write):
    write(delimited(rows[:2]), "out/_day=1/000000_0")
    write(gzip.compress(b""), "out/_day=1/empty.csv.gz")
    return write(delimited(rows[2:]), "out/_day=2/part.csv").parents[1]


SOURCES = {
    "csv": lambda rows, write: write(delimited(rows)),
    "tsv": lambda rows, write: write(delimited(rows, "\t"), "a.tsv"),
    "xlsx": lambda rows, write: write(workbook(S=[NAMES, *rows]), "a.xlsx"),
    "parquet": lambda rows, write: write(parquet(**by_name(rows)), "a.parquet"),
    "json lines": lambda rows, write: write(lines(rows), "a.jsonl"),
    "json array": lambda rows, write: write(json.dumps(objects(rows)), "a.json"),
    "folder": folder,
    "relation": lambda rows, _: duckdb.from_arrow(pa.table(by_name(rows))),
    "pandas": lambda rows, _: pd.DataFrame(by_name(rows)),
    "polars": lambda rows, _: pl.DataFrame(by_name(rows)),
    "arrow": lambda rows, _: pa.table(by_name(rows)),
}


@pytest.mark.parametrize("memory", BUDGETS)
@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("seed", range(3))
def test_every_row_is_used_or_counted_as_dropped(write, seed, source, memory):
    rng = random.Random(seed)

    def row():
        cells = rng.randrange(2), rng.random(), rng.choice(NOTES)
        chance = rng.choice([0, 0, 0, 0.5, 1])
        return [None if rng.random() < chance else each for each in cells]

    rows = [[0, 0.25, "a"], [1, 0.5, "b"], *(row() for _ in range((30, 90, 400)[seed]))]
    rows += [[None] * 3] * (source != "xlsx") or [[1, 0.75, "c"]]  # a sheet ends with its last cell
    whole = [each[:2] for each in rows if None not in each[:2]]
    data = SOURCES[source](rows, write)
    found = cutline.evaluate("y", "s", data=data, drop_missing=True, memory=memory).to_dict()
    assert (found["rows"], found["dropped"]) == (len(whole), len(rows) - len(whole))
    expected = roc_auc_score(*zip(*whole, strict=True))
    assert found["metrics"]["roc_auc"]["value"] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        ('score\n0.1\n""\n\n0.9\n""\n', [0.1, None, None, 0.9, None]),
        ('score\r\n0.1\n""\n\n0.9\n""\n', [0.1, None, None, 0.9, None]),
        ("a,score\n,\n1,0.1\n\n \n,\n1,0.9\n\n,\n", [None, 0.1, None, 0.9, None]),
    ],
)
def test_an_empty_row_is_spacing_unless_gaps_are_expected(write, text, scores):
    asked = write(text), [("score", Kind.NUMBER)]
    assert read(*asked) == [[0.1, 0.9]]
    assert read(*asked, drop_missing=True) == [scores]


@pytest.mark.parametrize("memory", BUDGETS)
@pytest.mark.parametrize(
    ("separator", "first"), [("\t", 30), ("\t", 900), ("|", 900), (",", 30), (",", 900), (";", 900)]
)
def test_stray_quotes_do_not_swallow_rows(write, separator, first, memory):
    notes = {first: '"open', first + 140: 'shut"'}
    rows = [NAMES, *((str(i % 2), f"0.{i}", notes.get(i, "x")) for i in range(1_200))]
    path = write("".join(separator.join(row) + "\n" for row in rows))
    with pytest.raises(InputError, match=f"line {first + 2} .* on to line {first + 142:,}"):
        cutline.evaluate("y", "s", data=path, memory=memory)


def test_two_joined_rows_are_refused_and_a_cell_of_several_lines_is_not(write):
    with pytest.raises(InputError, match="runs on to line 3"):
        read_all(write('y,s,note\n1,0.5,"hi\n0,0.25,bye"\n1,0.75,x\n'))
    for separator, note in (("\t", "def f():\n\t\ta\n\t\tb"), (",", "Flat 1\n2, High St, Leeds")):
        assert read_all(write(delimited([(1, 0.5, note)], separator)))["note"] == [note]


@pytest.mark.parametrize("before", [0, 300])
def test_sparks_escaped_quotes(write, before):
    cells = {r'"say \"hi\", ok"': 'say "hi", ok', r'"5\""': '5"', r"C:\x": r"C:\x"}
    text = "label,score\n" + "a,1\n" * before + "".join(f"{each},1\n" for each in cells)
    assert read(write(text))[0] == ["a"] * before + list(cells.values())


def test_sparks_escapes_in_the_first_row_of_a_file_with_no_header(write):
    path = write('1,0.9,"say \\"hi\\", ok"\n0,0.1,a\n1,0.8,b\n')
    assert read_all(path, header=False)["3"] == ['say "hi", ok', "a", "b"]


def test_a_backslash_before_a_closing_quote_stays_in_standard_csv(write):
    assert read(write('label,score\r\n"C:\\",1\n"b",2\n'))[0] == ["C:\\", "b"]


@pytest.mark.parametrize(
    "text",
    [
        "48, clerk, 25.4, low\n58, nurse, 34.4, high\n21, baker, 28.1, low\n",
        "Ada,0.5\nBob,0.25\n",
        "ham\tSee you\nspam\tWin now\nham\tOK\n",
        "0,1\n1,1\n0,0\n",
        "Bob,35,36\nAda,35,20\nCy,41,36\n",
    ],
)
def test_a_first_row_of_data_is_not_taken_for_names(write, text):
    path = write(text)
    with pytest.raises(InputError, match=r"no header.*--no-header"):
        read_all(path)
    found = read_all(path, header=False)
    assert (list(found)[:2], len(found["1"])) == (["1", "2"], text.count("\n"))
    assert {len(each) for each in read_all(path, header=True).values()} == {text.count("\n") - 1}


def test_either_flag_settles_a_doubtful_first_row(write, capsys):
    path = write("land,2000,2010\nKR,1,5\nJP,2,7\nDE,4,6\n")
    assert run(["describe", str(path)]) == 2
    for flag, rows in (("--header", 3), ("--no-header", 4)):
        assert run(["describe", str(path), flag, "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["rows"] == rows


@pytest.mark.parametrize("names", ["label,0,1", "name,2023,2024", "0,1,2"])
def test_numbers_in_series_are_names(write, names):
    assert list(read_all(write(f"{names}\na,0.5,0.5\nb,0.25,0.75\n"))) == names.split(",")


@pytest.mark.parametrize("memory", BUDGETS)
@pytest.mark.parametrize("form", [",", " ", "\x01", "marked", "xlsx"])
def test_no_header_keeps_the_first_row(write, form, memory):
    rows = [(1, 0.9), (0, 0.1), (0, 0.7)] * 20
    text = delimited(rows, form if len(form) == 1 else ",", ())
    path = write({"xlsx": workbook(S=rows), "marked": "\ufeff" + text}.get(form, text))
    found = cutline.evaluate("1", "2", data=path, header=False, memory=memory)
    assert found.confusion.to_dict() == {"tp": 20, "fp": 20, "fn": 0, "tn": 20}


@pytest.mark.parametrize("source", ["parquet", "json lines", "relation", "pandas", "arrays"])
def test_no_header_is_refused_where_it_has_no_effect(write, source):
    given = {"labels": [0, 1], "scores": [0.1, 0.9]}
    if source != "arrays":
        given = {"labels": "y", "scores": "s", "data": SOURCES[source]([(1, 0.5, "a")], write)}
    with pytest.raises(InputError, match="has no effect on"):
        cutline.evaluate(**given, header=False)


def test_savetxt_header_late_cell_and_arff(write):
    assert read(write("# label score\n0 0.5\n1 0.25\n")) == [[0, 1], [0.5, 0.25]]
    late = "label,score,,\n" + "a,1,,\n" * 300 + "b,2,,recheck\n"
    assert read(write(late))[1] == [1] * 300 + [2]
    with pytest.raises(InputError, match="Weka"):
        read(write("% run 1\n@relation run\n@attribute label {a,b}\n@data\na,1\n"))


@pytest.mark.parametrize("given", ["t", "t/data", "t/**/*.csv", "t/data/*.csv"])
@pytest.mark.parametrize(
    ("log", "name"),
    [
        ("_delta_log/0.json", "Delta"),
        ("metadata/v1.metadata.json", "Iceberg"),
        (".hoodie/x", "Hudi"),
    ],
)
def test_a_table_with_a_log_is_refused_by_name(write, tmp_path, log, name, given):
    write("{}", f"t/{log}")
    write(CSV, "t/data/0.csv")
    with pytest.raises(InputError, match=f"{name} table.*data="):
        read(f"{tmp_path}/{given}")


def test_a_folder_skips_only_what_is_not_data(write, tmp_path):
    write(CSV, "out/day=1/000000_0")
    write(workbook(S=[("label", "score"), ("b", 1)]), "out/day=2/a.xlsm")
    (tmp_path / "out/day=3").symlink_to(write(CSV, "elsewhere/a.csv").parent)
    write("Notes", "out/README")
    assert read_all(tmp_path / "out")["day"] == [1, 2, 3]
    for name in ("a.orc", "a.csv.bak", "_more.csv"):
        odd = write(CSV, f"out/{name}")
        with pytest.raises(InputError, match=f"{name} may be part of the table"):
            read_all(tmp_path / "out")
        odd.unlink()
    for target, words in (("day=1", "count twice"), (".", "holds it"), ("gone", "to nothing")):
        (link := tmp_path / "out/latest").symlink_to(target)
        with pytest.raises(InputError, match=words):
            read_all(tmp_path / "out")
        link.unlink()


def test_json_parts_may_omit_keys_or_be_empty(write, tmp_path):
    write('{"label": "a"}\n', "out/0.json")
    write(gzip.compress(b""), "out/1.json.gz")
    write('{"score": 0.5, "label": "b"}\n', "out/2.json")
    assert read(tmp_path / "out") == [["a", "b"], [None, 0.5]]

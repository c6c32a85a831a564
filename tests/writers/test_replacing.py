"""An output replaces only a writable file of its own kind, under a name of its own format."""

import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import cutline

ROWS = "y,s\n0,0.1\n1,0.4\n0,0.5\n1,0.9\n"
GIVEN = ("in.csv", "--label", "y", "--score", "s")
CHOOSE, APPLY = ("choose", *GIVEN, "--maximize", "f1"), ("apply", "rule.json", "in.csv")
PLOT, SWEEP, REPORT = ("plot", "roc", *GIVEN), ("sweep", *GIVEN), ("report", *GIVEN)
OUTPUTS = [
    (CHOOSE, "out.json", '{"rule": {"format": "cutline-rule"}}'),
    (CHOOSE, "out", ROWS),
    (SWEEP, "out.csv", ROWS),
    (SWEEP, "out.csv.gz", ROWS),
    (REPORT, "out.html", "<!doctype html>\n<title>Mine</title>"),
    (PLOT, "out.png", "\x89PNG\r\n"),
    (PLOT, "out.svg", "<svg></svg>"),
    (PLOT, "out.pdf", "%PDF-1.4\n"),
    (APPLY, "out.csv", ROWS),
    (APPLY, "out.tsv.gz", ROWS),
    (APPLY, "out.jsonl", '{"y": 1}\n'),
    (APPLY, "out.parquet", ROWS),
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.csv").write_text(ROWS)
    cutline.Rule(0.5, score="s").save("rule.json")


@pytest.mark.parametrize(("command", "name", "unrelated"), OUTPUTS)
def test_only_an_earlier_output_is_replaced(cli, command, name, unrelated):
    (path := Path(name)).write_bytes(unrelated.encode())
    status, _, error = cli(*command, "-o", name)
    assert (status, "not overwritten" in error, path.read_bytes()) == (2, True, unrelated.encode())
    path.write_bytes(b"")  # as mktemp leaves it
    assert [cli(*command, "-o", name)[0] for _ in range(2)] == [0, 0]
    path.chmod(0o444)
    status, _, error = cli(*command, "-o", name)
    assert (status, "read-only" in error) == (2, True)


def test_another_parquet_table_stays():
    pd.read_csv("in.csv").to_parquet("other.parquet")
    with pytest.raises(cutline.InputError, match="last column is 'predicted'"):
        cutline.Rule.load("rule.json").apply_to_file("in.csv", "other.parquet")


@pytest.mark.parametrize(
    ("command", "name", "advice"),
    [
        (REPORT, "f.docx", ".html"),
        (REPORT, "f.PDF", ".html"),
        (SWEEP, "f.parquet", ".csv"),
        (SWEEP, "f.tsv.gz", ".csv"),
        (CHOOSE, "f.csv", ".json"),
        (CHOOSE, "f.json.gz", ".json"),
    ],
)
def test_another_format_s_ending_is_refused_before_any_reading(cli, command, name, advice):
    Path("in.csv").unlink()
    status, _, error = cli(*command, "-o", name)
    assert (status, f"End the name with {advice}." in error) == (2, True)


def test_the_library_refuses_alike():
    result = cutline.evaluate([0, 1], [0.1, 0.9])
    for write in (result.report, result.sweep().to_csv, cutline.Rule(0.5).save):
        with pytest.raises(cutline.InputError, match="End the name"):
            write("f.xlsx")
    assert not Path("f.xlsx").exists()


@pytest.mark.parametrize("command", [CHOOSE, (*APPLY, "--column", "again")])
def test_the_file_behind_standard_input_is_an_input(command):
    arguments = ["-" if each == "in.csv" else each for each in command]
    with Path("in.csv").open() as rows:
        run = subprocess.run(
            [sys.executable, "-m", "cutline", *arguments, "-o", "in.csv"],
            stdin=rows,
            capture_output=True,
        )
    assert (run.returncode, b"is an input" in run.stderr) == (2, True)
    assert Path("in.csv").read_text() == ROWS

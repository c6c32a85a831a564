import csv
import io
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import brute
import numpy as np
import pandas as pd
import pytest

import cutline
from cutline.cli.main import _COMMANDS
from cutline.metrics.catalogue import NAMED

LABELS, SCORES = brute.binormal(500, gap=2)
COLUMNS = ("--label", "y", "--score", "p")
PROGRAM = (sys.executable, "-m", "cutline")


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    frame = {
        "id": [f"{row:04}" for row in range(500)],
        "y": np.where(LABELS, "Yes", "No"),
        "p": SCORES,
    }
    frame |= {
        "margin": SCORES - 0.5,
        "old": (SCORES + SCORES[::-1]) / 2,
        "shop": ["[bold]a", "\x1b[2J"] * 250,
    }
    pd.DataFrame(frame).to_csv("t.csv", index=False)
    return "t.csv"


def test_the_main_job(cli, shared):
    status, out, _ = cli(
        "evaluate",
        shared / "data/worked/pima_logreg_156.csv",
        "--label",
        "label",
        "--score",
        "score",
    )
    assert status == 0
    for text in (
        "TN 90",
        "FP 10 (type I error)",
        "FN 21 (type II error)",
        "TP 33",
        "0.7987",
        "0.6494",
    ):
        assert text in out
    assert all(figure in out for figure in ("0.7674", "0.6111", "0.6804", "0.8433"))


def test_json_is_the_librarys_record(cli, table):
    _, out, _ = cli(
        "evaluate",
        table,
        *COLUMNS,
        "--by",
        "shop",
        "--prevalence",
        "5%",
        "--fn-cost",
        "-2",
        "--json",
    )
    expected = cutline.evaluate("y", "p", data=table, by="shop", prevalence=0.05, fn_cost=-2)
    assert json.loads(out) == expected.to_dict()


def test_users_text_stays_text(cli, table):
    _, out, _ = cli("evaluate", table, *COLUMNS, "--by", "shop")
    assert "[bold]a" in out
    assert "\x1b" not in out
    assert (
        "\\[bold\\]a"
        in cli("check", table, *COLUMNS, "--by", "shop", "--require", "f1>=0.1", "--markdown")[1]
    )
    page = cutline.evaluate(["<img src=x>", "b"], [1, 0], positive="b")._repr_html_()
    assert "&lt;img src=x&gt;" in page
    assert "<img" not in page


def test_sweep_takes_negative_thresholds_and_writes_every_digit(cli, table):
    _, out, _ = cli(
        "sweep", table, "--label", "y", "--score", "margin", "--thresholds", "-0.25,0", "--csv"
    )
    assert [int(row["tp"]) for row in csv.DictReader(io.StringIO(out))] == [
        brute.counts(LABELS, SCORES, cut)["tp"] for cut in (0.25, 0.5)
    ]
    cli("sweep", table, *COLUMNS, "-o", "all.csv")
    rows = list(csv.DictReader(io.StringIO(Path("all.csv").read_text())))
    assert [float(row["threshold"]) for row in rows] == [*sorted(SCORES), np.inf]
    assert rows[-1]["precision"] == ""


def test_choose_apply_and_test_a_rule(cli, table):
    status, out, _ = cli(
        "choose", table, *COLUMNS, "--require", "precision >= 0.7", "-o", "r.json", "--json"
    )
    chosen = json.loads(out)
    assert status == 0
    assert cli("apply", "r.json", table, "-o", "out.csv")[0] == 0
    lines = [line.rpartition(",") for line in Path("out.csv").read_text().splitlines()]
    assert [line[0] for line in lines] == Path(table).read_text().splitlines()
    assert [line[2] for line in lines[1:]] == np.where(
        chosen["threshold"] <= SCORES, "Yes", "No"
    ).tolist()
    tested = json.loads(cli("evaluate", table, "--label", "y", "--rule", "r.json", "--json")[1])
    assert tested["confusion"] == chosen["observed"]["confusion"]
    assert cli("check", table, "--label", "y", "--rule", "r.json")[0] == 0


def test_an_input_is_never_overwritten(cli, table):
    cutline.Rule(0.5, score="p").save("r.json")
    before = Path(table).read_bytes(), Path("r.json").read_bytes()
    for command in (
        ("choose", table, *COLUMNS),
        ("sweep", table, *COLUMNS),
        ("apply", "r.json", table),
    ):
        status, _, error = cli(*command, "-o", f"./{table}")
        assert (status, "never overwritten" in error) == (2, True)
    assert (Path(table).read_bytes(), Path("r.json").read_bytes()) == before


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (("check", "--require", "recall >= 0.5"), 0),
        (("check", "--require", "recall >= 0.99"), 1),
        (("check", "--require", "auc >= 0.92"), 3),
        (("check", "--baseline", "old", "--require", "auc >= baseline"), 0),
        (("choose", "--require", "precision >= 0.999"), 1),
        (("compare", "--score", "margin", "--threshold", "margin=0", "--lang", "ko"), 0),
        (("calibration", "--json"), 0),
        (("choose", "--maximize", "recall"), 2),
        (("evaluate", "--threshold", "high"), 2),
        (("evaluate", "--no-such-option"), 2),
        (("evaluate", "--weight", "absent"), 2),
        (("evaluate", "--rule", "absent.json"), 2),
        (("compare",), 2),
    ],
)
def test_exit_status(cli, table, arguments, expected):
    status, out, error = cli(arguments[0], table, *COLUMNS, *arguments[1:])
    assert status == expected
    assert (out, error.count("\n")) == ("", 1) if expected == 2 else out or error


def test_the_catalogue_words_every_metric(cli):
    for lang in ("en", "ko"):
        rows = json.loads(cli("metrics", "--json", "--lang", lang)[1])["metrics"]
        assert [row["name"] for row in rows] == [metric.name for metric in NAMED]
        assert all(row["meaning"] and row["label"] != row["name"] for row in rows)


@pytest.mark.parametrize("command", _COMMANDS)
def test_every_help_has_an_example(cli, command):
    assert f"cutline {command}" in cli(command, "--help")[1].partition("For example:")[2]


def imported(*arguments):
    run = subprocess.run(
        [sys.executable, "-X", "importtime", *PROGRAM[1:], *arguments],
        capture_output=True,
        text=True,
        check=True,
    )
    return {line.rpartition("|")[2].strip().partition(".")[0] for line in run.stderr.splitlines()}


def test_heavy_libraries_wait_until_they_are_needed(table):
    heavy = {"scipy", "pandas", "sklearn", "matplotlib", "narwhals", "pyarrow"}
    assert not imported("--help") & {*heavy, "numpy", "duckdb"}
    assert not imported("evaluate", table, *COLUMNS) & heavy


def test_shell_completion_offers_commands_and_options(tmp_path):
    script = tmp_path / "cutline.bash"
    script.write_text(
        subprocess.run(
            [*PROGRAM, "completion", "bash"], capture_output=True, text=True, check=True
        ).stdout
    )
    for words, expected in (
        ("cutline ch", {"choose", "check"}),
        ("cutline choose --maxi", {"--maximize"}),
    ):
        probe = f"source {script}; COMP_WORDS=({words}); COMP_CWORD={words.count(' ')}; "
        probe += '_cutline; echo "${COMPREPLY[@]}"'
        assert (
            set(
                subprocess.run(["bash", "-c", probe], capture_output=True, text=True).stdout.split()
            )
            == expected
        )


def test_a_closed_pipe_ends_quietly(table):
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run(
        [*PROGRAM, "sweep", table, *COLUMNS, "--csv"], stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (run.returncode, run.stderr) == (141, b"")


@pytest.mark.parametrize(
    "command",
    [("sweep", "t.csv", *COLUMNS), ("apply", "r.json", "t.csv"), ("report", "t.csv", *COLUMNS)],
)
def test_a_full_disk_leaves_the_earlier_output_whole(cli, table, command):
    import resource

    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    cutline.Rule(0.5, score="p").save("r.json")
    output = Path("out.html" if command[0] == "report" else "out.csv")
    cli(*command, "-o", output)
    earlier = output.read_bytes()
    before = set(Path().iterdir())
    run = subprocess.run(
        [sys.executable, "-B", *PROGRAM[1:], *command, "-o", output],
        capture_output=True,
        text=True,
        preexec_fn=limit_file_size,
    )
    assert (run.returncode, run.stderr.count("\n")) == (2, 1), run.stderr
    assert (output.read_bytes(), set(Path().iterdir())) == (earlier, before)


def test_an_interrupt_ends_cleanly_and_removes_temporary_files(tmp_path):
    process = subprocess.Popen(
        [*PROGRAM, "evaluate", "-", *COLUMNS], stdin=subprocess.PIPE, stderr=subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(tmp_path)},
    )  # fmt: skip
    process.stdin.write(b"y,p\n" + b"1,0.5\n" * 100_000)  # returns only once the command is reading
    process.stdin.flush()
    process.send_signal(signal.SIGTERM)
    assert (process.communicate(timeout=60)[1], process.returncode) == (
        b"cutline: Interrupted.\n",
        130,
    )
    assert not list(tmp_path.iterdir())

"""Whatever becomes of the process or its streams, status 1 means only "not met"."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import cutline
from cutline.cli import main

PROGRAM = [sys.executable, "-m", "cutline"]
GIVEN = "in.csv --label y --score s"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.csv").write_text("y,s\n0,0.1\n1,0.4\n0,0.5\n1,0.9\n")
    cutline.Rule(0.5, score="s").save("rule.json")


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        (f"evaluate {GIVEN} >&-", 2, "output is closed"),
        ("--help >&-", 2, "output is closed"),
        ("apply rule.json in.csv >&-", 2, "output is closed"),
        ("apply rule.json in.csv >/dev/full", 2, "cutline: No space"),
        ("apply rule.json in.csv -o out.csv >&- 2>&- <&-", 0, ""),
        ("apply rule.json in.csv -o out.csv 2>/dev/full", 0, ""),
        (f"evaluate {GIVEN} >/dev/full", 2, "No space"),
        (f"choose {GIVEN} --require 'precision>=0.99' --json >/dev/full", 2, "No space"),
        (f"choose {GIVEN} --require 'precision>=0.99' 2>/dev/full", 1, ""),
        ("evaluate absent.csv 2>&-", 2, ""),
        ("evaluate absent.csv 2>/dev/full", 2, ""),
    ],
)
def test_a_closed_or_full_stream(line, status, words):
    run = subprocess.run(
        ["sh", "-c", f'"$@" {line}', "sh", *PROGRAM], capture_output=True, text=True
    )
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (status, "", bool(words))
    assert words in run.stderr


def test_help_into_a_closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run([*PROGRAM, "--help"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (run.returncode, run.stderr) == (141, b"")


def test_a_fault_of_ours_is_not_a_verdict():
    script = f"import {main.__name__} as cli; cli.build_app = lambda _: 1 / 0; cli.main()"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (run.returncode, "ZeroDivisionError" in run.stderr) == (70, True)


@pytest.mark.parametrize(("handler", "status"), [(signal.SIG_DFL, 130), (signal.SIG_IGN, 0)])
def test_a_hang_up_leaves_no_copy_and_nohup_still_works(tmp_path, handler, status):
    (private := tmp_path / "private").mkdir()
    process = subprocess.Popen(
        [*PROGRAM, "apply", "rule.json", "-", "-o", "out.csv"],
        stdin=subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(private)},
        preexec_fn=lambda: signal.signal(signal.SIGHUP, handler),
    )
    process.stdin.write(b"s\n" + b"0.5\n" * 100_000)  # returns only once the command is reading
    process.stdin.flush()
    process.send_signal(signal.SIGHUP)
    process.communicate(timeout=60)
    assert (process.returncode, list(private.iterdir())) == (status, [])
    assert Path("out.csv").exists() == (status == 0)

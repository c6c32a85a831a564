"""When the engine is chosen, what it leaves behind, and what it shows."""

import gc
import io
import json
import multiprocessing
import pickle
import signal
import subprocess
import sys
import threading

import duckdb
import pyarrow as pa
import pytest
from engines.cases import TINY, assert_agrees_with_peers, assert_same, table, write_parts

import cutline
from cutline.common import query_progress as progress
from cutline.common.disk.scratch import ArrayFile, Scratch
from cutline.ranking.engines.budget import budget_bytes

COLUMNS = ("--label", "y", "--score", "s")


def test_sizes():
    sizes = ["2GB", "1.5 GiB", "500mb", "3KiB"]
    assert list(map(budget_bytes, sizes)) == [2 * 10**9, 3 * 2**29, 5 * 10**8, 3072]


def test_the_budget_decides(tmp_path):
    folder = write_parts(table(), tmp_path, 2)
    for memory, fits in ((None, True), ("1MB", True), ("50KB", False)):
        ranking = cutline.evaluate("y", "s", data=folder, memory=memory)._scorecard.sample.ranking
        assert ranking.is_in_memory == fits


def test_the_command_line(cli, tmp_path):
    arguments = "evaluate", write_parts(table(), tmp_path, 2), *COLUMNS, "--json"
    status, out, err = cli(*arguments, "--memory", "50KB")
    assert (status, err) == (0, "")
    assert_same(json.loads(out), json.loads(cli(*arguments)[1]))


def test_a_result_outlives_its_source_and_then_leaves_nothing(scratch):
    rows = table()
    with duckdb.connect() as connection:
        connection.from_arrow(rows).create("scored")
        evaluation = cutline.evaluate("y", "s", data=connection.table("scored"), memory=TINY)
        connection.sql("UPDATE scored SET s = 1 - s")
    assert_agrees_with_peers(evaluation, rows, {})
    assert len(list(scratch.iterdir())) == 1
    del evaluation
    gc.collect()
    assert not list(scratch.iterdir())


@pytest.mark.parametrize("memory", [TINY, None])
def test_a_relation_is_run_once(memory):
    rows = table()
    stream = pa.RecordBatchReader.from_batches(rows.schema, rows.to_batches(500))
    evaluation = cutline.evaluate("y", "s", data=duckdb.from_arrow(stream), memory=memory)
    assert evaluation.rows == len(rows)


def test_a_database_that_may_not_write_files_is_read_into_memory():
    with duckdb.connect(config={"enable_external_access": False}) as connection:
        data = connection.sql("SELECT i % 2 AS y, i AS s FROM range(4) t(i)")
        assert cutline.metric("roc_auc", "y", "s", data=data) == 0.75


def test_threads_may_share_a_result():
    rows = table()
    evaluation = cutline.evaluate("y", "s", data=duckdb.from_arrow(rows), memory=TINY)
    found = {}

    def count(threshold):
        found[threshold] = evaluation.at(threshold).confusion.flagged

    threads = [threading.Thread(target=count, args=(i / 10,)) for i in range(1, 7)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert found == {i / 10: (rows["s"].to_numpy() >= i / 10).sum() for i in range(1, 7)}


def test_an_interrupt_while_reading_leaves_nothing(scratch, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(ArrayFile, "read", interrupted)
    with pytest.raises(KeyboardInterrupt):
        cutline.evaluate("y", "s", data=duckdb.from_arrow(table()), memory=TINY)
    assert not list(scratch.iterdir())


def test_a_full_disk_is_named_and_leaves_nothing(tmp_path, scratch):
    prelude = """import resource, signal, sys
sys.dont_write_bytecode = True  # the limit would cut cached modules short for later processes
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))"""
    done = command(prelude, write_parts(table(), tmp_path / "rows", 1))
    assert "set TMPDIR to another folder" in " ".join(done.stderr.split())
    assert not list(scratch.iterdir())


def command(prelude, folder):
    """The command line in a process of its own, beyond memory, after some set-up."""
    script = f"{prelude}\nfrom cutline.cli.main import main\nmain()"
    arguments = [sys.executable, "-c", script, "evaluate", folder, *COLUMNS, "--memory", TINY]
    return subprocess.run(arguments, capture_output=True, text=True, check=False)


def test_a_command_that_is_stopped_midway_leaves_nothing(tmp_path, scratch):
    prelude = f"""import signal
from cutline.common.disk.scratch import ArrayFile
ArrayFile.read = lambda *_: signal.raise_signal({signal.SIGTERM.value})"""
    done = command(prelude, write_parts(table(), tmp_path / "rows", 1))
    assert (done.returncode, done.stderr) == (130, "cutline: Interrupted.\n")
    assert not list(scratch.iterdir())


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stop_is_not_lost_while_a_spent_file_is_removed(tmp_path, scratch, stop):
    prelude = f"""import pathlib, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
unlink = pathlib.Path.unlink
def stopped(path, **options):
    if path.name.isdigit():
        pathlib.Path.unlink = unlink
        signal.raise_signal({stop.value})
    unlink(path, **options)
pathlib.Path.unlink = stopped"""
    done = command(prelude, write_parts(table(), tmp_path / "rows", 1))
    assert (done.returncode, done.stderr) == (130, "cutline: Interrupted.\n")
    assert not list(scratch.iterdir())


def test_spent_files_do_not_pile_up(scratch):
    space = Scratch(10**6, 100)
    kept = ArrayFile(space, float)
    for _ in range(5):
        ArrayFile(space, float)
    kept.read()
    assert len(list(space.folder.iterdir())) == 1
    space.close()


def test_the_default_install_is_enough(tmp_path, scratch):
    prelude = """import sys
class Absent:
    def find_spec(self, name, *_):
        if name in ("polars", "pyspark"):
            raise ModuleNotFoundError(name, name=name)
sys.meta_path.insert(0, Absent())
sys.argv += ["--by", "shop"]"""
    done = command(prelude, write_parts(table(), tmp_path / "rows", 1))
    assert (done.returncode, done.stderr) == (0, "")
    assert "3,000 rows" in done.stdout
    assert not list(scratch.iterdir())


def test_progress_is_shown_on_a_terminal_and_then_erased(monkeypatch):
    written = threading.Event()

    class Terminal(io.StringIO):
        def isatty(self):
            return True

        def flush(self):
            written.set()

    monkeypatch.setattr(sys, "stderr", Terminal())
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0.001)
    token = progress.SHOWN.set(True)
    with progress.progress("ranking", lambda: 41.7):
        written.wait(30)
    progress.SHOWN.reset(token)
    assert "Ranking the scores 42%" in sys.stderr.getvalue()
    assert sys.stderr.getvalue().endswith("\r\x1b[K")


def beyond_memory(folder):
    (folder / "rows.csv").write_text("y,s\n" + "".join(f"{i % 2},{i / 500}\n" for i in range(500)))
    return cutline.evaluate("y", "s", data=folder / "rows.csv", memory="1KB")


def test_pickling_says_why_it_cannot_and_what_can_travel(tmp_path):
    evaluation = beyond_memory(tmp_path)
    choice = evaluation.choose("f1")
    for result in (evaluation, choice, evaluation.calibration(), evaluation.sweep([0.5])):
        with pytest.raises(cutline.CutlineError, match=r"on disk.*cannot be pickled.*to_dict"):
            pickle.dumps(result)
    assert pickle.loads(pickle.dumps(choice.rule)) == choice.rule


@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
def test_a_forked_child_is_told_and_does_not_hang(tmp_path):
    evaluation, forking = beyond_memory(tmp_path), multiprocessing.get_context("fork")
    said = forking.SimpleQueue()

    def work():
        try:
            said.put(evaluation["roc_auc"])
        except cutline.CutlineError as error:
            said.put(str(error))

    child = forking.Process(target=work, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0
    assert "cannot be used in a forked process" in said.get()
    assert evaluation["roc_auc"] == pytest.approx(251 / 500)  # positive i beats i + 1 of 250


def test_extreme_weights_are_refused_as_in_memory(tmp_path):
    path = tmp_path / "rows.csv"
    path.write_text("y,s,w\n" + "".join(f"{i % 2},{i / 500},1e200\n" for i in range(500)))
    for memory in (None, "1KB"):
        with pytest.raises(cutline.InputError, match=r"largest weight in 'w' is 1e\+200"):
            cutline.evaluate("y", "s", data=path, weights="w", memory=memory)


@pytest.mark.parametrize("memory", [None, "1KB"])
@pytest.mark.parametrize(("count", "fault"), [("1e19", "largest count"), ("1e-200", "fractional")])
def test_extreme_counts_are_refused(tmp_path, memory, count, fault):
    path = tmp_path / "rows.csv"
    path.write_text(
        "y,s,n\n" + "".join(f"{i % 2},{i / 500},{count if i < 2 else 1}\n" for i in range(500))
    )
    with pytest.raises(cutline.InputError, match=fault):
        cutline.evaluate("y", "s", data=path, counts="n", memory=memory)


def test_a_tiny_budget_does_not_stop_describe(tmp_path):
    beyond_memory(tmp_path)
    assert cutline.describe(tmp_path / "rows.csv", memory="1KB").rows == 500

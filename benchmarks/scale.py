"""Rows beyond memory: `python -m benchmarks.scale duckdb`, `kinds` or `spark`."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import duckdb
import numpy as np

import cutline
from benchmarks.timing import WITHOUT_AVX512, duration, print_table
from cutline.data.readers.sql import path_literal

_MODULUS, _MULTIPLIER = 2**31 - 1, 1_327_217_885  # a prime, so that multiplying permutes
_BLOCK = 1 << 22
_WORK = {
    "summary": "evaluate --label label --score score",
    "choose": "choose --label label --score score --maximize recall --require precision>=0.8",
    "weights": "evaluate --label label --score score --weight weight",
    "slices": "evaluate --label label --score score --by shop",
    "clusters": "evaluate --label label --score score --cluster person",
    "models": "compare --label label --score score --score old",
    "classes": "evaluate --label kind --score p_a --score p_b --score p_c",
}
# The Mann-Whitney sum. The scores are distinct, so it need not even average the ranks of ties.
_RANK_QUERY = """
import sys, tempfile, duckdb
with tempfile.TemporaryDirectory() as spill:
    connection = duckdb.connect(config={"memory_limit": sys.argv[2], "temp_directory": spill})
    connection.sql("SET enable_progress_bar = false")
    ranked = connection.read_parquet(sys.argv[1]).select("label, rank() OVER (ORDER BY score) AS r")
    ((total, m, n),) = ranked.aggregate("sum(r * label), sum(label), sum(1 - label)").fetchall()
    print((total - m * (m + 1) / 2) / (m * n))
"""


def rows_file(folder: Path, rows: int) -> Path:
    """Distinct scores in no order, most of them low, with one row in five positive."""
    path = folder / f"scored-{rows}.parquet"
    if not path.exists():
        uniform = f"(i + 1) * {_MULTIPLIER} % {_MODULUS} / {_MODULUS}"
        scores = f"SELECT i, ({uniform}) ** 4 AS score FROM range({rows}) t(i)"
        labelled = f"SELECT (hash(i) / {2.0**64} < score)::TINYINT AS label, score FROM ({scores})"
        with duckdb.connect() as connection:
            connection.sql("SET enable_progress_bar = false")
            connection.sql(f"COPY ({labelled}) TO {path_literal(path)}")
    return path


def wide_file(folder: Path, rows: int) -> Path:
    """The same rows, with a second model, weights, slices, clusters of four and three classes."""
    path = folder / f"wide-{rows}.parquet"
    if not path.exists():
        u, v, w = (f"(hash(score, {salt}) / {2.0**64})" for salt in range(3))
        columns = f"""label, score, (score + {u}) / 2 AS old, 0.5 + {v} AS weight,
            floor(20 * {w})::INT AS shop, floor({rows // 4} * {v})::BIGINT AS person,
            CASE WHEN label = 1 THEN 'a' WHEN {w} < {u} THEN 'b' ELSE 'c' END AS kind,
            score AS p_a, (1 - score) * {u} AS p_b, (1 - score) * (1 - {u}) AS p_c"""
        with duckdb.connect() as connection:
            connection.sql("SET enable_progress_bar = false")
            connection.read_parquet(str(rows_file(folder, rows))).select(columns).to_parquet(
                str(path)
            )
    return path


def exact_auc(path: Path) -> float:
    """By the Mann-Whitney count in whole numbers, with NumPy and enough memory for the scores."""
    with duckdb.connect() as connection:
        connection.sql("SET enable_progress_bar = false")
        table = connection.read_parquet(str(path))
        positives, negatives = (
            table.filter(f"label = {label}").select("score").fetchnumpy()["score"]
            for label in (1, 0)
        )
    positives.sort()
    negatives.sort()
    blocks = (positives[start : start + _BLOCK] for start in range(0, len(positives), _BLOCK))
    halves = sum(
        int(np.sum(negatives.searchsorted(block) + negatives.searchsorted(block, "right")))
        for block in blocks
    )
    return halves / (2 * len(positives) * len(negatives))


def run(*arguments: str, **environment: str) -> tuple[Any, float, int]:
    """A whole Python process: the JSON that it prints, its seconds and its peak resident bytes."""
    command, start = [sys.executable, *arguments], time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | environment) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"This failed: {' '.join(arguments)}")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return json.loads(output), time.perf_counter() - start, peak


def command(name: str, path: Path, memory: str, *options: str, **environment: str) -> tuple:
    return run(
        "-m", "cutline", name, str(path), "--json", "--memory", memory, *options, **environment
    )


def against_duckdb(paths: list[Path], memory: str) -> None:
    """The whole summary, against a query for the AUC alone."""
    lines, columns = [], ("--label", "label", "--score", "score")
    for path in paths:
        auc, theirs, peak = run("-c", _RANK_QUERY, str(path), memory)
        lines.append([path, "DuckDB's rank(), the AUC", auc, theirs, 1, peak])
        for name, environment in (
            ("Cutline, the summary", {}),
            ("The same, held to AVX2", WITHOUT_AVX512),
        ):
            result, seconds, peak = command("evaluate", path, memory, *columns, **environment)
            auc = result["metrics"]["roc_auc"]["value"]
            lines.append([path, name, auc, seconds, theirs / seconds, peak])
    # Only now, as a child's peak would count this process's own.
    expected = {path: exact_auc(path) for path in paths}
    print_table(
        [
            "Rows",
            "Work",
            "Time",
            "Times as fast",
            f"Peak memory under {memory}",
            "Error in the AUC",
        ],
        (
            [
                f"{int(path.stem.split('-')[1]):,}",
                name,
                duration(seconds),
                f"{ratio:.1f}x",
                f"{peak / 1e9:.2f} GB",
                f"{abs(auc - expected[path]):.0e}",
            ]
            for path, name, auc, seconds, ratio, peak in lines
        ),
    )


def against_memory(path: Path, memory: str, names: list[str]) -> None:
    """Each kind of work under the budget, and with all the memory that it wants."""
    lines = []
    for name in names or _WORK:
        verb, *options = _WORK[name].split()
        runs = [command(verb, path, each, *options) for each in (memory, "1000GB")]
        lines.append(
            [name, *(text for _, s, b in runs for text in (duration(s), f"{b / 1e9:.2f} GB"))]
        )
    print_table(["Work", f"Time under {memory}", "Peak", "Time in memory", "Peak"], lines)


def in_spark(path: Path, memory: str) -> None:
    from pyspark.ml.evaluation import BinaryClassificationEvaluator
    from pyspark.sql import SparkSession

    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.memory": memory.lower().removesuffix("b"),
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
    }

    def summary(frame):
        result = cutline.evaluate("label", "score", data=frame).to_dict()
        return result["metrics"]["roc_auc"]["value"]

    def single_auc(frame):
        return BinaryClassificationEvaluator(rawPredictionCol="score").evaluate(frame)

    works = {"Cutline, the whole summary": summary, "Spark's evaluator, the AUC": single_auc}
    expected, lines = exact_auc(path), []
    with SparkSession.builder.master("local[*]").config(map=settings).getOrCreate() as spark:
        frame = spark.read.parquet(str(path))
        for name, work in works.items():
            work(frame.sample(0.01, seed=0))  # each starts with its code compiled
            start = time.perf_counter()
            error = abs(work(frame) - expected)
            lines.append([name, duration(time.perf_counter() - start), f"{error:.0e}"])
        print_table([f"{frame.count():,} rows in Spark", "Time", "Error in the AUC"], lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", choices=["duckdb", "kinds", "spark"])
    parser.add_argument("work", nargs="*", help=f"for kinds: any of {', '.join(_WORK)}")
    parser.add_argument("--rows", type=int, nargs="+", help="100M; 20M for kinds; 10M for Spark")
    parser.add_argument("--memory", help="1GB; 500MB for kinds; 4GB for Spark's JVM")
    parser.add_argument("--folder", type=Path, help="where to keep the data for another run")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = given.folder or Path(scratch)
        if given.engine == "duckdb":
            paths = [rows_file(folder, rows) for rows in given.rows or [100_000_000]]
            against_duckdb(paths, given.memory or "1GB")
        elif given.engine == "kinds":
            for rows in given.rows or [20_000_000]:
                against_memory(wide_file(folder, rows), given.memory or "500MB", given.work)
        else:
            for rows in given.rows or [10_000_000]:
                in_spark(rows_file(folder, rows), given.memory or "4GB")


if __name__ == "__main__":
    main()

"""Rows beyond memory: `python -m benchmarks.scale duckdb`, or `spark`."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import duckdb
import numpy as np

import cutline
from benchmarks.timing import duration, print_table
from cutline.data.readers.sql import path_literal

_MODULUS, _MULTIPLIER = 2**31 - 1, 1_327_217_885  # a prime, so that multiplying permutes
_BLOCK = 1 << 22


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


def run_command(path: Path, memory: str) -> tuple[dict, float, int]:
    """The whole process: its result, its seconds and its peak resident bytes."""
    command = [sys.executable, "-m", "cutline", "evaluate", str(path), "--json"]
    command += ["--label", "label", "--score", "score", "--memory", memory]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"The evaluation of {path} failed.")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return json.loads(output), time.perf_counter() - start, peak


def out_of_core(paths: list[Path], memory: str) -> None:
    # All are run before any reference, as a child's peak would count this process's own.
    runs = [run_command(path, memory) for path in paths]
    print_table(
        ["Rows", "Time", "For each million", f"Peak memory under {memory}", "Error in the AUC"],
        (
            [
                f"{result['rows']:,}",
                duration(seconds),
                duration(seconds / result["rows"] * 1e6),
                f"{peak / 1e9:.2f} GB",
                f"{abs(result['metrics']['roc_auc']['value'] - exact_auc(path)):.0e}",
            ]
            for path, (result, seconds, peak) in zip(paths, runs, strict=True)
        ),
    )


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
    parser.add_argument("engine", choices=["duckdb", "spark"])
    parser.add_argument("--rows", type=int, nargs="+", help="50M and 500M; 10M for Spark")
    parser.add_argument("--memory", help="2GB; 4GB for Spark's JVM")
    parser.add_argument("--folder", type=Path, help="where to keep the data for another run")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = given.folder or Path(scratch)
        if given.engine == "duckdb":
            paths = [rows_file(folder, rows) for rows in given.rows or (50_000_000, 500_000_000)]
            out_of_core(paths, given.memory or "2GB")
        else:
            for rows in given.rows or [10_000_000]:
                in_spark(rows_file(folder, rows), given.memory or "4GB")


if __name__ == "__main__":
    main()

"""Every feature at three sizes: `python -m benchmarks.features [library] [commands]`.

The last column is how the time grows from 1M to 10M rows, beside how NumPy's sort grows.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl

import cutline
from benchmarks.timing import duration, fastest, print_table

SIZES = (1000, 100_000, 1_000_000, 10_000_000)


def table(rows):
    rng = np.random.default_rng(rows)
    y = rng.random(rows) < 0.15
    margin = rng.standard_t(4, rows) + 2.5 * y - 2.5
    return pl.DataFrame(
        {
            "y": y.astype(np.int64),
            "p": 1 / (1 + np.exp(-margin.clip(-30, 30))),
            "old": 1 / (1 + np.exp(-(margin + rng.normal(size=rows)).clip(-30, 30))),
            "w": rng.uniform(1, 4, rows),
            "amount": rng.lognormal(3, 1, rows),
            "customer": rng.integers(0, rows // 5, rows),
            "shop": rng.integers(0, 20, rows),
            "day": np.datetime64("2026-01-01") + rng.integers(0, 300, rows),
            "kind": rng.integers(0, 100, rows),
        }
    ).with_columns(
        word=pl.when(pl.col("y") == 1).then(pl.lit("Yes")).otherwise(pl.lit("No")),
        guess=pl.when(pl.col("w") < 3).then("kind").otherwise("shop"),
    )


def library_work(data, folder):
    y, p, frame = data["y"].to_numpy(), data["p"].to_numpy(), data.select("word", "p").to_pandas()
    lists, tied, category = (y.tolist(), p.tolist()), p.round(3), pd.Categorical(frame.word)
    chances = np.stack([p, 1 - p, data["old"].to_numpy()], 1)
    three = np.where(y == 1, 0, data["shop"].to_numpy() % 2 + 1)
    rule = cutline.Rule(0.5)

    def of(**options):
        return cutline.evaluate("y", "p", data=data, **options)

    return {
        "NumPy's sort": lambda: np.sort(p),
        "AUC": lambda: cutline.metric("auc", y, p),
        "AUC, tied scores": lambda: cutline.metric("auc", y, tied),
        "AUC, lists": lambda: cutline.metric("auc", *lists),
        "AUC, pandas text labels": lambda: cutline.metric("auc", frame.word, frame.p),
        "AUC, categorical labels": lambda: cutline.metric("auc", category, p),
        "AUC, Polars text labels": lambda: cutline.metric("auc", data["word"], data["p"]),
        "Summary": lambda: of().to_dict(),
        "Summary, weights": lambda: of(weights="w").to_dict(),
        "Summary, costs by row": lambda: of(fp_cost=1, fn_cost="amount").to_dict(),
        "Summary, clusters": lambda: of(cluster="customer").to_dict(),
        "Summary, time": lambda: of(time="day").to_dict(),
        "Summary, strata": lambda: of(strata="shop").to_dict(),
        "Operating point, with its interval": lambda: of().interval("recall@precision=0.5"),
        "Summary, 20 slices": lambda: of(by="shop").to_dict(),
        "Summary, 44 weeks": lambda: of(by="day:week").to_dict(),
        "Summary, 10 bands": lambda: of(by="amount:q10").to_dict(),
        "Sweep of every score": lambda: of().sweep(),
        "Choose F1": lambda: of().choose("f1").to_dict(),
        "Choose with a guarantee": lambda: of().choose(require="precision >= 0.4").to_dict(),
        "Calibration": lambda: of().calibration().to_dict(),
        "Compare two models": lambda: cutline.compare("y", ["p", "old"], data=data).to_dict(),
        "Compare, matched": lambda: cutline.compare(
            "y", ["p", "old"], data=data, match="recall=0.8"
        ).to_dict(),
        "Check": lambda: cutline.check(of(), ["recall >= 0.4", "auc >= 0.8"]),
        "100 classes, predictions": lambda: cutline.evaluate(
            "kind", predicted="guess", data=data
        ).to_dict(),
        "3 classes, scores": lambda: cutline.evaluate(three, chances).to_dict(),
        "Report": lambda: of().report(folder / "report.html"),
        "Apply a rule": lambda: rule.apply(p),
    }


def command_work(data, folder):
    path, wide, rule = folder / "rows.csv", folder / "wide.csv", folder / "rule.json"
    data.select("y", "word", "p", "old", "shop").write_csv(path)
    data.select("y", "p", *(pl.col("kind").alias(f"x{n}") for n in range(50))).write_csv(wide)
    data.write_parquet(folder / "rows.parquet")
    cutline.Rule(0.5, score="p").save(rule)
    columns = ("--label", "y", "--score", "p")
    commands = {
        "evaluate": ("evaluate", path, *columns),
        "evaluate, text labels": ("evaluate", path, "--label", "word", "--score", "p"),
        "evaluate, 52 columns": ("evaluate", wide, *columns),
        "evaluate, Parquet": ("evaluate", folder / "rows.parquet", *columns),
        "evaluate --by": ("evaluate", path, *columns, "--by", "shop"),
        "evaluate --time": ("evaluate", folder / "rows.parquet", *columns, "--time", "day"),
        "sweep -o": ("sweep", path, *columns, "-o", folder / "sweep.csv"),
        "choose": ("choose", path, *columns, "--require", "precision >= 0.4"),
        "compare": ("compare", path, *columns, "--score", "old"),
        "check": ("check", path, *columns, "--require", "recall >= 0.3"),
        "calibration": ("calibration", path, *columns),
        "plot roc": ("plot", "roc", path, *columns, "-o", folder / "roc.png"),
        "report": ("report", path, *columns, "-o", folder / "report.html"),
        "apply": ("apply", rule, path, "-o", folder / "decided.csv"),
        "describe": ("describe", path),
    }

    def run(arguments):
        return lambda: subprocess.run(
            [sys.executable, "-m", "cutline", *arguments], check=True, capture_output=True
        )

    return {f"`{name}`": run(arguments) for name, arguments in commands.items()}


def main(*names):
    for name, work_for in (("library", library_work), ("commands", command_work)):
        if names and name not in names:
            continue
        times = {}
        for rows in SIZES:
            with tempfile.TemporaryDirectory() as folder:
                for title, work in work_for(table(rows), Path(folder)).items():
                    runs = 2 if name == "library" else 1
                    times.setdefault(title, []).extend(fastest(work, seconds=0.1, at_least=runs)[0])
        print_table(
            [name.capitalize(), "1k", "100k", "1M", "10M", "Growth"],
            (
                [title, *map(duration, row), f"{row[-1] / row[-2]:.1f}x"]
                for title, row in times.items()
            ),
        )


if __name__ == "__main__":
    main(*sys.argv[1:])

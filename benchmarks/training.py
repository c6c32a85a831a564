"""Accuracy, calibration, leakage and speed of training: `python -m benchmarks.training`."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from threadpoolctl import threadpool_limits

import cutline
from benchmarks.training_tables import DATA, SET_ASIDE, TUNED_ON, synthetic

MODELS = ("logistic", "lda", "knn", "boosting")
BALANCING = (
    {},
    *({"resample": each} for each in ("under", "over", "smote")),
    {"class_weight": "balanced"},
)
NHANES_ORDERS = {
    "Education": "8th Grade,9 - 11th Grade,High School,Some College,College Grad",
    "HealthGen": "Poor,Fair,Good,Vgood,Excellent",
}
# For each table: its target, options, the least mean test AUC, and the number of splits.
TABLES = {
    "titanic_train.csv": ("Survived", {}, 0.84, 15),
    "diabetes.csv": (
        "Outcome",
        {"zero_is_missing": "Glucose,BloodPressure,SkinThickness,Insulin,BMI"},
        0.82,
        15,
    ),
    "nhanes_diabetes.csv": ("Diabetes", {"ordinal": NHANES_ORDERS}, 0.81, 8),
}


def show(what: str, figure: str, target: str, is_met: bool) -> None:
    print(f"{what:<52}{figure:>24}  {target:<16}{'met' if is_met else 'NOT MET'}", flush=True)


def accuracy() -> None:
    for name, (target, options, least, splits) in TABLES.items():
        runs = (cutline.train(DATA / name, target, seed=s, **options) for s in range(splits))
        mean = np.mean([run.test["roc_auc"] for run in runs])
        show(
            f"{name}: mean test AUC of {splits} splits", f"{mean:.4f}", f">= {least}", mean >= least
        )


def default_pipelines(x: pd.DataFrame, seed: int) -> dict[str, object]:
    """What a scikit-learn user would write. Boosting takes gaps and categories as they are."""
    numbers, words = x.select_dtypes("number").columns, x.select_dtypes("category").columns
    encoder = make_column_transformer(
        (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), numbers),
        (OneHotEncoder(handle_unknown="ignore"), words),
    )
    return {
        "logistic": make_pipeline(encoder, LogisticRegression(max_iter=1000)),
        "boosting": HistGradientBoostingClassifier(random_state=seed),
    }


def paired_aucs(table: pd.DataFrame, seed: int) -> dict[str, float]:
    """Test AUCs on one split, from the columns that Cutline uses, and its processor seconds."""
    start = time.process_time()
    run = cutline.train(table, "y", seed=seed)
    found = {"seconds": time.process_time() - start}
    is_test = np.isin(np.arange(len(table)), run.test_predictions["row"] - 1)
    x, y = table[list(run.model.columns)], table["y"]
    x = x.astype(dict.fromkeys(x.select_dtypes(exclude="number"), "category"))

    def auc(probs: np.ndarray) -> float:
        scores = probs[:, 1] if probs.shape[1] == 2 else probs
        return roc_auc_score(y[is_test], scores, multi_class="ovr")

    with warnings.catch_warnings(action="ignore"), threadpool_limits(1):  # of unseen levels
        found["cutline"] = auc(run.model.probabilities(table[is_test]))
        for name, pipeline in default_pipelines(x, seed).items():
            found[name] = auc(pipeline.fit(x[~is_test], y[~is_test]).predict_proba(x[is_test]))
    return found


def against_defaults(name: str, table: pd.DataFrame) -> None:
    splits = 8 if len(table) < 1000 else 3 if len(table) < 10_000 else 1
    mean = pd.DataFrame(paired_aucs(table, seed) for seed in range(splits)).mean()
    lead = mean["cutline"] - max(mean["logistic"], mean["boosting"])
    what = "{:<16}{cutline:.4f} {logistic:.4f} {boosting:.4f} {seconds:5.1f} s".format(name, **mean)
    show(what, f"{lead:+.4f} over {splits}", ">= -0.01", lead >= -0.01)


def rivals() -> None:
    for title, tables in (("Tuned on", TUNED_ON), ("Set aside", SET_ASIDE)):
        print(f"{title}: mean test AUC of Cutline, logistic and boosting; Cutline's time; its lead")
        for name, make in tables.items():
            against_defaults(name, make())


def calibration() -> None:
    table = pd.read_csv(DATA / "nhanes_diabetes.csv")
    for balancing in BALANCING:
        runs = [cutline.train(table, "Diabetes", model=model, **balancing) for model in MODELS]
        gap = max(
            abs(run.test_predictions["score"].mean() - run.test["prevalence"]) for run in runs
        )
        how = next(iter(balancing.values()), "plain")
        show(
            f"NHANES, {how}: worst |mean score - prevalence|", f"{gap:.4f}", "<= 0.02", gap <= 0.02
        )


def leakage() -> None:
    runs = [
        cutline.train(synthetic(1500, 0, s), "y", model="knn", resample="over") for s in range(8)
    ]
    for part in ("out_of_fold", "test"):
        mean = np.mean([getattr(run, part)["roc_auc"] for run in runs])
        show(
            f"noise, oversampled knn: {part} AUC",
            f"{mean:.4f}",
            "about 0.5",
            abs(mean - 0.5) < 0.04,
        )
    table = synthetic(1500)
    first, changed = cutline.train(table, "y"), table.copy()
    test = first.test_predictions["row"] - 1
    changed.iloc[test, :-1] = synthetic(len(test), seed=1).iloc[:, :-1].to_numpy()
    second, scores = cutline.train(changed, "y"), first.model.scores(table)
    moved = max(
        abs(first.threshold - second.threshold), abs(scores - second.model.scores(table)).max()
    )
    show("other test rows: change in scores or threshold", f"{moved:g}", "0", moved == 0)
    with tempfile.TemporaryDirectory() as folder:
        first.model.save(folder)
        moved = abs(cutline.Model.load(folder).scores(table) - scores).max()
    show("reloaded model: change in scores", f"{moved:g}", "0", moved == 0)


def whole_process(path: Path, *options: str) -> tuple[float, float]:
    """The seconds and peak megabytes of `cutline train`, with its folder and report."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "cutline", "train", str(path), *options, "-o", folder]
        start = time.perf_counter()
        with subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as child:
            _, status, usage = os.wait4(child.pid, 0)
        if status:
            raise SystemExit(f"Failed: {' '.join(command)}")
        return time.perf_counter() - start, usage.ru_maxrss / 1024


def speed() -> None:
    seconds, _ = whole_process(DATA / "titanic_train.csv", "--target", "Survived")
    show("Titanic, whole process", f"{seconds:.1f} s", "< 10 s", seconds < 10)
    with tempfile.TemporaryDirectory() as folder:
        small, large = (Path(folder, f"{rows}.csv") for rows in (20_000, 200_000))
        for path in (small, large):
            synthetic(int(path.stem)).to_csv(path, index=False)
        for what, options in (
            ("all four models", ("--model", ",".join(MODELS))),
            ("knn with SMOTE", ("--model", "knn", "--resample", "smote")),
        ):
            costs = [whole_process(path, "--target", "y", *options) for path in (small, large)]
            (seconds, memory), growth = costs[1], np.divide(*costs[::-1])
            show(
                f"200,000 x 25, {what}", f"{seconds:.1f} s, {memory:.0f} MB", "< 60 s", seconds < 60
            )
            show(
                "  against 20,000 rows: time, memory",
                "{:.1f}x, {:.1f}x".format(*growth),
                "<= 12x",
                growth.max() <= 12,
            )


def main() -> None:
    # Speed goes first, since a child's peak memory counts this process's at the time it starts.
    parts = {each.__name__: each for each in (speed, accuracy, rivals, calibration, leakage)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, action="append")
    for name in parser.parse_args().only or parts:
        parts[name]()


if __name__ == "__main__":
    main()

"""The tables on which training is compared with scikit-learn's pipelines. Each has the target y."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn import datasets

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
Maker = Callable[[], pd.DataFrame]


def synthetic(rows: int, signal: float = 1.0, seed: int = 0) -> pd.DataFrame:
    """20 numeric columns with gaps, 4 nominal ones, and a target that is about 15% positive."""
    random = np.random.default_rng(seed)
    x, levels = random.normal(size=(rows, 20)), random.integers(0, 6, (rows, 4))
    margin = x[:, 0] - x[:, 1] * x[:, 2] + np.abs(x[:, 3]) + (levels[:, 0] == 2) - 1.7
    target = random.random(rows) < 1 / (1 + np.exp(1.73 - signal * margin))
    x[random.random(x.shape) < 0.02] = np.nan
    table = pd.DataFrame(x.round(4)).add_prefix("x")
    words = pd.DataFrame(np.array(list("abcdef"))[levels]).add_prefix("kind")
    return pd.concat([table, words], axis=1).assign(y=target.astype(int))


def _real(name: str, target: str, left_out: str = "", rows: int | None = None) -> pd.DataFrame:
    table = pd.read_csv(DATA / name).dropna(subset=target).drop(columns=left_out.split())
    table = table.sample(rows, random_state=0) if rows else table
    return table.assign(y=pd.factorize(table.pop(target), sort=True)[0]).reset_index(drop=True)


def _framed(make: Callable[..., tuple[np.ndarray, np.ndarray]], **options: object) -> pd.DataFrame:
    x, y = make(**options)
    return pd.DataFrame(x).add_prefix("x").assign(y=np.unique(y, return_inverse=True)[1])


def _bundled(name: str) -> Maker:
    return partial(_framed, getattr(datasets, f"load_{name}"), return_X_y=True)


def _clusters(rows: int, columns: int, informative: int, **options: object) -> Maker:
    sizes = {"n_samples": rows, "n_features": columns, "n_informative": informative}
    return partial(_framed, datasets.make_classification, **sizes, random_state=0, **options)


def _with_target(table: pd.DataFrame, margin: np.ndarray) -> pd.DataFrame:
    is_positive = np.random.default_rng(1).random(len(table)) < 1 / (1 + np.exp(-margin))
    return table.assign(y=is_positive.astype(int))


def _normal(rows: int, columns: int) -> tuple[pd.DataFrame, np.ndarray]:
    x = np.random.default_rng(0).normal(size=(rows, columns))
    return pd.DataFrame(x).add_prefix("x"), x.T


def _products(rows: int, factors: int) -> pd.DataFrame:
    """No column says anything alone."""
    table, x = _normal(rows, 8)
    return _with_target(table, 2.5 * np.sign(x[:factors].prod(0)))


def _linear(rows: int, columns: int) -> pd.DataFrame:
    table, x = _normal(rows, columns)
    return _with_target(table, x[:20].sum(0) / 2)


def _telling_gaps(rows: int) -> pd.DataFrame:
    """Whether a value is there says more than the value."""
    table, x = _normal(rows, 8)
    gaps = x[6:] > 0.6
    table = table.iloc[:, :6].round().assign(x1=lambda t: t["x1"].mask(gaps[0]))
    table["x2"] = table["x2"].mask(gaps[1])
    return _with_target(table, x[0] + 1.5 * gaps[0] - 1.5 * gaps[1])


def _many_levels(rows: int, levels: int) -> pd.DataFrame:
    table, x = _normal(rows, 5)
    random = np.random.default_rng(2)
    shop = random.integers(0, levels, rows)
    table["shop"] = [f"s{each}" for each in shop]
    return _with_target(table, x[0] + random.normal(size=levels)[shop])


# Boosting's settings were chosen on these.
TUNED_ON: dict[str, Maker] = {
    "titanic": partial(_real, "titanic_train.csv", "Survived"),
    "pima": partial(_real, "diabetes.csv", "Outcome"),
    "nhanes": partial(_real, "nhanes_diabetes.csv", "Diabetes"),
    "asah": partial(_real, "asah.csv", "outcome", "gos6"),
    "breast_cancer": _bundled("breast_cancer"),
    "4 classes": _clusters(3000, 15, 8, n_classes=4, n_clusters_per_class=3),
    "clusters, small": _clusters(500, 12, 6, n_clusters_per_class=4),
    "products of 2": partial(_products, 600, 2),
    "products of 3": partial(_products, 3000, 3),
    "mixed": partial(synthetic, 3000),
    "wide": _clusters(600, 200, 10),
    "telling gaps": partial(_telling_gaps, 2000),
    "120 levels": partial(_many_levels, 6000, 120),
    "rare class": _clusters(8000, 20, 10, n_clusters_per_class=3, weights=[0.97]),
    "wide, linear": partial(_linear, 400, 300),
    "large": partial(synthetic, 50_000),
}
SET_ASIDE: dict[str, Maker] = {
    "df_binary": partial(_real, "df_binary.csv", "cancer"),
    "hpc_cv": partial(_real, "hpc_cv.csv", "obs"),
    "two_class": partial(_real, "two_class_example.csv", "truth"),
    "xstest": partial(_real, "xstest_judge.csv", "human"),
    "census": partial(_real, "census_employment.csv.gz", "employed", rows=20_000),
    "iris": _bundled("iris"),
    "wine": _bundled("wine"),
    "digits": _bundled("digits"),
    "6 classes": _clusters(1500, 20, 10, n_classes=6, flip_y=0.05),
    "sphere": partial(_framed, datasets.make_hastie_10_2, n_samples=2000, random_state=0),
    "moons": partial(_framed, datasets.make_moons, n_samples=300, noise=0.3, random_state=0),
    "large, clusters": _clusters(40_000, 30, 15, n_clusters_per_class=8),
}

"""Tables that are hard for an engine, and the one comparison that every route must pass."""

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from scipy.stats import rankdata
from sklearn import metrics

import cutline

ROWS = 3_000
TINY = "0KB"  # no table fits, so DuckDB does the work

# PySpark warns about the version of pandas, which these tests do not pass to it.
in_spark = [
    pytest.mark.xdist_group("spark"),
    pytest.mark.filterwarnings("ignore:PySpark does not yet fully support pandas"),
    pytest.mark.filterwarnings("ignore:unclosed <socket:ResourceWarning"),
]


def table(scores=lambda chances, rng: chances, rows=ROWS):
    rng = np.random.default_rng(1)
    chances = rng.beta(0.8, 2, rows)
    ages = rng.integers(18, 80, rows)
    start = np.datetime64("2023-12-20T00:00", "us")
    return pa.table(
        {
            "y": (rng.random(rows) < chances).astype(np.int8),
            "s": scores(chances, rng),
            "w": rng.exponential(1, rows) * (rng.random(rows) > 0.05),
            "n": rng.integers(0, 5, rows),
            "loss": rng.gamma(2, 10, rows),
            "guess": (chances + rng.normal(0, 0.1, rows) > 0.4).astype(np.int8),
            "shop": rng.choice(np.array(["it's", " it's", "10", "9", None], object), rows),
            "age": pa.array(ages, mask=ages == 40),
            "seen": pa.array(
                start + rng.integers(0, 60 * 24, rows) * np.timedelta64(1, "h"),
                pa.timestamp("us", "UTC"),
            ),
        }
    )


def _margins(chances, rng):
    margins = np.log(chances / (1 - chances)) * 1e300
    margins[:40] = np.repeat([np.inf, -np.inf, 0.0, -0.0], 10)
    return margins


def _mostly_equal(chances, rng):
    return np.where(rng.random(len(chances)) < 0.9, 0.25, chances)


def _near_int64_limit(chances, rng):
    scores = 2**63 - 1 - (chances * 500).astype(np.int64)
    scores[:2] = -(2**63), 2**63 - 1
    return scores


SCORES = {
    "distinct": (lambda p, rng: p, {}),
    "90% equal": (_mostly_equal, {"threshold": 0.25}),
    "below 0.001": (lambda p, rng: p / 1000, {"threshold": 0.0004}),
    "margins and infinities": (_margins, {"threshold": -0.0, "exclusive": True}),
    "certain and wrong": (lambda p, rng: (p * 2 - 0.1).clip(0, 1), {}),
    "one rounding step apart": (lambda p, rng: 0.5 + (p * 200).round() * 2.0**-53, {}),
    "float32": (lambda p, rng: p.round(2).astype(np.float32), {"threshold": 0.7}),
    "lower is positive": (lambda p, rng: 1 - p, {"lower_is_positive": True}),
    "int64": (_near_int64_limit, {"lower_is_positive": True, "threshold": 2**63 - 201}),
    "constant": (lambda p, rng: p * 0 + 0.5, {}),
    "boolean": (lambda p, rng: p > 0.4, {}),
}


def write_parts(rows, folder, parts):
    """As Parquet files, the first of them empty where there are several."""
    folder.mkdir(exist_ok=True)
    bounds = [0, *np.linspace(0, len(rows), parts, dtype=int)] if parts > 1 else [0, len(rows)]
    for part in range(parts):
        pq.write_table(rows[bounds[part] : bounds[part + 1]], folder / f"part{part}.parquet")
    return folder


def pair(rows, data, scores="s", **options):
    """The evaluation of `data` in an engine, and of the same rows in memory."""
    engine = cutline.evaluate("y", scores, data=data, memory=TINY, **options)
    assert not engine._scorecard.sample.ranking.is_in_memory
    return engine, cutline.evaluate("y", scores, data=rows, **options)


def assert_same(found, expected, where="result"):
    """Counts, words and thresholds are equal, and floats differ only by the order of summing."""
    if isinstance(expected, dict):
        assert list(found) == list(expected), where
        for key in expected.keys() - {"source"}:
            assert_same(found[key], expected[key], f"{where}.{key}")
    elif isinstance(expected, list):
        assert len(found) == len(expected), where
        for index, each in enumerate(expected):
            assert_same(found[index], each, f"{where}[{index}]")
    elif isinstance(expected, float) and not where.endswith("threshold"):
        assert found == pytest.approx(expected, rel=1e-7, abs=1e-11), where
    else:
        assert (found, type(found)) == (expected, type(expected)), where


def assert_agrees_with_peers(evaluation, rows, options):
    labels, scores = rows["y"].to_numpy(), rows["s"].to_numpy()
    ranks = rankdata(np.unique(scores, return_inverse=True)[1])
    ranks = -ranks if options.get("lower_is_positive") else ranks
    weights = np.ones(len(rows))
    for option in {"weights", "counts"} & options.keys():
        weights = weights * rows[options[option]].to_numpy()
    auc = metrics.roc_auc_score(labels, ranks, sample_weight=weights)
    assert evaluation["roc_auc"] == pytest.approx(auc, rel=1e-12)
    if "prevalence" not in options:
        precision = metrics.average_precision_score(labels, ranks, sample_weight=weights)
        assert evaluation["average_precision"] == pytest.approx(precision, rel=1e-12)


def assert_same_summary(rows, data, **options):
    engine, memory = pair(rows, data, **options)
    assert_same(engine.to_dict(), memory.to_dict())
    assert_agrees_with_peers(engine, rows, options)
    return engine, memory


def assert_same_choice(engine, memory, **goal):
    found, expected = engine.choose(**goal), memory.choose(**goal)
    assert found.threshold == expected.threshold
    assert_same(found.observed.confusion.to_dict(), expected.observed.confusion.to_dict())


def assert_same_claims(rows, data, **options):
    """With labels for high scores only, and some scores and weights missing."""
    engine, memory = pair(rows, data, drop_missing=True, **options)
    require = ["recall >= 0.35", "precision >= 0.2", "auc >= 0.55", "recall@precision=0.5 >= 0.1"]
    found, expected = (cutline.check(each, require).to_dict() for each in (engine, memory))
    assert found["checks"][0]["dropped_could_overturn"]
    assert_same(found, expected)
    assert_same_choice(engine, memory, require="precision >= 0.3")


def with_uneven_gaps(rows):
    frame = rows.select(["y", "s", "w", "n"]).to_pandas().astype({"y": float})
    frame.loc[frame["s"] < 0.3, "y"] = frame.loc[::50, "s"] = frame.loc[::70, "w"] = None
    return pa.Table.from_pandas(frame)

"""Whatever runs in memory runs on disk, with the same figures and never a whole column loaded."""

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from engines.cases import TINY, assert_same, table
from loops.test_cross_validation import LAYOUTS, repeats_in
from pyarrow import csv

import cutline
from cutline.analyses.cohorts import separateness
from cutline.common.disk.disk_array import DiskArray
from cutline.data import repeats

CLASSES = ["p_a", "p_b", "p_c"]
DESIGNS = {
    "plain": {},
    "weights": {"weights": "w", "counts": "n"},
    "small clusters": {"cluster": "user"},
    "clusters longer than a block, and time": {"cluster": "site", "time": "seen:week"},
    "strata": {"strata": "band", "weights": "w"},
    "clusters in strata": {"cluster": "user", "strata": "band"},
    "dropped rows": {"weights": "gappy", "drop_missing": True, "by": "band"},
}


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    rows, rng = table(), np.random.default_rng(2)
    size, chances = len(rows), rows["s"].to_numpy()
    users, shares = rng.integers(0, size // 2, size), rng.dirichlet([1, 1, 2], size)
    shares[::3] = 0.25, 0.25, 0.5
    kinds = (shares.cumsum(1) < rng.random(size)[:, None]).sum(1).clip(0, 2)
    added = {
        "old": (chances + rng.normal(0, 0.1, size)).clip(0.01, 0.99).round(2),
        "user": [f"user {each}" for each in users],
        "site": rng.choice(5, size, p=[0.1, 0.7, 0.1, 0.05, 0.05]),
        "band": users % 3,
        "gappy": pa.array(rng.random(size) + 0.5, mask=rng.random(size) < 0.4),
        "kind": np.array(["a", "b", "c"])[kinds],
        **dict(zip(CLASSES, shares.T, strict=True)),
    }
    rows = pa.table(dict(zip(rows.column_names, rows.columns, strict=True)) | added)
    folder = tmp_path_factory.mktemp("rows")
    pq.write_table(rows, folder / "rows.parquet")
    csv.write_csv(rows, folder / "rows.csv")
    return folder / "rows.parquet"


@pytest.fixture(autouse=True)
def never_whole(monkeypatch):
    load = DiskArray.__array__

    def checked(self, *given, **options):
        assert self.rows <= self.scratch.run, "a whole column was read into memory"
        return load(self, *given, **options)

    monkeypatch.setattr(DiskArray, "__array__", checked)


def assert_as_in_memory(work, path, **options):
    found, expected = (work(data=path, memory=each, **options) for each in (TINY, None))
    assert_same(found.to_dict(), expected.to_dict())


@pytest.mark.parametrize("design", list(DESIGNS)[2:])
def test_one_model(path, design):
    def chosen(**options):
        evaluation = cutline.evaluate("y", "old", **options)
        assert evaluation._scorecard.sample.ranking.is_in_memory == (options["memory"] is None)
        return evaluation.choose(require="precision >= 0.4")

    assert_as_in_memory(cutline.evaluate, path, labels="y", scores="s", **DESIGNS[design])
    assert_as_in_memory(chosen, path, **DESIGNS[design])


@pytest.mark.parametrize("design", ["plain", "weights", "strata", "small clusters"])
def test_two_models(path, design):
    assert_as_in_memory(cutline.compare, path, labels="y", scores=["s", "old"], **DESIGNS[design])


@pytest.mark.parametrize("design", ["plain", "weights", "clusters in strata", "dropped rows"])
def test_several_classes(path, design):
    assert_as_in_memory(cutline.evaluate, path, labels="kind", scores=CLASSES, **DESIGNS[design])


@pytest.mark.parametrize("design", ["small clusters", "dropped rows"])
def test_several_labels(path, design):
    columns = {"labels": ["y", "guess"], "scores": ["s", "old"]}
    assert_as_in_memory(cutline.evaluate, path, **columns, **DESIGNS[design])


def test_matched_thresholds_with_costs_by_row(path):
    asked = {"match": "recall=0.8", "fn_cost": "loss", "fp_cost": 2, "prevalence": 0.1}
    assert_as_in_memory(cutline.compare, path, labels="y", scores=["s", "old"], **asked)


def test_a_baseline(path):
    def checked(**options):
        new, old = (cutline.evaluate("y", each, **options) for each in ("s", "old"))
        return cutline.check(new, ["auc >= baseline", "recall >= baseline - 0.05"], baseline=old)

    assert_as_in_memory(checked, path, cluster="user", by="band")


@pytest.mark.parametrize(
    "asked",
    [
        {"capacity": 12, "maximize": "recall"},
        {"rank_by": "expected_cost", "minimize": "cost"},
        {"require": ["precision >= 0.5", "npv >= 0.8"], "review": True},
        {"require": "precision >= 0.4", "per": "band"},
    ],
    ids=str,
)
def test_rules_that_read_more_than_the_score(path, asked):
    def chosen(**options):
        return cutline.evaluate("y", "s", **options).choose(**asked)

    assert_as_in_memory(chosen, path, time="seen:day", fn_cost="loss", fp_cost=5, by="band")


def test_abstaining_among_classes(path):
    def chosen(**options):
        evaluation = cutline.evaluate("kind", CLASSES, **options)
        return evaluation.choose(require="accuracy >= 0.65", review=True)

    assert_as_in_memory(chosen, path)


@pytest.mark.parametrize(
    "options",
    [
        {"labels": "kind", "predicted": "kind", "by": ["shop", "loss:q3"]},
        {"labels": "y", "scores": "s", "predicted": "guess", "score_of": "predicted"},
        {"labels": "y", "scores": "old", "time": "seen", "where": "loss > 3"},
        {"labels": "y", "scores": "s", "time": "loss"},
        {"labels": "y", "scores": "s", "weights": np.linspace(1, 2, 3_000)},
    ],
    ids=["hard classes", "confidence", "dates", "moments", "an array"],
)
def test_text_files(path, options):
    assert_as_in_memory(cutline.evaluate, path.with_suffix(".csv"), **options)


@pytest.mark.parametrize(
    ("options", "words"), [({}, "seem to share rows"), ({"cluster": "user"}, "clusters in common")]
)
def test_cohorts_that_share_rows_are_noticed(path, options, words, monkeypatch):
    monkeypatch.setattr(separateness, "_MOST_READ", 1_000)
    first, second = (
        cutline.evaluate("y", "s", data=path, memory=TINY, where=each, **options)
        for each in ("band < 2", "band > 0")
    )
    with pytest.raises(cutline.InputError, match=words):
        cutline.compare(first, second)


def test_calibration_of_classes_and_a_saved_rule(path):
    def calibrated(**options):
        return cutline.evaluate("kind", CLASSES, **options).calibration()

    def rule(**options):
        return cutline.evaluate("y", "old", **options).choose("f1").rule

    assert_as_in_memory(calibrated, path, cluster="site")
    assert_as_in_memory(rule, path, time="seen:day")


def test_what_is_still_refused(path):
    with pytest.raises(cutline.InputError, match="Recalibration needs the rows in memory"):
        cutline.evaluate("y", "s", data=path, memory=TINY).recalibrate()
    with pytest.raises(cutline.InputError, match=r"cluster=.*partly labelled.*Raise memory="):
        cutline.evaluate("y", "s", data=path, memory=TINY, cluster="site", partly_labelled=True)


@pytest.mark.parametrize("layout", [each for each in LAYOUTS if each != "nothing"])
def test_repeats_are_found_and_kept_on_disk(layout, tmp_path, monkeypatch):
    beside = DiskArray.beside

    def checked(self, values):
        assert isinstance(values, DiskArray) or values.size < 1500, "a column was made in memory"
        return beside(self, values)

    monkeypatch.setattr(DiskArray, "beside", checked)
    monkeypatch.setattr(repeats, "_MOST_SHUFFLED", 0)  # that search is for small tables
    LAYOUTS[layout].to_parquet(path := tmp_path / "rows.parquet", index=False)
    found, expected = (cutline.evaluate("y", "a", data=path, memory=each) for each in ("1KB", None))
    assert repeats_in(found) == (5, 300)
    assert_same(found.to_dict(), expected.to_dict())

"""Strata, time and clusters, against the textbook's variances."""

import brute
import numpy as np
import pandas as pd
import pytest
from scipy import stats

import cutline

ROWS = 12_000
LABELS, SCORES = brute.binormal(ROWS)
RIGHT = (SCORES >= 0.5) == LABELS


def half_width(evaluation, name="accuracy"):
    _, low, high, _ = evaluation.interval(name)
    return (high - low) / 2


def test_strata_give_cochrans_variance():
    band = np.digitize(SCORES, [0.1, 0.3, 0.7])
    weights = np.array([2.0, 1.5, 1, 1])[band]
    shares = np.bincount(band, weights) / weights.sum()
    variance = sum(s**2 * stats.sem(RIGHT[band == h]) ** 2 for h, s in enumerate(shares))
    declared, undeclared = (
        cutline.evaluate(LABELS, SCORES, weights=weights, strata=each) for each in (band, None)
    )
    assert half_width(declared) == pytest.approx(1.96 * variance**0.5, rel=0.01)
    assert declared["accuracy"] == undeclared["accuracy"]
    for name in ("accuracy", "flag_rate", "roc_auc", "brier"):
        assert 0 < half_width(declared, name) < half_width(undeclared, name)


def test_strata_of_two_rows_keep_their_whole_variance():
    pairs = cutline.evaluate(LABELS, SCORES, strata=np.arange(ROWS) // 2)
    for name in ("accuracy", "roc_auc"):
        plain = half_width(cutline.evaluate(LABELS, SCORES), name)
        assert half_width(pairs, name) == pytest.approx(plain, rel=0.03)


def test_a_stratum_with_no_error_may_still_hold_one():
    labels = np.arange(200) < 100
    evaluation = cutline.evaluate(labels, labels * 0.8 + 0.1, strata=labels)
    assert evaluation.interval("prevalence").low < 0.5 - 1.5 / 200
    assert evaluation.interval("accuracy").low < 1 - 2 / 200


def test_a_slice_keeps_the_sizes_of_the_whole_strata():
    # Within a slice, how many rows fall in each stratum is a matter of chance again.
    options = {"by": np.arange(ROWS) % 20}
    declared = cutline.evaluate(LABELS, SCORES, strata=SCORES >= 0.5, **options).slices[0]
    plain = cutline.evaluate(LABELS, SCORES, **options).slices[0]
    assert half_width(declared, "flag_rate") == pytest.approx(
        half_width(plain, "flag_rate"), rel=0.05
    )


def test_time_gives_the_batch_means_interval():
    day = np.arange(ROWS) // 200
    labels = np.where(np.random.default_rng(1).random(ROWS) < day / 400, ~LABELS, LABELS)
    means = ((SCORES >= 0.5) == labels).reshape(4, -1).mean(1)
    expected = stats.t.ppf(0.975, 3) * stats.sem(means) * 1.5**0.5
    assert half_width(cutline.evaluate(labels, SCORES, time=day)) == pytest.approx(
        expected, rel=0.05
    )


def test_time_and_clusters_add_their_variances():
    rank = np.argsort(np.argsort(SCORES))
    day, customer = (np.arange(ROWS) // 40 + 300 * RIGHT // 10), rank // 30
    of_time, of_clusters, of_both = (
        half_width(cutline.evaluate(LABELS, SCORES, **options))
        for options in ({"time": day}, {"cluster": customer}, {"time": day, "cluster": customer})
    )
    assert of_both == pytest.approx(np.hypot(of_time, of_clusters), rel=0.04)


def test_few_clusters_give_students_interval():
    cluster = np.arange(ROWS) % 6
    labels = np.where(np.random.default_rng(1).random(ROWS) < cluster / 15, ~LABELS, LABELS)
    means = np.bincount(cluster, (SCORES >= 0.5) == labels) / 2000
    found = half_width(cutline.evaluate(labels, SCORES, cluster=cluster))
    assert found == pytest.approx(stats.t.ppf(0.975, 5) * stats.sem(means), rel=0.04)


def test_errors_that_were_never_seen_may_come_by_the_cluster():
    labels = np.arange(2000) % 2 == 0
    perfect = cutline.evaluate(labels, labels * 0.8 + 0.1, cluster=np.arange(2000) // 40)
    assert perfect.interval("recall").low < 1 - 3 / 50


def test_large_groups_do_not_swamp_a_thin_cell():
    labels, scores = brute.binormal(60_000, 0.05, 3)
    timed = cutline.evaluate(labels, scores, threshold=0.95, time=np.arange(60_000) % 500)
    assert timed.confusion.fp < 60
    assert half_width(timed, "precision") < 3 * half_width(
        cutline.evaluate(labels, scores, threshold=0.95), "precision"
    )


def test_every_form_of_time_gives_the_same_blocks(tmp_path, cli):
    day = np.arange(ROWS) // 200
    moments = pd.Timestamp("2026-01-05") + pd.to_timedelta(day * 24 + np.arange(ROWS) % 24, "h")
    frame = pd.DataFrame({"y": LABELS, "s": SCORES, "day": day, "at": moments})
    frame.to_csv(path := tmp_path / "rows.csv", index=False)
    by_day, by_week = (
        cutline.evaluate(LABELS, SCORES, time=t).interval("f1") for t in (day, day // 7)
    )
    assert by_day != by_week
    for data in (frame, frame.astype({"at": str}), path):
        for time, expected in (("day", by_day), ("at", by_day), ("at:week", by_week)):
            assert cutline.evaluate("y", "s", data=data, time=time).interval("f1") == expected
    assert cutline.evaluate(LABELS, SCORES, time=moments).interval("f1") == by_day
    status, out, _ = cli("evaluate", path, "--label", "y", "--score", "s", "--time", "at:week")
    assert (status, "few periods (9)" in out) == (0, True)


def test_a_slice_of_one_period_speaks_of_that_period():
    day = np.arange(ROWS) // 1200
    timed, plain = (cutline.evaluate(LABELS, SCORES, by=day, time=t).slices[0] for t in (day, None))
    assert half_width(timed) < 1.3 * half_width(plain)


@pytest.mark.parametrize("design", ["time", "strata"])
def test_every_result_takes_the_design(design, tmp_path):
    labels, scores, groups = LABELS[:900], SCORES[:900], np.arange(900) // 30
    options = {design: groups}
    evaluation = cutline.evaluate(labels, scores, by=groups % 2, **options)
    assert evaluation.choose(require="recall >= 0.5").guarantee["exact"] is False
    assert evaluation.calibration().slope != cutline.evaluate(labels, scores).calibration().slope
    assert {"time": "batch means", "strata": "within strata"}[design] in evaluation.report(
        tmp_path / "r.html"
    ).read_text()
    models = {"a": scores, "b": np.where(groups < 15, scores, scores[::-1])}
    found, plain = (cutline.compare(labels, models, **o).to_frame() for o in (options, {}))
    assert (found["low"] != plain["low"]).all()
    three, guess = np.arange(900) % 3, np.where(groups < 15, 0, np.arange(900) % 3)
    many, plain = (cutline.evaluate(three, predicted=guess, **o) for o in (options, {}))
    assert many.to_dict()["metrics"]["mcc"]["low"] != plain.interval("mcc").low


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"time": [1] * 4}, "one period"),
        ({"strata": ["a"] * 4}, "divides nothing"),
        ({"time": [1, 2, None, 4]}, "missing value"),
        ({"time": ["soon"] * 4}, "not a date"),
        ({"time": [1, 2, 3, 4], "strata": [1, 1, 2, 2]}, "Leave the strata out"),
        ({"cluster": [1, 2, 2, 3], "strata": [1, 1, 2, 2]}, "lie in one stratum"),
        ({"data": {"g": [1, 1, 2, 2]}, "strata": "g", "where": "g > 0"}, "hides some"),
    ],
)
def test_refused_designs(options, message):
    with pytest.raises(cutline.InputError, match=message):
        cutline.evaluate([0, 1, 0, 1], [0.1, 0.8, 0.6, 0.4], **options)

"""What the plots draw, against scikit-learn and plain counting."""

import numpy as np
import pytest
from sklearn import metrics
from sklearn.calibration import calibration_curve

import cutline


def first_line(result, kind, **options):
    x, y = result.plot(kind, **options).lines[0].get_xydata().T
    return x, y


def ring(ax):
    (marker,) = (line for line in ax.lines if line.get_markerfacecolor() == "white")
    return marker.get_xydata()[0]


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("lower", [False, True])
def test_roc_has_every_operating_point_and_diagonal_ties(rows, weighted, lower):
    labels, scores, weights, _ = rows
    weights = weights if weighted else None
    result = cutline.evaluate(
        labels, -scores if lower else scores, weights=weights, lower_is_positive=lower
    )
    x, y = first_line(result, "roc")
    fpr, tpr, _ = metrics.roc_curve(labels, scores, sample_weight=weights, drop_intermediate=False)
    np.testing.assert_allclose([x[::-1], y[::-1]], [fpr, tpr], atol=1e-12)


def test_precision_recall_is_stepped_and_its_area_is_average_precision_in_real_use(rows):
    labels, scores, *_ = rows
    x, y = first_line(cutline.evaluate(labels, scores, prevalence=0.005), "pr")
    assert ((np.diff(x) == 0) | (np.diff(y) == 0)).all()
    weights = np.where(labels, 0.005 / labels.mean(), 0.995 / (1 - labels.mean()))
    expected = metrics.average_precision_score(labels, scores, sample_weight=weights)
    assert -np.trapezoid(y, x) == pytest.approx(expected)


@pytest.mark.parametrize("exclusive", [False, True])
def test_the_ring_is_the_operating_point(rows, exclusive):
    labels, scores, *_ = rows
    flags = scores > 0.4 if exclusive else scores >= 0.4
    ax = cutline.evaluate(labels, scores, threshold=0.4, exclusive=exclusive).plot("pr")
    expected = metrics.recall_score(labels, flags), metrics.precision_score(labels, flags)
    assert ring(ax) == pytest.approx(expected)


@pytest.mark.parametrize("lower", [False, True])
def test_metrics_and_cost_between_scores(rows, lower):
    labels, scores, amounts, _ = rows
    given = 1 - scores if lower else scores
    result = cutline.evaluate(labels, given, lower_is_positive=lower, fp_cost=1, fn_cost=amounts)
    order = slice(None, None, -1 if lower else 1)
    f1, cost = first_line(result, "thresholds", metrics="f1"), first_line(result, "cost")
    for threshold in (0.125, 0.335, 0.715):
        flags = given <= threshold if lower else given >= threshold
        spent = (flags & (labels == 0)).sum() + amounts[~flags & (labels == 1)].sum()
        for (x, y), expected in ((f1, metrics.f1_score(labels, flags)), (cost, spent / 400)):
            assert np.interp(threshold, x[order], y[order]) == pytest.approx(expected)


def test_histograms_of_whole_scores():
    scores, labels = np.array([1, 1, 2, 3, 3, 3, 5, 5]), np.array([0, 0, 0, 0, 1, 1, 1, 1])
    for lower in (False, True):
        ax = cutline.evaluate(labels, scores, lower_is_positive=lower).plot("scores")
        assert ax.lines[0].get_ydata()[1:-1:2].tolist() == [0, 0, 0.5, 0, 0.5]
        assert ax.lines[1].get_ydata()[1:-1:2].tolist() == [0.5, 0.25, 0.25, 0, 0]


def test_calibration_gains_and_net_benefit(rows):
    labels, scores, *_ = rows
    result = cutline.evaluate(labels, scores)
    observed, predicted = calibration_curve(labels, scores, n_bins=5, strategy="quantile")
    (dots,) = [
        each for each in result.plot("calibration", bins=5).lines if len(each.get_xdata()) == 5
    ]
    np.testing.assert_allclose(dots.get_data(), [predicted, observed])
    flags = scores >= 0.25
    x, y = first_line(result, "gains")
    assert y[np.isclose(x, flags.mean())] == pytest.approx([flags[labels == 1].mean()])
    x, y = first_line(result, "net-benefit")
    assert y[x == 0.25] == pytest.approx([np.mean(flags * np.where(labels, 1, -1 / 3))])


def test_confusion_and_slices(rows):
    labels, scores, _, groups = rows
    result = cutline.evaluate(labels, scores, by=groups)
    shown = [int(text.get_text().split()[0]) for text in result.plot("confusion").texts]
    assert shown == metrics.confusion_matrix(labels, scores >= 0.5).ravel().tolist()
    dots = result.plot("slices", metrics="auc").lines[1].get_xdata()
    members = [groups == groups, *(groups == name for name in "abc")]
    assert dots == pytest.approx([metrics.roc_auc_score(labels[m], scores[m]) for m in members])


def test_a_long_curve_is_thinned_with_no_visible_change():
    rng = np.random.default_rng(0)
    labels = rng.random(200_000) < 0.005
    scores = rng.normal(size=len(labels)) + 2 * labels
    x, y = first_line(cutline.evaluate(labels, scores), "roc")
    fpr, tpr, _ = metrics.roc_curve(labels, scores)
    assert len(x) < 3000
    # Along the other diagonal, both curves are functions.
    assert np.abs(np.interp(fpr + tpr, (x + y)[::-1], y[::-1]) - tpr).max() < 0.001


def test_each_class_has_its_own_curve(shared):
    import pandas as pd

    table, classes = pd.read_csv(shared / "data/hpc_cv.csv"), ["VF", "F", "M", "L"]
    lines = cutline.evaluate("obs", classes, data=table).plot("roc").lines
    for name, line in zip(classes, lines, strict=False):
        expected = metrics.roc_auc_score(table["obs"] == name, table[name])
        assert line.get_label().startswith(f"{name}: AUC {expected:.3f}")
        assert metrics.auc(*line.get_data()) == pytest.approx(expected, abs=5e-4)
    assert len({line.get_linestyle() + line.get_color() for line in lines[:4]}) == 4

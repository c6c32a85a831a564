"""Several labels a row: reading them, their metrics, and their intervals."""

import json
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse
from scipy.special import expit
from scipy.stats import binomtest
from sklearn import metrics

import cutline
from cutline import InputError

RANDOM = np.random.default_rng(0)
NAMES = ["joy", "fear", "love"]
Y = RANDOM.random((600, 3)) < [0.4, 0.2, 0.1]
P = expit(RANDOM.normal(size=Y.shape) + Y * [3, 2, 0.5] - 1.5)
WEIGHTS, LAND = RANDOM.integers(1, 4, 600), RANDOM.choice(["KR", "JP"], 600)
LABELS = pd.DataFrame(Y * 1, columns=[f"y_{name}" for name in NAMES])
SCORES = pd.DataFrame(P, columns=[f"p_{name}" for name in NAMES])
TABLE = pd.concat([LABELS, SCORES.iloc[:, ::-1]], axis=1).assign(w=WEIGHTS, land=LAND)
AUC, F1 = metrics.roc_auc_score(Y, P), metrics.f1_score(Y, P >= 0.5, average="macro")


def by_scikit_learn(labels, scores, weights=None):
    flags, more = scores >= 0.5, {"sample_weight": weights}
    found = {
        "subset_accuracy": metrics.accuracy_score(labels, flags, **more),
        "hamming_loss": metrics.hamming_loss(labels, flags, **more),
    }
    for how in ("macro", "micro", "weighted"):
        for name in ("precision", "recall", "f1", "jaccard"):
            of = getattr(metrics, f"{name}_score")
            found[f"{name}_{how}"] = of(labels, flags, average=how, zero_division=0, **more)
        for name in ("roc_auc", "average_precision"):
            of = getattr(metrics, f"{name}_score")
            found[f"{name}_{how}"] = of(labels, scores, average=how, **more)
    return found


def codes(result):
    return {finding.code: finding.values for finding in result.findings}


def test_goemotions_equals_scikit_learn(shared):
    path = shared / "data" / "goemotions_predictions.csv.gz"
    table = pd.read_csv(path)
    labels, scores = (table.filter(regex=f"^{start}_").to_numpy() for start in "yp")
    found, expected = cutline.evaluate("y_*", "p_*", data=path), by_scikit_learn(labels, scores)
    assert {name: found[name] for name in expected} == pytest.approx(expected, abs=1e-12)
    assert found.per_label["average_precision"] == pytest.approx(
        metrics.average_precision_score(labels, scores, average=None), abs=1e-12
    )
    assert (found.confusion == metrics.multilabel_confusion_matrix(labels, scores >= 0.5)).all()
    assert set(codes(found)["label_never_flagged"]["labels"]) == {"y_grief", "y_relief"}


@pytest.mark.parametrize("option", [None, "weights", "counts"])
def test_values_equal_scikit_learn(option):
    given = {option: WEIGHTS} if option else {}
    for name, value in by_scikit_learn(Y, P, WEIGHTS if option else None).items():
        assert cutline.metric(name, Y, P, **given) == pytest.approx(value), name
    assert cutline.metric("brier_macro", Y, P) == pytest.approx(np.mean((P - Y) ** 2))


@pytest.mark.parametrize(
    ("labels", "scores", "options"),
    [
        (Y * 1, P, {}),
        (Y * 1.0, np.asfortranarray(P), {}),
        (Y * 2 - 1, P, {}),
        (Y + 1, P, {"positive": 2}),
        (np.where(Y, "yes", "no"), P.tolist(), {}),
        (Y.tolist(), pd.DataFrame(P), {}),
        (sparse.csr_matrix(Y), P, {}),
        (sparse.coo_array(Y * 1), P, {}),
        (LABELS, SCORES.iloc[:, ::-1], {}),
        (
            pl.DataFrame(Y, schema=NAMES),
            pl.DataFrame(P[:, ::-1], schema=[f"{n} score" for n in NAMES[::-1]]),
            {},
        ),
        (Y, SCORES.iloc[:, ::-1], {"classes": NAMES}),
        ("y_*", "p_*", {"data": TABLE}),
        (list(LABELS), list(SCORES)[::-1], {"data": TABLE}),
        (
            "y_*",
            dict(zip(LABELS, "abc", strict=True)),
            {"data": LABELS.assign(c=P[:, 2], a=P[:, 0], b=P[:, 1])},
        ),
        (Y, P, {"data": TABLE, "by": "land"}),
        (Y, 1 - P, {"lower_is_positive": True}),
    ],
)
def test_every_form_of_input_gives_the_same(labels, scores, options):
    found = cutline.evaluate(labels, scores, **options)
    assert (found["roc_auc_macro"], found["f1_macro"]) == pytest.approx((AUC, F1))
    assert found["roc_auc_micro"] == pytest.approx(metrics.roc_auc_score(Y, P, average="micro"))
    assert "paired_by_position" not in codes(found)


def test_hard_predictions_and_later_changes_to_the_arrays():
    for order in "CF":
        labels, scores, flags = (np.array(each, order=order) for each in (Y, P, P >= 0.5))
        scored, hard = cutline.evaluate(labels, scores), cutline.evaluate(labels, predicted=flags)
        labels[:], scores[:], flags[:] = False, 0, False
        assert (scored["roc_auc_macro"], hard["f1_macro"]) == pytest.approx((AUC, F1))
    with pytest.raises(InputError, match="scores"):
        hard["roc_auc_macro"]


def test_one_column_stays_binary():
    auc = metrics.roc_auc_score(Y[:, 0], P[:, 0])
    for found in (
        cutline.evaluate(Y[:, :1], P[:, :1]),
        cutline.evaluate("y_j*", "p_j*", data=TABLE),
        cutline.evaluate("joy?", "p_joy", data=TABLE.rename(columns={"y_joy": "joy?"})),
        cutline.evaluate(np.where(Y[:, 0], "yes", "no").tolist(), "p_joy", data=TABLE),
    ):
        assert found["roc_auc"] == pytest.approx(auc)


def test_names_that_say_nothing_are_paired_in_order_and_not_silently():
    found = cutline.evaluate(LABELS, SCORES.set_axis(["a", "b", "c"], axis=1))
    assert found["roc_auc_macro"] == pytest.approx(AUC)
    assert "paired_by_position" in codes(found)


@pytest.mark.parametrize(
    ("labels", "scores", "options", "message"),
    [
        (LABELS, SCORES.rename(columns={"p_love": "p_anger"}), {}, "'y_love' and 'p_anger'"),
        (LABELS, SCORES.set_axis(["fear of", "b", "raw joy"], axis=1), {}, "no partner"),
        ("y_*", "p_*", {"data": TABLE.assign(p_value=0.5)}, "'p_value'"),
        ("y_*", "s?", {"data": LABELS.assign(s1=0.1, s2=0.2, s3=0.3)}, "a pattern gives no order"),
        ("z_*", "p_*", {"data": TABLE}, "'z_\\*'"),
        (Y, P[:, :2], {}, "number 3, and the score columns 2"),
        (Y, P[:-1], {}, "599"),
        (Y, list(np.stack([1 - P.T, P.T], 2)), {}, "positive column"),
        (Y, np.where(P > 0.9, np.nan, P), {}, r"scores\[0\]"),
        (Y * [1, 1, 2] + Y[:, :1] * [0, 0, 1], P, {}, r"labels\[2\]"),
        ([["a"], ["a", "b"]][::-1], P, {}, "MultiLabelBinarizer"),
        (LABELS, SCORES.iloc[::-1], {}, "index"),
        (Y, P, {"prevalence": 0.1}, "each label has its own"),
        (Y, P, {"threshold": [0.1, 0.2]}, "2 values for 3 labels"),
        (LABELS, P, {"threshold": {"jo": 0.1}}, "y_joy"),
        (Y, P * 5, {"threshold": {0: 2}}, "these labels have none: 1 and 2"),
        (Y, P, {"lower_is_positive": [True, False, False]}, "all labels or for none"),
        (Y, None, {"predicted": Y, "threshold": [0.1, 0.2, 0.3]}, "predicted"),
        (LABELS, P, {"classes": NAMES}, "no names"),
        (Y, P, {"rule": cutline.Rule(0.5)}, "not for several labels"),
    ],
)
def test_mistakes_are_named(labels, scores, options, message):
    with pytest.raises(InputError, match=message):
        cutline.evaluate(labels, scores, **options)


def test_patterns_find_the_header(tmp_path):
    text = pd.concat([LABELS, SCORES], axis=1).to_csv(index=False, sep=" ")
    (tmp_path / "rows.txt").write_text(f"made on the third of May\n{text}")
    assert cutline.metric("f1_macro", "y_*", "p_*", data=tmp_path / "rows.txt") == pytest.approx(F1)


def test_a_report_needs_no_positives(tmp_path):
    page = cutline.evaluate(0 * Y, P).report(tmp_path / "page.html").read_text("utf-8")
    assert "label_never_occurs" in page


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("f1", "f1_macro"),
        ("accuracy", "subset_accuracy"),
        ("cost_macro", "no average"),
        ("f1_marco", "f1_macro"),
    ],
)
def test_a_metric_needs_its_average(name, message):
    with pytest.raises(InputError, match=message):
        cutline.metric(name, Y, P)


def test_a_threshold_for_each_label():
    expected = metrics.f1_score(Y, P >= [0.2, 0.5, 0.3], average="micro")
    for given in (
        [0.2, 0.5, 0.3],
        {"joy": 0.2, "p_love": 0.3},
        pd.Series({"y_love": 0.3, "y_joy": 0.2}),
    ):
        assert cutline.metric("f1_micro", LABELS, SCORES, threshold=given) == pytest.approx(
            expected
        )
        assert cutline.evaluate(LABELS, SCORES).at(given)["f1_micro"] == pytest.approx(expected)


def test_scores_that_are_not_probabilities_get_no_threshold():
    found = cutline.evaluate(Y, P * [1, 1, 9], by=LAND)
    assert set(found.thresholds.values()) == {None}
    assert "f1_macro" not in found
    assert "not probabilities" in found.summary()


def test_a_label_with_no_positives():
    labels = np.column_stack([Y, np.zeros(600, bool)])
    unflagged, flagged = (
        cutline.evaluate(labels, np.column_stack([P, s])) for s in (0 * P[:, 0], P[:, 0])
    )
    assert (unflagged["f1_macro"], flagged["f1_macro"]) == pytest.approx((F1, F1 * 3 / 4))
    assert flagged["roc_auc_macro"] == pytest.approx(AUC)
    assert codes(unflagged)["label_never_occurs"]["labels"] == [3]
    # It could be the worst of the four, and a verdict must allow for that.
    floor = f"roc_auc_macro >= {AUC - 0.1}"
    assert cutline.check(cutline.evaluate(Y, P), floor).status == "passed"
    assert cutline.check(flagged, floor).status == "inconclusive"


def test_findings_lead_to_the_worst_label():
    found = cutline.evaluate(LABELS, SCORES)
    assert codes(found)["label_worse"]["label"] == found.to_dict()["worst_first"][0] == "y_love"
    swapped = cutline.evaluate(Y, np.column_stack([1 - P[:, 0], P[:, 1:]]))
    assert codes(swapped)["label_ranked_backwards"]["labels"] == [0]
    assert "one_label_a_row" in codes(cutline.evaluate(np.eye(3)[P.argmax(1)], P))


def test_most_confused_counts_a_miss_beside_a_false_flag():
    flags, first = P >= 0.5, cutline.evaluate(Y, P).most_confused[0]
    pairs = (Y & ~flags).T.astype(int) @ (flags & ~Y)
    assert first["count"] == pairs.max() == pairs[first["actual"], first["predicted"]]


@pytest.mark.parametrize("name", ["f1", "recall", "roc_auc", "average_precision"])
@pytest.mark.parametrize("how", ["macro", "micro", "weighted"])
def test_copies_of_one_label_know_no_more_than_it_does(name, how):
    alone = cutline.evaluate(Y[:, 1], P[:, 1]).interval(name)
    copies = cutline.evaluate(Y[:, [1] * 9], P[:, [1] * 9]).interval(f"{name}_{how}")
    assert copies.high - copies.low == pytest.approx(alone.high - alone.low, rel=0.15)


@pytest.mark.parametrize("name", ["f1_macro", "f1_micro", "roc_auc_macro", "subset_accuracy"])
def test_the_design_reaches_the_intervals(name):
    def width(*columns, **options):
        found = cutline.evaluate(*columns, **options).interval(name)
        return found.high - found.low

    repeated, row = (Y.repeat(4, 0), P.repeat(4, 0)), np.arange(600).repeat(4)
    assert width(*repeated, cluster=row) == pytest.approx(width(Y, P), rel=0.1)
    assert width(*repeated, time=row) > 1.4 * width(*repeated)
    assert width(Y, P, counts=np.full(600, 4)) == pytest.approx(width(*repeated), rel=0.02)
    assert width(Y, P, weights=np.full(600, 4)) == pytest.approx(width(Y, P), rel=0.02)
    errors = ((P >= 0.5) != Y) @ [1, 2, 4]
    assert width(Y, P, strata=errors + 8 * (Y @ [1, 2, 4])) < 0.9 * width(Y, P)


def test_subset_accuracy_has_wilsons_interval():
    right = ((P >= 0.5) == Y).all(1).sum()
    found = cutline.evaluate(Y, P).interval("subset_accuracy")
    assert (found.low, found.high) == pytest.approx(
        binomtest(right, 600).proportion_ci(method="wilson")
    )


def test_slices_are_those_rows_alone():
    found, own = cutline.evaluate(Y, P, by=LAND), LAND == "JP"
    expected = by_scikit_learn(Y[own], P[own])
    assert {name: found.slices.get("JP")[name] for name in expected} == pytest.approx(expected)
    spoilt = cutline.evaluate(Y, np.where(own[:, None], 1 - P, P), by=LAND)
    assert codes(spoilt)["slice_worse"]["key"] == {"group": "JP"}


@pytest.mark.parametrize("name", ["recall_macro", "recall_micro", "recall_weighted", "recall"])
def test_dropped_rows_that_could_overturn_a_check_do(name):
    """The positives that the model misses have mostly lost their label."""
    hidden = Y & (P < 0.5) & (np.arange(600) % 10 > 0)[:, None]
    found = cutline.evaluate(np.where(hidden, np.nan, Y), P, drop_missing=True)
    assert found.dropped == hidden.any(1).sum()
    assert "dropped_rows_differ" in codes(found)
    assert found["recall_micro"] > 0.9
    assert cutline.check(found, f"{name} >= 0.75").status != "passed"


def test_results_survive_json_and_pickle():
    found = cutline.evaluate("y_*", "p_*", data=TABLE, by="land", weights="w", fn_cost=3, fp_cost=1)
    for result in (found, found.choose(require="recall >= 0.5")):
        before = json.dumps(result.to_dict(), allow_nan=False)
        assert json.dumps(pickle.loads(pickle.dumps(result)).to_dict()) == before
    flags = P >= 0.5
    costs = np.average(3 * (Y & ~flags) + (flags & ~Y), 0, WEIGHTS)
    assert found.per_label["cost"] == pytest.approx(costs)

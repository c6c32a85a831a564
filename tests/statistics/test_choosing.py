import json
import math

import brute
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import cutline
from cutline.metrics.at_threshold import AT_THRESHOLD
from cutline.rules import search
from cutline.rules.requirements import parse_requirements

PEAKED = [m for m in AT_THRESHOLD if m.better and not m.trend]


def every_cut(labels, scores):
    order = np.argsort(-scores)
    ends = np.r_[np.diff(scores[order]) != 0, True]
    tp, fp = (np.r_[0, side[order].cumsum()[ends]].tolist() for side in (labels, ~labels))
    return [brute.from_counts(t, f, tp[-1] - t, fp[-1] - f) for t, f in zip(tp, fp, strict=True)]


@pytest.fixture(scope="module", params=["distinct", "tied", "noise"])
def table(request):
    """Enough rows that the search has to refine its cells."""
    labels, scores = brute.binormal(6000)
    scores = {"distinct": scores, "tied": scores.round(3), "noise": scores[::-1]}[request.param]
    return cutline.evaluate(labels, scores, fp_cost=1, fn_cost=5), every_cut(labels, scores)


@pytest.mark.parametrize("metric", PEAKED, ids=lambda metric: metric.name)
def test_the_optimum_is_that_of_trying_every_score(table, metric):
    evaluation, cuts = table
    choice = evaluation.choose(**{"maximize" if metric.better > 0 else "minimize": metric.name})
    best = metric.better * np.nanmax([metric.better * cut[metric.name] for cut in cuts])
    assert choice.observed[metric.name] == pytest.approx(best, rel=1e-11, abs=1e-14)


def test_the_optimum_under_requirements(table):
    evaluation, cuts = table
    require = ["precision >= 0.305", "flag_rate <= 40%"]
    allowed = [cut for cut in cuts if cut["precision"] >= 0.305 and cut["flag_rate"] <= 0.4]
    choice = evaluation.choose("recall", require=require, guarantee=False)
    assert choice.observed["recall"] == max(cut["recall"] for cut in allowed)
    gap = evaluation.choose("break_even").observed.confusion
    rates = [abs(cut["flag_rate"] - cut["prevalence"]) for cut in cuts]
    assert abs(gap.fp - gap.fn) == round(6000 * min(rates))


def test_costs_by_row_of_either_sign():
    labels, scores = brute.binormal(6000)
    rng = np.random.default_rng(3)
    missed, caught = rng.lognormal(1, 1.5, 6000), rng.normal(1, 4, 6000)
    choice = cutline.evaluate(labels, scores, fp_cost=2, fn_cost=missed, tp_cost=caught).choose()
    change = np.where(labels, caught - missed, 2)[np.argsort(-scores)]
    lowest = (missed[labels].sum() + np.r_[0, change.cumsum()].min()) / 6000
    assert choice.observed["cost"] == pytest.approx(lowest)


@pytest.mark.parametrize("require", ["precision >= 0.7", "npv >= 0.9", "fpr <= 0.1", "f1 >= 0.55"])
def test_a_guarantee_is_the_same_on_coarse_cells_as_on_every_score(require, monkeypatch):
    labels, scores = brute.binormal(20_000)
    found = cutline.evaluate(labels, scores).choose(require=require).threshold
    look = search.ThresholdSearch.best_cut

    def on_every_score(self, *arguments):
        self.cells = self.ranking.finest()
        return look(self, *arguments)

    monkeypatch.setattr(search.ThresholdSearch, "best_cut", on_every_score)
    assert cutline.evaluate(labels, scores).choose(require=require).threshold == found


def test_a_recall_guarantee_is_the_exact_order_statistic():
    labels, scores = brute.binormal(500)
    positives = int(labels.sum())
    needed = min(k for k in range(positives) if stats.binom.sf(k - 1, positives, 0.8) <= 0.05)
    choice = cutline.evaluate(labels, scores).choose("specificity", require="recall >= 0.8")
    assert choice.observed["tp"] == needed
    assert choice.guarantee == {"confidence": 0.95, "exact": True}


def test_ties_go_to_the_cut_that_nothing_beats():
    evaluation = cutline.evaluate([0, 0, 1, 1, 0], [0.1, 0.2, 0.3, 0.4, 0.5])
    assert evaluation.choose("recall", require="fpr <= 1", guarantee=False).observed["fp"] == 1


@pytest.mark.parametrize(
    ("scores", "options", "threshold"),
    [
        ([0.1, 0.123456, 0.129, 0.9], {}, 0.126),
        ([0.1, 0.3, math.nextafter(0.3, 1), 0.9], {}, 0.30000000000000004),
        ([0.1, 0.3, math.nextafter(0.3, 1), 0.9], {"exclusive": True}, 0.3),
        (np.float32([0.1, 0.69999, 0.7, 0.9]), {}, 0.699995),  # widened, 0.7 is below 0.7
        ([2**53, 2**53 + 2, 2**53 + 3, 2**54], {}, 2**53 + 3),
        ([90, 61, 38, 2], {"lower_is_positive": True}, 50),
        ([-math.inf, -math.inf, math.inf, math.inf], {}, 0),
    ],
)
def test_the_threshold_is_the_shortest_decimal_and_survives_saving(
    scores, options, threshold, tmp_path
):
    choice = cutline.evaluate([0, 0, 1, 1], scores, **options).choose("accuracy")
    assert choice.threshold == threshold
    choice.rule.save(tmp_path / "rule.json")
    assert cutline.Rule.load(tmp_path / "rule.json").apply(scores).tolist() == [0, 0, 1, 1]


def test_flagging_nothing_can_be_chosen_and_saved(tmp_path):
    choice = cutline.evaluate([1, 0, 0], [0.1, 0.5, 0.9], fp_cost=9, fn_cost=1).choose()
    choice.rule.save(tmp_path / "rule.json")
    assert json.loads((tmp_path / "rule.json").read_text())["threshold"] == "inf"
    with pytest.warns(cutline.ScoreShiftWarning):
        assert not cutline.Rule.load(tmp_path / "rule.json").flags([1e300]).any()


def test_a_refusal_says_what_would_work():
    labels, scores = brute.binormal(300)
    evaluation = cutline.evaluate(labels, scores)
    with pytest.raises(cutline.NoThresholdError, match="--no-guarantee") as caught:
        evaluation.choose(require="precision >= 0.8")
    (level,), more = caught.value.details["best_levels"], caught.value.details["more_rows"]
    assert evaluation.choose(require=level).observed["precision"] > float(level.split()[-1])
    larger = cutline.evaluate(
        labels, scores, counts=np.full(300, math.ceil(1.1 * (1 + more / 300)))
    )
    assert larger.choose(require="precision >= 0.8").observed["precision"] > 0.8
    with pytest.raises(cutline.NoThresholdError, match="even on these rows"):
        evaluation.choose(require=["precision >= 0.9", "recall >= 0.9"], guarantee=False)


def test_the_result_shows_what_each_step_cost():
    evaluation = cutline.evaluate(*brute.binormal(2000))
    record = evaluation.choose("f1", require=["precision >= 0.65", "fpr <= 0.2"]).to_dict()
    free, precise, _, both, guaranteed = (step["values"]["f1"] for step in record["trade_offs"])
    assert free == evaluation.choose("f1").observed["f1"]
    assert free >= precise >= both >= guaranteed == record["observed"]["metrics"]["f1"]["value"]
    assert record["before"]["values"]["f1"] == evaluation["f1"]
    assert record["threshold_range"][0] <= record["threshold"] <= record["threshold_range"][1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"maximize": "recall"}, "flagging everything wins"),
        ({"maximize": "precision"}, "flagging almost nothing wins"),
        ({"minimize": "fpr", "require": "precision >= 0.5"}, "flagging almost nothing wins"),
        ({"minimize": "f1"}, "worst threshold"),
        ({"maximize": "auc"}, "same at every threshold"),
        ({"require": "auc >= 0.5"}, "same at every threshold"),
        ({"maximize": "f1", "minimize": "fpr"}, "one goal"),
        ({"require": "precision >= 90"}, "write 90%"),
        ({"require": "precision = 0.9"}, "cannot be read"),
        ({"require": "precison >= 0.9"}, "Did you mean 'precision'"),
        ({"require": "recall >= 0.9, recall <= 0.5"}, "contradict"),
        ({"require": "fp <= 10"}, "is a count"),
        ({"require": "recall >= baseline"}, "only check"),
    ],
)
def test_refused_goals_and_requirements(arguments, message):
    with pytest.raises(cutline.InputError, match=message):
        cutline.evaluate(*brute.binormal(50)).choose(**arguments)


def test_requirements_as_people_write_them():
    found = parse_requirements(["PPV≥90 % and fpr<=1e-2", "recall > .5, f2 >= baseline - 2%"])
    assert [str(each) for each in found] == [
        "precision >= 0.9", "fpr <= 0.01", "recall > 0.5", "f2 >= baseline - 0.02"
    ]  # fmt: skip


PIECES = ["recall", "f", "pauc", "(", ")", "max_fpr", "=", ">=", "<", " ", "0.9", "1e999", "%", "-"]
PIECES += [".", "..", ",", "and", "baseline", "nan", "٣", "²", "\0", "9" * 400]


@given(
    st.one_of(
        st.lists(st.sampled_from(PIECES)).map("".join),
        st.text(),
        st.integers(),
        st.lists(st.none()),
    )
)
@settings(max_examples=600)
def test_a_malformed_requirement_gives_a_result_or_an_input_error(text):
    try:
        found = parse_requirements(text)
    except cutline.InputError:
        return
    assert parse_requirements([str(each) for each in found]) is not None
    assert all(math.isfinite(each.target) for each in found)


def test_flagging_everything_has_no_optimism():
    choice = cutline.evaluate([1, 0, 1, 0] * 10, [1, 2, 3, 4] * 10).choose(require="recall >= 0.8")
    assert (choice.expected["recall"].value, choice.expected["flag_rate"].value) == (1, 1)


def test_a_small_review_budget_does_not_block_a_precision_guarantee():
    evaluation = cutline.evaluate(*brute.binormal(500_000, 0.3, 2.5))
    choice = evaluation.choose(require=["precision >= 0.9", "flag_rate <= 0.0004"])
    assert choice.observed.confusion.flagged == stats.binom.ppf(0.025, 500_000, 0.0004) - 1


def test_one_lucky_row_does_not_promise_that_more_would_do():
    labels = np.r_[1, np.arange(2000) % 3 == 2] * (np.arange(2001) < 300)
    with pytest.raises(cutline.NoThresholdError, match="looks unreachable") as caught:
        cutline.evaluate(labels, -np.arange(2001)).choose(require="precision >= 0.9")
    assert caught.value.details["more_rows"] is None


def test_a_floor_that_only_flagging_everything_meets_is_called_that():
    with pytest.raises(cutline.NoThresholdError, match="Only flagging everything") as caught:
        cutline.evaluate(np.arange(100) >= 80, np.arange(100)).choose(require="recall >= 0.9")
    assert (
        45 <= caught.value.details["more_rows"] <= 150
    )  # 29 positives are needed, and 20 are here
    choice = cutline.evaluate([1, 0, 1, 0] * 10, [1, 2, 3, 4] * 10).choose(require="recall >= 0.8")
    assert "This threshold flags every row" in choice.summary()


def test_no_number_of_rows_shows_perfection():
    with pytest.raises(cutline.NoThresholdError, match="never be an error"):
        cutline.evaluate(*brute.binormal(500)).choose(require="recall >= 1")


def test_a_lucky_run_at_the_top_is_not_expected_to_last():
    # Just enough hits in a row to pass, and below them a precision of a half.
    labels = np.r_[[1] * 30, np.arange(70) % 2, np.arange(200) % 10 == 0]
    choice = cutline.evaluate(labels, -np.arange(300)).choose(require="precision >= 0.8")
    expected = choice.expected["precision"]
    assert choice.observed["precision"] > 0.9
    assert expected.value < choice.observed["precision"] - 0.02
    assert expected.high >= choice.observed.interval("precision").high

"""Abstaining among several classes, against brute force and against what the rule does."""

import itertools
import json
import pickle

import numpy as np
import pandas as pd
import pytest
from korean import english_in, non_numbers_in, plot_text, visible_text
from matplotlib import pyplot
from scipy.special import softmax
from scipy.stats import binom

import cutline
from cutline.rules.cuts import Cut

NAMES = ["가", "나", "다"]
PRECISE = "precision >= 0.85"


def table(rows=1500, seed=0, digits=None):
    rng = np.random.default_rng(seed)
    scores = softmax(2.5 * rng.normal(size=(rows, 3)), 1)
    truth = (scores.cumsum(1) < rng.random((rows, 1))).sum(1)
    frame = pd.DataFrame(scores.round(digits) if digits else scores, columns=NAMES)
    return frame.assign(
        정답=np.array(NAMES)[truth],
        무게=rng.integers(1, 4, rows),
        고객=rng.integers(0, rows // 3, rows),
        날=np.arange(rows) // (rows // 20),
        층=np.arange(rows) % 2,
    )


def evaluated(frame, **options):
    return cutline.evaluate("정답", NAMES, data=frame, **options)


def figures(frame, decided, weights=None, review_cost=0):
    reviewed = np.asarray(decided == "review")
    wrong = ~reviewed & (np.asarray(decided) != frame["정답"].to_numpy())
    errors, rate = (np.average(each, weights=weights) for each in (wrong, reviewed))
    return {
        "precision": 1 - errors / (1 - rate) if rate < 1 else np.nan,
        "accuracy": 1 - errors,
        "review_rate": rate,
        "cost": errors + review_cost * rate,
    }


def every_rule(frame, per, weights):
    """Each rule's reviews and errors, and whether it has a precision of 0.85, and accuracy 0.9."""
    scores = frame[NAMES].to_numpy()
    top, predicted = scores.max(1), np.array(NAMES)[scores.argmax(1)]
    is_wrong, weights = predicted != frame["정답"].to_numpy(), weights / weights.sum()
    menus = []
    for own in [predicted == name for name in NAMES] if per else [top == top]:
        answered = (top >= np.r_[np.unique(top[own]), np.inf][:, None]) & own
        mass, errors, whole = answered @ weights, (answered & is_wrong) @ weights, own @ weights
        meets = errors <= 0.15 * mass + 1e-12, errors <= 0.1 * whole + 1e-12
        menus.append(np.transpose([whole - mass, errors, *meets]))
    rules = np.array(list(itertools.product(*menus)))
    return *rules[..., :2].sum(1).T, *rules[..., 2:].all(1).T


@pytest.mark.parametrize("per", [None, "class"])
@pytest.mark.parametrize(("seed", "digits", "weighted"), [(0, None, 0), (1, 1, 0), (2, 2, 1)])
def test_without_the_guarantee_it_equals_brute_force(per, seed, digits, weighted):
    frame = table(75, seed, digits)
    weights = frame["무게"].to_numpy() ** weighted
    reviewed, errors, precise, accurate = every_rule(frame, per, weights)
    evaluation = evaluated(frame, weights="무게" if weighted else None)
    for asked, name, best in (
        ({"require": PRECISE}, "review_rate", reviewed[precise].min()),
        ({"require": "error_rate <= 0.1"}, "review_rate", reviewed[accurate].min()),
        ({"require": "review_rate <= 0.25"}, "accuracy", 1 - errors[reviewed <= 0.25].min()),
        ({"review_cost": 0.3}, "cost", (errors + 0.3 * reviewed).min()),
        (
            {"require": [PRECISE, "review_rate <= 0.8"], "maximize": "accuracy"},
            "accuracy",
            1 - errors[precise & (reviewed <= 0.8 + 1e-12)].min(),
        ),
    ):
        choice = evaluation.choose(review=True, per=per, guarantee=False, **asked)
        found = figures(frame, choice.rule.apply(frame)["predicted"], weights, 0.3)
        assert found[name] == pytest.approx(best), asked


@pytest.mark.parametrize("per", [None, "class"])
@pytest.mark.parametrize(
    "design",
    [{}, {"weights": "무게"}, {"counts": "무게"}, {"cluster": "고객"}, {"time": "날"},
     {"strata": "층", "weights": "무게"}],
)  # fmt: skip
def test_the_choice_its_rule_and_the_evaluation_agree(per, design):
    frame = table(4000, digits=1).astype({"나": "float32"})  # with ties, and columns of two types
    choice = evaluated(frame, **design).choose(require=PRECISE, review=True, per=per)
    rule = cutline.Rule.from_dict(json.loads(json.dumps(choice.rule.to_dict())))
    weights = frame["무게"] if {"weights", "counts"} & design.keys() else None
    applied = figures(frame, rule.apply(frame)["predicted"], weights)
    tested = cutline.evaluate(data=frame, rule=rule)
    for name in ("precision", "accuracy", "review_rate"):
        assert choice.observed[name] == tested[name] == pytest.approx(applied[name])
        assert choice.observed.interval(name) == tested.interval(name)
        assert choice.expected[name].value == pytest.approx(applied[name], abs=0.02)
    assert applied["precision"] > 0.85
    assert cutline.check(tested).status != "failed"


@pytest.mark.parametrize("comparison", [">=", ">"])
def test_a_rule_written_by_hand_is_evaluated_as_it_is_applied(comparison):
    frame = table(digits=1).astype({"나": "float32"})
    cuts = [Cut(name, 0.7 if name != "다" else 0.4, None, name) for name in NAMES[::-1]]
    rule = cutline.Rule(np.inf, comparison, kind="classes", cuts=cuts)
    decided = rule.apply(frame)["predicted"]
    tested = cutline.evaluate("정답", data=frame, rule=rule, by="층")
    crossed = pd.crosstab(frame["정답"], decided).loc[NAMES[::-1], [*NAMES[::-1], "review"]]
    assert tested.to_dict()["decisions"] == crossed.to_numpy().tolist()
    assert tested.zones["rows"].tolist() == [(decided != "review").sum(), crossed["review"].sum()]
    assert tested.binary("가")["precision"] == crossed["가"]["가"] / crossed["가"].sum()
    assert tested.slices.get(1)["precision"] == pytest.approx(
        figures(frame[1::2], decided[1::2])["precision"]
    )


def in_classes(*rights):
    """For each predicted class, whether its rows are right, from the surest down."""
    labels, scores = [], []
    for place, right in enumerate(rights):
        labels += [place if each else (place + 1) % len(rights) for each in right]
        scores += [np.eye(len(rights))[place] * top for top in np.linspace(0.99, 0.6, len(right))]
    return cutline.evaluate(labels, np.array(scores), classes=range(len(rights)))


def test_the_classes_share_the_risk():
    """The errors that each may answer are those of an exact binomial test at a quarter of it."""
    allowed = [int(binom.ppf(risk, 400, 0.1)) - 1 for risk in (0.05 / 4, 0.05)]
    assert allowed[0] < allowed[1]
    evaluation = in_classes(*[[True] * 300 + [False] * 100] * 4)
    choice = evaluation.choose(require="accuracy >= 0.9", review=True, per="class")
    assert choice.per_class["answered"].tolist() == [300 + allowed[0]] * 4
    overall = evaluation.choose(require="accuracy >= 0.9", review=True)
    assert overall.zones["rows"][0] == 1200 + (binom.ppf(0.05, 1600, 0.1) - 1) // 4 * 4
    assert choice.guarantee == {"confidence": 0.95, "exact": True}


def test_precision_is_certified_as_by_separate_calls_that_share_the_risk():
    frame = table(3000)
    choice = evaluated(frame).choose(require=PRECISE, review=True, per="predicted")
    for name, part in frame.groupby(frame[NAMES].idxmax(axis=1)):
        alone = cutline.evaluate(part["정답"] == name, part[name], confidence=1 - 0.05 / 3)
        most = alone.choose(require=PRECISE, maximize="flag_rate")
        assert choice.thresholds[name] == most.threshold


@pytest.mark.parametrize("design", [{}, {"cluster": "고객", "weights": "무게"}])
@pytest.mark.parametrize("per", [None, "class"])
def test_a_flawless_model_answers_everything(design, per):
    frame = table(900)
    frame["정답"] = frame[NAMES].idxmax(axis=1)
    for asked in ({"require": PRECISE}, {"require": "review_rate <= 0.1"}, {"review_cost": 0.2}):
        choice = evaluated(frame, **design).choose(review=True, per=per, **asked)
        assert choice.observed["review_rate"] == 0
        assert choice.expected["accuracy"].value == pytest.approx(1)
        assert not non_numbers_in(str(choice))


def test_a_class_that_is_weak_or_rare_is_always_reviewed():
    evaluation = in_classes([True] * 200, [True, False] * 100, [True] * 15, [False] * 50, [])
    choice = evaluation.choose(require="precision >= 0.9", review=True, per="class")
    assert choice.left_out == (1, 2, 3, 4)
    assert [*choice.thresholds.values()][1:] == [np.inf] * 4
    rows = choice.to_dict()["per_class"]
    assert [r["status"] for r in rows] == ["chosen", "uncertified", "rare", "uncertified", "rare"]
    assert 0.3 < float(rows[1]["best_levels"][0].split()[-1]) < 0.5
    assert float(rows[2]["best_levels"][0].split()[-1]) == pytest.approx(
        (0.05 / 4) ** (1 / 15), abs=2e-3
    )
    assert "too rare; at best precision >= 0.74" in str(choice)
    with pytest.raises(cutline.NoThresholdError, match="No predicted class qualifies"):
        in_classes(*[[True, False] * 50] * 3).choose(require=PRECISE, review=True, per="class")
    with pytest.raises(cutline.NoThresholdError, match="often enough"):
        in_classes(*[[True] * 12] * 3).choose(require=PRECISE, review=True, per="class")
    # With no error in 36 rows, the exact lower bound is 0.05 ** (1 / 36).
    with pytest.raises(cutline.NoThresholdError, match=r"certified is accuracy >= 0\.92\. With"):
        in_classes(*[[True] * 12] * 3).choose(require="accuracy >= 0.99", review=True)
    with pytest.raises(cutline.NoThresholdError):
        in_classes(*[[False] * 50] * 3).choose(require=PRECISE, review=True)


@pytest.mark.parametrize("per", [None, "class"])
def test_labels_that_are_lost_where_the_model_is_sure_count_against_it(per):
    frame = table(3000)
    is_lost = (frame[NAMES].max(axis=1) > 0.8) & (frame[NAMES].idxmax(axis=1) != frame["정답"])
    lossy = frame.assign(정답=frame["정답"].mask(is_lost))
    lossy.loc[:2, "가"] = np.nan
    choice = evaluated(lossy, drop_missing=True).choose(require=PRECISE, review=True, per=per)
    assert figures(frame, choice.rule.apply(frame)["predicted"])["precision"] > 0.85
    unaware = evaluated(lossy.dropna()).choose(require=PRECISE, review=True, per=per)
    assert unaware.observed["review_rate"] < choice.observed["review_rate"] - 0.03


def test_a_capacity_holds_in_each_period_and_is_checked():
    frame = table(3000)
    choice = evaluated(frame, time="날").choose(review=True, capacity=30, per="class")
    loads = (choice.rule.apply(frame)["predicted"] == "review").groupby(frame["날"]).sum()
    assert 8 < loads.mean() == pytest.approx(choice.capacity["mean"])
    assert loads.max() <= 30
    assert "at most 30 reviews" in " ".join(str(choice).split())
    assert cutline.check(cutline.evaluate(data=table(9000, 1), rule=choice.rule)).status == "failed"


def test_a_check_finds_the_one_class_that_has_gone_wrong():
    rule = evaluated(table(3000)).choose(require=PRECISE, review=True, per="class").rule
    new = table(6000, 1)
    new.loc[(new["다"] > 0.5) & (new.index % 8 == 0), "정답"] = "가"
    checks = cutline.check(cutline.evaluate(data=new, rule=rule)).to_dict()["checks"]
    assert [each["predicted"] for each in checks if each["status"] == "failed"] == ["다"]


def test_the_filter_and_the_cost_are_remembered():
    frame = table()
    choice = evaluated(frame, where="층 == 1").choose(review=True, review_cost=0.25)
    tested = cutline.evaluate(data=frame, rule=choice.rule)
    kept = frame[1::2]
    assert tested.rows == len(kept)
    assert tested["cost"] == pytest.approx(
        figures(kept, choice.rule.apply(kept)["predicted"], None, 0.25)["cost"]
    )


def test_a_choice_travels_to_another_process():
    choice = evaluated(table()).choose(require="accuracy >= 0.95", review=True, per="class")
    assert pickle.loads(pickle.dumps(choice)).to_dict() == choice.to_dict()


@pytest.mark.parametrize(
    ("options", "asked", "message"),
    [
        ({}, {"review": False}, r"review=True.*\.binary\('가'\)"),
        ({}, {"require": None}, "Nothing here calls for a review"),
        ({}, {"require": "recall >= 0.9"}, "cannot be chosen by 'recall'"),
        ({}, {"require": "precision <= 0.9"}, "worse rule"),
        ({}, {"require": "cost <= 0.1"}, "cannot be required"),
        ({}, {"maximize": "accuracy"}, "Limit the reviews"),
        ({}, {"maximize": "review_rate"}, "Swap"),
        ({}, {"minimize": "cost"}, "needs review_cost"),
        ({}, {"capacity": 5}, "Name the periods"),
        ({}, {"rank_by": "expected_cost"}, "costs by row"),
        ({"by": "층"}, {"per": "층"}, "not for each value"),
        ({"by": "class"}, {"per": "class"}, "per='predicted'"),
        ({"lower_is_positive": True}, {}, "Negate"),
        ({"predicted": "정답"}, {}, "Leave out predicted"),
    ],
)
def test_bad_combinations(options, asked, message):
    with pytest.raises(cutline.InputError, match=message):
        evaluated(table(300).assign(**{"class": 1}), **options).choose(
            **{"review": True, "require": PRECISE} | asked
        )


def test_what_contradicts_a_rule_is_refused():
    frame = table()
    rule = evaluated(frame).choose(require=PRECISE, review=True).rule
    for options in ({"threshold": 0.5}, {"classes": NAMES[::-1]}, {"scores": "가"}):
        with pytest.raises(cutline.InputError, match="rule"):
            cutline.evaluate(data=frame, rule=rule, **options)
    with pytest.raises(cutline.InputError, match="own decisions"):
        cutline.evaluate(data=frame, rule=rule)["precision_macro"]


def test_per_class_is_a_column_only_for_two_classes(tmp_path, cli):
    path = str(tmp_path / "rows.csv")
    frame = table().rename(columns={"정답": "class"})
    frame.to_csv(path)
    scores = [part for name in NAMES for part in ("--score", name)]
    asked = ["--require", PRECISE, "--per", "class", "--json"]
    record = json.loads(cli("choose", path, "--label", "class", *scores, "--review", *asked)[1])
    assert record["per"] == "class"
    assert "slices" not in record["observed"]
    frame.assign(y=(frame["class"] == "가") * 1, **{"class": frame["층"]}).to_csv(path)
    record = json.loads(cli("choose", path, "--label", "y", "--score", "가", *asked)[1])
    assert len(record["groups"]) == 2


def test_the_plot_marks_the_rule_on_the_curve():
    frame = table()
    choice = evaluated(frame).choose(require=PRECISE, review=True)
    found = figures(frame, choice.rule.apply(frame)["predicted"])
    point = found["review_rate"], 1 - found["precision"]
    lines = [each.get_xydata() for each in choice.plot("risk-coverage").lines]
    pyplot.close("all")
    for line in (max(lines, key=len), min(lines, key=len)):
        assert np.nanmin(np.abs(line - point).sum(1)) < 2e-3


def test_the_report_shows_the_reviews_as_a_column(tmp_path):
    frame = table()
    choice = evaluated(frame).choose(require=PRECISE, review=True)
    reviewed = frame["정답"][choice.rule.apply(frame)["predicted"] == "review"].value_counts()
    text = visible_text(choice.report(tmp_path / "a.html").read_text("utf-8"))
    matrix = text.partition("Confusion matrix")[2].partition("Precision")[0].split()
    assert {"Reviewed", *map(str, reviewed)} <= set(matrix)
    assert "The prediction was the class with the highest score" in text


def test_no_english_shows_in_korean(tmp_path):
    frame = table(4000)
    frame.loc[(frame["다"] > 0.4) & (frame.index % 2 == 0), "정답"] = "가"
    evaluation = evaluated(frame, by="층", time="날")
    by_class = evaluation.choose(require=[PRECISE, "review_rate <= 0.9"], review=True, per="class")
    overall = evaluation.choose(
        require=["accuracy >= 0.8", "precision >= 0.5"], review=True, capacity=190, review_cost=0.4
    )
    tested = cutline.evaluate(data=frame, rule=by_class.rule)
    texts = [plot_text(by_class.plot("risk-coverage", lang="ko"))]
    pyplot.close("all")
    for result in (by_class, overall, tested, cutline.check(tested), tested.zones, tested.slices):
        texts.append(result.to_markdown(lang="ko"))
    for result in (by_class, overall, tested):
        texts.append(visible_text(result.report(tmp_path / "a.html", lang="ko").read_text("utf-8")))
    for text in texts:
        assert not english_in(text, ["MCC", "PPV", "Wilson"])
        assert not non_numbers_in(text)

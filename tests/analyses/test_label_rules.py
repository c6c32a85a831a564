"""A threshold for each label: choosing, checking, the command line and the pictures."""

import json

import numpy as np
import pandas as pd
import pytest
from korean import english_in, plot_text, visible_text
from matplotlib import pyplot
from scipy.special import expit
from sklearn import metrics

import cutline
from benchmarks.simulation.labels import label_guarantee
from cutline import InputError, NoThresholdError

NAMES = ["joy", "fear", "love"]


def table(seed, rows=1500):
    """The scores say little about love."""
    rng = np.random.default_rng(seed)
    labels = rng.random((rows, 3)) < [0.4, 0.2, 0.1]
    scores = expit(rng.normal(size=labels.shape) + labels * [3, 2.5, 0.5] - 1.5).round(3)
    columns = [f"{start}_{name}" for start in "yp" for name in NAMES]
    return pd.DataFrame(dict(zip(columns, [*labels.T * 1, *scores.T], strict=True))).assign(
        land=rng.choice(["KR", "JP"], rows), w=rng.integers(1, 4, rows)
    )


ROWS, NEW = table(0), table(1, 6000)
Y, P = ROWS.filter(like="y_").to_numpy(), ROWS.filter(like="p_").to_numpy()
PRECISION = "precision >= 0.8"


def evaluated(rows=ROWS, **options):
    return cutline.evaluate("y_*", "p_*", data=rows, **options)


@pytest.mark.parametrize("require", [PRECISION, "recall >= 0.7", [PRECISION, "recall >= 0.5"]])
@pytest.mark.parametrize("options", [{}, {"weights": "w"}])
def test_each_threshold_is_that_of_its_share_of_the_risk(require, options):
    choice = evaluated(**options).choose(require=require)
    for name in NAMES:
        alone = cutline.evaluate(
            f"y_{name}", f"p_{name}", data=ROWS, confidence=1 - 0.05 / 3, **options
        )
        try:
            expected = alone.choose(require=require).threshold
        except NoThresholdError:
            expected = np.inf
        assert choice.thresholds[f"y_{name}"] == expected
    assert choice.guarantee["confidence"] == 0.95


def test_the_promise_holds_over_all_labels():
    """Twenty labels, each with the whole risk, would miss in about half of the samples."""
    rng = np.random.default_rng(0)
    found = [label_guarantee(rng, "tail", 1500, "plain", "recall >= 0.6") for _ in range(40)]
    assert np.mean([each["labels certified"] for each in found]) > 0.9
    assert sum(each["misses"] for each in found) <= 5


@pytest.mark.parametrize(("goal", "floor"), [("f1", 0), ("f1_macro", 0), ("recall", 0.3)])
def test_without_the_guarantee_each_threshold_is_the_best(goal, floor):
    labels, scores = Y[:120], P[:120]
    require = f"precision >= {floor}" if floor else None
    choice = cutline.evaluate(labels, scores).choose(goal, require=require, guarantee=False)
    flags = choice.rule.flags(scores)
    for truth, own, chosen in zip(labels.T, scores.T, flags.T, strict=True):
        cuts = own >= np.unique(own)[:, None]
        hits, flagged = (cuts & truth).sum(1), cuts.sum(1)
        merits = hits / truth.sum() if floor else 2 * hits / (flagged + truth.sum())
        of = metrics.recall_score if floor else metrics.f1_score
        assert of(truth, chosen) == pytest.approx(merits[hits / flagged >= floor].max(initial=0))


def test_a_label_that_cannot_be_certified_flags_nothing_and_says_what_could():
    choice = evaluated().choose(require=PRECISION)
    assert choice.left_out == ("y_love",)
    assert not choice.rule.flags(NEW)[:, 2].any()
    (level,) = choice.to_dict()["per_label"][2]["best_levels"]
    assert level in choice.summary()
    assert "all their positives are missed" in choice.summary()
    assert evaluated().choose(require=level).left_out == ()
    assert choice.expected["precision_macro"].high < 2 / 3


def test_expected_figures_are_near_those_on_new_rows():
    choice = evaluated().choose(require=PRECISION)
    later, expected = evaluated(NEW, rule=choice.rule), choice.to_frame()
    for name in ("precision", "recall"):
        assert (expected[f"{name}_low"] < later.per_label[name]).iloc[:2].all()
        assert (expected[f"{name}_high"] > later.per_label[name]).iloc[:2].all()
    best = evaluated().choose("f1")
    assert best.expected["f1_macro"].value < best.observed["f1_macro"]
    usual = metrics.f1_score(Y, P >= 0.5, average="macro")
    assert best.to_dict()["before"]["f1_macro"] == pytest.approx(usual)


def test_with_no_label_that_qualifies_there_is_no_rule():
    with pytest.raises(NoThresholdError, match='"y_joy" could have precision') as refusal:
        evaluated().choose(require="precision >= 0.9999")
    assert [each["label"] for each in refusal.value.details["labels"]] == [f"y_{n}" for n in NAMES]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"require": "f1_macro >= 0.5"}, "cannot guarantee an average"),
        ({"maximize": "f1_micro"}, "need not be best"),
        ({"maximize": "recall"}, "requirement"),
        ({"review": True}, "--review"),
        ({"review_cost": 2}, "--review-cost"),
        ({"capacity": 10}, "--capacity"),
        ({"per": "land"}, "--per"),
        ({"rank_by": "expected_cost"}, "--rank-by"),
    ],
)
def test_what_cannot_be_chosen_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        evaluated(by="land").choose(**options)


@pytest.mark.parametrize("options", [{}, {"exclusive": True}, {"lower_is_positive": True}])
def test_a_rule_makes_the_decisions_that_were_counted(options, tmp_path):
    rows = ROWS.assign(
        **{f"p_{n}": 1 - ROWS[f"p_{n}"] for n in NAMES if "lower_is_positive" in options}
    )
    choice = evaluated(rows, **options).choose(require=PRECISION)
    choice.rule.save(tmp_path / "rule.json")
    rule = cutline.Rule.load(tmp_path / "rule.json")
    expected = metrics.multilabel_confusion_matrix(Y, rule.flags(rows))
    assert (choice.observed.confusion == expected).all()
    assert (cutline.evaluate(data=rows, rule=rule).confusion == expected).all()
    assert (
        cutline.evaluate(Y, rows.filter(like="p_").to_numpy(), rule=rule).confusion == expected
    ).all()
    backwards = cutline.evaluate(
        rows.filter(like="y_").iloc[:, ::-1], rows.filter(like="p_"), rule=rule
    )
    assert (backwards.confusion == expected[::-1]).all()


def test_a_rule_finds_the_columns_that_it_knows():
    renamed = ROWS.rename(columns={"p_joy": "c", "p_fear": "b", "p_love": "a"})
    for labels, given in ((renamed.filter(like="y_"), None), (Y, list(ROWS)[:3])):
        choice = cutline.evaluate(labels, renamed[["c", "b", "a"]]).choose("f1")
        tested = cutline.evaluate(given, data=renamed, rule=choice.rule)
        assert (tested.confusion == choice.observed.confusion).all()


def test_a_rule_remembers_its_context_and_its_labels():
    rule = evaluated(where="land == KR", weights="w", fp_cost=1, fn_cost=4).choose().rule
    assert rule.context == {"where": ("land == KR",), "weights": "w", "fp_cost": 1, "fn_cost": 4}
    assert cutline.evaluate(data=NEW, rule=rule).rows == (NEW.land == "KR").sum()
    for labels, scores, message in (
        ("y_joy", "p_joy", "3 labels"),
        (["y_joy", "y_fear"], ["p_joy", "p_fear"], "The rule's labels are"),
    ):
        with pytest.raises(InputError, match=message):
            cutline.evaluate(labels, scores, data=NEW, rule=rule)
    with pytest.raises(InputError, match="--threshold"):
        cutline.evaluate(data=NEW, rule=rule, threshold=0.3)


def statuses(check):
    return {each["label"]: each["status"] for each in check.to_dict()["checks"]}


def test_a_plain_requirement_is_checked_in_every_label():
    found = cutline.check(evaluated(), ["roc_auc >= 0.9", "f1_micro >= 0.5"])
    assert found.status == "failed"
    assert statuses(found) == {
        "y_joy": "passed",
        "y_fear": "passed",
        "y_love": "failed",
        None: "passed",
    }
    assert found.to_dict()["checks"][0]["confidence"] == pytest.approx(1 - 0.05 / 4)
    assert len(cutline.check(evaluated(by="land"), "recall >= 0.1").to_frame()) == 9


def test_a_rules_requirements_spare_the_labels_that_it_left_out():
    rule = evaluated().choose(require=PRECISION).rule
    later = cutline.evaluate(data=NEW, rule=rule)
    assert statuses(cutline.check(later)) == {"y_joy": "passed", "y_fear": "passed"}
    assert 'flags nothing: "y_love"' in cutline.check(later).summary()
    assert statuses(cutline.check(later, "recall >= 0.1"))["y_love"] == "failed"


def test_an_average_does_not_pass_on_the_rows_that_chose_its_thresholds():
    choice = evaluated().choose("f1")
    for own in (choice.observed, cutline.evaluate(data=ROWS, rule=choice.rule)):
        assert cutline.check(own, "f1_macro >= 0.5").status == "inconclusive"
    assert cutline.check(cutline.evaluate(data=NEW, rule=choice.rule), "f1_macro >= 0.5").passed


def test_the_commands(cli, tmp_path):
    path, rule = tmp_path / "rows.csv", tmp_path / "rule.json"
    ROWS.to_csv(path, index=False)
    columns = path, "--label", "y_*", "--score", "p_*"
    expected = metrics.f1_score(Y, P >= [0.2, 0.5, 0.3], average="macro")
    listed = [each for n in NAMES for each in ("--label", f"y_{n}", "--score", f"p_{n}")]
    for given, typed in ((columns, "0.2,0.5,0.3"), ((path, *listed), "joy=0.2,love=0.3")):
        _, out, _ = cli("evaluate", *given, "--threshold", typed, "--json")
        assert json.loads(out)["metrics"]["f1_macro"]["value"] == pytest.approx(expected)
    status, out, _ = cli("choose", *columns, "--require", PRECISION, "-o", rule, "--markdown")
    assert (status, out.count("no flags")) == (0, 1)
    assert cli("check", path, "--rule", rule)[0] == 0
    assert cli("check", *columns, "--require", PRECISION)[0] == 1
    assert cli("report", path, "--rule", rule, "-o", tmp_path / "page.html")[0] == 0
    assert cli("plot", "labels", *columns, "-o", tmp_path / "labels.png")[0] == 0
    assert cli("calibration", *columns)[0] == 0
    for command in (["sweep"], ["compare"], ["plot", "net-benefit"]):
        status, _, err = cli(*command, *columns)
        assert (status, "one label" in err) == (2, True), err
    status, _, err = cli("check", path, "--rule", rule, "--baseline", "p_joy")
    assert (status, "one label" in err) == (2, True), err


def test_the_worst_of_many_labels_are_always_shown(tmp_path):
    names = [f"tag{place:02}" for place in range(70)]
    labels, scores = (pd.DataFrame(each[:300, [0] * 69 + [2]], columns=names) for each in (Y, P))
    found = cutline.evaluate(labels, scores)
    assert "tag69" in found.summary().partition("Findings")[0]
    for kind in ("labels", "confusion", "roc"):
        assert "tag69" in plot_text(found.plot(kind))
    pyplot.close("all")


def test_korean_shows_no_english(tmp_path):
    korean = ["기쁨", "공포", "사랑"]
    labels, scores = (pd.DataFrame(each, columns=korean) for each in (Y, P))
    found = cutline.evaluate(
        labels, scores, by={"나라": np.where(ROWS.land == "KR", "한국", "일본")}
    )
    choice = found.choose(require=PRECISION)
    tested = cutline.evaluate(labels, scores, rule=choice.rule)
    texts = [each.summary("ko") for each in (found, choice, tested, cutline.check(tested))]
    for result in (tested, choice):
        texts.append(
            visible_text(result.report(tmp_path / "page.html", lang="ko").read_text("utf-8"))
        )
    assert english_in("\n".join(texts)) == {}
    cutline.set_language("ko")
    assert cutline.check(found, ["해밍 손실 <= 0.5", "매크로 평균 F1 >= 0.3"]).passed


def test_a_label_that_is_best_left_unflagged_is_not_counted_as_having_a_threshold():
    labels = np.arange(2000) % 5 == 0
    scores = {"p_joy": np.linspace(0, 0.5, 2000) + labels / 2, "p_tied": labels * 1.0}
    table = {"y_joy": labels, "y_tied": labels, **scores}
    choice = cutline.evaluate("y_*", "p_*", data=table).choose(require="flag_rate <= 5%")
    text = " ".join(choice.summary().split())
    assert "Thresholds for 1 of 2 labels" in text
    assert 'In "y_tied", the best that qualifies is to flag nothing' in text
    assert "with choose" not in text
    assert "rare" not in text
    expressions = choice.rule.to_sql()
    for name in ("joy", "p_joy", "Y_JOY"):
        assert choice.rule.to_sql(label=name) == expressions["y_joy"]

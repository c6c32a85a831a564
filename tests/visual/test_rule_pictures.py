"""Reports and plots of review zones, groups, capacities and expected cost."""

import json
import re

import duckdb
import numpy as np
import pandas as pd
import pytest
from visual.test_report import words

import cutline
from cutline.rules.cuts import Cut
from cutline.text import formats

INF = np.inf
COSTS = {"tp_cost": -1, "fp_cost": 6, "fn_cost": "amount"}
GROUPS = cutline.Rule(
    0.6, review_threshold=0.3, per="g", cuts=(Cut("a", 0.8, 0.1), Cut("b", INF, 0.5))
)


@pytest.fixture(scope="module")
def table(rows):
    columns = dict(zip("ypwg", rows, strict=True))
    amounts = np.random.default_rng(1).integers(1, 40, 400)
    return pd.DataFrame(columns | {"amount": amounts, "day": np.arange(400) % 20})


def zone(flag, review, comparison=">=", **fields):
    context = {"fp_cost": 6, "review_cost": 2}
    return cutline.Rule(flag, comparison, review_threshold=review, context=context, **fields)


def slider(path):
    data = re.search(r'application/json">(.*?)</script>', path.read_text(encoding="utf-8"))
    return json.loads(data[1])["sliders"][0]


def text_at(stored, slot, flag, review):
    low, high = sorted((flag, review))
    places = {"flag": flag, "review": review, "both": high * (high + 1) // 2 + low}
    text = stored["texts"][slot][places[stored["handles"].get(slot, "flag")]]
    return text if isinstance(text, str) else stored["forms"][text[0]].format(*text[1:])


@pytest.mark.parametrize(
    ("rule", "options"),
    [
        (zone(0.6, 0.2), COSTS),
        (zone(0.6, 0.6, ">"), {"fn_cost": 9, "cluster": "day"}),
        (zone(0.2, 0.6, "<="), COSTS | {"weights": "w", "prevalence": 0.05}),
        (zone(INF, -INF), {"fn_cost": 9, "weights": "w"}),
        (zone(0.6, 0.2), COSTS | {"engine": True}),
        (zone(0.6, 0.2), COSTS | {"prevalence": 0.05, "by": "g"}),
    ],
)
def test_a_pair_of_stops_holds_the_librarys_figures(table, tmp_path, rule, options):
    options = dict(options)
    data = duckdb.connect().from_df(table) if options.pop("engine", False) else table

    def tested(rule):
        found = cutline.evaluate("y", "p", data=data, rule=rule, **options)
        return found.slices.get("a") if "by" in options else found

    stored = slider(tested(rule).report(tmp_path / "r.html"))
    cuts, way = stored["texts"]["cut"], 1 if rule.comparison[0] == ">" else -1
    ends = {"(no row flagged)": way * INF, "(every row flagged)": -way * INF}
    thresholds = [ends.get(cut) or float(cut.split()[1]) for cut in cuts]
    start, last = tuple(stored["start"].values()), len(cuts) - 1
    assert [thresholds[stop] for stop in start] == [rule.threshold, rule.review_threshold]
    rows = table[table.g == "a"] if "by" in options else table
    weights = rows.w if "weights" in options else np.ones(len(rows))
    for pair in [start, *(each[::way] for each in [(last, 0), (20, 20), (30, 9)])]:
        flag, review = (thresholds[stop] for stop in pair)
        there = tested(zone(flag, review, rule.comparison))
        for name in ("accuracy", "precision", "recall", "npv", "f1", "mcc", "review_rate", "cost"):
            value, low, high, _ = there.interval(name)
            shown = text_at(stored, name, *pair)
            assert shown == ("undefined" if np.isnan(value) else formats.figure(value)), name
            if name in ("precision", "recall", "npv") and not np.isnan(value):
                interval = text_at(stored, f"{name} interval", *pair)
                assert interval == f"[{formats.figure(low)}, {formats.figure(high)}]"
        flags, kept = (rows.eval(f"p {rule.comparison} {each}") for each in (flag, review))
        for slot, label in (("reviewed positives", 1), ("reviewed negatives", 0)):
            count = float(text_at(stored, slot, *pair).replace(",", ""))
            assert count == pytest.approx(
                weights[kept & ~flags & (rows.y == label)].sum(), abs=0.006
            )


def test_each_requirement_is_judged_at_its_own_thresholds(table, tmp_path):
    asked = ("precision >= 0.7", "recall >= 0.9", "review_rate <= 0.4")
    rule = cutline.Rule(0.6, review_threshold=0.2, requirements=(*asked, "cost <= 1"))
    stored = slider(cutline.evaluate("y", "p", data=table, rule=rule).report(tmp_path / "r.html"))
    thresholds = [float(cut.split()[1]) for cut in stored["texts"]["cut"][:-1]]
    truth, scores = table.y.to_numpy(bool), table.p.to_numpy()
    for pair in zip(*np.tril_indices(len(thresholds)), strict=True):
        line = text_at(stored, "pass line", *pair)
        flags, kept = (scores >= thresholds[stop] for stop in pair)
        met = truth[flags].mean() >= 0.7, kept[truth].mean() >= 0.9, (kept & ~flags).mean() <= 0.4
        named = asked if all(met) else [each for each, ok in zip(asked, met, strict=True) if not ok]
        if pair == tuple(stored["start"].values()):
            assert "saved rule" in line
        else:
            assert ("with no guarantee" in line) == all(met)
            assert line.endswith(f": {', '.join(named)}.")


def test_a_capacity_is_claimed_only_at_the_chosen_threshold(table, tmp_path):
    choice = cutline.evaluate("y", "p", data=table, time="day").choose(capacity=12)
    stored = slider(choice.report(tmp_path / "r.html"))
    lines = [
        text_at(stored, "pass line", stop, stop) for stop in range(len(stored["texts"]["cut"]))
    ]
    assert "at most 12 flags" in lines.pop(stored["start"]["flag"])
    assert set(lines) == {"The capacity was checked only for the rule as reported."}


def test_a_rule_for_groups_shows_its_own_figures(table, tmp_path):
    result = cutline.evaluate("y", "p", data=table, rule=GROUPS, fp_cost=6, fn_cost=9)
    flags = table.p >= table.g.map({"a": 0.8, "b": INF, "c": 0.6})
    kept, truth = table.p >= table.g.map({"a": 0.1, "b": 0.5, "c": 0.3}), table.y == 1
    wrong, missed = (flags & ~truth).sum(), (~kept & truth).sum()
    page = words(result.report(tmp_path / "r.html"))
    assert f"and {wrong} wrongly. It sends {(kept & ~flags).sum()} to review." in page
    assert f"so misses {missed}. That costs {6 * wrong + 9 * missed}," in page
    assert page.count("0.1 <= p < 0.8") + page.count("0.1 <= score < 0.8") == 1
    assert "The rule in each group" in page
    assert not re.search("As predicted|Other thresholds|Jump to", page)

    points = [line.get_xydata()[0] for line in result.plot("roc").lines[-2:]]
    assert np.allclose(points, [(cut[~truth].mean(), cut[truth].mean()) for cut in (flags, kept)])
    assert result.plot("cost").lines[-1].get_ydata()[0] == pytest.approx(
        (6 * wrong + 9 * missed) / 400
    )
    counts = [text.get_text().split()[0] for text in result.plot("confusion").texts]
    assert counts == [
        str((z & c).sum()) for c in (~truth, truth) for z in (~kept, kept & ~flags, flags)
    ]


def test_the_rule_plot_has_each_groups_zones(table):
    ax = cutline.evaluate("y", "p", data=table, rule=GROUPS).plot("rule")
    passed, reviewed, flagged = (
        line.get_xydata().reshape(-1, 6)[:, :3].tolist() for line in ax.lines[:3]
    )
    assert [label.get_text() for label in ax.get_yticklabels()] == ["a", "b", "Any other"]
    assert passed == [[0, 0, 0.1], [0, 1, 0.5], [0, 2, 0.3]]  # the start, the row and the end
    assert reviewed == [[0.1, 0, 0.8], [0.5, 1, 1], [0.3, 2, 0.6]]
    assert flagged == [[0.8, 0, 1], [0.6, 2, 1]]
    with pytest.raises(cutline.InputError, match="--per"):
        cutline.evaluate("y", "p", data=table).plot("rule")


def test_the_plot_command_chooses_the_groups_to_draw(cli, table, tmp_path):
    table.to_csv(path := tmp_path / "rows.csv", index=False)
    given = (path, "--label", "y", "--score", "p", "--per", "g", "--require", "recall >= 0.7")
    assert cli("plot", "rule", *given, "--lang", "ko", "-o", tmp_path / "a.svg")[0] == 0
    assert "그 밖의 그룹" in (tmp_path / "a.svg").read_text(encoding="utf-8")


def test_a_rule_on_expected_cost_is_its_own_point(table, tmp_path):
    evaluation = cutline.evaluate("y", "p", data=table, fp_cost=6, fn_cost="amount")
    choice = evaluation.choose(rank_by="expected_cost")
    flags, truth = table.p * table.amount - (1 - table.p) * 6 >= choice.threshold, table.y == 1
    page = words(choice.report(tmp_path / "r.html"))
    assert f"this flags {flags.sum()}: {(flags & truth).sum()} rightly" in page
    assert "As predicted" not in page
    point = choice.plot("pr").lines[-1].get_xydata()[0]
    assert point == pytest.approx([flags[truth].mean(), truth[flags].mean()])


@pytest.mark.parametrize(
    ("rule", "shaded"),
    [(zone(0.6, 0.2), [0.2, 0.6]), (zone(0.2, 0.6, "<"), [0.2, 0.6]), (zone(INF, 0.2), [0.2, 1])],
)
def test_a_review_zone_is_shaded_between_its_thresholds(table, rule, shaded):
    result = cutline.evaluate("y", "p", data=table, rule=rule, by="g")
    for kind in ("scores", "thresholds", "cost"):
        ax = result.plot(kind)
        shade = ax.patches[-1]
        ends = shade.get_patch_transform().transform(shade.get_path().vertices)[:, 0]
        assert [ends.min(), ends.max()] == pytest.approx(shaded)
    assert ax.lines[-1].get_ydata()[0] == pytest.approx(result["cost"])
    assert "Review rate" in [each.get_text() for each in result.plot("slices").get_legend().texts]
    with pytest.raises(cutline.InputError, match="two thresholds"):
        result.plot("thresholds", metrics="review_rate")


def test_two_handles_keep_the_page_small(tmp_path):
    rng = np.random.default_rng(0)
    labels = rng.random(20_000) < 0.2
    options = {"fn_cost": 98765, "prevalence": 0.005, "rule": zone(0.6, 0.2)}
    path = cutline.evaluate(labels, rng.beta(1 + 2 * labels, 4), **options).report(
        tmp_path / "r.html"
    )
    assert path.stat().st_size < 400_000
    assert "an amount given for each case" not in words(path)  # though a review has a cost

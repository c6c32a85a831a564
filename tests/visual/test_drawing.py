"""Plots as objects: their axes, fonts, files and refusals."""

import io
import logging

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib import font_manager, pyplot
from matplotlib.figure import Figure
from matplotlib.text import Text

import cutline
from cutline.analyses.report.plot_kinds import KINDS

OF_ONE_LABEL = [kind for kind in KINDS if kind not in ("labels", "rule", "risk-coverage")]
HOSTILE = ["<img src=x>", "</script>", "$a_$", "[bold]", "_hidden", "서울 지점"]


def texts(ax):
    return "\n".join(each.get_text() for each in ax.figure.findobj(Text))


@pytest.mark.parametrize("kind", OF_ONE_LABEL)
def test_korean_comparisons_fit_their_figure_and_lack_no_glyph(rows, kind, caplog):
    labels, scores, _, groups = rows
    models = {"기존 모델": scores, "a_much_longer_name_v2": scores**2, "새 모델": scores**0.5}
    result = cutline.compare(labels, models, by=groups, fp_cost=1, fn_cost=3)
    if kind == "forest":  # which is of one model's sites
        result = cutline.compare(cutline.evaluate(labels, scores, by=groups))
    with caplog.at_level(logging.WARNING):
        figure = result.plot(kind, lang="ko").figure
        figure.draw_without_rendering()  # a missing glyph warns, and a warning fails the test
    assert not caplog.records
    drawn, (width, height) = figure.get_tightbbox(), figure.get_size_inches()
    assert min(drawn.x0, drawn.y0, width - drawn.x1, height - drawn.y1) >= 0


@pytest.mark.parametrize(
    "kind",
    [k for k in KINDS if k not in ("cost", "net-benefit", "rule", "risk-coverage", "forest")],
)
def test_several_labels_fit_their_figure_under_any_names(rows, kind):
    labels, scores, _, groups = rows
    columns = (dict.fromkeys(HOSTILE, each) for each in (labels, scores))
    ax = cutline.evaluate(*columns, by=groups).plot(kind, lang="ko")
    ax.figure.draw_without_rendering()
    drawn, (width, height) = ax.figure.get_tightbbox(), ax.figure.get_size_inches()
    assert min(drawn.x0, drawn.y0, width - drawn.x1, height - drawn.y1) >= 0
    assert kind == "slices" or all(name in texts(ax) for name in ("<img src=x>", "_hidden"))


@pytest.mark.parametrize("ending", ["png", "svg", "pdf"])
def test_the_callers_figure_keeps_its_font_and_nothing_global_changes(rows, ending):
    before = dict(mpl.rcParams), list(font_manager.fontManager.ttflist), pyplot.get_fignums()
    ax = Figure().add_subplot()
    assert cutline.evaluate(*rows[:2]).plot("roc", ax, lang="ko") is ax
    ax.figure.savefig(io.BytesIO(), format=ending)
    assert ax.get_title() == "ROC 곡선"
    assert (dict(mpl.rcParams), font_manager.fontManager.ttflist, pyplot.get_fignums()) == before


def test_two_results_share_axes_in_different_colours(rows):
    labels, scores, *_ = rows
    table = {"y": labels, "old": scores, "new": scores**2}
    ax = cutline.evaluate("y", "old", data=table).plot("roc")
    cutline.evaluate("y", "new", data=table).plot("roc", ax)
    keys = [each.get_text()[:3] for each in ax.get_legend().get_texts()]
    assert [keys.count(each) for each in ("old", "new", "Cha")] == [1, 1, 1]
    assert len({line.get_color() for line in ax.lines if "AUC" in line.get_label()}) == 2
    ax.clear()
    assert "old:" not in texts(cutline.evaluate("y", "new", data=table).plot("roc", ax))


def test_hostile_names_are_drawn_as_typed():
    labels = np.repeat(HOSTILE, 5)
    scores = {name: (labels == name) * 0.4 + 0.1 for name in HOSTILE}
    result = cutline.evaluate(labels, scores, by=np.tile(HOSTILE, 5))
    for kind in ("confusion", "roc", "slices"):
        ax = result.plot(kind, title="$x^$")
        ax.figure.draw_without_rendering()  # "$a_$" is an error if it is read as mathematics
        assert all(name in texts(ax) for name in HOSTILE)


@pytest.mark.parametrize(
    ("kind", "arguments", "reason"),
    [
        ("roc", {"predicted": [0, 1, 1]}, "needs scores"),
        ("pr", {"labels": [1, 1, 1], "scores": [0.1, 0.5, 0.9]}, "only one class"),
        ("confusion", {"scores": [1, 5, 9]}, "need a threshold"),
        ("calibration", {"scores": [1, 5, 9]}, "needs probabilities"),
        ("net-benefit", {"scores": [1, 5, 9]}, "needs probabilities"),
        ("cost", {"scores": [1, 5, 9]}, "--fp-cost"),
        ("cost", {"labels": list("abc"), "predicted": list("abb")}, "one class against the rest"),
        ("slices", {"scores": [1, 5, 9]}, "--by"),
        ("rock", {"scores": [1, 5, 9]}, "Did you mean 'roc'"),
    ],
)
def test_a_kind_that_does_not_apply_says_why_and_opens_no_figure(kind, arguments, reason):
    with pytest.raises(cutline.InputError, match=reason):
        cutline.evaluate(**{"labels": [0, 1, 0]} | arguments).plot(kind)
    assert not pyplot.get_fignums()


def test_bad_options(rows):
    result = cutline.evaluate(*rows[:2])
    with pytest.raises(cutline.InputError, match="no option 'bins'"):
        result.plot("roc", bins=3)
    with pytest.raises(cutline.InputError, match="same at every threshold"):
        result.plot("thresholds", metrics="auc")
    with pytest.raises(cutline.InputError, match="one matplotlib Axes"):
        result.plot("roc", Figure())


def test_rare_positives_get_axes_that_show_them():
    rng = np.random.default_rng(0)
    chances = 1 / (1 + np.exp(5.8 - rng.normal(size=40_000)))
    result = cutline.evaluate(rng.random(40_000) < chances, chances, threshold=0.02)
    for kind in ("thresholds", "scores", "gains", "calibration", "net-benefit"):
        assert result.plot(kind).get_xscale() == "log", kind
    assert result.plot("pr").get_ylim()[1] < 0.5
    assert result.plot("roc", log=True).get_xscale() == "log"


@pytest.mark.parametrize("kind", OF_ONE_LABEL)
def test_every_plot_says_that_rows_were_dropped(rows, kind):
    labels, scores, _, groups = rows
    gaps = np.r_[np.full(7, np.nan), scores[7:]]
    options = {"by": groups, "fp_cost": 1, "fn_cost": 2, "drop_missing": True}

    def drawn(values):
        result = cutline.evaluate(labels, values, **options)
        return (cutline.compare(result) if kind == "forest" else result).plot(kind)

    ax = drawn(gaps)
    ax.figure.draw_without_rendering()
    (note,) = (each for each in ax.texts if "left out for a missing value: 7." in each.get_text())
    assert ax.bbox.y1 <= note.get_window_extent().y0
    assert note.get_window_extent().y1 <= ax.title.get_window_extent().y0
    assert "left out" not in texts(drawn(scores))


def test_long_names_wrap_and_stay_whole(rows):
    labels, scores, *_ = rows
    names = [f"{'metropolitan_' * 4}{n}{'_regional_office' * 3}" for n in range(3)]
    classes = np.resize(names, 400)
    for ax in (
        cutline.evaluate(labels, scores, by=classes).plot("slices"),
        cutline.evaluate(classes, predicted=classes).plot("confusion"),
    ):
        ax.figure.draw_without_rendering()
        ticks = ax.get_yticklabels()[-3:]
        assert [each.get_text().replace("\n", "").rstrip("!* ") for each in ticks] == names
        first, second, _ = (each.get_window_extent() for each in ticks)
        assert first.x0 >= 0
        assert not first.overlaps(second)
    legend = cutline.compare(labels, dict.fromkeys(names, scores)).plot("roc").get_legend()
    assert all(map(str.startswith, (t.get_text().replace("\n", "") for t in legend.texts), names))


@pytest.mark.parametrize("kind", [np.float64, np.float32])
@pytest.mark.parametrize("centres", [(-7, 7), (-12, 12), (1, 8)])
def test_scores_crowded_at_the_ends_are_spread_out(centres, kind):
    rng = np.random.default_rng(0)
    labels = rng.random(5000) < 0.4
    scores = (1 / (1 + np.exp(-rng.normal(np.take(centres, labels), 2)))).astype(kind)
    result = cutline.evaluate(labels, scores)
    ax = result.plot("scores")
    assert ax.get_xscale() == result.plot("thresholds").get_xscale() == "logit"
    for line, side in zip(ax.lines, (labels, ~labels), strict=False):
        edges, heights = line.get_xdata()[::2], line.get_ydata()[1:-1:2]
        counts = np.histogram(scores[side], np.r_[0, edges[1:-1], 2].astype(kind))[0]
        assert heights == pytest.approx(counts / side.sum(), abs=1e-3)
        assert heights.max() < 0.25
    assert cutline.evaluate(labels, scores.round(1)).plot("scores").get_xscale() == "linear"

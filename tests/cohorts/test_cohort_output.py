"""What a comparison of cohorts says and draws."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

import cutline


def cohort(seed, rows=400):
    rng = np.random.default_rng(seed)
    x = rng.normal(-1.5, 1.3, rows)
    return pd.DataFrame({"y": (rng.random(rows) < expit(x)) * 1, "p": expit(x), "odds": x})


A, B = cohort(1), cohort(2)


def compared(second, **options):
    pairs = {"dev": (A.y, A.p), "ext": (B.y, second)}
    evaluations = {name: cutline.evaluate(*each, threshold=0.1) for name, each in pairs.items()}
    return cutline.compare(evaluations, **options)


@pytest.mark.parametrize(
    ("scores", "differs"),
    [(100 * B.p, True), (B.odds, True), (B.p, False), (np.r_[2.07, B.p[1:]], False)],
)
def test_scores_in_other_units_are_named_as_a_cause(scores, differs):
    found = [f.values for f in compared(scores).findings if f.code == "score_scales_differ"]
    assert found == [{"a": "dev", "b": "ext", "low": min(scores), "high": max(scores)}] * differs


def test_accuracy_is_warned_of_only_where_it_is_shown():
    assert "no_better_than_majority" not in compared(B.p).summary()
    assert "no_better_than_majority" in compared(B.p, metrics=["auc", "accuracy"]).summary()


def test_a_margin_is_in_the_units_of_its_difference():
    found = compared(B.p, margin={"sensitivity": 0.255, "auc": 0.25})
    clinical = " ".join(found.summary(style="clinical").split())
    assert ("margin of 25.5 pp" in clinical, "margin of 0.25." in clinical) == (True, True)
    assert "margin of 0.255." in found.verdict


def test_figures_on_both_sides_of_one_have_the_same_decimals():
    ratio = B.y.sum() / (B.p / 2).sum()
    assert f" {ratio:.3f} [" in compared(B.p / 2, metrics="oe").summary()


def sites():
    tiny = pd.DataFrame(
        {"y": [1] + [0] * 9, "p": np.linspace(0.3, 0.02, 10)[[2, 1, 0, *range(3, 10)]]}
    )
    tables = [A, B, cohort(3), tiny]
    return {f"site {at}": cutline.evaluate(each.y, each.p) for at, each in enumerate(tables)}


def test_a_metric_that_the_conventional_table_lacks_is_named():
    assert "no row for ROC AUC, as" in " ".join(cutline.compare(sites()).summary().split())


def test_a_forest_of_calibration_marks_the_ideal():
    for metrics, ideals in ((["oe", "intercept"], [{0, 1}]), (["auc"], [])):
        ax = cutline.compare(sites()).plot("forest", metrics=metrics)
        dotted = [line.get_xdata() for line in ax.lines if line.get_color() == "#767676"]
        assert [{*x[~np.isnan(x)]} for x in dotted] == ideals


@pytest.mark.parametrize("kind", ["calibration", "roc", "forest", "net-benefit"])
def test_the_plot_command_takes_a_file_for_each_cohort(kind, cli, tmp_path, monkeypatch):
    drawn, files = [], [tmp_path / "a.csv", tmp_path / "b.csv"]
    monkeypatch.setattr(
        "cutline.render.plots.plot_files.save_picture", lambda made, *_: drawn.append(made)
    )
    A.to_csv(files[0], index=False)
    B.assign(p=B.p.mask(B.index < 3)).to_csv(files[1], index=False)
    asked = ("--label", "y", "--score", "p", "--drop-missing", "-o", tmp_path / "p.svg")
    status, _, told = cli("plot", kind, *files, *asked, "--names", "First,Second")
    assert (status, "value: 3" in told) == (0, True)
    assert all(name in repr(drawn) for name in ("First", "Second"))
    assert "--rule" in cli("plot", "roc", *files, *asked, "--maximize", "f1")[2]
    for option in (["--names", "First"], ["--no-paired"]):
        assert cli("plot", kind, files[0], *asked, *option)[0] == 2

"""Fitting, judging, saving and applying a recalibration."""

import json
from pathlib import Path

import docx
import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

import cutline
from cutline import InputError, Recalibration
from cutline.analyses.recalibration.held_out import Folds
from cutline.analyses.recalibration.recalibration_view import recalibration_blocks

RNG = np.random.default_rng(3)
X = RNG.normal(-1, 1.3, 1000)
Y = RNG.random(1000) < expit(X)
TABLE = pd.DataFrame({"y": Y, "p": expit(1.5 * X + 1.2), "day": np.arange(1000) // 10})
FOUND = cutline.evaluate("y", "p", data=TABLE).recalibrate()


def test_it_is_better_only_where_the_scores_were_off():
    assert FOUND.verdict == "better"
    # On its own rows an isotonic fit always looks better, so this fails if any row judges itself.
    honest = cutline.evaluate(Y, expit(X)).recalibrate("isotonic")
    assert honest.verdict == "inconclusive"
    on_its_own_rows = cutline.metric("brier", Y, honest.apply(expit(X)))
    assert honest.to_dict()["evidence"]["after"]["brier"]["value"] > on_its_own_rows + 0.002


def test_no_map_is_fitted_to_a_rows_own_cluster_or_block_of_time():
    clusters = RNG.integers(0, 100, 1000)
    card = cutline.evaluate(Y, TABLE.p, cluster=clusters, time=TABLE.day)._scorecard
    folds = Folds.of(card.sample.ranking.rows, 0)
    for code in np.unique(folds.codes):
        judged, fitting = folds.codes == code, folds.others(code)[folds.codes]
        assert not {*clusters[judged]} & {*clusters[fitting]}
        assert not TABLE.day[fitting].between(*TABLE.day[judged].agg(["min", "max"])).any()


def test_a_table_of_counts_is_dealt_into_folds_row_by_row():
    grades = cutline.evaluate([1, 0, 1, 0], [0.1, 0.1, 0.3, 0.3], counts=[200, 800, 500, 500])
    found = grades.recalibrate()
    assert found.verdict == "better"
    assert found.apply([0.1, 0.3]) == pytest.approx([0.2, 0.5])


@pytest.mark.parametrize("method", ["intercept", "logistic", "isotonic"])
def test_risks_rise_are_never_certain_and_average_the_prevalence(method, tmp_path):
    scores = TABLE.p.round(1)
    assert {0, 1} <= {*scores}
    cutline.evaluate(Y, scores, prevalence=0.05).recalibrate(method).save(tmp_path / "m.json")
    found = Recalibration.load(tmp_path / "m.json")
    risks = found.apply(np.linspace(0, 1, 101))
    assert (np.diff(risks) >= 0).all()
    assert 1e-5 < risks[0] < risks[-1] < 0.999
    risks = found.apply(scores)
    assert 0.05 * risks[Y].mean() + 0.95 * risks[~Y].mean() == pytest.approx(0.05, abs=1e-3)


def test_log_odds_and_reversed_scores_give_the_same_risks():
    expected, odds = FOUND.apply(TABLE.p.to_numpy()), 1.5 * X + 1.2
    for scores, lower in ((odds, False), (1e6 - 40 * odds, True), (1 - expit(odds), True)):
        found = cutline.evaluate(Y, scores, lower_is_positive=lower).recalibrate()
        assert found.apply(scores) == pytest.approx(expected, abs=1e-6)
    of_odds = cutline.evaluate(Y, odds).recalibrate()
    assert of_odds.verdict == "not_compared"
    with pytest.raises(InputError, match="another scale"):
        of_odds.apply(TABLE.p)
    with pytest.raises(InputError, match=r"not in \[0, 1\]"):
        FOUND.apply(odds, any_scale=True)


def test_the_commands_save_and_apply(cli, tmp_path):
    old, new, saved, out = (tmp_path / n for n in ("old.csv", "new.csv", "m.json", "out.csv"))
    TABLE.to_csv(old, index=False)
    new.write_text("id,p\n007,0.5\n008,\n")
    status, printed, _ = cli("recalibrate", old, "--label", "y", "--score", "p", "-o", saved)
    assert (status, "Use it" in printed) == (0, True)
    status, _, error = cli("apply", saved, new, "-o", out)
    assert (status, "line 3" in error, out.exists()) == (2, True, False)
    assert cli("apply", saved, new, "-o", out, "--drop-missing")[0] == 0
    head, first, second = out.read_text().splitlines()
    assert (head, first[:8], second) == ("id,p,recalibrated", "007,0.5,", "008,,")
    assert float(first[8:]) == pytest.approx(FOUND.apply(0.5))


def test_a_threshold_is_never_put_to_the_other_scale(tmp_path):
    rule, table = cutline.evaluate("y", "p", data=TABLE).choose("f1").rule, FOUND.apply(TABLE)
    assert rule.apply(table).predicted.equals(rule.apply(TABLE).predicted)
    for misuse in (
        lambda: rule.apply(FOUND.apply(TABLE.p)),
        lambda: rule.apply(table, score="recalibrated", any_scale=True),
        lambda: rule.to_sql(score="recalibrated"),
        lambda: cutline.evaluate("y", "recalibrated", data=table, rule=rule),
        lambda: cutline.monitor(rule, data=table, scores="recalibrated", time="day"),
    ):
        with pytest.raises(InputError, match="choose the rule again"):
            misuse()
    with pytest.raises(InputError, match="recalibrated already"):
        FOUND.apply(table.recalibrated)
    rule.save(tmp_path / "rule.json")
    with pytest.raises(InputError, match="not a recalibration"):
        FOUND.save(tmp_path / "rule.json")


@pytest.mark.parametrize(("name", "risk"), [("logistic", 0.4), ("isotonic", 0.3)])
def test_files_of_version_1_open_and_damaged_ones_do_not(name, risk, tmp_path):
    path = Path(__file__).with_name(f"{name}_1.json")
    found, stored = Recalibration.load(path), json.loads(path.read_text())
    assert found.apply(0.25) == pytest.approx(risk)
    assert found.to_dict() == stored
    assert "Use it" in found.summary()
    for key in stored.keys() - {"positive", "score"}:
        (tmp_path / "m.json").write_text(json.dumps(stored | {key: [2, 1]}))
        with pytest.raises(InputError):
            Recalibration.load(tmp_path / "m.json")


@pytest.mark.parametrize(
    ("labels", "scores", "cause"),
    [
        (Y, 1 - TABLE.p, "does not rise"),
        (X > 0, TABLE.p, "part the classes"),
        (np.arange(1000) == 900, np.linspace(0.1, 0.9, 1000), "too few"),
        (np.arange(900) % 3, RNG.dirichlet([1, 1, 1], 900), "one score of two classes"),
    ],
)
def test_what_cannot_be_fitted_is_refused(labels, scores, cause):
    with pytest.raises(InputError, match=cause):
        cutline.evaluate(labels, scores).recalibrate()


def test_a_map_for_some_rows_is_not_put_to_others(cli, tmp_path):
    table = TABLE.assign(sex=np.where(np.arange(1000) % 2, "f", "m"), date="2024-03-01")
    path, saved, out = (tmp_path / name for name in ("t.csv", "m.json", "out.csv"))
    table.to_csv(path, index=False)
    where = ("--where", "sex == m", "--where", "date < 2025-01-01")
    printed = cli("recalibrate", path, "--label", "y", "--score", "p", *where, "-o", saved)[1]
    assert "It is for rows where sex == m." in " ".join(printed.split())
    status, _, error = cli("apply", saved, path, "-o", out)
    assert (status, "line 3" in error, out.exists()) == (2, True, False)
    for option, rows in ((("--where", "sex == m"), 500), (("--all-rows",), 1000)):
        assert cli("apply", saved, path, "-o", out, *option)[0] == 0
        assert pd.read_csv(out).recalibrated.count() == rows
    found, men = Recalibration.load(saved), table[table.sex == "m"].assign(date="2026-01-01")
    with pytest.raises(InputError, match="rows where sex == m"):
        found.apply(table)
    expected = cutline.evaluate(men.y, men.p).recalibrate().apply(table.p).to_numpy()
    assert found.apply(men).recalibrated.to_numpy() == pytest.approx(expected[::2])
    for risks in (found.apply(table, all_rows=True), found.apply(table.drop(columns="sex"))):
        assert risks.recalibrated.to_numpy() == pytest.approx(expected)
    with pytest.raises(InputError, match="no effect"):
        FOUND.apply(table, all_rows=True)
    for damaged in ("sex == m", [3], ["sex"]):
        saved.write_text(json.dumps(found.to_dict() | {"where": damaged}))
        with pytest.raises(InputError, match="damaged"):
            Recalibration.load(saved)


@pytest.mark.parametrize(
    ("labels", "scores", "codes"),
    [
        (Y, TABLE.p, []),
        (Y, X, []),
        (Y, 100 * TABLE.p, ["scores_may_be_percent"]),
        (Y, np.r_[np.inf, TABLE.p[1:]], ["stray_scores"]),
        (Y, TABLE.p.round(1), ["certain_and_wrong"]),
        (Y[:60], TABLE.p[:60], ["few_positives"]),
    ],
)
def test_doubtful_scores_and_rows_are_noted_and_saved(labels, scores, codes, tmp_path):
    cutline.evaluate(labels, scores).recalibrate().save(tmp_path / "m.json")
    found = Recalibration.load(tmp_path / "m.json")
    assert [each.code for each in found.findings] == codes
    assert all(f"[{code}]" in found.summary(lang) for code in codes for lang in ("en", "ko"))


def test_an_interval_above_zero_is_explained():
    found = cutline.evaluate(Y, expit(X)).recalibrate("isotonic")
    stored = found.to_dict()
    stored["evidence"]["difference"] |= {"value": 0.002, "low": 0.001, "high": 0.003}
    assert "the Brier score rises by 0.0020" in recalibration_blocks(stored, "en")[1].text


def test_a_document_ends_with_the_methods(tmp_path):
    FOUND.to_docx(tmp_path / "m.docx")
    *others, last = (each.text for each in docx.Document(tmp_path / "m.docx").paragraphs)
    assert "choose it again" not in " ".join(others)
    assert "1,000 cases by a logistic regression of the outcome on logit(p)" in last
    assert f"Cutline {cutline.__version__}" in last

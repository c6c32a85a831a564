"""What `apply` says of scores that are unlike those that chose the rule."""

from dataclasses import replace

import numpy as np
import pandas as pd
import polars as pl
import pytest
from logs import CHOSEN_ON, CLASSES, choice_of, table
from scipy.special import expit, logit

import cutline
from benchmarks.simulation import scales
from cutline import InputError, ScoreShiftWarning

_RNG = np.random.default_rng(0)
_CHANCES = expit(_RNG.normal(-4, 1.5, 7000))
SCORES = _CHANCES[5000:]
RULE = cutline.evaluate(_RNG.random(5000) < _CHANCES[:5000], _CHANCES[:5000]).choose().rule
LATER = table(600, 3)


@pytest.mark.parametrize(
    ("scores", "cause"),
    [
        (SCORES * 1000, "1,000 times as large"),
        (SCORES * 100, "percentages"),
        (logit(SCORES), "log-odds"),
        (np.log(SCORES) * 3, "takes probabilities"),
        (SCORES / 1000, "1,000 times as small"),
        (1 - SCORES, "1 - score"),
    ],
)
def test_another_scale_is_refused_with_its_cause_unless_told_to_go_on(scores, cause):
    for decide in (RULE.apply, RULE.flags):
        with pytest.raises(InputError, match=f"another scale.*{cause}.*--any-scale"):
            decide(scores)
    assert (RULE.flags(scores, any_scale=True) == (scores >= RULE.threshold)).all()


@pytest.mark.parametrize("value", [-1, -999, 999, np.inf])
def test_placeholders_are_refused(value):
    with pytest.raises(InputError, match=f"Many scores are {value}, .*failed call"):
        RULE.apply(np.r_[SCORES, [value] * 30])


@pytest.mark.parametrize("rows", [20_000, 300_000])
def test_percentages_are_refused_where_positives_are_rare(rows):
    rng = np.random.default_rng(2)
    draw = scales.drawing(0.002, 6, 1)
    labels, margins = draw(rng, 5000, 0.2)
    rule = cutline.evaluate(labels, expit(margins), prevalence=0.002).choose().rule
    scores = expit(draw(rng, rows)[1])
    assert (scores * 100 > 5).mean() < 0.005
    rule.apply(scores)
    with pytest.raises(InputError, match="percentages"):
        rule.apply(scores * 100)


def test_a_tie_at_one_does_not_widen_the_range_of_probabilities():
    scores = np.r_[SCORES, [1.0] * 50]
    assert cutline.evaluate(scores > 0.1, scores).choose().rule.reference.score_range == (0, 1)


def test_scores_that_are_no_probabilities():
    rule = cutline.evaluate(CHOSEN_ON["y"], logit(CHOSEN_ON["s"].clip(1e-3, 0.999))).choose().rule
    with pytest.raises(InputError, match="where the rule takes log-odds"):
        rule.apply(LATER["s"].clip(1e-3, 0.999))
    points = (
        cutline.evaluate(CHOSEN_ON["y"], (300 + 550 * CHOSEN_ON["s"]).astype(int)).choose().rule
    )
    with pytest.raises(InputError, match="look like probabilities"):
        points.apply(LATER["s"])


@pytest.mark.parametrize(
    ("kind", "columns"),
    [("groups", ["s"]), ("lower", ["margin"]), ("labels", ["p_b"]), ("classes", CLASSES)],
)
def test_every_kind_of_rule_checks_a_frame(kind, columns):
    rule, scaled = choice_of(kind).rule, LATER.assign(**{c: LATER[c] * 1000 for c in columns})
    rule.apply(LATER)
    for frame in (scaled, pl.from_pandas(scaled), dict(scaled.items())):
        with pytest.raises(InputError, match="another scale"):
            rule.apply(frame)


@pytest.mark.parametrize(
    ("kind", "column", "change", "cause"),
    [
        ("classes", "dog", lambda s: s.mask(s.index % 20 == 0, -1), "Many scores are -1"),
        ("classes", "fox", np.log, "takes probabilities"),
        ("classes", "cat", lambda s: s * 100, "another scale"),
        ("labels", "p_b", lambda s: s.mask(s.index % 20 == 0, 999), "Many scores are 999"),
        ("labels", "p_b", lambda s: s * 100, "divide them by 100"),
    ],
)
def test_one_bad_column_of_many_is_refused_by_name(kind, column, change, cause, tmp_path):
    rule, rows = choice_of(kind).rule, LATER.assign(**{column: change(LATER[column])})
    rows.to_csv(path := tmp_path / "rows.csv", index=False)
    for decide in (
        lambda: rule.apply(rows),
        lambda: rule.apply(rows[[cut.score for cut in rule.cuts]].to_numpy()),
        lambda: rule.apply_to_file(path, tmp_path / "out.csv"),
    ):
        with pytest.raises(InputError, match=cause) as refusal:
            decide()
        assert f"Columns affected: {column!r}." in str(refusal.value)


def test_rounding_is_spoken_of_only_where_it_changes_decisions():
    rng = np.random.default_rng(3)
    chances = expit(rng.normal(-9, 5, 8000))
    evaluation = cutline.evaluate(rng.random(6000) < chances[:6000], chances[:6000])
    rule, scores = evaluation.choose().rule, chances[6000:]
    assert (scores.round(3) == 0).mean() > 0.5
    assert (rule.flags(scores.round(3)) != rule.flags(scores)).mean() < 0.001
    with pytest.warns(ScoreShiftWarning):
        rule.flags((scores**0.2).round(3))
    with pytest.warns(ScoreShiftWarning):
        replace(rule, threshold=1e-5).flags(scores.round(3))


def test_far_scores_are_decided_with_a_warning_at_the_callers_line():
    shifted = SCORES**0.5
    for decide, given in (
        (RULE.apply, shifted),
        (RULE.flags, shifted),
        (replace(RULE, score="s").apply, pd.DataFrame({"s": shifted})),
    ):
        with pytest.warns(ScoreShiftWarning, match="far from those that chose") as said:
            assert len(decide(given)) == len(shifted)
        assert said[0].filename == __file__
    test, now = str(said[0].message).split("% of them are >= ")[::-1]
    share = (shifted >= float(test.partition(",")[0])).mean()
    assert float(now.rpartition(" ")[2]) == pytest.approx(100 * share, abs=0.01)


def test_few_scores_and_grids_are_never_refused():
    for scores in (
        0.99,
        [0.9, 0.95, 1.0],
        [],
        np.linspace(0, 1),
        np.linspace(0, 1, 100_001),
        np.arange(101),
    ):
        RULE.apply(scores)
    for scores in (730, SCORES[:29] * 1e6, np.r_[SCORES, [-1] * 10]):
        with pytest.warns(ScoreShiftWarning):
            RULE.apply(scores)


def test_the_top_rows_of_odds_that_had_stayed_under_one_are_not_refused():
    rule = cutline.evaluate(SCORES > 0.05, SCORES.clip(0, 0.4)).choose().rule
    odds = np.exp(np.random.default_rng(0).normal(-4, 1.5, 200_000))
    with pytest.warns(ScoreShiftWarning):
        rule.apply(np.sort(odds)[-300:])


def test_the_downsampled_rows_that_chose_a_rule_are_like_it():
    rule = (
        cutline.evaluate(
            "y", "s", data=CHOSEN_ON[CHOSEN_ON["y"] >= (CHOSEN_ON.index % 8 > 0)], prevalence=0.001
        )
        .choose()
        .rule
    )
    assert len(rule.apply(LATER[LATER["y"] >= (LATER.index % 8 > 0)]))


@pytest.mark.parametrize("output", scales.OUTPUTS)
def test_sound_batches_are_never_refused(output):
    rng = np.random.default_rng(1)
    for _ in range(20):
        rule, draw = scales.trial(rng, output)
        assert scales.outcome(rule, draw(500)) == "silent"
        for batch in ("tiny", "top rows", "top rows", "other prevalence", "other prevalence"):
            assert scales.outcome(rule, scales.sound_batch(rng, draw, batch, 25_000)) != "refused"


def test_the_command_writes_nothing_on_a_refusal(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("cutline.data.writers.added_columns.BATCH_CELLS", 300)
    rule, rows, out = (tmp_path / name for name in ("rule.json", "rows.csv", "out.csv"))
    replace(RULE, score="s").save(rule)
    pd.DataFrame({"s": np.sort(SCORES)}).to_csv(rows, index=False)
    status, _, err = cli("apply", rule, rows, "-o", out)
    assert (status, "far from" in err) == (0, False)  # though no batch is like the reference
    earlier = out.read_bytes()
    pd.DataFrame({"s": SCORES * 1000}).to_csv(rows, index=False)
    for saving in (("-o", out), ()):
        status, printed, err = cli("apply", rule, rows, *saving)
        assert (status, printed, "1,000 times as large" in err) == (2, "", True)
    assert out.read_bytes() == earlier
    assert "1,000배" in cli("apply", rule, rows, "--lang", "ko")[2]
    status, printed, err = cli("apply", rule, rows, "--any-scale")
    assert (status, printed.count("\n"), err) == (0, len(SCORES) + 1, "")


def test_a_file_of_far_scores_is_written_and_then_spoken_of(cli, tmp_path):
    rule, rows, out = (tmp_path / name for name in ("rule.json", "rows.csv", "out.csv"))
    replace(RULE, score="s").save(rule)
    pd.DataFrame({"s": SCORES**0.5}).to_csv(rows, index=False)
    for saving in (("-o", out), ()):
        status, _, err = cli("apply", rule, rows, *saving)
        assert (status, err.count("far from those")) == (0, 1)
    out.unlink()
    with pytest.raises(ScoreShiftWarning):  # warnings are errors here
        cutline.Rule.load(rule).apply_to_file(rows, out)
    assert len(pd.read_csv(out)) == len(SCORES)

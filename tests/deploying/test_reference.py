"""The summary of scores and outcomes that a rule carries."""

import json
import pickle
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from logs import CHOSEN_ON, KINDS, choice_of, placed, table
from scipy.special import expit

import cutline
from cutline import InputError, Rule, ScoreShiftWarning
from cutline.dispatch import counted_log
from cutline.ranking.confusion import FLAG, PASS, REVIEW


@pytest.mark.parametrize("kind", KINDS)
def test_its_sums_are_those_of_the_rows_that_chose_the_rule(kind):
    rule = choice_of(kind).rule
    reference, context = rule.reference, rule.context or {}
    rows, mass, square, chance, paid = np.zeros((5, 2, len(reference)))
    for row, _, place, outcome, score in placed(rule, reference, CHOSEN_ON):
        weight, count = (row["w"], row["n"]) if "weights" in context else (1, 1)
        missed = row["amount"] if context.get("fn_cost") == "amount" else 3
        costs = {FLAG: (0, context.get("fp_cost", 0)), PASS: (missed, 0), REVIEW: (1.5, 1.5)}
        amounts = (
            1,
            weight,
            weight**2,
            weight * score,
            weight * costs[reference.actions[place]][outcome],
        )
        for sums, amount in zip((rows, mass, square, chance, paid), amounts, strict=True):
            sums[outcome, place] += amount * count
    for action in (FLAG, PASS, REVIEW):
        own = reference.actions == action
        assert reference.class_mass[:, own].sum(1) == pytest.approx(mass[:, own].sum(1), 1e-4)
        if "fn_cost" in context:
            cost = (reference.cost * reference.class_mass)[:, own].sum()
            assert cost == pytest.approx(paid[:, own].sum(), 0.01)
    # One of the bins may have been blended with a thin one.
    ample = rows.sum(0) >= 5
    is_exact = np.isclose(reference.class_mass, mass, 1e-4).all(0) & ample
    assert is_exact.sum() >= ample.sum() - 2 * (kind in ("groups", "saving"))
    effective = mass.sum(0)[is_exact] ** 2 / square.sum(0)[is_exact]
    assert reference.rows[is_exact] == pytest.approx(effective, 1e-4)
    assert reference.is_probability == (kind != "lower")
    if reference.is_probability:
        means = chance.sum(0)[is_exact] / mass.sum(0)[is_exact]
        assert np.isclose(reference.chance[is_exact], means, 1e-4).mean() > 0.95
    assert 20 <= len(reference) <= 40 * len(reference.streams)


@pytest.mark.parametrize("kind", KINDS)
def test_it_survives_a_file_and_changes_neither_equality_nor_printing(kind, tmp_path):
    rule, path = choice_of(kind).rule, tmp_path / "rule.json"
    rule.save(path)
    for again in (Rule.load(path), pickle.loads(pickle.dumps(rule))):
        assert again.to_dict() == rule.to_dict() == json.loads(path.read_text())
    bare = replace(rule, reference=None)
    assert (bare, hash(bare), str(bare)) == (rule, hash(rule), str(rule))
    assert path.read_text().partition('"reference"')[2].count("\n") < 45
    assert "class_mass" not in json.dumps(cutline.evaluate(data=CHOSEN_ON, rule=rule).to_dict())


def test_it_gives_away_no_row():
    rng = np.random.default_rng(0)
    scores = rng.random(400)
    rows = {"y": rng.random(400) < scores, "s": scores, "g": np.arange(400) % 8}
    rows["loss"] = rng.lognormal(0, 1, 400)
    evaluation = cutline.evaluate("y", "s", data=rows, by="g", fp_cost=1, fn_cost="loss")
    for goal in ({}, {"per": "g"}, {"per": "g", "require": "flag_rate <= 5%", "guarantee": False}):
        reference = evaluation.choose(**goal).rule.reference
        is_thin = (reference.mass > 0) & (reference.mass < 5)
        assert is_thin.any() == ("require" in goal)
        # Thin bins all show the same figures, which are those of five rows or more.
        assert (
            np.ptp(reference.class_mass[0, is_thin] / reference.mass[is_thin]) < 1e-3
            if is_thin.any()
            else True
        )
        for figures, private in (
            (reference.edges, scores),
            (reference.chance, scores),
            (reference.cost, rows["loss"]),
        ):
            assert not np.isclose(figures.reshape(-1, 1), private, 0, 1e-7).any()
        assert np.array_equal(reference.edges, reference.edges.round(5), equal_nan=True)
        assert reference.score_range == (0, 1)


def test_both_classes_tails_are_resolved_when_one_is_rare():
    rng = np.random.default_rng(0)
    labels = rng.random(200_000) < 0.002
    reference = cutline.evaluate(labels, expit(rng.normal(3 * labels - 7))).choose().rule.reference
    shares = reference.class_mass / reference.class_mass.sum(1, keepdims=True)
    assert shares.max() < 0.15
    assert shares[0, -1] < 0.03 > shares[1, 0]


def test_it_stays_small_with_many_groups_or_labels(tmp_path):
    rng = np.random.default_rng(0)
    scores = rng.random((200, 200))
    labels, groups = rng.random(scores.shape) < scores, np.arange(scores.size) % 200
    by_group = cutline.evaluate(labels.ravel(), scores.ravel(), by={"g": groups}).choose(per="g")
    for rule in (by_group.rule, cutline.evaluate(labels, scores).choose().rule):
        assert len(rule.reference.streams) >= 200
        assert len(json.dumps(rule.to_dict()["reference"])) < 60_000


def test_a_stated_prevalence_changes_the_mass_and_not_the_rows_behind_it():
    evaluation = cutline.evaluate("y", "s", data=CHOSEN_ON, by="country", prevalence=0.01)
    for goal in ({}, {"per": "country"}):
        reference = evaluation.choose(**goal).rule.reference
        assert reference.class_mass[0].sum() / reference.mass.sum() == pytest.approx(0.01, 1e-3)
        assert reference.class_rows[0].sum() == pytest.approx(CHOSEN_ON["y"].sum(), 1e-3)
        assert reference.prevalence == 0.01


def test_clusters_of_copies_count_as_one_row_each():
    copies = pd.concat([CHOSEN_ON.reset_index()] * 4)
    reference = cutline.evaluate("y", "s", data=copies, cluster="index").choose().rule.reference
    assert reference.design_effect == pytest.approx(4, 0.05)
    assert reference.rows.sum() == pytest.approx(len(CHOSEN_ON), 0.05)


@pytest.mark.parametrize(("spread", "memory"), [(0, 0), (0.3, 0), (0.3, 0.8)])
def test_it_records_how_much_the_periods_varied(spread, memory):
    rng, days = np.random.default_rng(0), np.repeat(np.arange(200), 500)
    drift = rng.normal(size=200)
    for day in range(1, 200):
        drift[day] = memory * drift[day - 1] + (1 - memory**2) ** 0.5 * drift[day]
    drift *= spread / drift.std()
    margins = rng.logistic(size=len(days))
    # A logistic score's log-odds of passing any threshold move with its centre.
    moved = cutline.evaluate(
        rng.random(len(days)) < expit(margins + drift[days]), margins + drift[days], time=days
    )
    meaning = cutline.evaluate(
        rng.random(len(days)) < expit(margins + drift[days]), margins, time=days
    )
    of_scores, of_outcomes = (each.choose().rule.reference.variation for each in (moved, meaning))
    assert (of_scores.periods, of_scores.period) == (200, None)
    assert (of_scores.load, of_scores.outcome) == pytest.approx((spread, 0), abs=0.05)
    assert (of_outcomes.load, of_outcomes.outcome) == pytest.approx((0, spread), abs=0.05)
    assert of_scores.psi == pytest.approx(spread**2 / 3, abs=0.005)  # its Fisher information
    assert of_scores.persistence == pytest.approx(memory, abs=0.2)


@pytest.mark.parametrize(
    "scores",
    [
        [0.5] * 8,
        [0, 1] * 4,
        [-np.inf, 1e308, -1e308, np.inf] * 2,
        np.arange(8) + 2**62,
        [True, False] * 4,
        np.arange(8, dtype=np.float16) / 8,
        np.arange(8) * 1e-320,
    ],
)
def test_odd_scores_have_one_too(scores):
    rule = cutline.evaluate([0, 1, 0, 1, 1, 0, 0, 1] * 5, np.tile(scores, 5)).choose().rule
    assert Rule.from_dict(rule.to_dict()).reference.mass.sum() == 40
    assert len(rule.apply(np.tile(scores, 5))) == 40
    counts = counted_log(rule, {"scores": np.tile(scores, 5), "time": np.arange(40) % 2})
    assert counts.whole.rows.sum((0, 1)).tolist() == rule.reference.mass.tolist()


@pytest.mark.parametrize(
    "damage",
    [
        {"mass": [1]},
        {"edges": "x"},
        {"bins": {}},
        {"rows": -1},
        {"overall": None},
        {"variation": {"psi": 1}},
    ],
)
def test_a_damaged_one_is_refused(damage):
    stored = choice_of("plain").rule.to_dict()
    with pytest.raises(InputError, match="Remove that key"):
        Rule.from_dict(stored | {"reference": stored["reference"] | damage})


@pytest.mark.parametrize(
    ("target", "options"),
    [("y", {}), ("y", {"threshold": 0.4}), ("animal", {}), ("rare", {"class_weight": "balanced"})],
)
def test_a_model_carries_one_and_scores_its_own_log(target, options, tmp_path, monkeypatch):
    features = ["margin", "cat", "dog"]
    then, log = (
        each.assign(rare=each["animal"].where((each["animal"] != "fox") | (each["n"] == 1), "dog"))
        for each in (CHOSEN_ON, table(400, 7))
    )
    cutline.train(
        then[[target, *features]][:600], target, model="logistic", folds=2, **options
    ).model.save(tmp_path)
    model = cutline.Model.load(tmp_path)
    raw = log[["date", target, *features]]
    counts = counted_log(model, {"data": raw, "time": "date:month"})
    assert counts.reference.size == 480
    is_right = model.predict(raw) == raw[target]
    answered = counts.whole.rows.sum(1)[:2, counts.reference.actions == FLAG].sum(1)
    flagged = is_right if target != "y" else is_right[model.predict(raw) == 1]
    assert answered.tolist() == [flagged.sum(), (~flagged).sum()]
    scored = model.apply(raw).drop(columns=features)
    assert model.balances_decisions == (target == "rare")
    scored.to_parquet(path := tmp_path / "scored.parquet")
    monkeypatch.setattr("cutline.analyses.monitor.log.log_reading.budget_bytes", lambda _: 0)
    for data in (scored, path):
        again = counted_log(model, {"data": data, "time": "date:month"})
        np.testing.assert_array_equal(again.whole.rows, counts.whole.rows)
    assert counted_log(model, {"data": scored, "time": "date"}, raw).reference.size == 400
    with pytest.warns(ScoreShiftWarning) as said:
        model.predict(raw.assign(margin=raw["margin"] - 8, cat=raw["cat"] + 3))
    assert said[0].filename == __file__

"""Without the guarantee, each kind of rule equals the best of all that could be made."""

import itertools

import numpy as np
import pytest

import cutline

SEEDS = range(12)
FLAG, PASS, REVIEW = range(3)


def rows(seed, size, distinct=None, groups=1):
    rng = np.random.default_rng(seed)
    labels = np.tile(np.arange(size) % 5 < 2, groups)
    group = np.repeat(np.arange(groups), size)
    scores = 1 / (1 + np.exp(-rng.normal(labels * (2 - 0.4 * group) - 1 + 0.5 * group)))
    if distinct:
        scores = np.round(scores * distinct) / distinct
    return labels, scores, group, rng


def every_action(scores, review):
    edges = [*np.unique(scores), np.inf]
    pairs = (
        itertools.combinations_with_replacement(edges, 2)
        if review
        else zip(edges, edges, strict=True)
    )
    return np.array(
        [np.select([scores >= high, scores >= low], [FLAG, REVIEW], PASS) for low, high in pairs]
    )


def sums(actions, labels, weights=1.0, fn_cost=1.0):
    """For each rule: tp, fp, fn, tn, the reviewed positives and negatives, and the misses' cost."""
    cells = [(actions == a) & (labels == c) for a in (FLAG, PASS, REVIEW) for c in (True, False)]
    return np.array([(each * weights).sum(-1) for each in (*cells, cells[2] * fn_cost)])


def figures(found, fp_cost=0, review_cost=0):
    tp, fp, fn, tn, rp, rn, missed = found
    total, right, clear = found[:6].sum(0), tp + rp, tn + rn
    with np.errstate(all="ignore"):
        return {
            "precision": tp / (tp + fp),
            "npv": tn / (tn + fn),
            "recall": right / (right + fn),
            "specificity": clear / (clear + fp),
            "accuracy": (right + clear) / total,
            "f1": 2 * right / (2 * right + fp + fn),
            "youden": right / (right + fn) - fp / (clear + fp),
            "mcc": (right * clear - fp * fn)
            / np.sqrt((right + fp) * (right + fn) * (clear + fp) * (clear + fn)),
            "flag_rate": (tp + fp) / total,
            "review_rate": (rp + rn) / total,
            "cost": (fp * fp_cost + missed + (rp + rn) * review_cost) / total,
        }


def meeting(values, require, undefined=False):
    allowed = np.ones(np.shape(values["recall"]), bool)
    for name, sign, target in map(str.split, require):
        gap = (values[name] - float(target)) * (1 if sign == ">=" else -1)
        allowed &= (gap >= -1e-12) | (np.isnan(gap) & undefined)
    return allowed


def best(values, allowed, goal):
    found = values[goal][allowed]
    return (
        None
        if not len(found)
        else (np.nanmin if goal in ("cost", "review_rate") else np.nanmax)(found)
    )


ZONES = [
    ("review_rate", {}, ["precision >= 0.85", "npv >= 0.9"]),
    ("review_rate", {}, ["recall >= 0.95", "specificity >= 0.9"]),
    ("review_rate", {}, ["accuracy >= 0.92"]),
    ("review_rate", {}, ["f1 >= 0.9", "precision >= 0.8"]),
    ("recall", {}, ["precision >= 0.8", "review_rate <= 0.2"]),
    ("accuracy", {}, ["review_rate <= 0.25"]),
    ("f1", {"maximize": "f1"}, ["review_rate <= 0.3"]),
    ("mcc", {"maximize": "mcc"}, ["review_rate <= 0.15", "npv >= 0.8"]),
    ("cost", {"review_cost": 0.7}, []),
    ("cost", {"review_cost": 0.4}, ["review_rate <= 0.2", "precision >= 0.7"]),
]


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(("goal", "options", "require"), ZONES, ids=str)
def test_a_review_zone(goal, options, require, weighted):
    answered = 0
    for seed in SEEDS:
        labels, scores, _, rng = rows(seed, 70, distinct=25 if seed % 2 else None)
        weights = rng.uniform(0.5, 3, 70) if weighted else np.ones(70)
        amounts = rng.uniform(0, 6, 70)
        given = {"fp_cost": 2, "fn_cost": amounts} if goal == "cost" else {}
        values = figures(
            sums(every_action(scores, True), labels, weights, amounts),
            2,
            options.get("review_cost", 0),
        )
        wanted = best(values, meeting(values, require), goal)
        sign = -1 if seed % 3 == 0 else 1
        evaluation = cutline.evaluate(
            labels,
            sign * scores,
            weights=weights if weighted else None,
            lower_is_positive=sign < 0,
            **given,
        )
        ask = {"require": require, "review": True, "guarantee": False, **options}
        if wanted is None:
            with pytest.raises(cutline.NoThresholdError):
                evaluation.choose(**ask)
            continue
        choice, answered = evaluation.choose(**ask), answered + 1
        high, low = sign * choice.threshold, sign * choice.review_threshold
        actions = np.select([scores >= high, scores >= low], [FLAG, REVIEW], PASS)
        made = figures(sums(actions, labels, weights, amounts), 2, options.get("review_cost", 0))
        assert meeting(made, require)
        assert made[goal] == pytest.approx(wanted)
        for name in made.keys() - ({"cost"} if goal != "cost" else set()):
            assert choice.observed[name] == pytest.approx(made[name], nan_ok=True), name
    assert answered > len(SEEDS) / 2


GROUPS = [
    ("recall", {}, ["precision >= 0.8"], []),
    ("recall", {}, [], ["flag_rate <= 0.2"]),
    ("recall", {}, ["precision >= 0.7"], ["flag_rate <= 0.25"]),
    ("specificity", {}, ["recall >= 0.8"], []),
    ("f1", {}, [], []),
    ("f1", {"maximize": "f1"}, [], ["flag_rate <= 0.3"]),
    ("youden", {"maximize": "youden"}, [], []),
    ("cost", {}, [], ["flag_rate <= 0.3"]),
    ("review_rate", {"review": True}, ["precision >= 0.8", "npv >= 0.85"], []),
    ("recall", {"review": True}, ["precision >= 0.7"], ["review_rate <= 0.15"]),
    ("cost", {"review": True, "review_cost": 0.3}, [], ["review_rate <= 0.2"]),
]


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(("goal", "options", "in_each", "shared"), GROUPS, ids=str)
def test_groups(goal, options, in_each, shared, weighted):
    review, answered = options.get("review", False), 0
    prices = 2, options.get("review_cost", 0)
    for seed in SEEDS:
        labels, scores, group, rng = rows(seed, 40, distinct=8 if review else None, groups=3)
        weights = rng.uniform(0.5, 3, 120) if weighted else np.ones(120)
        amounts, total = rng.uniform(0, 6, 120), np.zeros((7, 1))
        for here in (group == each for each in range(3)):
            own = sums(
                every_action(scores[here], review), labels[here], weights[here], amounts[here]
            )
            own = own[:, meeting(figures(own), in_each, undefined=True)]
            total = (total[:, :, None] + own[:, None]).reshape(7, -1)
        values = figures(total, *prices)
        wanted = best(values, meeting(values, shared), goal)
        given = {"fp_cost": 2, "fn_cost": amounts} if goal == "cost" else {}
        evaluation = cutline.evaluate(
            labels, scores, by={"site": group}, weights=weights if weighted else None, **given
        )
        choice = evaluation.choose(
            require=[*in_each, *shared], per="site", guarantee=False, **options
        )
        answered += 1
        high = np.array([cut.threshold for cut in choice.rule.cuts])[group]
        low = (
            np.array([cut.review_threshold for cut in choice.rule.cuts])[group] if review else high
        )
        actions = np.select([scores >= high, scores >= low], [FLAG, REVIEW], PASS)
        made = figures(sums(actions, labels, weights, amounts), *prices)
        assert meeting(made, shared)
        assert made[goal] == pytest.approx(wanted)
        assert choice.observed[goal] == pytest.approx(wanted)
    assert answered == len(SEEDS)


@pytest.mark.parametrize("review", [False, True])
def test_no_period_overflows_and_nothing_is_wasted(review):
    for seed in SEEDS:
        labels, scores, _, rng = rows(seed, 150)
        day = rng.integers(0, 7, 150)
        actions = every_action(scores, review)
        loaded = actions == (REVIEW if review else FLAG)
        fits = np.max([loaded[:, day == each].sum(1) for each in range(7)], 0) <= 7
        values = figures(sums(actions, labels))
        require = ["precision >= 0.8"] * review
        choice = cutline.evaluate(labels, scores, time=day).choose(
            capacity=7, review=review, require=require, guarantee=False
        )
        low = choice.review_threshold if review else choice.threshold
        loaded = (scores >= low) & ((scores < choice.threshold) | (not review))
        assert np.bincount(day, loaded).max() <= 7
        assert choice.observed["recall"] == pytest.approx(
            best(values, fits & meeting(values, require), "recall")
        )


def test_a_rule_on_expected_cost():
    for seed in SEEDS:
        labels, scores, _, rng = rows(seed, 90)
        amounts = rng.lognormal(1, 1, 90)
        savings = scores * amounts - (1 - scores) * 2
        values = figures(sums(every_action(savings, False), labels, 1.0, amounts), 2)
        choice = cutline.evaluate(labels, scores, fp_cost=2, fn_cost=amounts).choose(
            require="flag_rate <= 0.2", rank_by="expected_cost", guarantee=False
        )
        assert choice.observed["cost"] == pytest.approx(
            best(values, meeting(values, ["flag_rate <= 0.2"]), "cost")
        )
        assert choice.observed["flag_rate"] == pytest.approx(np.mean(savings >= choice.threshold))


def test_large_inputs_are_searched_to_the_row():
    labels, scores, group, _ = rows(0, 60_000, groups=2)
    evaluation = cutline.evaluate(labels, scores, by={"site": group}, fp_cost=3, fn_cost=4)
    order = np.argsort(scores)
    missed, wrongly_flagged = labels[order].cumsum(), (~labels).sum() - (~labels[order]).cumsum()
    below = np.arange(1, len(order) + 1)
    # Each cut's cost apart: a row above the lower one is reviewed, unless it is above the upper.
    least = (4 * missed - 0.5 * below).min() + (3 * wrongly_flagged + 0.5 * below).min()
    choice = evaluation.choose(review=True, review_cost=0.5)
    assert choice.observed["cost"] == pytest.approx(least / len(order), rel=1e-12)
    alone = [
        cutline.evaluate(labels[group == g], scores[group == g], fp_cost=3, fn_cost=4).choose()
        for g in (0, 1)
    ]
    assert evaluation.choose(per="site").observed["cost"] == pytest.approx(
        np.mean([c.observed["cost"] for c in alone]), rel=1e-12
    )

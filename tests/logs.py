"""A scored log, a rule of every kind for it, and their counts worked out row by row."""

import operator
from functools import cache

import numpy as np
import pandas as pd
import pytest

import cutline
from cutline.ranking.confusion import FLAG, PASS, REVIEW

CLASSES, TAGS = ["cat", "dog", "fox"], ["y_a", "y_b"]
_COMPARED = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt}


def table(rows, seed):
    rng = np.random.default_rng(seed)
    chance, other = rng.beta(0.5, 1.5, (2, rows)).round(3)
    by_class = rng.dirichlet([0.5] * 3, rows)
    start = np.datetime64("2026-01-05T00:00:00")
    return pd.DataFrame(
        {
            "y": (rng.random(rows) < chance).astype(int),
            "s": chance,
            "margin": (3 - 10 * chance).astype(np.float32),
            "date": start + rng.integers(0, 70 * 86_400, rows).astype("m8[s]"),
            "country": rng.choice(["KR", "US", "BR", "IS"], rows, p=[0.4, 0.4, 0.196, 0.004]),
            "amount": rng.lognormal(3, 1, rows).round(2),
            "w": rng.integers(1, 5, rows) / 2,
            "n": rng.integers(1, 4, rows),
            "animal": np.array(CLASSES)[(rng.random((rows, 1)) > by_class.cumsum(1)).sum(1)],
            **dict(zip(CLASSES, by_class.T, strict=True)),
            "y_a": (rng.random(rows) < chance).astype(int),
            "y_b": (rng.random(rows) < other).astype(int),
            "p_a": chance,
            "p_b": other,
        }
    )


CHOSEN_ON = table(3000, 0)
_COSTS = {"fp_cost": 5, "fn_cost": "amount"}
_ZONE = {"require": ["precision >= 0.6", "npv >= 0.9"], "review": True}
KINDS = {
    "plain": (("y", "s"), {}, {}),
    "lower": (("y", "margin"), {"lower_is_positive": True, "exclusive": True}, {}),
    "weighted": (("y", "s"), {"weights": "w", "counts": "n", "fp_cost": 1, "fn_cost": 3}, {}),
    "zone": (("y", "s"), _COSTS, {"review": True, "review_cost": 1.5}),
    "groups": (("y", "s"), {"by": "country"}, {**_ZONE, "per": "country"}),
    "saving": (
        ("y", "s"),
        {**_COSTS, "by": "country"},
        {"rank_by": "expected_cost", "per": "country"},
    ),
    "filtered": (("y", "s"), {"where": ["country != BR", "amount > 5"]}, {}),
    "labels": ((TAGS, ["p_a", "p_b"]), {}, {}),
    "classes": (
        ("animal", CLASSES),
        {},
        {"require": "precision >= 0.75", "review": True, "per": "class"},
    ),
}


@cache
def choice_of(kind):
    columns, options, goal = KINDS[kind]
    return cutline.evaluate(*columns, data=CHOSEN_ON, **options).choose(**goal)


def log_of(rows=1500, seed=1):
    """Half of its labels are yet to come, some scores are missing, and one week has no rows."""
    log, rng = table(rows, seed), np.random.default_rng(seed + 1)
    for name in ("y", "animal", *TAGS):
        log[name] = log[name].where(rng.random(rows) < 0.5)
    for name in ("s", "margin", "dog", "p_b"):
        log[name] = log[name].where(rng.random(rows) > 0.03)
    return log[log["date"].dt.isocalendar().week != 5].reset_index(drop=True)


def placed(rule, reference, rows):
    """For each row and label that the rule's filter keeps: its row, bin, outcome and score.

    The bin is None where the row has no score.
    """
    reaches = _COMPARED[rule.comparison]
    if rule.binding_conditions:
        rows = rows[(rows["country"] != "BR") & (rows["amount"] > 5)]
    for row in rows.to_dict("records"):
        for stream, action, score, truth in _decisions(rule, row, reaches):
            outcome, found = 2 if truth is None else int(not truth), None
            span = reference.streams[stream].bins
            for place in range(span.start, span.stop) if score == score else ():
                edge = reference.edges[place]
                edge = np.float32(edge) if rule.score == "margin" else edge
                if reference.actions[place] == action and (edge != edge or reaches(score, edge)):
                    found = place
            yield row, stream, found, outcome, score


def _decisions(rule, row, reaches):
    def known(value, truth):
        return None if pd.isna(value) else truth

    if rule.kind == "labels":
        for place, cut in enumerate(rule.cuts):
            action = FLAG if reaches(row[cut.score], cut.threshold) else PASS
            yield place, action, row[cut.score], known(row[cut.name], row[cut.name] == 1)
    elif rule.kind == "classes":
        scores = [row[name] for name in CLASSES]
        best = int(np.argmax(scores))
        action = FLAG if scores[best] >= rule.cuts[best].threshold else REVIEW
        yield best, action, scores[best], known(row["animal"], row["animal"] == CLASSES[best])
    else:
        names = [cut.name for cut in rule.cuts]
        stream = names.index(row["country"]) if row["country"] in names else len(names)
        cut, score = [*rule.cuts, rule][stream], row[rule.score]
        ranked = score * row["amount"] - (1 - score) * 5 if rule.rank_by != "score" else score
        is_reviewed = cut.review_threshold is not None and reaches(ranked, cut.review_threshold)
        action = FLAG if reaches(ranked, cut.threshold) else REVIEW if is_reviewed else PASS
        yield stream, action, score, known(row["y"], row["y"] == 1)


def assert_same_counts(found, expected):
    assert found.periods.keys == expected.periods.keys
    assert found.periods[3:] == pytest.approx(expected.periods[3:])
    assert list(found.slices) == list(expected.slices)
    assert (found.outside, found.dropped) == (expected.outside, expected.dropped)
    assert found.cost_range == pytest.approx(expected.cost_range)
    assert found.score_range == pytest.approx(expected.score_range, rel=1e-6)
    pairs = [(found.of_slice(at), expected.of_slice(at)) for at in range(len(found.slices))]
    for ours, theirs in [(found.whole, expected.whole), *pairs]:
        for name, sums in theirs._asdict().items():
            if sums is None:
                assert getattr(ours, name) is None, name
            else:
                np.testing.assert_allclose(getattr(ours, name), sums, 1e-9, 1e-9, err_msg=name)

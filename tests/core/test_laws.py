"""What must hold for every metric in the catalogue."""

import math

import brute
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cutline
from cutline.common import ordinals, parallel, sorting
from cutline.data import labels as labelling
from cutline.metrics.catalogue import CATALOGUE
from cutline.metrics.option_effects import idle_options
from cutline.ranking.memory import memory_sums, sorted_class

NAMES = [metric.name for metric in CATALOGUE if metric.name != "review_rate"]
COSTS = {"fp_cost": 1, "fn_cost": 5}
NEAR_TIES = [0.3, math.nextafter(0.3, 1), math.nextafter(0.3, 0), 0.5, 0.0, 1.0]
PROBABILITIES = st.one_of(st.sampled_from(NEAR_TIES), st.floats(1e-9, 1))
MARGINS = st.one_of(
    st.sampled_from([*NEAR_TIES, -0.3, math.nextafter(-0.3, 0), -0.0, math.inf, -math.inf]),
    st.floats(allow_nan=False),
)


@st.composite
def tables(draw):
    scores = draw(st.sampled_from([PROBABILITIES, MARGINS]))
    rows = draw(
        st.lists(st.tuples(st.booleans(), scores, st.integers(1, 4)), min_size=1, max_size=40)
    )
    labels, scores, amounts = map(list, zip(*rows, strict=True))
    return labels, scores, amounts, draw(st.sampled_from([*scores, 0.5]))


def values(labels, scores, threshold, **options):
    evaluation = cutline.evaluate(labels, scores, threshold=threshold, **COSTS, **options)
    return {metric.name: evaluation[metric.name] for metric in evaluation._scorecard.metrics}


def same(expected):
    return pytest.approx(expected, rel=1e-9, abs=1e-12, nan_ok=True)


def test_the_brute_force_answers_cover_the_catalogue():
    assert set(brute.everything([0, 1], [0.2, 0.7], 0.5)) == set(NAMES)


def alone_of(name, labels, scores, **options):
    """With only the options that this metric takes."""
    idle = idle_options(name, options)
    return cutline.metric(name, labels, scores, **{n: options[n] for n in options.keys() - idle})


@given(tables())
def test_values_match_brute_force(table):
    labels, scores, amounts, threshold = table
    expected = brute.everything(labels, scores, threshold)
    assert values(labels, scores, threshold) == same(expected)
    alone = {n: alone_of(n, labels, scores, threshold=threshold, **COSTS) for n in expected}
    assert alone == same(expected)
    weights = [amount / 4 for amount in amounts]
    expected = brute.everything(labels, scores, threshold, weights)
    assert values(labels, scores, threshold, weights=weights) == same(expected)


@pytest.fixture(scope="class")
def tiny_blocks():
    """Sends a few rows down the paths that large inputs take: blocks, threads, packed keys."""
    with pytest.MonkeyPatch.context() as patch:
        for module in (parallel, sorting, labelling):
            patch.setattr(module, "BLOCK", 7)
        for module in (parallel, sorting):
            patch.setattr(module, "WORTH_THREADS", 2)
        patch.setattr(sorting, "_WORTH_PACKING", 2)
        patch.setattr(memory_sums, "_ROW_BLOCK", 3)
        patch.setattr(ordinals, "_WORTH_A_TABLE", 2)
        patch.setattr(sorted_class, "_WORTH_A_WINDOW", 1)
        patch.setenv("CUTLINE_THREADS", "3")
        yield


@pytest.mark.usefixtures("tiny_blocks")
class TestFastPaths:
    @given(tables())
    @settings(max_examples=60)
    def test_match_brute_force(self, table):
        labels, scores, amounts, threshold = table
        expected = brute.everything(labels, scores, threshold)
        assert values(np.array(labels, int), scores, threshold) == same(expected)
        arrays = np.array(labels, int), np.array(scores)
        names = expected.keys() - {"cost"}
        alone = {name: alone_of(name, *arrays, threshold=threshold) for name in names}
        assert alone == same({name: expected[name] for name in names})
        expected = brute.everything(labels, scores, threshold, amounts)
        assert values(labels, scores, threshold, weights=amounts) == same(expected)
        sweep = cutline.evaluate(labels, scores).sweep()
        for row in sweep.rows(slice(-1)):
            counted = brute.counts(labels, scores, row["threshold"])
            assert {cell: row[cell] for cell in counted} == counted


@given(tables(), st.randoms())
@settings(max_examples=30)
def test_order_spelling_counts_and_zero_weights(table, random):
    labels, scores, amounts, threshold = table

    def summary(labels, scores, **options):
        record = cutline.evaluate(labels, scores, threshold=threshold, **COSTS, **options)._record()
        parts = ("value", "low", "high")
        return {(n, part): each[part] for n, each in record["metrics"].items() for part in parts}

    plain = summary(labels, scores)
    order = random.sample(range(len(labels)), len(labels))
    assert summary(np.array(labels)[order], np.array(scores)[order]) == same(plain)
    assert summary(["ill" if each else "well" for each in labels], scores, positive="ill") == same(
        plain
    )
    assert summary([1 if each else -1 for each in labels], scores) == same(plain)
    repeated = summary(np.repeat(labels, amounts), np.repeat(scores, amounts))
    assert summary(labels, scores, counts=amounts) == same(repeated)
    padded = summary(
        [*labels, True, False], [*scores, -7.0, 7.0], counts=[1] * len(labels) + [0, 0]
    )
    assert padded == same(plain)
    weighted = values(labels, scores, threshold, weights=amounts)
    assert values([*labels, True], [*scores, -7.0], threshold, weights=[*amounts, 0]) == same(
        weighted
    )
    for metric in CATALOGUE:
        value, low, high = (
            plain.get((metric.name, part), math.nan) for part in ("value", "low", "high")
        )
        assert math.isnan(value) or metric.bounds[0] <= low <= value <= high <= metric.bounds[1]


@given(tables())
@settings(max_examples=50)
def test_direction_and_strictness(table):
    labels, scores, _, threshold = table
    mirrored = values(labels, [-score for score in scores], -threshold, lower_is_positive=True)
    expected = brute.everything(labels, scores, threshold)
    shared = set(mirrored) - {"brier", "log_loss"}
    assert {name: mirrored[name] for name in shared} == same(
        {name: expected[name] for name in shared}
    )
    for lower in (False, True):
        for exclusive in (False, True):
            evaluation = cutline.evaluate(
                labels, scores, lower_is_positive=lower, exclusive=exclusive
            )
            sweep = evaluation.sweep()
            assert len(sweep) == len(set(scores)) + 1
            for row in sweep.rows():
                if not math.isnan(cut := row["threshold"]):
                    flags = [
                        (s < cut if lower else s > cut) or (s == cut and not exclusive)
                        for s in scores
                    ]
                    assert evaluation.at(cut).confusion.to_dict() == brute.counts(
                        labels, flags, True
                    )
                    assert row["tp"] + row["fp"] == sum(flags)


@pytest.mark.parametrize(
    "container",
    [
        list,
        tuple,
        np.array,
        pd.Series,
        pl.Series,
        pa.array,
        lambda values: np.array(values)[:, None],
    ],
)
@pytest.mark.parametrize("spelling", [(0, 1), (False, True), ("no", "Yes"), (0.0, 1.0)])
def test_every_container(container, spelling):
    labels, scores = brute.binormal(60)
    scores = scores.round(1).tolist()
    spelled = [spelling[each] for each in labels.tolist()]
    expected = brute.everything(labels, scores, 0.4)
    assert values(container(spelled), container(scores), 0.4) == same(expected)


@pytest.mark.parametrize("frame", [dict, pd.DataFrame, pl.DataFrame, pl.LazyFrame, pa.table])
def test_every_frame(frame):
    labels, scores = brute.binormal(60)
    weights = np.arange(60) % 3 + 1
    data = frame({"y": labels, "p": scores, "w": weights})
    expected = brute.everything(labels, scores, 0.4, weights.tolist())
    assert values("y", "p", 0.4, data=data, weights="w") == same(expected)


@pytest.mark.parametrize("dtype", ["bool", "int8", "uint8", "int32", "uint32", "int64", "uint64"])
@pytest.mark.parametrize("lower", [False, True])
def test_whole_scores_at_the_ends_of_their_type(dtype, lower):
    low, high = (0, 1) if dtype == "bool" else (np.iinfo(dtype).min, np.iinfo(dtype).max)
    labels, scores = [0, 1, 0, 1, 1], [low, low + 1, high - 1, high, high]
    evaluation = cutline.evaluate(labels, np.array(scores, dtype), lower_is_positive=lower)
    sign = -1 if lower else 1
    signed = [sign * score for score in scores]
    assert evaluation["auc"] == same(brute.from_ranking(labels, signed, [1] * 5)["roc_auc"])
    for cut in [
        *evaluation.sweep()["threshold"].tolist(),
        0.5,
        -math.inf,
        evaluation.choose().threshold,
    ]:
        assert evaluation.at(cut).confusion.to_dict() == brute.counts(labels, signed, sign * cut)


def test_prevalence_is_a_reweighing_of_the_classes():
    labels, scores = brute.binormal(80)
    weights = np.where(labels, 0.02 / labels.sum(), 0.98 / (~labels).sum()).tolist()
    expected = brute.everything(labels, scores, 0.4, weights)
    assert values(labels, scores, 0.4, prevalence=0.02) == same(expected)

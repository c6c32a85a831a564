"""A grid's rounding error is taken out of a sweep, and nothing else is."""

from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

import cutline

SCORES = np.array([float(f"0.{k:02}") for k in range(100)] * 2)
LABELS = np.arange(200) % 3 == 0


def decimals(start, step, size):
    return [float(Decimal(start) + k * Decimal(step)) for k in range(size)]


GRIDS = {
    "arange": (np.arange(0.3, 0.5, 0.05), decimals("0.3", "0.05", 4)),
    "as a list": (np.arange(0.3, 0.5, 0.05).tolist(), decimals("0.3", "0.05", 4)),
    "long": (np.arange(0.7, 0.99985, 0.0001), decimals("0.7", "0.0001", 2999)),
    "through zero": (np.arange(-1, 1, 0.1), decimals("-1", "0.1", 20)),
    "falling": (np.arange(0.9, 0.05, -0.1), decimals("0.9", "-0.1", 9)),
    "linspace": (np.linspace(0, 1, 101), decimals("0", "0.01", 101)),
    "a part of one": (np.linspace(0, 1, 21)[3:-1], decimals("0.15", "0.05", 17)),
    "with more": (np.r_[np.arange(0.1, 0.45, 0.1), 0.99], [0.1, 0.2, 0.3, 0.4, 0.99]),
    "float32": (np.arange(0.3, 0.895, 0.01, dtype="f4"), decimals("0.3", "0.01", 60)),
    "float32 linspace": (np.linspace(0, 1, 21, dtype="f4"), decimals("0", "0.05", 21)),
    "float32 series": (pd.Series([0.3, 0.4, 0.7], dtype="f4"), [0.3, 0.4, 0.7]),
}


@pytest.mark.parametrize("dtype", ["f8", "f4"])
@pytest.mark.parametrize("exclusive", [False, True])
@pytest.mark.parametrize("name", GRIDS)
def test_thresholds_and_counts_are_those_of_the_decimals(name, exclusive, dtype):
    grid, meant = GRIDS[name]
    # A float32 grid could have been taken from float32 scores, unless they lie apart from it.
    scores = SCORES + 0.004 * (dtype == "f4" and name.startswith("float32"))
    table = cutline.evaluate(LABELS, scores.astype(dtype), exclusive=exclusive).sweep(grid)
    flagged = (np.greater if exclusive else np.greater_equal)(scores[:, None], meant)
    assert table["threshold"].tolist() == meant
    assert table["tp"].tolist() == flagged[LABELS].sum(0).tolist()


def test_the_table_prints_the_decimal():
    printed = repr(cutline.evaluate(LABELS, SCORES).sweep(np.arange(0.3, 0.5, 0.05)))
    assert [line.split()[0] for line in printed.splitlines()[1:5]] == ["0.3", "0.35", "0.4", "0.45"]


@pytest.mark.parametrize("options", [{}, {"exclusive": True}, {"lower_is_positive": True}])
@pytest.mark.parametrize("dtype", ["f8", "f4"])
def test_thresholds_taken_from_the_scores_keep_their_cuts(options, dtype):
    scores = np.arange(0.3, 0.9, 0.05, dtype=dtype).astype(float)  # with its rounding error
    evaluation = cutline.evaluate(np.arange(len(scores)) % 2, scores, **options)
    assert evaluation.sweep(scores.astype(dtype))["threshold"].tolist() == scores.tolist()


@pytest.mark.parametrize(
    "thresholds",
    [
        [0.1 + 0.2],
        [0.4, float(np.nextafter(0.4, 1)), float(np.nextafter(0.4, 0))],
        np.nextafter([0.1, 0.2, 0.3, 0.4], 1),
        np.linspace(0, 1, 7),
        ["0.3", "0.35", "0.39999999999999997"],
        [-np.inf, 0.5, np.inf, np.inf],
        [0.5, 0.5, 0.5],
    ],
)
def test_thresholds_that_were_meant_stay(thresholds):
    table = cutline.evaluate(LABELS, SCORES).sweep(thresholds)
    assert table["threshold"].tolist() == list(map(float, thresholds))


def test_net_benefit_takes_a_grid_in_the_same_way():
    evaluation = cutline.evaluate(LABELS, SCORES)
    by_grid = evaluation.net_benefit(np.arange(0.1, 0.75, 0.1))
    assert by_grid.rows() == evaluation.net_benefit(decimals("0.1", "0.1", 7)).rows()

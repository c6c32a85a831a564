"""The sorts that carry labels and row numbers, against NumPy's plain ones."""

import numpy as np
import pytest

from cutline.common import parallel, sorting
from cutline.common.ordinals import located
from cutline.ranking.memory.sorted_rows import sorted_rows, sorted_with_order

ROWS = 5000


def kinds():
    rng = np.random.default_rng(0)
    normal, steps = rng.normal(size=ROWS), rng.integers(-20, 20, ROWS)

    def among(values, *odd):
        return np.where(rng.random(ROWS) < 0.2, rng.choice(np.array(odd), ROWS), values)

    yield "probabilities", among(rng.random(ROWS), 0.0, -0.0, 1.0, 5e-324)
    yield "small margins", among(np.tanh(normal), 0.0, -0.0, -5e-324)
    yield "margins", among(30 * normal, 0.0, -0.0, 2.0, -2.0)
    yield "amounts", np.exp(9 * normal)
    yield "exactly two", among(rng.random(ROWS), 2.0)
    yield "the whole range", among(normal, 1.7e308, -1.7e308, 5e-324, 1e-323, -1e-310)
    yield "infinities", among(normal, np.inf, -np.inf)
    yield "one bit apart", among((np.float64(0.3).view(np.int64) + steps).view(float), -1e9, 7.0)
    yield "constant", np.full(ROWS, -3.5)
    yield "float32", (30 * normal).round(1).astype(np.float32)
    yield "float32 range", among(normal, 3e38, 1e-45).astype(np.float32)
    yield "long doubles", 1 + steps * np.finfo(np.longdouble).eps
    yield "int32", steps.astype(np.int32)
    yield "int32 range", among(steps, -(2**31), 2**30, 2**31 - 1).astype(np.int32)
    yield "int64 edge", among(steps, 2**62 - 1024, -(2**62) + 1024)
    yield "int64 range", among(steps, -(2**63), 2**62, 2**63 - 1, 2**63 - 2)
    yield "uint64", steps.astype(np.uint64)
    yield "small uint64", np.abs(steps).astype(np.uint64)
    yield "strided", normal.repeat(2)[::2]


KINDS = pytest.mark.parametrize("ranks", [pytest.param(each, id=name) for name, each in kinds()])


@KINDS
@pytest.mark.parametrize("block", [parallel.BLOCK, 600])
@pytest.mark.parametrize("sort", [sorted_rows, sorted_with_order])
def test_rows_are_in_order_of_rank_and_then_of_label(ranks, block, sort, monkeypatch):
    for module in (parallel, sorting):
        monkeypatch.setattr(module, "BLOCK", block)
    labels = np.random.default_rng(1).random(ROWS) < 0.4
    expected, found = np.lexsort((labels, ranks)), sort(labels, ranks)
    in_order = ranks[expected]
    np.testing.assert_array_equal(found.ranks(), in_order, strict=True)
    np.testing.assert_array_equal(found.is_positive, labels[expected])
    np.testing.assert_array_equal(found.is_tied, np.r_[False, in_order[1:] == in_order[:-1]])
    if found.order is not None:
        np.testing.assert_array_equal(np.sort(found.order), np.arange(ROWS))
        np.testing.assert_array_equal(labels[found.order], found.is_positive)
    assert not any(found.is_tied[span.start] for span in found.spans())


@KINDS
def test_a_table_locates_values_as_a_search_does(ranks):
    distinct = np.unique(ranks)
    for edges in (distinct[:: len(distinct) // 200 + 1], distinct[-1:], distinct[1:4]):
        np.testing.assert_array_equal(located(edges, ranks), edges.searchsorted(ranks, "right"))

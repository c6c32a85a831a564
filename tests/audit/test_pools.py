"""A pool's bands and keys, against a stable sort of all its rows."""

import numpy as np
import pytest

from cutline.analyses.audit.pools.memory_pool import MemoryPool
from cutline.ranking.scale import Scale

SMOOTH = np.random.default_rng(0).random(40_000)
SHAPES = {
    "distinct": SMOOTH,
    "rounded": SMOOTH.round(2),
    "mostly zero": np.where(SMOOTH < 0.9, 0, SMOOTH),
    "float32": SMOOTH.astype("f4"),
    "whole": (SMOOTH * 7).astype("u1"),
    "booleans": SMOOTH > 0.8,
    "infinite": np.r_[np.inf, -0.0, 0.0, -np.inf, np.inf, SMOOTH[:50]],
    "one row": SMOOTH[:1],
}


def every_key(pool, step=1):
    rows = pool.bands.rows
    bands = np.repeat(np.arange(len(rows)), rows)
    positions = np.arange(rows.sum()) - (rows.cumsum() - rows)[bands]
    return pool.keys_at(bands[::step], positions[::step])


@pytest.mark.parametrize("lower", [False, True])
@pytest.mark.parametrize("shape", SHAPES)
def test_bands_and_keys_follow_a_stable_sort(shape, lower):
    scores = SHAPES[shape]
    pool = MemoryPool(scores, Scale(scores.dtype, lower))
    order = np.argsort(scores.astype(float) * (-1 if lower else 1), kind="stable")
    step = 1 + len(scores) // 500
    assert every_key(pool, step) == order[::step].tolist()
    rows, low, high = pool.bands
    assert rows.min() > 0
    assert (high[:-1] < low[1:]).all()
    assert pool.scale.scores(high).tolist() == scores[order[rows.cumsum() - 1]].tolist()


@pytest.mark.parametrize("exclusive", [False, True])
def test_a_threshold_lies_between_two_bands(exclusive):
    scores, scale = SMOOTH.round(4), Scale(SMOOTH.dtype, exclusive=exclusive)
    bands = MemoryPool(scores, scale, [0.4321]).bands
    flagged = scores > 0.4321 if exclusive else scores >= 0.4321
    assert bands.rows[scale.flags(bands.low, 0.4321)].sum() == flagged.sum()

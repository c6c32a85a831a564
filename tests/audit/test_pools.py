"""A pool's bands and keys, against a stable sort of all its rows."""

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from cutline import InputError, Rule
from cutline.analyses.audit.pools.memory_pool import MemoryPool
from cutline.analyses.audit.pools.pool_opening import open_pool
from cutline.analyses.audit.pools.pool_options import PoolOptions
from cutline.ranking.scale import Scale
from cutline.rules.cuts import Cut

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


RANDOM = np.random.default_rng(1)
TABLE = pd.DataFrame(
    {
        "code": [f"문서-{n}" for n in RANDOM.permutation(600)],
        "number": RANDOM.permutation(600) + 2**60,
        "land": RANDOM.choice(["KR", "US"], 600),
        "amount": RANDOM.integers(1, 40, 600),
        "s": np.where(RANDOM.random(600) < 0.3, 0, RANDOM.random(600).round(3)),
        "judge": RANDOM.choice(["refused", "answered"], 600),
    }
)
BEYOND_MEMORY = {"memory": "1KB"}


@pytest.fixture
def sources(tmp_path):
    def of(table, kind):
        if kind.startswith("csv"):
            table.to_csv(path := tmp_path / "pool.csv", index=False)
        elif kind.startswith("parquet"):
            table[:250].to_parquet(tmp_path / "a.parquet")
            table[250:].to_parquet(tmp_path / "b.parquet")
            path = tmp_path / "*.parquet"
        else:
            converters = {
                "pandas": lambda: table.set_axis(table.index[::-1]),
                "lazy": lambda: pl.from_pandas(table).lazy(),
                "arrow": lambda: pa.table(table),
                "relation": lambda: duckdb.connect().from_df(table),
            }
            return {"data": converters[kind]()}
        return {"data": path} | (BEYOND_MEMORY if "+" in kind else {})

    return of


def opened(rule=None, **options):
    return open_pool(PoolOptions(**options), rule)


@pytest.mark.parametrize(
    ("kind", "id_name"),
    [
        *((kind, None) for kind in ("pandas", "lazy", "relation", "csv", "parquet+")),
        *((kind, "code") for kind in ("pandas", "csv", "csv+")),
        *((kind, "number") for kind in ("arrow", "csv", "csv+")),
    ],
)
def test_every_source_gives_the_same_pool(sources, kind, id_name):
    table = TABLE.assign(s=TABLE.s.mask(TABLE.index % 50 == 7))
    kept = table.assign(key=table[id_name] if id_name else table.index).query("land == 'KR'")
    expected = kept.dropna().sort_values(["s", "key"], ascending=[False, True])
    asked = {"scores": "s", "id": id_name, "where": "land == KR", "lower_is_positive": True}
    with opened(**sources(table, kind), **asked, drop_missing=True) as (pool, rows, _):
        assert every_key(pool) == expected.key.tolist()
        assert pool.dropped == kept.s.isna().sum() > 0
        assert pool.origin.context == {"where": ["land == KR"]}
        first = expected.head(3)
        found = rows.cells(first.key.tolist())
        for row in first.itertuples():
            assert found[row.key][:4] == [row.code, str(row.number), "KR", str(row.amount)]
        with opened(data=table, **asked, drop_missing=True) as (in_memory, *_):
            assert pool.fingerprint == in_memory.fingerprint
            assert np.array_equal(pool.bands, in_memory.bands)


@pytest.mark.parametrize("kind", ["pandas", "csv+"])
def test_rules_that_read_more_than_the_score_are_ranked_by_decision(sources, kind):
    by_land = Rule(0.9, review_threshold=0.7, per="land", cuts=(Cut("KR", 0.6, 0.2),))
    is_korea = TABLE.land == "KR"
    zones = (TABLE.s >= np.where(is_korea, 0.6, 0.9)) * 1 + (
        TABLE.s >= np.where(is_korea, 0.2, 0.7)
    )
    costs = {"fn_cost": "amount", "fp_cost": 10.0, "where": ["land == US", "absent == 1"]}
    by_cost = Rule(0.123, rank_by="expected_cost", context=costs)
    saves = 2 * (TABLE.s * TABLE.amount - (1 - TABLE.s) * 10 >= 0.123)[~is_korea]
    for rule, ranks in ((by_land, zones), (by_cost, saves)):
        with opened(rule, **sources(TABLE, kind), scores="s") as (pool, *_):
            assert pool.bands.low.tolist() == pool.bands.high.tolist() == sorted(set(ranks))
            assert every_key(pool) == ranks.sort_values(kind="stable").index.tolist()


@pytest.mark.parametrize("kind", ["pandas", "csv+"])
def test_hard_predictions_are_two_bands(sources, kind):
    with opened(**sources(TABLE, kind), predicted="judge", positive="answered") as (pool, *_):
        flags = TABLE.judge == "answered"
        assert pool.bands.rows.tolist() == [(~flags).sum(), flags.sum()]
        assert every_key(pool) == flags.sort_values(kind="stable").index.tolist()


@pytest.mark.parametrize("kind", ["pandas", "csv", "csv+"])
def test_faulty_columns_are_refused(sources, kind):
    table = TABLE.assign(gap=TABLE.s.mask(TABLE.index == 4))
    for options, message in (
        ({"scores": "gap"}, r"'gap' has 1 missing value.*(row 5|line 6).*drop_missing"),
        ({"scores": "s", "id": "land"}, "does not identify rows: several have '(KR|US)'"),
    ):
        with pytest.raises(InputError, match=message), opened(**sources(table, kind), **options):
            pass


@pytest.mark.parametrize("budget", [{}, BEYOND_MEMORY])
def test_an_empty_row_keeps_its_number(tmp_path, budget):
    (path := tmp_path / "pool.csv").write_bytes(b"t,s\r\na,0.3\n,\nb,0.2\r\nc,0.1\n")
    with opened(data=path, scores="s", **budget) as (pool, table, _):
        assert every_key(pool) == [3, 2, 0]
        assert table.cells([2]) == {2: ["b", "0.2"]}


def test_the_fingerprint_tells_a_change_from_saving_again():
    def of(scores):
        return MemoryPool(np.array(scores)).fingerprint

    scores = SMOOTH[:2000]
    assert of(scores) == of([float(f"{each:.15g}") for each in scores]) == of(scores.astype("f4"))
    changed = (
        scores[1:],
        scores[::-1],
        np.r_[scores[:-1], scores[-1] + 1e-5],
        scores[[1, 0, *range(2, 2000)]],
    )
    assert len({of(scores), *map(of, changed)}) == 5

"""Tables long enough for threads, samples and hashes are described as pandas counts them."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import cutline
from cutline.training import duplicates

ROWS = 270_000


def codes(profile):
    return {each.code for each in profile.findings}


@pytest.fixture(scope="module")
def table():
    rng = np.random.default_rng(3)
    y = rng.random(ROWS) < 0.2
    frame = pd.DataFrame(
        {
            "amount": rng.lognormal(y * 0.8),
            "pulse": rng.normal(70 + 6 * y, 9).round(1),
            "children": pd.array(rng.poisson(1 + y) - 1, "Int64"),
            "plan": rng.choice(["a", "b", "c"], ROWS),
        }
    )
    frame = frame.mask(rng.random(frame.shape) < 0.03).assign(y=y)
    return frame[frame.amount.notna()].reset_index(drop=True)


def test_figures_equal_those_of_pandas(table):
    profile = cutline.describe(table, "y")
    for name in ("amount", "pulse", "children"):
        own, values = profile[name], table[name].astype(float)
        assert (own["missing"], own["distinct"]) == (values.isna().sum(), values.nunique())
        assert own["zeros"] == (values == 0).sum()
        figures = [own[each] for each in ("mean", "std", "min", "q1", "median", "q3", "max")]
        assert figures == pytest.approx(values.describe().tolist()[1:], rel=1e-12)
        ranked = roc_auc_score(table.y, values.fillna(values.median()))
        assert ranked - 1e-12 <= own["auc"] < ranked + 0.002
    counts = profile.distribution("plan").to_frame()
    assert sorted(counts["rows"]) == sorted(table.groupby(["plan", "y"], dropna=False).size())
    assert not codes(profile) & {"duplicate_rows", "copies_kept_together"}


@pytest.mark.parametrize("stamped", [False, True])
def test_copies_are_found_in_a_long_table(table, stamped):
    frame = pd.concat([table, table.sample(60_000 if stamped else 40, random_state=0)])
    if stamped:
        frame["exported"] = np.random.default_rng(0).random(len(frame))
    profile = cutline.describe(frame.reset_index(drop=True), "y")
    assert profile.to_dict()["duplicate_rows"] == frame.duplicated().sum()
    assert "copies_kept_together" in codes(profile)


def test_rows_that_share_a_rare_value_by_chance_are_not_copies(table):
    frame = table.assign(amount=table.amount.mask(table.index % 9_000 == 0, 0.0))
    frame = frame[["amount", "plan", "y"]]
    profile = cutline.describe(frame, "y")
    assert profile.to_dict()["duplicate_rows"] == frame.duplicated().sum() > 10
    assert "copies_kept_together" not in codes(profile)


def test_rows_with_one_hash_are_still_compared_in_full(table, monkeypatch):
    monkeypatch.setattr(duplicates, "_ODD", np.uint64(0))
    frame = table[["pulse", "children", "plan", "y"]].head(5_000)
    assert cutline.describe(frame, "y").to_dict()["duplicate_rows"] == frame.duplicated().sum()


@pytest.mark.parametrize(("values", "role"), [(3, "nominal"), (40, "dropped")])
def test_whole_numbers_that_floats_cannot_tell_apart_are_codes(values, role):
    profile = cutline.describe({"account": 2**60 + np.arange(200) % values, "x": np.arange(200.0)})
    assert (profile["account"]["role"], profile["account"]["distinct"]) == (role, values)

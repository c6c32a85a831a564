import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import train_test_split
from training.tables import KEYS, codes, customers, departures, held_out, visits

import cutline

FAST = {"model": "lda", "folds": 3}


def assert_whole(run, who):
    """Each patient lies in the test rows or in one fold."""
    part = np.zeros(len(who), int)
    part[run.out_of_fold_predictions["row"] - 1] = run.out_of_fold_predictions["fold"]
    assert pd.Series(part).groupby(who).nunique().max() == 1


@pytest.mark.parametrize("kind", KEYS)
@pytest.mark.parametrize(
    ("size", "noise"), [(2, 0.5), (4, 0.05), (4, 0.7), (None, 0.3), (20, 1), (40, 0.3), (64, 0.3)]
)
def test_an_entity_is_known_by_its_rows_and_not_its_name(kind, size, noise):
    table, who = visits("q", kind, size, noise)
    run = cutline.train(table, "y", **FAST)
    assert_whole(run, who)
    assert run.model.columns == tuple("abcdef")
    assert codes(run)["entities_kept_together"] == {"columns": ["q"]}


def test_coin_flips_score_a_half_unless_the_user_overrules():
    def mean_auc(**options):
        tables = (visits("patient_no", noise=0.1, seed=seed)[0] for seed in range(6))
        runs = (cutline.train(each, "y", model="boosting", folds=2, **options) for each in tables)
        return np.mean([run.test["roc_auc"] for run in runs])

    assert mean_auc() == pytest.approx(0.5, abs=0.07)
    assert mean_auc(keep_together=False) > 0.7


@pytest.mark.parametrize("stamp", ["none", "text", "seconds", "batch"])
def test_copies_stay_together_whatever_their_stamp(stamp):
    table, who = visits(key=None)
    seconds = 1_700_000_000 + 61 * np.arange(len(table))
    table["exported"] = {
        "none": 0,
        "text": pd.to_datetime(seconds, unit="s").astype(str),
        "seconds": seconds,
        "batch": pd.Series(who).groupby(who).cumcount(),
    }[stamp]
    run = cutline.train(table, "y", **FAST)
    assert_whole(run, who)
    assert "copies_kept_together" in codes(run)
    assert "duplicates_in_test" not in codes(run)


@pytest.mark.parametrize("key", ["customer_id", "patient_no"])
def test_a_name_is_enough_where_the_rows_are_not_alike(key):
    table, who = visits(key, noise=50)
    assert_whole(cutline.train(table, "y", **FAST), who)


@pytest.mark.parametrize(("key", "size"), [("patient_no", 25), ("Subject", 100), ("환자", 50)])
def test_a_small_study_is_known_by_its_keys_name(key, size):
    table, who = visits(key, size=size, noise=50)
    assert_whole(cutline.train(table, "y", **FAST), who)


@pytest.mark.parametrize("key", ["exact", "birthday", "fraction", "none"])
def test_other_marks_of_one_entity_in_a_sorted_table(key):
    table, who = visits(key=None, noise=0 if key in ("exact", "none") else 0.2)
    random = np.random.default_rng(2)
    table = table.assign(
        **{
            "exact": {"q": who},
            "birthday": {"born": (np.datetime64("1950-01-01") + 37 * who).astype(str)},
            "fraction": {"q": who + 0.5},
            "none": {name: random.normal(size=len(who)) for name in "uvw"},
        }[key]
    )
    table.loc[who == 0, "y"] = [0, 1, 0, 1]  # the first row of each class is in one group
    order = np.argsort(who, kind="stable")
    run = cutline.train(table.iloc[order], "y", **FAST)
    assert_whole(run, who[order])
    assert set("abcdef") <= set(run.model.columns)


@pytest.mark.parametrize("noise", [0, 0.01])
def test_copying_a_real_table_costs_it_no_feature(shared, noise):
    table = pd.read_csv(shared / "data/diabetes.csv")
    table = pd.concat([table] * 4, ignore_index=True)
    for name in table.select_dtypes(float):
        table[name] *= np.random.default_rng(0).normal(1, noise, len(table))
    run = cutline.train(table, "Outcome", **FAST)
    assert len(run.model.columns) == 8
    assert_whole(run, np.tile(np.arange(768), 4))


def test_intervals_allow_for_the_groups_and_the_output_says_so():
    table, who = visits(noise=0.1)
    run = cutline.train(table, "y", **FAST)
    rows = run.test_predictions
    expected = cutline.evaluate(rows["y"], rows["score"], cluster=who[held_out(run)])
    assert run.test.interval("roc_auc").low == pytest.approx(expected.interval("roc_auc").low)
    assert pd.Series(who[held_out(run)]).groupby(rows["group"]).nunique().max() == 1
    assert 'share a value of "subject" form a group' in " ".join(str(run).split())


def test_an_entitys_other_keys_go_and_its_attributes_stay():
    table, who = visits(noise=0.3)
    random = np.random.default_rng(1)
    table = table.assign(
        email=[f"person{each}@example.org" for each in who],
        age=random.integers(20, 90, 400)[who],
        income=random.integers(10_000, 200_000, 400)[who],
        shop_id=random.integers(0, 40, len(who)),
    )
    run = cutline.train(table, "y", **FAST)
    assert_whole(run, who)
    assert run.model.columns == (*"abcdef", "age", "income")
    assert codes(run)["repeated_identifier"] == {"columns": ["shop_id"]}


def test_a_dropped_key_still_ties_rows_and_a_stated_category_does_not():
    table, who = visits(noise=0.3)
    assert_whole(cutline.train(table, "y", drop="subject", **FAST), who)
    assert "entities_kept_together" not in codes(cutline.describe(table, nominal="subject"))


def test_a_placeholder_key_is_no_entity():
    table, who = visits("customer_id", noise=0.3)
    is_guest = who < 150
    run = cutline.train(table.assign(customer_id=np.where(is_guest, 0, who)), "y", **FAST)
    assert_whole(run, np.where(is_guest, -np.arange(1, 1601), who))


@pytest.mark.parametrize("rows", [400, 5000])
def test_measurements_and_categories_are_not_entities(rows):
    random = np.random.default_rng(0)
    age, city = random.integers(18, 90, rows), random.integers(0, 35, rows)
    area = random.integers(30, 400, rows)
    table = customers(rows).assign(
        years=age,
        born=2024 - age,
        decade=age // 10,
        area=area,
        price=(area * random.normal(3000, 100, rows)).round(-3),
        city=[f"city {each}" for each in city],
        region=[f"region {each % 4}" for each in city],
        week_no=random.integers(1, 53, rows),
    )
    profile = cutline.describe(table, "left")
    assert [name for name, role in profile.roles.items() if role == "dropped"] == ["customer_id"]
    assert not {"entities_kept_together", "copies_kept_together"} & set(codes(profile))


@pytest.mark.parametrize(
    ("name", "keys", "dropped"),
    [
        ("titanic_train.csv", ["Ticket"], ["PassengerId", "Name", "Ticket", "Cabin"]),
        ("diabetes.csv", [], []),
        ("nhanes_diabetes.csv", [], ["ID"]),
        ("hpc_cv.csv", [], []),
        ("census_employment.csv.gz", [], []),
    ],
)
def test_real_tables_keep_their_features(shared, name, keys, dropped):
    profile = cutline.describe(shared / "data" / name)
    assert codes(profile).get("entities_kept_together", {"columns": []})["columns"] == keys
    assert [column for column, role in profile.roles.items() if role == "dropped"] == dropped


@pytest.mark.parametrize("options", [{}, {"cluster": "email"}])
def test_no_personal_value_is_saved(options, tmp_path):
    table, who = visits("mrn", "text", noise=0.3)
    table = table.assign(
        email=[f"secret{each}@example.org" for each in who],
        note=[f"a secret about row {row}" for row in range(len(who))],
        contact=[f"secret{row}@home" if row % 5 == 0 else "unknown" for row in range(len(who))],
        phone=8_210_555_000 + who,
    )
    folder = cutline.train(table, "y", drop="phone", **FAST, **options).save(tmp_path)
    for name in ("training.json", "report.html", "model.json"):
        text = (folder / name).read_text(encoding="utf-8")
        assert not [each for each in ("secret", "8210555", *table["mrn"]) if each in text]


@pytest.mark.parametrize("has_date", [True, False])
def test_rows_that_match_by_chance_leave_the_split_alone(has_date):
    random = np.random.default_rng(0)
    sizes = {"a": 60, "b": 30, "c": 10, "d": 5}
    table = pd.DataFrame({name: random.integers(0, size, 1200) for name, size in sizes.items()})
    assert table.duplicated().sum() > 3
    if has_date:
        table.iloc[:40] = table.iloc[40:80].to_numpy()  # more than chance, but on other dates
        table["at"] = departures(1200)[0]["at"]
    run = cutline.train(table.assign(y=random.integers(0, 2, 1200)), "y", stratify=False, **FAST)
    expected = train_test_split(np.arange(1200), test_size=0.2, random_state=0)[1]
    assert sorted(held_out(run)) == sorted(expected)


def test_a_few_true_copies_stay_together_and_a_stamp_is_named():
    table = visits(key=None, size=1)[0]
    run = cutline.train(pd.concat([table, table.head(3)]), "y", **FAST)
    assert_whole(run, np.r_[np.arange(1600), 0, 1, 2])
    assert run.to_dict()["method"]["copies_differ_in"] == []
    stamped = visits(key=None)[0].assign(at=departures(1600)[0]["at"])
    assert 'apart from "at", form a group' in " ".join(
        str(cutline.train(stamped, "y", **FAST)).split()
    )

"""The counts behind a profile's plots, against pandas and NumPy."""

import pickle

import numpy as np
import pandas as pd
import pytest
from training.tables import SIZES, codes

import cutline

ROWS = 3000
LABELS = np.random.default_rng(1).choice(["a", "b", "c"], ROWS, p=[0.7, 0.29, 0.01])


def counted(profile, column):
    """The rows of each class in the bins, with the bins' edges, and in the other parts by name."""
    frame = profile.distribution(column).to_frame()
    bins, rest = frame[frame["part"] == "bin"], frame[frame["part"] != "bin"]
    edges = [*dict.fromkeys(bins["low"]), *bins["high"][-1:]]
    parts = {}
    for each in rest.to_dict("records"):
        name = each["value"] if each["part"] == "value" else each["part"]
        parts.setdefault(name, []).append(each["rows"])
    return edges, {label: each["rows"].tolist() for label, each in bins.groupby("class")}, parts


def by_class(mask, labels=LABELS):
    return [int((mask & (labels == label)).sum()) for label in np.unique(labels)]


def described(values, **options):
    return cutline.describe({"x": values, "y": LABELS}, "y", keep_together=False, **options)


def test_titanic_matches_pandas(shared):
    table = pd.read_csv(shared / "data/titanic_train.csv")
    profile = cutline.describe(shared / "data/titanic_train.csv", "Survived")
    edges, bins, parts = counted(profile, "age")
    assert edges == list(range(0, 85, 5))
    for label, ages in table.groupby("Survived")["Age"]:
        assert bins[label] == np.histogram(ages.dropna(), edges)[0].tolist()
    assert parts == {"missing": by_class(table["Age"].isna(), table["Survived"])}
    for name in ("Sex", "Pclass", "Embarked"):
        expected = pd.crosstab(table[name].fillna("missing"), table["Survived"])
        assert counted(profile, name)[2] == expected.T.to_dict("list")
    sizes = table.groupby("Ticket")["Ticket"].transform("size")
    assert counted(profile, "Ticket")[2] == pd.crosstab(sizes, table["Survived"]).T.to_dict("list")
    edges, bins, _ = counted(profile, "Name")
    lengths = table["Name"].str.strip().str.len()[table["Survived"] == 1]
    assert bins[1] == np.histogram(lengths, edges)[0].tolist()


@pytest.mark.parametrize(
    ("options", "part"), [({}, "suspicious_zero"), ({"zero_is_missing": "Glucose"}, "missing_zero")]
)
def test_zeros_that_stand_for_gaps_are_not_in_the_histogram(shared, options, part):
    table = pd.read_csv(shared / "data/diabetes.csv")
    profile = cutline.describe(table, "Outcome", **options)
    edges, _, parts = counted(profile, "Glucose")
    assert (edges[0], parts) == (40, {part: by_class(table["Glucose"] == 0, table["Outcome"])})
    _, bins, parts = counted(profile, "Pregnancies")
    assert ([bins[0][0], bins[1][0]], parts) == ([73, 38], {})


SHAPES = {
    "normal": lambda random: random.normal(size=ROWS),
    "cauchy": lambda random: random.standard_cauchy(ROWS),
    "log-normal": lambda random: random.lognormal(5, 3, ROWS),
    "whole and heavy": lambda random: np.floor(random.pareto(0.6, ROWS)),
    "even": lambda random: 2.0 * random.poisson(35, ROWS),
    "tenths": lambda random: random.normal(0, 0.5, ROWS).round(1),
    "shares": lambda random: random.beta(0.2, 0.2, ROWS).round(3),
    "mostly one value": lambda random: np.where(
        random.random(ROWS) < 0.95, 999, random.random(ROWS)
    ),
    "negative": lambda random: -random.lognormal(5, 3, ROWS),
    "close together": lambda random: 1e12 + random.random(ROWS),
    "tiny": lambda random: 1e-200 * random.random(ROWS),
    "every size": lambda random: 10 ** random.uniform(-250, 90, ROWS),
    "one far value": lambda random: np.r_[1e90, random.random(ROWS - 1)],
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_row_is_counted_once_whatever_the_shape(shape, tmp_path):
    values = SHAPES[shape](np.random.default_rng(0))
    values[5:45], values[45:50], values[50:52] = np.nan, np.inf, -np.inf
    profile = described(values)
    edges, bins, parts = counted(profile, "x")
    assert 4 <= len(edges) <= 60
    left = np.isfinite(values) & ~np.isin(values, [n for n in parts if not isinstance(n, str)])
    masks = {
        "missing": np.isnan(values),
        "infinite": np.isinf(values),
        "below": left & (values < edges[0]),
        "above": left & (values > edges[-1]),
    }
    assert parts == {name: by_class(masks.get(name, values == name)) for name in parts}
    for label in "abc":
        assert bins[label] == np.histogram(values[left & (label == LABELS)], edges)[0].tolist()
    assert profile.distribution("x")["rows"].sum() == ROWS
    assert max(bins["a"]) < 0.8 * sum(bins["a"]), "one bin holds nearly all"
    assert "nan" not in profile.report(tmp_path / "p.html").read_text().split("<body>")[1]


def test_an_infinity_is_reported_and_left_out_of_the_figures(tmp_path):
    values = np.r_[np.inf, -np.inf, np.nan, np.linspace(0, 1, ROWS - 3)]
    pd.DataFrame({"x": values, "y": LABELS}).to_csv(tmp_path / "t.csv", index=False, na_rep="?")
    for profile in (described(values), cutline.describe(tmp_path / "t.csv", "y")):
        assert codes(profile)["infinite_values"] == {"columns": ["x"]}
        assert [profile["x"][name] for name in ("infinite", "missing", "max")] == [2, 1, 1]


def test_a_far_code_is_named():
    values = np.random.default_rng(0).normal(50, 5, ROWS)
    values[::40] = -999
    assert counted(described(values), "x")[2] == {-999: by_class(values == -999)}


def test_even_numbers_leave_no_comb():
    edges, _, _ = counted(described(2 * (np.arange(ROWS) % 90)), "x")
    assert set(np.diff(edges) % 2) == {0}


@pytest.mark.parametrize(
    ("span", "period"), [("20h", "2h"), ("12D", "D"), ("90D", "W"), ("400D", "M")]
)
def test_dates_fall_in_calendar_periods(span, period):
    offsets = np.random.default_rng(0).random(ROWS) * pd.Timedelta(span)
    dates = pd.Series(pd.Timestamp("2023-03-15") + offsets).dt.floor("s").mask(np.arange(ROWS) < 30)
    edges, bins, parts = counted(described(dates), "x")
    assert parts == {"missing": by_class(dates.isna())}
    starts = pd.to_datetime(edges)
    if period != "2h":
        assert (starts == starts.to_period(period).start_time).all()
    expected = pd.cut(dates[LABELS == "b"], starts, right=False).value_counts(sort=False)
    assert bins["b"] == expected.tolist()


def test_dates_are_counted_by_month_weekday_and_hour():
    minutes = np.random.default_rng(0).integers(0, 10**6, ROWS)
    dates = pd.Series(pd.Timestamp("1968-12-01") + pd.to_timedelta(minutes, "min"))
    profile = described(dates)
    for unit, values in (("month", dates.dt.month), ("weekday", dates.dt.day_of_week)):
        expected = pd.crosstab(values, LABELS).T.to_dict("list")
        assert counted(profile, f"x:{unit}")[2] == expected
    assert counted(profile, "x:hour")[1] == pd.crosstab(dates.dt.hour, LABELS).to_dict("list")
    assert "1969" not in str(profile.to_dict())
    assert "월요일" in profile.distribution("x:weekday").summary("ko").splitlines()[1]
    with pytest.raises(cutline.InputError, match="'x:month' and 'x:weekday'"):
        described(dates.dt.floor("D")).distribution("x:hour")


def test_bands_and_first_letters_are_shown_as_the_model_reads_them(shared):
    table = pd.read_csv(shared / "data/titanic_train.csv")
    names = ["child", "adult", "senior"]
    bands = {"Age": ([18, 65], names)}
    profile = cutline.describe(table, "Survived", bands=bands, first_letter="Cabin")
    ages = pd.cut(table["Age"], [0, 18, 65, 99], right=False, labels=names).astype(object)
    for name, made in (("Cabin", table["Cabin"].str[0]), ("Age", ages)):
        parts = counted(profile, name)[2]
        assert parts == pd.crosstab(made.fillna("missing"), table["Survived"]).T.to_dict("list")
    assert list(parts) == [*names, "missing"]


def test_levels_come_in_a_useful_order(table):
    profile = cutline.describe(
        table.assign(band=np.resize(["100+", "5-19", "20-99", "100+"], len(table))), ordinal=SIZES
    )
    assert list(counted(profile, "band")[2]) == ["5-19", "20-99", "100+"]
    assert list(counted(profile, "size")[2])[:3] == list(SIZES["size"])
    plans = table["plan"].value_counts()
    assert list(counted(profile, "plan")[2])[: len(plans)] == plans.index.tolist()


def test_of_many_levels_the_commonest_are_named():
    towns = pd.Series(np.random.default_rng(0).geometric(0.1, ROWS)).map(lambda n: "t" * n)
    parts = counted(described(towns), "x")[2]
    assert parts.pop("other") == by_class(~towns.isin(list(parts)))
    assert list(map(sum, parts.values())) == towns.value_counts()[:12].tolist()


def test_a_profile_keeps_no_rows():
    def stored(rows):
        random = np.random.default_rng(0)
        notes = [f"note on row {row}" for row in range(rows)]
        table = {"x": random.normal(size=rows), "note": notes, "y": random.integers(0, 2, rows)}
        return pickle.dumps(cutline.describe(table, "y"))

    assert len(stored(20_000)) < 1.5 * len(stored(2_000))
    assert b"note on row" not in stored(2_000)


def test_the_counts_print_with_the_classes_side_by_side():
    profile = cutline.describe({"x": [1, 1, 2, None], "y": ["n", "p", "p", "p"]}, "y")
    lines = profile.distribution("x").summary("ko").splitlines()
    cells = [["x", "n", "p"], ["1", "1", "1"], ["2", "0", "1"], ["결측", "0", "1"]]
    assert [line.split() for line in lines] == cells

import io

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn.metrics import roc_auc_score
from training.tables import codes, departures, held_out

import cutline
from cutline import InputError, Model

NEW_YORK = "America/New_York"


def fit(table, **options):
    return cutline.train(table, "late", model="logistic", folds=2, **options)


def parts(run):
    return [part.name for part in run.model.features[0].dates.parts]


def test_a_model_learns_the_hour_and_the_weekend():
    table, margin = departures(3000)
    run = fit(table)
    rows = held_out(run)
    assert run.test["roc_auc"] > roc_auc_score(table["late"][rows], margin[rows]) - 0.02 > 0.7
    assert fit(table, drop="at").test["roc_auc"] < 0.6


def test_text_and_typed_dates_score_alike(tmp_path):
    table, _ = departures()
    expected = fit(table).model.scores(table)
    for layout in (
        "%Y-%m-%dT%H:%M",
        "%d/%m/%Y %H:%M",
        "%b %d, %Y %I:%M %p",
        "%Y년 %m월 %d일 %H:%M",
    ):
        table.assign(at=table["at"].dt.strftime(layout)).to_csv(tmp_path / "t.csv", index=False)
        assert fit(tmp_path / "t.csv").model.scores(table).tolist() == expected.tolist()


@pytest.mark.parametrize(
    ("layout", "meant"), [("%d/%m/%Y", "2023-04-03"), ("%m/%d/%Y", "2023-03-04")]
)
def test_one_new_date_is_read_in_the_training_tables_order(layout, meant, tmp_path):
    table, _ = departures()
    fit(table.assign(at=table["at"].dt.strftime(layout))).model.save(tmp_path)
    model, row = Model.load(tmp_path), table[:1]
    assert model.scores(row.assign(at="03/04/2023")) == model.scores(row.assign(at=meant))


def test_the_same_moments_score_alike_in_any_zone_and_container(tmp_path, cli):
    local, _ = departures()
    table = local.assign(at=local["at"].dt.tz_localize(NEW_YORK))
    fit(table).model.save(tmp_path / "run")
    model = Model.load(tmp_path / "run")
    expected = fit(local).model.scores(local).tolist()
    assert model.scores(local).tolist() == expected
    for zone in (NEW_YORK, "UTC", "Asia/Seoul"):
        moved = table.assign(at=table["at"].dt.tz_convert(zone))
        moved.to_csv(tmp_path / "new.csv", index=False)
        moved.to_parquet(tmp_path / "new.parquet")
        files = tmp_path / "new.csv", tmp_path / "new.parquet"
        frame = pl.from_pandas(moved)
        for rows in (moved, frame, frame.lazy(), pa.table(moved), *files):
            assert model.scores(rows).tolist() == expected
        for file in files:
            applied = pd.read_csv(io.StringIO(cli("apply", tmp_path / "run", file)[1]))
            np.testing.assert_allclose(applied["score"], expected)


def test_a_zone_that_cannot_be_converted_is_pointed_out():
    table, _ = departures()
    with pytest.warns(UserWarning, match="times in UTC.*read as written"):
        fit(table).model.scores(table.assign(at=table["at"].dt.tz_localize("UTC")))


def test_no_part_extrapolates():
    table, _ = departures(days=900)
    rows = table.iloc[[0, 0]].assign(at=["2025-03-04 10:00", "2098-03-04 10:00"])  # Tuesdays
    assert len(set(fit(table).model.scores(rows))) == 1


def test_the_time_column_gives_only_parts_that_come_round_again():
    short, long = (fit(departures(days=days)[0], time="at") for days in (300, 900))
    assert parts(short) == ["weekday", "weekend", "hour", "hour_sin", "hour_cos"]
    assert set(parts(long)) - set(parts(short)) == {"month", "month_sin", "month_cos"}
    assert fit(departures()[0], time="at", drop="at").model.columns == ("distance",)


@pytest.mark.parametrize("leak", ["present", "later", "midnight"])
def test_a_date_that_gives_the_target_away_is_found(leak):
    table, _ = departures()
    at, is_late = table["at"], table["late"] == 1
    leaks = {
        "present": at.where(is_late),
        "later": at + pd.to_timedelta(400 * is_late, unit="D"),
        "midnight": at.where(is_late, at.dt.floor("D")),
    }
    assert codes(fit(table.assign(closed=leaks[leak])))["target_leak"] == {"columns": ["closed"]}


def test_days_with_their_own_luck_on_both_sides_are_pointed_out():
    table, _ = departures(2000)
    assert "days_in_test" not in codes(fit(table))
    day = table["at"].dt.day_of_year.to_numpy()
    lucky = table.assign(late=table["late"] | (np.random.default_rng(0).random(366) < 0.3)[day])
    assert codes(fit(lucky))["days_in_test"] == {"columns": ["at"]}
    assert "days_in_test" not in codes(fit(lucky, time="at"))


def test_unreadable_dates_are_left_out_unless_they_are_named():
    table, _ = departures()
    table["at"] = np.resize(["01/02/2024", "03/04/2024"], len(table))
    assert codes(fit(table))["date_column"] == {"columns": ["at"]}
    assert "month" in parts(fit(table, date_order="dmy"))
    with pytest.raises(InputError, match="cannot be told apart"):
        fit(table, dates="at")


def test_gaps_and_numbers_as_dates():
    table, _ = departures()
    model = fit(table.assign(at=table["at"].dt.strftime("%Y%m%d").astype(int)), dates="at").model
    rows = table.iloc[[0] * 4].assign(at=["20230304", "2023-03-04", None, "NA"])
    number, text, gap, mark = model.scores(rows)
    assert number == text != gap == mark
    with pytest.raises(InputError, match="'soon' in row 2"):
        model.scores(rows.assign(at=["2023-03-04", "soon", None, None]))


def test_dates_that_lost_their_time_of_day_are_not_scored_in_silence():
    table = departures(800)[0]
    model = cutline.train(table, "late", model="logistic").model
    for days in (table["at"].dt.strftime("%Y-%m-%d"), table["at"].dt.normalize()):
        with pytest.raises(cutline.InputError, match="no time of day in any of its 800"):
            model.predict(table.assign(at=days))
    texts = table["at"].astype(str)
    with pytest.warns(UserWarning, match="no time of day in 7 of 800 rows"):
        model.predict(table.assign(at=texts.where(table.index >= 7, texts.str[:10])))


@pytest.mark.filterwarnings("ignore::cutline.ScoreShiftWarning")  # the hour moves every score
def test_midnight_is_a_time_where_training_had_it():
    table = departures(800)[0]
    table["at"] = (table["at"] + pd.Timedelta(hours=3)).dt.floor("h")
    model = cutline.train(table, "late", model="logistic").model
    at_midnight = table.assign(at=table["at"].dt.strftime("%Y-%m-%d 00:00"))
    assert len(model.predict(at_midnight)) == len(model.predict(table)) == 800
    with pytest.warns(UserWarning, match="no time of day"):
        model.predict(table.assign(at=table["at"].dt.strftime("%Y-%m-%d")))


def test_a_month_that_training_lacked_is_average_with_a_warning():
    table = departures(800, days=180)[0]
    model = cutline.train(table, "late", model="logistic").model
    later = table.assign(at=table["at"] + pd.Timedelta(weeks=26, days=7)).query("at < '2024'")
    with pytest.warns(UserWarning, match=f"a month that training did not have in {len(later)} of"):
        encoded = model.encode(later)
    assert not encoded[["at_month", "at_month_sin", "at_month_cos"]].to_numpy().any()
    assert "unseen_dates" in codes(cutline.train(table, "late", model="logistic", test=later))


@pytest.mark.parametrize("row", [0, 5, 50, 700, 1100])
def test_one_stray_word_among_dates_gives_a_finding(row):
    table = departures(1200, days=180)[0]
    table["at"] = table["at"].dt.strftime("%Y-%m-%d").where(table.index != row, "미상")
    for result in (cutline.describe(table, "late"), cutline.train(table, "late", model="lda")):
        assert codes(result)["date_column"] == {"columns": ["at"]}


def test_two_digit_years_ask_for_their_order_and_codes_do_not():
    table = departures(800, days=180)[0]
    short = table.assign(at=table["at"].dt.strftime("%y.%m.%d"))
    assert codes(cutline.describe(short))["date_column"] == {"columns": ["at"]}
    assert cutline.describe(short, date_order="ymd").roles["at"] == "date"
    sort_codes = table.assign(at=[f"20-{40 + row % 15}-77" for row in table.index])
    assert cutline.describe(sort_codes).roles["at"] == "nominal"

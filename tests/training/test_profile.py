import json

import numpy as np
import pandas as pd
import pytest
from training.tables import SIZES, codes

import cutline
from cutline import InputError

PIMA_ZEROS = ["Glucose", "BloodPressure", "SkinThickness", "Insulin", "BMI"]


def test_pima_summaries_match_the_reference(shared):
    cases = json.loads((shared / "reference/worked_examples.json").read_text())["cases"]
    figures = {each["name"]: each["value"] for each in cases["pima_table"]["figures"]}
    profile = cutline.describe(shared / "data/diabetes.csv", "Outcome")
    frame = profile.to_frame()
    theirs = {"q1": "25%", "median": "50%", "q3": "75%"}
    for name in ("mean", "std", "min", "q1", "median", "q3", "max"):
        assert frame[name].tolist() == pytest.approx(figures[theirs.get(name, name)])
    assert frame.loc[PIMA_ZEROS, "zeros"].tolist() == figures["zero_count"]
    assert [each["rows"] for each in profile.to_dict()["classes"]] == figures["class_counts"]
    assert codes(profile) == {"zeros_look_missing": {"columns": PIMA_ZEROS}}

    mended = cutline.describe(shared / "data/diabetes.csv", zero_is_missing=PIMA_ZEROS)
    assert [mended[n]["mean"] for n in PIMA_ZEROS] == pytest.approx(figures["mean_without_zeros"])
    assert not mended.findings


def test_nhanes_roles_and_gaps_match_the_reference(shared):
    peer = json.loads((shared / "reference/peers.json").read_text())["training"]["nhanes_diabetes"]
    given, table = peer["input"], peer["values"]["table"]["value"]
    path = shared / "data/nhanes_diabetes.csv"
    profile = cutline.describe(path, ordinal=given["ordinal"])
    roles = {name: role for role in ("numeric", "nominal", "ordinal") for name in given[role]}
    assert profile.roles == roles | {"ID": "dropped", "Diabetes": "nominal"}
    assert {n: profile[n]["missing"] for n in table["missing"]} == table["missing"]
    assert cutline.describe(path, drop_missing=True).rows == table["complete_rows"]
    left_out = codes(cutline.describe(path, "Diabetes"))["missing_target"]
    assert left_out["rows"] == table["rows_without_label"]


def test_columns_that_cannot_help_are_left_out_with_a_reason(table):
    rows, random = np.arange(len(table)), np.random.default_rng(0)
    found = codes(
        cutline.describe(
            table.assign(
                serial=random.permutation(rows),
                code=[f"A-{row}" for row in rows],
                note=[f"called on day {row}" for row in rows],
                day=np.resize(["01/02/2024", "03/04/2024"], len(rows)),
                shop_id=rows % 40,
                country="KR",
                fax=np.nan,
                income=random.choice(10**6, len(rows), replace=False),
            ),
            "left",
        )
    )
    assert {code: values["columns"] for code, values in found.items()} == {
        "identifier_column": ["customer_id", "serial", "code", "shop_id"],
        "free_text_column": ["note"],
        "date_column": ["day"],
        "entities_kept_together": ["shop_id"],
        "constant_column": ["country"],
        "empty_column": ["fax"],
    }


def test_a_column_gives_the_target_away_by_value_or_by_being_filled_in(table):
    left = table["left"] == "yes"
    leaky = table.assign(refund=left + table["spend"] / 1e4, exit=np.where(left, "form", None))
    assert codes(cutline.describe(leaky, "left"))["target_leak"]["columns"] == ["refund", "exit"]


def test_copies_are_found_behind_new_row_numbers(table):
    longer = pd.concat([table, table[:30]]).assign(customer_id=np.arange(430))
    assert codes(cutline.describe(longer))["duplicate_rows"] == {"rows": 30}


def test_rows_that_differ_in_a_dropped_column_are_not_repeats(shared):
    profile = cutline.describe(shared / "faults/files/rows_wrongly_called_repeats.csv")
    assert profile.to_dict()["duplicate_rows"] == 0
    assert "duplicate_rows" not in codes(profile)


@pytest.mark.parametrize("rows", [100, 400, 3000])
def test_the_zeros_of_counts_do_not_look_missing(rows):
    random = np.random.default_rng(0)
    counts = {}
    for mean in (3, 8, 12, 50, 300, 2000):
        counts[f"poisson {mean}"] = np.r_[0, random.poisson(mean, rows - 1)]
        counts[f"spread {mean}"] = random.negative_binomial(2, 2 / (2 + mean), rows)
        counts[f"idle {mean}"] = random.geometric(1 / mean, rows) * (random.random(rows) < 0.7)
    assert "zeros_look_missing" not in codes(cutline.describe(counts))


def test_roles_can_be_stated(table):
    profile = cutline.describe(
        table, "left", numeric="Customer_ID", nominal=["age"], ordinal=SIZES, drop="spend, plan"
    )
    assert list(profile.roles.values()) == [
        "numeric",
        "nominal",
        "dropped",
        "dropped",
        "ordinal",
        "target",
    ]


def test_classes_need_no_positive_one_to_be_described(table):
    profile = cutline.describe(table.replace({"yes": "went", "no": "stayed"}), "left")
    assert {c["class"]: c["rows"] for c in profile.to_dict()["classes"]}["went"] == (
        table["left"] == "yes"
    ).sum()


def test_a_stray_word_does_not_turn_numbers_into_levels(table):
    typed = table.astype({"spend": object})
    typed.loc[7, "spend"] = "unknown"
    with pytest.raises(InputError, match=r"'spend' has 'unknown' in row 8.*--nominal"):
        cutline.describe(typed)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"drop": "agee"}, "Did you mean 'age'"),
        ({"drop": "age", "numeric": "age"}, "two roles"),
        ({"drop": "left"}, "two roles"),
        ({"numeric": "plan"}, "not a number"),
        ({"ordinal": {"size": ["S", "M"]}}, "'L', which ordinal="),
        ({"ordinal": {"size": ["S", "S", "M", "L"]}}, "different levels"),
        ({"zero_is_missing": "plan"}, "for numeric columns"),
        ({"resample": "over"}, "no option 'resample'"),
    ],
)
def test_wrong_roles_are_refused(table, options, words):
    with pytest.raises(InputError, match=words):
        cutline.describe(table, "left", **options)


def test_a_misspelt_level_is_pointed_out(table):
    typed = table.assign(plan=["plus.", *table["plan"][1:]], blood=["A", "A-"] * 200)
    assert codes(cutline.describe(typed))["similar_levels"] == {"columns": ["plan"]}


@pytest.mark.parametrize("first", [2**63 - 50, 89_820_000_000_000_000_000])
@pytest.mark.parametrize("form", ["numbers", "text", "file"])
def test_keys_too_long_for_a_float_still_keep_their_rows_together(tmp_path, form, first):
    keys = [first + n // 4 for n in range(400)]
    table = {"customer_id": list(map(str, keys)) if form == "text" else keys}
    table["x"] = np.random.default_rng(0).random(400)
    if form == "file":
        rows = (f"{key},{x}\n" for key, x in zip(*table.values(), strict=True))
        (table := tmp_path / "keys.csv").write_text("customer_id,x\n" + "".join(rows))
    profile = cutline.describe(table)
    assert profile["customer_id"]["distinct"] == 100
    assert "entities_kept_together" in {each.code for each in profile.findings}


def test_a_column_alone_scores_about_a_half_on_noise_and_finds_a_risk_at_both_ends():
    rng = np.random.default_rng(5)
    noise = {f"n{n}": rng.choice(list("abcdefghij"), 100) for n in range(60)}
    amounts = {f"a{n}": rng.normal(size=100) for n in range(60)}
    x = rng.normal(size=100)
    profile = cutline.describe({**noise, **amounts, "x": x, "y": abs(x) > 0.7}, "y")
    assert np.mean([profile[name]["auc"] for name in noise]) == pytest.approx(0.5, abs=0.04)
    # The better of two directions gives 0.5 + sqrt(2 / pi) / sqrt(3 * 100), or 0.546, by chance.
    assert np.mean([profile[name]["auc"] for name in amounts]) < 0.58
    assert profile["x"]["auc"] > 0.9


def test_durations_are_refused_with_the_fix():
    with pytest.raises(cutline.InputError, match="total_seconds"):
        cutline.describe({"waited": np.arange(9).astype("m8[h]")})

"""Files of SPSS, Stata and SAS: value labels, declared missing values, dates and damage."""

import gzip
import json
import pickle
from datetime import date, datetime
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pyreadstat
import pytest
import readers.helpers
from readers.helpers import read
from sklearn.metrics import roc_auc_score

import cutline
from cutline import InputError, Rule
from cutline.data.readers.formats.statistical import package_reader
from cutline.data.roles import Kind
from cutline.data.value_labels import as_codes

FROM_R = Path(__file__).parents[1] / "data" / "packages"
OUTCOME, SEX = {1: "Good", 2: "Poor"}, {1: "Male", 2: "Female"}
STAGE = {1: "Mild", 2: "Severe", 3: "Critical"}
LABELS = {"outcome": OUTCOME, "sex": SEX, "stage": STAGE}


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def study():
    random = np.random.default_rng(0)
    sick, sex = random.random(300) < 0.4, random.integers(1, 3, 300)
    rows = pd.DataFrame({"outcome": 1 + sick, "sex": sex, "stage": random.integers(1, 4, 300)})
    rows["risk"] = (0.25 * sick + 0.2 * (sex - 1) + 0.5 * random.random(300)).round(3)
    sav(rows, LABELS, "study.sav")
    return rows


def sav(columns, labels=None, path="a.sav", **more):
    pyreadstat.write_sav(pd.DataFrame(columns), path, variable_value_labels=labels, **more)
    return path


def categories(path, name="y", **options):
    return read(path, [(name, Kind.CATEGORY)], **options)[0]


def exports(rows):
    """The same rows as codes, as labels, and in a file whose codes run the other way."""
    rows.to_csv("codes.csv", index=False)
    rows.assign(**{n: rows[n].map(b) for n, b in LABELS.items()}).to_csv("words.csv", index=False)
    turned = {n: {len(b) + 1 - code: label for code, label in b.items()} for n, b in LABELS.items()}
    sav(rows.assign(**{n: len(b) + 1 - rows[n] for n, b in LABELS.items()}), turned, "turned.sav")
    return "codes.csv", "words.csv", "turned.sav"


@pytest.mark.parametrize("name", ["haven.zsav", "haven.dta", "haven.xpt", "foreign.dta"])
def test_files_from_r(name):
    path = FROM_R / name
    found = cutline.evaluate("OUTCOME", "Risk", data=path, positive=2)
    assert found["roc_auc"] == 12 / 16
    assert found.to_dict()["positive"] == (2 if name == "haven.xpt" else "Poor")
    assert read(path, [("marker", Kind.NUMBER)]) == [[None, None, 3, 4, 5, 6, 7, 8]]
    if name != "foreign.dta":  # which writes a date as a bare number
        assert categories(path, "day")[1:4] == ["2024-02-28", "2024-02-29", "2024-03-01"]
        assert read(path, [("at", Kind.DATE)])[0][0] == datetime(2024, 2, 27, 13, 30, 5)


@pytest.mark.parametrize(
    ("name", "codes"), [("haven.zsav", "-3 and 999 = 'Refused'"), ("haven.dta", ".a and .z")]
)
def test_the_message_about_gaps_names_the_declared_codes(name, codes):
    with pytest.raises(InputError, match=f"2 missing values.*declares missing: {codes}"):
        cutline.evaluate("outcome", "marker", data=FROM_R / name, positive=2)


def test_sas_takes_labels_from_a_catalogue_and_special_missings_are_gaps():
    rows = pd.DataFrame({"y": [1.0, 2.0, 2.0], "s": [0.5, "A", 0.25]})
    formats, special = {"y": "OUTCOMEF8."}, {"s": ["A"]}
    pyreadstat.write_sas7bdat(
        rows, "a.sas7bdat", variable_format=formats, missing_user_values=special
    )
    assert read("a.sas7bdat", [("y", Kind.CATEGORY), ("s", Kind.NUMBER)]) == [
        [1, 2, 2],
        [0.5, None, 0.25],
    ]
    catalogue = gzip.decompress((FROM_R / "formats.sas7bcat.gz").read_bytes())
    Path("formats.sas7bcat").write_bytes(catalogue)
    assert categories("a.sas7bdat") == categories(".") == ["Good", "Poor", "Poor"]
    with pytest.raises(InputError, match="catalogue"):
        categories("formats.sas7bcat")


def test_a_class_and_a_filter_answer_to_label_and_code(study):
    women = study[study.sex == 2]
    for positive, where in [("Poor", "sex == Female"), (2, "sex == 2"), ("poor", "sex != Male")]:
        found = cutline.evaluate(
            "outcome", "risk", data="study.sav", positive=positive, where=where
        )
        assert found["roc_auc"] == pytest.approx(roc_auc_score(women.outcome == 2, women.risk))
    with pytest.raises(InputError, match="1 = 'Male' and 2 = 'Female'"):
        cutline.evaluate("outcome", "risk", data="study.sav", positive=2, where="sex != male")


def test_slices_and_classes_are_labels_in_the_order_of_their_codes(study):
    found = cutline.evaluate("outcome", "risk", data="study.sav", positive=2, by="stage")
    slices = pickle.loads(pickle.dumps(found)).slices.to_dict()["slices"]
    assert [each["key"]["stage"] for each in slices] == list(STAGE.values())
    several = cutline.evaluate("stage", predicted="stage", data="study.sav")
    assert several.classes == tuple(STAGE.values())


@pytest.mark.parametrize(
    ("labels", "positive"),
    [
        ({0: "yes", 1: "no"}, 0),
        ({1: "no", 2: "yes"}, 2),
        ({1: "0", 2: "1"}, 2),
        ({0: "No disease", 1: "Disease"}, 1),
        ({0: "정상", 1: "환자"}, 1),
        ({0: "Control", 1: "Sepsis"}, 1),
        ({1: "disease", 2: "control"}, None),
        ({0: "disease", 1: "control"}, None),
        ({0: "Died", 1: "Survived"}, None),
        ({0: "Relapse", 1: "Disease-free"}, None),
        ({0: "악성", 1: "양성"}, None),
        ({0: "Left", 1: "Right"}, None),
    ],
)
def test_codes_alone_never_pick_the_positive_class(labels, positive):
    path = sav({"y": list(labels), "s": [0.2, 0.7]}, {"y": labels})
    if positive is None:
        with pytest.raises(InputError, match="must be named"):
            cutline.evaluate("y", "s", data=path)
    else:
        assert cutline.evaluate("y", "s", data=path)["roc_auc"] == (positive == max(labels))


@pytest.mark.parametrize("labels", [{1: "Normal", 3: "Abnormal"}, {1: "c", 2: "b", 3: "a"}])
def test_a_labelled_rating_is_a_score_by_its_codes(labels):
    path = sav({"y": [0, 0, 1, 1], "s": [1, 2, 2, 3]}, {"s": labels})
    assert cutline.evaluate("y", "s", data=path)["roc_auc"] == 3.5 / 4


def test_codes_never_merge():
    path = sav({"y": [1, 2, 3, 4]}, {"y": {1: "Other", 2: "Other", 3: "4"}})
    assert categories(path) == ["Other (1)", "Other (2)", "4 (3)", 4]
    assert categories(path, where="y == Other") == ["Other (1)", "Other (2)"]


def test_text_has_labels_and_missing_values_too():
    labels = {"y": {"m": "Male", "u": "Unknown"}}
    path = sav({"y": ["m", "u", "", "f"]}, labels, missing_ranges={"y": ["u"]})
    assert categories(path) == ["Male", None, None, "f"]
    with pytest.raises(InputError, match="declares 'Unknown' as a missing value"):
        categories(path, where="y != Unknown")


def test_a_saved_rule_decides_alike_however_the_rows_are_coded(study):
    kept = {"positive": 2, "by": "sex", "where": "stage != Mild"}
    found = cutline.evaluate("outcome", "risk", data="study.sav", **kept)
    found.choose(maximize="f1", per="sex").rule.save("rule.json")
    rule, rows = Rule.load("rule.json"), study[study.stage != 1]
    cuts = {cut.name: cut.threshold for cut in rule.cuts}
    assert len({*cuts.values(), rule.threshold}) > 1
    flags = rows.risk >= rows.sex.map(SEX).map(cuts)
    for path in ("study.sav", *exports(study)):
        counts = cutline.evaluate(data=path, rule=rule).confusion
        assert (counts.tp, counts.fp) == tuple((flags & (rows.outcome == k)).sum() for k in (2, 1))
        with pytest.raises(InputError, match=f"outside that: {len(study) - len(rows)},"):
            rule.apply_to_file(path, "out.csv")
    for path in exports(rows):
        rule.apply_to_file(path, "out.csv")
        assert (pd.read_csv("out.csv").predicted == "Poor").tolist() == flags.tolist()
    decided = duckdb.sql(f"SELECT {rule.to_sql()} = 'Poor' FROM 'codes.csv'").fetchall()
    assert [each for (each,) in decided] == flags.tolist()


def test_a_rule_from_a_factor_of_zeros_and_ones_reads_its_codes(study):
    path = sav(study, {"outcome": {1: "0", 2: "1"}})
    chosen = cutline.evaluate("outcome", "risk", data=path).choose(maximize="f1")
    rule = Rule.from_dict(json.loads(json.dumps(chosen.rule.to_dict())))
    study.to_csv("codes.csv", index=False)
    study.assign(outcome=study.outcome - 1).to_csv("words.csv", index=False)
    for each in ("codes.csv", "words.csv"):
        auc = cutline.evaluate(data=each, rule=rule)["roc_auc"]
        assert auc == pytest.approx(roc_auc_score(study.outcome == 2, study.risk))


@pytest.mark.parametrize("labels", [{1: "no", 2: "yes"}, {0: "yes", 1: "no"}])
def test_a_rule_for_ones_is_refused_where_one_means_no(labels):
    path = sav({"y": list(labels), "s": [0.2, 0.7], "t": [1, 2]}, {"y": labels})
    with pytest.raises(InputError, match="coded otherwise"):
        cutline.evaluate("y", "s", data=path, rule=Rule(0.5))
    with pytest.raises(InputError, match="positive"):
        cutline.monitor(Rule(0.5), data=path, scores="s", labels="y", time="t", reference=path)


def test_a_saved_model_scores_alike_however_the_rows_are_coded(study):
    cutline.train("study.sav", target="outcome", positive="Poor", model="logistic").save("model")
    model = cutline.Model.load("model")
    assert {each.name: each.role for each in model.features}["sex"] == "nominal"
    scores = []
    for path in ("study.sav", *exports(study)):
        model.apply_to_file(path, "out.csv")
        scores.append(pd.read_csv("out.csv")[model.score_name])
    assert np.allclose(scores, scores[0])


def test_apply_keeps_codes_labels_and_the_reasons_for_gaps():
    rule = Rule(0.25, score="risk")
    rule.apply_to_file(FROM_R / "haven.zsav", "out.csv")
    assert Path("out.csv").read_text().splitlines()[:4] == [
        "Outcome,risk,day,at,marker,Outcome_label,marker_label,marker_missing,predicted",
        "1,0.1,2024-02-27,2024-02-27 13:30:05,,Good,Refused,999,0",
        "1,0.2,2024-02-28,2024-02-28 13:30:05,,Good,,-3,0",
        "2,0.3,2024-02-29,2024-02-29 13:30:05,3,Poor,,,1",
    ]
    rule.apply_to_file(sav({"risk": [1]}, {"risk": {1: "+ve"}}), "out.csv")
    assert Path("out.csv").read_text().splitlines()[1] == "1,'+ve,1"
    rule.apply_to_file(sav({"risk": [0.5]}, column_labels=["Risk at entry"]), "out.parquet")
    assert pq.read_schema("out.parquet").field("risk").metadata == {b"label": b"Risk at entry"}


def test_a_folder_s_files_must_agree_on_their_codes():
    Path("sites").mkdir()
    sav({"y": [1], "s": [0.1]}, {"y": {1: "Good"}}, "sites/a.sav")
    sav({"Y": [2, 9], "s": [0.9, 0.8]}, {"Y": OUTCOME}, "sites/b.sav", missing_ranges={"Y": [9]})
    assert categories("sites") == ["Good", "Poor", None]
    Rule(0.5, score="s").apply_to_file("sites", "out.parquet")
    assert pq.read_table("out.parquet")["Y_missing"].to_pylist() == [None, None, "9"]
    sav({"y": [1], "s": [0.1]}, {"y": {1: "Poor"}}, "sites/c.sav")
    with pytest.raises(InputError, match="different value labels"):
        categories("sites")


def test_stata_s_floats_meet_a_threshold_as_floats():
    rows = pd.DataFrame({"y": [0, 1], "s": np.float32([0.1, 0.7])})
    rows.to_stata("a.dta", write_index=False)
    assert cutline.evaluate("y", "s", data="a.dta", threshold=0.7)["recall"] == 1


@pytest.mark.parametrize(
    ("unit", "first"),
    [("tm", date(2024, 8, 1)), ("tq", date(2024, 7, 1)), ("tw", date(2024, 8, 19))],
)
def test_stata_s_periods_are_their_first_days(unit, first):
    rows = pd.DataFrame({"t": pd.to_datetime(["2024-08-20", None])})
    rows.to_stata("a.dta", convert_dates={"t": unit})
    assert categories("a.dta", "t") == [str(first), None]


def test_korean_in_another_encoding_is_named_and_never_garbled():
    stand_in = "정상".encode("cp949").decode("latin-1")
    pd.DataFrame({"y": pd.Categorical([stand_in])}).to_stata("old.dta", version=114)
    whole = Path(sav({"y": [1]}, {"y": {1: "@@@@"}})).read_bytes()
    Path("a.sav").write_bytes(whole.replace(b"@@@@", "정상".encode("cp949")))
    for path in ("old.dta", "a.sav"):
        with pytest.raises(InputError, match=r"'정상'.*--encoding cp949"):
            categories(path)
        assert categories(path, encoding="cp949") == categories(path, encoding="euc-kr") == ["정상"]
    pd.DataFrame({"y": ["Größe café"]}).to_stata("western.dta", version=114)
    assert categories("western.dta") == ["Größe café"]


@pytest.mark.parametrize("form", ["sav", "por", "dta", "sas7bdat", "xport"])
def test_a_file_is_known_by_its_content_and_refused_when_cut_short(form, study):
    getattr(pyreadstat, f"write_{form}")(study.rename(columns=str.upper), "whole")
    assert categories("whole", "sex") == study.sex.tolist()
    whole = Path("whole").read_bytes()
    for end in (len(whole) // 160 * 80 + 80, len(whole) - 90):
        Path("cut").write_bytes(whole[:end])
        with pytest.raises(InputError, match="cut short"):
            categories("cut", "sex")


def test_other_files_get_a_way_forward(study):
    Path("model.sav").write_bytes(pickle.dumps([1]))
    with pytest.raises(InputError, match="named as a data file of SPSS"):
        categories("model.sav")
    with pytest.raises(InputError, match="R's own format"):
        categories(FROM_R / "patients.rds")
    one = (FROM_R / "haven.xpt").read_bytes()
    Path("two.xpt").write_bytes(one + one[240:])
    with pytest.raises(InputError, match="several data sets"):
        categories("two.xpt")
    with pytest.raises(InputError, match="not in the encoding"):
        categories("study.sav", encoding="utf-16")
    with pytest.raises(InputError, match="SPSS file"):
        categories("study.sav", header=False)


def test_labels_hold_under_a_small_memory_and_in_several_passes(study, monkeypatch):
    monkeypatch.setattr(package_reader, "_CELLS_A_PASS", 1)
    found = cutline.evaluate("outcome", "risk", data="study.sav", positive="Poor", memory="1KB")
    assert found["roc_auc"] == pytest.approx(roc_auc_score(study.outcome == 2, study.risk))


def test_weights_that_spss_would_use_are_not_ignored():
    path = FROM_R / "weighted.sav"
    with pytest.raises(cutline.InputError, match="by the column 'n'"):
        cutline.evaluate("disease", predicted="test", data=path)
    assert cutline.evaluate("disease", predicted="test", data=path, counts="n")["recall"] == 0.9


@pytest.mark.parametrize(
    ("code", "label"), [(999, "Not measured"), (-9, "모름/무응답"), (9, "N/A")]
)
@pytest.mark.parametrize("decimals", [0, 2])
def test_a_code_labelled_as_missing_is_no_score(study, cli, code, label, decimals):
    marker = (study["risk"] * 5).round(decimals)
    rows = study.assign(marker=marker.where(study.index >= 20, code))
    path = sav(rows, LABELS | {"marker": {code: label}})
    call = {"data": path, "positive": "Poor"}
    with pytest.raises(InputError, match=f"{code}.* labels '{label}'.*--drop-missing"):
        cutline.evaluate("outcome", "marker", **call)
    expected = pytest.approx(roc_auc_score(study["outcome"][20:], marker[20:]))
    found = cutline.evaluate("outcome", "marker", drop_missing=True, **call)
    assert (found["roc_auc"], found.dropped) == (expected, 20)
    assert cutline.evaluate("outcome", "marker", where=f"marker != {code}", **call).rows == 280
    found.choose("youden").rule.save("rule.json")
    assert cli("apply", "rule.json", path, "-o", "out.csv")[0] == 2
    assert cli("apply", "rule.json", path, "-o", "out.csv", "--drop-missing")[0] == 0
    applied = pd.read_csv("out.csv")
    assert applied.iloc[:, -1].isna().tolist() == [True] * 20 + [False] * 280
    assert applied["marker"][:20].notna().all()
    assert read(path, [("marker", None)])[0].count(None) == 20  # as describe and train read it


def test_a_label_like_unknown_stays_a_group_and_a_middle_grade():
    grades = {1: "No", 2: "Don't know", 3: "Yes", 0: "Not detected"}
    columns = {"y": [0, 0, 1, 1], "grade": [0, 1, 2, 3], "sex": [1, 2, 9, 9]}
    path = sav(columns, {"grade": grades, "sex": SEX | {9: "Unknown"}})
    found = cutline.evaluate("y", "grade", data=path, by="sex")
    assert (found.rows, found["roc_auc"]) == (4, 1)
    assert [each.key["sex"] for each in found.slices] == ["Male", "Female", "Unknown"]
    # Training takes the codes of a labelled feature as a saved model will read them.
    (labelled,) = readers.helpers.columns(path, [("sex", None)])
    assert as_codes(labelled).known().tolist() == [True, True, False, False]

import io
import json
from string import Formatter

import pandas as pd
import pytest
from training.tables import three_classes

from cutline.training.training_findings_phrases import TRAINING_FINDINGS
from cutline.training.training_phrases import TRAINING

FAST = ("--target", "left", "--model", "logistic")


def test_train_writes_a_folder_that_the_other_commands_read(cli, file, tmp_path):
    run = tmp_path / "run"
    status, out, _ = cli("train", file, *FAST, "--ordinal", "size=S,M,L", "-o", run, "--json")
    result = json.loads(out)
    assert (status, result["model"]) == (0, "logistic")
    assert result == json.loads((run / "training.json").read_text(encoding="utf-8"))

    _, out, _ = cli(
        "evaluate",
        run / "test_predictions.csv",
        "--label",
        "left",
        "--rule",
        run / "rule.json",
        "--json",
    )
    assert json.loads(out)["confusion"] == result["test"]["confusion"]
    _, out, _ = cli(
        "choose",
        run / "out_of_fold_predictions.csv",
        "--label",
        "left",
        "--score",
        "score",
        "--json",
    )
    assert json.loads(out)["threshold"] == result["threshold"]

    tested = pd.read_csv(run / "test_predictions.csv")
    applied = pd.read_csv(io.StringIO(cli("apply", run, file)[1])).iloc[tested["row"] - 1]
    for name in ("score", "predicted"):
        assert applied[name].tolist() == tested[name].tolist()
    assert cli("apply", run, file, "-o", run / "test_predictions.csv")[0] == 2


def test_the_learners_job_takes_one_command_in_korean(cli, shared, tmp_path):
    titanic = shared / "data/titanic_train.csv"
    status, out, _ = cli("train", titanic, "--target", "Survived", "--lang", "ko", "-o", tmp_path)
    report = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert status == 0
    assert "<svg" in report
    assert report.index("free_text_column") < report.index("기준선: Sex 열 하나")
    for words in (
        "기준선: Sex 열 하나",
        "기준선: 다수 클래스",
        "임계값별 성능",
        "피처 중요도",
        "열 요약",
    ):
        assert words in out
        assert words in report


def test_users_text_stays_text_with_several_classes(cli, tmp_path):
    table = (
        three_classes()
        .replace({"moved": "=1+1"})
        .rename(columns={"spend": "<b>spend", "age": "score"})
    )
    table.to_csv(path := tmp_path / "table.csv", index=False)
    assert cli("train", path, *FAST, "-o", tmp_path / "run")[0] == 0
    assert "<b>spend" not in (tmp_path / "run/report.html").read_text(encoding="utf-8")
    saved = pd.read_csv(tmp_path / "run/test_predictions.csv")
    applied = pd.read_csv(io.StringIO(cli("apply", tmp_path / "run", path)[1]))
    assert set(saved["left"]) == set(applied["predicted"]) == {"'=1+1", "no", "yes"}
    assert applied.filter(like="model_score_").sum(axis=1).to_numpy() == pytest.approx(1)


def test_apply_names_every_missing_column_and_unseen_level(cli, folder, table, file):
    table.drop(columns=["age", "size"]).to_csv(file, index=False)
    status, _, err = cli("apply", folder, file)
    assert status == 2
    assert "'age' and 'size', which are not in" in err
    table.assign(plan="gold").to_csv(file, index=False)
    status, _, err = cli("apply", folder, file)
    assert status == 2
    assert "'gold'" in err
    table.assign(plan=["gold", *table["plan"][1:]]).to_csv(file, index=False)
    status, _, err = cli("apply", folder, file)
    assert status == 0
    assert "1 of 400 rows ('gold')" in err


def test_apply_fills_gaps_unless_told_to_leave_those_rows(cli, folder, table, file, trained):
    table.to_csv(file, index=False, na_rep="NA", sep=";", decimal=",")
    applied = pd.read_csv(io.StringIO(cli("apply", folder, file)[1]), sep=";")
    assert applied["predicted"].tolist() == trained.model.predict(table).tolist()
    table.to_csv(file, index=False)
    applied = pd.read_csv(io.StringIO(cli("apply", folder, file, "--drop-missing")[1]))
    for name in ("score", "predicted"):
        assert applied[name].isna().tolist() == table.isna().any(axis=1).tolist()


def test_an_impossible_requirement_saves_nothing(cli, file, tmp_path):
    status, out, _ = cli(
        "train", file, *FAST, "--require", "precision >= 0.999", "-o", tmp_path / "run", "--json"
    )
    assert (status, json.loads(out)["threshold"]) == (1, None)
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize("option", ["--count", "--ordinal", "--threshold"])
def test_an_option_that_cannot_be_honoured_is_named(cli, file, option):
    status, _, err = cli("train", file, *FAST, option, "spend")
    assert status == 2
    assert option in err


def test_describe_prints_roles_and_balance(cli, file, table):
    status, out, _ = cli("describe", file, "--target", "left", "--where", "size == S")
    assert status == 0
    assert f"{(table['size'] == 'S').sum()} rows, 6 columns" in out
    assert "dropped (identifier)" in out


@pytest.mark.parametrize("book", [TRAINING, TRAINING_FINDINGS])
def test_both_languages_fill_in_the_same_values(book):
    for key, phrases in book.items():
        english, korean = (
            {field for _, field, *_ in Formatter().parse(p)} - {None} for p in phrases
        )
        assert english == korean, key
        assert book is TRAINING or f"{key.removesuffix('.next')}.next" in book


def test_apply_points_out_a_row_with_no_values(cli, folder, file):
    file.write_text("age,spend,plan,size\n-,-,,\n40,12,plus,S\n")
    status, _, err = cli("apply", folder, file)
    assert status == 0
    assert "all empty in 1 row, the first at line 2" in err

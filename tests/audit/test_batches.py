"""The command and its folder, with batches that come back as people and spreadsheets leave them."""

import json
import shutil
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

import cutline
from cutline.analyses.audit.audit import Audit
from cutline.analyses.audit.folder import audit_folder

RANDOM = np.random.default_rng(3)
SCORES = RANDOM.random(1500).round(1)
TRUTH = RANDOM.random(1500) < np.where(SCORES > 0.7, 0.98, 0.05)
POOL = pd.DataFrame(
    {
        "n": range(1500),
        "code": [str(10**18 + n) for n in range(1500)],
        "text": [f'=HYPERLINK("x"), 문서 {n};\nsecond line' for n in range(1500)],
        "label": "old",
        "rank": SCORES.argsort().argsort(),
        "s": SCORES,
    }
)
AIM = ("--require", "precision >= 0.7", "--budget", 120, "--rounds", 2)
START = ("audit", "pool.csv", "--score", "s", *AIM, "--hide", "rank", "-o", "work")
FIRST = Path("work/batch-1.csv")


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch, request):
    monkeypatch.chdir(tmp_path)
    POOL.to_csv("pool.csv", index=False)
    if "report" not in request.node.name:  # drawing takes longer than all the rest
        monkeypatch.setattr(Audit, "report", lambda _, path: path.write_text(""))


def read(path):
    return pd.read_csv(path, dtype=str, keep_default_na=False)


def labelled(path=FIRST, words=("0", "1")):
    batch = read(path)
    return batch.assign(label=np.array(words)[TRUTH[batch["n"].astype(int)] * 1])


def answers():
    return dict(json.loads(Path("work/audit.json").read_text())["answers"])


def finish(cli, folder="work"):
    while (ran := cli("audit", folder, "--json"))[0] == 4:
        for path in json.loads(ran[1])["files"]:
            labelled(path).to_csv(path, index=False)
    return ran


@pytest.fixture
def batch(cli):
    assert cli(*START)[0] == 4
    return labelled()


def test_a_pool_becomes_a_rule_and_a_report(cli, batch):
    assert FIRST.read_bytes().startswith(b"\xef\xbb\xbfaudit_id,label,n,code,text,pool_label\r\n")
    assert batch["text"].str.startswith("'=HYPERLINK").all()
    assert set(read(FIRST)["label"]) == {""}
    status, out, _ = finish(cli)
    direct = cutline.audit(SCORES, label=TRUTH.__getitem__, require=AIM[1], budget=120, rounds=2)
    rule, labels = cutline.Rule.load("work/rule.json"), pd.read_csv("work/labels.csv")
    assert status == 0
    assert json.loads(out)["threshold"] == rule.threshold == direct.threshold
    assert labels["label"].tolist() == TRUTH[labels["row"]].tolist()
    assert len(labels) == direct.labels_used
    assert "<html" in Path("work/report.html").read_text(encoding="utf-8")


def test_a_workbook_has_a_drop_down_and_no_formula(cli):
    cli(*START, "--format", "xlsx", "--positive", "spam", "--negative", "ham")
    book = openpyxl.load_workbook("work/batch-1.xlsx")
    rows = list(book.active.iter_rows(min_row=2))
    assert book.active.data_validations.dataValidation[0].formula1 == '"spam,ham,unsure"'
    for _, label, n, code, text, _ in rows:
        assert (code.value, text.value) == (POOL.code[n.value], POOL.text[n.value])
        assert text.data_type == "s"
        label.value = "spam" if TRUTH[n.value] else "ham"
    book.save("work/batch-1.xlsx")
    cli("audit", "work")
    assert answers() == {row[2].value: row[1].value for row in rows}


def split_in_two(batch):
    batch[::2].to_csv("work/kim.csv", index=False)
    batch[1::2].to_excel("work/batch-1 (lee).xlsx", index=False)
    Path("work/notes.txt").write_text("Kim has the even rows.")
    Path("work/~$batch-1.xlsx").write_text("lock")


RETURNS = {
    "sorted": lambda b: b.sort_values(["label", "text"]).to_csv(FIRST, index=False),
    "columns": lambda b: b.assign(note="x").iloc[:, ::-1].rename(columns=str.upper).to_csv(FIRST),
    "semicolons": lambda b: b.to_csv(FIRST, index=False, sep=";"),
    "title": lambda b: FIRST.write_bytes(f"My labels\n\n{b.to_csv(index=False)},,,,,\n".encode()),
    "cp949": lambda b: b.to_csv(FIRST, index=False, encoding="cp949"),
    "cp1252": lambda b: b.assign(é="é").to_csv(FIRST, encoding="cp1252", errors="replace"),
    "rounded": lambda b: b.assign(code="1E+18").to_csv(FIRST, index=False),
    "doubled": lambda b: pd.concat([b, b[:5], b[:9].assign(label="")]).to_csv(FIRST, index=False),
    "split": split_in_two,
}


@pytest.mark.parametrize("way", RETURNS)
def test_a_batch_is_read_however_it_comes_back(cli, batch, way):
    RETURNS[way](batch)
    assert cli("audit", "work")[0] == 4
    assert answers() == dict(zip(batch["n"].astype(int), batch["label"], strict=True))
    assert Path("work/batch-2.csv").exists()


KOREAN = ("아니오", "예")


def by_row(batch):
    return dict(zip(batch["n"].astype(int), batch["label"], strict=True))


@pytest.mark.parametrize("named", [(), ("--encoding", "cp949"), ("--encoding", "cp1252")])
def test_known_words_are_read_however_the_file_is_saved_next(cli, batch, named):
    batch = labelled(words=KOREAN)
    for number, encoding in enumerate(["cp949", "utf-8-sig", "utf-8", "utf-16", "cp949"]):
        batch.loc[0, "label"] = ["모름", "맞음", "아님", "○", "\u00d7"][number]
        batch.to_csv(FIRST, index=False, encoding=encoding, sep="\t" if number == 3 else ",")
        assert cli("audit", "work", *named * (number == 0))[0] == 4
        assert answers() == by_row(batch)


@pytest.mark.parametrize("is_of_pool", [False, True])
def test_an_encoding_that_is_named_once_holds_for_the_folder(cli, is_of_pool):
    POOL.to_csv("pool.csv", index=False, encoding="cp949" if is_of_pool else "utf-8")
    out = cli(*START, "--positive", "사기", "--one-vs-rest", *("--encoding", "cp949") * is_of_pool)
    assert "사기, not 사기 or unsure" in out[1]
    labelled(words=("정상", "사기")).to_csv(FIRST, index=False, encoding="cp949")
    if not is_of_pool:
        assert "--encoding cp949" in cli("audit", "work")[2]
    assert cli("audit", "work", *("--encoding", "cp949") * (not is_of_pool))[0] == 4
    second = labelled(path := "work/batch-2.csv", words=("광고", "사기"))
    second.to_csv(path, index=False)
    assert "--batch-encoding utf-8" in cli("audit", "work")[2]
    second.to_csv(path, index=False, encoding="cp949")
    assert cli("audit", "work")[0] == 0
    assert set(answers().values()) == {"정상", "광고", "사기"}


def test_the_language_is_remembered(cli):
    assert "사기, 사기 아님, 모름" in cli(*START, "--positive", "사기", "--lang", "ko")[1]
    labelled(words=("사기 아님", "사기")).to_csv(FIRST, index=False, encoding="cp949")
    assert "2회차" in cli("audit", "work")[1]
    assert "Round 2" in cli("audit", "work", "--lang", "en")[1]
    assert "Round 2" in cli("audit", "work")[1]


@pytest.mark.parametrize(
    ("name", "words", "hint"),
    [
        ("verdict", ("no", "yes"), "column 7 ('verdict')"),
        ("verdict", ("ham", "spam"), "column 7 ('verdict')"),
        ("pool_label", ("0", "1"), "column 6 ('pool_label')"),
        ("정답", KOREAN, "column 7 of"),
        ("reader", ("Kim", "Kim"), None),
    ],
)
def test_labels_in_another_column_get_a_hint(cli, batch, name, words, hint):
    moved = batch.assign(**{name: labelled(words=words)["label"]}, label="")
    moved.to_csv(FIRST, index=False, encoding="cp949")
    status, out, _ = cli("audit", "work")
    assert (status, answers()) == (4, {})
    assert hint in out if hint else "seem to be" not in out


@pytest.mark.parametrize("keyed", [(), ("--id", "code")])
def test_labels_are_evaluated_with_their_pool_and_never_alone(cli, keyed):
    gap = pd.DataFrame(index=[0], columns=POOL.columns)
    pd.concat([POOL[:700].astype(str), gap, POOL[700:].astype(str)]).to_csv("pool.csv", index=False)
    cli(*START, *keyed, "--where", "n >= 100")
    assert "no random sample" in finish(cli)[2]
    columns = ("--score", "s", "--threshold", 0.75)
    for command in (("evaluate",), ("check", *AIM[:2])):
        status, _, error = cli(*command, "work/labels.csv", "--label", "label", *columns)
        assert status == 2
        assert "--labelled-pool" in error
    assert cli("audit", "work", "--labelled-pool", "work/all.csv")[0] == 0
    copy = read("work/all.csv")
    assert cli("audit", "work", "--labelled-pool", "pool.csv")[0] == 2
    assert cli("audit", "work")[0] == 0
    copy = copy[copy["audit_label"] != ""].assign(label=lambda rows: rows["audit_label"])
    assert by_row(copy) == by_row(read("work/labels.csv"))
    partly = ("--label", "audit_label", "--partly-labelled", "--where", "n >= 100", "--json")
    recall = json.loads(cli("evaluate", "work/all.csv", *columns, *partly)[1])["metrics"]["recall"]
    assert recall["low"] <= (SCORES[100:] > 0.75)[TRUTH[100:]].mean() <= recall["high"]


def with_first(batch, **cells):
    return pd.concat([batch[:1].assign(**cells), batch[1:]])


FAULTS = {
    "'yse' (1). The first is at line 2": lambda b: with_first(b, label="yse"),
    "has two labels": lambda b: pd.concat([b, b[:1].assign(label="?")]),
    "sorted alone": lambda b: b.assign(label=(b.index < len(b) / 2) * 1),
    "no longer lines up": lambda b: b.assign(audit_id=b["audit_id"].to_numpy()[::-1]),
    "another audit": lambda b: b.assign(audit_id="x" + b["audit_id"]),
    "is not one of this audit's": lambda b: with_first(b, audit_id="7"),
    "no audit_id": lambda b: with_first(b, audit_id=""),
    "'label'": lambda b: b.rename(columns={"label": "verdict"}),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_faulty_batch_gets_its_cause_and_can_be_mended(cli, batch, message):
    FAULTS[message](batch).to_csv(FIRST, index=False)
    before = FIRST.read_bytes()
    status, _, error = cli("audit", "work")
    assert (status, FIRST.read_bytes(), answers()) == (2, before, {})
    assert message in error
    batch.to_csv(FIRST, index=False)
    assert cli("audit", "work")[0] == 4


def test_blank_and_deleted_rows_are_asked_for_again(cli, batch):
    assert "whole round" in cli("audit", "work", "--give-up")[2]
    with_first(batch[:-2], label="").to_csv(FIRST, index=False)
    for _ in range(2):
        waiting = json.loads(cli("audit", "work", "--json")[1])
        assert (waiting["round"], waiting["labels_needed"]) == (1, 3)
        assert waiting["files"] == [str(FIRST), "work/batch-1-2.csv"]
    assert read("work/batch-1-2.csv")["n"].tolist() == batch["n"][-2:].tolist()
    assert json.loads(cli("audit", "work", "--give-up", "--json")[1])["round"] == 2
    assert list(answers().values()).count("unsure") == 3


def test_a_correction_can_withdraw_the_rule(cli, batch):
    finish(cli)
    Path("work/labels.csv").write_text("my edits")
    for path in Path("work").glob("batch-*"):
        read(path).assign(label="no").to_csv(path, index=False)
    status, _, error = cli("audit", "work")
    assert status == 1
    assert "have changed since they were last read" in error
    assert not Path("work/rule.json").exists()
    assert Path("work/labels.csv").read_text() == "my edits"
    assert set(read("work/labels-2.csv")["label"]) == {"0"}


def test_the_first_command_goes_on_and_other_options_are_refused(cli, batch):
    batch.to_csv(FIRST, index=False)
    assert json.loads(cli(*START, "--json")[1])["round"] == 2
    cutline.Rule(0.5, score="s").save("rule.json")
    for more, cause in (
        (("--seed", 1), "seed"),
        (("--require", "precision >= 0.6"), "require"),
        (("--lower-is-positive",), "lower"),
        (("--rule", "rule.json"), "that rule"),
        (("--positive", 0), "no longer mean"),
        (("--where", "n > 5"), "pool has changed"),
    ):
        status, _, error = cli("audit", "work", *more)
        assert status == 2
        assert cause in error


def test_a_changed_pool_is_refused_and_a_moved_one_is_not(cli, batch):
    for changed in (POOL[:-1], POOL[::-1], POOL[::-1].assign(s=SCORES)):
        changed.to_csv("pool.csv", index=False)
        assert "pool has changed" in cli("audit", "work")[2]
    POOL.assign(more=1).to_csv("pool.csv", index=False, sep=";", decimal=",")
    Path("moved").mkdir()
    for each in ("pool.csv", "work"):
        shutil.move(each, "moved")
    assert cli("audit", "moved/work")[0] == 4
    Path("moved/pool.csv").unlink()
    assert "no longer at" in cli("audit", "moved/work")[2]
    POOL.to_parquet("pool.parquet")
    assert cli("audit", "pool.parquet", "-o", "moved/work", "--memory", "1KB")[0] == 4


def test_a_lost_state_is_rebuilt_from_the_batches(cli, batch):
    result = finish(cli)[1]
    Path("work/audit.json").write_text("{")
    assert "damaged" in cli("audit", "work")[2]
    Path("work/audit.json").unlink()
    assert cli(*START, "--json")[:2] == (0, result)


def test_python_and_the_command_go_on_from_each_other(cli, batch):
    batch[:10].to_csv(FIRST, index=False)
    asked = []
    found = cutline.audit(folder="work", label=lambda rows: asked.extend(rows) or TRUTH[rows])
    assert len(asked) == found.labels_used - 10
    assert json.loads(cli("audit", "work", "--json")[1]) == found.to_dict()

    with pytest.raises(cutline.LabelsNeededError, match=r"batch-1\.csv"):
        cutline.audit(SCORES, folder="array", require=AIM[1], budget=120, rounds=2)
    first = read("array/batch-1.csv")
    first.assign(label=TRUTH[first["row"].astype(int)]).to_csv("array/batch-1.csv")
    assert json.loads(cli("audit", "array", "--json")[1])["round"] == 2


@pytest.mark.parametrize("keyed", [(), ("--id", "code")])
def test_an_earlier_audits_labels_are_used(cli, keyed):
    cli(*START, *keyed)
    result = finish(cli)[1]
    again = (*START[:-1], "again", *keyed, "--known", "work/labels.csv")
    assert cli(*again, "--json")[:2] == (0, result)
    if not keyed:
        POOL[::-1].to_csv("pool.csv", index=False)
        assert "another pool" in cli(*START[:-1], "other", "--known", "work/labels.csv")[2]


def test_a_rule_is_tested(cli):
    for threshold, status in ((0.75, 0), (0.1, 1)):
        cutline.Rule(threshold, score="s", requirements=(AIM[1],)).save("rule.json")
        cli("audit", "pool.csv", "--rule", "rule.json", *AIM[2:], "-o", threshold)
        assert finish(cli, threshold)[0] == status
        assert not Path(f"{threshold}/rule.json").exists()


def test_a_second_run_leaves_a_busy_folder_alone(cli, batch, monkeypatch):
    monkeypatch.setattr(audit_folder, "LOCK_SECONDS", 0)
    with audit_folder.AuditFolder("work").locked():
        assert "Another run" in cli("audit", "work")[2]
    assert cli("audit", "work")[0] == 4


def test_a_refused_start_leaves_nothing(cli):
    assert "-o audit/" in cli(*START[:-2])[2]
    assert "'rnak'" in cli(*START, "--hide", "rnak")[2]
    assert not Path("work").exists()


def test_format_version_1_goes_on(cli):
    shutil.copytree(Path(__file__).parents[1] / "data/audit_v1", "old")
    waiting = json.loads(cli("audit", "old/work", "--json")[1])
    assert (waiting["round"], waiting["files"]) == (2, ["old/work/batch-2.csv"])
    assert waiting["labels_used"] == len(read("old/work/batch-1.csv"))

"""Word and Excel files, read back with python-docx and openpyxl."""

import docx
import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy.stats import binomtest

import cutline

TABLE = cutline.from_counts(tp=90, fp=20, fn=10, tn=180)
NAMES = [
    "=1+1",
    "+SUM(A1)",
    "@x",
    "007",
    "1e5",
    "http://a.example",
    "<r>&</r>",
    "{=A1}",
    "긴" * 300,
]
ESCAPED = {"a\x01b": r"a\x01b", "c\uffffd": r"c\uffffd", "e\nf": r"e\nf"}


def word_rows(table):
    return [[cell.text for cell in row.cells] for row in table.rows]


@pytest.fixture
def rows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    random = np.random.default_rng(0)
    y = np.arange(400) % 2
    columns = {"y": y, "s": 0.3 * y + 0.7 * random.random(400), "day": np.arange(400) // 100}
    pd.DataFrame(columns | {"old": random.random(400)}).to_csv("rows.csv", index=False)
    return ["rows.csv", "--label=y", "--score=s"]


def test_a_word_table_is_set_as_in_a_journal(tmp_path):
    document = docx.Document(TABLE.to_docx(tmp_path / "t.docx", style="clinical", interval="exact"))
    counts, accuracy = document.tables
    assert word_rows(counts)[1] == ["Positive", "90", "20", "110"]
    assert word_rows(accuracy)[1] == ["Sensitivity", "90.0% (82.4 to 95.1), 90/100"]
    assert [e.tag.rpartition("}")[2] for e in accuracy._tbl.xpath(".//w:tblBorders/*")] == [
        "top",
        "bottom",
    ]
    assert [len(row._tr.xpath(".//w:tblHeader | .//w:bottom")) for row in accuracy.rows][:2] == [
        3,
        0,
    ]
    assert document.styles["Normal"].element.xpath(".//w:rFonts/@w:eastAsia") == ["Malgun Gothic"]
    texts = [each.text for each in document.paragraphs]
    assert "Table 2. Diagnostic accuracy" in texts
    assert "CI, confidence interval; n/N, numerator and denominator." in texts
    assert texts[-2:] == ["Methods", TABLE.methods(style="clinical", interval="exact")]


def test_a_workbook_holds_unrounded_numbers(tmp_path):
    sheet = openpyxl.load_workbook(TABLE.to_xlsx(tmp_path / "t.xlsx", style="clinical"))["Table 2"]
    _, header, first, *_ = sheet.values
    assert header == ("Measure", "Estimate", "95% CI lower", "95% CI upper", "n", "N")
    bounds = binomtest(90, 100).proportion_ci(method="wilson")
    assert first[1:] == pytest.approx((0.9, *bounds, 90, 100), rel=1e-12)
    assert sheet["B3"].number_format == "0.0%"


def test_users_text_stays_text(tmp_path):
    keys = np.repeat([*NAMES, *ESCAPED], 2)
    data = {"y": [0, 1] * 12, "s": [0.2, 0.8] * 12, "=B2": keys}
    slices = cutline.evaluate("y", "s", data=data, by="=B2").slices
    wanted = {"=B2", *NAMES, *ESCAPED.values()}
    table = docx.Document(slices.to_docx(tmp_path / "t.docx")).tables[0]
    assert {row[0] for row in word_rows(table)} == wanted
    cells = openpyxl.load_workbook(slices.to_xlsx(tmp_path / "t.xlsx"))["Table 1"]["A"][1:14]
    assert {cell.value for cell in cells} == wanted
    assert {(cell.data_type, cell.hyperlink) for cell in cells} == {("s", None)}


def test_tables_that_the_terminal_shortens_are_whole(tmp_path):
    evaluation = cutline.evaluate(np.arange(280) % 2, np.arange(280) / 280, by=np.arange(280) // 4)
    for result, size in ((evaluation.sweep(), 281), (evaluation.slices, 70)):
        assert "--json" in result.summary()
        document = docx.Document(result.to_docx(tmp_path / "t.docx"))
        assert len(document.tables[0].rows) == 1 + size
        assert not any("--json" in each.text for each in document.paragraphs)
    classes = np.arange(140) % 70  # Word allows 63 columns
    tables = docx.Document(
        cutline.evaluate(classes, predicted=classes).to_docx(tmp_path / "t.docx")
    ).tables
    assert [len(each.columns) for each in tables[:4]] == [21, 21, 21, 11]


def test_only_an_unedited_document_is_replaced(tmp_path):
    word, excel = tmp_path / "t.docx", tmp_path / "t.xlsx"
    for lang in ("en", "ko"):
        TABLE.to_docx(word, lang=lang)
        TABLE.to_xlsx(excel, lang=lang)
    manuscript, workbook = docx.Document(word), openpyxl.load_workbook(excel)
    manuscript.add_paragraph("Discussion")
    manuscript.save(word)
    workbook["표 1"]["H1"] = "mine"
    workbook.save(excel)
    (other := tmp_path / "notes.docx").write_text("not even a zip")
    for path, write in ((word, TABLE.to_docx), (excel, TABLE.to_xlsx), (other, TABLE.to_docx)):
        before = path.read_bytes()
        with pytest.raises(cutline.InputError, match="not overwritten"):
            write(path)
        assert path.read_bytes() == before
    with pytest.raises(cutline.InputError, match=r"End the name with \.docx"):
        TABLE.to_docx(tmp_path / "new.xlsx")
    assert len(list(tmp_path.iterdir())) == 3


def test_each_command_writes_its_tables(cli, rows, tmp_path):
    for command in (
        ["evaluate", *rows, "--json"],
        ["sweep", *rows, "--thresholds=0.4,0.5"],
        ["choose", *rows, "-o", "rule.json", "--style=clinical", "--interval=exact"],
        ["compare", *rows, "--score=old"],
        ["check", *rows, "--require=recall>0.1"],
        ["monitor", "rule.json", "rows.csv", "--time=day"],
        ["calibration", *rows, "--style=clinical"],
        ["describe", "rows.csv"],
        ["plan", "--sensitivity=0.9", "--width=0.3", "--prevalence=0.5", "--style=clinical"],
        ["metrics"],
    ):
        status, printed, error = cli(*command, "-o", f"{command[0]}.xlsx")
        assert (status, bool(printed), f"Wrote {command[0]}.xlsx." in error) == (0, True, True)
        assert openpyxl.load_workbook(f"{command[0]}.xlsx")["Table 1"].max_row > 2
    assert cli("choose", *rows, "-o", "plain.json")[0] == 0
    assert cutline.Rule.load("plain.json") == cutline.Rule.load("rule.json")


def test_a_mistake_writes_nothing(cli, rows, tmp_path):
    assert cli("sweep", *rows, "--thresholds=0.5", "-o", "sweep.xlsx")[0] == 0
    for command, cause in (
        (["evaluate", "absent.csv", "-o", "t.doc"], "end the name with .docx or .xlsx"),
        (["choose", *rows, "-o", "a.json", "-o", "b.json"], "Cannot tell what to write to b.json"),
        (
            ["choose", *rows, "--time=day", "--interval=exact", "-o", "a.json", "-o", "t.docx"],
            "time=",
        ),
        (["describe", "sweep.xlsx", "-o", "sweep.xlsx"], "is an input"),
    ):
        status, printed, error = cli(*command)
        assert (status, printed, cause in error) == (2, "", True)
    assert sorted(each.name for each in tmp_path.iterdir()) == ["rows.csv", "sweep.xlsx"]


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_a_paper_has_findings_and_no_advice_on_options(tmp_path, lang):
    y, marker = np.arange(80) % 2, np.arange(80.0)
    backwards = cutline.evaluate(y, marker - 30 * y)
    for result in (
        backwards,
        cutline.compare(y, {"a": marker, "b": marker + 9 * y}),
        cutline.check(cutline.evaluate(y, marker, threshold=40), "recall >= 0.5"),
        cutline.plan(auc=0.8, rows=100),
    ):
        assert "--" in result.summary(lang)
        word = docx.Document(result.to_docx(tmp_path / "t.docx", lang=lang))
        texts = [each.text for each in word.paragraphs]
        book = openpyxl.load_workbook(result.to_xlsx(tmp_path / "t.xlsx", lang=lang))
        cells = [str(cell) for sheet in book for row in sheet.values for cell in row]
        assert not [each for each in texts + cells if "--" in each or "cutline " in each]
        assert bool({"Findings", "살펴볼 점"} & {*texts}) == (result is backwards)
        if result is backwards:
            assert backwards.findings[0].to_dict(lang)["message"] in texts


def test_a_marked_subgroup_keeps_its_name_in_a_workbook(tmp_path):
    y, site = np.arange(200) % 2, np.repeat(["A", "B"], 100)
    slices = cutline.evaluate(y, predicted=y * (np.arange(200) < 190), by={"site": site}).slices
    assert "B *" in slices.summary()
    rows = list(openpyxl.load_workbook(slices.to_xlsx(tmp_path / "t.xlsx"))["Table 1"].values)
    assert [row[:2] for row in rows[1:4]] == [("site", "site marks"), ("A", None), ("B", "*")]


def test_a_workbook_does_not_round_a_plans_chance_up_to_certainty(tmp_path):
    study = cutline.plan(sensitivity=0.95, specificity=0.5, width=0.1)
    sheet = openpyxl.load_workbook(study.to_xlsx(tmp_path / "t.xlsx"))["Table 1"]
    assert study.to_dict()["widths"][0]["chance"] > 0.995
    assert (sheet["D3"].value, sheet["D3"].number_format) == (0.99, "0%")

"""The manual's commands and code are run as they stand."""

import ast
import doctest
import inspect
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import docx
import numpy as np
import pandas as pd
import pyreadstat
import pytest
from matplotlib import pyplot
from peers import SHARED
from PIL import Image
from threadpoolctl import threadpool_limits

import cutline
from cutline.text.language import Preferred
from tools import reference

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def blocks(page, language):
    return re.findall(
        rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL
    )


def follow(page, folder, *tables, with_python=True):
    """Run a page's commands and then its Python in `folder`, and return what they printed."""
    shutil.copytree(ROOT / "examples", folder / "examples")
    for table in tables:
        shutil.copy(SHARED / "data" / table, folder)
    commands = [
        each for each in blocks(page, "sh") if not re.search(r"^(make|pip) ", each, re.MULTILINE)
    ]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    printed = ""
    for program in (
        ["bash", "-ec", "".join(commands)],
        [sys.executable, "-c", "".join(blocks(page, "python")) * with_python],
    ):
        environment = os.environ | {"PATH": path, "OMP_NUM_THREADS": "1"}
        run = subprocess.run(program, cwd=folder, env=environment, capture_output=True, text=True)
        assert run.returncode == 0, run.stderr
        printed += run.stdout
    return printed


def test_fraud(tmp_path, monkeypatch):
    printed = follow("docs/guides/fraud.md", tmp_path)
    assert set(re.findall(r"Where country=(\w+)", printed)) == {"BR"}
    assert '"new" is better than "old"' in printed
    assert "PASSED" in printed
    assert "it misses them in country=BR" in " ".join(printed.split())
    assert "review" in (tmp_path / "decided.csv").read_text(encoding="utf-8")
    watched = " ".join(printed[printed.index("ALARM") :].split())
    assert re.search(r"has failed: precision is 0\.(79|80)\d\. Since 2026-W19", watched)
    assert set(re.findall(r"(?:worst|shows) in country=(\w+)", watched)) == {"JP"}
    assert "mature through 2026-W22" in watched
    assert watched.endswith("status 1")
    assert "Timeline" in (tmp_path / "timeline.html").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    names = {}
    exec("".join(blocks("docs/monitoring.md", "python")), names)
    pyplot.close("all")
    assert names["found"].alarms[0]["code"] == "requirement_failed"


def test_labelling(tmp_path):
    follow("docs/guides/labelling.md", tmp_path)
    decided = pd.read_csv(tmp_path / "decided.csv").query("predicted == 1")
    assert len(decided) > 300
    assert decided["text"].str.contains("prize|loans|쿠폰").mean() >= 0.9
    assert (tmp_path / "retest/batch-1.csv").exists()


def test_papers(tmp_path):
    printed = follow("docs/papers.md", tmp_path)
    assert all(shown in printed for shown in blocks("docs/papers.md", "text"))
    assert "Clopper and Pearson" in printed
    assert {"accuracy.docx", "accuracy.xlsx"} <= {each.name for each in tmp_path.iterdir()}


def test_cohorts(tmp_path):
    assert '"external" is non-inferior' in follow("docs/cohorts.md", tmp_path)
    assert (tmp_path / "forest.png").exists()


def test_planning(tmp_path):
    assert blocks("docs/planning.md", "text")[0] in follow("docs/planning.md", tmp_path)


@pytest.mark.xdist_group("torch")
def test_training_loops(tmp_path, monkeypatch, cli):
    """In this process, which has PyTorch loaded already."""
    for library in ("torch", "xgboost", "lightgbm"):
        pytest.importorskip(library, reason="install the extra `frameworks`")
    monkeypatch.chdir(tmp_path)
    page, names = "docs/training-loops.md", {}
    with threadpool_limits(1):
        exec("".join(blocks(page, "python")), names)
    assert 0.9 < names["figures"]["val/roc_auc.low"] < names["figures"]["val/roc_auc"]
    assert len(names["ev"].folds) == 15
    for command in "".join(blocks(page, "sh")).splitlines():
        status, printed, _ = cli(*shlex.split(command)[1:])
        assert status == 0
        assert "1,707 rows predict 569 cases" in printed


def test_rules(tmp_path):
    follow("docs/rules.md", tmp_path)
    assert (tmp_path / "payments.csv").exists()


@pytest.mark.usefixtures("shared")
def test_clinical(tmp_path):
    rows = pd.read_csv(SHARED / "data/asah.csv")
    labels = {"outcome": {1: "Good", 2: "Poor"}, "gender": {1: "Male", 2: "Female"}}
    codes = {n: rows[n].map({v: k for k, v in own.items()}) for n, own in labels.items()}
    pyreadstat.write_sav(rows.assign(**codes), tmp_path / "asah.sav", variable_value_labels=labels)
    printed = follow(page := "docs/guides/clinical.md", tmp_path)
    for figure in ("0.731", "0.612", "0.824", "0.027", "0.054", "s100b >= 0.2\n", "0.440"):
        assert figure in printed
    assert blocks(page, "text")[0] in printed
    assert "0.07 <= s100b < 0.435" in " ".join(printed.split())
    assert "69.9%" in printed
    assert "Clopper and Pearson" in docx.Document(tmp_path / "accuracy.docx").paragraphs[-1].text
    with Image.open(tmp_path / "figure1.tiff") as figure:
        assert figure.width == pytest.approx(85 / 25.4 * 600, abs=1)


@pytest.mark.usefixtures("shared")
def test_learner(tmp_path, monkeypatch):
    """Its cells are run in order, and each number in a comment is what that line gives."""
    page = "docs/guides/learner.md"
    printed = follow(page, tmp_path, "titanic_train.csv", "diabetes.csv", with_python=False)
    assert "재현율" in (tmp_path / "run/report.html").read_text(encoding="utf-8")
    assert "Class balance" in (tmp_path / "profile.html").read_text(encoding="utf-8")
    assert "recall >= 0.8" in printed

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Preferred, "language", None)
    code, names, checked = "".join(blocks(page, "python")), {}, 0
    for statement in ast.parse(code).body:
        if not isinstance(statement, ast.Expr):
            exec(ast.unparse(statement), names)
            continue
        value = eval(ast.unparse(statement), names)
        assert repr(value)
        pyplot.close("all")
        line = code.splitlines()[statement.lineno - 1]
        if said := re.search(r"# (\[.*\]|[\d.]+)(,|$)", line):
            digits = len(said[1].partition(".")[2])
            assert np.round(value, digits).tolist() == ast.literal_eval(said[1]), line
            checked += 1
    assert checked > 20


@pytest.mark.usefixtures("shared")
def test_multilabel(tmp_path):
    printed = follow("docs/multilabel.md", tmp_path, "goemotions_predictions.csv.gz")
    assert "of 28 labels" in printed
    assert "PASSED" in printed


@pytest.mark.usefixtures("shared")
def test_describe(tmp_path):
    printed = follow("docs/describe.md", tmp_path, "titanic_train.csv")
    assert re.search(r"missing +125 +52\n28.0 dropped", printed)
    assert "Class balance" in (tmp_path / "profile.html").read_text(encoding="utf-8")


def test_deploying(tmp_path):
    printed = follow("docs/deploying.md", tmp_path)
    assert printed.count("CASE\n") == 2
    assert "malignant review benign" in printed


@pytest.mark.usefixtures("shared")
def test_abstaining(tmp_path):
    printed = follow("docs/abstaining.md", tmp_path, "hpc_cv.csv")
    assert "in every predicted class that the rule answers" in " ".join(printed.split())
    assert "PASSED" in printed
    assert ",review\n" in (tmp_path / "decided.csv").read_text(encoding="utf-8")


@pytest.mark.usefixtures("shared")
def test_calibration(tmp_path):
    printed = follow("docs/calibration.md", tmp_path, "nhanes_predictions.csv")
    assert "Use it: the recalibrated probabilities are better" in printed


@pytest.mark.parametrize("page", ["README.md", "README.ko.md", "docs/reference.md"])
def test_examples(page, tmp_path):
    printed = follow(page, tmp_path)
    assert (tmp_path / "rule.json").exists()
    if page.startswith("README"):
        for line in blocks(page, "text")[0].splitlines():
            assert " ".join(line.split()) in " ".join(printed.split())


PUBLIC = [getattr(cutline, name) for name in cutline.__all__]
WITH_EXAMPLES = [
    *filter(inspect.isfunction, PUBLIC),
    cutline.Evaluation.choose,
    cutline.MulticlassEvaluation.choose,
    cutline.MultilabelEvaluation.choose,
    cutline.Accumulator,
    cutline.ThresholdClassifier,
    cutline,
]


@pytest.mark.parametrize("public", WITH_EXAMPLES, ids=lambda each: each.__name__)
def test_docstring_examples(public):
    example = doctest.DocTestParser().get_doctest(public.__doc__, {"cutline": cutline}, "", "", 0)
    failed, tried = doctest.DocTestRunner().run(example)
    assert tried > failed == 0


def test_the_generated_pages_and_signatures_are_current():
    for path, text in reference.files().items():
        assert path.read_text(encoding="utf-8") == text, "run: make reference"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text(encoding="utf-8")
    ):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [each.lower().replace(" ", "-") for each in headings]

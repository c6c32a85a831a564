"""The report as a file, and the commands that write reports and plots."""

import json
import re
from contextlib import suppress
from html import unescape

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix

import cutline
from cutline.analyses.report.plot_kinds import KINDS
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.ranking.interface import Ranking
from cutline.ranking.memory.memory_ranking import MemoryRanking
from cutline.ranking.policy import ThresholdPolicy
from cutline.ranking.sample import Sample
from cutline.render.html.figures import simplified

INF = np.inf


def words(path):
    html = re.sub(r"(?s)<(script|style).*?</\1>", "", path.read_text(encoding="utf-8"))
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def slider_texts(path):
    data = re.search(r'application/json">(.*?)</script>', path.read_text(encoding="utf-8"))
    return json.loads(data[1])["sliders"][0]["texts"]


@pytest.mark.parametrize(
    ("scores", "options"),
    [
        ([0.1, 0.4, 0.35, 0.8, 0.4, 0.7], {"exclusive": True, "threshold": 0.4}),
        ([3, 9, 4, 1, 4, 2], {"lower_is_positive": True, "fp_cost": 1, "fn_cost": 2}),
        ([3, 9, 4, 1, 4, 2], {"lower_is_positive": True, "exclusive": True}),
        (2**60 + np.arange(6), {}),
        ([-INF, 0, 1, INF, 2, INF], {"threshold": 1}),
        ([-INF, -INF, INF, INF, INF, INF], {}),
        ([-1e308, 0, 1, 1e308, 1e-300, 5], {}),
        (np.float32([0.1, 0.7, 0.3, 0.7, 0.2, 0.9]), {"tp_cost": -3, "fp_cost": 1}),
        ([0.0] * 6, {"fp_cost": 0, "fn_cost": 0}),
        ([7.5] * 6, {}),
        ([True, False, True, True, False, False], {}),
        ([0.1, 0.4, 0.35, 0.8, 0.4, 0.7], {"labels": [0] * 6}),
        ([3, 9, 4, 1, 4, 2], {"labels": [1] * 6, "by": list("aabbcc")}),
    ],
)
def test_every_stop_holds_the_counts_of_its_printed_threshold(tmp_path, scores, options):
    options, scores = {"labels": [0, 0, 1, 1, 0, 1]} | options, np.array(scores)
    result = cutline.evaluate(scores=scores, **options)
    texts = slider_texts(result.report(tmp_path / "r.html"))
    compare = {">=": np.greater_equal, ">": np.greater, "<=": np.less_equal, "<": np.less}
    for stop, cut in enumerate(texts["cut"]):
        if cut.startswith("("):
            flags = np.full(6, {"(no row flagged)": False, "(every row flagged)": True}[cut])
        else:
            sign, threshold = cut.split()
            flags = compare[sign](scores, json.loads(threshold.replace("inf", "Infinity")))
        expected = confusion_matrix(options["labels"], flags, labels=[0, 1]).ravel()
        assert [int(texts[cell][stop]) for cell in ("tn", "fp", "fn", "tp")] == expected.tolist()
    for kind in ("thresholds", "scores", "cost", "slices"):
        with suppress(cutline.InputError):
            assert np.isfinite(result.plot(kind).axis()).all()


def test_the_verdict_in_counts_and_money(tmp_path):
    labels, scores = [1, 1, 0, 0, 1], [0.9, 0.1, 0.9, 0.1, 0.1]
    result = cutline.evaluate(labels, scores, counts=[214, 136, 65, 585, 0], fp_cost=10, fn_cost=15)
    page = words(result.report(tmp_path / "r.html"))
    assert "Of 1,000 cases this flags 279: 214 rightly, 65 wrongly, and misses 136." in page
    assert "That costs 2,690, which is 2,560 less than flagging nothing." in page
    assert page.index("Verdict") < page.index("Findings") < page.index("Methods")


def test_a_cost_below_zero_is_a_gain(tmp_path):
    result = cutline.evaluate([0, 0, 1, 1], [0.1, 0.7, 0.2, 0.8], tp_cost=-11_000, fp_cost=100)
    page = words(result.report(tmp_path / "r.html"))
    assert "That gains 10,900, which is 10,900 worse than flagging every case." in page


def test_scaled_counts_are_told_apart_from_observed_ones(tmp_path, rows):
    labels, scores, weights, _ = rows
    for options, note in (
        ({"prevalence": 0.005}, "count the 400 rows as sampled. Sentences are scaled to 10,000"),
        ({"weights": weights}, "add up the weights of the 400 rows. Sentences are scaled to 1,000"),
    ):
        page = words(cutline.evaluate(labels, scores, **options).report(tmp_path / "r.html"))
        assert page.count(note) == 3  # at the verdict, the matrix and the table of thresholds
    assert "are scaled" not in words(cutline.evaluate(labels, scores).report(tmp_path / "r.html"))


def test_the_verdict_is_for_real_use(tmp_path):
    labels, scores = [1, 1, 0, 0], [0.9, 0.1, 0.9, 0.1]
    result = cutline.evaluate(labels, scores, counts=[80, 20, 10, 90], prevalence=0.01)
    expected = (
        "10,000 cases in real use this flags about 1,070: 80 rightly, 990 wrongly, and misses 20."
    )
    assert expected in words(result.report(tmp_path / "r.html"))


def test_a_slice_in_real_use_shows_its_rows_as_observed(tmp_path, rows):
    labels, scores, _, groups = rows
    part = cutline.evaluate(labels, scores, by=groups, prevalence=0.01).slices.get("a")
    texts = slider_texts(part.report(tmp_path / "r.html"))
    expected = ((scores >= 0.5) & (labels == 1) & (groups == "a")).sum()
    assert texts["tp"][texts["cut"].index(">= 0.5")] == str(expected)


def test_sections_that_do_not_apply_are_left_out(tmp_path):
    hard = words(cutline.evaluate([0, 1, 1], predicted=[0, 1, 0]).report(tmp_path / "r.html"))
    assert "flags 1: 1 rightly, 0 wrongly, and misses 1" in hard
    assert not re.search("Curves|Other thresholds|Calibration|Slices", hard)
    ranks = words(cutline.evaluate([0, 1, 1], [3, 9, 4]).report(tmp_path / "r.html"))
    assert "No threshold was given" in ranks
    assert "ROC curve" in ranks
    assert "Calibration" not in ranks
    classes = cutline.evaluate(list("abca"), predicted=list("abba")).report(tmp_path / "r.html")
    assert "Of 4 cases this gets 3 right and 1 wrong." in words(classes)


@pytest.mark.parametrize("models", [1, 4, 9])
def test_the_page_stays_small_and_holds_no_rows(tmp_path, models):
    rng = np.random.default_rng(0)
    labels = rng.random(20_000) < 0.02
    scores = {f"m{n}": rng.beta(1 + 2 * labels, 4) for n in range(models)}
    options = {"fp_cost": 1234.5, "fn_cost": 98765, "prevalence": 0.005}
    result = cutline.evaluate(labels, scores if models > 1 else scores["m0"], **options)
    html = result.report(tmp_path / "r.html", lang="ko").read_bytes()
    assert len(html) < 500_000
    assert not re.search(rb"0\.\d{12}", html)


def test_thinning_moves_no_point_by_more_than_a_thousandth():
    x = np.linspace(0, 1000, 5000)
    points = np.column_stack([x, 1000 * np.sqrt(x / 1000)])
    kept = simplified(points)
    assert len(kept) < 60
    along = points.sum(1), kept.sum(1)
    assert np.abs(np.interp(*along, kept[:, 1]) - points[:, 1]).max() < 1


class Remote(Ranking):
    """A ranking that keeps its rows to itself, as an engine does, and counts its scans."""

    def __init__(self, inner: MemoryRanking):
        self.inner, self.setting, self.scans = inner, inner.setting, 0

    def scan(self, name, *arguments, **options):
        self.scans += 1
        return getattr(self.inner, name)(*arguments, **options)

    def _summed(self, edges, chances):
        return self.scan("bins", edges, chances=chances)

    def landmarks(self, size):
        return self.inner.landmarks(size)

    def _distinct_ranks(self, most):
        return self.scan("_distinct_ranks", most)

    def reweighed(self, class_weights):
        return Remote(self.inner.reweighed(class_weights))

    def split(self, grouping):
        return list(map(Remote, self.inner.split(grouping)))

    def decided(self, grouping, thresholds):
        return Remote(self.inner.decided(grouping, thresholds))

    def refined(self, cells, which):
        return self.scan("refined", cells, which)

    def finest(self):
        return self.scan("coarse", 4096)

    def reduce(self, reductions):
        return self.scan("reduce", reductions)


def test_an_engine_is_scanned_a_few_times_and_the_page_says_so(tmp_path, rows):
    labels, scores, *_ = rows
    remote = Remote(cutline.evaluate(labels, scores)._scorecard.sample.ranking)
    page = words(
        cutline.Evaluation(BinaryScorecard(Sample(remote), ThresholdPolicy(0.5))).report(
            tmp_path / "r.html"
        )
    )
    assert "a few thousand exact operating points" in page
    assert f"this flags {(scores >= 0.5).sum()}:" in page
    assert remote.scans < 30


@pytest.fixture
def table(tmp_path, rows):
    path = tmp_path / "private folder" / "rows.csv"
    path.parent.mkdir()
    lines = [f"{y},{p},{1 - p * p:.4f},{g}" for y, p, _, g in zip(*rows, strict=True)]
    path.write_text("\n".join(["y,p,q,g", *lines]))
    return path


def test_the_report_command_for_each_kind_of_result(cli, table, tmp_path):
    out, rule = tmp_path / "r.html", tmp_path / "rule.json"
    given, goal = (table, "--label", "y", "--score", "p"), ("--require", "recall >= 0.8")
    assert cli("choose", *given, *goal, "-o", rule)[0] == 0
    for options, expected in {
        ("--by", "g", "--metrics", "kappa,auc"): "Cohen's kappa",
        goal: "What to expect on new data",
        ("--rule", rule): "The saved rule meets its requirements",
        ("--score", "q", "--lower", "q", "--match", "recall=0.8"): "matched on recall=0.8",
        ("--lang", "ko"): "오차 행렬",
    }.items():
        status, printed, _ = cli("report", *given, *options, "-o", out)
        assert status == 0
        assert re.search("Of 400 cases|400건 중", printed)
        assert expected in words(out)
        assert "rows.csv" in words(out)
        assert "private folder" not in out.read_text(encoding="utf-8")


def test_the_commands_refuse_before_they_write(cli, table, tmp_path):
    out, before = tmp_path / "r.html", table.read_bytes()
    given = (table, "--label", "y", "--score", "p")
    for arguments, status, reason in [
        (("report", *given, "-o", table), 2, "is an input"),
        (("report", *given, "--require", "precision >= 0.9999", "-o", out), 1, "No threshold"),
        (("report", *given, "--maximize", "f1", "--match", "recall", "-o", out), 2, "one of them"),
        (("report", *given, "--metrics", "cost", "-o", out), 2, "--fp-cost"),
        (("plot", "roc", *given, "-o", out), 2, ".png, .tiff, .svg, .pdf or .eps"),
    ]:
        found, _, error = cli(*arguments)
        assert (found, reason in error) == (status, True), error
    assert not out.exists()
    assert table.read_bytes() == before


@pytest.mark.parametrize(
    ("name", "start"), [("a.png", b"\x89PNG"), ("a.SVG", b"<?xml"), ("a.pdf", b"%PDF")]
)
def test_the_plot_command(cli, table, tmp_path, name, start):
    given = (table, "--label", "y", "--score", "p", "--maximize", "f1", "--lang", "ko")
    assert cli("plot", "thresholds", *given, "--metrics", "f1,mcc", "-o", tmp_path / name)[0] == 0
    assert (tmp_path / name).read_bytes().startswith(start)


def test_the_help_names_every_kind(cli):
    shown = cli("plot", "--help")[1]
    assert all(kind in shown for kind in KINDS)

"""The report in a real browser."""

import numpy as np
import pytest
from sklearn import metrics

import cutline
from cutline.analyses.report.reporting import build_report
from cutline.render.blocks import Grid, Section
from cutline.render.html.figures import bar_list, histogram
from cutline.render.html.page import Gallery

HOSTILE = ["<img src=x>", "</script><script>alert(1)</script>", "$a_$ [bold] {x} {{ 7*7 }} &lt;"]


def slot(page, name, model=0):
    return page.locator(f'[data-model="{model}"][data-slot="{name}"]').first.text_content()


def threshold(page, model=0):
    return float(slot(page, "cut", model).split()[1])


def test_the_slider_moves_everything_to_the_librarys_numbers(visit, rows, tmp_path):
    labels, scores, *_ = rows
    result = cutline.evaluate(labels, scores, fp_cost=1, fn_cost=4)
    page = visit(result.report(tmp_path / "r.html"))
    roc = page.locator("figure", has_text="ROC curve").locator(".plot")
    slider, seen = page.get_by_role("slider"), set()
    for key in ("ArrowLeft", "PageDown", "PageDown", "PageDown"):
        slider.press(key)
        seen.add(threshold(page))
        flags = scores >= threshold(page)
        tn, fp, fn, tp = counts = metrics.confusion_matrix(labels, flags).ravel().tolist()
        assert [int(slot(page, cell)) for cell in ("tn", "fp", "fn", "tp")] == counts
        assert slot(page, "f1") == f"{metrics.f1_score(labels, flags):.4f}"
        assert f"flags {tp + fp}: {tp} rightly, {fp} wrongly, and misses {fn}." in slot(
            page, "verdict"
        )
        assert slot(page, "money").startswith(f"That costs {fp + 4 * fn},")
        for name in ("precision", "mcc"):
            _, low, high, _ = result.at(threshold(page)).interval(name)
            assert slot(page, f"{name} interval") == f"[{low:.4f}, {high:.4f}]"
        box, ring = roc.bounding_box(), roc.locator(".ring").bounding_box()
        across = (ring["x"] + ring["width"] / 2 - box["x"]) / box["width"]
        up = 1 - (ring["y"] + ring["height"] / 2 - box["y"]) / box["height"]
        assert (across, up) == pytest.approx((fp / (fp + tn), tp / (tp + fn)), abs=0.02)
    assert len(seen) == 4

    page.get_by_role("button", name="Best F1").press("Enter")
    best = max(metrics.f1_score(labels, scores >= each) for each in np.unique(scores))
    assert slot(page, "f1") == f"{best:.4f}"
    page.get_by_role("button", name="Reset").click()
    assert threshold(page) == 0.5
    assert page.locator(".moved").is_hidden()
    slider.press("End")
    assert slot(page, "precision") == "undefined"


def test_each_model_has_its_own_slider(visit, rows, tmp_path):
    labels, scores, *_ = rows
    page = visit(cutline.compare(labels, {"a": scores, "b": scores**2}).report(tmp_path / "r.html"))
    page.get_by_role("slider").nth(1).press("PageDown")
    assert threshold(page, 0) == 0.5 > threshold(page, 1)
    assert int(slot(page, "tp", 1)) == labels[scores**2 >= threshold(page, 1)].sum()


def test_hard_predictions_beside_scores_are_the_start(visit, rows, tmp_path):
    labels, scores, *_ = rows
    page = visit(cutline.evaluate(labels, scores, predicted=labels).report(tmp_path / "r.html"))
    assert slot(page, "fp") == "0"
    page.get_by_role("slider").press("Home")
    assert int(slot(page, "fp")) == (labels == 0).sum()
    page.get_by_role("button", name="As predicted").click()
    assert slot(page, "fp") == "0"


def test_it_reads_on_a_phone_without_javascript(visit, rows, tmp_path):
    labels, scores, _, groups = rows
    choice = cutline.evaluate(labels, scores, by=groups).choose(maximize="f1")
    path = choice.report(tmp_path / "r.html", lang="ko")
    page = visit(path, java_script_enabled=False, viewport={"width": 360, "height": 700})
    text = page.inner_text("main")
    assert f"400건 중 {(scores >= choice.threshold).sum()}건" in text
    assert all(
        term in text for term in ("오차 행렬", "정확도", "정밀도", "재현율", "특이도", "임계값")
    )
    assert page.locator("input").is_hidden()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize("shape", ["one", "models", "classes"])
def test_hostile_names_stay_text(visit, rows, tmp_path, shape):
    labels, scores, *_ = rows
    first, second, third = HOSTILE
    groups = np.resize(HOSTILE, 400)
    table = {first: np.where(labels, second, third), second: scores, third: scores**2, "g": groups}
    if shape == "classes":
        result = cutline.evaluate("g", predicted=first, data=table, by=first)
    else:
        columns = second if shape == "one" else [second, third]
        options = {"positive": "yes", "by": "g"} if shape == "models" else {"positive": second}
        table[first] = np.where(labels, options["positive"], first)
        result = cutline.evaluate(first, columns, data=table, **{"by": "g"} | options)
    panels = [histogram(first, [0, 1, 2], [1, 2]), bar_list(second, HOSTILE, [1, -2, 3], HOSTILE)]
    extra = Section(third, [Grid(HOSTILE, [HOSTILE]), Gallery(panels)])
    content = result._report_content("en")
    content = content._replace(title=second, evidence=[*content.evidence, extra])
    page = visit(build_report(result._chart_context("en"), content).write(tmp_path / "r.html"))
    assert page.title() == second
    assert page.locator("img").count() == 0
    assert page.locator("script").count() == (1 if shape == "classes" else 3)
    assert page.locator(".bars th").all_inner_texts() == HOSTILE
    slices = page.locator(".rows .y").all_text_contents()
    assert {second, third} <= {name.rstrip("!* ") for name in slices}
    assert first in page.locator("section").last.inner_text() or shape == "classes"
    assert all(name in result.summary() for name in HOSTILE)

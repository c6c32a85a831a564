"""The pass line, sorting and the worst slice, on a phone in Chromium and in Firefox."""

import json

import brute
import numpy as np
import pytest

import cutline

LABELS, SCORES = brute.binormal(3000, gap=2.5)
GREEN = "rgb(0, 112, 79)"
SLICES = "section:has(.rows) .sortable table"


def each(page, selector, value="e.textContent"):
    return page.evaluate(
        f"[...document.querySelectorAll({json.dumps(selector)})].map(e => {value})"
    )


def boxes(page, selector):
    return each(page, selector, "e.getBoundingClientRect().toJSON()")


@pytest.mark.parametrize("kind", ["choice", "saved rule"])
def test_the_pass_line_follows_the_slider(on_phone, tmp_path, kind):
    costs = {"fp_cost": 1, "fn_cost": 4}
    result = choice = cutline.evaluate(LABELS, SCORES, **costs).choose(require="precision >= 0.85")
    if kind == "saved rule":
        result = cutline.evaluate(LABELS, SCORES, rule=choice.rule, **costs)
    page, line = on_phone(result.report(tmp_path / "r.html")), '[data-slot="pass line"]'
    reported, seen = each(page, line), set()
    assert each(page, line, "getComputedStyle(e).color") == [GREEN, GREEN]
    for key in ("ArrowRight", "PageUp", "Home", *["PageUp"] * 9):
        page.press("input", key)
        threshold = float(each(page, '[data-slot="cut"]')[0].split()[1])
        is_met = LABELS[np.greater_equal(SCORES, threshold)].mean() >= 0.85
        if threshold != choice.threshold:
            seen.add(is_met)
            assert GREEN not in each(page, line, "getComputedStyle(e).color")
            words = "with no guarantee" if is_met else "do not meet: precision >= 0.85"
            assert [words in text for text in each(page, line)] == [True, True]
    assert seen == {True, False}
    page.press("input", "End")  # nothing is flagged, so there is no precision
    assert "do not meet" in each(page, line)[0]

    page.evaluate("document.querySelector('.gallery').scrollIntoView()")
    for box in boxes(page, f'.controls :is(input, [data-slot="money"], {line}, .ends span)'):
        assert 0 <= box["top"] < box["bottom"] < 760 / 3
    assert each(page, ".ends span") == ["Flags the most (>= 0)", "Flags the fewest"]
    page.press("[data-reset]", "Enter")
    assert each(page, line) == reported
    assert each(page, line, "getComputedStyle(e).color") == [GREEN, GREEN]


def test_the_worst_of_80_slices_leads_the_chart_and_the_table(on_phone, tmp_path):
    labels, scores = brute.binormal(16_000, gap=2.5)
    shops = np.r_[np.full(120, 79), np.arange(15_880) % 79]  # the bad one is the smallest
    names = np.array(
        [f"a_rather_long_name_of_shop_{n:02}_in_the_old_harbour_town" for n in range(80)]
    )
    result = cutline.evaluate(labels, np.where(shops == 79, scores / 3, scores), by=names[shops])
    page = on_phone(result.report(tmp_path / "r.html"))
    assert names[79] in each(page, ".note")[0]
    assert each(page, ".names .bad") == each(page, f"{SLICES} tr.bad span") == [f"{names[79]} !"]
    assert each(page, ".names .y")[1] == each(page, f"{SLICES} td")[0] == f"{names[79]} !"
    # Names wrap within their rows, and each row's dots lie beside its name.
    assert not any(each(page, ".names .y", "e.clientHeight < e.scrollHeight"))
    rows = boxes(page, ".names .y")
    assert min(box["left"] for box in rows) >= 0
    for row, dot in zip(rows, boxes(page, ".rows .plot .s1"), strict=True):
        assert row["top"] < dot["top"] < row["bottom"]

    page.evaluate(f"document.querySelector('{SLICES}').parentNode.scrollLeft = 9999")
    name, *_, last = boxes(page, f"{SLICES} tr.bad td")
    assert 0 <= name["left"] < name["right"] <= last["left"] + 1 < last["right"] <= 390
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_tables_sort_by_number_and_go_back(on_phone, tmp_path):
    sizes = {"shop 10": 1200, "shop 9": 90, "shop 100": 1005, "shop 2": 700, "tiny": 5}
    shops = np.repeat(list(sizes), list(sizes.values()))
    labels = LABELS & (shops != "tiny")
    page = on_phone(cutline.evaluate(labels, SCORES, by=shops).report(tmp_path / "r.html"))

    def order(column=None):
        if column:
            page.press(f"{SLICES} th:nth-child({column}) button", "Enter")
        return [name.rstrip("!* ") for name in each(page, f"{SLICES} td:first-child")[:5]]

    recalls = {s: (SCORES[labels & (shops == s)] >= 0.5).mean() for s in sizes if s != "tiny"}
    at_first, by_size = order(), sorted(sizes, key=sizes.get)
    assert order(2) == by_size
    assert each(page, "[aria-sort]", "[e.textContent, e.ariaSort]") == [["rows", "ascending"]]
    assert order(2) == by_size[::-1]
    assert order(2) == at_first
    assert order(5) == [*sorted(recalls, key=recalls.get), "tiny"]
    assert order(5) == [*sorted(recalls, key=recalls.get, reverse=True), "tiny"]
    assert order(1) == ["shop 2", "shop 9", "shop 10", "shop 100", "tiny"]

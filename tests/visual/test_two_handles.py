"""A review zone's two handles, on a phone in Chromium and in Firefox."""

import brute
import numpy as np
import pytest
from sklearn import metrics
from visual.test_both_browsers import GREEN, boxes, each

import cutline

LABELS, SCORES = brute.binormal(3000, gap=2.5)
DAYS = np.arange(3000) % 30
FLAG, REVIEW, LINE = "#flag-0", "#review-0", '[data-slot="pass line"]'


def slot(page, name):
    return each(page, f'[data-slot="{name}"]')[0]


def thresholds(page):
    return tuple(float(slot(page, name).split()[1]) for name in ("cut", "review cut"))


def stops(page):
    return each(page, ".handles input", "e.valueAsNumber")


def drag(page, handle, to):
    """From the handle to this share of the track: by touch, or in Firefox by the mouse."""
    (box,), (share,) = boxes(page, handle), each(page, handle, "e.value / e.max")
    y, thumb = box["y"] + box["height"] / 2, box["height"]
    start, end = (box["x"] + thumb / 2 + at * (box["width"] - thumb) for at in (share, to))
    if hasattr(page, "drag"):
        page.drag((start, y), (end, y))
        return
    session = page.context.new_cdp_session(page)
    for step, x in enumerate(np.linspace(start, end, 6).tolist()):
        touch = {"type": "touchMove" if step else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        session.send("Input.dispatchTouchEvent", touch)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_everything_follows_either_handle(on_phone, tmp_path):
    evaluation = cutline.evaluate(LABELS, SCORES, fp_cost=6, fn_cost=9, time=DAYS)
    choice = evaluation.choose(require="precision >= 0.8", review=True, review_cost=1, capacity=45)
    page = on_phone(choice.report(tmp_path / "r.html"))
    reported, seen = each(page, LINE), set()
    assert thresholds(page) == (choice.threshold, choice.review_threshold)
    assert "at most 45 reviews" in reported[0]
    assert "overflow" in each(page, ".verdict", "e.innerText")[0]
    keys = [(FLAG, "ArrowRight"), (REVIEW, "ArrowLeft"), *[(REVIEW, "PageDown")] * 2]
    for handle, key in [*keys, *[(FLAG, "PageDown")] * 4]:
        page.press(handle, key)
        flag, review = thresholds(page)
        flags, kept = np.greater_equal(SCORES, flag), np.greater_equal(SCORES, review)
        reviews, truth = kept & ~flags, LABELS.astype(bool)
        wrong, missed = (flags & ~truth).sum(), (~kept & truth).sum()
        assert each(page, ".counts")[0] == (
            f"Of 3,000 cases this flags {flags.sum():,}: {(flags & truth).sum():,} rightly and "
            f"{wrong:,} wrongly. It sends {reviews.sum():,} to review. "
            f"It passes {(~kept).sum():,}, and so misses {missed:,}."
        )
        total = 6 * wrong + 9 * missed + reviews.sum()
        assert slot(page, "money").startswith(f"That costs {total:,},")
        zones = [f"{(z & c).sum():,}" for c in (~truth, truth) for z in (~kept, reviews, flags)]
        assert each(page, ".actions b") == zones
        assert slot(page, "f1") == f"{metrics.f1_score(truth, np.where(reviews, truth, flags)):.4f}"

        plots, rings = boxes(page, ".plot"), boxes(page, ".square:first-child .ring")
        for ring, cut in zip(rings, (flags, kept), strict=True):
            across = (ring["x"] + ring["width"] / 2 - plots[0]["x"]) / plots[0]["width"]
            up = 1 - (ring["y"] + ring["height"] / 2 - plots[0]["y"]) / plots[0]["height"]
            assert (across, up) == pytest.approx((cut[~truth].mean(), cut[truth].mean()), abs=0.02)
        shade, lines = boxes(page, ".zone")[0], boxes(page, ".rule")
        assert (shade["right"], shade["left"]) == pytest.approx([e["x"] for e in lines[:2]], abs=1)

        seen.add(is_met := truth[flags].mean() >= 0.8)
        words = "with no guarantee" if is_met else "do not meet: precision >= 0.8"
        assert [words in text for text in each(page, LINE)] == [True, True]
        assert GREEN not in each(page, LINE, "getComputedStyle(e).color")
        assert "overflow" not in each(page, ".verdict", "e.innerText")[0]
        assert not any(each(page, ".metrics [data-reported]", "e.offsetWidth"))
    assert seen == {True, False}
    page.press("[data-reset]", "Enter")
    assert each(page, LINE) == reported
    assert each(page, LINE, "getComputedStyle(e).color") == [GREEN, GREEN]
    assert all(each(page, "[data-reported]", "e.offsetWidth"))


@pytest.mark.parametrize("way", [1, -1])
def test_the_handles_meet_but_do_not_cross(on_phone, tmp_path, way):
    rule = cutline.Rule(0.7 * way, ">=" if way > 0 else "<=", review_threshold=0.3 * way)
    page = on_phone(cutline.evaluate(LABELS, SCORES * way, rule=rule).report(tmp_path / "r.html"))
    (flag, review), (toward_flags, toward_passes) = stops(page), ("End", "Home")[::way]
    page.press(REVIEW, toward_flags)
    assert (stops(page), slot(page, "reviewed")) == ([flag, flag], "It sends 0 to review.")
    page.press("[data-reset]", "Enter")
    page.press(FLAG, toward_passes)
    assert stops(page) == [review, review]

    page.evaluate("document.querySelector('.gallery').scrollIntoView()")
    assert boxes(page, ".controls")[0]["bottom"] < 760 / 3
    assert min(box["height"] for box in boxes(page, ".handles input")) >= 24
    drag(page, FLAG, float(way > 0))  # from where the two meet
    assert slot(page, "cut") == "(no row flagged)"
    assert stops(page)[1] == review
    drag(page, REVIEW, float(way < 0))
    assert slot(page, "reviewed") == "It sends 3,000 to review."
    drag(page, FLAG, 0.5)
    middle, _ = stops(page)
    drag(page, REVIEW, float(way > 0))
    assert stops(page) == [middle, middle]
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

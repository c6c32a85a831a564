"""A profile's plots and its page."""

import html
import re
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot

import cutline
from cutline import InputError
from cutline.cli.main import run

ROWS = 600
LONG = "연간 소득 (세전, 만원 단위, 가구 전체 합산 기준으로 조사한 값이며 무응답은 빈칸으로 둠)"


@pytest.fixture(scope="module")
def table():
    """Every kind of column, with Korean names so that any English in the output is Cutline's."""
    random, rows = np.random.default_rng(0), np.arange(ROWS)
    return pd.DataFrame(
        {
            "이탈": (rows % 20 == 0).astype(int),
            "나이": np.where(rows % 7 == 0, np.nan, random.normal(45, 10, ROWS).round()),
            "혈압": np.where(rows % 9 == 0, 0, random.normal(120, 12, ROWS).round()),
            LONG: np.r_[np.inf, random.lognormal(8, 2, ROWS - 1)],
            "종교": ["드문종교", "드문종교", *random.choice(["갑", "을", "병"], ROWS - 2)],
            "고객번호": 73_500_000 + rows,
            "메모": [f"비밀 메모 {'길게 ' * (row % 30)}{row}" for row in rows],
            "가입일": pd.date_range("2022-01-01", periods=ROWS),
            "병원": "한빛병원",
            "팩스": np.nan,
            "전화": random.integers(21_000_000, 99_000_000, ROWS),
        }
    )


@pytest.fixture(scope="module")
def profile(table):
    return cutline.describe(table, "이탈")


def words(path):
    body = path.read_text(encoding="utf-8").split("<body>")[1]
    return html.unescape(re.sub(r"<(code|script).*?</\1>|<[^>]*>", " ", body, flags=re.DOTALL))


def widths(ax):
    return [bar.get_width() for bar in ax.patches]


def test_bars_are_shares_within_each_class(table, profile):
    ax = profile.plot("종교")
    shares = pd.crosstab(table["종교"], table["이탈"], normalize="columns")
    names, notes = zip(*(each.get_text().split("\n") for each in ax.get_yticklabels()), strict=True)
    assert widths(ax) == pytest.approx(shares.loc[list(names)].to_numpy().ravel())
    first = table["이탈"][table["종교"] == names[0]]
    assert notes[0] == f'{len(first)} rows, {first.mean():.1%} are "1"'
    keys = [each.get_text() for each in ax.get_legend().get_texts()]
    assert keys == ["이탈 = 0 (570 rows)", "이탈 = 1 (30 rows)"]


def test_a_histogram_leaves_suspicious_zeros_to_a_strip(table, profile):
    ax = profile.plot("혈압")
    for line, (_, values) in zip(ax.lines, table.groupby("이탈")["혈압"], strict=True):
        counts = np.histogram(values[values > 0], line.get_xdata()[::2])[0]
        assert line.get_ydata()[1:-1:2] == pytest.approx(counts / (values > 0).sum())
    (strip,) = ax.child_axes
    assert widths(strip) == pytest.approx(
        (table["혈압"] == 0).groupby(table["이탈"]).mean().tolist()
    )
    assert strip.get_yticklabels()[0].get_text().startswith("suspicious 0")


def test_the_class_balance_is_the_plot_of_the_target(profile):
    assert widths(profile.plot()) == widths(profile.plot("이탈")) == [0.95, 0.05]
    assert profile.plot(title="Who left").get_title() == "Who left"


@pytest.mark.parametrize("target", ["이탈", "종교", None])
def test_every_plot_fits_its_figure_and_speaks_the_set_language(table, target, monkeypatch):
    monkeypatch.setenv("CUTLINE_LANG", "ko")
    profile = cutline.describe(table, target)
    for name in profile:
        figure = profile.plot(name).figure
        figure.draw_without_rendering()
        assert (figure.get_tightbbox().size <= figure.get_size_inches() + 0.05).all(), name
        texts = [each.get_text() for each in figure.findobj(pyplot.Text)]
        assert not re.findall("[A-Za-z]{2,}", " ".join(texts))
        pyplot.close(figure)


def test_of_many_classes_the_smallest_share_a_colour_unless_chosen():
    labels = np.repeat(np.arange(12), np.arange(12) + 10)
    profile = cutline.describe({"y": labels, "x": np.sin(np.arange(len(labels)))}, "y")
    keys = [each.get_text() for each in profile.plot("x").get_legend().get_texts()]
    assert (keys[0], keys[-1]) == ("y = 5 (15 rows)", "5 other classes (60 rows)")
    _, ax = pyplot.subplots()
    assert profile.plot("x", ax, classes=[0, "11"]) is ax
    assert [line.get_label() for line in ax.lines] == ["y = 0 (10 rows)", "y = 11 (21 rows)"]
    assert widths(profile.plot()) == pytest.approx(np.bincount(labels) / len(labels))


@pytest.mark.parametrize(
    ("target", "arguments", "english", "korean"),
    [
        (None, {}, "no target was named", "타깃을 지정하지 않아"),
        (None, {"column": "나이", "classes": 1}, "Give describe a target", "타깃을 지정하세요"),
        ("이탈", {"column": "나의"}, "Did you mean '나이'", "'나이'"),
        ("이탈", {"column": ["나이", "혈압"]}, "one column's name", "열 이름 하나"),
        ("이탈", {"column": "나이", "classes": [2]}, "no class 2", "클래스가 없습니다"),
        ("이탈", {"column": "나이", "classes": []}, "from 1 to 8", "1개부터 8개"),
    ],
)
def test_a_wrong_request_is_refused(table, target, arguments, english, korean, monkeypatch):
    profile = cutline.describe(table, target)
    for lang, expected in (("en", english), ("ko", korean)):
        monkeypatch.setenv("CUTLINE_LANG", lang)
        with pytest.raises(InputError, match=expected):
            profile.plot(**arguments)


def test_the_page_names_nothing_personal(table, profile, tmp_path):
    page = profile.report(tmp_path / "p.html").read_text(encoding="utf-8").replace(",", "")
    for secret in ("비밀", "드문종교", "한빛병원", "7350", *map(str, table["전화"])):
        assert secret not in page
    assert "other values (1)" in page
    stated = cutline.describe(table, "이탈", drop="종교", nominal=["메모", "전화"])
    shown = words(stated.report(tmp_path / "p.html")).replace(",", "")
    assert not re.search(f"갑|비밀|{'|'.join(map(str, table['전화']))}", shown)


def test_a_tiny_table_is_not_copied_into_the_page(tmp_path):
    people = {"name": ["Ahn", "Bae", "Cho"], "phone": [25550147, 25550198, 25550123]}
    page = cutline.describe(people).report(tmp_path / "p.html")
    assert not re.search("Ahn|Bae|Cho|255501", words(page).replace(",", ""))


def test_the_korean_page_has_no_english(profile, tmp_path):
    shown = words(profile.report(tmp_path / "p.html", lang="ko"))
    assert set(re.findall("[A-Za-z]{2,}", re.sub("--[a-z-]+", "", shown))) == {"AUC"}


def test_a_wide_table_has_every_column_and_the_strongest_on_top(tmp_path):
    random = np.random.default_rng(0)
    wide = pd.DataFrame(random.normal(size=(200, 300))).add_prefix("q")
    wide["y"] = wide["q217"] + random.normal(size=200) > 0
    path = cutline.describe(wide, "y").report(tmp_path / "p.html")
    assert len(re.findall(r"<h3>q\d+</h3>", path.read_text())) == 300
    assert re.search(r"with bars from 0.5\s+q217 ", words(path))
    assert path.stat().st_size < 1_500_000


@pytest.mark.parametrize("width", [390, 1280])
def test_the_page_in_a_browser(visit, table, tmp_path, width):
    hostile = "<img src=x> {{ 7*7 }}"
    marked = table.assign(**{hostile: np.resize(["</td><script>x</script>", "a" * 70], ROWS)})
    path = cutline.describe(marked, "이탈").report(tmp_path / "p.html")
    page = visit(path, viewport={"width": width, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert {*marked} - {*page.locator("figure h3").all_text_contents()} == {"이탈"}
    assert page.get_by_text("</td><script>x</script>").count() == 1
    bars = page.locator("figure", has_text="Class balance").locator("td i")
    common, rare = (bar.bounding_box()["width"] for bar in bars.all())
    assert rare / common == pytest.approx(30 / 570, abs=0.005)
    for plot in page.locator(".plot").all():
        boxes = [label.bounding_box() for label in plot.locator(".x").all()]
        assert all(a["x"] + a["width"] < b["x"] for a, b in pairwise(boxes))


def test_the_command_writes_the_page_and_spares_other_files(table, tmp_path, capsys):
    source, page, mine = tmp_path / "t.csv", tmp_path / "new/p.html", tmp_path / "mine.html"
    table.to_csv(source, index=False)
    mine.write_text("<p>mine</p>")
    command = ["describe", str(source), "--target", "이탈", "-o"]
    assert run([*command, str(page)]) == run([*command, str(page), "--lang", "ko"]) == 0
    assert "데이터 살펴보기: t.csv" in words(page)
    assert str(tmp_path) not in page.read_text(encoding="utf-8")
    assert str(page) in capsys.readouterr().err
    for refused in (source, mine, tmp_path / "p.png"):
        assert run([*command, str(refused)]) == 2
    assert mine.read_text() == "<p>mine</p>"
    with pytest.raises(InputError, match="is an input"):
        cutline.describe(source).report(source)


@pytest.mark.parametrize("layout", [None, "constrained"])
def test_on_given_axes_the_legend_covers_no_bar_or_figure(layout):
    from matplotlib.figure import Figure

    days = pd.DataFrame({"day": list("abcdefg") * 30, "y": list("xyz") * 70})
    figure = Figure(figsize=(9, 7), layout=layout)
    ax = cutline.describe(days, "y").plot("day", ax=figure.subplots(2, 2)[0, 0])
    figure.draw_without_rendering()
    legend = ax.get_legend().get_window_extent()
    assert len(ax.patches) == 21
    assert not any(legend.overlaps(each.get_window_extent()) for each in (*ax.patches, *ax.texts))

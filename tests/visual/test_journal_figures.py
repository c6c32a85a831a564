"""Figures as journals ask for them: size, resolution, formats, fonts and bands."""

import io
from pathlib import Path

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.text import Text
from PIL import Image

import cutline
from cutline import InputError
from cutline.cli.main import run
from cutline.render.plots.journal_figure import _flattened

RANDOM = np.random.default_rng(0)
SICK = RANDOM.random(120) < 0.4
MODELS = {f"model {n}": 0.1 * n * SICK + 0.6 * RANDOM.random(120) for n in (1, 2, 3)}
SCORES = MODELS["model 3"]


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pd.DataFrame({"y": SICK, "s": SCORES}).to_csv("rows.csv", index=False)
    yield
    pyplot.close("all")


def plot(words):
    kind, *rest = words.split()
    return run(["plot", kind, "rows.csv", "--label", "y", "--score", "s", *rest])


def legend(ax):
    return [each.get_text() for each in ax.get_legend().get_texts()]


def test_a_tiff_has_the_stated_size_and_resolution_and_no_alpha():
    assert plot("roc -o a.tif") == plot("roc --size 88.9x76.2mm --dpi 200 -o a.tif") == 0
    with Image.open("a.tif") as image:
        assert (image.size, image.mode) == ((700, 600), "RGB")
        assert (image.info["compression"], image.info["dpi"]) == ("tiff_lzw", (200, 200))
    Image.new("RGB", (9, 9)).save("scan.tif")
    assert plot("roc -o scan.tif") == 2


@pytest.mark.parametrize(
    ("form", "type_3", "true_type"),
    [("pdf", b"/Type3", b"/FontFile2"), ("eps", b"/FontType 3", b"/FontType 42")],
)
def test_the_returned_figure_is_saved_with_no_type_3_font(form, type_3, true_type, caplog):
    before = dict(matplotlib.rcParams)
    cutline.evaluate(SICK, SCORES).plot("roc", lang="ko").figure.savefig(f"a.{form}")
    saved = Path(f"a.{form}").read_bytes()
    assert type_3 not in saved
    assert saved.count(true_type) == 2
    assert "transparency" not in caplog.text
    assert dict(matplotlib.rcParams) | {"backend": ""} == before | {"backend": ""}


def test_pages_of_a_users_own_pdf_follow_their_settings():
    figure = cutline.evaluate(SICK, SCORES).plot("roc").figure
    with PdfPages("a.pdf") as pages:
        pages.savefig(figure)
    assert b"/Type3" in Path("a.pdf").read_bytes()


def test_bands_without_transparency_look_as_they_do_with_it():
    figure = cutline.compare(SICK, dict(list(MODELS.items())[:2])).plot("roc").figure

    def pixels():
        figure.savefig(drawn := io.BytesIO(), format="raw")
        return np.frombuffer(drawn.getvalue(), np.uint8).astype(int)

    clear = pixels()
    with _flattened(figure):
        assert {each.get_facecolor()[3] for each in figure.axes[0].patches} == {1}
        assert (abs(pixels() - clear) > 4).mean() < 0.02
    assert (abs(pixels() - clear) > 4).mean() < 0.002


@pytest.mark.parametrize("kind", ["roc", "confusion", "slices"])
def test_text_is_legible_and_inside_a_single_column(kind):
    sites = np.array(["서울대학교병원 응급의학과", "A very long name of a teaching hospital"])
    models = {f"{name} with every laboratory value at entry": s for name, s in MODELS.items()}
    found = cutline.compare(SICK, models, threshold=0.4, by=sites[np.arange(120) % 2])
    found = found if kind != "confusion" else cutline.evaluate(SICK, SCORES, threshold=0.4)
    ax = found.plot(kind, size="85mm", title="A title that is far too long for one column " * 2)
    figure = ax.figure
    figure.canvas.draw()
    assert figure.get_figwidth() == pytest.approx(85 / 25.4)
    named = [ax.title, ax.xaxis.label, ax.yaxis.label, *ax.texts]
    named += ax.get_yticklabels() if kind != "roc" else []
    named += ax.get_legend().get_texts() if kind != "confusion" else []
    for text in named:
        assert figure.bbox.padded(1).count_contains(text.get_window_extent().corners()) == 4
    assert min(each.get_fontsize() for each in figure.findobj(Text)) >= 6
    assert ax.bbox.width > 0.45 * figure.bbox.width


def test_three_models_have_no_bands_unless_asked_and_differ_in_greyscale():
    three, one = cutline.compare(SICK, MODELS), cutline.evaluate(SICK, SCORES)
    ax = three.plot("roc")
    assert not ax.patches
    assert "95% band" not in legend(ax)
    assert len({str(line._unscaled_dash_pattern) for line in ax.lines[:3]}) == 3
    assert len(three.plot("roc", bands=True).patches) == 3
    for kind in ("roc", "pr", "gains", "thresholds", "net-benefit"):
        assert one.plot(kind).patches
        assert not one.plot(kind, bands=False).patches


def test_the_decision_curve_covers_the_stated_risks():
    ax = cutline.evaluate(SICK, SCORES, threshold=0.5).plot("net-benefit", risk_range=(0.1, 0.3))
    risks, benefits = ax.lines[0].get_data()
    assert (risks[0], risks[-1]) == (0.1, 0.3)
    flagged = SCORES >= 0.3
    assert benefits[-1] == pytest.approx((flagged & SICK).mean() - (flagged & ~SICK).mean() * 3 / 7)
    assert not any("Threshold" in each for each in legend(ax))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("roc --dpi 600 -o a.pdf", "no effect"),
        ("roc --dpi 0", "whole number"),
        ("roc --size 85", "inches"),
        ("roc --size big", "85mm"),
        ("roc --size 3x3cm", "legible"),
        ("roc --size 30x30 --dpi 2400", "too many"),
        ("roc --risk-range 0,0.3", "risk_range"),
        ("net-benefit --risk-range 0.3,0.1", "lowest and the highest"),
        ("net-benefit --risk-range 5,30", "under 1"),
        ("confusion --no-bands", "bands"),
    ],
)
def test_an_option_that_cannot_be_met_is_refused(words, cause, capsys):
    assert plot(words) == 2
    assert cause in " ".join(capsys.readouterr().err.split())
    assert [each.name for each in Path().iterdir()] == ["rows.csv"]


def test_a_size_is_refused_beside_a_users_own_axes():
    with pytest.raises(InputError, match="own figure"):
        cutline.evaluate(SICK, SCORES).plot("roc", pyplot.subplots()[1], size=3.5)

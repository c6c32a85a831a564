"""Hangul reaches every kind of picture file."""

import io
import re
import unicodedata

import matplotlib as mpl
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

import cutline
from cutline.render.plots import hangul_file

EVALUATION = cutline.evaluate([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9])


def saved(ending, settings=None, lang="ko", title=None):
    with mpl.rc_context({"pdf.compression": 0, **(settings or {})}):
        ax, file = (
            EVALUATION.plot("confusion", Figure().add_subplot(), lang=lang, title=title),
            io.BytesIO(),
        )
        ax.figure.savefig(file, format=ending)  # a missing glyph warns, which fails the test
    return file.getvalue()


def test_a_pdf_of_type_42_holds_truetype_outlines_and_the_text():
    pdf = saved("pdf", {"pdf.fonttype": 42}, title="곡선")
    assert re.search(rb"/BaseFont /[A-Z]{6}\+NanumGothic", pdf)
    # Viewers draw nothing from CFF outlines in a font that is declared as TrueType.
    assert b"OTTO" not in pdf
    assert pdf.count(b"glyf") == pdf.count(b"/FontFile2") == 2
    assert all(f"<{ord(syllable):04x}>".encode() in pdf.lower() for syllable in "곡선")


@pytest.mark.parametrize(
    ("ending", "settings"),
    [("pdf", {"pdf.fonttype": 3}), ("svg", {}), ("eps", {})],
)
def test_other_files_embed_the_glyphs(ending, settings):
    assert b"NanumGothic" in saved(ending, settings)


def test_postscript_of_type_42_defines_each_glyph_that_it_shows(caplog):
    eps = saved("eps", {"ps.fonttype": 42}, title="곡선").decode("latin-1")
    shown = set(re.findall(r"/(\S+) glyphshow", eps))
    assert {f"uni{ord(syllable):04X}" for syllable in "곡선"} <= shown
    assert shown <= set(re.findall(r"/(\S+) \d+ def", eps))
    assert "subset" not in caplog.text


def test_the_font_is_read_only_for_a_picture_with_hangul():
    def families(title):
        ax = EVALUATION.plot("roc", Figure().add_subplot(), title=title)
        return {family for text in ax.findobj(Text) for family in text.get_fontfamily()}

    assert families("Seoul") == {"sans-serif"}
    assert len(families("서울")) == 2


def test_the_installed_font_serves_where_nothing_can_be_cached(monkeypatch, tmp_path):
    monkeypatch.setattr(hangul_file, "get_cachedir", lambda: tmp_path / "absent")
    assert hangul_file.hangul_file.__wrapped__().endswith("NanumGothic.ttf")


def test_syllables_written_as_separate_letters_are_joined():
    assert saved("png", title=unicodedata.normalize("NFD", "서울")) == saved("png", title="서울")

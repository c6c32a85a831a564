"""The parts of the page, and its rendering as one HTML file."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from cutline.common.types import Label, PathLike
from cutline.data.writers.safe_files import FileKind, atomic_path, opening_bytes
from cutline.render.blocks import Block, Grid, Section
from cutline.render.chart import Chart
from cutline.render.html.figures import BarList, Figure, Place
from cutline.render.html.page_phrases import PAGE
from cutline.render.html.slider_texts import Slider
from cutline.render.markup import to_html
from cutline.render.summary_phrases import SUMMARY
from cutline.text.phrases import Phrasebook

_PHRASES = Phrasebook(SUMMARY | PAGE)
_OWN_HEAD = b'img-src data:">\n<link rel="icon" href="data:,">\n<title>'  # as in page.html
REPORT_FILE = FileKind("a report", (".html", ".htm"), lambda path: _OWN_HEAD in opening_bytes(path))


class Scoreboard(NamedTuple):
    """A confusion matrix beside the metrics, both of which follow the slider if there is one."""

    title: str
    metrics: Sequence[tuple[str, str]]  # the name and meaning for each row of `grid`
    grid: Grid
    labels: Sequence[Label]  # negative, positive
    slider: Slider | None


class Scoreboards(NamedTuple):
    """Those of several models, side by side and with the metrics explained once."""

    items: Sequence[Scoreboard]


class Gallery(NamedTuple):
    items: Sequence[Figure | BarList | Chart]  # a chart of bars needs no placing
    is_small: bool = False


class Page(NamedTuple):
    lang: str
    title: str
    subtitle: str
    lead: Sequence[Block]  # before the sliders' sentences
    notes: Sequence[Block]  # after them
    sliders: Sequence[Slider]
    opening: Sequence[Section]
    following: Sequence[Section]  # those that move with the sliders
    closing: Sequence[Section]
    verdict: Sequence[Block]  # the opening lines again, for a terminal
    inputs: Sequence[PathLike]
    lead_title: str = ""  # in place of "Verdict"
    only_as_reported: Sequence[Block] = ()  # the notes that go when a threshold is moved

    def html(self) -> str:
        tracks: list[Sequence[Place]] = []

        def track_number(track: Sequence[Place]) -> int:
            tracks.append(track)
            return len(tracks) - 1

        def data() -> Markup:
            sliders = [each.record() for each in self.sliders if each.steps]
            record = {"sliders": sliders, "tracks": tracks}
            text = json.dumps(record, ensure_ascii=False, separators=(",", ":"))
            # With no "<" left, nothing in the data can end its script element.
            return Markup(text.replace("<", "\\u003c"))

        def say(key: str, **values: object) -> str:
            return _PHRASES.say(key, self.lang, **values)

        template = _templates().get_template("page.html")
        return template.render(page=self, say=say, track_number=track_number, data=data)

    def write(self, path: PathLike) -> Path:
        html = self.html().encode(errors="backslashreplace")
        with atomic_path(path, REPORT_FILE, self.inputs) as draft:
            draft.write_bytes(html)
        return Path(path).expanduser()


@cache
def _templates() -> Environment:
    loader = PackageLoader("cutline.render.html")
    templates = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["kind"] = lambda part: type(part).__name__
    templates.filters["block"] = lambda block: Markup(to_html([block]))
    templates.globals["asset"] = lambda name: Markup(loader.get_source(templates, name)[0])
    return templates

"""A picture as a file, whose name gives its format."""

import re
from collections.abc import Iterable
from pathlib import Path

from cutline.common.errors import InputError
from cutline.common.types import PathLike
from cutline.data.writers.safe_files import FileKind, atomic_path, opening_bytes
from cutline.render.chart import Chart, Matrix
from cutline.render.plots.drawing import draw_alone
from cutline.render.plots.drawing_error_phrases import DRAWING_ERRORS
from cutline.render.plots.figure_size import USUAL_DPI, FigureSize, require_few_pixels
from cutline.render.plots.journal_figure import JournalFigure

_OF_PIXELS, _OF_OUTLINES = ("png", "tiff", "tif"), ("svg", "pdf", "eps")
# How matplotlib signs a PNG, an SVG, a PDF and an EPS. A photograph or a paper has none of these.
_SIGNATURE = re.compile(
    rb"Software\0Matplotlib|<dc:title>Matplotlib|^%PDF-1.4\n%\xac\xdc \xab\xba"
    rb"|%%Creator: Matplotlib"
)


def _is_plot(path: Path) -> bool:
    start = opening_bytes(path)
    if start.startswith(b"II*\0"):  # a compressed TIFF has its tags at the end
        with path.open("rb") as file:
            file.seek(max(path.stat().st_size - len(start), 0))
            return b"Matplotlib\0" in file.read()
    return bool(_SIGNATURE.search(start))


PLOT_FILE = FileKind("a plot", tuple(f".{form}" for form in _OF_PIXELS + _OF_OUTLINES), _is_plot)


def image_format(path: PathLike, size: FigureSize) -> str:
    form = Path(path).suffix.lower().removeprefix(".")
    if form not in _OF_PIXELS + _OF_OUTLINES:
        raise InputError(DRAWING_ERRORS.say("unknown_ending", path=path))
    if size.dpi and form in _OF_OUTLINES:
        raise InputError(DRAWING_ERRORS.say("no_pixels", path=path))
    return form


def save_picture(
    picture: Chart | Matrix, path: PathLike, inputs: Iterable[PathLike], size: FigureSize
) -> None:
    figure, form, dpi = JournalFigure(), image_format(path, size), size.dpi or USUAL_DPI
    draw_alone(picture, figure, size)
    if form in _OF_PIXELS:
        require_few_pixels(figure.get_figwidth(), figure.get_figheight(), dpi)
    # With no date in it, a PDF is the same each time.
    metadata = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}.get(form)
    edges = figure.bbox_inches if size.width else "tight"
    with atomic_path(path, PLOT_FILE, inputs) as draft:
        figure.savefig(draft, format=form, dpi=dpi, metadata=metadata, bbox_inches=edges)

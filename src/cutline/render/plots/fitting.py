"""Fitting a drawn picture to a stated size, by measuring its text and wrapping it anew."""

import warnings
from collections.abc import Sequence
from itertools import pairwise

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text

from cutline.common.errors import InputError
from cutline.render.chart import Chart, Matrix
from cutline.render.plots.drawing_error_phrases import DRAWING_ERRORS
from cutline.render.plots.figure_size import FigureSize
from cutline.render.plots.fonts import allow_hangul
from cutline.render.plots.legends import legend_across
from cutline.render.plots.wrapping import text_width, wrapped

_NARROW_INCHES, _NARROW_POINTS = 4.8, 8.5  # ticks and legends are then at 7 points
_LEAST_POINTS, _LEAST_LETTERS = 6, 8
_PAD, _LEAST_AXES = 0.05, 0.7  # in inches
_NAMES_SHARE = 0.36  # of the width, that the rows' names may take
_CELL_SHARE = 0.7  # of a cell's width, that its text may take


def font_points(size: FigureSize, usual: float) -> float:
    """Text is smaller in a single column, but is never scaled with the figure."""
    return min(usual, _NARROW_POINTS) if size.width and size.width < _NARROW_INCHES else usual


def fit(picture: Chart | Matrix, ax: Axes, figure: Figure, size: FigureSize) -> None:
    """With no height stated, the axes keep their usual shape and the text adds to it."""
    assert size.width is not None
    _lay_out(figure, 0)
    across, down = _inches(ax)
    if isinstance(picture, Chart) and picture.is_square and not picture.apart:
        down = across
    figure.set_size_inches(size.width, size.height or 2 * figure.get_figheight())
    for text in figure.findobj(Text):
        text.set_fontsize(max(float(text.get_fontsize()), _LEAST_POINTS))
    if picture.y.names:
        _wrap_names(ax, _NAMES_SHARE * figure.bbox.width)
    below = legend_across(ax, figure.bbox.width - 2 * _PAD * figure.dpi) / figure.dpi
    allow_hangul(ax)
    _wrap_headings(picture, ax, figure.bbox.width / 2, figure.bbox.height)
    for _ in range(3):  # wrapping moves the axes, which changes the room for wrapping
        _lay_out(figure, below)
        if size.height is None:
            now_across, now_down = _inches(ax)
            has_rows = isinstance(picture, Chart) and picture.y.names
            wanted = max(down * now_across / across, min(down, 1.5))
            wanted = max(down if has_rows else wanted, _height_of_names(picture, ax) / figure.dpi)
            figure.set_figheight(figure.get_figheight() + wanted - now_down)
            _lay_out(figure, below)
        _wrap_headings(picture, ax, *_room_around(ax, figure))
        _space_ticks(picture, ax)
    _lay_out(figure, below)
    if isinstance(picture, Matrix):
        _shrink(_cells(ax), _CELL_SHARE * ax.bbox.width / len(picture.x.names))
    if not _is_legible(picture, ax, figure):
        raise InputError(DRAWING_ERRORS.say("too_small" if size.height else "too_narrow"))


def _inches(ax: Axes) -> tuple[float, float]:
    return ax.bbox.width / ax.figure.dpi, ax.bbox.height / ax.figure.dpi


def _lay_out(figure: Figure, below: float) -> None:
    """`below` inches are kept free for the legend."""
    share = min(below / figure.get_figheight(), 0.9)
    figure.set_layout_engine("constrained", rect=(0, share, 1, 1 - share), w_pad=_PAD, h_pad=_PAD)
    engine = figure.get_layout_engine()
    assert engine is not None
    with warnings.catch_warnings():  # where there is no room, the size is refused instead
        warnings.filterwarnings("ignore", "constrained_layout not applied")
        engine.execute(figure)


def _room_around(ax: Axes, figure: Figure) -> tuple[float, float]:
    """The longest texts, in pixels, that can be centred on the axes: across, and down."""
    middle = ax.bbox.get_points().mean(0)
    across, down = (
        2 * (min(at, whole - at) - _PAD * figure.dpi)
        for at, whole in zip(middle, figure.bbox.size, strict=True)
    )
    return across, min(down, ax.bbox.height + 0.6 * figure.dpi)


def _wrap(text: Text, paragraphs: Sequence[str], room: float) -> None:
    letters = max(map(text_width, paragraphs), default=0)
    while True:
        text.set_text("\n".join(wrapped(each, max(letters, 1)) for each in paragraphs))
        box = text.get_window_extent()
        length = box.height if text.get_rotation() == 90 else box.width
        if length <= room or letters <= _LEAST_LETTERS:
            return
        letters = max(min(letters - 1, int(letters * room / length) + 2), _LEAST_LETTERS)


def _wrap_headings(picture: Chart | Matrix, ax: Axes, across: float, down: float) -> None:
    _wrap(ax.title, [picture.title], across)
    _wrap(ax.xaxis.label, [picture.x.label], across)
    _wrap(ax.yaxis.label, [picture.y.label], down)
    for notes in (each for each in ax.texts if each.get_gid() == "notes"):
        _wrap(notes, picture.notes, min(across, ax.bbox.width))
        points = notes.get_window_extent().height * 72 / ax.figure.dpi
        font = ax.title.get_fontproperties().copy()
        ax.set_title(ax.get_title(), pad=points + 9, fontproperties=font)


def _wrap_names(ax: Axes, room: float) -> None:
    labels = ax.get_yticklabels()
    for label in labels:
        if label.get_window_extent().width > room:
            _wrap(label, label.get_text().split("\n"), room)
    ax.set_yticklabels([label.get_text() for label in labels])


def _cells(ax: Axes) -> list[Text]:
    return [each for each in ax.texts if each.get_gid() != "notes"]


def _shrink(texts: Sequence[Text], room: float) -> None:
    widest = max([room, *(each.get_window_extent().width for each in texts)])
    for each in texts:
        each.set_fontsize(max(float(each.get_fontsize()) * room / widest, _LEAST_POINTS))


def _height_of_names(picture: Chart | Matrix, ax: Axes) -> float:
    labels = ax.get_yticklabels() if picture.y.names else []
    return 1.2 * len(labels) * max((each.get_window_extent().height for each in labels), default=0)


def _space_ticks(picture: Chart | Matrix, ax: Axes) -> None:
    """Crowded names are turned upright, and of crowded numbers every other is left out."""
    if not _collide(ax.get_xticklabels()):
        return
    if picture.x.names:
        for label in ax.get_xticklabels():
            label.set(rotation=90, ha="right", va="center", rotation_mode="anchor")
    else:
        low, high = sorted(ax.get_xlim())
        kept = [each for each in ax.get_xticklabels() if low <= each.get_position()[0] <= high][::2]
        ax.set_xticks([each.get_position()[0] for each in kept], [each.get_text() for each in kept])


def _collide(texts: Sequence[Text]) -> bool:
    """Whether any text runs into the next. Slanted ones pass each other."""
    boxes = [each.get_window_extent() for each in texts if not each.get_rotation() % 90]
    return any(a.overlaps(b) for a, b in pairwise(box for box in boxes if box.width))


def _is_legible(picture: Chart | Matrix, ax: Axes, figure: Figure) -> bool:
    drawn, page = figure.get_tightbbox(), figure.bbox_inches.padded(0.01)
    lines = [ax.get_xticklabels(), ax.get_yticklabels()]
    if isinstance(picture, Matrix):
        cells = _cells(ax)
        lines += [cells, cells[:: len(picture.x.names)]]
    return (
        page.count_contains(drawn.corners()) == 4
        and min(_inches(ax)) >= _LEAST_AXES
        and not any(map(_collide, lines))
        and not _runs_into_legend(ax)
    )


def _runs_into_legend(ax: Axes) -> bool:
    legend = ax.get_legend()
    top = legend.get_window_extent().y1 if legend and legend.get_texts() else 0
    return ax.xaxis.label.get_window_extent().y0 < top - 1

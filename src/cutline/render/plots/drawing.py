"""Drawing a chart on matplotlib's axes."""

from typing import Any, cast

import numpy as np
from matplotlib import rc_context, rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import XAxis, YAxis
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from cutline.common.errors import InputError
from cutline.render.chart import (
    COLOURS,
    GREY,
    MARGIN,
    REVIEW_COLOUR,
    SHADES,
    Axis,
    Chart,
    Marker,
    Matrix,
    Series,
)
from cutline.render.plots.bars import apart_inches, draw_apart, draw_bars
from cutline.render.plots.drawing_error_phrases import DRAWING_ERRORS
from cutline.render.plots.figure_size import FigureSize, Size, require_few_pixels
from cutline.render.plots.fitting import fit, font_points
from cutline.render.plots.fonts import allow_hangul, font, literal_style
from cutline.render.plots.journal_figure import JournalFigure
from cutline.render.plots.legends import draw_legend, legend_columns
from cutline.render.plots.wrapping import NAME_WIDTH, TITLE_WIDTH, line_count, text_width, wrapped
from cutline.render.ticks import ticks

_SHAPES = "osD^vP*X"
_INK, _GRID = "#222222", "#e8e8e8"
_HEAT = LinearSegmentedColormap.from_list("cutline", ["#f7fafc", "#8fc1e0", "#00517f"])
_MOST_NAMES, _MOST_ROWS = 50, 120  # that are labelled: of a matrix's classes, and of a chart's rows
_LINE_INCHES, _NOTE_POINTS, _NOTE_WIDTH = 0.16, 11, 90
_AS_USUAL = FigureSize()


def draw(
    picture: Chart | Matrix,
    ax: Axes | None = None,
    size: Size | None = None,
    dpi: int | None = None,
) -> Axes:
    """On the given axes, or on a new pyplot figure, which a notebook shows."""
    asked = FigureSize.parse(size, dpi)
    if ax is None:
        from matplotlib import pyplot

        figure = pyplot.figure(FigureClass=JournalFigure)
        try:
            return draw_alone(picture, cast(JournalFigure, figure), asked)
        except InputError:
            pyplot.close(figure)
            raise
    if not isinstance(ax, Axes):
        raise InputError(DRAWING_ERRORS.say("not_axes", kind=type(ax).__name__))
    if asked != _AS_USUAL:
        raise InputError(DRAWING_ERRORS.say("size_of_axes"))
    return _draw(picture, ax, is_alone=False)


def draw_alone(picture: Chart | Matrix, figure: JournalFigure, size: FigureSize) -> Axes:
    """Fill an empty figure."""
    figure.set_size_inches(_size(picture))
    figure.set_layout_engine("constrained")
    with rc_context({"font.size": font_points(size, rcParams["font.size"])}):
        ax = _draw(picture, figure.add_subplot(), is_alone=True)
        if size.width:
            fit(picture, ax, figure, size)
    if size.dpi:
        require_few_pixels(figure.get_figwidth(), figure.get_figheight(), size.dpi)
        figure.set_dpi(size.dpi)
        figure.stated_dpi = size.dpi
    return ax


def _size(picture: Chart | Matrix) -> tuple[float, float]:
    """The figure's width and height in inches, with room for names and the legend."""
    rows = min(len(picture.y.names), _MOST_NAMES if isinstance(picture, Matrix) else _MOST_ROWS)
    names = min(max(map(text_width, picture.y.names), default=0), NAME_WIDTH) * 0.075
    tallest = _LINE_INCHES * max((line_count(n, NAME_WIDTH) for n in picture.y.names), default=0)
    above = _LINE_INCHES * (len(picture.notes) + line_count(picture.title, TITLE_WIDTH) - 1)
    if isinstance(picture, Matrix):
        cell, columns = min(1.4, max(4 / rows, 0.5), 10 / rows), len(picture.x.names)
        if tallest > _LINE_INCHES:  # slanted names then need room to pass each other, and below
            cell, above = max(cell, min(1.5 * tallest, 14 / rows)), above + names
        return 1.2 + names + min(columns * cell, 14), 1.2 + above + rows * cell
    marked = [marker.label for marker in picture.markers if marker.is_defined]
    keys = {*(each.label for each in picture.series), *marked, picture.band_label} - {""}
    labels = list(map(wrapped, keys))
    lines = sum(label.count("\n") + 1 for label in labels)
    around = above + 0.2 * -(-lines // legend_columns(labels))
    if any(each.bars for each in picture.series):
        most = max(len(picture.bars_in(row)) for row in range(rows))
        return 5.0 + names, 1.2 + around + rows * max(0.1 + 0.17 * most, 0.42, tallest)
    around += apart_inches(picture)
    if rows:
        return 5.6 + names, 1.2 + around + rows * max(
            0.16 + 0.1 * len(picture.series), tallest + 0.06
        )
    if picture.is_wide:
        return 9.0, 3.2 + around
    return (5.2, 5.4 + around) if picture.is_square else (6.0, 4.1 + around)


def _draw(picture: Chart | Matrix, ax: Axes, is_alone: bool) -> Axes:
    if isinstance(picture, Matrix):
        _matrix(picture, ax)
    else:
        _chart(picture, ax, is_alone)
    _title(picture, ax)
    ax.set_xlabel(wrapped(picture.x.label), **literal_style())
    ax.set_ylabel(wrapped(picture.y.label), **literal_style())
    if isinstance(picture, Chart) and picture.apart:
        draw_apart(picture, ax)
    allow_hangul(ax)
    return ax


def _title(picture: Chart | Matrix, ax: Axes) -> None:
    """The title, with the notes between it and the axes. A second result adds to the notes."""
    drawn = next((text for text in ax.texts if text.get_gid() == "notes"), None)
    lines = drawn.get_text().split("\n") if drawn else []
    for note in picture.notes:
        lines += [line for line in wrapped(note, _NOTE_WIDTH).split("\n") if line not in lines]
    style = literal_style("large")
    if lines:
        place: dict[str, Any] = {"xycoords": "axes fraction", "textcoords": "offset points"}
        look = {"ha": "center", "va": "bottom", "gid": "notes", **literal_style("small")}
        drawn = drawn or ax.annotate("", (0.5, 1), (0, 4), **place, **look)
        drawn.set_text("\n".join(lines))
        style["pad"] = 9 + _NOTE_POINTS * len(lines)
    ax.set_title(wrapped(picture.title), loc="center", **style)


def _set_ticks(axis: Axis, side: XAxis | YAxis, most: int = _MOST_NAMES, **style: Any) -> None:
    marks = ticks(axis)
    marks = marks[:: -(-len(marks) // most)]
    labels = [wrapped(label, NAME_WIDTH) for _, label in marks]
    side.set_ticks([place for place, _ in marks], labels, **literal_style("small"), **style)
    side.set_ticks([], minor=True)


def _limits(axis: Axis) -> tuple[float, float]:
    low, high = axis.at_shares([-MARGIN, 1 + MARGIN]).tolist()
    return low, high


def _chart(chart: Chart, ax: Axes, is_alone: bool) -> None:
    ax.set_xscale("logit" if chart.x.is_logit else "log" if chart.x.is_log else "linear")
    ax.set_yscale("log" if chart.y.is_log else "linear")
    for axis, side in ((chart.x, ax.xaxis), (chart.y, ax.yaxis)):
        if axis.is_log or axis.is_logit or axis.names or axis.marks:
            _set_ticks(axis, side, _MOST_ROWS)
    # A second result on the same axes takes the next colours, and joins the legend.
    earlier, shift = getattr(ax.get_legend(), "_cutline_drawn", ([], 0))
    keys = [_series(_shifted(each, shift), ax) for each in chart.series]
    keys += [_marker(each, chart, ax, shift) for each in chart.markers if each.is_defined]
    if zone := chart.review_zone:
        shade = COLOURS[REVIEW_COLOUR]
        ax.axvspan(*chart.x.held(zone), color=shade, alpha=0.14, linewidth=0, zorder=0.6)
    keys += draw_bars(chart, ax)  # they replace the blank keys of the same labels
    if chart.band_label:
        keys.append(Patch(color=GREY, alpha=0.25, linewidth=0, label=chart.band_label))
    keys = list({key.get_label(): key for key in [*earlier, *keys] if key.get_label()}.values())
    used = len({each.colour for each in chart.series} - {None})
    ax.set(xlim=_limits(chart.x), ylim=_limits(chart.y), axisbelow=True)
    ax.tick_params(labelsize=font("small").get_size_in_points(), color=GREY)
    ax.grid(True, axis="x" if chart.y.names else "both", color=_GRID, linewidth=0.7)
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(GREY)
    for row in range(1, len(chart.y.names)):
        ax.axhline(row - 0.5, color=_GRID, linewidth=0.7, zorder=0)
    for row, tone in enumerate(chart.y.tones):
        if tone in SHADES:
            ax.axhspan(row - 0.5, row + 0.5, color=SHADES[tone], linewidth=0, zorder=0)
    draw_legend(keys, ax, is_alone, has_bars=any(each.bars for each in chart.series))
    vars(ax.get_legend()).update(_cutline_drawn=(keys, shift + used))


def _shifted(series: Series, shift: int) -> Series:
    if series.colour is None:
        return series
    return series._replace(colour=series.colour + shift, dash=series.dash + shift)


def _series(series: Series, ax: Axes) -> Artist:
    """Draw a series, and return its key for the legend."""
    paint, is_reference = series.paint, series.colour is None
    line: dict[str, Any] = {"color": paint, "linestyle": "none"}
    dots: dict[str, Any] = {}
    if series.band:
        ax.fill(*series.band, color=paint, alpha=0.12, linewidth=0)
    if series.is_band_alone:
        return Patch(color=paint, alpha=0.2, linewidth=0, label=series.label)
    if series.line:
        line["linewidth"] = 1.1 if is_reference or series.dots else 1.7
        line["linestyle"] = (0, series.pattern) if series.pattern else "-"
        ax.plot(*series.line, **line, zorder=2 if is_reference else 3, label=series.label)
    if series.whiskers:
        stroke: dict[str, Any] = {"linewidth": 1.1 * series.thickness, "linestyle": "-"}
        if not series.dots:  # the strokes are then the data, and must end where it does
            stroke["solid_capstyle"] = "butt"
            line |= stroke
        ax.plot(*series.whiskers, color=paint, zorder=3, **stroke)
    if series.dots:
        dots = {"marker": _SHAPES[(series.colour or 0) % len(_SHAPES)], "markersize": 4.5}
        ax.plot(*series.dots, color=paint, linestyle="none", zorder=4, **dots)
    return Line2D([], [], label=series.label, **line, **dots)


def _marker(marker: Marker, chart: Chart, ax: Axes, shift: int) -> Artist:
    """Draw an operating point, and return its key for the legend."""
    place = None if marker.colour is None else (marker.colour + shift) % len(COLOURS)
    style: dict[str, Any] = {"color": _INK if place is None else COLOURS[place], "zorder": 5}
    is_for_review = marker.handle == "review"
    if marker.x is not None and marker.y is not None:
        face = COLOURS[REVIEW_COLOUR] if is_for_review else "white"
        style |= {"marker": _SHAPES[place or 0], "markersize": 7, "linestyle": "none"}
        style |= {"markerfacecolor": face, "markeredgewidth": 1.8}
        ax.plot(chart.x.held([marker.x]), chart.y.held([marker.y]), clip_on=False, **style)
    elif marker.x is not None:
        style |= {"linewidth": 0.9, "linestyle": "--" if is_for_review else "-"}
        ax.axvline(float(chart.x.held(marker.x)), **style)
    elif marker.y is not None:
        style |= {"linewidth": 1.7}
        ax.axhline(float(chart.y.held(marker.y)), **style)
    if marker.colour is not None and len({each.model for each in chart.markers}) > 1:
        # One grey key in the legend stands for the markers of all models.
        style |= {"color": GREY, "marker": "" if marker.y is None else "o"}
    return Line2D([], [], label=marker.label, **style)


def _matrix(matrix: Matrix, ax: Axes) -> None:
    rows, columns = matrix.shares.shape
    edges = np.arange(columns + 1) - 0.5, np.arange(rows + 1) - 0.5
    gap = 2 if rows <= 20 else 0
    borders: dict[str, Any] = {"edgecolors": "white", "linewidth": gap, "rasterized": not gap}
    ax.pcolormesh(*edges, matrix.shares, cmap=_HEAT, vmin=0, vmax=1, **borders)
    for row, texts in enumerate(matrix.texts):
        for column, text in enumerate(texts):
            ink = "white" if matrix.shares[row, column] > 0.68 else _INK
            size = "medium" if columns <= 6 else "x-small"
            ax.text(column, row, text, ha="center", va="center", color=ink, **literal_style(size))
    for panel in range(1, matrix.panels):
        ax.axvline(panel * rows - 0.5, color="white", linewidth=10)
    is_crowded = max(map(text_width, matrix.x.names)) > (14 if rows == 2 else 44 / columns)
    slanted: dict[str, Any] = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}
    _set_ticks(matrix.x, ax.xaxis, **(slanted if is_crowded else {}))
    _set_ticks(matrix.y, ax.yaxis)
    ax.set(xlim=(-0.5, columns - 0.5), ylim=(rows - 0.5, -0.5))
    ax.grid(False)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)

"""A chart's legend, and where it goes."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.legend import Legend

from cutline.render.plots.fonts import allow_hangul, font
from cutline.render.plots.wrapping import text_width, wrapped

_LETTERS_PER_INCH = 16


def draw_legend(keys: list[Artist], ax: Axes, is_alone: bool, *, has_bars: bool) -> None:
    """Add the legend: below our own figure's axes, or else above any bars, or in a free corner."""
    labels = [wrapped(str(key.get_label())) for key in keys]
    place: dict[str, Any] = {"loc": "best", "framealpha": 0.85, "edgecolor": "none"}
    if is_alone:
        place = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "borderaxespad": 4.6}
        place |= {"ncols": legend_columns(labels), "frameon": False}
    elif has_bars and keys:
        letters = ax.bbox.width / ax.figure.dpi * _LETTERS_PER_INCH
        place |= {"loc": "upper right", "ncols": legend_columns(labels, letters)}
        _make_room_above(ax, -(-sum(each.count("\n") + 1 for each in labels) // place["ncols"]))
    _add_legend(ax, keys, labels, place)


def legend_across(ax: Axes, room: float) -> float:
    """Move the legend to the foot of the figure, no wider than `room`, and give its height.

    Both are in pixels.
    """
    keys, drawn = getattr(ax.get_legend(), "_cutline_drawn", ([], 0))
    if not keys:
        return 0
    place = {"loc": "lower center", "frameon": False, "borderaxespad": 0.3, "columnspacing": 1.2}
    place |= {"bbox_to_anchor": (0.5, 0), "bbox_transform": ax.figure.transFigure}
    whole = max(text_width(str(key.get_label())) for key in keys)
    attempts = [(columns, whole) for columns in range(min(len(keys), 4), 0, -1)]
    for columns, letters in [*attempts, *((1, n) for n in range(min(whole, 90) - 3, 8, -3))]:
        labels = [wrapped(str(key.get_label()), letters) for key in keys]
        legend = _add_legend(ax, keys, labels, place | {"ncols": columns})
        allow_hangul(legend)
        if legend.get_window_extent().width <= room:
            break
    legend.set_in_layout(False)
    vars(legend).update(_cutline_drawn=(keys, drawn))
    return legend.get_window_extent().y1


def _add_legend(ax: Axes, keys: list[Artist], labels: list[str], place: dict[str, Any]) -> Legend:
    # The labels are set afterwards, as older matplotlib drops those that begin with "_".
    legend = ax.legend(keys, ["-"] * len(keys), prop=font("small"), handlelength=2.6, **place)
    for text, label in zip(legend.get_texts(), labels, strict=True):
        text.set(text=label, parse_math=False, usetex=False)
    return legend


def _make_room_above(ax: Axes, lines: int) -> None:
    """Bars and their figures leave no corner free, so the axis grows by a legend's height."""
    points = font("small").get_size_in_points() * (1.6 * lines + 1)
    # A layout engine may yet shrink the axes a little.
    share = min(points / (0.9 * ax.bbox.height * 72 / ax.figure.dpi), 0.6)
    bottom, top = ax.get_ylim()
    ax.set_ylim(bottom, bottom + (top - bottom) / (1 - share))


def legend_columns(labels: list[str], letters: float = 74) -> int:
    """How many columns of the longest labels fit in the width of so many letters, up to four."""
    widths = np.cumsum(sorted((text_width(label) + 9 for label in labels), reverse=True))
    return int(np.clip(widths.searchsorted(letters), 1, 4))

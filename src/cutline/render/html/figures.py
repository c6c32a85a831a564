"""Charts placed for the page: SVG paths in a unit box, with text and dots as HTML around them.

Text then keeps its size at any width, and the page needs no plotting library.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from cutline.common.types import Array
from cutline.render.chart import MARGIN, Axis, Chart, Marker, Polyline, Series, colour_at
from cutline.render.html.slider_texts import Slider
from cutline.render.ticks import round_up, ticks

_BOX = 1000
_TOLERANCE = 1.0  # in the box's units: under half a pixel
_MOST_POINTS = 400

# Percent from the left and, for a dot, from the top. A level has only the second.
Place = tuple[float, ...] | None


class PlacedSeries(NamedTuple):
    """A series as SVG path data, and the places of its dots."""

    series: Series
    line: str
    band: str
    whiskers: str
    dots: Sequence[Place]


class PlacedMarker(NamedTuple):
    """A marker, and its place at each stop of its model's slider."""

    marker: Marker
    paint: str | None
    place: Place
    track: Sequence[Place]


class Figure(NamedTuple):
    chart: Chart
    x_ticks: Sequence[tuple[float, str]]
    y_ticks: Sequence[tuple[float, str]]
    strokes: Sequence[PlacedSeries]
    pins: Sequence[PlacedMarker]

    @property
    def zone_ends(self) -> list[PlacedMarker]:
        """The vertical lines for flags and for reviews, if a review zone lies between them."""
        return [pin for pin in self.pins if pin.marker.y is None and self.chart.review_zone]


class BarList(NamedTuple):
    title: str
    rows: Sequence[tuple[str, float, float, str]]  # label, percent start and width, and text


def _position(axis: Axis, values: ArrayLike) -> Array:
    """Where values lie across the box, from 0 to 1, allowing for the margin."""
    margin = 0 if axis.names else MARGIN  # named rows line up with their names
    shares: Array = (axis.shares(values).clip(-2, 3) + margin) / (1 + 2 * margin)
    return shares


def _points(chart: Chart, path: Polyline) -> Array:
    return np.column_stack([_position(chart.x, path.x), 1 - _position(chart.y, path.y)])


def simplified(points: Array) -> Array:
    """The line's points after Douglas-Peucker simplification, with all spans split at once."""
    keep = np.zeros(len(points), bool)
    keep[[0, -1]] = True
    while 2 <= len(kept := np.flatnonzero(keep)) < _MOST_POINTS:
        spans = (keep.cumsum() - 1).clip(0, len(kept) - 2)
        start = points[kept[spans]]
        chord, offset = points[kept[spans + 1]] - start, points - start
        along = (offset * chord).sum(1) / np.maximum((chord * chord).sum(1), 1e-12)
        gaps = np.hypot(*(offset - chord * along.clip(0, 1)[:, None]).T)
        worst = (gaps > _TOLERANCE) & (gaps == np.maximum.reduceat(gaps, kept[:-1])[spans])
        if not worst.any():
            break
        keep[np.flatnonzero(worst)[np.unique(spans[worst], return_index=True)[1]]] = True
    shaped: Array = points[keep]
    return shaped


def _path_data(chart: Chart, path: Polyline | None) -> str:
    """A line as the `d` attribute of an SVG path."""
    if path is None:
        return ""
    points, pieces = _points(chart, path) * _BOX, []
    for run in np.split(points, np.flatnonzero(np.isnan(points).any(1))):
        if len(run := run[~np.isnan(run).any(1)]) > 1:
            whole = simplified(run).round().astype(int)
            steps = " ".join(map(str, np.diff(whole, axis=0).ravel().tolist()))
            pieces.append(f"M{whole[0, 0]} {whole[0, 1]}l{steps}".replace(" -", "-"))
    return "".join(pieces)


def _places(chart: Chart, x: ArrayLike | None, y: ArrayLike | None) -> list[Place]:
    shares = [] if x is None else [_position(chart.x, chart.x.held(x))]
    shares += [] if y is None else [1 - _position(chart.y, chart.y.held(y))]
    percents = (np.column_stack(shares) * 100).round(1)
    known = (~np.isnan(percents).any(1)).tolist()
    return [tuple(each) if ok else None for each, ok in zip(percents.tolist(), known, strict=True)]


def _placed_marker(chart: Chart, marker: Marker, slider: Slider | None) -> PlacedMarker:
    paint = None if marker.colour is None else colour_at(marker.colour)
    if slider is None:
        (place,) = _places(chart, marker.x, marker.y)
        return PlacedMarker(marker, paint, place, ())
    figures = (slider.figures[name] for name in marker.follows)
    x, y = (None if each is None else next(figures) for each in (marker.x, marker.y))
    track = _places(chart, x, y)
    return PlacedMarker(marker, paint, track[slider.start_of(marker.handle)], track)


def chart_figure(chart: Chart, sliders: Mapping[int, Slider]) -> Figure:
    def marks(axis: Axis) -> list[tuple[float, str]]:
        return [(round(100 * float(_position(axis, at)), 2), label) for at, label in ticks(axis)]

    strokes = [
        PlacedSeries(
            each,
            _path_data(chart, each.line),
            _path_data(chart, each.band),
            _path_data(chart, each.whiskers),
            _places(chart, *each.dots) if each.dots else (),
        )
        for each in chart.series
    ]
    pins = [_placed_marker(chart, marker, sliders.get(marker.model)) for marker in chart.markers]
    return Figure(chart, marks(chart.x), marks(chart.y), strokes, pins)


def histogram(title: str, edges: Sequence[float], heights: Sequence[float]) -> Figure:
    outline = Polyline.of_bins(edges, heights)
    series, top = [Series("", outline, 0, 0, outline)], outline.y.max()
    x, y = Axis("", edges[0], edges[-1]), Axis("", 0, round_up(top or 1))
    made = chart_figure(Chart(title, x, y, series), {})
    return made._replace(x_ticks=made.x_ticks[:: 1 + (len(made.x_ticks) > 4)], y_ticks=())


def bar_list(
    title: str, labels: Sequence[str], amounts: Sequence[float], texts: Sequence[str]
) -> BarList:
    values = np.nan_to_num(amounts, posinf=0, neginf=0)
    low, high = values.min(initial=0), values.max(initial=0)
    scale = 100 / ((high - low) or 1)
    starts, widths = (np.minimum(values, 0) - low) * scale, np.abs(values) * scale
    rows = zip(labels, starts.round(1), widths.round(1), texts, strict=True)
    return BarList(title, list(rows))

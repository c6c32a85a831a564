"""Charts as plain data, which matplotlib and the HTML report both draw."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from cutline.common.types import Array
from cutline.render.blocks import Tone

# Okabe and Ito's colours, which every kind of colour vision tells apart. Dashes and shapes
# repeat the distinction for greyscale.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#222222", "#882255")
GREY = "#767676"
DASHES: tuple[tuple[float, ...], ...] = (
    (),
    (4, 1.6),
    (5, 1.2, 1, 1.2),
    (1.8, 1),
    (9, 2),
    (2.4, 2.8),
    (5, 1.2, 1, 1.2, 1, 1.2),
    (1.2, 1.8),
)
SHADES = {"bad": "#fbe3d2", "caution": "#fdf5df"}  # behind a named row of this tone
REVIEW_COLOUR = 4  # the place in `COLOURS` of what marks a review zone
DASHED, LONG_DASHED, DOTTED = 1, 4, 7
MARGIN = 0.015  # around the axes, so that a curve along an edge is not half hidden by it

# Which of a rule's thresholds something depends on: that for flags, that for reviews, or both.
Handle = Literal["flag", "review", "both"]


def colour_at(index: int) -> str:
    return COLOURS[index % len(COLOURS)]


class Axis(NamedTuple):
    label: str
    low: float = 0.0
    high: float = 1.0
    is_log: bool = False
    names: Sequence[str] = ()  # of categories, which lie at 0, 1, 2 and so on
    marks: Sequence[tuple[float, str]] = ()  # places and labels, in place of round numbers
    is_logit: bool = False
    tones: Sequence[Tone] = ()  # for each name, where some stand out

    def _stretched(self, values: ArrayLike) -> Array:
        points = np.asarray(values, float)
        with np.errstate(all="ignore"):
            if self.is_logit:
                points = np.log(points.clip(0)) - np.log((1 - points).clip(0))
            elif self.is_log:
                points = np.log(points.clip(0))
        return points

    def shares(self, values: ArrayLike) -> Array:
        """How far along the axis each value lies: from 0 to 1 where it is in view."""
        low, high = self._stretched([self.low, self.high])
        with np.errstate(all="ignore"):
            shares: Array = (self._stretched(values) - low) / (high - low)
        return shares

    def at_shares(self, shares: ArrayLike) -> Array:
        """The inverse of `shares`."""
        low, high = self._stretched([self.low, self.high])
        points: Array = low + np.asarray(shares, float) * (high - low)
        if self.is_logit:
            points = 1 / (1 + np.exp(-points))
        elif self.is_log:
            points = np.exp(points)
        return points

    def held(self, values: ArrayLike) -> Array:
        """The values, clipped to the range of the axis."""
        low, high = sorted((self.low, self.high))
        inside: Array = np.asarray(values, float).clip(low, high)
        return inside


class Polyline(NamedTuple):
    """Points in drawing order. A NaN breaks the line."""

    x: Array
    y: Array

    @classmethod
    def through(cls, x: object, y: object) -> "Polyline":
        return cls(*np.broadcast_arrays(np.asarray(x, float), np.asarray(y, float)))

    @classmethod
    def between(cls, first: "Polyline", second: "Polyline") -> "Polyline":
        """The outline of the region between two paths."""
        x, y = (np.concatenate([a, b[::-1]]) for a, b in zip(first, second, strict=True))
        known = ~(np.isnan(x) | np.isnan(y))
        return cls(x[known], y[known])

    @classmethod
    def of_bins(cls, edges: ArrayLike, heights: ArrayLike) -> "Polyline":
        """The outline of a histogram."""
        return cls.through(np.repeat(edges, 2), np.r_[0, np.repeat(heights, 2), 0])

    @classmethod
    def strokes(cls, starts: "Polyline", ends: "Polyline") -> "Polyline":
        """A separate line from each start to its end."""
        pairs = zip(starts, ends, strict=True)
        return cls(*(np.column_stack([a, b, np.full(len(a), np.nan)]).ravel() for a, b in pairs))


class Series(NamedTuple):
    label: str
    line: Polyline | None = None
    colour: int | None = None  # a place in `COLOURS`; None for a grey line of reference
    dash: int = 0
    band: Polyline | None = None
    dots: Polyline | None = None
    whiskers: Polyline | None = None
    bars: Sequence[tuple[float, str] | None] = ()  # for each named row, a length and its text
    thickness: float = 1  # of the whiskers, as a multiple of the usual

    @property
    def is_band_alone(self) -> bool:
        return bool(self.band) and not (self.line or self.dots or self.whiskers)

    @property
    def paint(self) -> str:
        return GREY if self.colour is None else colour_at(self.colour)

    @property
    def pattern(self) -> tuple[float, ...]:
        return DASHES[self.dash % len(DASHES)]


class Marker(NamedTuple):
    """A model's operating point: a dot, or with no `y` a vertical line, or with no `x` a level."""

    model: int
    follows: tuple[str, ...]  # the figure that gives each of x and y that it has
    x: float | None
    y: float | None = None
    colour: int | None = None
    label: str = ""
    handle: Handle = "flag"

    @property
    def is_defined(self) -> bool:
        return self.x == self.x and self.y == self.y


class Chart(NamedTuple):
    title: str
    x: Axis
    y: Axis
    series: Sequence[Series]
    markers: Sequence[Marker] = ()
    band_label: str = ""
    caption: str = ""  # how to read it, for the report
    is_square: bool = False
    apart: "Chart | None" = None  # bars for what has no place on the x axis, such as gaps
    notes: Sequence[str] = ()  # what the picture must not be read without
    is_wide: bool = False  # a strip across the page, as for a timeline

    @property
    def review_zone(self) -> tuple[float, float] | None:
        """What is shaded: from the vertical line for flags to that for reviews."""
        upright = {each.handle: each.x for each in self.markers if each.y is None}
        flag, review = upright.get("flag"), upright.get("review")
        return None if flag is None or review is None or flag != flag else (flag, review)

    def bars_in(self, row: int) -> list[tuple[Series, float, str]]:
        """The series, length and text of each bar in a named row."""
        return [(each, *bar) for each in self.series if each.bars and (bar := each.bars[row])]


class Matrix(NamedTuple):
    """Counts, with true classes down and predictions across."""

    title: str
    x: Axis
    y: Axis
    shares: Array  # of each true class
    texts: Sequence[Sequence[str]]  # empty where the cells are too many to label
    panels: int = 1  # matrices side by side
    notes: Sequence[str] = ()

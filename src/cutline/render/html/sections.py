"""What a caller can add to a report. All text is plain, and the page escapes it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cutline.render.blocks import Block


class Histogram(NamedTuple):
    """A small histogram. Several series, such as one for each class, are overlaid."""

    title: str
    edges: Sequence[float]  # ascending, and one more than the heights of a series
    series: Mapping[str, Sequence[float]]  # heights by name; a lone series may be named ""


class Bars(NamedTuple):
    """A small list of horizontal bars, such as a column's levels or the features' importances."""

    title: str
    labels: Sequence[str]
    values: Sequence[float]
    texts: Sequence[str] | None = None  # shown beside the bars; by default, the values


class ExtraSection(NamedTuple):
    """Shown after the verdict and the findings."""

    title: str
    blocks: Sequence[Block] = ()
    panels: Sequence[Histogram | Bars] = ()

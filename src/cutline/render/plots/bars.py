"""Drawing a chart's bars, each with its figure beside it."""

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.transforms import ScaledTranslation, blended_transform_factory

from cutline.render.chart import Chart
from cutline.render.plots.fonts import literal_style
from cutline.render.plots.wrapping import NAME_WIDTH, wrapped

_FILLED = 0.8  # the share of a row's height that its bars take
_INCHES_PER_BAR, _INCHES_BETWEEN = 0.18, 0.1


def draw_bars(chart: Chart, ax: Axes) -> list[Artist]:
    """Draw the bars, if there are any, and return their keys for the legend."""
    rows = [chart.bars_in(row) for row in range(len(chart.y.names))]
    for row, bars in enumerate(rows):
        height = _FILLED / max(2, *map(len, rows))
        for place, (series, length, text) in enumerate(bars):
            y = row + (place - (len(bars) - 1) / 2) * height
            ax.barh(y, length, height * 0.92, color=series.paint, linewidth=0)
            ax.text(length, y, f" {text}", va="center_baseline", **literal_style("x-small"))
    return [Patch(color=each.paint, label=each.label) for each in chart.series if each.bars]


def apart_inches(chart: Chart) -> float:
    """The height of the bars that stand apart from the chart."""
    if chart.apart is None:
        return 0
    return _INCHES_PER_BAR * len(chart.apart.y.names) * max(len(chart.apart.series), 2)


def draw_apart(chart: Chart, ax: Axes) -> None:
    """Draw those bars on a scale of their own, in a strip between the axes and their title."""
    assert chart.apart is not None
    height, names = apart_inches(chart), chart.apart.y.names
    # The strip lies a third of the way in, which leaves its names room above the axes.
    # Its height is in inches, so that it keeps room for its text whatever the size of the axes.
    above = ax.figure.dpi_scale_trans + ScaledTranslation(0, 1, ax.transAxes)  # type: ignore[arg-type]
    frame = blended_transform_factory(ax.transAxes, above)
    strip = ax.inset_axes((0.35, _INCHES_BETWEEN, 0.65, height), transform=frame)
    draw_bars(chart.apart, strip)
    labels = [wrapped(name, NAME_WIDTH) for name in names]
    strip.set_yticks(range(len(names)), labels, **literal_style("small"))
    strip.set(xticks=[], xlim=(0, chart.apart.x.high), ylim=(len(names) - 0.5, -0.5))
    strip.tick_params(length=0)
    strip.spines[["top", "right", "bottom"]].set_visible(False)
    ax.set_title(
        ax.get_title(), y=1, pad=72 * (height + 2 * _INCHES_BETWEEN), **literal_style("large")
    )

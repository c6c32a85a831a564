"""The calibration plot: groups of cases, the smooth curve, and the spread of the risks below."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cutline.analyses.calibration.calibration import Calibration, is_grade
from cutline.analyses.calibration.calibration_phrases import CALIBRATION
from cutline.analyses.shared.chart_context import ChartContext, reference_line
from cutline.analyses.shared.table import Table
from cutline.common.types import Array, Record
from cutline.ranking.sample import Sample
from cutline.render.chart import COLOURS, Axis, Chart, Polyline, Series
from cutline.render.ticks import round_up, ticks
from cutline.text.names import key_label, key_value
from cutline.uncertainty.calibration_curve import fine_bins
from cutline.uncertainty.calibration_line import factors_of

_STRIP = 0.2  # the room under the plot for the risks, as a share of its height
_ROOM_FOR_A_NAME = 0.06  # of the x axis, between two grades
_LONGEST_NAME = 4
_BARS, _POINTS = 50, 120


class _Drawn(NamedTuple):
    label: str
    fit: Calibration


def calibration(context: ChartContext, bins: int = 10, strategy: str | None = None) -> Chart:
    """One model with `by` is drawn slice by slice."""
    models = context.scored("calibration")
    is_rare = all(model.is_rare for model in models)
    if strategy is None:
        # With rare positives, one decile would hold every score that is ever acted on.
        is_bold = all(model.setting.chances(model.bins.high)[0][-1] > 0.5 for model in models)
        strategy = "uniform" if is_rare and is_bold else "quantile"
    named, title = [(context.label(m), m.card.sample) for m in models], context.title("calibration")
    grades: list[tuple[float, str]] = []
    if context.is_single and context.grouping:
        parts = _parts(context)
        title = CALIBRATION.say("chart.by", context.lang, columns=list(parts[0][0]))
        if all(is_grade(part) for _, part in parts):  # they are the dots of one series
            grades, bins, strategy = _grade_marks(parts, context.lang), 1000, "quantile"
        else:
            named, title = _largest(parts, title, context.lang)
        context = context.with_bands(context.has_bands_for(len(named)))
    drawn = [_Drawn(label, Calibration(sample, bins, strategy)) for label, sample in named]
    x, y = _axes(context, [each.fit.table for each in drawn], is_rare and strategy == "quantile")
    series = [_series(context, each, place, len(drawn), x, y) for place, each in enumerate(drawn)]
    series.append(reference_line(context.say("ideal"), [x.low, x.high], [x.low, x.high]))
    samples = [each.fit._sample for each in drawn]
    series += _by_outcome(context, samples[0], x, y) if len(drawn) == 1 else _each(samples, x, y)
    caption = context.say("calibration.caption", confidence=context.setting.confidence)
    y = y._replace(low=float(y.at_shares(-_STRIP)), marks=_marks(y))
    places = x.shares([at for at, _ in grades])
    if ((places >= 0) & (places <= 1)).all() and (np.diff(places) >= _ROOM_FOR_A_NAME).all():
        x = x._replace(marks=grades)
    has_band = any(each.band for each in series[: len(drawn)])
    band = context.band_label if has_band else ""
    return Chart(title, x, y, series, band_label=band, caption=caption, is_square=True)


def _parts(context: ChartContext) -> list[tuple[Record, Sample]]:
    assert context.grouping is not None
    samples = context.models[0].card.sample.parts(context.grouping)
    return [(k, s) for k, s in zip(context.grouping.keys, samples, strict=True) if s.ranking.size]


def _grade_marks(parts: Sequence[tuple[Record, Sample]], lang: str) -> list[tuple[float, str]]:
    """Each grade's probability and name, or none where the names would not fit under the axis."""
    marks = sorted(
        (
            float(part.setting.chances(part.ranking.grid.low)[0][0]),
            " ".join(key_value(value, lang) for value in key.values()),
        )
        for key, part in parts
    )
    return marks if all(len(name) <= _LONGEST_NAME for _, name in marks) else []


def _largest(
    parts: Sequence[tuple[Record, Sample]], title: str, lang: str
) -> tuple[list[tuple[str, Sample]], str]:
    sizes = np.array([part.ranking.size for _, part in parts])
    largest = np.sort(np.argsort(-sizes, kind="stable")[: len(COLOURS)]).tolist()
    if len(largest) < len(parts):
        title = CALIBRATION.say("chart.largest", lang, title=title, shown=len(largest))
    return [(key_label(parts[at][0], lang), parts[at][1]) for at in largest], title


def _axes(context: ChartContext, tables: Sequence[Table], may_be_log: bool) -> tuple[Axis, Axis]:
    predicted = np.concatenate([table["predicted"] for table in tables])
    top = max(predicted.max(), *(table["observed_high"].max() for table in tables))
    x = Axis(context.say("predicted"), 0, 1 if top > 0.6 else round_up(top))
    y = x._replace(label=context.say("observed"))
    if may_be_log and predicted.min() > 0:
        floor = min(max(predicted.min() / 2, 1e-7), x.high / 30)
        x, y = (context.logarithmic(a.label, floor, a.high) for a in (x, y))
    return x, y


def _marks(y: Axis) -> list[tuple[float, str]]:
    """None lies in the strip, and on an even axis all have the same decimals."""
    marks = ticks(y)
    places = max(len(label.partition(".")[2]) for _, label in marks)
    return marks if y.is_log else [(at, f"{at:.{places}f}") for at, _ in marks]


def _series(
    context: ChartContext, drawn: _Drawn, place: int, among: int, x: Axis, y: Axis
) -> Series:
    """Several curves go without their groups' dots, which would hide them."""
    table, smooth = drawn.fit.table, drawn.fit._smooth
    across, observed = x.held(table["predicted"]), table["observed"]
    # A bin with no positives has no place on a logarithmic axis, and shows its interval alone.
    dots = Polyline(across, np.where(observed < y.low, np.nan, observed))
    ends = (Polyline(across, y.held(table[f"observed_{end}"])) for end in ("low", "high"))
    whiskers = Polyline.strokes(*ends) if context.has_bands else None
    if smooth is None:
        return Series(drawn.label, None, place, place, None, dots, whiskers)
    first, last = x.shares(x.held(drawn.fit.curve["predicted"][[0, -1]]))
    risks = x.at_shares(np.linspace(first, last, _POINTS)).clip(1e-300, 1 - 1e-16)
    log_odds = np.log(risks) - np.log1p(-risks)
    fitted = smooth.at(log_odds)
    line = Polyline(risks, np.where(fitted < y.low, np.nan, fitted))
    bounds = smooth.band(log_odds, context.setting.confidence)
    band = (
        Polyline.between(*(Polyline(risks, y.held(b)) for b in bounds))
        if context.has_bands
        else None
    )
    if among > 1:
        return Series(drawn.label, line, place, place, band)
    return Series(drawn.label, line, place, place, band, dots, whiskers)


def _histograms(sample: Sample, x: Axis) -> Array:
    """Each class's mass in equal steps along the axis: shape (2, bars)."""
    bins = fine_bins(sample)
    risks = bins.sums["chance"].sum(0) / bins.mass.sum(0)
    seen = risks <= x.high
    places = (x.shares(x.held(risks[seen])) * _BARS).astype(int).clip(0, _BARS - 1)
    mass = bins.mass[:, seen] * factors_of(sample)[:, None]
    return np.array([np.bincount(places, each, _BARS) for each in mass])


def _outline(heights: Array, base: float, room: float, x: Axis, y: Axis) -> Polyline:
    """`base` and `room` are shares of the y axis."""
    shape = Polyline.of_bins(np.linspace(0, 1, _BARS + 1), heights / (heights.max() or 1))
    return Polyline(x.at_shares(shape.x), y.at_shares(base + room * shape.y))


def _by_outcome(context: ChartContext, sample: Sample, x: Axis, y: Axis) -> list[Series]:
    """Positives above a line and negatives below it, each class at its own scale."""
    series = []
    for name, heights, way, colour in zip(
        ("positives", "negatives"), _histograms(sample, x), (1, -1), (1, None), strict=True
    ):
        outline = _outline(heights, -0.55 * _STRIP, way * 0.42 * _STRIP, x, y)
        label = CALIBRATION.say(f"chart.{name}", context.lang)
        series.append(Series(label, outline, colour))
    return series


def _each(samples: Sequence[Sample], x: Axis, y: Axis) -> list[Series]:
    """Each curve's rows, whatever their outcome, in its own colour."""
    return [
        Series("", _outline(_histograms(each, x).sum(0), -_STRIP, 0.85 * _STRIP, x, y), place)
        for place, each in enumerate(samples)
    ]

"""A monitor's figures as charts over its periods, with the alarms shaded."""

from collections.abc import Callable, Collection, Sequence

import numpy as np

from cutline.analyses.monitor.parts.projection import ASSUMPTIONS
from cutline.analyses.monitor.parts.score_shift import MATTERS
from cutline.analyses.monitor.showing.monitor_phrases import MONITOR
from cutline.common.types import Array, Record
from cutline.render.chart import DASHED, DOTTED, Axis, Chart, Polyline, Series
from cutline.render.ticks import ticks
from cutline.text.formats import percent
from cutline.text.names import metric_label

_BLUE, _ORANGE, _GREEN, _BLACK = 0, 1, 2, 6
_MOST_WITH_DOTS = 60
_MOST_MARKS = 3  # dates that fit side by side on a phone


class Timeline:
    def __init__(self, record: Record, lang: str) -> None:
        self.record, self.periods, self.lang = record, record["periods"], lang
        self.x = np.arange(len(self.periods), dtype=float)
        self.usual = record["reference"]["figures"] if record["reference"] else {}
        self.is_of_classes = record["rule"].get("kind") == "classes"

    def say(self, key: str) -> str:
        return MONITOR.say(key, self.lang)

    def charts(self) -> dict[str, Chart]:
        """By name, those that have something to show."""
        found = {name: self._metric(name) for name in self.record["metrics"]}
        found |= {name: self._rate(name) for name in ["flag_rate"] * (not self.is_of_classes)}
        found |= {"review_rate": self._rate("review_rate"), "psi": self._psi()}
        found |= {"calibration": self._calibration(), "load": self._load(), "rows": self._rows()}
        return {name: chart for name, chart in found.items() if chart}

    def _column(self, *path: str) -> Array:
        def value(found: Record | None) -> object:
            for key in path:
                found = found.get(key) if found else None
            return found

        values = np.array([value(each) for each in self.periods], float)
        return np.where(np.isfinite(values), values, np.nan)

    def _line(self, key: str, values: Array, colour: int | None, dash: int = 0) -> Series:
        """A period between two gaps would draw nothing, so it is a level stroke."""
        known = np.r_[False, ~np.isnan(values), False]
        is_alone = known[1:-1] & ~known[:-2] & ~known[2:]
        x = self.x[:, None] + np.outer(is_alone, [-0.3, 0.3])
        line = Polyline(x.ravel(), values.repeat(2))
        return Series(self.say(key) if key else "", line, colour, dash)

    def _level(self, key: str, value: float | None, colour: int | None, dash: int) -> list[Series]:
        if value is None or not np.isfinite(value):
            return []
        return [
            Series(self.say(key), Polyline.through([-0.5, len(self.x) - 0.5], value), colour, dash)
        ]

    def _band(self, low: Array, high: Array) -> Polyline:
        """One outline for each run of periods that have bounds."""
        (known,) = (~np.isnan(low + high)).nonzero()
        outlines = []
        for run in np.split(known, (np.diff(known) > 1).nonzero()[0] + 1) if len(known) else ():
            at, x = np.r_[run[0], run, run[-1]], np.r_[run[0] - 0.5, run, run[-1] + 0.5]
            outline = Polyline.between(Polyline(x, low[at]), Polyline(x, high[at]))
            outlines.append(np.c_[outline, [np.nan, np.nan]])
        return Polyline(*np.concatenate(outlines or [np.empty((2, 0))], 1))

    def _metric(self, name: str) -> Chart | None:
        value, low, high = (self._column("observed", name, n) for n in ("value", "low", "high"))
        series = []
        if not np.isnan(value).all() and len(self.x) <= _MOST_WITH_DOTS:
            whiskers = Polyline.strokes(Polyline(self.x, low), Polyline(self.x, high))
            dots = Polyline(self.x, value)
            series.append(Series(self.say("observed"), None, _BLUE, dots=dots, whiskers=whiskers))
        elif not np.isnan(value).all():
            series.append(self._line("observed", value, _BLUE)._replace(band=self._band(low, high)))
        # Over many periods, projections would hide what was observed.
        is_hidden = ~np.isnan(value) & (len(self.x) > _MOST_WITH_DOTS)
        low, high = (self._column("projected", name, end) for end in ("low", "high"))
        low[is_hidden] = np.nan
        if not np.isnan(low).all():
            for key, dash in zip(ASSUMPTIONS, (0, DASHED), strict=True):
                values = np.where(is_hidden, np.nan, self._column("projected", name, key))
                series += [self._line(key, values, _GREEN, dash)] * (not np.isnan(values).all())
            series.append(
                Series(self.say("projected_range"), None, _GREEN, band=self._band(low, high))
            )
        title = metric_label(name, self.lang)
        guides = self._guides(name)
        return self._chart(title, series, guides, lambda alarm: alarm.get("metric") == name)

    def _guides(self, name: str) -> list[Series]:
        guides = self._level("reference", self.usual.get(name), None, DOTTED)
        for text in dict.fromkeys(each["requirement"] for each in self.record["requirements"]):
            metric, _, target = text.split(" ")[:3]
            if metric == name and target != "baseline":
                guides += self._level("required", float(target), _BLACK, DASHED)
        return guides

    def _rate(self, name: str) -> Chart | None:
        def is_about(alarm: Record) -> bool:
            return name in (alarm.get("metric"), alarm["code"].removesuffix("_changed"))

        series = [self._line("", self._column(name), _BLUE)]
        title = metric_label(name, self.lang)
        return _in_percent(self._chart(title, series, self._guides(name), is_about, from_zero=True))

    def _psi(self) -> Chart | None:
        noise = self._column("psi_noise")
        series = [self._line("psi", self._column("psi"), _BLUE)]
        guides = [
            self._line("noise", noise, None, DOTTED),
            self._line("matters", noise + MATTERS, _BLACK, DASHED),
        ]
        about = _with_code("scores_shifted", "scores_off_scale", "class_share_changed")
        return self._chart(self.say("chart.psi"), series, guides, about, from_zero=True)

    def _calibration(self) -> Chart | None:
        seen = "right_share" if self.is_of_classes else "positive_share"
        series = [
            self._line(seen, self._column("calibration", "positive_share"), _BLUE),
            self._line("mean_score", self._column("calibration", "mean_score"), _GREEN, DASHED),
        ]
        about = _with_code("calibration_shifted")
        return self._chart(self.say("chart.calibration"), series, [], about)

    def _load(self) -> Chart | None:
        series = [self._line("", self._column("load"), _BLUE)]
        guides = self._level("capacity", self.record["capacity"], _BLACK, DASHED)
        about = _with_code("over_capacity")
        return self._chart(self.say("chart.load"), series, guides, about, from_zero=True)

    def _rows(self) -> Chart | None:
        rows, missing = self._column("rows"), self._column("missing")
        labelled = np.nan_to_num(self._column("label_coverage")) * (rows - missing).clip(0)
        series = [self._line("all_rows", rows, _BLUE)]
        series += [self._line("labelled_rows", labelled, _GREEN, DASHED)] * bool(labelled.any())
        series += [self._line("unscored_rows", missing, _ORANGE, 2)] * bool(missing.any())
        about = _with_code("scores_missing", "groups_unknown")
        return self._chart(self.say("chart.rows"), series, [], about, from_zero=True)

    def _chart(
        self,
        title: str,
        series: Sequence[Series],
        guides: Sequence[Series],
        is_about: Callable[[Record], bool],
        from_zero: bool = False,
    ) -> Chart | None:
        if not len(_heights(series)):
            return None
        y = _y_axis(series, guides, from_zero)
        places = {each["key"]: place for place, each in enumerate(self.periods)}
        shaded = np.full(len(self.x), np.nan)
        for alarm in filter(is_about, self.record["alarms"]):
            shaded[places[alarm["since"]] : places.get(alarm["until"], len(self.x)) + 1] = 0
        band = self._band(shaded + y.low, shaded + y.high)
        alarms = [Series(self.say("in_alarm"), None, _ORANGE, band=band)] * bool(len(band.x))
        marked = np.unique(np.linspace(0, len(self.x) - 1, _MOST_MARKS).round().astype(int))
        marks = [(float(at), str(self.periods[at]["key"])) for at in marked]
        x = Axis("", -0.5, len(self.x) - 0.5, marks=marks)
        return Chart(title, x, y, [*series, *guides, *alarms], is_wide=True)


def _in_percent(chart: Chart | None) -> Chart | None:
    """As the table gives rates."""
    if chart is None:
        return None
    return chart._replace(y=chart.y._replace(marks=[(at, percent(at)) for at, _ in chart.y.marks]))


def _with_code(*codes: str) -> Callable[[Record], bool]:
    return lambda alarm: alarm["code"] in codes


def _heights(series: Collection[Series], parts: Sequence[str] = ("line", "dots")) -> Array:
    paths = [path.y for each in series for part in parts if (path := getattr(each, part))]
    heights = np.concatenate([np.empty(0), *paths])
    known: Array = heights[~np.isnan(heights)]
    return known


def _y_axis(series: Sequence[Series], guides: Sequence[Series], from_zero: bool) -> Axis:
    """It holds every value. The wide interval of one thin period does not stretch it."""
    heights = np.r_[_heights([*series, *guides]), [0.0] * from_zero]
    if len(bounds := _heights(series, ("band", "whiskers"))):
        heights = np.r_[heights, np.quantile(bounds, [0.02, 0.98])]
    low, high = float(heights.min()), float(heights.max())
    room = 0.08 * (high - low) or 0.05 * abs(high) or 0.5
    bottom, top = low - room, high + room
    axis = Axis("", max(bottom, 0) if low >= 0 else bottom, 1 if high <= 1 < top else top)
    return axis._replace(marks=[(at, _short(at, label)) for at, label in ticks(axis)])


def _short(value: float, label: str) -> str:
    """Millions would not fit beside the axis."""
    return f"{value / 1e6:g}M" if abs(value) >= 1e6 else label

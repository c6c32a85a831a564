"""A profile's distributions as charts, which a plot and the page share."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from cutline.common.errors import InputError
from cutline.common.types import Array, Record
from cutline.data.labels import class_matcher
from cutline.data.option_values import as_names
from cutline.render.chart import COLOURS, Axis, Chart, Polyline, Series
from cutline.render.terminal import printable
from cutline.render.ticks import round_up, tick_label, ticks
from cutline.training.profile_bins import Bins
from cutline.training.profile_distributions import CYCLES, Distribution, Part
from cutline.training.profile_error_phrases import PROFILE_ERRORS
from cutline.training.profile_phrases import PROFILE

_MOST_SHADED = 3  # with more classes, the shading under their outlines turns to mud
_MOST_CLASS_BARS = 30
_LONGEST_TARGET = 20  # a longer name is not repeated in every key of the legend
_LONGEST_LEVEL = 80
_LETTERS_ALONG = 34  # how many fit under the narrowest figure
_ROOM_FOR_TEXT = 1.1  # beyond the longest bar


class _Group(NamedTuple):
    """One colour: a class, or several small ones together."""

    label: str
    members: list[int]
    colour: int


class ProfileCharts:
    def __init__(self, overview: Record, lang: str, chosen: object = None) -> None:
        self.lang, self.target = lang, overview["target"]
        self.classes = [each["class"] for each in overview["classes"]]
        self.totals = np.array([each["rows"] for each in overview["classes"]] or [overview["rows"]])
        self.chosen = None if chosen is None else self._places(chosen)
        self.groups = self._groups()

    def say(self, key: str, **values: object) -> str:
        return PROFILE.say(key, self.lang, **values)

    def _places(self, chosen: Any) -> list[int]:
        if not self.classes:
            raise InputError(PROFILE_ERRORS.say("classes_without_target"))
        key = class_matcher(self.classes)
        known = {str(key(label)): place for place, label in enumerate(self.classes)}
        is_one = not isinstance(chosen, Iterable) or (isinstance(chosen, str) and chosen in known)
        places = []
        for label in [chosen] if is_one else as_names(chosen):
            name = str(key(label if np.isscalar(label) else str(label)))
            if name not in known:
                values = {"label": label, "classes": self.classes}
                raise InputError(PROFILE_ERRORS.say("unknown_class", **values))
            places.append(known[name])
        if not 1 <= len(set(places)) == len(places) <= len(COLOURS):
            raise InputError(PROFILE_ERRORS.say("class_count", most=len(COLOURS)))
        return places

    def _groups(self) -> list[_Group]:
        if not self.classes:
            return [_Group("", [0], 0)]
        places, rest = self.chosen or list(range(len(self.classes))), []
        if len(places) > len(COLOURS):
            by_size = np.argsort(-self.totals, kind="stable").tolist()
            places, rest = sorted(by_size[: len(COLOURS) - 1]), by_size[len(COLOURS) - 1 :]
        prefix = f"{self.target} = " if len(self.target) <= _LONGEST_TARGET else ""
        names = [(f"{prefix}{self.classes[place]}", [place]) for place in places]
        names += [(self.say("other_classes", classes=len(rest)), rest)] * bool(rest)
        return [
            _Group(
                f"{_one_line(name)} ({self._rows(self.totals[members].sum())})",
                members,
                # Of two classes the positive one is blue, as in the plot of scores.
                1 - members[0] if len(self.classes) == 2 else place,
            )
            for place, (name, members) in enumerate(names)
        ]

    def _rows(self, amount: int) -> str:
        return self.say("row" if amount == 1 else "rows", rows=int(amount))

    def balance(self) -> Chart:
        """Each class's share of the rows, in the colour that it has in every other chart."""
        colours = {group.members[0]: group.colour for group in self.groups if not group.members[1:]}
        largest = np.argsort(-self.totals, kind="stable")[:_MOST_CLASS_BARS].tolist()
        shown = self.chosen or sorted(largest)
        rows = [(_one_line(self.classes[at]), self.totals[at], colours.get(at)) for at in shown]
        if not self.chosen and (others := len(self.classes) - len(shown)):
            amount = self.totals.sum() - self.totals[shown].sum()
            rows.append((self.say("other_classes", classes=others), amount, None))
        series = []
        for place, (_, amount, colour) in enumerate(rows):
            bars: list[tuple[float, str] | None] = [None] * len(rows)
            bars[place] = share_bar(amount / self.totals.sum())
            series.append(Series("", colour=colour, bars=bars))
        names = [f"{name}\n{self._rows(amount)}" for name, amount, _ in rows]
        title = self.say("balance", target=self.target)
        return bar_chart(title, self.say("share_of_rows"), names, series)

    def column(self, name: str, distribution: Distribution) -> Chart:
        """A histogram with bars for the rows outside it, or bars alone."""
        if distribution.measure in CYCLES:
            name = f"{name}: {self.say(distribution.measure)}"
        bars = self._bars(name, distribution)
        if distribution.bins is None or distribution.heights is None:
            return bars
        series, tallest = [], 0.0
        for place, group in enumerate(self.groups):
            counts = distribution.heights[:, group.members].sum(1)
            shares = counts / max(counts.sum(), 1)
            outline = Polyline.of_bins(_drawn_edges(distribution.bins), shares)
            shade = outline if len(self.groups) <= _MOST_SHADED else None
            dash = group.colour if len(self.classes) == 2 else place
            series.append(Series(group.label, outline, group.colour, dash, shade))
            tallest = max(tallest, shares.max())
        up = _share_axis(bars.x.label, min(round_up(tallest or 1), 1))
        apart = bars._replace(x=bars.x._replace(high=_ROOM_FOR_TEXT)) if bars.y.names else None
        along = self._along(distribution.bins, distribution.measure)
        return Chart(name, along, up, series, apart=apart)

    def _along(self, bins: Bins, measure: str) -> Axis:
        label = self.say(f"axis.{measure}") if measure in ("length", "repeats") else ""
        if bins.is_log:
            label = " · ".join(filter(None, [label, self.say("log")]))
        low, high = _drawn_edges(bins)[[0, -1]].tolist()
        axis = Axis(label, low, high, bins.is_log)
        marks = [(at, _date(at, bins)) for at in bins.edges] if bins.date_unit else ticks(axis)
        return axis._replace(marks=_fitting(marks, axis))

    def _bars(self, name: str, distribution: Distribution) -> Chart:
        series = []
        for group in self.groups:
            total = max(self.totals[group.members].sum(), 1)
            bars = [share_bar(p.counts[group.members].sum() / total) for p in distribution.parts]
            series.append(Series(group.label, colour=group.colour, bars=bars))
        names = [
            f"{self._part_name(part, distribution)}\n{self._note(part.counts)}"
            for part in distribution.parts
        ]
        axis = self.say("share_of_class" if self.classes else "share_of_rows")
        return bar_chart(name, axis, names, series)

    def place_names(self, distribution: Distribution) -> list[str]:
        """The name of each bin, and then of each group of bars."""
        names = [self._part_name(part, distribution) for part in distribution.parts]
        if (bins := distribution.bins) is None:
            return names
        edges = [_date(at, bins) if bins.date_unit else tick_label(at) for at in bins.edges]
        return [
            *(f"[{low}, {high})" for low, high in pairwise(edges[:-1])),
            f"[{edges[-2]}, {edges[-1]}]",
            *names,
        ]

    def _part_name(self, part: Part, distribution: Distribution) -> str:
        kind, value, bins = part.kind, part.value, distribution.bins
        if bins and bins.date_unit and isinstance(value, float):
            return self.say(
                "part.before" if kind == "below" else "part.after", value=_date(value, bins)
            )
        is_number = isinstance(value, float) or (type(value) is int and abs(value) >= 10_000)
        text = tick_label(value) if is_number else _one_line(value)  # type: ignore[arg-type]
        if kind not in ("value", "rare"):
            return self.say(f"part.{kind}", value=text)
        if distribution.measure == "value":
            return self.say("part.spike", value=text) if bins else text
        if distribution.measure in ("month", "weekday"):
            place = int(text) - (distribution.measure == "month")
            return self.say(f"{distribution.measure}s").split()[place]
        is_unique = distribution.measure == "repeats" and value == 1
        return self.say(
            "value.unique" if is_unique else f"value.{distribution.measure}", value=text
        )

    def _note(self, counts: Array) -> str:
        """The rows, and the share of them in the positive class or else the commonest."""
        rows = self._rows(counts.sum())
        if len(self.classes) < 2 or not counts.any():
            return rows
        place = 1 if len(self.classes) == 2 else int(counts.argmax())
        share = _percent(counts[place] / counts.sum())
        return self.say("mostly", rows=rows, share=share, label=_one_line(self.classes[place]))


def bar_chart(title: str, label: str, names: Sequence[str], series: Sequence[Series]) -> Chart:
    """Bars of shares, in one named row for each name."""
    longest = max((bar[0] for each in series for bar in each.bars if bar), default=0)
    along = _share_axis(label, (longest or 1) * _ROOM_FOR_TEXT)
    return Chart(title, along, Axis("", len(names) - 0.5, -0.5, names=names), series)


def share_bar(share: float) -> tuple[float, str]:
    return float(share), _percent(share)


def _fitting(marks: list[tuple[float, str]], axis: Axis) -> list[tuple[float, str]]:
    """Evenly spaced marks whose labels neither touch nor stick out of a narrow figure."""
    spans = []  # where each label starts and ends, in letters
    for at, text in marks:
        middle = float(axis.shares(at)) * _LETTERS_ALONG
        if (end := middle + len(text) / 2) <= _LETTERS_ALONG + 2:
            spans.append((end - len(text), end, (at, text)))
    step = 1
    while any(first[1] + 1 > second[0] for first, second in pairwise(spans[::step])):
        step += 1
    return [mark for _, _, mark in spans[::step]] or marks[:1]


def _share_axis(label: str, high: float) -> Axis:
    places = [at for at, _ in ticks(Axis("", 0, min(high, 1)))]
    return Axis(label, 0, high, marks=[(at, f"{100 * at:.4g}%") for at in places])


def _percent(share: float) -> str:
    """Short, but never rounded to none or all."""
    if 0 < share < 0.001:
        return "<0.1%"
    if 0.995 <= share < 1:
        return ">99%"
    return f"{share:.1%}" if 0 < share < 0.0995 else f"{share:.0%}"


def _drawn_edges(bins: Bins) -> Array:
    """A bin that holds one whole number is drawn around it."""
    is_by_ones = not bins.is_log and bins.is_whole and bins.edges[1] - bins.edges[0] == 1
    return bins.edges - 0.5 if is_by_ones else bins.edges


def _date(seconds: float, bins: Bins) -> str:
    unit = "m" if bins.date_unit == "h" else bins.date_unit
    return str(np.datetime64(int(seconds), "s").astype(f"M8[{unit}]")).replace("T", " ")


def _one_line(value: object) -> str:
    """A second line would be taken for a note, and a long value may be a whole message."""
    text = printable(" ".join(str(value).split()))
    half = _LONGEST_LEVEL // 2
    return text if len(text) <= _LONGEST_LEVEL else f"{text[:half]}…{text[-half:]}"

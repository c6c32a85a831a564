"""The positions of a threshold slider, as numbers and as the texts that the page swaps in."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cutline.data.columns import Array
from cutline.ranking.confusion import CELLS
from cutline.ranking.scale import Number
from cutline.render.blocks import Grid, Record
from cutline.render.tables import column_grid, number, span
from cutline.text import formats
from cutline.text.names import metric_label
from cutline.text.phrases import say


class SliderStops(NamedTuple):
    """One model at many thresholds, ascending. A last one of None is its hard predictions."""

    thresholds: Sequence[Number | None]
    comparison: str
    start: int
    is_suggested: bool  # there was no threshold, so the start was picked on these rows
    notable: Mapping[str, int]  # the stop for each reason to look at one
    tabled: Sequence[int]  # the stops that the threshold table shows
    figures: Mapping[str, Array]  # the counts as observed, the threshold and each metric
    bounds: Mapping[str, tuple[Array, Array]]  # of the metrics that the page lists
    outcomes: Sequence[Record]  # what the verdict says at each stop


def _money(amount: float) -> str:
    return formats.count(round(amount, 0 if abs(amount) >= 1000 else 2) or amount)


def _cost_sentence(outcome: Record, lang: str) -> str:
    saving = outcome["without_model"] - outcome["cost"]
    is_even = abs(saving) <= 1e-9 * abs(outcome["cost"])
    return say(
        "report.breaks_even" if is_even else "report.saves" if saving > 0 else "report.loses",
        lang,
        cost=_money(outcome["cost"]),
        gap=_money(abs(saving)),
        simplest=say(f"report.{outcome['simplest']}", lang),
    )


def stop_texts(stops: SliderStops, lang: str) -> dict[str, list[str]]:
    """For each slot of the page, its text at every stop."""
    texts = {
        "cut": [
            say("choice.as_predicted", lang)
            if each is None
            else f"{stops.comparison} {formats.exact(each)}"
            for each in stops.thresholds
        ],
        "verdict": [say(f"report.of_{each['basis']}", lang, **each) for each in stops.outcomes],
    }
    if "cost" in stops.outcomes[0]:
        texts["money"] = [_cost_sentence(each, lang) for each in stops.outcomes]
    for cell in CELLS:
        texts[cell] = list(map(formats.count, stops.figures[cell].tolist()))
    for name, (lows, highs) in stops.bounds.items():
        texts[name] = [number(value, lang) for value in stops.figures[name].tolist()]
        texts[f"{name} interval"] = [
            span({"low": low, "high": high})
            for low, high in zip(lows.tolist(), highs.tolist(), strict=True)
        ]
    return texts


def jumps(stops: SliderStops, lang: str) -> list[tuple[str, int]]:
    """Each notable stop once, under all its names."""
    names: dict[int, list[str]] = {}
    for reason, stop in stops.notable.items():
        names.setdefault(stop, []).append(say(f"report.jump.{reason}", lang))
    return [(" · ".join(each), stop) for stop, each in names.items()]


def threshold_grid(stops: SliderStops, lang: str) -> Grid:
    wanted = (*CELLS, "flag_rate", "precision", "recall", "specificity", "f1", "cost")
    rows = [
        {"threshold": stops.thresholds[stop]}
        | {name: stops.figures[name][stop].item() for name in wanted if name in stops.figures}
        for stop in stops.tabled
    ]
    grid, names = column_grid(rows, lang), {stop: name for name, stop in jumps(stops, lang)}
    named = [[*row, names.get(stop, "")] for row, stop in zip(grid.rows, stops.tabled, strict=True)]
    header = [metric_label(name, lang) for name in list(rows[0])[1 + len(CELLS) :]]
    header = [say("report.threshold", lang), *grid.header[1 : 1 + len(CELLS)], *header, ""]
    return Grid(header, named, f"{grid.align}l")

"""The texts that the page swaps in as a slider moves, and the table of thresholds."""

from cutline.analyses.report.report_phrases import REPORT
from cutline.analyses.report.slider import SliderStops
from cutline.analyses.shared.curve import Curve
from cutline.common.types import Record
from cutline.ranking.confusion import CELLS
from cutline.render.blocks import Grid
from cutline.render.html.figures import Slider
from cutline.render.html.page_phrases import PAGE
from cutline.render.summary_phrases import SUMMARY
from cutline.render.tables import column_grid, number, span
from cutline.text import formats
from cutline.text.names import metric_label


def _money(amount: float) -> str:
    return formats.count(round(amount, 0 if abs(amount) >= 1000 else 2) or amount)


def _cost_sentence(outcome: Record, lang: str) -> str:
    saving = outcome["without_model"] - outcome["cost"]
    is_even = abs(saving) <= 1e-9 * abs(outcome["cost"])
    return REPORT.say(
        "breaks_even" if is_even else "saves" if saving > 0 else "loses",
        lang,
        cost=_money(outcome["cost"]),
        gap=_money(abs(saving)),
        simplest=REPORT.say(f"{outcome['simplest']}", lang),
    )


def stop_texts(stops: SliderStops, lang: str) -> dict[str, list[str]]:
    """For each slot of the page, its text at every stop."""
    texts = {
        "cut": [
            SUMMARY.say("as_predicted", lang)
            if each is None
            else f"{stops.comparison} {formats.exact(each)}"
            for each in stops.thresholds
        ],
        "verdict": [REPORT.say(f"of_{each['basis']}", lang, **each) for each in stops.outcomes],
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
        names.setdefault(stop, []).append(REPORT.say(f"jump.{reason}", lang))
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
    header = [PAGE.say("threshold", lang), *grid.header[1 : 1 + len(CELLS)], *header, ""]
    return Grid(header, named, f"{grid.align}l")


def slider_of(model: Curve, stops: SliderStops, lang: str) -> Slider:
    steps = sum(each is not None for each in stops.thresholds)
    texts, named = stop_texts(stops, lang), jumps(stops, lang)
    return Slider(model.place, model.name, stops.start, steps, texts, named, stops.figures)


def spoken(slider: Slider, lang: str) -> str:
    """A slider's verdict where it starts, as one line."""
    now = {slot: texts[slider.start] for slot, texts in slider.texts.items()}
    line = " ".join(filter(None, [now["verdict"], now.get("money")]))
    if slider.start == slider.steps:  # the stop of the hard predictions
        return line
    return f"{slider.name or SUMMARY.say('score', lang)} {now['cut']}: {line}"

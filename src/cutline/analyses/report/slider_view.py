"""The texts that the page swaps in as a slider moves, and the table of thresholds."""

import math

from cutline.analyses.report.content import PassLine
from cutline.analyses.report.report_phrases import REPORT
from cutline.analyses.report.slider import SliderStops
from cutline.analyses.shared.curve import Curve
from cutline.common.types import Record
from cutline.ranking.confusion import CELLS
from cutline.render.blocks import Grid, Text
from cutline.render.html.figures import Slider
from cutline.render.html.page_phrases import PAGE
from cutline.render.summary_phrases import SUMMARY
from cutline.render.tables import column_grid, number, span
from cutline.text import formats
from cutline.text.names import metric_label


def _money(amount: float) -> str:
    return formats.count(round(amount, 0 if abs(amount) >= 1000 else 2) or amount)


def _cost_sentence(outcome: Record, lang: str) -> str:
    """A cost below zero is worded as a gain."""
    total, saving = outcome["cost"], outcome["without_model"] - outcome["cost"]
    against = "same" if abs(saving) <= 1e-9 * abs(total) else "better" if saving > 0 else "worse"
    return REPORT.say(
        f"{'gain' if total < 0 else 'cost'}.{against}",
        lang,
        amount=_money(abs(total)),
        gap=_money(abs(saving)),
        simplest=REPORT.say(f"{outcome['simplest']}", lang),
    )


def _cost_in_brief(outcome: Record, lang: str) -> str:
    total = outcome["cost"]
    return REPORT.say("gain" if total < 0 else "cost", lang, amount=_money(abs(total)))


def _pass_lines(stops: SliderStops, pass_line: PassLine, lang: str) -> list[Text]:
    """Only the reported threshold was tested, so no other stop can pass or be guaranteed."""
    met = Text(REPORT.say("met_here", lang, requirements=pass_line.requirements), "plain")
    lines = [
        Text(REPORT.say("broken_here", lang, requirements=unmet), "bad") if unmet else met
        for unmet in stops.unmet
    ]
    lines[stops.start] = pass_line.as_reported
    return lines


def _cut(stops: SliderStops, stop: int, lang: str) -> str:
    threshold = stops.thresholds[stop]
    if threshold is None:
        return SUMMARY.say("as_predicted", lang)
    if math.isinf(threshold):
        # Unless some scores are infinite too, words say it better.
        for key, cells in (("cut.none", ("tp", "fp")), ("cut.all", ("fn", "tn"))):
            if not any(stops.figures[cell][stop] for cell in cells):
                return REPORT.say(key, lang)
    return f"{stops.comparison} {formats.exact(threshold)}"


def _end_labels(stops: SliderStops, steps: int, lang: str) -> list[str]:
    """What lies at the slider's left end, and at its right."""
    ways = ["end.most", "end.fewest"][:: 1 if stops.comparison[0] == ">" else -1]
    labels = []
    for way, stop in zip(ways, (0, steps - 1), strict=True):
        is_number = math.isfinite(stops.figures["threshold"][stop])
        labels.append(REPORT.say(way, lang) + f" ({_cut(stops, stop, lang)})" * is_number)
    return labels


def _scale_note(model: Curve, outcome: Record, lang: str) -> str:
    """Where the sentences count a round number of cases, what the tables count instead."""
    if outcome["basis"] == "rows":
        return ""
    is_weighted = model.setting.sampling.weighted and model.setting.class_weights is None
    key = "counts_weighted" if is_weighted else "counts_observed"
    return REPORT.say(key, lang, rows=model.ranking.size, cases=outcome["cases"])


def stop_texts(stops: SliderStops, lang: str) -> dict[str, list[str]]:
    """For each slot of the page, its text at every stop."""
    texts = {
        "cut": [_cut(stops, stop, lang) for stop in range(len(stops.thresholds))],
        "verdict": [REPORT.say(f"of_{each['basis']}", lang, **each) for each in stops.outcomes],
    }
    if "cost" in stops.outcomes[0]:
        texts["money"] = [_cost_sentence(each, lang) for each in stops.outcomes]
        texts["money in brief"] = [_cost_in_brief(each, lang) for each in stops.outcomes]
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


def slider_of(model: Curve, stops: SliderStops, pass_line: PassLine | None, lang: str) -> Slider:
    steps = sum(each is not None for each in stops.thresholds)
    texts = stop_texts(stops, lang)
    if pass_line:
        lines = _pass_lines(stops, pass_line, lang)
        texts["pass line"] = [line.text for line in lines]
        texts["pass tone"] = [line.tone for line in lines]
    return Slider(
        model.place,
        model.name,
        stops.start,
        steps,
        texts,
        jumps(stops, lang),
        stops.figures,
        _end_labels(stops, steps, lang),
        _scale_note(model, stops.outcomes[0], lang),
    )


def spoken(slider: Slider, lang: str) -> str:
    """A slider's verdict where it starts, as one line."""
    now = {slot: texts[slider.start] for slot, texts in slider.texts.items()}
    line = " ".join(filter(None, [now["verdict"], now.get("money")]))
    if slider.start == slider.steps:  # the stop of the hard predictions
        return line
    return f"{slider.name or SUMMARY.say('score', lang)} {now['cut']}: {line}"

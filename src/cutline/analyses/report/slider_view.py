"""The texts that the page swaps in as a slider moves, and the table of thresholds."""

import math
from collections.abc import Sequence
from functools import cache

from cutline.analyses.report.content import PassLine
from cutline.analyses.report.report_phrases import REPORT
from cutline.analyses.report.slider import SliderStops
from cutline.analyses.shared.asked_intervals import fraction
from cutline.analyses.shared.curve import Curve
from cutline.common.types import Record
from cutline.metrics.catalogue import find_metric
from cutline.ranking.confusion import CELLS
from cutline.ranking.setting import Setting
from cutline.render.blocks import Grid, Text
from cutline.render.html.page_phrases import PAGE
from cutline.render.html.slider_texts import Filled, Jump, Slider
from cutline.render.summary_phrases import SUMMARY
from cutline.render.tables import column_grid, number, span
from cutline.text import formats
from cutline.text.names import metric_label


def _money(amount: float) -> str:
    return formats.count(round(amount, 0 if abs(amount) >= 1000 else 2) or amount)


@cache
def _cost_form(key: str, simplest: str, lang: str) -> str:
    return REPORT.say(key, lang, amount="{0}", gap="{1}", simplest=REPORT.say(simplest, lang))


def cost_sentence(outcome: Record, lang: str) -> Filled:
    """A cost below zero is worded as a gain."""
    total, saving = outcome["cost"], outcome["without_model"] - outcome["cost"]
    against = "same" if abs(saving) <= 1e-9 * abs(total) else "better" if saving > 0 else "worse"
    form = _cost_form(f"{'gain' if total < 0 else 'cost'}.{against}", outcome["simplest"], lang)
    return Filled(form, [_money(abs(total)), _money(abs(saving))])


def _cost_in_brief(outcome: Record, lang: str) -> str:
    total = outcome["cost"]
    return REPORT.say("gain" if total < 0 else "cost", lang, amount=_money(abs(total)))


def pass_texts(
    unmet: Sequence[Sequence[str]], start: int, pass_line: PassLine, lang: str, of: str = "cut"
) -> dict[str, Sequence[str | Filled]]:
    """Only the reported rule was tested, so no other stop can pass or be guaranteed."""

    @cache
    def elsewhere(*broken: str) -> Text:
        named, key = (broken, "broken") if broken else (pass_line.requirements, "met")
        sentences = [REPORT.say(f"{of}.{key}", lang, requirements=named)] if named else []
        sentences += [REPORT.say("capacity_unchecked", lang)] * pass_line.has_capacity
        return Text(" ".join(sentences), "bad" if broken else "plain")

    lines = [elsewhere(*each) for each in unmet]
    lines[start] = pass_line.as_reported
    return {
        "pass line": [Filled(line.text) for line in lines],
        "pass tone": [Filled(line.tone) for line in lines],
    }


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


def stop_texts(
    stops: SliderStops, setting: Setting, lang: str
) -> dict[str, Sequence[str | Filled]]:
    """For each slot of the page, its text at every stop."""
    texts: dict[str, Sequence[str | Filled]] = {
        "cut": [_cut(stops, stop, lang) for stop in range(len(stops.thresholds))],
        "verdict": [REPORT.say(f"of_{each['basis']}", lang, **each) for each in stops.outcomes],
    }
    if "cost" in stops.outcomes[0]:
        texts["money"] = [cost_sentence(each, lang) for each in stops.outcomes]
        texts["money in brief"] = [_cost_in_brief(each, lang) for each in stops.outcomes]
    for cell in CELLS:
        texts[cell] = list(map(formats.count, stops.figures[cell].tolist()))
    for name, (lows, highs) in stops.bounds.items():
        metric = find_metric(name)
        texts[name] = [number(value, lang, name) for value in stops.figures[name].tolist()]
        texts[f"{name} interval"] = [
            span({"metric": name, "low": low, "high": high} | fraction(metric, rows, setting))
            for low, high, rows in zip(
                lows.tolist(), highs.tolist(), stops.tally.sums["rows"].T, strict=True
            )
        ]
    return texts


def jumps(stops: SliderStops, lang: str) -> list[Jump]:
    """Each notable stop once, under all its names."""
    names: dict[int, list[str]] = {}
    for reason, stop in stops.notable.items():
        key = "zone." * stops.reviews + f"jump.{reason}"
        names.setdefault(stop, []).append(REPORT.say(key, lang))
    return [Jump(" · ".join(each), stop, stop) for stop, each in names.items()]


def threshold_grid(stops: SliderStops, lang: str) -> Grid:
    wanted = [*CELLS, "flag_rate", "precision", "recall", "specificity"]
    wanted += ["npv"] if stops.reviews else ["f1", "cost"]  # which no one threshold of two gives
    rows = [
        {"threshold": stops.thresholds[stop]}
        | {name: stops.figures[name][stop].item() for name in wanted if name in stops.figures}
        for stop in stops.tabled
    ]
    grid, names = column_grid(rows, lang), {each.stop: each.name for each in jumps(stops, lang)}
    named = [[*row, names.get(stop, "")] for row, stop in zip(grid.rows, stops.tabled, strict=True)]
    header = [metric_label(name, lang) for name in list(rows[0])[1 + len(CELLS) :]]
    header = [PAGE.say("threshold", lang), *grid.header[1 : 1 + len(CELLS)], *header, ""]
    return Grid(header, named, f"{grid.align}l")


def slider_of(model: Curve, stops: SliderStops, pass_line: PassLine | None, lang: str) -> Slider:
    steps = sum(each is not None for each in stops.thresholds)
    texts = stop_texts(stops, model.setting, lang)
    if pass_line:
        texts |= pass_texts(stops.unmet, stops.start, pass_line, lang)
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
    line = " ".join(map(slider.at_start, [*slider.verdict_slots, *{"money"} & slider.texts.keys()]))
    if slider.start == slider.steps or slider.reviews:  # no one threshold says what is done
        return line
    return f"{slider.name or SUMMARY.say('score', lang)} {slider.at_start('cut')}: {line}"

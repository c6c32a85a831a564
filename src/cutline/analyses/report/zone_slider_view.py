"""The texts that follow the two handles of a review zone."""

from collections.abc import Sequence

from cutline.analyses.report.content import PassLine
from cutline.analyses.report.report_phrases import REPORT
from cutline.analyses.report.slider import SliderStops
from cutline.analyses.report.slider_view import cost_sentence, pass_texts, slider_of
from cutline.analyses.report.zone_pairs import ZonePairs
from cutline.analyses.shared.curve import RULE_COST, Curve, handle_of
from cutline.metrics.definition import CountMetric
from cutline.render.chart import Handle
from cutline.render.html.slider_texts import Filled, Jump, Slider, pair_at
from cutline.render.tables import number
from cutline.text import formats

_Texts = dict[str, Sequence[str | Filled]]


def zone_slider(
    model: Curve,
    stops: SliderStops,
    pairs: ZonePairs,
    metrics: Sequence[CountMetric],
    pass_line: PassLine | None,
    lang: str,
) -> Slider:
    """The slider of one threshold, in which each slot is given to the handle that it depends on."""
    slider, start, review_start = (
        slider_of(model, stops, None, lang),
        stops.start,
        stops.notable["review"],
    )
    by_review = {slot: slider.texts[slot] for slot in ("fn", "tn")} | _review_texts(
        stops, slider, lang
    )
    by_pair = _pair_texts(stops, pairs, lang)
    for metric in metrics:
        if (handle := handle_of(metric)) == "review":
            by_review |= {s: slider.texts[s] for s in (metric.name, f"{metric.name} interval")}
        elif handle == "both":
            by_pair[metric.name] = [
                number(each, lang, metric.name) for each in pairs.figures[metric.name].tolist()
            ]
    if pass_line:
        by_pair |= pass_texts(pairs.unmet, pair_at(start, review_start), pass_line, lang, "zone")
    handles: dict[str, Handle] = dict.fromkeys(by_review, "review")
    handles |= dict.fromkeys(by_pair, "both")
    verdicts = [REPORT.say(f"zone.of_{each['basis']}", lang, **each) for each in stops.outcomes]
    texts: _Texts = {**slider.texts, "verdict": verdicts, **by_review, **by_pair}
    texts.pop("money in brief", None)  # it is for several models
    jumps = [Jump(REPORT.say("jump.start", lang), start, review_start)]
    jumps += [
        Jump(REPORT.say(f"zone.jump.{reason}", lang), stop, stop)
        for reason, stop in stops.notable.items()
        if reason not in ("start", "review")
    ]
    return slider._replace(
        texts=texts,
        jumps=jumps,
        figures={
            **stops.figures,
            **({RULE_COST: pairs.figures["cost"]} if "money" in texts else {}),
        },
        review_start=review_start,
        handles=handles,
        flags_lie_left=model.setting.scale.lower_is_positive,
    )


def _review_texts(stops: SliderStops, slider: Slider, lang: str) -> _Texts:
    reworded = {REPORT.say(f"cut.{end}", lang): f"zone.cut.{end}" for end in ("none", "all")}
    return {
        "review cut": [
            REPORT.say(reworded[cut], lang) if cut in reworded else cut
            for cut in map(str, slider.texts["cut"])
        ],
        "passed": [
            REPORT.say("zone.passed", lang, passed=max(each["cases"] - each["flagged"], 0), **each)
            for each in stops.outcomes
        ],
    }


def _pair_texts(stops: SliderStops, pairs: ZonePairs, lang: str) -> _Texts:
    form, outcome = REPORT.say("zone.reviewed", lang, reviewed="{0}"), stops.outcomes[0]
    positives, negatives = (list(map(formats.count, each)) for each in pairs.reviewed.tolist())
    texts: _Texts = {
        "reviewed": [Filled(form, [formats.count(each)]) for each in pairs.reviewed_cases.tolist()],
        "reviewed positives": positives,
        "reviewed negatives": negatives,
    }
    if "cost" in outcome:
        totals = (pairs.figures["cost"] * outcome["cases"]).tolist()
        texts["money"] = [cost_sentence({**outcome, "cost": total}, lang) for total in totals]
    return texts

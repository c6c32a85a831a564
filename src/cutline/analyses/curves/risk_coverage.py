"""The error among the answered rows against the share reviewed (El-Yaniv and Wiener, 2010)."""

import numpy as np

from cutline.analyses.shared.abstention_scorecard import AbstentionScorecard
from cutline.analyses.shared.answers import Answers
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.chart_context import ChartContext
from cutline.analyses.shared.curve import Curve
from cutline.analyses.shared.plot_error_phrases import PLOT_ERRORS
from cutline.common.errors import InputError
from cutline.metrics.at_threshold import flag_rate, precision, review_rate
from cutline.render.chart import Axis, Chart, Marker, Polyline, Series
from cutline.render.ticks import round_up
from cutline.text.names import metric_label

_MOST_REVIEWED = 0.95  # beyond this, the few rows that are answered do not set the axis
_HEADROOM = 1.1


def risk_coverage(context: ChartContext) -> Chart:
    """The curve is that of one threshold for all classes, so a rule with several may lie off it."""
    card, lang = context.by_class, context.lang
    if card is None or card.sample.ranks is None:
        raise InputError(PLOT_ERRORS.say("needs_class_scores"))
    answers = card.answers if isinstance(card, AbstentionScorecard) else Answers(card.sample)
    curve = Curve("", 0, BinaryScorecard(answers.sample, None))
    right, reviewed = curve.along(precision), 1 - curve.along(flag_rate).value
    line, low, high = (Polyline(reviewed, 1 - y) for y in (right.value, right.high, right.low))
    top = float(np.nanmax(high.y[reviewed <= _MOST_REVIEWED]))
    markers = []
    if isinstance(card, AbstentionScorecard):
        x, y = card.value(review_rate), 1 - card.value(precision)
        label = context.say("risk-coverage.rule", reviewed=round(x, 3), wrong=round(y, 3))
        markers, top = [Marker(0, ("review_rate", "fdr"), x, y, 1, label)], max(top, y)
    errors = Axis(context.say("risk-coverage.errors"), 0, min(round_up(top * _HEADROOM), 1))
    band = Polyline.between(low, Polyline(high.x, errors.held(high.y)))
    has_band = context.stated_bands is not False  # one curve, however many classes
    return Chart(
        context.say("risk-coverage"),
        Axis(metric_label("review_rate", lang)),
        errors,
        [Series(context.say("risk-coverage.curve"), line, 0, 0, band if has_band else None)],
        [each for each in markers if each.is_defined],
        context.say("band", confidence=context.setting.confidence) if has_band else "",
        " ".join(
            context.say(f"risk-coverage.{key}") for key in ["caption", *["ring"] * len(markers)]
        ),
    )

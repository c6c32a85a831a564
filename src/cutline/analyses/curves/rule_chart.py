"""Each group's zones along the score."""

import numpy as np

from cutline.analyses.curves.threshold_charts import named_score_axis
from cutline.analyses.shared.chart_context import ChartContext
from cutline.analyses.shared.plot_error_phrases import PLOT_ERRORS
from cutline.common.errors import InputError
from cutline.common.types import Array
from cutline.render.chart import REVIEW_COLOUR, Axis, Chart, Polyline, Series
from cutline.rules.cuts import Cut
from cutline.text.names import key_value

_MOST_GROUPS = 40
# Each action's colour and thickness, which tell them apart in greyscale too.
_STROKES = {"pass": (None, 1.5), "review": (REVIEW_COLOUR, 5), "flag": (0, 9)}


def zones_by_group(context: ChartContext) -> Chart:
    if (rule := context.rule) is None or rule.per is None:
        raise InputError(PLOT_ERRORS.say("needs_groups"))
    cuts, title = rule.cuts[:_MOST_GROUPS], context.say("rule")
    if len(cuts) < len(rule.cuts):
        title = context.say("first_groups", title=title, shown=len(cuts), all=len(rule.cuts))
    pooled = Cut(None, rule.threshold, rule.review_threshold)
    flag, review = np.array([(c.threshold, c.review_threshold) for c in (*cuts, pooled)], float).T
    review = np.where(np.isnan(review), flag, review)
    if rule.rank_by == "score":
        axis = named_score_axis(context, context.scored("rule"), "score")
    else:
        axis = _around(np.r_[flag, review], context.say("saving"))
    outward = np.full(len(flag), -np.inf if context.setting.scale.lower_is_positive else np.inf)
    edges, rows, series = (
        axis.held(np.array([-outward, review, flag, outward])),
        np.arange(len(flag)),
        [],
    )
    for (action, (colour, thickness)), start, end in zip(
        _STROKES.items(), edges, edges[1:], strict=False
    ):
        if (there := start != end).any():
            strokes = Polyline.strokes(*(Polyline(x[there], rows[there]) for x in (start, end)))
            label = context.say(f"action.{action}")
            series.append(Series(label, colour=colour, whiskers=strokes, thickness=thickness))
    names = [*(key_value(cut.name, context.lang) for cut in cuts), context.say("other_groups")]
    down = Axis(rule.per, len(names) - 0.5, -0.5, names=names)
    return Chart(title, axis, down, series, caption=context.say("rule.caption"))


def _around(thresholds: Array, label: str) -> Axis:
    """Savings have a long tail, on which all the thresholds would lie in one place."""
    finite = thresholds[np.isfinite(thresholds)]
    low, high = finite.min(initial=0), finite.max(initial=0)
    room = (high - low) / 4 or 1
    return Axis(label, low - room, high + room)

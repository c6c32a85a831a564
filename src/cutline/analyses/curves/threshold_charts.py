"""The charts that have the score along the bottom."""

from collections.abc import Sequence

import numpy as np

from cutline.analyses.curves.score_axis import bin_scores, score_axis
from cutline.analyses.shared.chart_context import ChartContext, curve_series, reference_line
from cutline.analyses.shared.curve import RULE_COST, Curve, handle_of
from cutline.analyses.shared.plot_error_phrases import PLOT_ERRORS
from cutline.common.errors import InputError
from cutline.common.types import Array
from cutline.data.option_values import as_names
from cutline.metrics import at_threshold
from cutline.metrics.catalogue import find_metric
from cutline.metrics.definition import CountMetric
from cutline.metrics.values import require_applies
from cutline.render.chart import DASHED, DOTTED, Axis, Chart, Marker, Polyline, Series
from cutline.render.ticks import round_up
from cutline.rules.goals import threshold_metric
from cutline.text.names import metric_label
from cutline.text.presentation import is_clinical

_MOST_BINS = 50


class _Bottom:
    """The threshold or, for models whose scores have different units, the share they flag."""

    def __init__(self, context: ChartContext, kind: str) -> None:
        self.models = context.scored(kind)
        if _share_a_scale(context):
            self.figure = "threshold"
            self.axis = named_score_axis(context, self.models, "threshold")
        else:
            self.figure = "flag_rate"
            self.axis = Axis(metric_label("flag_rate", context.lang))

    def paths(self, model: Curve, metric: CountMetric) -> list[Polyline]:
        """The value, and its lower and upper bound."""
        parts = model.along(metric)[:3]
        if self.figure == "flag_rate":
            return [Polyline(model.along(at_threshold.flag_rate).value, part) for part in parts]
        # A cut holds from the last score that it passes to the first that it flags.
        outward = -np.inf if model.setting.scale.lower_is_positive else np.inf
        reach = self.axis._replace(low=self.axis.low / 10) if self.axis.is_log else self.axis
        x = reach.held(np.r_[-outward, np.column_stack(bin_scores(model)).ravel(), outward])
        return [Polyline(x, part.repeat(2)) for part in parts]


def _share_a_scale(context: ChartContext) -> bool:
    settings = [model.setting for model in context.models]
    return bool(context.is_single or context.is_split) or all(
        each.is_probability and each.scale.comparison[0] == settings[0].scale.comparison[0]
        for each in settings
    )


def named_score_axis(context: ChartContext, models: Sequence[Curve], key: str) -> Axis:
    name = context.say(key)
    if context.is_single and models[0].name.lower() not in ("", "score"):
        name = context.say("of_column", label=name, column=models[0].name)
    axis = score_axis(models, name, from_positives=key == "threshold")
    if axis.is_logit:
        return axis._replace(label=context.say("logit", label=name))
    return context.logarithmic(name, axis.low, axis.high) if axis.is_log else axis


def _range(paths: Sequence[Polyline], metrics: Sequence[CountMetric], label: str) -> Axis:
    values = np.concatenate([path.y for path in paths])
    values = values[np.isfinite(values)]
    low, high = min(values.min(initial=0), 0), values.max(initial=0)
    is_share = all(metric.bounds[1] == 1 for metric in metrics)
    high = 1 if not high or (is_share and high > 0.5) else round_up(high * 1.1)
    return Axis(label, -round_up(-low) if low else 0, high)


def thresholds(context: ChartContext, metrics: str | Sequence[str] | None = None) -> Chart:
    bottom, lang = _Bottom(context, "thresholds"), context.lang
    reviews = bottom.models[0].card.reviews
    usual = ["precision", "recall", "npv" if reviews else "f1"] if context.is_single else ["f1"]
    if is_clinical() and not reviews:
        usual = ["recall", "specificity"] if context.is_single else ["youden"]
    names = usual if metrics is None else as_names(metrics)
    chosen = [threshold_metric(find_metric(name), "plotted") for name in names]
    if not chosen:
        raise InputError(PLOT_ERRORS.say("no_metrics"))
    if reviews and at_threshold.review_rate in chosen:
        raise InputError(PLOT_ERRORS.say("review_rate_has_no_line"))
    series: list[Series] = []
    markers: list[Marker] = context.markers(bottom.figure) if context.is_single else []
    is_sparse = len(chosen) * len(bottom.models) <= 4
    has_bands = context.has_bands and (is_sparse or context.stated_bands)
    for place, metric in enumerate(chosen):
        for model in bottom.models:
            require_applies(metric, model.card.sample, has_decisions=True)
            line, low, high = bottom.paths(model, metric)
            words = [model.name] * (not context.is_single)
            words += [metric_label(metric.name, lang)] * (context.is_single or len(chosen) > 1)
            colour = place if context.is_single else model.place
            band = Polyline.between(low, high) if has_bands else None
            series.append(Series(": ".join(words), line, colour, len(series), band))
        dots = context.markers(bottom.figure, metric.name)
        dots = [dot for dot in dots if not reviews or dot.handle == handle_of(metric)]
        markers += (
            [dot._replace(colour=place, label="") for dot in dots] if context.is_single else dots
        )
    label = metric_label(chosen[0].name, lang) if len(chosen) == 1 else context.say("value")
    return Chart(
        context.title("thresholds" if bottom.figure == "threshold" else "by_flag_rate"),
        bottom.axis,
        _range([each.line for each in series if each.line], chosen, label),
        series,
        markers,
        context.band_label if has_bands else "",
        context.say("thresholds.caption"),
        notes=context.rule_notes,
    )


def cost(context: ChartContext) -> Chart:
    context.two_classes_only("cost")
    bottom, metric, series = _Bottom(context, "cost"), at_threshold.cost, []
    require_applies(metric, bottom.models[0].card.sample, has_decisions=True)
    for model in bottom.models:
        label = context.say("one_threshold") if context.rule_notes else context.label(model)
        series.append(curve_series(context, model, label, *bottom.paths(model, metric)))
    values = np.concatenate([model.along(metric).value for model in bottom.models])
    flag_all, flag_none = values[0], values[-1]
    ends = [bottom.axis.low, bottom.axis.high]
    series.append(reference_line(context.say("flag_none"), ends, flag_none, DOTTED))
    series.append(reference_line(context.say("flag_all"), ends, flag_all, DASHED))
    # One of the two can cost a hundred times the best, and would flatten the part that matters.
    markers = _cost_markers(context, bottom)
    marked = [marker.y for marker in markers if marker.y is not None and marker.is_defined]
    values = np.r_[values, marked]
    low, worth_seeing = min(values.min(), 0), max([min(flag_all, flag_none), *marked])
    high = min(values.max(), low + 2.5 * (worth_seeing - low))
    high = high if high > low else values.max()
    span = (high - low) or 1.0
    if max(flag_all, flag_none) > high + 0.08 * span:
        del series[-1 if flag_all > flag_none else -2]
    return Chart(
        context.title("cost"),
        bottom.axis,
        Axis(metric_label("cost", context.lang), low - 0.08 * span * (low < 0), high + 0.08 * span),
        series,
        markers,
        context.band_label,
        context.say("cost.caption"),
        notes=context.rule_notes,
    )


def _cost_markers(context: ChartContext, bottom: _Bottom) -> list[Marker]:
    """The cost of a rule that is more than one threshold lies on no curve, so it is a level."""
    if not context.rule_notes:
        return context.markers(bottom.figure, "cost")
    own = bottom.models[0].card.value(at_threshold.cost)
    level = Marker(0, (RULE_COST,), None, own, 1, context.say("the_rule"), "both")
    return [*context.markers(bottom.figure), level]


def _bin_edges(axis: Axis, models: Sequence[Curve]) -> Array:
    rarer = min(rows for model in models for rows in model.ranking.class_rows if rows)
    amount = int(np.clip(2 * np.sqrt(rarer / len(models)), 10, _MOST_BINS))
    if axis.is_log or axis.is_logit:
        return axis.at_shares(np.linspace(0, 1, amount + 1))
    scores = np.concatenate([ends for model in models for ends in bin_scores(model)])
    if (scores == scores.round()).all() and axis.high - axis.low < 1e12:
        # Whole scores get the same number of values in each bin, so that none looks a spike.
        width = np.ceil((axis.high - axis.low + 1) / _MOST_BINS)
        return np.arange(np.floor(axis.low) - 0.5, axis.high + width, width)
    return np.linspace(axis.low, axis.high, amount + 1)


def scores(context: ChartContext) -> Chart:
    """Each class is scaled to its own size, so that a rare one is as visible as a common one."""
    models, series = context.scored("scores", both_classes=bool(context.by_label)), []
    if not _share_a_scale(context):
        raise InputError(PLOT_ERRORS.say("scores_in_other_units"))
    of_positives = "label_scores" if context.by_label else "true_score"
    axis = named_score_axis(context, models, of_positives if context.is_split else "score")
    edges = _bin_edges(axis, models)
    for model in models:
        shares = model.histograms(edges)
        for side, label in enumerate(model.setting.classes[: 1 if context.is_split else 2]):
            if not model.ranking.class_mass[side]:
                continue
            outline = Polyline.of_bins(edges, shares[side])
            words = context.say("actual", label=label)
            if context.is_single:
                series.append(Series(words, outline, 1 - side, side, outline))
            elif context.is_split:
                series.append(
                    Series(
                        model.name if context.by_label else words, outline, model.place, model.place
                    )
                )
            else:
                series.append(Series(f"{model.name}: {words}", outline, model.place, side))
    top = max(each.line.y.max() for each in series if each.line)
    return Chart(
        context.title("scores_by_label" if context.by_label else "scores"),
        axis._replace(low=edges[0], high=edges[-1]),
        Axis(context.say("share_of_class"), 0, min(round_up(top * 1.02), 1)),
        series,
        context.markers("threshold"),
        caption=context.say(f"{of_positives}.caption" if context.is_split else "scores.caption"),
    )

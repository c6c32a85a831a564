"""The charts that read scores as probabilities."""

import numpy as np

from cutline.analyses.calibration.calibration import Calibration, net_benefit_table
from cutline.analyses.calibration.calibration_error_phrases import ERRORS
from cutline.analyses.shared.chart_context import ChartContext, curve_series, reference_line
from cutline.analyses.shared.plot_error_phrases import PLOT_ERRORS
from cutline.common.errors import InputError
from cutline.data.readers.conditions import number_in
from cutline.render.chart import DASHED, LONG_DASHED, Axis, Chart, Polyline, Series
from cutline.render.ticks import round_up


def calibration(context: ChartContext, bins: int = 10, strategy: str | None = None) -> Chart:
    models = context.scored("calibration")
    is_rare = all(model.is_rare for model in models)
    if strategy is None:
        # With rare positives, one decile would hold every score that is ever acted on.
        is_bold = all(model.setting.chances(model.bins.high)[0][-1] > 0.5 for model in models)
        strategy = "uniform" if is_rare and is_bold else "quantile"
    tables = [Calibration(model.card.sample, bins, strategy).table for model in models]
    predicted = np.concatenate([table["predicted"] for table in tables])
    top = max(predicted.max(), *(table["observed_high"].max() for table in tables))
    x = Axis(context.say("predicted"), 0, 1 if top > 0.6 else round_up(top))
    y = x._replace(label=context.say("observed"))
    if is_rare and strategy == "quantile" and predicted.min() > 0:
        floor = min(max(predicted.min() / 2, 1e-7), x.high / 30)
        x, y = (context.logarithmic(a.label, floor, a.high) for a in (x, y))
    series = []
    for model, table in zip(models, tables, strict=True):
        across, observed = x.held(table["predicted"]), table["observed"]
        # A bin with no positives has no place on a logarithmic axis, and shows its interval alone.
        dots = Polyline(across, np.where(observed < y.low, np.nan, observed))
        ends = (Polyline(across, y.held(table[f"observed_{end}"])) for end in ("low", "high"))
        whiskers = Polyline.strokes(*ends) if context.has_bands else None
        place = model.place
        series.append(Series(context.label(model), dots, place, place, None, dots, whiskers))
    series.append(reference_line(context.say("ideal"), [x.low, x.high], [x.low, x.high]))
    caption = context.say("calibration.caption", confidence=context.setting.confidence)
    return Chart(context.title("calibration"), x, y, series, caption=caption, is_square=True)


def net_benefit(context: ChartContext, risk_range: object = None) -> Chart:
    context.two_classes_only("net-benefit")
    models, series = context.scored("net-benefit", both_classes=True), []
    rate, label = models[0].rate, context.say("risk")
    # Beyond a risk of 0.9, one false alarm moves the curve off the page.
    x, risks = Axis(label, 0, 0.9), np.arange(1, 181) / 200
    if risk_range is not None:
        x = Axis(label, *_risk_range(risk_range))
        risks = np.linspace(x.low or x.high / 200, x.high, 200)
    elif models[0].is_rare:
        x = context.logarithmic(label, rate / 10, 0.9)
        risks = np.geomspace(x.low, x.high, 200)
    if not all(model.setting.is_probability for model in models):
        raise InputError(ERRORS.say("needs_probabilities", purpose=ERRORS.say("net_benefit_plot")))
    for model in models:
        table = net_benefit_table(model.card.sample, risks)
        paths = (Polyline(risks, table[f"net_benefit{end}"]) for end in ("", "_low", "_high"))
        series.append(curve_series(context, model, context.label(model), *paths))
    dash = DASHED if context.is_single else LONG_DASHED  # in grey, unlike the second model
    series.append(reference_line(context.say("treat_all"), risks, table["treat_all"], dash))
    series.append(reference_line(context.say("treat_none"), [x.low, x.high], 0))
    is_risk = context.is_single and not context.setting.scale.lower_is_positive
    markers = context.markers("threshold") if is_risk else []
    if risk_range is not None:  # on the edge, one beyond it would pass for a threshold there
        markers = [each for each in markers if x.held(each.x or 0) == each.x]
    return Chart(
        context.title("net-benefit"),
        x,
        Axis(context.say("net_benefit"), -0.2 * rate, 1.15 * rate),
        series,
        markers,
        context.band_label,
        context.say("net-benefit.caption"),
    )


def _risk_range(given: object) -> tuple[float, float]:
    """Two numbers, or text such as "0.05,0.3" or "5%,30%"."""
    parts = given.split(",") if isinstance(given, str) else np.array(given, object).ravel()
    match [number_in(str(each).strip()) for each in parts]:
        case [int() | float() as low, int() | float() as high] if 0 <= low < high < 1:
            return low, high
    raise InputError(PLOT_ERRORS.say("risk_range", given=given))

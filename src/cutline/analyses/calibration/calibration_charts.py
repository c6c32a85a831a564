"""The decision curve."""

import numpy as np

from cutline.analyses.calibration.calibration import net_benefit_table
from cutline.analyses.calibration.calibration_error_phrases import ERRORS
from cutline.analyses.calibration.score_range import require_probabilities
from cutline.analyses.shared.chart_context import ChartContext, curve_series, reference_line
from cutline.analyses.shared.plot_error_phrases import PLOT_ERRORS
from cutline.common.errors import InputError
from cutline.data.readers.conditions import number_in
from cutline.render.chart import DASHED, LONG_DASHED, Axis, Chart, Polyline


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
    for model in models:
        require_probabilities(model.card.sample, ERRORS.say("net_benefit_plot"))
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

"""The kinds of plot, and the options of each."""

from collections.abc import Callable

from cutline.analyses.calibration import calibration_charts, reliability_chart
from cutline.analyses.curves import (
    confusion_chart,
    label_charts,
    ranking_charts,
    rule_chart,
    threshold_charts,
)
from cutline.analyses.curves.risk_coverage import risk_coverage
from cutline.analyses.shared.chart_context import ChartContext
from cutline.analyses.shared.labelling import labelling_record, require_every_range
from cutline.analyses.shared.plot_error_phrases import PLOT_ERRORS
from cutline.analyses.slices import forest_chart, slices_chart
from cutline.common.errors import InputError, unknown_name
from cutline.data.option_values import as_switch
from cutline.render.chart import Chart, Matrix
from cutline.render.summary_phrases import SUMMARY
from cutline.render.tables import labelling_sentence

# Each kind's maker, and the options that it takes.
KINDS: dict[str, tuple[Callable[..., Chart | Matrix], tuple[str, ...]]] = {
    "confusion": (confusion_chart.confusion, ()),
    "roc": (ranking_charts.roc, ("log", "bands")),
    "pr": (ranking_charts.precision_recall, ("bands",)),
    "thresholds": (threshold_charts.thresholds, ("metrics", "bands")),
    "scores": (threshold_charts.scores, ()),
    "calibration": (reliability_chart.calibration, ("bins", "strategy", "bands")),
    "gains": (ranking_charts.gains, ("log", "bands")),
    "cost": (threshold_charts.cost, ("bands",)),
    "net-benefit": (calibration_charts.net_benefit, ("bands", "risk_range")),
    "slices": (slices_chart.slices, ("metrics",)),
    "forest": (forest_chart.forest, ("metrics",)),
    "labels": (label_charts.labels, ("metrics",)),
    "rule": (rule_chart.zones_by_group, ()),
    "risk-coverage": (risk_coverage, ("bands",)),
}
# These cannot be drawn where a range of scores has no label.
_OF_EVERY_RANGE = ("confusion", "roc", "pr", "scores", "gains", "cost", "net-benefit")


def known_kind(kind: str) -> str:
    name = str(kind).lower().replace("_", "-")
    if name not in KINDS:
        raise unknown_name("kind of plot", kind, KINDS)
    return name


def picture(
    context: ChartContext, kind: str, title: str | None = None, **given: object
) -> Chart | Matrix:
    """Raises an `InputError` where the kind does not apply."""
    options = {name: value for name, value in given.items() if value is not None}
    make, allowed = KINDS[known_kind(kind)]
    for name in options.keys() - set(allowed):
        takes = [*allowed, "title"]
        raise InputError(PLOT_ERRORS.say("unknown_option", kind=kind, name=name, options=takes))
    if known_kind(kind) in _OF_EVERY_RANGE and not context.is_split:
        for model in context.models:
            require_every_range(model.card.sample, PLOT_ERRORS.say("the_plot", kind=kind))
    if "bands" in options:
        context = context.with_bands(bool(as_switch(options.pop("bands"), "bands")))
    made = make(context, **options)
    return made if title is None else made._replace(title=str(title))


def standalone_picture(
    context: ChartContext, kind: str, title: str | None = None, **given: object
) -> Chart | Matrix:
    """With no report around it, a picture must say itself that rows lacked a value.

    An empty title asks for a bare figure, whose caption the paper will give.
    """
    made = picture(context, kind, title, **given)
    if title == "":
        return made
    notes = [*made.notes]
    if record := labelling_record(context.cards.cards[0]):
        notes.append(labelling_sentence(record["labelling"], context.lang))
    if dropped := context.setting.dropped:
        notes.append(SUMMARY.say("dropped", context.lang, dropped=dropped))
    return made._replace(notes=notes) if len(notes) > len(made.notes) else made

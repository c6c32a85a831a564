"""A result as the plain records that the report lays out."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from cutline.analyses.choice.choice import Choice
from cutline.analyses.comparison.comparison import Comparison
from cutline.analyses.evaluation import evaluation_view, multiclass_view
from cutline.analyses.evaluation.evaluation import Evaluation
from cutline.analyses.report.methods import Provenance
from cutline.analyses.report.plot_kinds import KINDS, picture
from cutline.analyses.report.report_view import Contents, lay_out
from cutline.analyses.report.slider import slider_stops
from cutline.analyses.report.slider_view import SliderStops
from cutline.analyses.shared.chart_context import ChartContext, Curve
from cutline.analyses.shared.scorecard import Scorecard
from cutline.common.errors import InputError
from cutline.data.writers.safe_files import PathLike
from cutline.metrics.catalogue import find_metric
from cutline.metrics.class_catalogue import find_class_metric
from cutline.metrics.definition import CountMetric
from cutline.metrics.values import require_applies
from cutline.render.chart import Chart, Matrix
from cutline.render.html.page import Page
from cutline.render.html.sections import ExtraSection
from cutline.render.result import Illustrated

_MOST_SLIDERS = 4
# What the sliders' data may weigh, and what one stop and each of its metrics weigh at most.
_SLIDER_BYTES, _STOP_BYTES, _METRIC_BYTES = 250_000, 560, 34


def write_report(
    result: Illustrated,
    path: PathLike,
    lang: str = "en",
    *,
    title: str | None = None,
    sections: Sequence[ExtraSection] = (),
) -> Path:
    """`sections` are shown after the verdict and the findings."""
    return build_report(result, lang, title=title, sections=sections).write(path)


def build_report(
    result: Illustrated,
    lang: str,
    *,
    title: str | None = None,
    sections: Sequence[ExtraSection] = (),
    metrics: Sequence[str] | None = None,
) -> Page:
    """`metrics` (or "all") take the place of the headline ones."""
    context = ChartContext(result, lang)
    gather = _of_classes if context.by_class else _of_models
    return lay_out(gather(result, context, metrics), lang, title, sections)


def _of_classes(
    result: Illustrated, context: ChartContext, asked: Sequence[str] | None
) -> Contents:
    assert context.by_class
    whole = context.by_class
    names: Sequence[str] = multiclass_view.HEADLINE
    record = (whole.showing(asked) if asked else whole).record(context.lang)
    if asked == ["all"]:
        names = tuple(record["metrics"])
    elif asked:
        names = tuple(find_class_metric(name, whole.sample).name for name in asked)
    facts = _provenance(context)
    return Contents(
        "multiclass", record, {"": record}, [], {}, names, _pictures(context), None, facts
    )


def _of_models(result: Illustrated, context: ChartContext, asked: Sequence[str] | None) -> Contents:
    lang, first = context.lang, context.models[0]
    record = result.record(lang)
    if isinstance(result, Comparison):
        kind, models = "comparison", record["models"]
    elif isinstance(result, Choice):
        kind, models = "choice", {first.name: record["observed"]}
    else:
        kind, models = "evaluation", {first.name: record}
    if asked:
        chosen = first.card.metrics if asked == ["all"] else map(find_metric, asked)
        asked = list(dict.fromkeys(metric.name for metric in chosen))
    names = asked or evaluation_view.HEADLINE
    counted = [
        metric
        for metric in map(find_metric, names)
        if isinstance(metric, CountMetric)
        and (metric.name != "cost" or asked or first.setting.costs)
    ]
    sliding = context.models if len(context.models) <= _MOST_SLIDERS else []
    size = _SLIDER_BYTES // (_STOP_BYTES + _METRIC_BYTES * len(counted)) // len(context.models)
    records = [_at_start(model, counted, size, asked, lang) for model in sliding]
    pictures = _pictures(context)
    has_table = context.is_single and "calibration" in pictures
    return Contents(
        kind,
        record,
        models,
        [each for _, each in records],
        {place: stops for place, (stops, _) in enumerate(records)},
        names,
        pictures,
        first.evaluation.calibration().record(lang) if has_table else None,
        _provenance(context),
    )


def _at_start(
    model: Curve, counted: Sequence[CountMetric], size: int, asked: Sequence[str] | None, lang: str
) -> tuple[SliderStops, dict[str, Any]]:
    """A model's slider, and its evaluation where that starts."""
    for metric in counted:
        require_applies(metric, model.card.sample, has_decisions=True)
    stops, card = slider_stops(model, counted, size), model.card
    if stops.is_suggested:
        card = Scorecard(card.sample, stops.thresholds[stops.start])
    return stops, Evaluation(card, shown=asked).record(lang)


def _pictures(context: ChartContext) -> dict[str, Chart | Matrix]:
    pictures = {}
    for kind in KINDS:
        with suppress(InputError):  # the kind does not apply
            pictures[kind] = picture(context, kind)
    return pictures


def _provenance(context: ChartContext) -> Provenance:
    ranking = context.models[0].ranking
    setting = context.setting
    return Provenance(
        setting, setting.sampling.roles, setting.cost_range is not None, ranking.rows is None
    )

"""From what is expected and wanted to a study's size, or from its size to what it will give."""

from collections.abc import Mapping, Sequence
from typing import Any

from cutline.analyses.planning.aims import GuaranteeAim, WidthAim, fewest_rows, rows_for
from cutline.analyses.planning.plan_options import PlanOptions
from cutline.analyses.planning.planning_error_phrases import ERRORS
from cutline.analyses.planning.study import Study, class_of
from cutline.analyses.planning.textbook_sizes import textbook_rows, textbook_widths
from cutline.common.errors import InputError
from cutline.data.option_values import flag
from cutline.metrics.catalogue import find_metric
from cutline.metrics.definition import CountMetric, Metric
from cutline.metrics.over_thresholds import roc_auc
from cutline.rules.requirements import Requirement, parse_requirements

_EXPECTED = {"sensitivity": "recall", "specificity": "specificity", "auc": "roc_auc"}


def sized(asked: PlanOptions) -> dict[str, Any]:
    """The plan's record. Where there are several aims, the one that needs most rows decides."""
    expected = {name: v for option, name in _EXPECTED.items() if (v := getattr(asked, option))}
    requirements, wanted = parse_requirements(asked.require), _widths(asked, list(expected))
    study = _study(asked, [*(metric for metric, _ in wanted), *(r.metric for r in requirements)])
    aims = [WidthAim(study, metric, width, asked.interval == "exact") for metric, width in wanted]
    guarantee = GuaranteeAim(study, requirements, asked.choose) if requirements else None
    _check(asked, study, aims, requirements, guarantee)
    needed: list[int | None] = [None] * (len(aims) + 1)
    if asked.rows is None:
        needed = [rows_for(aim, asked.assurance, _guess(aim)) for aim in aims]
        needed.append(rows_for(guarantee, asked.assurance) if guarantee else None)
    rows = asked.rows or max(filter(None, needed))
    positives, negatives = study.class_rows(rows)
    reads_shape = any(aim.is_drawn for aim in aims) or (guarantee and guarantee.reads_shape)
    if asked.shape and not reads_shape:
        raise InputError(ERRORS.say("shape_alone"))
    return {
        "rows": rows,
        "positives": positives,
        "negatives": negatives,
        "rows_given": asked.rows is not None,
        "design": "cohort" if study.is_cohort else "case-control",
        "prevalence": asked.prevalence,
        "expected": expected,
        "shape": (asked.shape or "any") if reads_shape else None,
        "confidence": asked.confidence,
        "assurance": asked.assurance,
        "widths": [
            _width_record(aim, own, rows, asked.assurance)
            for aim, own in zip(aims, needed, strict=False)
        ],
        "guarantee": guarantee and _guarantee_record(guarantee, needed[-1], rows, asked.assurance),
    }


def _widths(asked: PlanOptions, expected: Sequence[str]) -> list[tuple[Metric, float | None]]:
    if isinstance(asked.width, Mapping):
        return [(find_metric(name), width) for name, width in asked.width.items()]
    is_wanted = asked.width or not asked.require
    return [(find_metric(name), asked.width) for name in expected if is_wanted]


def _study(asked: PlanOptions, metrics: Sequence[Metric]) -> Study:
    """With no design given, a study of one class's rate enrols that class alone."""
    share, sides = 1 / (1 + (asked.controls or 1)), set(map(class_of, metrics))
    if not asked.controls and sides in ({0}, {1}):
        share = float(sides == {0})
    return Study(
        asked.sensitivity,
        asked.specificity,
        asked.auc,
        asked.prevalence or share,
        asked.prevalence is not None,
        asked.shape == "binormal",
        asked.confidence,
    )


def _check(
    asked: PlanOptions,
    study: Study,
    aims: Sequence[WidthAim],
    requirements: Sequence[Requirement],
    guarantee: GuaranteeAim | None,
) -> None:
    for aim in aims:
        if isinstance(aim.metric, CountMetric) and not aim.metric.share:
            raise InputError(ERRORS.say("no_width", metric=aim.metric.name))
        study.truth(aim.metric)
    for each in requirements:
        if each.is_relative or (asked.choose and each.metric is roc_auc):
            key = "baseline" if each.is_relative else "auc_is_not_chosen"
            raise InputError(ERRORS.say(key, requirement=each))
        if each.sign * ((truth := study.truth(each.metric)) - each.target) <= 1e-12:
            raise InputError(ERRORS.say("not_met", requirement=each, truth=truth))
    if asked.choose and guarantee and guarantee.reads_shape:
        if not (study.sensitivity and study.specificity) or study.share in (0, 1):
            raise InputError(ERRORS.say("needs_both_rates"))
        if study.sensitivity + study.specificity <= 1:
            raise InputError(ERRORS.say("no_better_than_chance"))
        for each in requirements:
            if not (each.pull or study.is_binormal):
                raise InputError(ERRORS.say("peak_needs_shape", requirement=each))
    if asked.interval and all(aim.is_drawn for aim in aims):
        raise InputError(ERRORS.say("interval_alone"))
    used = [*(aim.metric for aim in aims), *(each.metric for each in requirements)]
    if asked.auc and roc_auc not in used:
        raise InputError(ERRORS.say("unused", option=flag("auc")))


def _guess(aim: WidthAim) -> int:
    return max(textbook_rows(aim.study, aim.metric, aim.width or 1).values())


def _needed(study: Study, rows: int | None) -> dict[str, int | None]:
    positives, negatives = study.class_rows(rows) if rows else (None, None)
    return {"rows": rows, "positives": positives, "negatives": negatives}


def _width_record(aim: WidthAim, needed: int | None, rows: int, assurance: float) -> dict[str, Any]:
    study, metric = aim.study, aim.metric
    typical, assured = aim.widths(rows, [0.5, assurance])
    method = "delong-logit" if aim.is_drawn else "exact" if aim.is_exact else "wilson"
    return {
        "metric": metric.name,
        "expected": study.truth(metric),
        "method": method,
        "width": aim.width or assured,
        "width_given": aim.width is not None,
        **_needed(study, needed),
        "chance": aim.chance(rows, aim.width or assured),
        "typical_width": typical,
        "assured_width": assured,
        "textbook_rows": textbook_rows(study, metric, aim.width) if aim.width else None,
        "textbook_width": None if aim.width else textbook_widths(study, metric, rows),
    }


def _guarantee_record(
    aim: GuaranteeAim, needed: int | None, rows: int, assurance: float
) -> dict[str, Any]:
    record = {
        "requirements": list(map(str, aim.requirements)),
        "expected": {each.metric.name: aim.study.truth(each.metric) for each in aim.requirements},
        "by": "choose" if aim.chooses else "check",
        **_needed(aim.study, needed),
        "chance": aim.chance(rows),
        "any_threshold": None,
    }
    if aim.pulls_one_way:
        fewest = fewest_rows(aim.any_threshold_chance, assurance, rows)
        record["any_threshold"] = {"rows": fewest, "chance": aim.any_threshold_chance(rows)}
    return record

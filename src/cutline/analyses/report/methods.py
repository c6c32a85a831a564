"""The paragraph that says what was done, fit to paste into a paper."""

import math
from collections.abc import Iterable, Mapping, Sequence

from cutline.analyses.report.content import ReportContent, source_name
from cutline.analyses.report.methods_phrases import METHODS
from cutline.analyses.report.rule_methods import promise_sentences, rule_sentences
from cutline.common.types import Record
from cutline.data.design import STRATA, Sampling
from cutline.data.four_counts import FOUR_COUNTS
from cutline.ranking.confusion import CELLS
from cutline.ranking.setting import Setting
from cutline.render.summary_phrases import SUMMARY
from cutline.render.table_note_phrases import NOTES
from cutline.render.table_notes import ways
from cutline.render.tables import condition, labelling_basis
from cutline.rules.optimism import RESAMPLES
from cutline.text.formats import listing
from cutline.text.names import (
    flagged_at_infinity,
    prose_label,
    requirement_label,
)
from cutline.version import __version__


def methods_paragraph(
    content: ReportContent,
    used: Iterable[tuple[str, str]],
    setting: Setting,
    lang: str,
    *,
    is_page: bool = False,
    in_engine: bool = False,
) -> str:
    """`used` pairs each metric shown with its interval's method.

    Only a page has calibration, and counts for a model that has no threshold.
    """
    first, models = next(iter(content.models.values())), content.models
    sentences = [*(content.about_data or _data(first, setting, lang))]
    sentences += [*_classes(first, lang), *_weighing(setting, lang), *_decisions(models, lang)]
    if is_page and (uncut := [name for name, each in models.items() if _is_uncut(each)]):
        names = _in_quotes(name or SUMMARY.say("score", lang) for name in uncut)
        sentences.append(METHODS.say("no_threshold", lang, names=_all_of(names, lang)))
    if content.about_cohorts:
        sentences, setting = [*content.about_cohorts], setting._replace(sampling=Sampling())
    thresholds = sum(each.get("threshold") is not None for each in models.values())
    fixed = [METHODS.say("fixed" if thresholds == 1 else "all_fixed", lang)] * bool(thresholds)
    sentences += content.how_set or fixed
    sentences += [*_intervals(used, setting, lang), *content.how_tested]
    if is_page and len(models) == 1 and "positive" in first and "brier" in first["metrics"]:
        sentences.append(METHODS.say("calibration", lang))
    if first.get("slices"):
        sentences += _slices(first, lang)
    sentences += [METHODS.say("engine", lang)] * in_engine
    sentences.append(NOTES.say("software", lang, version=__version__, seed=setting.seed))
    return " ".join(sentences)


def cohort_sentences(record: Record, setting: Setting, lang: str) -> tuple[list[str], list[str]]:
    """Which rows one cohort had, and how they were weighed and decided."""
    decisions = _decisions({record["columns"].get("score", ""): record}, lang)
    return (
        [*_data(record, setting, lang), *_classes(record, lang)],
        [*_weighing(setting, lang), *decisions, *_designs(setting, lang)],
    )


def choice_sentences(choice: Record, lang: str) -> list[str]:
    """How a threshold was chosen, from the record of a `Choice`."""
    goal, guarantee = choice["goal"], choice["guarantee"]
    point = f"goal.{goal['metric']}"
    sentences = [METHODS.say(point if point in METHODS else goal["direction"], lang, **goal)]
    if choice["requirements"]:
        key = "required" if not guarantee else "guaranteed" if guarantee["exact"] else "roughly"
        worded = [requirement_label(each, lang, prose_label) for each in choice["requirements"]]
        requirements = _all_of(worded, lang)
        sentences.append(METHODS.say(key, lang, requirements=requirements, **guarantee or {}))
    is_plain = "rule" not in choice.get("observed", {})
    optimism = METHODS.say("optimism" if is_plain else "optimism.each", lang, resamples=RESAMPLES)
    return [*sentences, *([] if is_plain else promise_sentences(choice, lang)), optimism]


def matching_sentences(matched: Record | None, lang: str) -> list[str]:
    """How a comparison's cutpoints were matched, if they were."""
    if matched is None:
        return []
    side = "at_least" if matched["comparison"] == ">=" else "at_most"
    return [
        METHODS.say(f"matched.{side if matched['first'] is None else 'first'}", lang, **matched)
    ]


def paired_test_sentences(comparison: Record, lang: str) -> list[str]:
    """Which test served which metric, from the record of a `Comparison`."""
    models, rows = comparison["models"], comparison["differences"]
    level = 1 - next(iter(models.values()))["confidence"]
    sentences = [METHODS.say("paired", lang, level=level, **comparison["verdict"])]
    if tests := ways(((row["metric"], row["method"]) for row in rows), lang, METHODS, "test"):
        sentences.append(METHODS.say("tests", lang, ways=tests))
    if any(row["method"] in ("paired resampling", "paired rematching") for row in rows):
        sentences.append(METHODS.say("bootstrap_p", lang))
    return sentences + [METHODS.say("holm", lang)] * (len(models) > 2)


def _is_uncut(record: Record) -> bool:
    has_two_classes = "per_label" not in record and "classes" not in record
    return has_two_classes and record["threshold"] is None and not record["confusion"]


def _slices(record: Record, lang: str) -> list[str]:
    columns = dict.fromkeys(name for each in record["slices"] for name in each["key"])
    sentences = [METHODS.say("slices", lang, columns=_in_quotes(columns))]
    tables = [*record.get("factors", ()), record]
    if any(each.get("gaps") for each in tables):
        sentences.append(METHODS.say("slices.gaps", lang))
    tests = [each["auc_difference"] for each in tables if each.get("auc_difference")]
    if not all(math.isnan(each["p"]) for each in tests):
        sentences.append(METHODS.say("slices.auc", lang))
    return sentences


def _in_quotes(names: Iterable[object]) -> list[str]:
    return [f'"{name}"' for name in names]


def _data(record: Record, setting: Setting, lang: str) -> list[str]:
    origin = setting.origin
    key = "file" if origin.paths else "rows"  # other sources have no name that a reader could use
    sentences = [METHODS.say(key, lang, name=source_name(record), rows=record["rows"])]
    sentences += [METHODS.say("four_counts", lang)] * (origin.name == FOUR_COUNTS)
    if conditions := origin.context.get("where"):
        sentences.append(METHODS.say("where", lang, conditions=conditions))
    if setting.dropped:
        sentences.append(METHODS.say("dropped", lang, dropped=setting.dropped))
    if "label" in origin.columns:
        sentences.append(METHODS.say("label", lang, column=origin.columns["label"]))
    if labelling := record.get("labelling"):
        basis = labelling_basis(labelling, lang)
        sentences.append(METHODS.say("partly_labelled", lang, basis=basis, **labelling))
        if in_gaps := sum(each["rows"] for each in labelling["gaps"]):
            sentences.append(METHODS.say("unlabelled_range", lang, rows=in_gaps))
    return sentences


def _classes(record: Record, lang: str) -> list[str]:
    if "per_label" in record:
        labels = _in_quotes(record["labels"])
        return [METHODS.say("labels", lang, size=len(labels), labels=labels)]
    if "classes" in record:
        classes = _in_quotes(record["classes"])
        named = METHODS.say("classes", lang, size=len(classes), classes=classes)
        return [named, METHODS.say("averages", lang)]
    share = record["positives"] / record.get("labelled", record["rows"])
    key = "positive.labelled" if "labelled" in record else "positive"
    key = "positive.counts" if record["source"] == FOUR_COUNTS else key
    return [METHODS.say(key, lang, share=share, **record)]


def _named(role: str, setting: Setting, lang: str) -> str:
    column = setting.origin.columns.get(role)
    return METHODS.say("column", lang, name=column) if column else ""


def _weighing(setting: Setting, lang: str) -> list[str]:
    """What moves the figures themselves: weights, a stated prevalence and costs."""
    sentences = [
        METHODS.say(role, lang, column=_named(role, setting, lang))
        for role in setting.sampling.given.roles
        if role not in setting.sampling.given.levels and setting.origin.name != FOUR_COUNTS
    ]
    if setting.prevalence is not None:
        sentences.append(METHODS.say("prevalence", lang, prevalence=setting.prevalence))
    if setting.costs and (costs := _costs(setting, setting.costs, lang)):
        sentences.append(METHODS.say("costs", lang, costs=costs))
    if setting.review_cost:
        sentences.append(METHODS.say("review_cost", lang, cost=setting.review_cost))
    return sentences


def _costs(setting: Setting, amounts: Iterable[float], lang: str) -> list[str]:
    costs = []
    ranges = setting.cost_range or [(each, each) for each in amounts]
    for cell, (low, high) in zip(CELLS, ranges, strict=True):
        outcome, column = METHODS.say(cell, lang), _named(f"{cell}_cost", setting, lang)
        if column or low != high:
            costs.append(METHODS.say("cost.by_row", lang, outcome=outcome, column=column))
        elif low:
            key = "cost" if low > 0 else "gain"
            costs.append(METHODS.say(key, lang, outcome=outcome, amount=abs(low)))
    return costs


def _decisions(models: Mapping[str, Record], lang: str) -> list[str]:
    """How scores became classes, with each model's cutpoint."""
    cutpoints, others = [], []
    for name, record in models.items():
        score = name or SUMMARY.say("score", lang)
        if "per_label" in record:
            others += _label_decisions(record, lang)
        elif "classes" in record:
            is_scored = "decisions" in record or (
                "roc_auc_macro" in record["metrics"] and "prediction" not in record["columns"]
            )
            others.append(METHODS.say("highest" if is_scored else "as_given", lang))
        elif of_rule := rule_sentences(record.get("rule", {}).get("definition", {}), lang):
            others += of_rule
        elif record["threshold"] is None:
            others += [METHODS.say("as_given", lang)] * bool(record["confusion"])
        elif flagged := flagged_at_infinity(record["threshold"], record["comparison"]):
            others.append(METHODS.say(f"threshold.{flagged}", lang, name=score))
        else:
            cutpoints.append(condition({**record, "columns": {"score": score}}, lang))
    key = "threshold" if len(models) == 1 else "cutpoints"
    named = METHODS.say(key, lang, conditions=_all_of(cutpoints, lang))
    return [named] * bool(cutpoints) + list(dict.fromkeys(others))


def _label_decisions(record: Record, lang: str) -> list[str]:
    thresholds = {row.get("threshold") for row in record["per_label"]}
    if None in thresholds:
        return [METHODS.say("as_given", lang)] * bool(record["confusion"])
    key = "labels.own_thresholds" if len(thresholds) > 1 else "labels.one_threshold"
    return [METHODS.say(key, lang, threshold=min(thresholds), comparison=record["comparison"])]


def _intervals(used: Iterable[tuple[str, str]], setting: Setting, lang: str) -> list[str]:
    if not (named := ways(used, lang, METHODS)):
        return []
    sentence = METHODS.say("intervals", lang, confidence=setting.confidence, ways=named)
    return [sentence, *_designs(setting, lang)]


def _designs(setting: Setting, lang: str) -> list[str]:
    designs = [
        METHODS.say(role, lang, column=_named(role, setting, lang))
        for role in setting.sampling.levels
        if not (role == STRATA and setting.sampling.partly_labelled)
    ]
    if (facts := setting.origin.cross_validation) and facts.repeats > 1:
        designs.append(METHODS.say("repeats", lang, repeats=facts.repeats))
    return designs


def _all_of(items: Sequence[str], lang: str) -> str:
    return listing(items, len(items), lang)

"""The mean and spread over folds, of one model or of several."""

from collections.abc import Mapping

from cutline.analyses.folds.folds_phrases import FOLDS
from cutline.common.types import Record
from cutline.render.blocks import Block, Grid, Heading, Section, Text
from cutline.render.summary_phrases import SUMMARY
from cutline.render.tables import number
from cutline.text.names import metric_label

_PARTS = ("mean", "sd", "min", "max")


def fold_section(models: Mapping[str, Record], lang: str) -> Section:
    """It has no parts where no folds were given."""
    found = {name: each["folds"] for name, each in models.items() if "folds" in each}
    if not found:
        return Section("", [])
    first, is_several = next(iter(found.values())), len(found) > 1
    rows, is_partial = [], False
    for metric in first["metrics"]:
        for model, folds in found.items():
            spread = folds["metrics"][metric]
            lacks_some = 0 < spread["defined"] < folds["count"]
            is_partial |= lacks_some
            label = metric_label(metric, lang) + f" ({spread['defined']})" * lacks_some
            rows.append([label, *[model] * is_several, *(number(spread[p], lang) for p in _PARTS)])
    header = [
        SUMMARY.say("metric", lang),
        *[""] * is_several,
        *(FOLDS.say(p, lang) for p in _PARTS),
    ]
    parts: list[Block] = [Grid(header, rows, "l" * (1 + is_several))]
    parts += [Text(FOLDS.say("partial", lang), "quiet")] * is_partial
    return Section(FOLDS.say("title", lang, count=first["count"]), parts)


def model_fold_blocks(models: Mapping[str, Record], lang: str) -> list[Block]:
    title, parts = fold_section(models, lang)
    return [Heading(title), *parts] if parts else []  # type: ignore[list-item]


def fold_blocks(record: Record, lang: str) -> list[Block]:
    return model_fold_blocks({"": record}, lang)

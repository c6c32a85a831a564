"""Slices as plain data, each with the marks by which it stands out."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

import numpy as np

from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.label_scorecard import LabelScorecard
from cutline.analyses.shared.scorecard import Scorecard
from cutline.analyses.slices.binary_slicing import BinarySlicing, auc_difference
from cutline.analyses.slices.class_slicing import TABLED_WITH_ABSTENTION, ClassSlicing
from cutline.analyses.slices.label_slicing import (
    TABLED_OF_LABEL_SCORES,
    TABLED_OF_LABELS,
    LabelSlicing,
)
from cutline.analyses.slices.slicing import Slicing
from cutline.common.types import Record
from cutline.data.grouping import Grouping
from cutline.text.presentation import is_clinical

TABLED = ("precision", "recall", "fpr", "roc_auc")
TABLED_CLINICALLY = ("recall", "specificity", "precision", "npv", "roc_auc")
TABLED_WITH_REVIEW = ("precision", "npv", "recall", "review_rate")
TABLED_OF_CLASSES = ("accuracy", "f1_macro", "mcc")


def slicing_of(whole: Scorecard, grouping: Grouping) -> Slicing[Scorecard]:
    if isinstance(whole, BinaryScorecard):
        return BinarySlicing(whole, grouping)
    return (LabelSlicing if isinstance(whole, LabelScorecard) else ClassSlicing)(whole, grouping)


def tabled(row: Record) -> Sequence[str]:
    """The metrics that a table shows, from the record of one of its slices."""
    if "positives" in row:
        usual = TABLED_CLINICALLY if is_clinical() else TABLED
        return TABLED_WITH_REVIEW if "review_rate" in row["metrics"] else usual
    if "accuracy" in row["metrics"]:
        return TABLED_WITH_ABSTENTION if "review_rate" in row["metrics"] else TABLED_OF_CLASSES
    return TABLED_OF_LABELS if row["confusion"] else TABLED_OF_LABEL_SCORES


def slices_record(slicing: Slicing[Scorecard], shown: Sequence[str]) -> dict[str, Any]:
    """Where several columns are crossed, "factors" has the same for each alone."""
    *factors, record = tables = [_table(each, shown) for each in slicing.tables]
    for each in slicing.worse:
        tables[each.table]["slices"][each.place]["worse_in"].append(slicing.tested[each.kind].name)
    if factors:
        named = zip(slicing.named_keys[0], factors, strict=True)
        record["factors"] = [{"column": name, **table} for name, table in named]
    return {"dropped": slicing.whole.setting.dropped, **record}


def _table(slicing: Slicing[Scorecard], shown: Sequence[str]) -> dict[str, Any]:
    find = slicing.whole.find_metric
    estimates = slicing.summary | slicing.records(
        [find(n) for n in shown if n not in slicing.summary]
    )
    by_slice = zip(
        slicing.named_keys, slicing.cards, zip(*estimates.values(), strict=True), strict=True
    )
    rows: list[dict[str, Any]] = [
        {
            "key": dict(key),
            **card.counts(),
            "metrics": card.reported(dict(zip(estimates, found, strict=True))),
            "worse_in": [],
            "worst_in": [],
            "too_small_for": [],
        }
        for key, card, found in by_slice
    ]
    usual = (*TABLED, "flag_rate") * isinstance(slicing, BinarySlicing) + tuple(tabled(rows[0]))
    usual += TABLED_WITH_REVIEW if "review_rate" in estimates else ()
    for name in filter(estimates.__contains__, dict.fromkeys([*usual, *shown])):
        values = np.array([each["value"] for each in estimates[name]])
        if (worst := slicing.worst(find(name), values)) is not None:
            rows[worst]["worst_in"].append(name)
        for place in np.flatnonzero(~slicing.large_enough(find(name))).tolist():
            rows[place]["too_small_for"].append(name)
    table: dict[str, Any] = {"slices": rows}
    if isinstance(slicing, BinarySlicing):
        table["gaps"] = deepcopy(slicing.gaps)
        if len(rows) == 2 and "roc_auc" in estimates:
            table["auc_difference"] = auc_difference_record(slicing, 0, 1)
    return table


def auc_difference_record(slicing: BinarySlicing, first: int, second: int) -> dict[str, Any]:
    keys = {"a": dict(slicing.named_keys[first]), "b": dict(slicing.named_keys[second])}
    return (
        keys | {"metric": "roc_auc"} | auc_difference(slicing.cards[first], slicing.cards[second])
    )

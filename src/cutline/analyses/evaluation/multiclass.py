"""One model of several classes."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from cutline.analyses.check.gate import Claim
from cutline.analyses.evaluation.binary_findings import Finding
from cutline.analyses.evaluation.claims import class_claim
from cutline.analyses.evaluation.class_findings import find, most_confused
from cutline.analyses.evaluation.evaluation import Evaluation, estimates_frame
from cutline.analyses.evaluation.multiclass_view import multiclass_blocks
from cutline.analyses.evaluation.per_class import class_records, report_rows
from cutline.analyses.shared.scorecard import Scorecard
from cutline.analyses.shared.table import Table, read_only
from cutline.common.errors import InputError, unknown_name
from cutline.common.lazy import lazy
from cutline.data.columns import Array
from cutline.data.grouping import Grouping, RowGrouping
from cutline.data.labels import class_matcher
from cutline.metrics.class_catalogue import find_class_metric, names_that_apply
from cutline.ranking.memory.class_sample import ClassSample
from cutline.render.blocks import Block
from cutline.render.result import Illustrated, as_names
from cutline.rules.requirements import parse_requirements
from cutline.uncertainty.estimate import Estimate

if TYPE_CHECKING:
    import pandas as pd

_IN_SLICES = ("accuracy", "balanced_accuracy", "f1_macro", "mcc", "kappa")


class MulticlassEvaluation(Illustrated):
    """Made by `cutline.evaluate` from hard predictions, or from one score column per class."""

    def __init__(
        self,
        sample: ClassSample,
        grouping: Grouping | None = None,
        key: dict[str, Any] | None = None,
        shown: Sequence[str] | None = None,
    ) -> None:
        self.sample, self.grouping, self.key, self._shown = sample, grouping, key, shown
        self.classes = sample.classes

    @property
    def rows(self) -> int:
        counts = self.sample.design.counts
        return len(self.sample.truth) if counts is None else int(counts.sum())

    @property
    def confusion(self) -> Array:
        """Rows are true classes and columns predicted ones, in the order of `classes`."""
        return read_only(self.sample.matrix)

    def __getitem__(self, name: str) -> float:
        """Such as "accuracy", "f1_macro", "roc_auc_ovo" or "top_2_accuracy"."""
        return find_class_metric(name, self.sample).value(self.sample)

    def interval(self, name: str) -> Estimate:
        return find_class_metric(name, self.sample).estimate(self.sample)

    def showing(self, metrics: str | Sequence[str]) -> "MulticlassEvaluation":
        """The same evaluation, printing these metrics (or "all") in place of the headline ones."""
        names = names_that_apply(self.sample) if as_names(metrics) == ["all"] else as_names(metrics)
        shown = [find_class_metric(name, self.sample).name for name in names]
        return MulticlassEvaluation(self.sample, self.grouping, self.key, shown)

    def binary(self, label: Any) -> Evaluation:
        """One class against the rest, flagged where it is predicted. `.at` sets a threshold."""
        key = class_matcher([*self.classes, label])
        keys = list(map(key, self.classes))
        if key(label) not in keys:
            raise unknown_name("class", label, map(str, self.classes))
        return Evaluation(
            Scorecard(self.sample.against_rest(keys.index(key(label))), None), self.grouping
        )

    @lazy
    def per_class(self) -> Table:
        """Precision, recall, F1 and support of each class, with their averages."""
        return Table.of_rows(report_rows(self.sample))

    @property
    def most_confused(self) -> list[dict[str, Any]]:
        return most_confused(self.sample)

    @lazy
    def findings(self) -> tuple[Finding, ...]:
        return tuple(find(self.sample))

    @lazy
    def slices(self) -> tuple["MulticlassEvaluation", ...]:
        if not isinstance(self.grouping, RowGrouping):
            return ()
        move, spans = self.grouping.places
        order = move(np.arange(len(self.sample.truth)))
        return tuple(
            MulticlassEvaluation(self.sample.take(order[span]), key=key)
            for key, span in zip(self.grouping.keys, spans, strict=True)
        )

    def claims(self, require: str | Iterable[str]) -> list[Claim]:
        """What `cutline.check` judges."""
        sample, claims = self.sample, []
        uneven = bool(
            sample.dropped and sample.dropped.are_concentrated(sample.summed(sample.design.counts))
        )
        for requirement in parse_requirements(require, lambda n: find_class_metric(n, sample)):
            if requirement.is_relative:
                raise InputError(
                    "A baseline is for two classes. Take one class with .binary(label)."
                )
            claims += [
                class_claim(
                    requirement, scope.sample, uneven, {"slice": scope.key, "rows": scope.rows}
                )
                for scope in (self, *self.slices)
            ]
        return claims

    @lazy
    def _estimates(self) -> dict[str, Estimate]:
        names = dict.fromkeys([*names_that_apply(self.sample), *(self._shown or ())])
        return {name: self.interval(name) for name in names}

    def record(self, lang: str = "en") -> dict[str, Any]:
        setting, matrix = self.sample.setting, self.sample.matrix
        record = {
            "source": setting.source,
            "columns": dict(setting.columns),
            "rows": self.rows,
            "dropped": setting.dropped,
            "classes": list(self.classes),
            "confidence": setting.confidence,
            "confusion": matrix.tolist(),
            "per_class": class_records(self.sample),
            "averages": self.per_class.rows(slice(len(self.classes), None)),
            "metrics": {name: each.record() for name, each in self._estimates.items()},
            "baselines": {"accuracy": float(matrix.sum(1).max() / matrix.sum())},
            "most_confused": self.most_confused,
            "findings": [finding.record(lang) for finding in self.findings],
        }
        if self.slices:
            names = dict.fromkeys([*_IN_SLICES, *(self._shown or ())])
            record["slices"] = [
                {"key": each.key, "rows": each.rows, "confusion": each.confusion.tolist()}
                | {"metrics": {name: each.interval(name).record() for name in names}}
                for each in self.slices
            ]
        return record

    def blocks(self, lang: str = "en") -> list[Block]:
        return multiclass_blocks(self.record(lang), lang, self._shown)

    def to_frame(self) -> "pd.DataFrame":
        """One row for each metric: its value, interval and method."""
        return estimates_frame(self._estimates)

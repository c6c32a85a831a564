"""Metrics at many thresholds."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from cutline.analyses.shared.table import Table, read_only
from cutline.common.errors import InputError
from cutline.common.parallel import in_blocks
from cutline.data.columns import Array
from cutline.data.writers.safe_files import PathLike
from cutline.metrics.catalogue import find_metric
from cutline.metrics.definition import CountMetric
from cutline.metrics.values import require_applies
from cutline.ranking.confusion import CELLS
from cutline.ranking.sample import Sample
from cutline.ranking.scale import as_number
from cutline.render.blocks import Block, Text
from cutline.render.result import as_names
from cutline.render.tables import column_grid
from cutline.text.phrases import say
from cutline.uncertainty.count_intervals import count_bounds

_USUAL = (*CELLS, "accuracy", "precision", "recall", "specificity", "f1")
_ALL_SHOWN, _SHOWN_OF_MANY = 200, 25


class Sweep(Table):
    """One row for each threshold. Any count or threshold metric can be asked for by name.

    `is_complete` is false where an engine gave a few thousand exact operating points in place of
    every distinct score.
    """

    def __init__(
        self, sample: Sample, thresholds: Any, metrics: str | Sequence[str] | None, intervals: bool
    ) -> None:
        ranking, self._sample = sample.ranked("A sweep"), sample
        scale = sample.setting.scale
        self._bins = bins = ranking.finest() if thresholds is None else None
        self.is_complete = bins is None or bins.low is bins.high or not bins.divisible.any()
        if bins is None:
            given = _as_thresholds(thresholds)
            self._tally, values = ranking.tally(given), _as_array(given)
        else:
            ascending = slice(None, None, -1 if scale.lower_is_positive else 1)
            self._tally = bins.tally[ascending]
            values = scale.every_threshold(bins.high if scale.exclusive else bins.low)[ascending]
        usual = (*_USUAL, "cost") if sample.setting.costs else _USUAL
        columns = {"threshold": values}
        for name in usual if metrics is None else as_names(metrics):
            columns[name] = self._column(name, intervals)
            if intervals and name not in CELLS:
                columns[name], columns[f"{name}_low"], columns[f"{name}_high"] = columns[name]
        super().__init__(columns, sample.setting.dropped)

    def _metric(self, name: str) -> CountMetric:
        metric = find_metric(name)
        if not isinstance(metric, CountMetric):
            raise InputError(
                f"{metric.name} is the same at every threshold, so a sweep has no column for it. "
                "Read it from evaluate."
            )
        require_applies(metric, self._sample, has_decisions=True)
        return metric

    def _column(self, name: str, with_interval: bool = False) -> Any:
        tally, setting = self._tally, self._sample.setting
        if name in CELLS:
            return tally.mass[CELLS.index(name)]
        metric = self._metric(name)
        if with_interval:
            return count_bounds([metric], tally, setting)[0][:3]
        values = np.empty(tally.mass.shape[1])

        def fill(block: slice) -> None:
            values[block] = metric(setting.confusion(tally[block]))

        in_blocks(fill, len(values), 1 << 15)
        return values

    def __getitem__(self, name: str) -> Array:
        return self._columns[name] if name in self._columns else read_only(self._column(name))

    def to_csv(self, path: PathLike | None = None) -> None:
        """Write every row to a file, or to standard output."""
        from cutline.data.writers.numbers_csv import write_numbers

        write_numbers(self._columns, path, self._sample.setting.paths)

    def record(self, lang: str = "en") -> dict[str, Any]:
        comparison = self._sample.setting.scale.comparison
        return {"comparison": comparison, "complete": self.is_complete, **super().record(lang)}

    def blocks(self, lang: str = "en") -> list[Block]:
        size, scale = len(self), self._sample.setting.scale
        places = np.arange(size)
        notes = [say("sweep.rule", lang, comparison=scale.comparison)]
        if size > _ALL_SHOWN and self._bins is not None:
            places = np.linspace(0, size - 1, _SHOWN_OF_MANY).astype(int)
            notes.append(say("sweep.thinned", lang, shown=len(places), rows=size))
        if not self.is_complete:
            notes.append(say("sweep.coarse", lang))
        if self.dropped:
            notes.append(say("summary.dropped", lang, dropped=self.dropped))
        rows = self.rows(places)
        if self._bins is not None:
            cuts = size - 1 - places if scale.lower_is_positive else places
            for row, cut in zip(rows, cuts.tolist(), strict=True):
                if row["threshold"] == row["threshold"]:
                    row["threshold"] = self._bins.threshold(cut, scale)
        return [column_grid(rows, lang), Text(" ".join(notes), "quiet")]


def _as_thresholds(given: Any) -> list[Any]:
    is_several = np.iterable(given) and not isinstance(given, str)
    thresholds = [as_number(each, "A threshold") for each in (given if is_several else [given])]
    if not thresholds:
        raise InputError("The list of thresholds is empty. Leave it out to sweep every score.")
    return thresholds


def _as_array(thresholds: list[Any]) -> Array:
    values = np.array(thresholds)
    return values if values.tolist() == thresholds else np.array(thresholds, object)

"""Metrics at many thresholds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from cutline.analyses.curves.sweep_error_phrases import ERRORS
from cutline.analyses.curves.sweep_phrases import SWEEP
from cutline.analyses.shared.asked_intervals import asked_bounds, explanation
from cutline.analyses.shared.table import Table
from cutline.analyses.shared.threshold_grids import as_meant
from cutline.common.errors import InputError
from cutline.common.frozen import read_only
from cutline.common.parallel import in_blocks
from cutline.common.types import Array, Names, PathLike
from cutline.data.option_values import as_names, as_number
from cutline.data.writers.safe_files import FileKind, opening_bytes
from cutline.metrics.catalogue import find_metric
from cutline.metrics.definition import CountMetric
from cutline.metrics.korean_names import english_name
from cutline.metrics.values import require_applies
from cutline.ranking.confusion import CELLS, Tally
from cutline.ranking.sample import Sample
from cutline.ranking.score_bins import ScoreBins
from cutline.render.blocks import Block, Text
from cutline.render.summary_phrases import SUMMARY
from cutline.render.tables import column_grid
from cutline.text.names import column_label
from cutline.text.presentation import is_clinical, most_shown, presented
from cutline.uncertainty.count_intervals import METHODS, count_bounds

_USUAL = (*CELLS, "accuracy", "precision", "recall", "specificity", "f1")
_ALL_SHOWN, _SHOWN_OF_MANY = 200, 25
_MOST_IN_DOCUMENT = 100_000  # which take a quarter of a minute to lay out
SWEEP_FILE = FileKind(
    "a sweep", (".csv", ".gz"), lambda path: opening_bytes(path).startswith(b"threshold,")
)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Sweep(Table):
    """One row for each threshold. Any count or threshold metric can be asked for by name."""

    _sample: Sample
    _tally: Tally
    _bins: ScoreBins | None  # None where the thresholds were given

    @property
    def is_complete(self) -> bool:
        """False where an engine gave a few thousand exact operating points, not every score."""
        bins = self._bins
        return bins is None or bins.low is bins.high or not bins.divisible.any()

    def __getitem__(self, name: str) -> Array:
        return read_only(
            self._columns[name]
            if name in self._columns
            else _column(name, self._tally, self._sample)
        )

    def to_csv(self, path: PathLike | None = None) -> None:
        """Write every row to a file, or to standard output."""
        from cutline.data.writers.numbers_csv import write_numbers

        write_numbers(
            self._as_asked()[0]._columns, path, SWEEP_FILE, self._sample.setting.origin.paths
        )

    def _as_asked(self, places: slice | Array = slice(None)) -> tuple[Table, dict[str, Array]]:
        """These rows, with intervals by any method that is asked for, and their methods."""
        columns, methods = {name: each[places] for name, each in self._columns.items()}, {}
        if presented().intervals or presented().explains:
            for name in [name for name in columns if f"{name}_low" in columns]:
                metric, setting = _metric(name, self._sample), self._sample.setting
                (bounds,) = asked_bounds([metric], self._tally[places], setting)
                _, columns[f"{name}_low"], columns[f"{name}_high"], methods[name] = bounds
        return Table(columns, self.dropped), methods

    def _shown_rows(self, places: Array) -> list[dict[str, Any]]:
        table, methods = self._as_asked(places)
        rows = table.rows()
        for name, codes in methods.items():
            about = explanation(find_metric(name).name, self._sample.setting)
            for row, code in zip(rows, codes.tolist(), strict=True):
                row[f"{name}_about"] = about | {"method": METHODS[code]}
        if not is_clinical():
            return rows
        names = {name: _in_catalogue(name) for name in rows[0]}
        return [{names[name]: value for name, value in row.items()} for row in rows]

    def _input_paths(self) -> Sequence[PathLike]:
        return self._sample.setting.origin.paths

    def _record(self, lang: str = "en") -> dict[str, Any]:
        comparison = self._sample.setting.scale.comparison
        return {
            "comparison": comparison,
            "complete": self.is_complete,
            **Table._record(self._as_asked()[0], lang),
        }

    def _blocks(self, lang: str = "en") -> list[Block]:
        size, scale = len(self), self._sample.setting.scale
        if presented().medium == "document" and size > _MOST_IN_DOCUMENT:
            raise InputError(ERRORS.say("too_long", rows=size, most=_MOST_IN_DOCUMENT))
        places = np.arange(size)
        notes = [SWEEP.say("rule", lang, comparison=scale.comparison)]
        if size > most_shown(_ALL_SHOWN) and self._bins is not None:
            places = np.linspace(0, size - 1, _SHOWN_OF_MANY).astype(int)
            notes.append(SWEEP.say("thinned", lang, shown=len(places), rows=size))
        if not self.is_complete:
            notes.append(SWEEP.say("coarse", lang))
        if self._sample.ranking.gap_rows:
            notes.append(SUMMARY.say("undefined_in_gaps", lang))
        if self.dropped:
            notes.append(SUMMARY.say("dropped", lang, dropped=self.dropped))
        rows = self._shown_rows(places)
        if self._bins is not None:
            cuts = size - 1 - places if scale.lower_is_positive else places
            for row, cut in zip(rows, cuts.tolist(), strict=True):
                if row["threshold"] == row["threshold"]:
                    row["threshold"] = self._bins.threshold(cut, scale)
        grid = column_grid(rows, lang)._replace(title=SWEEP.say("title", lang))
        if lang != "en":  # a column keeps the alias that was typed, which has no translation
            header = [_translated(h, lang) if h in self._columns else h for h in grid.header]
            grid = grid._replace(header=header)
        return [grid, Text(" ".join(notes), "quiet")]


def _in_catalogue(column: str) -> str:
    """A column's name, with an alias such as `tpr` turned into the metric's own."""
    if column in ("threshold", *CELLS):
        return column
    name, _, part = column.rpartition("_")
    is_part = part in ("low", "high", "about")
    return f"{find_metric(name).name}_{part}" if is_part else find_metric(column).name


def _translated(name: str, lang: str) -> str:
    return column_label(name if name in CELLS else find_metric(name).name, lang)


def sweep_of(sample: Sample, thresholds: object, metrics: Names | None, intervals: bool) -> Sweep:
    ranking, scale = sample.ranked("A sweep"), sample.setting.scale
    bins = ranking.finest() if thresholds is None else None
    if bins is None:
        given = _as_thresholds(thresholds, sample)
        tally, values = ranking.tally(given), _as_array(given)
    else:
        ascending = slice(None, None, -1 if scale.lower_is_positive else 1)
        tally = bins.tally[ascending]
        values = scale.every_threshold(bins.high if scale.exclusive else bins.low)[ascending]
    usual = (*_USUAL, "cost") if sample.setting.costs else _USUAL
    columns = {"threshold": values}
    for name in usual if metrics is None else map(english_name, as_names(metrics)):
        if intervals and name not in CELLS:
            (bounds,) = count_bounds([_metric(name, sample)], tally, sample.setting)
            columns[name], columns[f"{name}_low"], columns[f"{name}_high"], _ = bounds
        else:
            columns[name] = _column(name, tally, sample)
    return Sweep(columns, sample.setting.dropped, _sample=sample, _tally=tally, _bins=bins)


def _metric(name: str, sample: Sample) -> CountMetric:
    metric = find_metric(name)
    if not isinstance(metric, CountMetric):
        raise InputError(ERRORS.say("constant", metric=metric.name))
    require_applies(metric, sample, has_decisions=True)
    return metric


def _column(name: str, tally: Tally, sample: Sample) -> Array:
    if name in CELLS:
        return tally.known_mass[CELLS.index(name)]
    metric, values = _metric(name, sample), np.empty(tally.mass.shape[1])

    def fill(block: slice) -> None:
        values[block] = metric(sample.setting.confusion(tally[block]))

    in_blocks(fill, len(values), 1 << 15)
    return values


def _as_thresholds(given: Any, sample: Sample) -> list[Any]:
    is_several = np.iterable(given) and not isinstance(given, str)
    thresholds = [as_number(each, "A threshold") for each in (given if is_several else [given])]
    if not thresholds:
        raise InputError(ERRORS.say("no_thresholds"))
    return as_meant(thresholds, given, sample)


def _as_array(thresholds: list[Any]) -> Array:
    values = np.array(thresholds)
    return values if values.tolist() == thresholds else np.array(thresholds, object)

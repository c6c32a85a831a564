"""Scored rows of the training table, in a form that the other commands read."""

import csv
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from cutline.analyses.shared.table import Table
from cutline.data.columns import Array, Column
from cutline.data.writers.safe_files import spreadsheet_safe
from cutline.rules.rule import PREDICTED
from cutline.training.dataset import Dataset
from cutline.training.model import Model, free_name, plain_values


class Predictions(Table):
    """In the table's order. "row" counts its data rows from 1, after any `where`."""

    def __init__(
        self,
        data: Dataset,
        model: Model,
        rows: Array,
        shares: Array,
        design: Mapping[str, Column],
        folds: Array | None = None,
    ) -> None:
        carried = [data.columns[each.name].take(rows) for each in design.values()]
        taken = [model.target, *(each.name for each in carried)]
        columns = [
            Column(free_name("row", taken), data.rows[rows] + 1),
            Column(model.target, data.truth[rows], data.classes),
            *model.outputs(shares, column=free_name(PREDICTED, taken)).values(),
            *([] if folds is None else [Column(free_name("fold", taken), folds)]),
            *carried,
        ]
        order = np.argsort(rows)
        super().__init__({each.name: plain_values(each)[order] for each in columns})

    def write(self, path: Path) -> None:
        cells = [
            values.tolist()
            if values.dtype.kind in "fiub"
            else [spreadsheet_safe(str(each)) for each in values.tolist()]
            for values in self._columns.values()
        ]
        with path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
            writer = csv.writer(file, lineterminator="\n")
            writer.writerow(map(spreadsheet_safe, self.columns))
            writer.writerows(zip(*cells, strict=True))

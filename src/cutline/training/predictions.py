"""Scored rows of the training table, in a form that the other commands read."""

import csv
from pathlib import Path

import numpy as np

from cutline.analyses.shared.table import Table
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.writers.safe_files import spreadsheet_safe
from cutline.rules.decider import PREDICTED, plain_values
from cutline.training.dataset import Dataset
from cutline.training.model import Model, Scored, unused_name
from cutline.training.time_zones import without_zone


def predictions(
    data: Dataset, model: Model, rows: Array, scored: Scored, folds: Array | None = None
) -> Table:
    """These rows' labels and scores, in the table's order. "row" counts from 1, after `where`."""
    named = {option: data.columns[each.name].take(rows) for option, each in data.design.items()}
    carried = [without_zone(each) if option == "time" else each for option, each in named.items()]
    taken = [model.target, *(each.name for each in carried)]
    columns = [
        Column(unused_name("row", taken), data.rows[rows] + 1),
        Column(model.target, data.labels[rows], data.classes),
        *model._outputs(scored, column=unused_name(PREDICTED, taken)).values(),
        *([] if folds is None else [Column(unused_name("fold", taken), folds)]),
        *carried,
    ]
    if data.groups is not None:
        columns.append(Column(unused_name("group", taken), data.groups[rows] + 1))
    order = np.argsort(rows)
    return Table({each.name: plain_values(each)[order] for each in columns})


def write_table(table: Table, path: Path) -> None:
    cells = [
        values.tolist()
        if values.dtype.kind in "fiub"
        else [spreadsheet_safe(str(each)) for each in values.tolist()]
        for values in map(table.__getitem__, table)
    ]
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(map(spreadsheet_safe, table.columns))
        writer.writerows(zip(*cells, strict=True))

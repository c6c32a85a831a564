"""The counts behind one column's plot, as a table."""

from dataclasses import dataclass, field

import numpy as np

from cutline.analyses.shared.table import Table, table_of
from cutline.common.types import Array, Record
from cutline.render.blocks import Block, Grid
from cutline.text import formats
from cutline.training.profile_charts import ProfileCharts
from cutline.training.profile_distributions import Distribution


@dataclass(frozen=True, eq=False, repr=False)
class ColumnCounts(Table):
    """One row for each bin or bar and each class. It prints with the classes side by side."""

    _name: str = field(kw_only=True)
    _distribution: Distribution = field(kw_only=True)
    _overview: Record = field(kw_only=True)

    def _has_clinical_form(self) -> bool:
        return False

    def _blocks(self, lang: str = "en") -> list[Block]:
        charts = ProfileCharts(self._overview, lang)
        header = list(map(str, charts.classes)) or [charts.say("all_rows")]
        counts = self["rows"].reshape(-1, len(header)).tolist()
        rows = zip(charts.place_names(self._distribution), counts, strict=True)
        cells = [[name, *map(formats.count, amounts)] for name, amounts in rows]
        return [Grid([self._name, *header], cells)]


def column_counts(name: str, distribution: Distribution, overview: Record) -> ColumnCounts:
    """The bins and then the bars. A bin has `low` and `high`, and a tail one of them."""

    def edge(value: object) -> object:
        is_date = distribution.measure == "date"
        return str(np.array(value, np.int64).view("M8[s]")) if is_date else value

    places: list[tuple[str, object, object, object, Array]] = []
    if distribution.bins is not None and distribution.heights is not None:
        edges = list(map(edge, distribution.bins.edges.tolist()))
        for low, high, counts in zip(edges, edges[1:], distribution.heights, strict=False):
            places.append(("bin", None, low, high, counts))
    for kind, counts, value in distribution.parts:
        if kind in ("value", "rare"):
            places.append(("value", value, None, None, counts))
        else:
            low = edge(value) if kind == "above" else None
            places.append((kind, None, low, edge(value) if kind == "below" else None, counts))
    classes = [each["class"] for each in overview["classes"]] or [None]
    records = [
        {"part": part, "value": value, "low": low, "high": high, "class": label, "rows": rows}
        for part, value, low, high, counts in places
        for label, rows in zip(classes, counts.tolist(), strict=True)
    ]
    columns = dict(table_of(records))
    return ColumnCounts(columns, _name=name, _distribution=distribution, _overview=overview)

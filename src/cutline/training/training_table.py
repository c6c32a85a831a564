"""The tables of a training run, whose headings and models have names in each language."""

from collections.abc import Sequence
from dataclasses import dataclass

from cutline.analyses.shared.table import Table, table_of
from cutline.common.types import Record
from cutline.render.blocks import Block
from cutline.render.tables import column_grid
from cutline.training.training_phrases import TRAINING, model_label


@dataclass(frozen=True, eq=False, repr=False)
class TrainingTable(Table):
    """Only the display is translated: columns and models are asked for by their English names."""

    _strongest: str = ""  # the column of the one-column baseline

    def _has_clinical_form(self) -> bool:
        return False

    def _blocks(self, lang: str = "en") -> list[Block]:
        rows = self.rows()
        if "model" in self.columns and lang != "en":
            rows = [r | {"model": model_label(r["model"], lang, self._strongest)} for r in rows]
        grid = column_grid(rows, lang)
        header = [
            TRAINING.say(f"heading.{name}", lang) if f"heading.{name}" in TRAINING else shared
            for name, shared in zip(self.columns, grid.header, strict=True)
        ]
        return [grid._replace(header=header)]


def training_table(rows: Sequence[Record], strongest: str = "") -> Table:
    return TrainingTable(dict(table_of(rows)), _strongest=strongest)

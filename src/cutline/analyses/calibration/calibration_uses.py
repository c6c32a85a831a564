"""What the `calibration` command prints for one model: its calibration, gains and net benefit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cutline.analyses.calibration.calibration import Calibration
from cutline.analyses.calibration.calibration_phrases import CALIBRATION
from cutline.analyses.calibration.calibration_view import calibration_blocks
from cutline.analyses.shared.table import Table
from cutline.common.types import PathLike
from cutline.render.blocks import Block, Heading
from cutline.render.result import Result
from cutline.render.tables import column_grid


@dataclass(frozen=True, eq=False, repr=False)
class CalibrationWithUses(Result):
    fit: Calibration
    tables: Mapping[str, Table]

    def _record(self, lang: str = "en") -> dict[str, Any]:
        return self.fit._record(lang) | {name: each.rows() for name, each in self.tables.items()}

    def _blocks(self, lang: str = "en") -> list[Block]:
        uses: list[Block] = []
        for name, table in self.tables.items():
            uses += [Heading(CALIBRATION.say(name, lang)), column_grid(table.rows(), lang)]
        return calibration_blocks(self.fit._record(lang), lang, uses)

    def _methods_blocks(self, blocks: Sequence[Block], lang: str) -> list[Block]:
        return self.fit._methods_blocks(blocks, lang)

    def _input_paths(self) -> Sequence[PathLike]:
        return self.fit._input_paths()

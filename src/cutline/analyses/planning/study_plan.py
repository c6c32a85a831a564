"""The size of a study, and what it will deliver."""

from copy import deepcopy
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from cutline.analyses.planning.plan_view import plan_blocks, protocol_paragraph
from cutline.analyses.shared.table import table_of
from cutline.common.types import Record
from cutline.render.blocks import Block
from cutline.render.result import Result
from cutline.text.language import current_language

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class StudyPlan(Result):
    """Made by `cutline.plan`."""

    _sized: Record

    @property
    def rows(self) -> int:
        """The rows to enrol, or those that were given."""
        return int(self._sized["rows"])

    @property
    def positives(self) -> int:
        """Among those rows. In a cohort, as many as are expected."""
        return int(self._sized["positives"])

    @property
    def negatives(self) -> int:
        """Likewise."""
        return int(self._sized["negatives"])

    @property
    def widths(self) -> dict[str, float]:
        """By metric, the width that its interval stays within, with the assurance asked for."""
        return {each["metric"]: each["assured_width"] for each in self._sized["widths"]}

    @property
    def chance(self) -> float:
        """Of getting what is wanted from these rows. Of several aims, it is the lowest."""
        aims = [*self._sized["widths"], self._sized["guarantee"]]
        return float(min(each["chance"] for each in aims if each))

    @property
    def protocol(self) -> str:
        """The justification of the size, to paste into a protocol."""
        return protocol_paragraph(self._sized, current_language())

    def _record(self, lang: str = "en") -> dict[str, Any]:
        worded = {"chance": self.chance, "protocol": protocol_paragraph(self._sized, lang)}
        return deepcopy(dict(self._sized)) | worded

    def _blocks(self, lang: str = "en") -> list[Block]:
        return plan_blocks(self._record(lang), lang)

    def to_frame(self) -> "pd.DataFrame":
        """One row for each aim: the rows that it needs, and its chance at the study's size."""
        aims = [{"aim": each["metric"], **each} for each in self._sized["widths"]]
        if guarantee := self._sized["guarantee"]:
            aims.append({"aim": ", ".join(guarantee["requirements"]), **guarantee})
        names = ("aim", "width", "rows", "positives", "negatives", "chance")
        return table_of([{name: each.get(name) for name in names} for each in aims]).to_frame()

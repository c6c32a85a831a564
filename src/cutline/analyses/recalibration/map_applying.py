"""A map's risks for new scores, once those are seen to be on the scale that it was fitted to."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from cutline.analyses.recalibration.recalibration_error_phrases import ERRORS
from cutline.analyses.recalibration.risk_map import RiskMap
from cutline.common.errors import InputError
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.readers.arrays import to_column
from cutline.data.readers.column_names import find_column
from cutline.data.readers.foreign import library_of
from cutline.data.readers.source import ColumnRequest
from cutline.data.roles import Kind
from cutline.rules.applying import is_one_value
from cutline.rules.reference.scale_check import FEWEST_ROWS
from cutline.rules.rule_columns import RuleColumns
from cutline.rules.rule_filter import binding
from cutline.rules.rule_parts import RECALIBRATED

_WIDE = 4  # scores that spanned this much do not all fall in [0, 1] by chance


class Recalibrator:
    """One pass over some scores, which may come in batches."""

    _columns: RuleColumns  # known once a table's names are

    def __init__(
        self,
        risk_map: RiskMap,
        score_range: tuple[float, ...],
        where: Sequence[str],
        *,
        drop_missing: bool,
        any_scale: bool,
    ) -> None:
        self._map, self._range, self._filter = risk_map, score_range, binding({"where": where})
        self._drop_missing, self._any_scale = drop_missing, any_scale
        self._rows = self._outside = self._in_unit_range = 0

    def plan(self, score: str, names: Sequence[str], table: str) -> list[ColumnRequest]:
        """The columns to read: the score, and those of the filter that the table has."""
        places = {(score, Kind.NUMBER): find_column(score, names, table)}
        self._columns = RuleColumns([score], places, {}).filtered(self._filter, names, table)
        return list(self._columns.places)

    def of_columns(self, batch: Sequence[Column]) -> Array:
        """For the columns that `plan` named."""
        named = dict(zip(self._columns.places, batch, strict=True))
        if (outside := self._columns.outside(lambda name, kind: named[name, kind])) is not None:
            conditions = list(self._columns.conditions)
            place = batch[0].locate(int(outside.argmax()))
            raise InputError(ERRORS.say("outside", conditions=conditions, place=place))
        return self._risks(batch[0])

    def _risks(self, column: Column) -> Array:
        scores = column.floats()
        if scores.ndim != 1:
            raise InputError(ERRORS.say("one_column"))
        missing, is_share = np.isnan(scores), (scores >= 0) & (scores <= 1)
        if missing.any() and not self._drop_missing:
            raise InputError(ERRORS.say("missing", place=column.locate(int(missing.argmax()))))
        if self._map.of_probabilities and (strays := ~(is_share | missing)).any():
            first = int(strays.argmax())
            found = {"score": scores[first], "place": column.locate(first)}
            raise InputError(ERRORS.say("not_probability", **found))
        low, high = self._range
        self._rows += len(scores) - int(np.count_nonzero(missing))
        self._outside += int(np.count_nonzero((scores < low) | (scores > high)))
        self._in_unit_range += int(np.count_nonzero(is_share))
        return self._map(scores)

    def approve(self) -> None:
        """Refuse scores that are plainly on another scale."""
        low, high = self._range
        if self._any_scale or self._rows < FEWEST_ROWS:
            return
        if self._outside > self._rows / 2 or (
            high - low > _WIDE and self._in_unit_range == self._rows
        ):
            raise InputError(ERRORS.say("other_scale", low=low, high=high))

    def _all(self, values: Any, name: str) -> Array:
        risks = self._risks(to_column(values, name, Kind.NUMBER))
        self.approve()
        return risks

    def of_values(self, given: Any) -> Any:
        if is_one_value(given):
            return float(self._all(np.ravel(given), "scores")[0])
        if library_of(given) != "pandas":
            return self._all(given, "scores")
        import pandas as pd

        return pd.Series(self._all(given, "scores"), given.index, name=RECALIBRATED)

    def of_frame(self, native: Any, score: str, column: str) -> Any:
        import narwhals as nw

        from cutline.rules.frame_applying import with_columns

        frame = nw.from_native(native)
        if not isinstance(frame, nw.DataFrame):
            raise InputError(ERRORS.say("lazy_frame"))
        self.plan(score, list(map(str, frame.columns)), "the data")
        batch = [
            to_column(frame.get_column(frame.columns[place]).to_native(), name, kind)
            for (name, kind), place in self._columns.places.items()
        ]
        risks = self.of_columns(batch)
        self.approve()
        return with_columns(frame, {column: risks})

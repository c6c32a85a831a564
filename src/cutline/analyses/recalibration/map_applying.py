"""A map's risks for new scores, once those are seen to be on the scale that it was fitted to."""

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
from cutline.data.roles import Kind
from cutline.rules.applying import is_one_value
from cutline.rules.reference.scale_check import FEWEST_ROWS
from cutline.rules.rule_parts import RECALIBRATED

_WIDE = 4  # scores that spanned this much do not all fall in [0, 1] by chance


class Recalibrator:
    """One pass over some scores, which may come in batches."""

    def __init__(
        self, risk_map: RiskMap, score_range: tuple[float, ...], drop_missing: bool, any_scale: bool
    ) -> None:
        self._map, self._range = risk_map, score_range
        self._drop_missing, self._any_scale = drop_missing, any_scale
        self._rows = self._outside = self._in_unit_range = 0

    def risks(self, column: Column) -> Array:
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
        risks = self.risks(to_column(values, name, Kind.NUMBER))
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
        place = find_column(score, list(map(str, frame.columns)), "the data")
        scores = frame.get_column(frame.columns[place]).to_native()
        return with_columns(frame, {column: self._all(scores, score)})

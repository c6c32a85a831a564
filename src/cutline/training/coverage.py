"""How much of some new rows a model can read: their unseen levels and empty columns."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from cutline.common.errors import InputError
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.rules.reference.model_inputs import MISSING, UNLEARNT, InputFault
from cutline.training.date_parts import RECURRING, Dates, zones_in
from cutline.training.features import Feature, as_levels, count_missing
from cutline.training.new_row_error_phrases import ROW_ERRORS
from cutline.training.training_error_phrases import rows_in_words

# A column is refused only where rows like the training rows would have had this many usable
# values, since a small batch may well hold nothing but a rare level or a gap.
_FEWEST_EXPECTED = 20
_FEWEST_FOR_CAUTION = 5
_NAMED_LEVELS = 5  # the first in alphabetical order, which is the same however rows are batched


class ColumnCoverage:
    """One feature's counts, which add up over batches."""

    def __init__(self, feature: Feature) -> None:
        self.feature = feature
        self.rows = self.filled = self.unseen = 0
        self._levels: list[str] = []
        self._zones: set[str] = set()  # that training did not have, and that are not converted
        self._without_time = 0
        self._unseen_dates: Counter[str] = Counter()  # rows, by unit

    def add(self, raw: Column, read: Column) -> None:
        levels = self.feature.unseen(raw, read)
        self.rows += len(raw)
        self.filled += self.feature.count_filled(raw, read)
        self.unseen += sum(levels.values())
        self._levels = sorted({*self._levels, *map(repr, levels)})[: _NAMED_LEVELS + 1]
        if self.feature.dates:
            self._add_dates(self.feature.dates, as_levels(raw), read.values)

    def _add_dates(self, dates: Dates, raw: Column, seconds: Array) -> None:
        if not dates.clock:
            self._zones |= zones_in(raw) - {"", *dates.zones}
        lack_time = dates.lack_time(raw, seconds)
        self._without_time += int(lack_time.sum())
        for unit, is_unseen in dates.unseen(seconds).items():
            counted = is_unseen & ~lack_time if unit == "hour" else is_unseen
            self._unseen_dates[unit] += int(counted.sum())

    def _unlearnt(self) -> str:
        more = ["..."] * (len(self._levels) > _NAMED_LEVELS)
        return ROW_ERRORS.say(
            "unlearnt_levels",
            column=self.feature.name,
            unseen=self.unseen,
            rows=rows_in_words(self.rows),
            levels=", ".join(self._levels[:_NAMED_LEVELS] + more),
        )

    def _true_midnights(self) -> float:
        """The most to be expected. In a data frame, they look just like dates with no time."""
        dates = self.feature.dates
        expected = self.filled * dates.midnight_share if dates and dates.knows_midnight else 0
        # Twice the training share, and three standard deviations of a Poisson count.
        return 2 * expected + 3 * expected**0.5

    def cautions(self) -> Iterator[str]:
        name = self.feature.name
        if self.unseen:
            caution = "unlearnt_letters" if self.feature.letters else "unlearnt_caution"
            yield f"{self._unlearnt()} {ROW_ERRORS.say(caution)}"
        expected = self.rows * self.feature.filled_share
        if expected >= _FEWEST_FOR_CAUTION and self.filled < expected / 2:
            yield ROW_ERRORS.say("sparse_column", column=name, filled=self.filled, rows=self.rows)
        rows = rows_in_words(self.rows)
        if self._without_time > self._true_midnights():
            yield ROW_ERRORS.say(
                "no_time_of_day", column=name, affected=self._without_time, rows=rows
            )
        for unit in filter(self._unseen_dates.get, RECURRING):
            affected = self._unseen_dates[unit]
            yield ROW_ERRORS.say(f"unseen.{unit}", column=name, affected=affected, rows=rows)
        if self._zones:
            yield ROW_ERRORS.say("other_zones", column=name, zones=sorted(self._zones))

    def fault(self) -> str | None:
        """Why the rows so far cannot be scored, if they cannot."""
        feature = self.feature
        if not self.filled and self.rows * feature.filled_share >= _FEWEST_EXPECTED:
            return ROW_ERRORS.say("empty_column", column=feature.name, rows=self.rows)
        # In a data frame, a batch of true midnights looks just like dates alone.
        is_certain = feature.dates and not feature.dates.knows_midnight
        if is_certain and self._without_time == self.filled >= _FEWEST_EXPECTED:
            return ROW_ERRORS.say("only_days", column=feature.name, rows=self.filled)
        expected = self.filled * feature.learnt_share
        if expected >= _FEWEST_EXPECTED and self.filled - self.unseen < expected / 2:
            known = [repr(level) for level in feature.levels if level is not None]
            return f"{self._unlearnt()} {ROW_ERRORS.say('unlearnt_fault', levels=known)}"
        return None


def input_faults(feature: Feature, raw: Column, read: Column) -> Iterator[InputFault]:
    """What `ColumnCoverage.fault` refuses, row by row, so that a monitor can date it."""
    is_filled = feature.is_filled(raw, read)
    yield InputFault(
        MISSING, feature.name, 1 - feature.filled_share, np.array([~is_filled, is_filled])
    )
    if feature.dates and not feature.dates.knows_midnight:
        is_unlearnt = feature.dates.lack_time(as_levels(raw), read.values)
    elif not (feature.reads_numbers or feature.dates):
        is_unlearnt = feature.level_indexes(read if feature.letters else raw) == len(feature.levels)
    else:
        return
    rows = np.array([is_unlearnt, ~is_unlearnt]) & is_filled
    yield InputFault(UNLEARNT, feature.name, 1 - feature.learnt_share, rows)


class Coverage:
    """The counts for all of a model's features."""

    def __init__(self, features: Sequence[Feature]) -> None:
        self.columns = [ColumnCoverage(each) for each in features]
        self._blank_rows, self._first_blank = 0, ""

    def add(self, raw: Sequence[Column], read: Sequence[Column]) -> None:
        for each, *columns in zip(self.columns, raw, read, strict=True):
            each.add(*columns)
        if (is_blank := count_missing(read) == len(read)).any():
            self._blank_rows += int(is_blank.sum())
            self._first_blank = self._first_blank or read[0].locate(int(is_blank.argmax()))

    def check(self) -> None:
        """Refuse a faulty column, once every row is counted."""
        for each in self.columns:
            if fault := each.fault():
                raise InputError(fault)

    def cautions(self) -> Iterator[str]:
        for each in self.columns:
            yield from each.cautions()
        if self._blank_rows:
            rows = rows_in_words(self._blank_rows)
            yield ROW_ERRORS.say("blank_rows", rows=rows, first=self._first_blank)

"""How much of some new rows a model can read: their unseen levels and empty columns."""

from collections.abc import Iterator, Sequence

from cutline.common.errors import InputError
from cutline.data.columns import Column
from cutline.text.formats import listing, plural
from cutline.training.features import Feature, count_missing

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

    def add(self, raw: Column, read: Column) -> None:
        levels = self.feature.unseen(raw)
        self.rows += len(raw)
        self.filled += self.feature.count_filled(raw, read)
        self.unseen += sum(levels.values())
        self._levels = sorted({*self._levels, *map(repr, levels)})[: _NAMED_LEVELS + 1]

    def caution(self) -> str:
        levels = ", ".join(self._levels[:_NAMED_LEVELS])
        more = ", ..." * (len(self._levels) > _NAMED_LEVELS)
        return (
            f"Column {self.feature.name!r} has levels that the model has not learnt in "
            f"{self.unseen:,} of {plural(self.rows, 'row')} ({levels}{more})."
        )

    def fault(self) -> str | None:
        """Why the rows so far cannot be scored, if they cannot."""
        feature = self.feature
        if not self.filled and self.rows * feature.filled_share >= _FEWEST_EXPECTED:
            return (
                f"Column {feature.name!r} has no value in any of the {self.rows:,} rows, and the "
                "model relies on it. Fill it in, or train a model without it (--drop)."
            )
        expected = self.filled * feature.learnt_share
        if expected >= _FEWEST_EXPECTED and self.filled - self.unseen < expected / 2:
            known = listing(repr(level) for level in feature.levels if level is not None)
            return (
                f"{self.caution()} It knows {known}. Recode the column as in the training table, "
                "or train again on rows like these."
            )
        return None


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
            if each.unseen:
                yield f"{each.caution()} It takes them as rare or average. Check their spelling."
            expected = each.rows * each.feature.filled_share
            if expected >= _FEWEST_FOR_CAUTION and each.filled < expected / 2:
                yield (
                    f"Column {each.feature.name!r} has a value in only {each.filled:,} of "
                    f"{each.rows:,} rows, far fewer than in training. The gaps are filled in."
                )
        if self._blank_rows:
            yield (
                f"The model's columns are all empty in {plural(self._blank_rows, 'row')}, the "
                f"first at {self._first_blank}. Check for units or notes."
            )

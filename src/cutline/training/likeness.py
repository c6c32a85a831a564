"""Whether rows that share a column's value are as alike as the rows of one entity are."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from cutline.common.types import Array
from cutline.data.columns import Column

# These bound the work for each column, and are ample for a likeness strong enough to leak.
_MOST_FEATURES, _MOST_VALUES, _MOST_ROWS = 30, 1_000, 2_000
_SPARE = 1.1  # times the rows that are expected to be enough to draw
_FEWEST_PAIRS = 20  # below this, a standard error means little
_STANDARD_ERRORS = 5  # that a likeness must exceed, as many pairs of columns are tried
_ALIKE = 0.85  # at most, the distance within a value as a share of that to the next value
_FOLLOWS = 0.5  # at most, the distance to the next value as a share of that to any row
_SMALL_GROUP = 10  # rows. In larger groups, one alike feature may be a city's region.
# A category bears on some features, and an entity on most: at least this many, and this share.
_SEVERAL, _MOST = 4, 2 / 3


class Codes(NamedTuple):
    """A column's `value_codes`, which are worked out only for the rows that are looked at."""

    counts: Array  # the rows that have each code
    of_rows: Callable[[Array], Array]


class Likeness(NamedTuple):
    is_entity: bool = False
    is_followed: bool = False  # some feature rises or falls with the value, as with a measurement


class Comparer:
    """Compares rows by their features. It is never given the target."""

    def __init__(self, features: Sequence[Column]) -> None:
        self._features = features[:: (len(features) - 1) // _MOST_FEATURES + 1]
        drawn = self._drawn(_MOST_ROWS)
        samples = [each.values[drawn] for each in self._features]
        self._is_nominal = np.array([each.levels is not None for each in self._features])
        self._low, self._middle, self._high = np.array([*map(_quantiles, samples)]).T[:, :, None]
        self._low[self._is_nominal], self._high[self._is_nominal] = -np.inf, np.inf
        shares = (np.unique(each, return_counts=True)[1] / len(each) for each in samples)
        self._chance_equal = np.array([np.square(each).sum() for each in shares])

    def likeness(self, name: str, codes: Codes) -> Likeness:
        """Judge the column with these codes. Rows with the code 0 are not looked at.

        Rows of neighbouring values are the yardstick: people aged 40 are as like those of 41 as
        each other, while patient 40 is no more like patient 41 than anyone else is.
        """
        counts = codes.counts[1:]
        rows, own = self._sample(codes)
        firsts = np.flatnonzero(own[:-1] == own[1:])
        if len(firsts) < _FEWEST_PAIRS:
            return Likeness()
        matrix = self._matrix(rows)
        same = self._distances(matrix, firsts, firsts + 1)
        near = self._distances(matrix, firsts, firsts + np.bincount(own)[own[firsts]])
        within, between = same.mean(1), near.mean(1)
        is_other = np.array([each.name != name for each in self._features])
        is_alike = is_other & (within < _ALIKE * between)
        if not is_alike.any():
            return Likeness()
        anyone = np.random.default_rng(0).permutation(len(rows))[firsts]
        follows = between < _FOLLOWS * self._distances(matrix, firsts, anyone).mean(1)
        error = (near - same).std(1) / np.sqrt(len(firsts))
        is_alike &= ~follows & (between - within > _STANDARD_ERRORS * error)
        # How many times over the alike features narrow down which group a row is in. The larger
        # the groups, the likelier that they are categories, so the more is asked.
        ratios = np.maximum(within[is_alike] / between[is_alike], self._chance_equal[is_alike])
        values = np.count_nonzero(counts)
        size = counts.sum() / values
        is_narrowed = ratios.prod() * np.clip(size, 2, values) <= 1
        is_entity = is_narrowed and (is_alike.sum() > 1 or size <= _SMALL_GROUP)
        is_entity |= is_alike.sum() >= max(_SEVERAL, _MOST * is_other.sum())
        return Likeness(bool(is_entity), bool((follows & is_other).any()))

    def _drawn(self, amount: int) -> Array:
        """Up to so many rows at random. The seed is fixed, so an entity is a fact of the table."""
        rows = len(self._features[0])
        return np.random.default_rng(0).choice(rows, min(amount, rows), replace=False)

    def _sample(self, codes: Codes) -> tuple[Array, Array]:
        """Rows of runs of neighbouring values and their codes, by code and shuffled within each."""
        run, values = _MOST_VALUES // 20, np.arange(len(codes.counts))
        is_taken = (values // run % (len(values) // _MOST_VALUES + 1) == 0) & (values > 0)
        share = max(codes.counts[is_taken].sum(), 1) / codes.counts.sum()
        drawn = self._drawn(int(_SPARE * _MOST_ROWS / share))
        own = codes.of_rows(drawn)
        taken = np.flatnonzero(is_taken[own])[:_MOST_ROWS]
        taken = taken[np.argsort(own[taken], kind="stable")]
        return drawn[taken], own[taken]

    def _matrix(self, rows: Array) -> Array:
        matrix = np.array([each.values[rows] for each in self._features], float)
        np.copyto(matrix, self._middle, where=np.isnan(matrix))
        return matrix.clip(self._low, self._high, out=matrix)

    def _distances(self, matrix: Array, these: Array, those: Array) -> Array:
        distances: Array = np.abs(matrix.take(these, 1) - matrix.take(those % matrix.shape[1], 1))
        distances[self._is_nominal] = distances[self._is_nominal] > 0
        return distances


def _quantiles(values: Array) -> Array:
    """The median, and the bounds that keep a few extreme values from deciding a mean."""
    present = values[~np.isnan(values)].astype(float)
    return np.quantile(present, [0.02, 0.5, 0.98]) if len(present) else np.zeros(3)

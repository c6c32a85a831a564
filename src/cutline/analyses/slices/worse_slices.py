"""Which slices err more than the other rows by more than luck, with each cause named once."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from cutline.common.types import Array
from cutline.uncertainty.estimate import holm


class Errors(NamedTuple):
    """One kind of error in each slice of a table, counted in independent rows."""

    errors: Array
    sizes: Array

    def p_values(self) -> Array:
        """Against "this slice errs no more than the other rows". NaN where it cannot be tested."""
        return _p_value(self.errors, self.sizes, self.errors.sum(), self.sizes.sum())

    def excess(self, place: int) -> float:
        """In standard errors. It ranks slices whose p-values are all too small to hold."""
        size, total = self.sizes[place], self.sizes.sum()
        rate = self.errors.sum() / total
        variance = size * rate * (1 - rate) * (1 - size / total)
        return float((self.errors[place] - size * rate) / np.sqrt(variance))

    def p_within(self, part: Array, whole: Array, scale: float = 1.0) -> float:
        """For the slices of `part` together, against the others of `whole`."""
        sums = (each[which].sum() * scale for which in (part, whole) for each in self)
        return float(_p_value(*sums))


class WorseSlice(NamedTuple):
    excess: float
    kind: int  # of error
    table: int  # a column alone or, last, all columns crossed
    place: int


def _p_value(errors: Any, sizes: Any, all_errors: Any, all_sizes: Any) -> Array:
    """Fisher's one-sided test, as a binomial that is scaled to the hypergeometric variance."""
    from scipy.special import betainc

    with np.errstate(all="ignore"):
        spared = 1 - all_errors / all_sizes
        here = (errors - 0.5) / spared + 0.5
        p = betainc(here, all_errors / spared - here + 1, sizes / all_sizes)
        p = np.where((errors > 0.5) & (spared > 0), p, 1.0)
    return np.where((sizes > 0) & (sizes < all_sizes), p, np.nan)


def worse_slices(kinds: Sequence[Sequence[Errors]], levels: Array, risk: float) -> list[WorseSlice]:
    """The clearest first. `kinds` holds each kind's tables, and `levels` is the `Grouping`'s.

    Holm's correction covers all kinds and tables together. Later steps only leave some of its
    slices out, so the chance of any false one stays within `risk`.
    """
    tables = [(k, t, each) for k, kind in enumerate(kinds) for t, each in enumerate(kind)]
    adjusted = holm(np.concatenate([each.p_values() for *_, each in tables]))
    by_table = np.split(adjusted, np.cumsum([len(each.sizes) for *_, each in tables])[:-1])
    found = [
        WorseSlice(each.excess(place), kind, table, place)
        for (kind, table, each), p_values in zip(tables, by_table, strict=True)
        for place in np.flatnonzero(p_values < risk).tolist()
    ]
    found.sort(key=lambda each: -each.excess)
    if len(levels) == 1:
        return found
    causes = {
        cause
        for kind, its_tables in enumerate(kinds)
        for cause in _causes(
            [each for each in found if each.kind == kind], its_tables, levels, risk
        )
    }
    return [each for each in found if each in causes]


def _causes(
    found: Sequence[WorseSlice], tables: Sequence[Errors], levels: Array, risk: float
) -> list[WorseSlice]:
    """Leaves out the slices that are worse only through rows which another already names.

    One bad country makes each of its weeks look bad, and one bad week of one country makes both
    that country and that week look bad. So a crossed slice goes first only if it is worse than the
    rest of each named value that holds it. Then come the values, and then the other crossed slices.
    Each is kept if what is left of it, once those before it are taken out, is still worse.
    """
    crossed, cells = len(levels), tables[-1]
    strict = risk / len(cells.sizes)
    values = {(each.table, each.place): each for each in found if each.table < crossed}

    def cells_of(each: WorseSlice) -> Array:
        owners = np.arange(levels.shape[1]) if each.table == crossed else levels[each.table]
        inside: Array = owners == each.place
        return inside

    def holders(cell: WorseSlice) -> list[WorseSlice]:
        return [values[at] for at in enumerate(levels[:, cell.place].tolist()) if at in values]

    def turn(each: WorseSlice) -> int:
        if each.table < crossed:
            return 1
        p_values = (cells.p_within(cells_of(each), cells_of(held)) for held in holders(each))
        return 0 if all(p < strict for p in p_values) else 2

    left, kept = np.ones(levels.shape[1], bool), []
    for each in sorted(found, key=turn):
        inside = cells_of(each)
        if not left[inside].all():
            # Rows that are alike across crossed slices count for less than those slices' sum.
            scale = tables[each.table].sizes[each.place] / cells.sizes[inside].sum()
            if not cells.p_within(inside & left, left, min(scale, 1)) < strict:
                continue
        kept.append(each)
        left &= ~inside
    # Where a bad country meets a bad week, those two explain it.
    named = set(kept)
    return [each for each in kept if each.table < crossed or len(named & {*holders(each)}) < 2]

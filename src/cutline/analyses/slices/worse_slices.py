"""Which slices err more than the other rows by more than luck, with each cause named once."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from cutline.common.types import Array
from cutline.uncertainty.estimate import holm

_NO_SPREAD = 1e-12  # rounding error, where a rate is 0 or 1


class Independent(NamedTuple):
    """Errors among rows, counted in the independent rows that would be as precise."""

    errors: Any
    size: Any

    @classmethod
    def pooled(cls, terms: Array) -> "Independent":
        """Several slices as one, from the sums of their `Errors.terms`.

        The rate is p = sum(w p_i), where w is a slice's share of the mass. Its variance is
        sum(w^2 p_i (1 - p_i) / n_i), or that with p for each p_i, if larger (Kish).
        """
        mass, wrong, if_alike, as_seen = terms
        with np.errstate(all="ignore"):
            rate = np.clip(wrong / mass, 0, 1)
            spread = rate * (1 - rate)
            relative = np.fmax(if_alike, np.where(spread > _NO_SPREAD, as_seen / spread, 0))
            size = np.where(relative > 0, mass**2 / relative, 0)
        return cls(np.nan_to_num(rate * size), size)


class Errors(NamedTuple):
    """One kind of error in each slice of a table."""

    rates: Array
    sizes: Array  # in independent rows
    masses: Array  # the rows, or their weights, by which slices are pooled

    @property
    def terms(self) -> Array:
        """What adds up over slices. No rate varies more than that of a single row would."""
        rates, squares = self.rates, self.masses**2.0 / np.maximum(self.sizes, 1)
        return np.array([self.masses, self.masses * rates, squares, squares * rates * (1 - rates)])

    def against_rest(self) -> tuple[Independent, Independent]:
        """Each slice, and all the other rows pooled just as a finding quotes them."""
        terms = self.terms
        rest = Independent.pooled(terms.sum(1, keepdims=True) - terms)
        return Independent(self.rates * self.sizes, self.sizes), rest

    def p_values(self) -> Array:
        """Against "this slice errs no more than the other rows". NaN where it cannot be tested."""
        return _p_value(*self.against_rest())

    def excesses(self) -> Array:
        """In standard errors. They rank slices whose p-values are all too small to hold."""
        own, rest = self.against_rest()
        with np.errstate(all="ignore"):
            total = own.size + rest.size
            rate = (own.errors + rest.errors) / total
            variance = own.size * rate * (1 - rate) * rest.size / total
            return np.asarray((own.errors - own.size * rate) / np.sqrt(variance))

    def p_within(self, part: Array, whole: Array, scale: float = 1.0) -> float:
        """For the slices of `part` together, against the others of `whole`."""
        terms = self.terms
        own, rest = (Independent.pooled(terms[:, at].sum(1)) for at in (part, whole & ~part))
        return float(_p_value(*(Independent(e * scale, n * scale) for e, n in (own, rest))))


class WorseSlice(NamedTuple):
    excess: float
    kind: int  # of error
    table: int  # a column alone or, last, all columns crossed
    place: int


def _p_value(own: Independent, rest: Independent) -> Array:
    """Fisher's one-sided test, as a binomial that is scaled to the hypergeometric variance."""
    from scipy.special import betainc

    errors, sizes = own
    all_errors, all_sizes = errors + rest.errors, sizes + rest.size
    with np.errstate(all="ignore"):
        spared = 1 - all_errors / all_sizes
        here = (errors - 0.5) / spared + 0.5
        p = betainc(here, all_errors / spared - here + 1, sizes / all_sizes)
        p = np.where((errors > 0.5) & (spared > 0), p, 1.0)
    return np.where((sizes > 0) & (rest.size > 0), p, np.nan)


def worse_slices(kinds: Sequence[Sequence[Errors]], levels: Array, risk: float) -> list[WorseSlice]:
    """The clearest first. `kinds` holds each kind's tables, and `levels` is the `Grouping`'s.

    Holm's correction covers all kinds and tables together. Later steps only leave some of its
    slices out, so the chance of any false one stays within `risk`.
    """
    tables = [(k, t, each) for k, kind in enumerate(kinds) for t, each in enumerate(kind)]
    adjusted = holm(np.concatenate([each.p_values() for *_, each in tables]))
    by_table = np.split(adjusted, np.cumsum([len(each.sizes) for *_, each in tables])[:-1])
    found = [
        WorseSlice(excess, kind, table, place)
        for (kind, table, each), p_values in zip(tables, by_table, strict=True)
        for place, excess in enumerate(each.excesses().tolist())
        if p_values[place] < risk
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

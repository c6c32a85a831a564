"""Setting rows aside, so that each part of an audit draws from rows that no other has seen."""

import numpy as np

from cutline.common.types import Array, Record


class Reserve:
    """The rows of each band that are still free: a random `share` of the pool."""

    def __init__(self, rows: Array, stored: Record | None = None) -> None:
        self.rows: Array = np.array(stored["rows"]) if stored else rows.copy()
        self.share: float = stored["share"] if stored else 1.0

    def stored(self) -> Record:
        return {"rows": self.rows.tolist(), "share": self.share}

    def take(self, rate: float, rng: np.random.Generator) -> Array:
        """How many rows of each band are taken, if each row of the pool has this chance."""
        rate = min(rate, self.share)
        taken: Array = rng.binomial(self.rows, rate / self.share if self.share > 0 else 0)
        self.rows, self.share = self.rows - taken, self.share - rate
        return taken


def spread_over(density: Array, total: int, most: Array, rng: np.random.Generator) -> Array:
    """`total` rows over the bands, in proportion to `density` but never above `most`."""
    wanted = capped_shares(density, total, most)
    ends = np.floor(np.cumsum(wanted) + rng.random()).astype(int).clip(max=total)
    return np.minimum(np.diff(ends, prepend=0), most)


def capped_shares(density: Array, total: float, most: Array) -> Array:
    """What the full bands cannot take goes to the others."""
    is_full = most <= 0
    while (weight := density[~is_full].sum()) > 0:
        wanted = np.where(is_full, most, density * (total - most[is_full].sum()) / weight)
        if (wanted <= most).all():
            return wanted
        is_full |= wanted > most
    return most * is_full.astype(float)

"""How far the scores have moved: the population stability index, and its part from noise."""

from typing import NamedTuple

import numpy as np

from cutline.analyses.monitor.detectors.evidence import Shares
from cutline.analyses.monitor.parts.watched_parts import Part
from cutline.common.lazy import lazy
from cutline.common.types import Array

BANDS = 10
MATTERS = 0.1  # the usual line for a moderate shift: a third of a standard deviation
_LEAST_SHARE = 0.001  # or an empty band would add ever more as the rows grow


class Shift(NamedTuple):
    psi: Array
    noise: Array  # what the same scores would give on average, with as few rows


class ScoreBands:
    """A part's bins, joined into tenths of the reference. Each stream has its own tenths."""

    def __init__(self, part: Part) -> None:
        mass = part.reference_sums[0] if part.has_reference else part.mass.sum(0)
        streams = part.reference.stream_of_bin[part.bins]
        streams = streams - streams[0]
        totals = np.bincount(streams, mass)
        middles = mass.cumsum() - mass / 2
        if (is_sharp := part.log.is_sharp) is not None:  # bins that rounding mixes stay together
            runs = is_sharp[part.bins].cumsum() - 1
            of_runs = np.bincount(runs, mass)
            middles = (of_runs.cumsum() - of_runs / 2)[runs]
        below = middles - (totals.cumsum() - totals)[streams]
        is_known = totals[streams] > 0  # a group that the reference lacks has no tenths
        tenths = (BANDS * below / np.where(is_known, totals[streams], np.inf)).astype(int)
        tenths = tenths.clip(0, BANDS - 1)
        # A tenth that the reference never reached joins the one below it, or else the first.
        (held,) = np.bincount(tenths, mass, BANDS).nonzero()
        bands = (np.searchsorted(held, tenths, "right") - 1).clip(0)
        joined = np.eye(max(len(held), 1))[bands] * is_known[:, None]
        self.reference = np.array(part.reference_sums) @ joined  # (2, bands)
        self.sums = np.array([part.mass, part.square]) @ joined  # (2, periods, bands)
        self.usual_weight = part.usual_weight

    def __len__(self) -> int:
        return int(self.sums.shape[-1])

    @lazy
    def _running(self) -> Array:
        return np.concatenate([np.zeros_like(self.sums[:, :1]), self.sums.cumsum(1)], 1)

    def shift(self, starts: Array, ends: Array, from_past: bool = False) -> Shift:
        """Of each window from the reference, or from the periods before it.

        PSI = sum((p - q) log(p / q)) over the bands. Under no shift its mean is about
        (bands - 1) (1 / n + 1 / m), for n and m effective rows, as it tends to a chi-square.
        """
        now = self._running[:, ends + 1] - self._running[:, starts]
        then = self._running[:, starts] if from_past else self.reference[:, None]
        with np.errstate(all="ignore"):
            (p, of_p), (q, of_q) = _shares(*now), _shares(*then)
            psi = ((p - q) * np.log(p / q)).sum(-1)
            return Shift(psi, (of_p + of_q) * (len(self) - 1))

    def above(self, edge: int) -> tuple[Shares, Shares]:
        """The rows from this band up, against the others: by period, and in the reference."""

        def split(sums: Array) -> Array:
            return np.stack([sums[..., edge:].sum(-1), sums[..., :edge].sum(-1)], 1)

        mass, square = split(self.sums)
        return Shares.of(mass, square, self.usual_weight), Shares.of(*split(self.reference))


def _shares(mass: Array, square: Array) -> tuple[Array, Array]:
    """With half a row in each band, and one over the effective rows. NaN where there are none."""
    unit = square.sum(-1) / mass.sum(-1)
    padded = mass + unit[..., None] / 2
    shares = padded / padded.sum(-1, keepdims=True)
    return shares.clip(_LEAST_SHARE), unit / padded.sum(-1)

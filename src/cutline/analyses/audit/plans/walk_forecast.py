"""How a walk would end, over the guessed curves, for each way to spend the labels that are left.

It replays the tests with normal variates. Like the guesses, it affects power alone.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from cutline.analyses.audit.plans.zone_walk import Starts, ZoneWalk
from cutline.common.types import Array

_CUT_GROWTH = 1.05  # each forecast cut takes about this many times the rows of the one before
_MOST_TRIED = 8  # reaches, or places for a start
# A start that is stricter than the main one: the share of its rows, and of the risk.
_FALLBACKS = ((0.6, 0.75), (0.35, 0.25), (0.35, 0.5), (0.12, 0.2))
_WELL_SPENT = 0.9  # of the labels, about this share ends up inside the cut that is chosen
_TO_SPARE = 0.3  # standard errors, at a start
_WORTH_OF_ANY = 0.3  # added for having a rule at all, which people want more than a little recall
_WORTH_TWO_STARTS = 0.015  # a smaller gain may be the forecast's own noise


class Prospect(NamedTuple):
    reach: int  # the last band to label
    rate: float  # of the labels still to come, among the rows up to there
    worth: float  # the expected share of the best possible, with `_WORTH_OF_ANY`
    chance: float  # that some cut passes


class WalkForecast:
    def __init__(
        self,
        walk: ZoneWalk,
        starts: Starts | None,
        rates: Array,
        merit: Array,
        free: float,
        rng: np.random.Generator,
    ) -> None:
        """`rates` and `merit` are by curve and, in walking order, by band and cut.

        `free` is the share of the pool that may still be set aside.
        """
        self.walk, self._starts, self._free, self._rng = walk, starts, free, rng
        self._purities = walk.purities(rates)
        size = np.cumsum(walk.rows)
        purity = np.cumsum(self._purities * walk.rows, 1) / size
        holds = (purity >= walk.purity) & (walk.size_p <= walk.risk)
        last = max(holds.any(0).nonzero()[0], default=0)
        places = np.array(starts.places if starts else [], int)
        self.first_cut = int(places[0]) if starts else 0
        steps = (np.log(size[: last + 1]) / np.log(_CUT_GROWTH)).astype(int)
        spaced = np.flatnonzero(np.diff(steps, append=-1))
        self.cuts = np.union1d(spaced[spaced >= self.first_cut], places)
        self._size = size[self.cuts]
        self._worth = _shares_of_best(merit, holds)[:, self.cuts]
        self._is_possible = holds.any(1)
        self.large_zone = max(float(np.quantile((holds * size).max(1), 0.75)), 1)  # in rows
        self._spread = np.sqrt(walk.purity * (1 - walk.purity))
        # A new layer's z is `drift` times the root of its rate, plus `noise`.
        expected, noise = self._new_hits(walk.rows)
        self._drift, self._noise = self._z(expected, self._size), self._scaled(noise, self._size)
        self._z_so_far, self._weight_left, self._owed = self._of_layers()

    def _new_hits(self, rows: Array) -> tuple[Array, Array]:
        """By curve and cut, the expected hits among these rows of each band, and their noise."""
        reach = slice(self.cuts[-1] + 1)
        purities, firsts = self._purities[:, reach], np.append(0, self.cuts[:-1] + 1)
        means = purities * rows[reach]
        spreads = np.sqrt(np.add.reduceat(means * (1 - purities), firsts, 1))
        noise = spreads * self._rng.standard_normal(spreads.shape)
        return np.add.reduceat(means, firsts, 1).cumsum(1), noise.cumsum(1)

    def _scaled(self, hits: Array, trials: Array) -> Array:
        return hits / np.sqrt(np.maximum(trials, 1)) / self._spread

    def _z(self, hits: Array, trials: Array) -> Array:
        return self._scaled(hits - self.walk.purity * trials, trials)

    def _of_layers(self) -> tuple[Array, float, Array]:
        """The layers' part of z, the weight left for later ones, and the labels that they lack."""
        z, weight, owed = np.zeros(self._worth.shape), 1.0, np.zeros(len(self.cuts))
        for place, (layer, seen) in enumerate(
            zip(self.walk.layers, self.walk.trials(), strict=True)
        ):
            unlabelled = self.walk.unlabelled(place)
            hits = seen.hits[self.cuts] + sum(self._new_hits(unlabelled))
            part = layer.rate / (layer.rate + layer.later_rate)
            z += weight * np.sqrt(part) * self._z(hits, seen.trials[self.cuts])
            weight *= np.sqrt(1 - part)
            owed += np.cumsum(unlabelled)[self.cuts]
        return z, weight, owed

    def _p(self, rate: Array) -> Array:
        from scipy.special import ndtr

        whole_hits = self._scaled(np.array(0.5), rate * self._size)  # the continuity correction
        z = np.sqrt(rate) * self._drift + self._noise - whole_hits
        p = ndtr(-(self._z_so_far + self._weight_left * z))
        return np.maximum(p, self.walk.size_p[self.cuts])

    def _outcome(self, p: Array, starts: Starts) -> tuple[float, float]:
        own = starts._replace(places=np.searchsorted(self.cuts, starts.places).tolist())
        passed = (own.levels(p, self.walk.risk) > 0) & self._is_possible[:, None]
        return (self._worth[:, : p.shape[1]] * passed).max(1).mean(), passed.any(1).mean()

    def best_reach(self, labels: int) -> Prospect:
        """If these labels all went to one last layer, and to what the earlier ones lack."""
        starts = self._starts
        assert starts is not None
        rates = np.minimum((labels - self._owed) / self._size, self._free)
        open_ = np.flatnonzero(rates > 0).tolist()

        def prospect(at: int) -> Prospect:
            outcome = self._outcome(self._p(rates[at])[:, : at + 1], starts)
            return Prospect(int(self.cuts[at]), float(rates[at]), *map(float, outcome))

        if not open_:
            return Prospect(0, 0, 0, 0)
        step = -(-len(open_) // _MOST_TRIED)
        tried = {at: prospect(at) for at in open_[::-step]}
        best = max(tried, key=lambda at: tried[at].worth)
        near = (at for at in open_ if abs(at - best) < step and at not in tried)
        return max([tried[best], *map(prospect, near)], key=lambda each: each.worth)

    def best_starts(self, labels: int, farthest: float) -> Starts:
        """Supposing that later rounds find each curve's best reach. `farthest` is in rows."""
        from scipy.special import ndtri

        rates = np.minimum(labels * _WELL_SPENT / self._size, self._free)
        z = -ndtri(self.walk.risk)
        margin = np.sqrt(rates) * self._drift - z
        passes = (margin > 0) & (self.walk.size_p[self.cuts] <= self.walk.risk)
        reach = np.where(passes.any(1), (self._worth * passes).argmax(1), margin.argmax(1))

        @cache
        def p_from(start: int) -> Array:
            """A start with too few labels makes those rounds stop short, and draw densely."""
            needed = ((z + _TO_SPARE) / np.maximum(self._drift[:, start], 1e-9)) ** 2
            rate = np.maximum(rates[reach], needed).clip(max=rates[start])[:, None]
            is_paid_for = rates >= rate * _WELL_SPENT
            return np.where(is_paid_for, self._p(np.minimum(rates, rate)), 1)

        def worth(starts: Starts) -> float:
            return self._outcome(p_from(int(self.cuts.searchsorted(starts.places[-1]))), starts)[0]

        def at(*sizes: float) -> list[int]:
            places = np.searchsorted(self._size, np.minimum(sizes, farthest)).clip(
                max=len(self.cuts) - 1
            )
            return list(self.cuts[places].tolist())

        # The main start lies at or before the reach of most curves that have one.
        likely = self._size[reach[passes.any(1)] if passes.any() else reach]
        low, high = np.quantile(likely, [0.05, 0.8])
        sizes = np.geomspace(low * 0.3, high, _MOST_TRIED)
        single = max((Starts(at(size), [1.0]) for size in sizes), key=worth)
        main, step = np.cumsum(self.walk.rows)[single.places[0]], np.sqrt(sizes[1] / sizes[0])
        single = max((Starts(at(main * each), [1.0]) for each in (1 / step, 1, step)), key=worth)
        pairs = (
            Starts(at(main * later * part, main * later), [share, 1 - share])
            for later in (1, 1.25, 1.6)
            for part, share in _FALLBACKS
        )
        pair = max(pairs, key=worth)
        return pair if worth(pair) > worth(single) + _WORTH_TWO_STARTS else single


def _shares_of_best(merit: Array, holds: Array) -> Array:
    """From 0 for a curve's worst cut to 1 for the best one that truly meets the requirement."""
    merit = np.nan_to_num(merit - np.nanmin(merit, 1, keepdims=True))
    best = (merit * holds).max(1, keepdims=True)
    return (merit / np.where(best > 0, best, np.inf)).clip(0, 1) + _WORTH_OF_ANY

"""Sharing a budget: one option from each group, for the least total loss within a total load.

This is the multiple-choice knapsack problem. A price on load gives a first answer and a bound
(Lagrangian relaxation). The few options that could improve on it are then combined exactly, by
dynamic programming over the undominated totals (Kellerer, Pferschy and Pisinger, 2004, ch. 11).
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cutline.common.types import Array

_MOST_TOTALS = 400_000  # over all groups. Beyond them, the least promising are let go.
_PRICE_RANGE, _PRICE_STEPS = 1e-30, 40  # these find the price to ten digits


class Offer(NamedTuple):
    """One group's options, `undominated` and in that order."""

    loss: Array
    load: Array


def undominated(loss: Array, load: Array) -> Array:
    """The indexes of those that nothing beats on both, by rising load."""
    order = np.argsort(load)
    best = np.minimum.accumulate(loss[order])
    order = order[np.r_[True, best[1:] < best[:-1]]]
    return order[np.r_[np.diff(load[order]) > 0, True]]  # of equal loads, the last is the best


def share_budget(offers: Sequence[Offer], budget: float) -> tuple[list[int], float] | None:
    """Each group's option and the price of a unit of load, or None if the budget is too small."""
    if sum(each.load[0] for each in offers) > budget:
        return None
    price, picks = _priced(offers, budget)
    if price:
        picks = _improved(offers, budget, price, picks)
    return picks.tolist(), price


def _priced(offers: Sequence[Offer], budget: float) -> tuple[float, Array]:
    """The lowest price at which the groups' own best options fit the budget together."""
    sizes = np.array([len(each.loss) for each in offers])
    starts = sizes.cumsum() - sizes
    loss, load = (np.concatenate(each) for each in zip(*offers, strict=True))
    if load[starts + sizes - 1].sum() <= budget:
        return 0.0, sizes - 1

    def picked(price: float) -> Array:
        charged = loss + price * load
        (best,) = (charged == np.minimum.reduceat(charged, starts).repeat(sizes)).nonzero()
        return best[best.searchsorted(starts)]

    high = 2 * max((-np.diff(each.loss) / np.diff(each.load)).max(initial=0) for each in offers)
    low, picks = high * _PRICE_RANGE, starts
    for _ in range(_PRICE_STEPS):
        middle = low**0.5 * high**0.5
        if load[found := picked(middle)].sum() <= budget:
            high, picks = middle, found
        else:
            low = middle
    return float(high), picks - starts


def _improved(offers: Sequence[Offer], budget: float, price: float, picks: Array) -> Array:
    """Spend what the price left over. Totals are kept as changes from `picks`."""
    changes = [
        Offer(o.loss - o.loss[p], o.load - o.load[p]) for o, p in zip(offers, picks, strict=True)
    ]
    spare = budget - sum(each.load[pick] for each, pick in zip(offers, picks, strict=True))
    # At the price, every change does harm. Only those that do less than the spare load is worth
    # can be part of a better answer.
    worth = price * spare
    useful = [np.flatnonzero(each.loss + price * each.load <= worth) for each in changes]
    most = max(_MOST_TOTALS // sum(map(len, useful)), 16)
    loss, load, steps = np.zeros(1), np.zeros(1), []
    for group, (change, options) in enumerate(zip(changes, useful, strict=True)):
        if len(options) < 2:
            continue
        loss, load = (
            np.add.outer(a, b[options]).ravel() for a, b in zip((loss, load), change, strict=True)
        )
        harm = loss + price * load
        (kept,) = (harm <= worth).nonzero()
        kept = kept[undominated(loss[kept], load[kept])]
        if len(kept) > most:
            best_so_far = kept[load[kept] <= spare][-1:]
            kept = np.union1d(kept[np.argpartition(harm[kept], most)[:most]], best_so_far)
        loss, load = loss[kept], load[kept]
        steps.append((group, options, kept))
    total, picks = int(np.where(load <= spare, loss, np.inf).argmin()), picks.copy()
    for group, options, kept in reversed(steps):
        total, option = divmod(int(kept[total]), len(options))
        picks[group] = options[option]
    return picks

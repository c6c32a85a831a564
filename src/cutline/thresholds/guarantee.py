"""Which cuts can be trusted to meet the requirements on new data.

A bound that holds at each threshold alone does not hold at the threshold that was picked for
passing it. What is valid depends on the requirement's shape:

- A metric that can only move one way (recall, fpr, flag rate) has a single true boundary, so one
  test at each cut, with no correction, is exact.
- Any other (precision, F1) is tested in a fixed sequence that stops at its first failure, as in
  Learn then Test. Several starting points share the risk, so that one bad stretch at the top does
  not end the search, and a sequence that reaches the next start hands its share on.

Requirements that can fail in different ways split the risk equally.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cutline.core.cells import Cells
from cutline.core.columns import Array
from cutline.core.confusion import Tally
from cutline.core.setting import Setting
from cutline.metrics.at_threshold import cost, flag_rate
from cutline.metrics.definition import CountMetric
from cutline.thresholds.requirements import Requirement
from cutline.uncertainty.counts import standard_error, value_at
from cutline.uncertainty.noise import JEFFREYS, Noise, gradient
from cutline.uncertainty.proportions import Trials

_MOST_STARTS = 9


def count_metric(requirement: Requirement) -> CountMetric:
    assert isinstance(requirement.metric, CountMetric)
    return requirement.metric


def p_values(requirement: Requirement, tally: Tally, setting: Setting) -> Array:
    """At each cut, the p-value against "the requirement is missed on new data"."""
    from scipy.special import ndtr

    metric, sign, target = count_metric(requirement), requirement.sign, requirement.target
    noise = Noise.of(tally, setting)
    if metric.share is not None:
        trials = Trials.of(metric, noise, setting.factors(noise.mass))
        found: Array = (trials if sign > 0 else trials.opposite()).p_at_most(
            target if sign > 0 else 1 - target
        )
        return found
    # As the exact binomial bound does, count one more unit in each cell that does harm.
    middle = noise.mass + JEFFREYS * noise.unit
    slopes = gradient(lambda mass: value_at(metric, noise, mass, setting), middle)
    harmful = sign * slopes < -0.05 * np.abs(slopes).max(0)
    value = value_at(metric, noise, noise.mass + harmful * noise.unit, setting)
    with np.errstate(all="ignore"):
        error = standard_error(metric, noise, middle + harmful * JEFFREYS * noise.unit, setting)
        if metric is cost and noise.cost_units is not None:
            # Were the true cost as high as the target, its amounts would vary in proportion.
            error = error * np.where(value > 0, target / value, 1).clip(1, 4)
        excess = value * np.log(value / target) if metric.is_ratio else value - target
        return np.nan_to_num(ndtr(-sign * excess / error), nan=1.0)


def is_exact(requirements: Sequence[Requirement], cells: Cells, setting: Setting) -> bool:
    """Whether every test is an exact binomial one on independent rows."""
    if "own" in cells.sums or "square" in cells.sums:
        return False
    return all(
        metric.share is not None and (setting.prevalence is None or metric.within_one_class)
        for metric in map(count_metric, requirements)
    )


@dataclass(frozen=True)
class Walk:
    """A fixed sequence of tests, toward flagging more (`step` -1) or fewer (1)."""

    step: int
    starts: Array  # the lowest flagged rank at each start, in walking order

    def levels(self, p: Array, cells: Cells, risk: float) -> Array:
        """The level at which each cut passed its test, or 0 where the walk did not get through."""
        places = cells.low.searchsorted(self.starts)
        if self.step < 0:
            p, places = p[::-1], len(cells) - places
        levels, carried = np.zeros(len(p)), 0.0
        for start, stop in zip(places.tolist(), [*places[1:].tolist(), len(p)], strict=True):
            level = carried + risk / len(places)
            (failed,) = (p[start:stop] > level).nonzero()
            levels[start : start + failed[0] if len(failed) else stop] = level
            carried = 0.0 if len(failed) else level
        return levels[:: self.step]


@dataclass(frozen=True)
class Family:
    """Requirements that share one test at each cut. With no walks, they are monotone."""

    requirements: tuple[Requirement, ...]
    risk: float
    walks: tuple[Walk, ...]

    def _p(self, tally: Tally, setting: Setting) -> Array:
        worst: Array = np.max([p_values(each, tally, setting) for each in self.requirements], 0)
        return worst

    def judge(self, cells: Cells, setting: Setting) -> tuple[Array, Array, Array]:
        """Which cuts are certified, which cells may hold one, and which cells must be split."""
        p, divisible = self._p(cells.tally, setting), cells.divisible
        unsure = np.zeros(len(cells), bool)
        if not self.walks:
            passed = p <= self.risk
            return passed, passed[:-1] | passed[1:], unsure
        worst = np.zeros(len(cells))
        if divisible.any():
            worst[divisible] = self._p(cells.corners[divisible], setting).max(0)
        passed, reached = np.zeros(len(p), bool), unsure.copy()
        for walk in self.walks:
            levels = walk.levels(p, cells, self.risk / len(self.walks))
            on_entry = levels[1:] if walk.step < 0 else levels[:-1]
            passed |= levels > 0
            reached |= on_entry > 0
            unsure |= (on_entry > 0) & (worst > on_entry)
        return passed, reached, unsure


def plan_tests(requirements: Sequence[Requirement], cells: Cells, setting: Setting) -> list[Family]:
    groups: dict[tuple[bool, int], list[Requirement]] = {}
    for requirement in requirements:
        metric = count_metric(requirement)
        pull = metric.trend * requirement.sign
        groups.setdefault((metric.is_monotone, pull), []).append(requirement)
    risk = (1 - setting.confidence) / max(len(groups), 1)
    # A start beyond a review budget could never be used. The budget does not depend on the labels.
    budget = min(
        (r.target for r in requirements if r.metric is flag_rate and r.sign < 0), default=1
    )
    return [
        Family(
            tuple(members),
            risk,
            () if monotone else _walks(members, pull, risk, budget, cells, setting),
        )
        for (monotone, pull), members in groups.items()
    ]


def _walks(
    members: list[Requirement],
    pull: int,
    risk: float,
    budget: float,
    cells: Cells,
    setting: Setting,
) -> tuple[Walk, ...]:
    """Starts are set by class totals and ranks, never by how well a cut happens to do."""
    mass = cells.tally.mass * setting.factors(cells.tally.mass)
    flagged, positives = mass[:2].sum(0), float(mass[0, 0])
    if pull == 0:
        # A metric that peaks in between is walked both ways from around the break-even point.
        places = _first_reaching(flagged[::-1], positives * np.array([0.4, 1, 2.5]))
        starts = cells.low[np.unique((len(cells) - places).clip(0, len(cells) - 1))]
        return Walk(-1, starts[::-1]), Walk(1, starts)
    # Seen from the end where the walk begins, hits are the class that belongs there.
    side = 0 if pull < 0 else 1
    taken = flagged[::-1] if pull < 0 else mass[2:].sum(0)
    factor = np.ravel(setting.factors(cells.tally.mass[:, 0]))
    class_mass = cells.mass.sum(1) * factor[:2]
    units = cells.square.sum(1) / cells.mass.sum(1) * factor[:2]
    purity = max(_purity(each, class_mass[side] / class_mass.sum()) for each in members)
    share = purity / (purity + (1 - purity) * units[side] / units[1 - side])
    farthest = min(class_mass[side] / purity, class_mass.sum() * (budget if pull < 0 else 1))
    wanted = _start_sizes(share, risk, max(farthest / units[side], 1)) * units[side]
    places = _first_reaching(taken, wanted)
    places = (len(cells) - places if pull < 0 else places).clip(0, len(cells) - 1)
    return (Walk(pull, cells.low[np.unique(places)][::pull]),)


def _first_reaching(running: Array, amounts: Array) -> Array:
    return running.searchsorted(amounts * (1 - 1e-9)).clip(0, len(running) - 1)


def _purity(requirement: Requirement, base_rate: float) -> float:
    """About what share of the rows on the walk's side must be of the right class."""
    metric, target = count_metric(requirement), requirement.target
    if metric.share is not None:
        purity = target if requirement.sign > 0 else 1 - target
    else:
        odds = max(target, 1e-9) ** requirement.sign * base_rate / (1 - base_rate)
        purity = odds / (1 + odds)
    return min(max(purity, 1e-6), 1 - 1e-12)


def _start_sizes(share: float, risk: float, most: float) -> Array:
    """How many trials to have at each start, given that no cut beyond `most` can pass.

    Each start is the fewest trials at which some whole number of misses passes, as that is where
    a binomial test has the most power for its size.
    """
    from scipy.special import bdtrin

    flawless = math.log(risk) / math.log(share)
    first = max(2 * flawless, most / 500)
    # A start beyond the true boundary wastes its share of the risk. That costs little in a large
    # sample, which can therefore afford more starts, closer together toward the far end.
    starts = int(np.clip(1.25 * math.log2(max(most / first, 1)), 1, _MOST_STARTS))
    last = most * (0.6 + 0.03 * starts)
    sizes = last * min(first / last, 1) ** (np.linspace(1, 0, starts) ** 1.7)
    level = risk / starts
    spread = np.sqrt(sizes * share * (1 - share))
    misses = np.floor(sizes * (1 - share) - math.sqrt(-1.1 * math.log(level)) * spread).clip(0)
    exact = np.ceil(bdtrin(misses, level, 1 - share))
    return np.where(np.isfinite(exact), exact, sizes)

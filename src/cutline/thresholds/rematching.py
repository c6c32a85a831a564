"""Two models resampled together, with their thresholds matched again in each resample.

Thresholds that were matched on the same rows share those rows' luck. Held fixed, they make two
equally good models look different about half the time.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cutline.core.cells import at_cuts
from cutline.core.columns import Array
from cutline.core.confusion import FN, Confusion, Tally
from cutline.core.parallel import mapped
from cutline.core.sample import Sample
from cutline.core.scale import Number
from cutline.thresholds.operating_points import Target, at_positions, cells_around
from cutline.uncertainty.influence import rows_of
from cutline.uncertainty.noise import DRAWS

_MOST_CELLS = (
    32  # for each model. The pairs of cells are what is drawn, and a cut may lie within one.
)


class Model(NamedTuple):
    sample: Sample
    threshold: Number | None  # None for the hard predictions of a first model that is followed


class Matching(NamedTuple):
    target: Target
    leader: Model | None = None  # a model that keeps its threshold, and sets the value to match


def rematched(models: Sequence[Model], matching: Matching, inflation: float) -> list[Confusion]:
    """Each model's counts in the same resamples.

    Where costs vary by row, `cost` leaves out a total that is the same for every model.
    """
    leader = matching.leader
    every = [*models, *([leader] if leader else [])]
    setting, rows = models[0].sample.setting, rows_of(models[0].sample.ranking)
    layouts = [_layout(each) for each in every]
    shape = (2, *(len(divisible) for _, divisible, _ in layouts))
    joint = np.ravel_multi_index((~rows.is_positive, *(codes for codes, *_ in layouts)), shape)
    mass, square = (
        np.bincount(joint, each) * 1.0 for each in (rows.design.mass, rows.design.square)
    )
    (filled,) = mass.nonzero()
    rng, units = np.random.default_rng(setting.seed), (mass**2)[filled] / square[filled] / inflation
    factors = rng.standard_gamma(units.round(9), (DRAWS, len(units))) / units
    draws = [factors * mass[filled]]
    if rows.cost_flagged is not None and rows.cost_passed is not None:
        change = rows.cost_flagged - rows.cost_passed
        weights = (1 if each is None else each for each in (rows.design.mass, rows.design.square))
        totals = np.bincount(joint, change * next(weights))
        apart = change - (totals / np.where(mass > 0, mass, 1))[joint]
        spread = np.sqrt(np.bincount(joint, apart**2 * next(weights))[filled] * inflation)
        draws.append(factors * totals[filled] + spread * rng.normal(size=factors.shape))
    classes, *places = np.unravel_index(filled, shape)

    def cuts_of(model: int, values: Array) -> Array:
        members = np.eye(2 * shape[1 + model])[classes * shape[1 + model] + places[model]]
        return at_cuts((values @ members).reshape(DRAWS, 2, -1).swapaxes(0, 1))

    shift, wanted = 0, matching.target.requirement
    if leader:
        at_own = cuts_of(len(models), draws[0])[..., layouts[-1][2]]
        shift = wanted.count_metric(setting.weighed(at_own, None))[:, None] - wanted.target
    found = []
    for place, (model, (_, divisible, own)) in enumerate(zip(models, layouts, strict=False)):
        cuts = [cuts_of(place, each) for each in draws]
        positions = np.full(DRAWS, float(own))
        if not (leader and model.sample.ranking is leader.sample.ranking):
            positions = matching.target.positions(cuts[0], divisible, setting, shift)
        counts, *costs = (at_positions(each, positions) for each in cuts)
        if costs:
            costs[0][FN:] = 0
        found.append(
            setting.weighed(
                counts, costs[0] if costs else setting.cell_costs(Tally({"mass": counts}))
            )
        )
    return found


def _layout(model: Model) -> tuple[Array, Array, int]:
    """Each row's cell, which cells are divisible, and the cut that is the model's threshold."""
    if model.threshold is None:
        return model.sample.flags(None).astype(np.int16), np.zeros(2, bool), 1
    cells, cut = cells_around(model.threshold, model.sample, _MOST_CELLS)
    edges, ranks = cells.low[1:], rows_of(model.sample.ranking).ranks
    return (
        mapped(lambda part: edges.searchsorted(part, "right"), ranks, np.int16),
        cells.divisible,
        cut,
    )

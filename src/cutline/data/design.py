"""How the rows were sampled: weights, counts, clusters, time and strata."""

from collections.abc import Container, Mapping
from typing import Any, NamedTuple

import numpy as np

from cutline.common.errors import InputError
from cutline.common.parallel import gathered, mapped
from cutline.common.sorting import dense_codes, taken
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.input_error_phrases import ERRORS

CLUSTER, TIME, STRATA, REPEAT = "cluster", "time", "strata", "repeat"
_DESIGN_ROLES = ("weight", "count", CLUSTER, TIME, STRATA)

# More blocks would narrow an interval by under a sixth, and each would be more like its neighbour.
_MOST_BLOCKS = 8
_FEWEST_BLOCKS = 3  # with two, Student's t is 12.7 and no interval says anything


class Sampling(NamedTuple):
    """Which parts of a design were given, at first in the order of `_DESIGN_ROLES`."""

    weighted: bool = False
    counted: bool = False
    clustered: bool = False
    timed: bool = False
    stratified: bool = False
    # The weights and strata are then those that make the labelled rows stand for all.
    partly_labelled: bool = False
    stated: tuple[str, ...] = ()  # with that: the roles that were given

    @classmethod
    def of(cls, roles: Container[str]) -> "Sampling":
        weighted, counted, clustered, timed, stratified = map(roles.__contains__, _DESIGN_ROLES)
        return cls(weighted, counted, clustered, timed, stratified)

    @classmethod
    def of_labelled(cls, roles: Container[str]) -> "Sampling":
        """For the labelled rows of a partly labelled table.

        Clusters and periods reach across the ranges of scores, which then weight but do not narrow.
        """
        given = cls.of(roles)
        return given._replace(
            weighted=True,
            stratified=not (given.clustered or given.timed),
            partly_labelled=True,
            stated=tuple(given.roles),
        )

    @property
    def given(self) -> "Sampling":
        """As the options stated it."""
        return self.of(self.stated) if self.partly_labelled else self

    @property
    def roles(self) -> list[str]:
        return [role for role, is_given in zip(_DESIGN_ROLES, self, strict=False) if is_given]

    @property
    def levels(self) -> list[str]:
        """The names of the design's `DesignLevel`s. With none, the rows are independent."""
        return [role for role in self.roles if role in (CLUSTER, TIME, STRATA)]


class DesignLevel(NamedTuple):
    """One way in which rows are grouped. Variances are made from the groups' totals."""

    codes: Array
    scale: Array | None = None  # what each row is multiplied by in its group's total

    def scaled(self, amounts: Array) -> Array:
        return amounts if self.scale is None else amounts * self.scale


class Design(NamedTuple):
    """Each field has one value for each row, or is None. Codes run from 0."""

    weights: Array | None = None
    counts: Array | None = None
    clusters: Array | None = None
    periods: Array | None = None  # codes in order of time
    strata: Array | None = None
    stratum_sizes: Array | None = None  # the rows, or clusters, drawn from the row's stratum
    repeats: Array | None = None  # where these hold the same cases, and no cluster says which

    @classmethod
    def of(cls, columns: Mapping[str, Column]) -> "Design":
        weights, counts, *grouped = map(columns.get, _DESIGN_ROLES)
        design = cls(
            None if weights is None else mapped(np.asarray, weights.values, np.float64),
            None if counts is None else counts.values.astype(np.int64),
            *(None if each is None else dense_codes(each.values)[1] for each in grouped),
        )
        if REPEAT in columns:
            design = design._replace(repeats=dense_codes(columns[REPEAT].values)[1])
        if design.strata is None:
            return design
        return design._replace(stratum_sizes=gathered(_draws(design, columns), design.strata))

    @property
    def mass(self) -> Array | None:
        """What each row adds to a count, or None if each adds one."""
        if self.weights is None or self.counts is None:
            return self.counts if self.weights is None else self.weights
        return np.multiply(self.weights, self.counts)

    @property
    def square(self) -> Array | None:
        """What each row adds to the variance of a count."""
        return self.mass if self.weights is None else self.weights * self.mass

    @property
    def is_independent(self) -> bool:
        return self.clusters is self.periods is self.strata is None

    @property
    def stratum_correction(self) -> Array | None:
        """n / (n - 1), for the mean that is taken out of a stratum of n draws.

        A stratum of one draw has no spread of its own, and keeps its whole square.
        """
        sizes = self.stratum_sizes
        return None if sizes is None else sizes / np.maximum(sizes - 1, 1)

    def levels(self) -> dict[str, DesignLevel]:
        """Squared totals of clusters and blocks add to a variance, and those of strata subtract.

        Within a stratum of n draws x, the variance of the total is
        n / (n - 1) * sum(x^2) - sum(x)^2 / (n - 1) (Cochran, Sampling Techniques, chapter 5).
        """
        found, correction = {}, self.stratum_correction
        if self.clusters is not None:
            factor = correction
            if self.repeats is not None:
                # Var(sum of R totals) <= R * sum(Var), by Cauchy-Schwarz. A slice has its own R.
                repeats = np.count_nonzero(np.bincount(self.repeats))
                factor = repeats * (np.ones_like(self.repeats, float) if factor is None else factor)
            found[CLUSTER] = DesignLevel(self.clusters, None if factor is None else factor**0.5)
        if self.periods is not None:
            found[TIME] = DesignLevel(time_blocks(self.periods, self.counts))
        if self.strata is not None and correction is not None:
            found[STRATA] = DesignLevel(self.strata, (correction - 1) ** 0.5)
        return found

    def take(self, rows: Any) -> "Design":
        return Design(*(taken(field, rows) for field in self))


def two_phase_sizes(labelled: Array, rows: Array) -> Array:
    """The `stratum_sizes` for so many labelled rows, drawn from rows that are a sample themselves.

    With a share f of a stratum labelled, the variance of its total over both phases is
    (1 + d) sum(x^2) - d sum(x)^2, where d = (1 - f) / (n - 1) (Cochran, Sampling Techniques,
    chapter 12). That is the variance of one phase with 1 + 1 / d draws.
    """
    sizes: Array = 1 + (labelled - 1) / np.maximum(1 - labelled / rows, 1e-30)
    return sizes


def time_blocks(periods: Array, counts: Array | None) -> Array:
    """Each row's block: a few long runs of whole periods, with about equal numbers of rows.

    Long blocks are nearly independent even where neighbouring periods are alike, so they can stand
    as clusters (the method of batch means). Their number is the cube root of the number of periods,
    so that they lengthen faster than they multiply. It depends on no label or score.
    """
    sizes = np.bincount(periods, counts)
    occupied = int(np.count_nonzero(sizes))
    if occupied < 2:
        # A slice within one period speaks of that period alone.
        return np.ones_like(periods).cumsum() - 1
    wanted = min(max(round(occupied ** (1 / 3)), _FEWEST_BLOCKS), _MOST_BLOCKS)
    if occupied <= wanted:
        return gathered((sizes > 0).cumsum() - 1, periods)
    middles = (sizes.cumsum() - sizes / 2) / sizes.sum()
    return gathered((middles * wanted).astype(np.int64), periods)


def _draws(design: Design, columns: Mapping[str, Column]) -> Array:
    """How many rows, or clusters, each stratum holds."""
    assert design.strata is not None
    if design.periods is not None:
        raise InputError(ERRORS.say("strata_and_time"))
    if design.clusters is None:
        return np.bincount(design.strata, design.counts) * 1.0
    means = np.bincount(design.clusters, design.strata) / np.bincount(design.clusters)
    of_cluster = means.round().astype(np.int64)
    if (strays := gathered(of_cluster, design.clusters) != design.strata).any():
        clusters = columns[CLUSTER]
        raise InputError(
            ERRORS.say(
                "cluster_across_strata",
                cluster=clusters.name,
                place=clusters.locate(int(strays.argmax())),
                strata=columns[STRATA].name,
            )
        )
    return np.bincount(of_cluster) * 1.0

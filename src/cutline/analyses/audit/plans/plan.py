"""What the two kinds of plan share: the pool, the labels, the guesses and the pilot."""

import math
from abc import ABC, abstractmethod
from typing import Any, NamedTuple

import numpy as np

from cutline.analyses.audit.audit_options import AuditOptions
from cutline.analyses.audit.ledger import PILOT, Ledger
from cutline.analyses.audit.plans.rate_curves import RateCurves
from cutline.analyses.audit.plans.reserve import Reserve, spread_over
from cutline.analyses.audit.plans.sample_forecast import Need, need_of
from cutline.analyses.audit.pool import Pool
from cutline.analyses.audit.question import Question
from cutline.common.lazy import lazy
from cutline.common.types import Array, Record
from cutline.ranking.confusion import Confusion
from cutline.ranking.score_bins import at_cuts
from cutline.ranking.zones import View
from cutline.rules.guarantee import families_of

HOPELESS = 0.02  # with a smaller chance of any rule, the rest of the budget is not spent
# A pilot has this many labels for each root of the budget: 32 of 400. In simulations, twice as
# many placed the tests little better, and took labels from them.
_PILOT_SIZE = 1.6
_PILOT_ROWS = 0.1  # the share of the pool that it may draw from, and no test may
# Guessed curves. A forecast that replays the tests needs many, and one by formula few.
_CURVES, FEW_CURVES = 256, 64
_HANDFUL = 20
_FOCUS = 1.5  # above 1, it goes less by the variance of a rate and more to where that peaks
# Each use has its own stream of random numbers, so that none depends on how many another took.
_FOR_PILOT_ROWS, _FOR_PILOT_GUESS, FOR_ROUND, FOR_DRAWING, FOR_RESULT = range(5)


class Step(NamedTuple):
    """The rows to draw, by purpose and band, or else why the audit ends here."""

    wanted: dict[str, Array]
    ending: str | None = None


class Plan(ABC):
    def __init__(
        self, pool: Pool, question: Question, options: AuditOptions, ledger: Ledger
    ) -> None:
        self.pool, self.question, self.options, self.ledger = pool, question, options, ledger
        self.rows, self.shares = pool.bands.rows, pool.bands.rows / pool.size
        self.reserve = Reserve(self.rows)
        self._pilot_rows = np.zeros_like(self.rows)

    @abstractmethod
    def step(self, number: int) -> Step:
        """Plan the round of this number, from 0. A step that ends the audit changes nothing."""

    def stored(self) -> dict[str, Any]:
        return {"reserve": self.reserve.stored(), "pilot_rows": self._pilot_rows.tolist()}

    def restore(self, stored: Record) -> None:
        self.reserve = Reserve(self.rows, stored["reserve"])
        self._pilot_rows = np.array(stored["pilot_rows"])

    def rng(self, use: int, number: int = 0) -> np.random.Generator:
        return np.random.default_rng([self.options.seed, use, number])

    @property
    def pilots(self) -> list[int]:
        """The pilot's labels in each of the first rounds. Two small ones steer better than one."""
        budget, rounds = self.options.budget, self.options.rounds
        if self.question.task != "choose" or rounds == 1 or self.pool.size <= budget:
            return []
        size = min(round(_PILOT_SIZE * math.sqrt(budget)), budget // 5)
        return [size] if rounds == 2 else [size // 2, size - size // 2]

    @property
    def pilot_share(self) -> float:
        return _PILOT_ROWS if self.pilots else 0

    @property
    def for_tests(self) -> int:
        """The labels that the pilot leaves."""
        rows = self.pool.size * (1 - self.pilot_share)
        return min(self.options.budget - sum(self.pilots), int(rows))

    def labels_left(self, number: int) -> int:
        """For tests, from this round on."""
        return self.options.budget - len(self.ledger.drawn) - sum(self.pilots[number:])

    @lazy
    def fixed_cuts(self) -> list[int]:
        """For a flag and for a review, where there is a threshold and it is not to be chosen."""
        question, pool = self.question, self.pool
        if question.threshold is None:
            return []
        review = (
            question.threshold if question.review_threshold is None else question.review_threshold
        )
        return [pool.cut_at(question.threshold), pool.cut_at(review)]

    @lazy
    def curves(self) -> RateCurves:
        return RateCurves(self.rows, self.pool.chances, next(iter(self.fixed_cuts), None))

    def guess(
        self, rng: np.random.Generator, purpose: str | None = None, size: int = _CURVES
    ) -> Array:
        """Rates by curve and band, from all labels or those of one purpose."""
        counts = self.ledger.counts(purpose)
        # An unsure label counts against a claim at either end, so it is half of each class here.
        halves = counts.unsure / 2
        return self.curves.draw(counts.positives + halves, counts.negatives + halves, size, rng)

    def pilot_guess(self, number: int) -> tuple[Array, np.random.Generator]:
        """From the pilot alone, so that what follows from it is independent of every test."""
        rng = self.rng(_FOR_PILOT_GUESS, number)
        return self.guess(rng, PILOT), rng

    def pilot_step(self, number: int, rates: Array, rng: np.random.Generator) -> dict[str, Array]:
        """Rows where the guesses disagree most, by the log-odds of rank."""
        if not number:
            self._pilot_rows = self.reserve.take(_PILOT_ROWS, self.rng(_FOR_PILOT_ROWS))
        below = np.cumsum(self.rows) - self.rows / 2
        density = rates.var(0) ** _FOCUS * self.rows / (below * (self.pool.size - below))
        free = self._pilot_rows - self.ledger.counts(PILOT).total
        return {PILOT: spread_over(density, self.pilots[number], free, rng)}

    def cells(self, rates: Array) -> Array:
        """The shares of tp, fp, fn and tn, by curve and cut."""
        return at_cuts(np.array([rates, 1 - rates]) * self.shares)

    def merit(self, rates: Array) -> Array:
        """Of the goal, by curve and cut. Higher is better."""
        assert self.question.goal is not None
        return self.question.goal.merit(Confusion(*self.cells(rates)))

    def needs(self, rates: Array, labels: float) -> list[Need]:
        """Of each requirement that can steer labels, with an equal part of these."""
        question, cells = self.question, self.cells(rates)
        shares = [each for each in question.requirements if each.count_metric.weighted_share]
        sharing = sum(not each.count_metric.needs_no_label for each in shares)
        part = max(labels / max(sharing, 1), 1)
        risk = question.risk / max(len(families_of(shares)), 1)
        steering = [each for each in shares if each.count_metric.view is not View.REVIEWS]
        return [need_of(each, rates, self.rows, cells, part, risk) for each in steering]

    def chance_of_a_rule(self, rates: Array, labels: float) -> float:
        """From a new sample of this size, of one that both flags and passes over a handful."""
        from scipy.special import ndtr

        needs, below = self.needs(rates, labels), np.append(0, np.cumsum(self.rows))
        inside = np.minimum(below, self.pool.size - below) >= min(_HANDFUL, self.pool.size / 20)
        zs = [np.min([need.z for need in needs], 0)] if not self.question.reviews else []
        # Around a review zone each has its own threshold, and any accuracy can be had.
        zs = zs or [need.z for need in needs if need.requirement.pull]
        best = [z[:, inside].max(1, initial=-np.inf) for z in zs]
        return float(ndtr(np.min(best, 0)).mean()) if best else 1.0

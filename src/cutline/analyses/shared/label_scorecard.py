"""Several labels a row: any average's value and interval."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self, cast

import numpy as np

from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.scorecard import Scorecard
from cutline.analyses.shared.scorecard_set import ScorecardSet
from cutline.common.errors import InputError
from cutline.common.lazy import lazy
from cutline.common.parallel import spread
from cutline.common.types import Array, Label
from cutline.data.grouping import Grouping
from cutline.data.label_columns import LabelColumns, label_named
from cutline.data.label_error_phrases import LABEL_ERRORS
from cutline.metrics.at_threshold import f1
from cutline.metrics.definition import CountMetric, Metric
from cutline.metrics.label_metrics import AT_THRESHOLDS, OF_SCORES, LabelAverage, find_label_metric
from cutline.metrics.over_thresholds import average_precision
from cutline.metrics.values import require_applies
from cutline.ranking.confusion import Confusion, Tally
from cutline.ranking.memory.label_sample import exact_matches, pooled, rows_in
from cutline.ranking.policy import HardPredictions, Policy
from cutline.ranking.setting import Setting
from cutline.uncertainty.covariance import DRAWS
from cutline.uncertainty.dropped_bounds import are_concentrated
from cutline.uncertainty.estimate import UNDEFINED, Estimate
from cutline.uncertainty.label_intervals import (
    Cells,
    combined_estimate,
    count_estimates,
    pooled_estimate,
)
from cutline.uncertainty.safety_margins import safety_margins


class LabelScorecard(Scorecard):
    """Each label is a `BinaryScorecard` on the same rows. All have decisions, or none has."""

    def __init__(
        self, labels: Sequence[LabelColumns], cards: Sequence[BinaryScorecard], setting: Setting
    ) -> None:
        self.labels, self.cards, self.setting = labels, cards, setting
        self.classes = tuple(each.name for each in labels)
        self.members = ScorecardSet("label", self.classes, cards)
        self.has_decisions = cards[0].has_decisions
        self.has_scores = cards[0].sample.scores is not None
        self._together: dict[str, BinaryScorecard] = {}
        self._of_counts: dict[str, list[Estimate]] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return LabelScorecard, (self.labels, self.cards, self.setting)

    def with_cards(self, cards: Sequence[BinaryScorecard]) -> Self:
        return type(self)(self.labels, cards, self.setting)

    def with_setting(self, setting: Setting) -> Self:
        other = type(self)(self.labels, [_at_level(c, setting) for c in self.cards], setting)
        other._together = self._together
        return other

    def parts(self, grouping: Grouping) -> list[Self]:
        by_label = [card.parts(grouping) for card in self.cards]
        return [self.with_cards(cards) for cards in zip(*by_label, strict=True)]

    def place(self, label: Label) -> int:
        """By its name, by its score column's, or by what the two share: "joy" of y_joy."""
        place = label_named(label, self.classes, [each.score for each in self.labels])
        return self.members.place(label) if place is None else place

    @property
    def rows(self) -> int:
        return self.cards[0].rows

    @property
    def is_chosen_here(self) -> bool:
        """Whether these rows chose a threshold, which flatters them."""
        return any(card.promised is not None for card in self.cards)

    @property
    def matrix(self) -> Array:
        """A matrix of two by two for each label."""
        return np.array([card.matrix for card in self.cards])

    @lazy
    def tally(self) -> Tally:
        """Of the shape (4, labels)."""
        return Tally.stack(self._each(lambda card: card.tally))

    def counts(self) -> dict[str, Any]:
        return {
            "rows": self.rows,
            "confusion": self.matrix.tolist() if self.has_decisions else None,
        }

    @lazy
    def metrics(self) -> list[Metric]:
        return [*AT_THRESHOLDS * self.has_decisions, *OF_SCORES * self.has_scores]

    def find_metric(self, name: str) -> LabelAverage:
        return find_label_metric(name)

    def _each(self, of: Any) -> list[Any]:
        size = len(rows_in(self.cards[0].sample).ranks)
        return spread(of, self.cards, size * len(self.cards) // 4)

    def values(self, metric: Metric) -> Array:
        """Each label's value of a catalogue metric."""
        return np.array(self._each(lambda card: card.value(metric)))

    def each_estimate(self, metric: Metric) -> list[Estimate]:
        if isinstance(metric, CountMetric) and not self.tally.has_row_costs:
            if metric.name not in self._of_counts:
                self._of_counts[metric.name] = count_estimates(metric, self.tally, self.setting)
            return self._of_counts[metric.name]
        return self._each(lambda card: card.estimates([metric])[metric.name])

    @lazy
    def positives(self) -> Array:
        """Each label's, as a sum of weights."""
        return np.array([card.sample.ranking.class_mass[0] for card in self.cards], float)

    @lazy
    def worst_first(self) -> list[int]:
        """The labels' places by F1, then by average precision. Those that never occur come last."""
        keys = [self.values(average_precision)] if self.has_scores else []
        keys += [self.values(f1)] if self.has_decisions else []
        return list(np.lexsort([*keys, self.positives == 0]).tolist())

    def together(self, average: LabelAverage) -> BinaryScorecard:
        """The one binary sample of which a micro average, or subset accuracy, is a metric."""
        is_counted = isinstance(average.metric, CountMetric)
        key = "rows" if average.how == "rows" else "flags" if is_counted else "scores"
        if key not in self._together:
            samples = [card.sample for card in self.cards]
            policies = [cast(Policy, card.policy) for card in self.cards]
            if key == "rows":
                sample = exact_matches(samples, policies)
            else:
                sample = pooled(samples, policies if is_counted else None)
            self._together[key] = BinaryScorecard(sample, HardPredictions() if is_counted else None)
        return _at_level(self._together[key], self.setting)

    def value(self, metric: Metric) -> float:
        average = cast(LabelAverage, metric)
        metric = average.metric
        for card in self.cards:
            require_applies(replace(metric, name=average.name), card.sample, self.has_decisions)
        if average.how != "rows" and isinstance(metric, CountMetric):
            return self.from_counts(average, self.tally.mass)
        if average.how in ("micro", "rows"):
            return self.together(average).value(metric)
        return average.over(self.values(metric), self.positives, 0 * self.positives)

    @staticmethod
    def from_counts(average: LabelAverage, mass: Array) -> float:
        """From each label's four counts, in the shape (4, labels)."""
        metric, counts = cast(CountMetric, average.metric), Confusion(*mass * 1.0)
        if average.how == "micro":
            return float(metric(Confusion(*mass.sum(1) * 1.0)))
        return average.over(metric(counts), counts.positives, counts.flagged)

    def estimates(
        self, metrics: Sequence[Metric], method: str | None = None, resamples: int = DRAWS
    ) -> dict[str, Estimate]:
        if method is not None or resamples != DRAWS:
            raise InputError(LABEL_ERRORS.say("one_method"))
        return {each.name: self._estimate(cast(LabelAverage, each)) for each in metrics}

    def _estimate(self, average: LabelAverage) -> Estimate:
        value, metric = self.value(average), average.metric
        if not math.isfinite(value):
            return UNDEFINED if math.isnan(value) else Estimate(value, value, value, "infinite")
        if average.how in ("macro", "weighted"):
            cells = [_cells(metric, card) for card in self.cards]
            own = list(
                map(
                    self._on_safe_side,
                    [metric] * len(cells),
                    self.cards,
                    self.each_estimate(metric),
                )
            )
            return combined_estimate(average, value, cells, own, self.setting)
        card = self.together(average)
        if average.how == "rows":
            return count_estimates(cast(CountMetric, metric), card.tally[None], card.setting)[0]
        alone = None
        if not isinstance(metric, CountMetric):
            alone = self._on_safe_side(metric, card, card.estimates([metric])[metric.name])
        design = rows_in(self.cards[0].sample).design
        return pooled_estimate(_cells(metric, card), alone, design, len(self.cards), card.setting)

    def _on_safe_side(self, metric: Any, card: BinaryScorecard, found: Estimate) -> Estimate:
        """For a verdict, a curve's bounds get the margins that one label's check gives them."""
        if not self.setting.for_verdict or isinstance(metric, CountMetric) or found is UNDEFINED:
            return found
        down, up = safety_margins(metric, card.sample)
        return Estimate.within(
            found.value, found.low - down, found.high + up, found.method, metric.bounds
        )

    @lazy
    def baselines(self) -> dict[str, float]:
        """With no model, a label is flagged in every row or in none, whichever is commoner."""
        found: dict[str, float] = {}
        shares = self.positives / sum(self.cards[0].sample.ranking.class_mass)
        if self.has_decisions:
            found["hamming_loss"] = float(np.minimum(shares, 1 - shares).mean())
        if self.has_scores and shares.any():
            found |= {"roc_auc_macro": 0.5, "roc_auc_weighted": 0.5}
            found["average_precision_macro"] = float(shares[shares > 0].mean())
        return found

    @lazy
    def dropped_rows_differ(self) -> bool:
        return any(are_concentrated(c.sample, c.policy, len(self.cards)) for c in self.cards)

    def dropped_reach(self, metric: Metric) -> tuple[float, float]:
        average, dropped = cast(LabelAverage, metric), self.cards[0].sample.dropped_rows
        if dropped is None:
            return 0.0, 0.0
        if average.how in ("micro", "rows"):
            return self.together(average).dropped_reach(average.metric)
        values, (low, high) = self.values(average.metric), average.bounds
        reach = np.array([card.dropped_reach(average.metric) for card in self.cards])
        reach[np.isnan(values)] = high - low
        if average.how == "macro":
            down, up = reach.sum(0) / max(np.count_nonzero(values == values), 1)
            return float(down), float(up)
        # The dropped rows could also add to the weights of the worst labels, or of the best.
        added = dropped.without_scores().unscored_mass.sum()
        value, ends = self.value(average), []
        for way, moved in zip((-1, 1), reach.T, strict=True):
            gaps = (way * (np.nan_to_num(values) - value)).clip(0) + moved
            ends.append(float((moved @ self.positives + added * gaps.sum()) / self.positives.sum()))
        return ends[0], ends[1]


def _at_level(card: BinaryScorecard, setting: Setting) -> BinaryScorecard:
    own = card.setting._replace(confidence=setting.confidence, for_verdict=setting.for_verdict)
    return card if own == card.setting else card.with_setting(own)


def _cells(metric: Any, card: BinaryScorecard) -> Cells:
    return Cells(metric, card.sample, card.policy if isinstance(metric, CountMetric) else None)

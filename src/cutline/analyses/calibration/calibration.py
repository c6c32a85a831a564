"""Whether the probabilities can be trusted."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from cutline.analyses.calibration.calibration_error_phrases import ERRORS
from cutline.analyses.calibration.calibration_findings import about_probabilities, about_sample
from cutline.analyses.calibration.calibration_phrases import CALIBRATION
from cutline.analyses.calibration.calibration_set import CalibrationSet
from cutline.analyses.calibration.calibration_view import (
    FIGURES,
    calibration_blocks,
    methods_blocks,
)
from cutline.analyses.calibration.groups_by_score import reliability
from cutline.analyses.calibration.isotonic import isotonic
from cutline.analyses.calibration.net_benefit import net_benefit
from cutline.analyses.calibration.risk_distribution import risk_distribution
from cutline.analyses.calibration.score_range import require_probabilities
from cutline.analyses.shared.asked_intervals import explanation
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.finding import Finding, worst_first
from cutline.analyses.shared.labelling import about_labelling, labelling_record, require_every_range
from cutline.analyses.shared.scorecard_set import ScorecardSet
from cutline.analyses.shared.table import Table, table_of
from cutline.analyses.shared.threshold_grids import as_meant
from cutline.common.errors import InputError, unknown_name
from cutline.common.lazy import lazy
from cutline.common.types import Array, PathLike, Record
from cutline.data.option_values import as_share, as_whole, share_or_name
from cutline.metrics.of_calibration import observed_over_expected
from cutline.metrics.over_thresholds import brier
from cutline.metrics.values import threshold_free_value
from cutline.ranking.sample import Sample
from cutline.render.blocks import Block
from cutline.render.result import Result
from cutline.uncertainty.binned_logistic import expit
from cutline.uncertainty.calibration_curve import SmoothCurve, fine_bins, smooth_curve
from cutline.uncertainty.calibration_errors import error_estimate, error_sizes
from cutline.uncertainty.calibration_intervals import Events, calibration_estimate, can_be_judged
from cutline.uncertainty.calibration_line import CalibrationFit, exact_fit
from cutline.uncertainty.estimate import UNDEFINED, Estimate

if TYPE_CHECKING:
    import pandas as pd

_STRATEGIES = ("quantile", "uniform")
_FITTED, _METHODS = ("intercept", "joint_intercept", "slope"), ("sandwich", "wald")
_AS_METRICS = {"slope": "calibration_slope", "intercept": "calibration_intercept"}
_CURVE_POINTS = 51
_BEYOND_THE_CURVE = 0.005  # of each class at each end, where a few rows would draw it


def is_grade(sample: Sample) -> bool:
    """Whether its rows share one probability."""
    ranking = sample.ranking
    return bool(ranking.size and ranking.grid.low[0] == ranking.grid.high[-1])


@dataclass(frozen=True, eq=False, repr=False)
class Calibration(Result):
    """Made by `Evaluation.calibration`. The fits leave out scores of exactly 0 and 1."""

    _sample: Sample
    _bins: int = 10
    _strategy: str = "quantile"
    _parts: Sequence[tuple[Record, Sample]] = ()

    def __post_init__(self) -> None:
        require_probabilities(self._sample, "Calibration")
        if self._strategy not in _STRATEGIES:
            raise unknown_name("binning strategy", self._strategy, _STRATEGIES)
        as_whole(self._bins, "bins", 1, 1000)

    @lazy
    def _fit(self) -> CalibrationFit | None:
        return exact_fit(self._sample) if self._is_whole else None

    @property
    def _is_whole(self) -> bool:
        """Where a range of scores has no label, only the tables hold, for the other ranges."""
        return can_be_judged(self._sample)

    @property
    def _card(self) -> BinaryScorecard:
        return BinaryScorecard(self._sample, None)

    @lazy
    def _smooth(self) -> SmoothCurve | None:
        return smooth_curve(self._sample) if self._is_whole else None

    @lazy
    def _sizes(self) -> dict[str, float]:
        return error_sizes(self._smooth) if self._smooth else {}

    def _error(self, name: str) -> Estimate:
        if self._smooth is None:
            return UNDEFINED
        return error_estimate(name, self._sizes[name], self._smooth, self._sample)

    def interval(
        self,
        name: Literal[
            "observed_over_expected", "intercept", "joint_intercept", "slope", "ici", "e50", "e90"
        ],
        method: Literal["sandwich", "wald"] = "sandwich",
    ) -> Estimate:
        """One of the figures that have an interval, by its name.

        For the slope and intercepts, `method="wald"` matches R's glm, and is too narrow
        where the probabilities are off.
        """
        setting = self._sample.setting
        if name not in (known := FIGURES | dict.fromkeys(_FITTED)):
            raise unknown_name("calibration figure", name, known)
        if method not in _METHODS:
            raise unknown_name("interval method", method, _METHODS)
        if name not in _FITTED:
            if method == "wald":
                raise InputError(ERRORS.say("wald_of_line", name=name))
            estimate: Estimate = getattr(self, name)
            return estimate
        if method == "wald" and (setting.is_reweighed or setting.sampling.levels):
            raise InputError(ERRORS.say("wald"))
        if self._fit is None:
            return UNDEFINED
        return self._fit.estimate(_FITTED.index(name), setting.confidence, method)

    @property
    def intercept(self) -> Estimate:
        """With the slope fixed at 1: below 0 where the probabilities run too high."""
        return self.interval("intercept")

    @property
    def joint_intercept(self) -> Estimate:
        """The intercept that is fitted together with the slope."""
        return self.interval("joint_intercept")

    @property
    def slope(self) -> Estimate:
        """Below 1 where the probabilities are too extreme."""
        return self.interval("slope")

    @lazy
    def observed_over_expected(self) -> Estimate:
        """The positives over the sum of the probabilities: below 1 where those run too high."""
        return calibration_estimate(observed_over_expected, self._sample)

    @lazy
    def ici(self) -> Estimate:
        """The integrated calibration index: the mean gap between `curve` and the probabilities."""
        return self._error("ici")

    @lazy
    def e50(self) -> Estimate:
        """The median of those gaps."""
        return self._error("e50")

    @lazy
    def e90(self) -> Estimate:
        """Their 90th percentile."""
        return self._error("e90")

    @property
    def emax(self) -> float:
        """The largest of them. It has no interval, as it rests on the most extreme scores."""
        return self._sizes.get("emax", np.nan)

    @property
    def knots(self) -> tuple[float, ...]:
        """The probabilities at which the curve's spline has its knots; none for a straight line."""
        return tuple(expit(self._smooth.knots).tolist()) if self._smooth else ()

    @lazy
    def curve(self) -> Table:
        """The smooth curve with its pointwise band, over the range of the probabilities."""
        if (smooth := self._smooth) is None:
            return Table({})
        below = smooth.bins.mass.cumsum(1) / smooth.bins.mass.sum(1, keepdims=True)
        first = (below > _BEYOND_THE_CURVE).any(0).argmax()
        last = (below >= 1 - _BEYOND_THE_CURVE).all(0).argmax()
        risks = np.linspace(smooth.bins.risks[first], smooth.bins.risks[last], _CURVE_POINTS)
        risks = risks.clip(0, 1 - 1e-16)
        log_odds = np.log(risks) - np.log1p(-risks)
        low, high = smooth.band(log_odds, self._sample.setting.confidence)
        fitted = {"observed": smooth.at(log_odds), "observed_low": low, "observed_high": high}
        return Table({"predicted": risks, **fitted})

    @lazy
    def distribution(self) -> Table:
        """The probabilities of each class's rows: their mean, median and other percentiles."""
        return table_of(risk_distribution(self._sample) if self._is_whole else [])

    @lazy
    def slices(self) -> "CalibrationSet[Calibration]":
        """The calibration of each value of `by`; none if it was not given."""
        parts = self._parts
        if all(is_grade(part) for _, part in parts):  # names such as AA and A do not sort by risk
            parts = sorted(parts, key=lambda each: each[1].ranking.grid.low[0])
        members = [Calibration(part, self._bins, self._strategy) for _, part in parts]
        keys = [key for key, _ in parts]
        values = (next(iter(key.values())) if len(key) == 1 else (*key.values(),) for key in keys)
        cards = ScorecardSet("slice", values, (each._card for each in members))
        return CalibrationSet(cards, members, keys)

    @lazy
    def _binned(self) -> tuple[dict[str, Array], float, float]:
        return reliability(self._sample, self._bins, self._strategy == "uniform")

    @lazy
    def table(self) -> Table:
        """The reliability table. Bins are closed on the right, and empty ones are left out."""
        return Table(self._binned[0])

    @property
    def ece(self) -> float:
        """The expected calibration error over the table's bins."""
        return self._binned[1] if self._is_whole else np.nan

    @property
    def ece_noise(self) -> float:
        """The `ece` that perfectly calibrated probabilities would average on as many rows."""
        return self._binned[2] if self._is_whole else np.nan

    @lazy
    def _monotone(self) -> tuple[dict[str, Array], dict[str, float]]:
        return isotonic(self._sample)

    @lazy
    def isotonic(self) -> Table:
        """The steps of the best monotone recalibration."""
        return Table(self._monotone[0])

    @property
    def is_complete(self) -> bool:
        """False where `isotonic` and `decomposition` rest on an engine's ranges of scores."""
        ranking = self._sample.ranking
        return ranking.is_in_memory or not ranking.finest().divisible.any()

    @property
    def decomposition(self) -> dict[str, float]:
        """brier = reliability - resolution + uncertainty."""
        parts = {"brier": threshold_free_value(brier, self._sample), **self._monotone[1]}
        return parts if self._is_whole else dict.fromkeys(parts, np.nan)

    @property
    def findings(self) -> tuple[Finding, ...]:
        """Cautions: the probabilities are clearly off, or the rows are too few to tell."""
        if not self._is_whole:
            return tuple(about_labelling(self._card, None))
        own = about_probabilities(self._sample, self._fit)
        return worst_first((*own, *self.slices.findings, *about_sample(self._card)))

    def _why_undefined(self) -> str:
        ranking = self._sample.ranking
        if not self._is_whole:
            return "unlabelled_range"
        if is_grade(self._sample):
            return "one_probability"
        if not all(ranking.class_mass):
            return "one_class"
        return "no_overlap" if self._fit else "certain"

    def _figures(self) -> dict[str, Any]:
        """Those that a table of several calibrations shows."""
        events = Events.of(self._sample) if self._is_whole else Events(np.nan, np.nan, np.nan)
        found = {name: getattr(self, name) for name in FIGURES}
        undefined = [name for name, each in found.items() if np.isnan(each.value)]
        return {
            "rows": self._card.rows,
            "observed": events.observed,
            "expected": events.expected,
            **{
                name: each.to_dict()
                | explanation(_AS_METRICS.get(name, name), self._sample.setting)
                for name, each in found.items()
            },
            "emax": self.emax,
            "undefined": dict.fromkeys(undefined, self._why_undefined()),
        }

    def _certain_rows(self) -> int:
        bins, chances = fine_bins(self._sample), self._sample.setting.chances
        is_certain = (chances(bins.high)[0] == 0) | (chances(bins.low)[1] == 0)
        return int(bins.sums["rows"][:, is_certain].sum())

    def _record(self, lang: str = "en") -> dict[str, Any]:
        return {
            "confidence": self._sample.setting.confidence,
            "dropped": self._sample.setting.dropped,
            **labelling_record(self._card),
            "weighted": self._sample.setting.is_reweighed,
            **self._figures(),
            "certain": self._certain_rows(),
            "joint_intercept": self.joint_intercept.to_dict(),
            "ece": self.ece,
            "ece_noise": self.ece_noise,
            "decomposition": self.decomposition,
            "complete": self.is_complete,
            "table": self.table.rows(),
            "isotonic": self.isotonic.rows(),
            "knots": list(self.knots),
            "curve": self.curve.rows(),
            "distribution": self.distribution.rows(),
            **({"slices": self.slices._rows(lang)} if self._parts else {}),
            "findings": [finding.to_dict(lang) for finding in self.findings],
        }

    def _blocks(self, lang: str = "en") -> list[Block]:
        return calibration_blocks(self._record(lang), lang)

    def _methods_blocks(self, blocks: Sequence[Block], lang: str) -> list[Block]:
        return methods_blocks(CALIBRATION.say("methods", lang), self._sample.setting.seed, lang)

    def _input_paths(self) -> Sequence[PathLike]:
        return self._sample.setting.origin.paths

    def to_frame(self) -> "pd.DataFrame":
        """The reliability table."""
        return self.table.to_frame()


def net_benefit_table(sample: Sample, thresholds: Iterable[float | str] | None) -> Table:
    require_probabilities(sample, "Net benefit")
    require_every_range(sample, "Net benefit")
    given = (
        np.arange(1, 100) / 100 if thresholds is None else np.ravel(np.array(thresholds, object))
    )
    shares = (share_or_name(each) if isinstance(each, str) else each for each in given)
    risks = np.array(as_meant([as_share(s, "thresholds") for s in shares], thresholds, sample))
    return Table(net_benefit(sample, risks), sample.setting.dropped)

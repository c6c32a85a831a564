"""Whether the probabilities can be trusted."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from cutline.analyses.calibration.calibration_error_phrases import ERRORS
from cutline.analyses.calibration.calibration_view import calibration_blocks
from cutline.analyses.calibration.groups_by_score import reliability
from cutline.analyses.calibration.isotonic import isotonic
from cutline.analyses.calibration.net_benefit import net_benefit
from cutline.analyses.calibration.recalibration import CalibrationFit, exact_fit
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.finding import Finding
from cutline.analyses.shared.finding_phrases import FINDING, FINDING_WITHOUT_SLOPE
from cutline.analyses.shared.labelling import about_labelling, labelling_record, require_every_range
from cutline.analyses.shared.table import Table
from cutline.analyses.shared.threshold_grids import as_meant
from cutline.common.errors import InputError, unknown_name
from cutline.common.lazy import lazy
from cutline.common.types import Array
from cutline.data.option_values import as_share, as_whole
from cutline.metrics.over_thresholds import brier
from cutline.metrics.values import threshold_free_value
from cutline.ranking.sample import Sample
from cutline.render.blocks import Block
from cutline.render.result import Result
from cutline.uncertainty.estimate import UNDEFINED, Estimate

if TYPE_CHECKING:
    import pandas as pd

_STRATEGIES = ("quantile", "uniform")
_FITTED, _METHODS = ("intercept", "joint_intercept", "slope"), ("sandwich", "wald")


def _require_probabilities(sample: Sample, purpose: str) -> None:
    if not sample.ranked(purpose).setting.is_probability:
        raise InputError(ERRORS.say("needs_probabilities", purpose=purpose))


@dataclass(frozen=True, eq=False, repr=False)
class Calibration(Result):
    """Made by `Evaluation.calibration`. The fits leave out scores of exactly 0 and 1."""

    _sample: Sample
    _bins: int = 10
    _strategy: str = "quantile"

    def __post_init__(self) -> None:
        _require_probabilities(self._sample, "Calibration")
        if self._strategy not in _STRATEGIES:
            raise unknown_name("binning strategy", self._strategy, _STRATEGIES)
        as_whole(self._bins, "bins", 1, 1000)

    @lazy
    def _fit(self) -> CalibrationFit | None:
        return exact_fit(self._sample) if self._is_whole else None

    @property
    def _is_whole(self) -> bool:
        """Where a range of scores has no label, only the tables hold, for the other ranges."""
        return self._sample.ranking.gap_rows is None

    def interval(
        self,
        name: Literal["intercept", "joint_intercept", "slope"],
        method: Literal["sandwich", "wald"] = "sandwich",
    ) -> Estimate:
        """Of "intercept", "joint_intercept" or "slope".

        `method="wald"` matches R's glm, and is too narrow where the probabilities are off.
        """
        setting = self._sample.setting
        if name not in _FITTED:
            raise unknown_name("calibration figure", name, _FITTED)
        if method not in _METHODS:
            raise unknown_name("interval method", method, _METHODS)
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
        """A caution, if the probabilities are clearly off."""
        if not self._is_whole:
            return tuple(about_labelling(BinaryScorecard(self._sample, None), None))
        if not (self._fit and self._fit.is_off):
            return ()
        phrases = FINDING_WITHOUT_SLOPE if self.slope is UNDEFINED else FINDING
        return (Finding("miscalibrated", self._fit.figures, phrases),)

    def _record(self, lang: str = "en") -> dict[str, Any]:
        return {
            "confidence": self._sample.setting.confidence,
            "dropped": self._sample.setting.dropped,
            **labelling_record(BinaryScorecard(self._sample, None)),
            "slope": self.slope.to_dict(),
            "intercept": self.intercept.to_dict(),
            "joint_intercept": self.joint_intercept.to_dict(),
            "ece": self.ece,
            "ece_noise": self.ece_noise,
            "decomposition": self.decomposition,
            "complete": self.is_complete,
            "table": self.table.rows(),
            "isotonic": self.isotonic.rows(),
            "findings": [finding.to_dict(lang) for finding in self.findings],
        }

    def _blocks(self, lang: str = "en") -> list[Block]:
        return calibration_blocks(self._record(lang), lang)

    def to_frame(self) -> "pd.DataFrame":
        """The reliability table."""
        return self.table.to_frame()


def net_benefit_table(sample: Sample, thresholds: Iterable[float | str] | None) -> Table:
    _require_probabilities(sample, "Net benefit")
    require_every_range(sample, "Net benefit")
    given = (
        np.arange(1, 100) / 100 if thresholds is None else np.ravel(np.array(thresholds, object))
    )
    risks = np.array(as_meant([as_share(each, "thresholds") for each in given], thresholds, sample))
    return Table(net_benefit(sample, risks), sample.setting.dropped)

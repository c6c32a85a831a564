"""Cautions about a calibration: the probabilities are off, or the rows say little."""

import math
from collections.abc import Iterator

from cutline.analyses.calibration.calibration_finding_phrases import (
    CALIBRATION_FINDINGS,
    MISCALIBRATED,
    MISCALIBRATED_WITHOUT_SLOPE,
)
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.finding import Finding, about_cross_validation
from cutline.analyses.shared.row_findings import about_rows, certain_and_wrong
from cutline.ranking.sample import Sample
from cutline.uncertainty.calibration_intervals import Events, ratio_p_value
from cutline.uncertainty.calibration_line import CalibrationFit

_MATERIAL = 1.2  # a finding needs observed and expected to differ by this factor
_CLEAR = 0.001  # the level at which the slope and intercept give one


def differs_materially(sample: Sample) -> bool:
    return not 1 / _MATERIAL < Events.of(sample).ratio < _MATERIAL


def about_probabilities(sample: Sample, fit: CalibrationFit | None) -> Iterator[Finding]:
    """With no fit, as with no positives, the count against that expected still speaks."""
    if fit and fit.is_off:
        has_slope = math.isfinite(fit.figures["slope"])
        phrases = MISCALIBRATED if has_slope else MISCALIBRATED_WITHOUT_SLOPE
        yield Finding("miscalibrated", fit.figures, phrases)
    elif not fit and ratio_p_value(sample) < _CLEAR and differs_materially(sample):
        observed, expected, mass = Events.of(sample)
        shares = {"predicted": expected / mass, "observed": observed / mass, "slope": math.nan}
        yield Finding("miscalibrated", shares, MISCALIBRATED_WITHOUT_SLOPE)
    yield from about_certainty(sample)


def about_certainty(sample: Sample) -> Iterator[Finding]:
    if rows := certain_and_wrong(sample):
        yield Finding("certain_and_wrong", {"rows": rows}, CALIBRATION_FINDINGS)


def about_sample(card: BinaryScorecard) -> Iterator[Finding]:
    """What holds for any score on these rows."""
    yield from about_rows(card.sample)
    if card.setting.dropped and card.dropped_rows_differ:
        yield Finding("dropped_rows_differ", {"rows": card.setting.dropped})
    yield from about_cross_validation(card)

"""The metrics that say whether probabilities can be trusted. Each is best at its `ideal`."""

from math import inf

from cutline.metrics.definition import CalibrationMetric

observed_over_expected = CalibrationMetric(
    name="observed_over_expected", aliases=("oe", "o/e", "oe_ratio"), bounds=(0, inf), ideal=1
)
calibration_intercept = CalibrationMetric(
    name="calibration_intercept", aliases=("intercept", "citl"), bounds=(-inf, inf), ideal=0
)
calibration_slope = CalibrationMetric(
    name="calibration_slope", aliases=("slope",), bounds=(-inf, inf), ideal=1
)

OF_CALIBRATION = (observed_over_expected, calibration_intercept, calibration_slope)

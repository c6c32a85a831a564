"""Findings, calibration, comparison, slices, multiclass and checks."""

"""Correcting probabilities, judged on rows that did not fit the correction."""

"""Intervals and tests: how far a figure may be from the truth."""

"""Checks of the statistics against populations whose truth is known."""

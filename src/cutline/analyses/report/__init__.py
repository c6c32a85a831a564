"""Plots and the HTML report, for any result that has scorecards."""

"""Scores in order, and exact sums over them."""

"""The catalogue: each metric once, with its aliases, range and direction."""

"""A pool of scores from an array, a table, a file or an engine."""

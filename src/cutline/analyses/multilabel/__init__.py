"""Several labels a row: their evaluation, a threshold for each, and their check."""

"""The steps of ranking that differ when the rows are on disk."""

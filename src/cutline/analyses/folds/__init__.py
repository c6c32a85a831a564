"""Cross-validated predictions, fold by fold."""

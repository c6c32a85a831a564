"""Ranked scores that stay in DuckDB or Spark. See docs/scale.md."""

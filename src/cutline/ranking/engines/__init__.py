"""`Ranking` for rows that stay in DuckDB or Spark."""

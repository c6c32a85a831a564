"""`Ranking` for rows in memory."""

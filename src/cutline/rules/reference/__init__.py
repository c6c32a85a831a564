"""The summary of scores and outcomes that a rule carries, and its uses."""

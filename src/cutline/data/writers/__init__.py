"""Files, written so that a failure loses nothing."""

"""Files and data frames, read into columns."""

"""Arrays that are larger than memory, which the code for arrays in memory can read."""

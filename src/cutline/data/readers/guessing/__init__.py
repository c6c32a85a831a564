"""Everything that Cutline infers about how a file was written. No other code guesses."""

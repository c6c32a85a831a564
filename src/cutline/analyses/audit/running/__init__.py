"""One call of `audit`, from its arguments to its result, with no label lost on the way."""

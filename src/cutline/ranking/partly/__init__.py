"""Tables in which only some rows have a label, as a weighted sample of the labelled ones."""

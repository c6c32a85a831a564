"""Which rows of an unlabelled pool to label, and what their labels then show."""

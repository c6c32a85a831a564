"""The public functions and the result objects that they return."""

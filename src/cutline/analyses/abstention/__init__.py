"""A model of several classes that leaves its unsure rows to a reviewer."""

"""Blocks as Word and Excel files."""

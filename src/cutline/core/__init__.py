"""Checked inputs, ranked scores and confusion counts."""

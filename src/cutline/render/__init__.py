"""Blocks and charts as terminal text, Markdown, HTML and matplotlib. It knows no result."""

"""The HTML report: one offline page, made from plain records."""

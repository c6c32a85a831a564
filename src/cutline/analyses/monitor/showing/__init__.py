"""A monitor's record as text, charts and a page."""

"""Sizes past which input is refused. Each is far above real use."""

MOST_COLUMNS = 20_000
MOST_LINE_BYTES = 2_000_000
MOST_LEVELS = 1_000_000  # distinct values in a column of labels or groups

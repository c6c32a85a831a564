"""What a log's counts say of all rows, each group and each slice, period by period."""

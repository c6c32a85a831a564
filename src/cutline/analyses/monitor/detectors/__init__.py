"""Sequential tests of a share of rows, which know nothing of rules or logs."""

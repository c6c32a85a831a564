"""An audit on disk: its state, the batches that people label, and its results."""

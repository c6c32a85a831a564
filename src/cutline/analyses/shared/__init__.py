"""What several analyses are built from."""

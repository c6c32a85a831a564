"""Whether a rule still holds after deployment."""

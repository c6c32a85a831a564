"""Goals, requirements, the exact search, guarantees and rules."""

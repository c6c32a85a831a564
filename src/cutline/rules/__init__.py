"""Rules: their goals and requirements, the search for one, its guarantee, and its use."""

"""Can the probabilities be trusted?"""

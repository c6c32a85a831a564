"""How many rows does a study need?"""

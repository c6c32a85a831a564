"""How do the figures move with the threshold?"""

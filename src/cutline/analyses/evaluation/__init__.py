"""How good is one model?"""

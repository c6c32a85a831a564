"""Does a model meet its requirements?"""

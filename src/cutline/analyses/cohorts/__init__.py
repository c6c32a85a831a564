"""Does a model do as well in one cohort, or at one site, as in another?"""

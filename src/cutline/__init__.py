"""How good is a classifier, where do you cut, and will that hold on new data?"""

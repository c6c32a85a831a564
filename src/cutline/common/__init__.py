"""Errors, threads and sorting, which know nothing of classifiers."""

"""One folder for each question: its computation, result, view and phrases."""

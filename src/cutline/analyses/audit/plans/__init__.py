"""How an audit spends its labels: guesses and forecasts, and the two kinds of sample."""

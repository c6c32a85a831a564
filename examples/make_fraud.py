"""Write a simulated table of card payments: `python examples/make_fraud.py payments.csv`.

In the simulated world 0.5% of payments are fraud. The table keeps every fraud and one in ten of
the others. Customers repeat, and both models are weaker in one country.
"""

import sys

import numpy as np
import pandas as pd

PAYMENTS, CUSTOMERS, FRAUD_RATE, KEPT = 600_000, 40_000, 0.005, 0.1


def payments(seed: int = 0) -> pd.DataFrame:
    rng = np.random.default_rng(seed)
    customer = rng.integers(0, CUSTOMERS, PAYMENTS)
    risk, habit = rng.gamma(0.5, 2, CUSTOMERS)[customer], rng.normal(size=CUSTOMERS)[customer]
    country = rng.choice(["KR", "US", "JP", "BR"], CUSTOMERS, p=[0.4, 0.3, 0.2, 0.1])[customer]
    fraud = rng.random(PAYMENTS) < FRAUD_RATE * risk
    evidence = 0.5 * habit + 0.87 * rng.normal(size=PAYMENTS)
    evidence += fraud * np.where(country == "BR", 3.4, 4.3)

    def model(noise: float) -> np.ndarray:
        seen = evidence + noise * rng.normal(size=PAYMENTS)
        log_odds = 4.2 / (1 + noise**2) * (seen - 2.1) + np.log(FRAUD_RATE)
        return (1 / (1 + np.exp(-log_odds))).clip(1e-9, 1 - 1e-9)

    table = pd.DataFrame(
        {
            "customer": customer,
            "date": np.datetime64("2026-03-02") + rng.integers(0, 21, PAYMENTS),
            "country": country,
            "amount": rng.lognormal(4, 1, PAYMENTS).round(2),
            "fraud": fraud.astype(int),
            "old": model(0.6),
            "new": model(0.2),
        }
    )
    return table[fraud | (rng.random(PAYMENTS) < KEPT)]


if __name__ == "__main__":
    payments().to_csv(sys.argv[1], index=False, float_format="%.9g")

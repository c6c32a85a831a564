"""Write a simulated table of card payments: `python examples/make_fraud.py payments.csv`.

In the simulated world 0.5% of payments are fraud. The table keeps every fraud and one in ten of
the others. Customers repeat, and both models are weaker in one country.

With `--later`, it writes the log of twelve later weeks, with every payment. From the seventh, some
honest payments in Japan look like fraud. Frauds are labelled at once, and the rest in two weeks.
"""

import sys

import numpy as np
import pandas as pd

PAYMENTS, CUSTOMERS, FRAUD_RATE, KEPT = 600_000, 40_000, 0.005, 0.1


def payments(seed: int = 0) -> pd.DataFrame:
    rng = np.random.default_rng(seed)
    table = _world(rng)
    return table[(table["fraud"] == 1) | (rng.random(PAYMENTS) < KEPT)]


def later_payments(seed: int = 1) -> pd.DataFrame:
    rng = np.random.default_rng(seed)
    table = _world(rng).drop(columns=["customer", "old"])
    day = np.sort(rng.integers(0, 84, PAYMENTS))
    table["date"] = np.datetime64("2026-03-23") + day
    is_honest = table["fraud"] == 0
    is_odd = is_honest & (table["country"] == "JP") & (day >= 42) & (rng.random(PAYMENTS) < 0.005)
    table.loc[is_odd, "new"] = rng.choice(table["new"][~is_honest], is_odd.sum())
    table["fraud"] = table["fraud"].astype("Int8").mask(is_honest & (day >= 70))
    return table


def _world(rng: np.random.Generator) -> pd.DataFrame:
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

    return pd.DataFrame(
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


if __name__ == "__main__":
    make = later_payments if "--later" in sys.argv else payments
    make().to_csv(sys.argv[1], index=False, float_format="%.9g")

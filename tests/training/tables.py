"""Made-up tables."""

import numpy as np
import pandas as pd

SIZES = {"size": ["S", "M", "L"]}


def customers(rows=400, seed=0, signal=1.0):
    random = np.random.default_rng(seed)
    age, spend = random.normal(45, 12, rows).round(1), random.lognormal(3, 1, rows).round(2)
    plan, size = random.choice(["basic", "plus", "가족"], rows), random.integers(0, 3, rows)
    margin = (age - 45) / 8 + 1.2 * (plan == "plus") + 0.5 * size - 1
    left = random.random(rows) < 1 / (1 + np.exp(1 - signal * margin))
    return pd.DataFrame(
        {
            "customer_id": np.arange(rows) + 100,
            "age": np.where(random.random(rows) < 0.1, np.nan, age),
            "spend": spend,
            "plan": np.where(random.random(rows) < 0.05, None, plan),
            "size": np.array(SIZES["size"])[size],
            "left": np.where(left, "yes", "no"),
        }
    )


def three_classes(rows=300):
    table = customers(rows)
    return table.assign(left=np.where(table["spend"] > 40, "moved", table["left"]))


def held_out(training):
    return training.test_predictions["row"] - 1


def codes(result):
    return {finding.code: finding.values for finding in result.findings}


KEYS = {
    "serial": lambda numbers: numbers + 1,
    "scattered": lambda numbers: (numbers + 1) * 48_271 % 999_983,
    "text": lambda numbers: [f"P{number * 7919 % 100_003}x" for number in numbers],
}


def visits(key="subject", kind="serial", size=4, noise=0.0, seed=0, rows=1600):
    """Each patient's rows are alike and share a coin-flip label. Also gives each row's patient.

    With `size=None` the patients have 4 rows on average.
    """
    random = np.random.default_rng(seed)
    patients = rows // (size or 4)
    who = random.permutation(rows) // size if size else random.integers(0, patients, rows)
    values = random.normal(size=(patients, 6))[who] + noise * random.normal(size=(rows, 6))
    table = pd.DataFrame(values.round(3), columns=list("abcdef"))
    table["y"] = random.integers(0, 2, patients)[who]
    return table.assign(**{key: KEYS[kind](who)}) if key else table, who


def departures(rows=400, days=300, seed=0):
    """Flights that are late in the evening and at weekends. Also gives each one's true log-odds."""
    random = np.random.default_rng(seed)
    minutes = 1440 * random.integers(0, days, rows) + random.integers(5 * 60, 24 * 60, rows)
    at = pd.Timestamp("2023-01-01") + pd.to_timedelta(minutes, unit="m")
    margin = np.asarray((at.hour - 16) / 5 + 1.2 * (at.day_of_week >= 5) - 0.5)
    late = random.random(rows) < 1 / (1 + np.exp(-margin))
    return pd.DataFrame({"at": at, "distance": random.random(rows), "late": late * 1}), margin

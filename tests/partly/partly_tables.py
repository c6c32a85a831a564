"""Tables with a score for every row, and a label for those that some chance picks."""

import numpy as np
import pandas as pd


def scored(rows=4000, seed=0, rate=0.2):
    rng = np.random.default_rng(seed)
    truth = rng.random(rows) < rate
    logits = rng.normal(size=(2, rows)) + np.array([[2.5], [1.5]]) * truth - 2
    score, other = 1 / (1 + np.exp(-logits))
    return pd.DataFrame(
        {
            "truth": truth * 1,
            "score": score,
            "other": other,
            "group": rng.choice(["a", "b"], rows),
            "luck": rng.random(rows),
        }
    )


def labelled(table, chance):
    return table.assign(y=table.truth.where(table.luck < chance))


def flagged_and_some(table, rest=0.02):
    return labelled(table, np.where(table.score >= 0.5, 1, rest))

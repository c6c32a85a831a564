"""Writes the stored models that every later version must still read.

Run it only for a new format version: `python -m training.make_fixtures`, from `tests`.
"""

import json
from pathlib import Path

import numpy as np
import pandas as pd
from training.tables import SIZES, customers, three_classes

import cutline
from cutline.training.storage import FORMAT_VERSION

KINDS = {
    "logistic": (customers, {"resample": "under"}),
    "lda": (three_classes, {"resample": "over"}),
    "knn": (customers, {"calibrate": "isotonic"}),
    "boosting": (customers, {}),
}
STATED = {"ordinal": SIZES | {"rating": None}, "first_letter": "desk", "bands": "spend:10,30"}


def with_more_columns(table):
    """One for each kind of derived feature, and gaps in age that tell of the class."""
    row = np.arange(len(table))
    joined = pd.Timestamp("2023-01-01", tz="Asia/Seoul") + pd.to_timedelta(173 * row, unit="h")
    return table.assign(
        age=table["age"].mask((table["left"] == "yes") & (row % 4 > 0)),
        desk=[f"{'AB'[each % 2]}{each}" for each in row],
        rating=(row % 3) ** 2,
        joined=joined,
    )


if __name__ == "__main__":
    home = Path(__file__).with_name(f"format_{FORMAT_VERSION}")
    home.mkdir()
    rows = with_more_columns(customers(12, seed=5)).drop(columns="left")
    rows["joined"] = rows["joined"].dt.tz_convert("UTC")
    rows.loc[:1, "plan"] = ["unheard of", None]
    rows.to_csv(home / "rows.csv", index=False)
    recorded = {}
    for name, (make, options) in KINDS.items():
        model = cutline.train(
            with_more_columns(make(80)), "left", model=name, **STATED, **options
        ).model
        model.save(home / name)
        recorded[name] = {
            "scores": model.scores(rows).tolist(),
            "classes": model.predict(rows).tolist(),
        }
    (home / "recorded.json").write_text(json.dumps(recorded, indent=1) + "\n")

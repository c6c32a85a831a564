"""Writes the stored models that every later version must still read.

Run it only for a new format version: `python -m training.make_fixtures`, from `tests`.
"""

import json
from pathlib import Path

from training.tables import SIZES, customers, three_classes

import cutline
from cutline.training.storage import FORMAT_VERSION

KINDS = {
    "logistic": (customers, {"resample": "under"}),
    "lda": (three_classes, {}),
    "knn": (customers, {"calibrate": "isotonic"}),
    "boosting": (customers, {}),
}

if __name__ == "__main__":
    home = Path(__file__).with_name(f"format_{FORMAT_VERSION}")
    home.mkdir()
    rows = customers(12, seed=5).drop(columns="left")
    rows.loc[:1, "plan"] = ["unheard of", None]
    rows.to_csv(home / "rows.csv", index=False)
    recorded = {}
    for name, (make, options) in KINDS.items():
        model = cutline.train(make(80), "left", model=name, ordinal=SIZES, **options).model
        model.save(home / name)
        recorded[name] = {
            "scores": model.scores(rows).tolist(),
            "classes": model.predict(rows).tolist(),
        }
    (home / "recorded.json").write_text(json.dumps(recorded, indent=1) + "\n")

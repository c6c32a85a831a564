"""Write tests/data/audit_v1. Once a format is released, its fixture is never written again."""

import contextlib
import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd

from cutline.cli.main import run

FOLDER = Path(__file__).parents[1] / "data/audit_v1"
AIM = ["--require", "precision >= 0.7", "--budget", "60", "--rounds", "2"]


def write():
    """The state has all of round 1's labels but one, which is in the batch's file."""
    scores = np.random.default_rng(5).random(300).round(2)
    pd.DataFrame({"n": range(300), "s": scores}).to_csv("pool.csv", index=False)
    run(["audit", "pool.csv", "--score", "s", *AIM, "-o", "work"])
    batch = pd.read_csv(path := "work/batch-1.csv")
    labels = np.where(scores[batch["n"]] > 0.5, "yes", "no")
    batch.assign(label=["", *labels[1:]]).to_csv(path, index=False)
    run(["audit", "work"])
    batch.assign(label=labels).to_csv(path, index=False)
    state = json.loads(Path("work/audit.json").read_text())
    state["source"]["data"] = "/moved/pool.csv"
    Path("work/audit.json").write_text(json.dumps(state) + "\n")
    Path("work/.lock").unlink()


if __name__ == "__main__":
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir()
    with contextlib.chdir(FOLDER):
        write()

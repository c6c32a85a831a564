"""Write a simulated pool of scored messages: `python examples/make_messages.py pool.csv`.

One message in fifty is spam. `python examples/make_messages.py --label audit/` stands in for the
person who reads them: it fills in the blank labels of that folder's batches.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

MESSAGES, SPAM_RATE, SEPARATION = 50_000, 0.02, 3.5
SPAM = ["You have won a prize", "Cheap loans, no questions", "무료 쿠폰을 지금 받으세요"]
OTHERS = ["Lunch at noon?", "Your parcel has arrived", "회의가 3시로 바뀌었습니다"]


def messages(seed: int = 0) -> pd.DataFrame:
    rng = np.random.default_rng(seed)
    is_spam = rng.random(MESSAGES) < SPAM_RATE
    evidence = rng.normal(size=MESSAGES) + SEPARATION * is_spam
    log_odds = SEPARATION * (evidence - SEPARATION / 2) + np.log(SPAM_RATE)
    return pd.DataFrame(
        {
            "message": [f"M{number:05}" for number in range(MESSAGES)],
            "text": np.where(is_spam, rng.choice(SPAM, MESSAGES), rng.choice(OTHERS, MESSAGES)),
            "p": 1 / (1 + np.exp(-log_odds)),
        }
    )


def label_batches(folder: Path) -> None:
    for path in folder.glob("batch-*.csv"):
        batch = pd.read_csv(path, dtype=str)
        read = batch["text"].isin(SPAM).map({True: "yes", False: "no"})
        batch.assign(label=batch["label"].fillna(read)).to_csv(path, index=False)


if __name__ == "__main__":
    if sys.argv[1] == "--label":
        label_batches(Path(sys.argv[2]))
    else:
        messages().to_csv(sys.argv[1], index=False, float_format="%.6g")

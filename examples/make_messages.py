"""Write a simulated pool of scored messages: `python examples/make_messages.py pool.csv`.

One message in fifty is spam. `python examples/make_messages.py --label audit/` stands in for the
person who reads them: it fills in the blank labels of that folder's batches.
"""

import csv
import math
import random
import sys
from pathlib import Path

MESSAGES, SPAM_RATE, SEPARATION = 50_000, 0.02, 3.5
SPAM = ["You have won a prize", "Cheap loans, no questions", "무료 쿠폰을 지금 받으세요"]
OTHERS = ["Lunch at noon?", "Your parcel has arrived", "회의가 3시로 바뀌었습니다"]


def message(number: int, rng: random.Random) -> dict[str, str]:
    is_spam = rng.random() < SPAM_RATE
    evidence = rng.gauss(SEPARATION * is_spam, 1)
    log_odds = SEPARATION * (evidence - SEPARATION / 2) + math.log(SPAM_RATE)
    text, score = rng.choice(SPAM if is_spam else OTHERS), 1 / (1 + math.exp(-log_odds))
    return {"message": f"M{number:05}", "text": text, "p": f"{score:.6g}"}


def write(path: Path, rows: list[dict[str, str]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as out:
        writer = csv.DictWriter(out, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


def label(batch: Path) -> None:
    with batch.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    for row in rows:
        row["label"] = row["label"] or ("yes" if row["text"] in SPAM else "no")
    write(batch, rows)


if __name__ == "__main__":
    if sys.argv[1] == "--label":
        for batch in Path(sys.argv[2]).glob("batch-*.csv"):
            label(batch)
    else:
        rng = random.Random(0)
        write(Path(sys.argv[1]), [message(number, rng) for number in range(MESSAGES)])

"""Seeded random input: any table reads back as written, and damage raises only InputError."""

import csv
import gzip
import io
import json
import random

import pytest
from readers.helpers import LABEL_AND_SCORE, read, read_all
from readers.test_formats import parquet, workbook

from cutline.common.errors import InputError
from cutline.data.roles import Kind

PIECES = [
    *",;\t|\"'\\\n\r\0 %.-=<>()[]{}:",
    "\ufeff",
    "NA",
    "1",
    "0,5",
    "Total",
    "score",
    "한",
    "e9",
]
LABELS, SCORES = ["a", "b", "a", "c"], [0.5, 1.0, 0.25, 0.125]
TEXT = "label,score\n" + "".join(f"{a},{b}\n" for a, b in zip(LABELS, SCORES, strict=True))
WHOLE_FILES = {
    "a.csv": TEXT.encode(),
    "b.csv": TEXT.replace(",", '";"').replace("\n", '"\r\n"').join('""')[:-2].encode(),
    "a.csv.gz": gzip.compress(TEXT.encode(), mtime=0),
    "a.jsonl": (json.dumps({"label": "a", "score": 0.5}) + "\n").encode() * 3,
    "a.json": json.dumps([{"label": "a", "score": 0.5}] * 3).encode(),
    "a.parquet": parquet(label=LABELS, score=SCORES),
    "a.xlsx": workbook(S=[["label", "score"], *zip(LABELS, SCORES, strict=True)]),
}


def noise(rng, most):
    return "".join(rng.choices(PIECES, k=rng.randint(1, most)))


def outcome(action):
    """The columns that were read, or None after an InputError."""
    try:
        return action()
    except InputError:
        return None


@pytest.mark.parametrize("seed", range(40))
def test_what_the_csv_module_writes_is_read_back(write, seed):
    rng = random.Random(seed)
    rows = [(f"x{noise(rng, 4)}x", rng.uniform(-9, 9)) for _ in range(rng.choice([1, 5, 300]))]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=rng.choice(",;\t|"), quoting=rng.choice([0, 1]))
    writer.writerows([("label", "score"), *rows])
    assert read(write(text.getvalue())) == [list(each) for each in zip(*rows, strict=True)]


@pytest.mark.parametrize("seed", range(30))
def test_no_mix_of_line_ends_loses_a_row(write, seed):
    rng = random.Random(seed)
    ends = ["\n", "\r\n", "\r", "\n\n", "\r\n \r\n"]
    usual, labels = rng.choice(ends), rng.choices(["a", "b\nc"], k=rng.choice([3, 300]))
    lines = ["Title", "label,score", *(f'"{label}",{i}' for i, label in enumerate(labels))]
    odd = rng.choices([0, 1, 2, len(labels)], k=2)
    text = "".join(line + (rng.choice(ends) if i in odd else usual) for i, line in enumerate(lines))
    assert read(write(text)) == [labels, list(range(len(labels)))]


@pytest.mark.parametrize("seed", range(105))
def test_a_damaged_file_gives_columns_or_an_input_error(write, seed):
    rng = random.Random(seed)
    name = list(WHOLE_FILES)[seed % len(WHOLE_FILES)]
    content = bytearray(WHOLE_FILES[name])
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(content) + 1)
        new = rng.choice([b"", noise(rng, 3).encode(), noise(rng, 1).encode(), rng.randbytes(2)])
        content[start : start + rng.choice([0, 1, len(new), len(new), 9])] = new
    path = write(bytes(content), name)
    requests = [*LABEL_AND_SCORE, ("label", rng.choice([Kind.IDENTIFIER, Kind.CATEGORY]))]
    found = outcome(lambda: read(path, requests) if seed % 3 else list(read_all(path).values()))
    assert found is None or len({len(column) for column in found}) == 1


@pytest.mark.parametrize("seed", range(40))
def test_a_random_condition_gives_some_rows_or_an_input_error(seed):
    rng = random.Random(seed)
    operator = rng.choice(["==", "!=", ">", " in ", " not in ", noise(rng, 2)])
    where = rng.choice(["label", "score", noise(rng, 2)]) + operator + noise(rng, 4)
    found = outcome(lambda: read({"label": LABELS, "score": SCORES}, where=where))
    assert found is None or set(found[1]) <= set(SCORES)

"""Tables for a paper, beside the script that would write them: `python -m benchmarks.papers`."""

import tempfile
import time
from pathlib import Path

import docx
import numpy as np

import cutline
from benchmarks.timing import duration, print_table


def cpu_time(work):
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def word_script(frame, path):
    document = docx.Document()
    table = document.add_table(0, frame.shape[1])
    for row in [frame.columns, *frame.round(4).to_numpy()]:
        for cell, value in zip(table.add_row().cells, row, strict=True):
            cell.text = str(value)
    document.save(path)


def timed(result, folder):
    frame = result.to_frame()
    works = (
        lambda: result.to_docx(folder / "ours.docx", style="clinical"),
        lambda: word_script(frame, folder / "theirs.docx"),
        lambda: result.to_xlsx(folder / "ours.xlsx", style="clinical"),
        lambda: frame.to_excel(folder / "theirs.xlsx"),
    )
    return [duration(cpu_time(each)) for each in works]


def main():
    scores = np.random.default_rng(0).random(2000)
    results = {
        "Four counts": cutline.from_counts(tp=90, fp=20, fn=10, tn=180),
        "A sweep of 2,000 thresholds": cutline.evaluate(np.arange(2000) % 2, scores).sweep(),
    }
    with tempfile.TemporaryDirectory() as folder:
        rows = [[name, *timed(result, Path(folder))] for name, result in results.items()]
    print_table(["Result", "Word", "python-docx loop", "Excel", "pandas `to_excel`"], rows)


if __name__ == "__main__":
    main()

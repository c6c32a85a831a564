"""Files whose own lines are copied, and those that only look as if they could be."""

import csv
import io

import pytest

import cutline
from cutline.data.readers import line_blocks
from cutline.data.writers import added_columns

RULE = cutline.Rule(0.5, score="p", positive='a,"b"', negative="50%")


def applied(tmp_path, text, **options):
    (source := tmp_path / "in.csv").write_bytes(text.encode())
    RULE.apply_to_file(source, output := tmp_path / "out.csv", **options)
    return output.read_bytes().decode("utf-8-sig")


def test_each_line_stays_as_it_was(tmp_path):
    found = applied(tmp_path, '\ufeffid,note,p\r\n"007","x, %s é",0.90\r\n8,100%,0.1')
    assert found == 'id,note,p,predicted\n"007","x, %s é",0.90,"a,""b"""\n8,100%,0.1,50%\n'


@pytest.mark.parametrize(
    "odd", ["7,x,0.9,\n", "\n7,x,0.9\n", '7,"x\ny",0.9\n', "\n7,x,0.9,,\n", '7,"x\ry",0.9\n']
)
def test_a_class_stays_in_its_row_and_column(tmp_path, odd):
    text = "id,note,p\n" + "1,a,0.1\n" * 3000 + odd + "2,b,0.2\n"
    given = [row[:3] for row in csv.reader(io.StringIO(text, newline="")) if row][1:]
    expected = [[*row, 'a,"b"' if float(row[2]) >= 0.5 else "50%"] for row in given]
    assert list(csv.reader(io.StringIO(applied(tmp_path, text), newline="")))[1:] == expected


def test_blocks_and_batches_need_not_end_together(tmp_path, monkeypatch):
    monkeypatch.setattr(line_blocks, "BLOCK_BYTES", 50)
    monkeypatch.setattr(added_columns, "BATCH_CELLS", 3)
    scores = ["0.75", "", "0.25", "12%"] * 25
    text = "id,p\n" + "".join(f"{n},{p}\n" for n, p in enumerate(scores))
    rows = list(csv.reader(io.StringIO(applied(tmp_path, text, drop_missing=True))))[1:]
    assert [row[2] for row in rows] == ['a,"b"', "", "50%", "50%"] * 25

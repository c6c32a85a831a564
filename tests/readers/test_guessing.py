"""What is inferred about a file, before any row is read."""

from pathlib import Path

from cutline.data.readers.guessing.notation import file_mark
from cutline.data.readers.guessing.text_layout import guess_layout
from cutline.data.readers.paths import InputFile


def layout_of(path):
    return guess_layout(InputFile(Path(path), "the file"), ["label"], str, separator=None)


def test_a_layout_says_how_an_export_was_written(write):
    layout = layout_of(write("Results\n\nlabel; score\nyes;0,9\nno;0,25\nTotal;1,15\n"))
    assert (layout.separator, layout.skipped_rows, layout.has_plain_top) == (";", 3, True)
    assert (layout.header, layout.names) == (["label", " score"], ["label", "score"])
    assert layout.suspect_rows == [("label", "Total", "row_of_totals")]
    assert file_mark(layout.first_rows) == ","


def test_row_names_from_r_get_a_column_with_no_name(write):
    layout = layout_of(write('"label" "score"\n"1" "yes" 0.9\n"2" "no" 0.25\n'))
    assert (layout.separator, layout.names) == (" ", ["", "label", "score"])

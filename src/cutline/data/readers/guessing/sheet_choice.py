"""Which sheet of a workbook holds the table."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from cutline.common.errors import InputError
from cutline.data.readers.guessing.header import HEAD_ROWS, Row, filled, find_header
from cutline.data.readers.paths import empty_file
from cutline.text.formats import listing


def guess_sheet(sheets: Mapping[str, Iterable[Row]], wanted: Sequence[str], name: str) -> str:
    """The title of the sheet with the most wanted columns. Among equals, a table beats notes."""
    fits = {}
    for title, every_row in sheets.items():
        rows = list(islice(every_row, HEAD_ROWS))
        is_table = sum(len(filled(row)) > 1 for row in rows) > 1
        fits[title] = (find_header(rows, wanted)[1], is_table)
    if not fits:
        raise empty_file(name)
    best = [title for title, fit in fits.items() if fit == max(fits.values())]
    if len(best) > 1:
        raise InputError(
            f"The table could be in more than one sheet of {name}: "
            f"{listing(map(repr, best))}. Choose one with --sheet."
        )
    return best[0]

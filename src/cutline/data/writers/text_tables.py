"""A small table of text, for a person to open in a spreadsheet."""

import csv
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from cutline.data.writers.safe_files import spreadsheet_safe

# A spreadsheet shows such a number with the digits that it has as text.
_SHORT_NUMBER = re.compile(r"(?=.{1,11}$)-?(0|[1-9][0-9]*)(\.[0-9]*[1-9])?")
_MOST_LETTERS = 32_767  # in a workbook's cell
_NARROWEST, _WIDEST = 10, 80


def write_csv(path: Path, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Excel shows UTF-8 rightly only after a byte-order mark."""
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as out:
        csv.writer(out).writerows(map(spreadsheet_safe, row) for row in (header, *rows))


def write_workbook(
    path: Path,
    header: Sequence[str],
    rows: Sequence[Sequence[str]],
    choices: Mapping[int, Sequence[str]],
) -> None:
    """The columns in `choices` get a drop-down of those values, and stay in view."""
    from xlsxwriter import Workbook

    with path.open("wb") as out, Workbook(out, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        wrapped = book.add_format({"text_wrap": True, "valign": "top"})
        heading = book.add_format({"bold": True, "bottom": 1})
        for column, name in enumerate(header):
            cells = [row[column] for row in rows]
            longest = max(map(len, [name, *cells]))
            sheet.set_column(column, column, min(max(longest + 4, _NARROWEST), _WIDEST), wrapped)
            sheet.write_string(0, column, name, heading)
            for number, cell in enumerate(cells, 1):
                if _SHORT_NUMBER.fullmatch(cell):
                    sheet.write_number(number, column, float(cell))
                elif cell:
                    fitted = cell if len(cell) <= _MOST_LETTERS else f"{cell[: _MOST_LETTERS - 1]}…"
                    sheet.write_string(number, column, fitted.encode(errors="replace").decode())
        for column, values in choices.items():
            # In a list, a comma would part a value and an equals sign would start a formula.
            if not any("," in each or '"' in each or each.startswith("=") for each in values):
                listed = {"validate": "list", "source": list(values), "show_error": False}
                sheet.data_validation(1, column, len(rows), column, listed)
        sheet.freeze_panes(1, max(choices, default=-1) + 1)
        sheet.autofilter(0, 0, len(rows), len(header) - 1)

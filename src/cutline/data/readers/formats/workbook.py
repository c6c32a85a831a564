"""A sheet of a workbook, written out as CSV so that one set of rules reads both."""

import csv
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, time
from pathlib import Path

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from cutline.common.errors import InputError, unknown_name
from cutline.data.columns import fold
from cutline.data.readers.file_error_phrases import ERRORS
from cutline.data.readers.formats.delimited import DelimitedReader
from cutline.data.readers.guessing.header import guess_sheet
from cutline.data.readers.paths import InputFile, scratch_file


class SheetReader(DelimitedReader):
    def __init__(
        self,
        given: InputFile,
        scratch: Path,
        wanted: Sequence[str],
        has_header: bool | None,
        sheet: str | None,
    ) -> None:
        copy = scratch_file(scratch)
        try:
            with given.path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
                chosen = _choose_sheet(book, given.name, wanted, sheet)
                with copy.open("w", encoding="utf-8", newline="") as out:
                    csv.writer(out).writerows(_rows(chosen))
        except CalamineError as error:
            raise InputError(ERRORS.say("not_a_workbook", name=given.name, error=error)) from error
        self._sheet, self._last_row = chosen.name, (chosen.end or (0, 0))[0] + 1
        super().__init__(replace(given, path=copy), scratch, wanted, has_header, separator=",")
        self.first_rows = ()  # stored numbers say nothing of the decimal mark in typed text

    def row_numbers(self) -> Iterator[int]:
        # The copy has a record for each row, though a cell with a line break takes two lines.
        return iter(range(self.layout.skipped_rows + 1, self._last_row + 1))

    def place(self, number: int) -> str:
        return ERRORS.say("sheet_row_of", number=number, sheet=self._sheet, name=self.given.name)


def _choose_sheet(
    book: CalamineWorkbook, name: str, wanted: Sequence[str], asked: str | None
) -> CalamineSheet:
    sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    titles = [each.name for each in sheets]
    if asked is not None:
        named = [title for title in titles if fold(title) == fold(str(asked))]
        numbered = [title for number, title in enumerate(titles, 1) if str(number) == str(asked)]
        if not named and not numbered:
            raise unknown_name("sheet", asked, titles)
        return _load(book, (named or numbered)[0])
    visible = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
    loaded = {title: _load(book, title) for title in visible}
    rows = {title: _rows(each) for title, each in loaded.items() if each.start is not None}
    return loaded[guess_sheet(rows, wanted, name)]


def _load(book: CalamineWorkbook, title: str) -> CalamineSheet:
    try:
        return book.get_sheet_by_name(title, load_merged_cells=True)
    except MergedCellsNotSupported:
        return book.get_sheet_by_name(title, load_merged_cells=False)


def _rows(sheet: CalamineSheet) -> Iterator[list[str]]:
    """The rows as text. A cell that is merged downwards holds its value for each of its rows."""
    if sheet.start is None:
        return
    continued: dict[int, list[int]] = {}
    with suppress(MergedCellsNotSupported):
        for (top, left), (bottom, _) in sheet.merged_cell_ranges:
            for number in range(top + 1, min(bottom + 1, sheet.start[0] + sheet.height)):
                continued.setdefault(number, []).append(left - sheet.start[1])
    above: list[str] = []
    stored: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for number, cells in enumerate(stored):
        row = [_text(cell) for cell in cells]
        for column in continued.get(number, ()):
            if 0 <= column < len(above):
                row[column] = above[column]
        yield (above := row)


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return str(cell)

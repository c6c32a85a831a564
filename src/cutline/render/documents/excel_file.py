"""A workbook with a sheet for each table, in which figures are numbers and all else is text."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import IO, Any, TypeGuard

import xlsxwriter

from cutline.common.errors import InputError
from cutline.render.blocks import Grid, Heading
from cutline.render.documents.document_parts import Captioned, Part, xml_safe
from cutline.render.figure_cells import EstimateCell, EstimateHeading, MarkedName
from cutline.render.presenting_error_phrases import ERRORS
from cutline.render.table_note_phrases import NOTES
from cutline.render.terminal import screen_width
from cutline.text import formats
from cutline.text.formats import Numeral

_MOST_ROWS, _MOST_COLUMNS = 1_048_576, 16_384  # Excel's own limits
_WIDEST, _NOTES_WIDTH = 48, 110  # characters
_PARTS = ("value", "low", "high", "hits", "among", "marks")
_SHAPE = str.maketrans("123456789", "0" * 9)
_NUMERAL = re.compile(r"([<+]?)-?[\d,]+(?:\.(\d+))?(%?)( pp|p)?")


def write_excel(parts: Sequence[Part], lang: str, file: IO[bytes], stamp: str) -> None:
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        workbook.set_properties({"comments": stamp})
        writer = _Writer(workbook)
        for part in parts:
            if isinstance(part, Captioned):
                writer.add_table(part, lang)
        if sentences := [part for part in parts if not isinstance(part, Captioned)]:
            sheet = workbook.add_worksheet(NOTES.say("notes", lang))
            sheet.set_column(0, 0, _NOTES_WIDTH)
            for row, part in enumerate(sentences):
                writer.put(sheet, row, 0, part.text, bold=isinstance(part, Heading), text_wrap=True)


class _Writer:
    def __init__(self, workbook: Any) -> None:
        self.workbook = workbook
        self.look = cache(lambda **properties: workbook.add_format(properties))

    def add_table(self, table: Captioned, lang: str) -> None:
        columns, size = list(_columns(table.grid, lang)), len(table.grid.rows)
        if size + len(table.notes) + 3 > _MOST_ROWS or len(columns) > _MOST_COLUMNS:
            raise InputError(ERRORS.say("too_long.xlsx", rows=size, columns=len(columns)))
        sheet = self.workbook.add_worksheet(table.name)
        self.put(sheet, 0, 0, f"{table.name}. {table.caption}", bold=True)
        for place, (title, cells) in enumerate(columns):
            side = "right" if any(isinstance(each, Numeral) for each in cells) else "left"
            self.put(sheet, 1, place, title, bold=True, top=1, bottom=1, align=side)
            looks: dict[str, Any] = {}  # by a number's shape, as a long column has only a few
            for row, cell in enumerate(cells, 2):
                if row > size or not _is_number(cell):
                    self.put(sheet, row, place, cell, bottom=row > size, align=side)
                    continue
                shape = cell if cell.startswith("<") else cell.translate(_SHAPE)
                if shape not in looks:
                    looks[shape] = self.look(num_format=_as_shown(cell), align=side)
                sheet.write_number(row, place, cell.value, looks[shape])
            sheet.set_column(
                place, place, min(max(map(screen_width, [title, *cells])), _WIDEST) + 3
            )
        for row, note in enumerate(table.notes, size + 3):
            self.put(sheet, row, 0, note, font_size=9)
        sheet.freeze_panes(2, 1)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)

    def put(self, sheet: Any, row: int, column: int, cell: str, **look: object) -> None:
        if _is_number(cell):
            sheet.write_number(
                row, column, cell.value, self.look(num_format=_as_shown(cell), **look)
            )
            return
        # The quote prefix keeps it text even after someone edits the cell.
        text, style = xml_safe(cell), self.look(quote_prefix=True, **look)
        if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for markup
            sheet.write_rich_string(row, column, text[0], style, text[1:], style)
        elif text:
            sheet.write_string(row, column, text, style)
        else:
            sheet.write_blank(row, column, None, self.look(**look))


def _is_number(cell: str) -> TypeGuard[Numeral]:
    """Excel keeps 15 digits, which would change a long whole number such as a threshold."""
    if not isinstance(cell, Numeral):
        return False
    return abs(cell.value) < (10**15 if isinstance(cell.value, int) else math.inf)


def _as_shown(text: str) -> str:
    """The number format under which a cell reads as it is printed."""
    if not (parts := _NUMERAL.fullmatch(text)):
        return "General"
    sign, decimals, percent, points = parts.groups("")
    form = ("#,##0" if "," in text else "0") + f".{'0' * len(decimals)}" * bool(decimals)
    form += "%" * bool(percent or points)
    return {"<": f'[{text}]"{text}";{form}', "+": f"+{form};-{form}"}.get(sign, form)


def _columns(grid: Grid, lang: str) -> Iterator[tuple[str, Sequence[str]]]:
    """A column of estimates becomes several: the value, each bound, the fraction and the marks."""
    for title, *cells in zip(grid.header, *grid.rows, strict=True):
        if not any(isinstance(each, EstimateCell | MarkedName) for each in cells):
            yield title, cells
            continue
        titles = [title] * len(_PARTS)
        if isinstance(title, EstimateHeading):
            titles = [title.value, title.bounds, title.bounds, "", "", ""]
        parts = zip(*map(_apart, cells), strict=True)
        for name, over, part in zip(_PARTS, titles, parts, strict=True):
            if any(part) or (name == "value" and isinstance(cells[0], MarkedName)):
                yield NOTES.say(f"part.{name}", lang, title=over).strip(), part


def _apart(cell: str) -> tuple[str, ...]:
    if isinstance(cell, MarkedName):
        return cell.name, "", "", "", "", cell.marks
    if not isinstance(cell, EstimateCell):
        return cell, "", "", "", "", ""
    hits, among = map(formats.count, cell.fraction) if cell.fraction else ("", "")
    return cell.value, cell.low, cell.high, hits, among, cell.marks

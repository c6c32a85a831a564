"""A Word file with tables as journals set them: three rules, and no lines between columns."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from datetime import UTC, datetime
from typing import IO, Any

import docx
from docx.document import Document
from docx.enum.section import WD_ORIENT
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor
from docx.text.paragraph import Paragraph

from cutline.common.errors import InputError
from cutline.render.blocks import Grid, Heading, Note
from cutline.render.documents.document_parts import Captioned, Part, xml_safe
from cutline.render.presenting_error_phrases import ERRORS
from cutline.render.terminal import screen_width

_LATIN_FONT, _KOREAN_FONT = "Times New Roman", "Malgun Gothic"
_A4, _MARGIN = (Mm(210), Mm(297)), Mm(20)
_UPRIGHT_ROOM = _A4[0] - 2 * _MARGIN
_LETTER, _PADDING = Pt(4.4), Pt(12)  # a character's width at the tables' size, and a cell's margins
_WIDEST = 44  # characters, beyond which a cell wraps
_MOST_COLUMNS, _MOST_CELLS = 21, 200_000  # a wider table goes on in another
_UNWANTED = ("/thumbnail", "/stylesWithEffects")
_KEPT_TOGETHER = 25  # a table of so many rows is not broken over pages


def write_word(parts: Sequence[Part], lang: str, file: IO[bytes], stamp: str) -> None:
    grids = [part.grid for part in parts if isinstance(part, Captioned)]
    if (cells := sum(len(each.header) * len(each.rows) for each in grids)) > _MOST_CELLS:
        raise InputError(ERRORS.say("too_long.docx", cells=cells, most=_MOST_CELLS))
    document = docx.Document()
    # The template's picture of a blank page and its second copy of the styles would be stale.
    for links in (document.part.rels, document.part.package.rels):
        for key in [key for key, each in links.items() if each.reltype.endswith(_UNWANTED)]:
            del links[key]
    _set_styles(document)
    room = _set_page(document, max((sum(_widths(each)) for each in grids), default=0))
    for part in parts:
        if isinstance(part, Captioned):
            for grid in _narrow_enough(part.grid):
                caption = _add_line(document, "", "Caption")
                caption.add_run(f"{part.name}. ").bold = True
                caption.add_run(xml_safe(part.caption))
                _add_table(document, grid, room)
            for place, note in enumerate(part.notes or [""], 1):
                line = _add_line(document, note, "Table Note")
                line.paragraph_format.keep_with_next = place < len(part.notes)
        elif isinstance(part, Heading):
            _add_line(document, part.text, "Heading 2")
        elif isinstance(part, Note):
            _add_line(document, part.text, "List Bullet")
        else:
            document.add_paragraph(xml_safe(part.text))
    properties = document.core_properties
    properties.author, properties.comments = "", stamp
    properties.created = properties.modified = datetime.now(UTC)
    document.save(file)


def _add_line(document: Document, text: str, style: str) -> Paragraph:
    line = document.add_paragraph(xml_safe(text))
    line._p.style = style.replace(" ", "")  # its id, which python-docx would search all styles for
    return line


def _element(tag: str, *children: Any, **attributes: str) -> Any:
    """For what python-docx has no words for."""
    made = OxmlElement(f"w:{tag}", {qn(f"w:{name}"): value for name, value in attributes.items()})
    made.extend(children)
    return made


def _set_styles(document: Document) -> None:
    styles = document.styles
    normal = styles["Normal"].element
    # The size in points, and the space before and after.
    for name, (size, before, after) in {
        "Normal": (10.5, 6, 3),
        "Heading 2": (11.5, 14, 3),
        "Caption": (10, 14, 4),
        "Table Text": (9, 2, 2),
        "Table Number": (9, 2, 2),
        "Table Note": (8, 3, 0),
    }.items():
        if name.startswith("Table"):
            styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).element.basedOn_val = normal.styleId
        style = styles[name]
        font, spacing = style.font, style.paragraph_format
        font.size, font.color.rgb, font.bold = Pt(size), RGBColor(0, 0, 0), name == "Heading 2"
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(before), Pt(after), 1
        fonts = style.element.get_or_add_rPr().get_or_add_rFonts()
        fonts.attrib.clear()  # the template's theme would go before any named font
        font.name = _LATIN_FONT
        fonts.set(qn("w:eastAsia"), _KOREAN_FONT)
    styles["Caption"].paragraph_format.keep_with_next = True
    styles["Table Number"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    normal.rPr.append(_element("lang", val="en-GB", eastAsia="ko-KR"))
    for option in ("autoSpaceDE", "autoSpaceDN"):  # which would part a particle from its word
        normal.pPr.find(qn("w:spacing")).addprevious(_element(option, val="0"))


def _set_page(document: Document, widest: int) -> int:
    """On its side, if a table needs that. Returns the width between the margins."""
    page = document.sections[0]
    is_wide = widest > _UPRIGHT_ROOM * 1.1  # the widths are generous, so a little over still fits
    page.orientation = WD_ORIENT.LANDSCAPE if is_wide else WD_ORIENT.PORTRAIT
    width, page.page_height = _A4[::-1] if is_wide else _A4
    page.page_width = width
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = _MARGIN
    return width - 2 * _MARGIN


def _widths(grid: Grid) -> list[int]:
    """A heading may take two lines, so that it does not widen a column of short figures."""
    widths = []
    for title, *cells in zip(grid.header, *grid.rows, strict=True):
        needs = [screen_width(title) * 2 // 3, *map(screen_width, [*title.split(), *cells])]
        widths.append(_PADDING + _LETTER * min(max(needs) + 2, _WIDEST))
    return widths


def _fitted(widths: Sequence[int], room: int) -> list[int]:
    """Spare room is shared in proportion. Where it is short, the widest columns give way."""
    if sum(widths) <= room:
        spread = min(room, max(_UPRIGHT_ROOM, sum(widths) * 5 // 4))
        return [each * spread // sum(widths) for each in widths]
    ordered = sorted(widths)
    limit = max((room - sum(ordered[:at])) // (len(ordered) - at) for at in range(len(ordered)))
    return [min(each, limit) for each in widths]


def _narrow_enough(grid: Grid) -> Iterator[Grid]:
    """Each piece begins with the first column."""
    size = len(grid.header)
    for start in range(1, max(size, 2), _MOST_COLUMNS - 1):
        kept = [0, *range(start, min(start + _MOST_COLUMNS - 1, size))][:size]
        header, *rows = ([row[at] for at in kept] for row in (grid.header, *grid.rows))
        yield Grid(header, rows, "".join("l" if grid.is_left(at) else "r" for at in kept))


def _add_table(document: Document, grid: Grid, room: int) -> None:
    if not grid.header:
        return
    table = document.add_table(2, len(grid.header))
    table.autofit = False
    rules = (_element(side, val="single", sz="10", color="000000") for side in ("top", "bottom"))
    table._tbl.tblPr.find(qn("w:tblLayout")).addprevious(_element("tblBorders", *rules))
    widths = _fitted(_widths(grid), room)
    for column, width in zip(table.columns, widths, strict=True):
        column.width = Pt(width / Pt(1))
    header, pattern = table.rows
    for row in (header, pattern):
        row._tr.get_or_add_trPr().append(_element("cantSplit"))
        for place, cell in enumerate(row.cells):
            cell.width = Pt(widths[place] / Pt(1))
            line = cell.paragraphs[0]
            line._p.style = "TableText" if grid.is_left(place) else "TableNumber"
            line.paragraph_format.keep_with_next = row is header or len(grid.rows) <= _KEPT_TOGETHER
            line.add_run(" ").bold = row is header or None
            if row is header:
                rule = _element("bottom", val="single", sz="5", color="000000")
                cell._tc.get_or_add_tcPr().extend(
                    [_element("tcBorders", rule), _element("vAlign", val="bottom")]
                )
    header._tr.get_or_add_trPr().append(_element("tblHeader"))  # repeated on each page
    _fill(header._tr, grid.header)
    # Copying one finished row is many times faster than building each through python-docx.
    table._tbl.remove(pattern._tr)
    for cells in grid.rows:
        table._tbl.append(_fill(deepcopy(pattern._tr), cells))


def _fill(row: Any, cells: Sequence[str]) -> Any:
    for place, text in zip(row.iter(qn("w:t")), cells, strict=True):
        place.text = xml_safe(text)
    return row

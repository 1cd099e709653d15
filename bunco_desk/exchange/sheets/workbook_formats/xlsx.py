"""An .xlsx is read by calamine.

openpyxl, which writes our workbooks, is over ten times slower at reading. It also cannot open
Excel's strict format, or a file whose styles are slightly wrong.
"""

import io
import re
from collections.abc import Iterator
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.exchange.sheets.limits import MAX_CELLS, TOO_MANY_CELLS
from bunco_desk.exchange.sheets.workbook_formats.grid import Grid, Page

_MOST_CELLS_LOOKED_AT = 10 * MAX_CELLS  # the empty rows below a table are among these
_ERROR_TYPE = re.compile(rb"""(<(?:\w+:)?c\s[^<>]*?\bt=["'])e(?=["'])""")


def read_sheets(archive: ZipFile) -> Iterator[Page]:
    book = CalamineWorkbook.from_filelike(_with_errors_as_text(archive))
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            yield _page(book.get_sheet_by_name(about.name))


def _with_errors_as_text(archive: ZipFile) -> io.BytesIO:
    """Copy the file with each error cell marked as text, since calamine gives errors as blanks."""
    copy = io.BytesIO()
    with ZipFile(copy, "w") as unpacked:
        for name in dict.fromkeys(archive.namelist()):
            part = archive.read(name)
            if name.lower().endswith(".xml"):
                part = _ERROR_TYPE.sub(rb"\1str", part)
            unpacked.writestr(name, part)
    copy.seek(0)
    return copy


def _page(sheet: CalamineSheet) -> Page:
    if sheet.height * sheet.width > _MOST_CELLS_LOOKED_AT:
        raise Refusal(TOO_MANY_CELLS)
    grid = Grid()
    first_row, first_column = sheet.start or (0, 0)
    for number, values in enumerate(sheet.to_python(), first_row):
        grid.put_row(number, values, first_column)
    merged = [(top, bottom, left) for (top, left), (bottom, _) in sheet.merged_cell_ranges or ()]
    return sheet.name, grid.rows(), merged

"""An .xls, the format of Excel before 2007, is read by xlrd."""

import io
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import xlrd

from bunco_desk.exchange.sheets.workbook_formats.grid import Grid, Page

_VISIBLE = 0


def read_sheets(content: bytes) -> Iterator[Page]:
    # Merged cells are read only along with the formatting.
    book = xlrd.open_workbook(
        file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    for sheet in book.sheets():
        if sheet.visibility != _VISIBLE:
            continue
        grid = Grid()
        for number, cells in enumerate(sheet.get_rows()):
            values = [_value(cell, book.datemode) for cell in cells]
            while values and values[-1] == "":  # a cell that only has a format is not in use
                values.pop()
            grid.put_row(number, values)
        merged = [(top, below - 1, left) for top, below, left, _ in sheet.merged_cells]
        yield sheet.name, grid.rows(), merged


def _value(cell: Any, date_mode: int) -> object:
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code.get(cell.value, "#VALUE!")
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return bool(cell.value)
    if cell.ctype == xlrd.XL_CELL_DATE:
        with suppress(OverflowError):  # a phone number in a column of dates stays a number
            moment = xlrd.xldate_as_datetime(cell.value, date_mode)
            return moment.time() if cell.value < 1 else moment
    return cell.value

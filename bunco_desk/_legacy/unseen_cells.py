"""This finds a workbook's error cells, and the merged cells of an .ods.

The app now gets both from `read_pages`. This is no adapter on that, because it also answers for
hidden sheets, and tells an error from text that only looks like one.
"""

import io
import re
import zipfile
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import islice
from xml.etree.ElementTree import Element, iterparse

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_MOST_ROWS, _MOST_COLUMNS = 100_000, 1000


@dataclass(slots=True)
class Unseen:
    """These are one sheet's error cells and merged cells. Rows and columns count from 0."""

    errors: list[tuple[int, int, str]] = field(default_factory=list)
    merged: list[tuple[int, int, int]] = field(default_factory=list)  # top, bottom, column


def unseen_cells(content: bytes) -> defaultdict[str, Unseen]:
    """Return what each sheet has, by the sheet's name."""
    found: defaultdict[str, Unseen] = defaultdict(Unseen)
    if not content.startswith(b"PK"):
        _of_xls(content, found)
        return found
    with zipfile.ZipFile(io.BytesIO(content)) as packed:
        sheets = (name for name in packed.namelist() if re.search(r"worksheets/[^/]+\.xml$", name))
        if "content.xml" in packed.namelist():
            _of_ods(packed.read("content.xml"), found)
        elif any(re.search(rb"""t=["']e["']""", packed.read(name)) for name in sheets):
            _of_xlsx(content, found)
    return found


def _of_xlsx(content: bytes, found: defaultdict[str, Unseen]) -> None:
    from openpyxl import load_workbook

    for sheet in load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()
        for number, row in enumerate(islice(sheet.iter_rows(), _MOST_ROWS)):
            found[sheet.title].errors += (
                (number, n, str(cell.value)) for n, cell in enumerate(row) if cell.data_type == "e"
            )


def _of_xls(content: bytes, found: defaultdict[str, Unseen]) -> None:
    import xlrd

    book = xlrd.open_workbook(file_contents=content, logfile=io.StringIO(), ragged_rows=True)
    for sheet in book.sheets():
        found[sheet.name].errors += (
            (row, column, xlrd.error_text_from_code.get(sheet.cell_value(row, column), "#VALUE!"))
            for row in range(sheet.nrows)
            for column, kind in enumerate(sheet.row_types(row))
            if kind == xlrd.XL_CELL_ERROR
        )


def _of_ods(xml: bytes, found: defaultdict[str, Unseen]) -> None:
    def times(element: Element, what: str) -> int:
        return int(element.get(f"{_TABLE}number-{what}", 1))

    if b'value-type="error"' not in xml and b"number-rows-spanned" not in xml:
        return
    sheet, row = Unseen(), 0
    for event, element in iterparse(io.BytesIO(xml), ("start", "end")):
        if (event, element.tag) == ("start", f"{_TABLE}table"):
            sheet, row = found[element.get(f"{_TABLE}name", "")], 0
        elif (event, element.tag) == ("end", f"{_TABLE}table-row"):
            column, rows = 0, range(row, min(_MOST_ROWS, row + times(element, "rows-repeated")))
            for cell in element:
                end = column + times(cell, "columns-repeated")
                if cell.get(f"{_CALC}value-type") == "error":
                    text, columns = "".join(cell.itertext()), range(column, min(end, _MOST_COLUMNS))
                    sheet.errors += ((r, c, text) for r in rows for c in columns)
                if (span := times(cell, "rows-spanned")) > 1:
                    sheet.merged.append((row, row + span - 1, column))
                column = end
            row += times(element, "rows-repeated")
            element.clear()

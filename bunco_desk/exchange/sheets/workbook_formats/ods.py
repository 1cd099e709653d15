"""An .ods is read as a stream of XML, by the standard library's ElementTree.

calamine shows neither its errors nor its merged cells. The libraries for OpenDocument hold the
whole document in memory, which is too much for a sheet that is well within our limits.
"""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from bunco_desk.exchange.sheets.limits import check_size
from bunco_desk.exchange.sheets.workbook_formats.grid import Grid, Merge, Page

CONTENT = "content.xml"

_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_SPACES = (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break")


def read_sheets(archive: ZipFile) -> Iterator[Page]:
    hidden_styles: set[str | None] = set()
    sheet: _Sheet | None = None  # this is None outside a visible table
    with archive.open(CONTENT) as content:
        for event, element in iterparse(content, ("start", "end")):
            if event == "start":
                if element.tag == f"{_TABLE}table":
                    is_hidden = element.get(f"{_TABLE}style-name") in hidden_styles
                    sheet = None if is_hidden else _Sheet()
            elif element.tag == f"{_TABLE}table-row":
                if sheet:
                    sheet.add_row(element)
                element.clear()
            elif element.tag == f"{_TABLE}table" and sheet:
                # A table with no name is the copy of another file's cells that a link keeps.
                if name := element.get(f"{_TABLE}name"):
                    yield name, sheet.grid.rows(), sheet.merged
                sheet = None
            elif element.tag == f"{_STYLE}style" and _hides_a_table(element):
                hidden_styles.add(element.get(f"{_STYLE}name"))


def _hides_a_table(style: Element) -> bool:
    return any(properties.get(f"{_TABLE}display") == "false" for properties in style)


class _Sheet:
    """The format writes a run of equal rows or cells once, with a count. A sheet unrolls them."""

    def __init__(self) -> None:
        self.grid = Grid()
        self.merged: list[Merge] = []
        self._next_row = 0

    def add_row(self, row: Element) -> None:
        top = self._next_row
        self._next_row += _count(row, "rows-repeated")
        values: list[object] = []
        column = 0
        for cell in row:
            repeats = _count(cell, "columns-repeated")
            if (height := _count(cell, "rows-spanned")) > 1:
                self.merged.append((top, top + height - 1, column))
            if (value := _value(cell)) != "":
                check_size(1, column + repeats)
                values += [""] * (column - len(values)) + [value] * repeats
            column += repeats
        if values:
            for number in range(top, self._next_row):
                self.grid.put_row(number, values)


def _count(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))


def _value(cell: Element) -> object:
    if cell.get(f"{_CALC}value-type") == "error":
        return _shown_text(cell) or "#VALUE!"
    if number := cell.get(f"{_OFFICE}value"):
        return float(number)
    if day := cell.get(f"{_OFFICE}date-value"):
        return day.partition("T")[0]
    if truth := cell.get(f"{_OFFICE}boolean-value"):
        return truth.lower() == "true"
    return cell.get(f"{_OFFICE}string-value") or _shown_text(cell)


def _shown_text(cell: Element) -> str:
    """Return the cell's own paragraphs, without those of a comment on it."""
    return "\n".join(_text_in(paragraph) for paragraph in cell.findall(f"{_TEXT}p"))


def _text_in(element: Element) -> str:
    if element.tag in _SPACES:
        return " "
    return (element.text or "") + "".join(_text_in(part) + (part.tail or "") for part in element)

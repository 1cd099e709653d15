"""These are the released ways to read a file's text and a workbook's cells."""

from bunco_desk.exchange.sheets.workbook_reader import read_pages
from bunco_desk.exchange.text_files import read_text


def decode(content: bytes, encoding: str | None = None) -> str:
    """Return a file's text, in the encoding that is named or else in the likeliest."""
    return read_text(content, encoding).text


def read_workbook(content: bytes) -> list[tuple[str, list[list[str]]]]:
    """Return each visible sheet's name and cells, as text. Dates are written like 2026-09-10."""
    return [(name, rows) for name, rows, _ in read_pages(content)]

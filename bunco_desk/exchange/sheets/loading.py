"""A file's bytes become sheets of text cells here, whatever the file's format."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.names import clean_text
from bunco_desk.exchange.sheets import vcard
from bunco_desk.exchange.sheets.limits import check_size
from bunco_desk.exchange.sheets.separated_text import split_text
from bunco_desk.exchange.sheets.workbook_formats.grid import Page
from bunco_desk.exchange.sheets.workbook_reader import is_workbook, read_pages
from bunco_desk.exchange.statements import ofx
from bunco_desk.exchange.text_files import read_text

_OTHER_DOCUMENTS = (b"%PDF", b"SQLite format", b"{\\rtf")
_CALENDAR = re.compile(r'\s*(BEGIN:VCALENDAR|"?Subject"?[,;\t]"?Start Date)', re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class RawSheet:
    """A raw sheet is a grid of text, not yet understood. Every row is as wide as the widest."""

    path: Path
    name: str  # empty for a text file
    rows: list[list[str]]
    comma_and_space: bool = False  # its lines read like `Reyes, Ana`
    # This gives the row and column of each cell that a merged one fills, and the row it starts in.
    merged: Mapping[tuple[int, int], int] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()  # what was in the file and could not be put in the grid

    @property
    def source(self) -> str:
        """Name the file and the sheet, for a message."""
        return f"{self.path}, sheet “{self.name}”" if self.name else str(self.path)


def tab_in(source: str) -> str:
    """Return the sheet's name in a `RawSheet.source`. A text file has none."""
    return source.partition(", sheet “")[2].removesuffix("”")


def is_text(content: bytes) -> bool:
    """Say whether a file is to be read as text, being no workbook or other known document."""
    return not (is_workbook(content) or content.startswith(_OTHER_DOCUMENTS))


def load_sheets(path: Path, content: bytes, encoding: str | None = None) -> list[RawSheet]:
    """Return the file's sheets that have something in them. `encoding` is for a text file."""
    if is_workbook(content):
        sheets = [_filled_down(path, page) for page in read_pages(content)]
    elif is_text(content):
        sheets = [_text_sheet(path, read_text(content, encoding).text)]
    else:
        raise Refusal("This is not a spreadsheet or a night file. Save it as CSV or .xlsx.")
    sheets = [sheet for sheet in sheets if any(map(any, sheet.rows))]
    if not sheets:
        raise Refusal("The file is empty.")
    return sheets


def _text_sheet(path: Path, text: str) -> RawSheet:
    if ofx.is_ofx(text):
        return RawSheet(path, "", _tidy(ofx.ofx_rows(text)))
    if text.lstrip().startswith(("<?xml", "<html", "<!DOCTYPE", "<table")):
        raise Refusal("This is a web page or XML. Open it in Excel and save it as .xlsx.")
    if _CALENDAR.match(text):
        raise Refusal("This is a calendar, which is no list of people, results or tickets.")
    if vcard.is_vcard(text):
        warnings: list[str] = []
        rows = vcard.card_rows(text, warnings)
        return RawSheet(path, "", _tidy(rows), warnings=tuple(warnings))
    comma_and_space = ", " in text and not re.search(r"[\t;|]|,\S", text)
    return RawSheet(path, "", _tidy(split_text(text)), comma_and_space)


def _filled_down(path: Path, page: Page) -> RawSheet:
    """Repeat each merged cell's text in the rows that it spans, unless they are empty."""
    name, cells, merges = page
    rows = _tidy(cells)
    filled = {}
    for top, bottom, column in merges:
        for row in range(top + 1, min(bottom + 1, len(rows))):
            if column < len(rows[row]) and any(rows[row]) and not rows[row][column]:
                rows[row][column] = rows[top][column]
                filled[row, column] = top
    return RawSheet(path, name, rows, merged=filled)


def _tidy(rows: list[list[str]]) -> list[list[str]]:
    """Clean each cell, and make every row as wide as the widest."""
    width = max(map(len, rows), default=0)
    check_size(len(rows), width)
    return [
        [_cell(cell) if cell else "" for cell in row] + [""] * (width - len(row)) for row in rows
    ]


def _cell(text: str) -> str:
    """Clean a cell, and take off the `="…"` that keeps Excel from changing a value."""
    text = clean_text(text)
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text

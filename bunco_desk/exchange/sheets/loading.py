"""From a file's bytes to sheets of text cells."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from bunco_desk.domain.errors import Refusal
from bunco_desk.domain.names import clean_text
from bunco_desk.exchange.files import decode
from bunco_desk.exchange.sheets import workbook_reader as workbooks

_SEPARATORS = "\t;,|"
_SAMPLE_LINES = 60


@dataclass(frozen=True, slots=True)
class RawSheet:
    """Every row is as wide as the widest."""

    path: Path
    name: str  # empty for a text file
    rows: list[list[str]]
    comma_and_space: bool = False  # its lines read like `Reyes, Ana`

    @property
    def source(self) -> str:
        return f"{self.path}, sheet “{self.name}”" if self.name else str(self.path)


def load_sheets(path: Path, content: bytes) -> list[RawSheet]:
    if workbooks.is_workbook(content):
        sheets = [
            RawSheet(path, name, _tidy(rows)) for name, rows in workbooks.read_workbook(content)
        ]
    elif content.startswith((b"%PDF", b"SQLite format", b"{\\rtf")):
        raise Refusal("This is not a spreadsheet or a night file. Save it as CSV or .xlsx.")
    else:
        text = decode(content)
        if text.lstrip().startswith(("<?xml", "<html", "<!DOCTYPE", "<table")):
            raise Refusal("This is a web page or XML. Open it in Excel and save it as .xlsx.")
        spaced = ", " in text and not re.search(r"[\t;|]|,\S", text)
        sheets = [RawSheet(path, "", _tidy(split_text(text)), spaced)]
    sheets = [sheet for sheet in sheets if any(map(any, sheet.rows))]
    if not sheets:
        raise Refusal("The file is empty.")
    return sheets


def split_text(text: str) -> list[list[str]]:
    """Lines of cells, by whichever separator splits the lines most evenly."""
    text = re.sub(r"\r+\n?", "\n", text).rstrip("\x1a")
    if told := re.match(r'"?sep=(.)"?\n', text):
        text, separator = "\n" + text[told.end() :], told[1]
    else:
        separator = max(_SEPARATORS, key=lambda candidate: _evenness(text, candidate))
        if not _evenness(text, separator)[0]:
            # A typed list: columns lined up with spaces, or no columns at all.
            lines = [line.strip() for line in text.split("\n")]
            lined_up = sum("  " in line for line in lines) > max(1, sum(map(bool, lines)) * 0.7)
            separator = "\t"
            if lined_up and re.search(r"  \S*[\d@]", text):
                text = "\n".join(re.sub(" {2,}", "\t", line) for line in lines)
    rows: list[list[str]] = []
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        rows += islice(reader, workbooks.MAX_ROWS + 2)
    except csv.Error as error:
        raise Refusal(f"line {reader.line_num}: The line cannot be read ({error}).") from None
    return rows


def _evenness(text: str, separator: str) -> tuple[int, int]:
    """How many of the first lines split into the same number of cells, and that number."""
    try:
        rows = csv.reader(io.StringIO(text[:200_000]), delimiter=separator, skipinitialspace=True)
        widths = Counter(len(row) for row in islice(rows, _SAMPLE_LINES) if len(row) > 1)
    except csv.Error:
        return 0, 0
    return sum(widths.values()), max(widths.values(), default=0)


def _tidy(rows: list[list[str]]) -> list[list[str]]:
    width = max(map(len, rows), default=0)
    if len(rows) > workbooks.MAX_ROWS:
        raise Refusal(workbooks.TOO_MANY_ROWS)
    if len(rows) * width > workbooks.MAX_CELLS:
        raise Refusal(workbooks.TOO_MANY_CELLS)
    return [
        [_cell(cell) if cell else "" for cell in row] + [""] * (width - len(row)) for row in rows
    ]


def _cell(text: str) -> str:
    """Without the wrapping that keeps Excel from changing a value."""
    text = clean_text(text)
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text

"""From a file's bytes to sheets of text cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.names import clean_text
from bunco_desk.exchange.files import decode
from bunco_desk.exchange.sheets import vcard
from bunco_desk.exchange.sheets import workbook_reader as workbooks
from bunco_desk.exchange.statements import ofx

_SEPARATORS = "\t;,|"
_SAMPLE_LINES = 60
_END = "\ufdd0"  # Unicode keeps it out of all text
_OPEN_QUOTE = 'A quote (") opens in row {} and never closes. Take it out, or close it.'
_CALENDAR = re.compile(r'\s*(BEGIN:VCALENDAR|"?Subject"?[,;\t]"?Start Date)', re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class RawSheet:
    """Every row is as wide as the widest."""

    path: Path
    name: str  # empty for a text file
    rows: list[list[str]]
    comma_and_space: bool = False  # its lines read like `Reyes, Ana`
    # The row and column of each cell that a merged one fills, and the row that it starts in.
    merged: Mapping[tuple[int, int], int] = field(default_factory=dict)

    @property
    def source(self) -> str:
        return f"{self.path}, sheet “{self.name}”" if self.name else str(self.path)


def load_sheets(path: Path, content: bytes) -> list[RawSheet]:
    if workbooks.is_workbook(content):
        sheets = [_filled_down(path, *page) for page in workbooks.read_pages(content)]
    elif content.startswith((b"%PDF", b"SQLite format", b"{\\rtf")):
        raise Refusal("This is not a spreadsheet or a night file. Save it as CSV or .xlsx.")
    else:
        text = decode(content)
        if ofx.is_ofx(text):
            return [RawSheet(path, "", _tidy(ofx.ofx_rows(text)))]
        if text.lstrip().startswith(("<?xml", "<html", "<!DOCTYPE", "<table")):
            raise Refusal("This is a web page or XML. Open it in Excel and save it as .xlsx.")
        if _CALENDAR.match(text):
            raise Refusal("This is a calendar, which is no list of people, results or tickets.")
        spaced = ", " in text and not re.search(r"[\t;|]|,\S", text)
        rows = vcard.card_rows(text) if vcard.is_vcard(text) else split_text(text)
        sheets = [RawSheet(path, "", _tidy(rows), spaced)]
    sheets = [sheet for sheet in sheets if any(map(any, sheet.rows))]
    if not sheets:
        raise Refusal("The file is empty.")
    return sheets


def _filled_down(
    path: Path, name: str, cells: list[list[str]], ranges: list[tuple[int, int, int]]
) -> RawSheet:
    rows, merged = _tidy(cells), {}
    for top, bottom, column in ranges:
        for row in range(top + 1, min(bottom + 1, len(rows))):
            if column < len(rows[row]) and any(rows[row]) and not rows[row][column]:
                rows[row][column], merged[row, column] = rows[top][column], top
    return RawSheet(path, name, rows, merged=merged)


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
    return _rows(text.rstrip(f"\n {separator}"), separator)


def _rows(text: str, separator: str) -> list[list[str]]:
    """Empty rows at the end are dropped. A quote that stays open swallows the mark put there."""
    rows: list[list[str]] = []
    lines, waiting = io.StringIO(f"{text}\n{_END}"), 0
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            if row == [_END]:
                break
            if not any(row):
                waiting += 1
                continue
            rows += [[]] * min(waiting, workbooks.MAX_ROWS) + [row]
            waiting = 0
            if row[-1].endswith(_END):
                raise Refusal(_OPEN_QUOTE.format(len(rows)))
            if len(rows) > workbooks.MAX_ROWS:
                return rows
    except csv.Error as error:
        if "field limit" in str(error) and '"' in text:
            raise Refusal(_OPEN_QUOTE.format(len(rows) + waiting + 1)) from None
        raise Refusal(f"line {reader.line_num}: The line cannot be read ({error}).") from None
    _check_quotes(text, separator, rows)
    return rows


def _check_quotes(text: str, separator: str, rows: list[list[str]]) -> None:
    """A stray quote that a later one closes in mid-cell makes one cell of several lines."""
    if not any("\n" in cell for row in rows for cell in row):
        return
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    for number, row in enumerate(rows, 1):
        try:
            next(reader, None)
        except csv.Error:
            if any("\n" in cell for cell in row):
                raise Refusal(_OPEN_QUOTE.format(number)) from None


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

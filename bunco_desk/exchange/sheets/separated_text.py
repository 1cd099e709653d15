"""CSV, TSV and typed lists are split into rows of cells here."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.exchange.sheets.limits import MAX_ROWS

_SEPARATORS = "\t;,|"
_SAMPLE_LINES = 60
_END_MARK = "\ufdd0"  # Unicode keeps this character out of all text
_OPEN_QUOTE = 'A quote (") opens in row {} and never closes. Take it out, or close it.'


def split_text(text: str) -> list[list[str]]:
    """Split text into rows of cells, by whichever separator splits its lines most evenly."""
    text = re.sub(r"\r+\n?", "\n", text).rstrip("\x1a")
    if declaration := re.match(r'"?sep=(.)"?\n', text):
        separator = declaration[1]
        text = "\n" + text[declaration.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda candidate: _evenness(text, candidate))
        lines_split, _ = _evenness(text, separator)
        if not lines_split:
            separator = "\t"
            text = _with_tabs_between_columns(text)
    return _rows(text.rstrip(f"\n {separator}"), separator)


def _with_tabs_between_columns(text: str) -> str:
    """Put tabs in a typed list whose columns are lined up with spaces. Leave any other as it is."""
    lines = [line.strip() for line in text.split("\n")]
    filled_lines = sum(bool(line) for line in lines)
    lines_with_gaps = sum("  " in line for line in lines)
    is_lined_up = lines_with_gaps > max(1, filled_lines * 0.7)
    if is_lined_up and re.search(r"  \S*[\d@]", text):
        return "\n".join(re.sub(" {2,}", "\t", line) for line in lines)
    return text


def _rows(text: str, separator: str) -> list[list[str]]:
    """Return the rows, without the empty ones at the end.

    A mark is put after the text. A quote that stays open swallows it, and so gives itself away.
    """
    rows: list[list[str]] = []
    empty_rows = 0  # these are added only when a filled row follows them
    lines = io.StringIO(f"{text}\n{_END_MARK}")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            if row == [_END_MARK]:
                break
            if not any(row):
                empty_rows += 1
                continue
            rows += [[]] * min(empty_rows, MAX_ROWS) + [row]
            empty_rows = 0
            if row[-1].endswith(_END_MARK):
                raise Refusal(_OPEN_QUOTE.format(len(rows)))
            if len(rows) > MAX_ROWS:
                return rows
    except csv.Error as error:
        if "field limit" in str(error) and '"' in text:
            raise Refusal(_OPEN_QUOTE.format(len(rows) + empty_rows + 1)) from None
        raise Refusal(f"line {reader.line_num}: The line cannot be read ({error}).") from None
    _check_quotes(text, separator, rows)
    return rows


def _check_quotes(text: str, separator: str, rows: list[list[str]]) -> None:
    """Refuse a stray quote that a later one closes in mid-cell, making one cell of many lines."""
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
    """Count the first lines that the separator splits, and the most that it splits alike."""
    try:
        rows = csv.reader(io.StringIO(text[:200_000]), delimiter=separator, skipinitialspace=True)
        widths = Counter(len(row) for row in islice(rows, _SAMPLE_LINES) if len(row) > 1)
    except csv.Error:
        return 0, 0
    return sum(widths.values()), max(widths.values(), default=0)

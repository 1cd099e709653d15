"""A sheet is a titled table with typed cells and fitted columns, ready to filter and to print."""

import re
import unicodedata
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from openpyxl import Workbook
from openpyxl.cell.cell import Cell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

ACCENT, INK, QUIET, STRIPE, RULE = "B4412F", "2B2522", "6E645D", "FBF5EF", "E6DCD2"
HEADER_ROW = 4

Value: TypeAlias = str | int | Fraction | date | None
Kind: TypeAlias = Literal["text", "number", "money", "percent", "date"]

_FONT = "Calibri"
_WIDEST = 46
_PORTRAIT_WIDTH = 125
_FILTER_BUTTON = 3.5
_TO_SIGN = 42


@dataclass(frozen=True, slots=True)
class Column:
    """A column's kind sets how its cells are shown. A `money` column is given cents."""

    title: str
    kind: Kind = "number"


@dataclass(frozen=True, slots=True)
class Sheet:
    """A sheet says what one worksheet holds. `empty` is shown in place of no rows."""

    name: str
    title: str
    subtitle: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Value]]
    empty: str = "Nothing here yet."
    strong: frozenset[int] = frozenset()  # rows in bold
    frozen_columns: int = 0
    aside: frozenset[int] = frozenset()  # rows in grey italics
    struck: frozenset[int] = frozenset()
    signers: Sequence[str] = ()  # lines to sign, below the table


class _Look(NamedTuple):
    """Cells that agree in all of these share one style."""

    kind: Kind
    is_striped: bool
    is_strong: bool
    is_aside: bool
    is_struck: bool


def without_empty_columns(
    columns: Sequence[Column], rows: Sequence[Sequence[Value]]
) -> tuple[Sequence[Column], Sequence[Sequence[Value]]]:
    """Leave out the columns that are empty all the way down. With no rows, keep them all."""
    if not rows:
        return columns, rows
    used = [n for n in range(len(columns)) if any(row[n] not in (None, "") for row in rows)]
    return [columns[n] for n in used], [[row[n] for n in used] for row in rows]


def add_sheet(book: Workbook, sheet: Sheet, currency: str) -> Worksheet:
    """Write the sheet as the workbook's last worksheet."""
    page: Worksheet = book.create_sheet(re.sub(r"[][:*?/\\]", " ", sheet.name)[:31])
    page.sheet_view.showGridLines = False
    widths = _widths(sheet, currency)
    for number, width in enumerate(widths, 1):
        page.column_dimensions[get_column_letter(number)].width = width
    _caption(page, 1, sheet.title, Font(name=_FONT, size=18, bold=True, color=ACCENT), widths)
    _caption(page, 2, sheet.subtitle, Font(name=_FONT, size=11, color=QUIET), widths)
    page.row_dimensions[3].height = 8
    _header(page, sheet)
    _body(page, sheet, currency)
    last = f"{get_column_letter(len(widths))}{HEADER_ROW + len(sheet.rows)}"
    page.auto_filter.ref = f"A{HEADER_ROW}:{last}"
    page.freeze_panes = f"{get_column_letter(sheet.frozen_columns + 1)}{HEADER_ROW + 1}"
    if not sheet.rows:
        quiet = Font(name=_FONT, size=12, italic=True, color=QUIET)
        _caption(page, HEADER_ROW + 2, sheet.empty, quiet, widths)
    _lines_to_sign(page, sheet)
    _set_up_printing(page, sum(widths))
    return page


def _lines_to_sign(page: Worksheet, sheet: Sheet) -> None:
    for row, signer in enumerate(sheet.signers, HEADER_ROW + len(sheet.rows) + 2):
        page.row_dimensions[row].height = 38
        for number, prompt in enumerate((signer, "Date"), 1):
            cell = _put(page, row, number, prompt)
            cell.font = Font(name=_FONT, size=10, color=QUIET)
            cell.border = Border(bottom=Side(style="thin", color=INK))


def _header(page: Worksheet, sheet: Sheet) -> None:
    page.row_dimensions[HEADER_ROW].height = 24
    for number, column in enumerate(sheet.columns, 1):
        cell = _put(page, HEADER_ROW, number, column.title)
        cell.font = Font(name=_FONT, size=12, bold=True, color="FFFFFF")
        cell.fill = PatternFill("solid", fgColor=ACCENT)
        cell.alignment = _alignment(column.kind, header=True)


def _body(page: Worksheet, sheet: Sheet, currency: str) -> None:
    # Styling a cell is slow in openpyxl, so each look is made once and then copied.
    styled: dict[_Look, Cell] = {}
    padding = 1 if sheet.signers else 6
    for index, values in enumerate(sheet.rows):
        row = HEADER_ROW + 1 + index
        lines = max(_width(v) // _WIDEST + 1 if isinstance(v, str) else 1 for v in values)
        page.row_dimensions[row].height = padding + 16 * lines
        for number, (column, value) in enumerate(zip(sheet.columns, values, strict=True), 1):
            cell = _put(page, row, number, _typed(value, column.kind))
            look = _Look(
                column.kind,
                is_striped=index % 2 == 1,
                is_strong=index in sheet.strong,
                is_aside=index in sheet.aside,
                is_struck=index in sheet.struck,
            )
            if look in styled:
                cell._style = copy(styled[look]._style)  # type: ignore[attr-defined]
            else:
                _style(cell, look, currency)
                styled[look] = cell


def _style(cell: Cell, look: _Look, currency: str) -> None:
    formats = {"money": f'"{currency}"#,##0.00', "percent": "0.0%", "date": "d mmm yyyy"}
    cell.font = Font(
        name=_FONT,
        size=12,
        bold=look.is_strong,
        italic=look.is_aside,
        strike=look.is_struck,
        color=QUIET if look.is_aside or look.is_struck else INK,
    )
    cell.border = Border(bottom=Side(style="thin", color=RULE))
    cell.alignment = _alignment(look.kind)
    cell.number_format = formats.get(look.kind, "General")
    if look.is_striped:
        cell.fill = PatternFill("solid", fgColor=STRIPE)


def _typed(value: Value, kind: Kind) -> str | int | float | Decimal | date | None:
    if isinstance(value, Fraction):
        return float(value)
    return Decimal(value) / 100 if kind == "money" and isinstance(value, int) else value


def _put(page: Worksheet, row: int, column: int, value: object) -> Cell:
    cell = page.cell(row, column)
    assert isinstance(cell, Cell)
    if value != "":
        cell.value = value  # type: ignore[assignment]
        if isinstance(value, str):
            cell.data_type = "s"  # never a formula or an error, whatever it looks like
    return cell


def _alignment(kind: Kind, header: bool = False) -> Alignment:
    if kind in ("text", "date"):
        return Alignment(horizontal="left", vertical="center", indent=1, wrap_text=not header)
    # Indented past the header's filter button, so that figures line up under their title.
    return Alignment(horizontal="right", vertical="center", indent=2)


def _caption(page: Worksheet, row: int, text: str, font: Font, widths: list[float]) -> None:
    size = font.size or 11
    cell = _put(page, row, 1, text)
    cell.font = font
    cell.alignment = Alignment(vertical="center", wrap_text=True)
    page.merge_cells(start_row=row, end_row=row, start_column=1, end_column=len(widths))
    lines = int(_width(text) * size / 10 // sum(widths)) + 1
    page.row_dimensions[row].height = 4 + 1.4 * size * lines


def _width(text: str) -> int:
    """Return how many letters wide the text is. A wide Asian character counts as two."""
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)


def _widths(sheet: Sheet, currency: str) -> list[float]:
    """Return each column's width, with room for its longest cell and for any signature."""
    widths = []
    for index, column in enumerate(sheet.columns):
        to_sign = _TO_SIGN // (2 * index + 1) if sheet.signers else 0
        lengths = (_length(row[index], column.kind, currency) for row in sheet.rows)
        widths.append(max(len(column.title), to_sign, *lengths) * 1.12 + _FILTER_BUTTON)
    return widths


def _length(value: Value, kind: Kind, currency: str) -> int:
    if value is None:
        return 0
    if isinstance(value, str):
        return min(_width(value), _WIDEST)
    if isinstance(value, int):
        return len(f"{currency}{value // 100:,}.00" if kind == "money" else str(value))
    return 11 if kind == "date" else 6


def _set_up_printing(page: Worksheet, width: float) -> None:
    page.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    page.page_setup.fitToWidth, page.page_setup.fitToHeight = 1, 0
    page.page_setup.orientation = "portrait" if width <= _PORTRAIT_WIDTH else "landscape"
    page.page_margins.left = page.page_margins.right = 0.5
    page.page_margins.top = page.page_margins.bottom = 0.7
    page.print_options.horizontalCentered = True
    page.print_title_rows = f"{HEADER_ROW}:{HEADER_ROW}"
    if page.oddFooter is not None:
        page.oddFooter.center.text = "Page &P of &N"

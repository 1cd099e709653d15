"""A sheet is a titled table with typed cells and fitted columns, ready to filter and to print."""

import re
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
from openpyxl.utils.indexed_list import IndexedList
from openpyxl.worksheet.pagebreak import Break
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from bunco_desk.exchange.workbook import fitting
from bunco_desk.exchange.workbook.fitting import BOLD, FONT, PADDING, TYPE, lines_of, width_of

ACCENT, INK, QUIET, STRIPE, RULE = "B4412F", "2B2522", "6E645D", "FBF5EF", "E6DCD2"
HEADER_ROW = 4

Value: TypeAlias = str | int | Fraction | date | None
Kind: TypeAlias = Literal["text", "number", "money", "percent", "date"]

_HEADER_HIGH = 40  # in points, so that the filter buttons are below the titles
_TO_SIGN = (52, 14)  # the widths of a signature and of its date
_NARROWEST_TEXT, _LONGEST_UNBROKEN = 12, 22  # widths; a longer word may be broken
_SIGNED_ROWS = 5  # at least so many rows are on the page with the signatures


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


def empty_book() -> Workbook:
    """Return a workbook with no sheets, whose columns are measured in the font of their cells."""
    book = Workbook()
    book.remove(book.worksheets[0])
    font = Font(name=FONT, size=TYPE)
    book._fonts = IndexedList([font])  # type: ignore[attr-defined]
    book._named_styles["Normal"].font = font  # type: ignore[attr-defined]
    return book


def add_sheet(book: Workbook, sheet: Sheet, currency: str) -> Worksheet:
    """Write the sheet as the workbook's last worksheet."""
    fit = fitting.fit([_need(sheet, index, currency) for index in range(len(sheet.columns))])
    widths = fit.widths
    page = _add_page(book, sheet.name, sheet.title, sheet.subtitle, fit)
    _header(page, sheet, widths)
    _body(page, sheet, currency, widths)
    last = f"{get_column_letter(len(widths))}{HEADER_ROW + len(sheet.rows)}"
    page.auto_filter.ref = f"A{HEADER_ROW}:{last}"
    page.freeze_panes = f"{get_column_letter(sheet.frozen_columns + 1)}{HEADER_ROW + 1}"
    if not sheet.rows:
        quiet = Font(name=FONT, size=TYPE, italic=True, color=QUIET)
        _caption(page, HEADER_ROW + 2, sheet.empty, quiet, widths)
    _lines_to_sign(page, sheet)
    page.print_title_rows = f"{HEADER_ROW}:{HEADER_ROW}"
    if sheet.signers:
        _keep_signatures_with_rows(page, sheet, fit)
    return page


def _add_page(book: Workbook, name: str, title: str, subtitle: str, fit: fitting.Fit) -> Worksheet:
    """Add a worksheet that has its captions and its columns' widths, and is set up to print."""
    page: Worksheet = book.create_sheet(re.sub(r"[][:*?/\\]", " ", name)[:31])
    page.sheet_view.showGridLines = False
    for number, width in enumerate(fit.widths, 1):
        page.column_dimensions[get_column_letter(number)].width = width
    _caption(page, 1, title, Font(name=FONT, size=18, bold=True, color=ACCENT), fit.widths)
    _caption(page, 2, subtitle, Font(name=FONT, size=TYPE, color=QUIET), fit.widths)
    page.row_dimensions[3].height = 8
    _set_up_printing(page, fit)
    return page


def row_heights(page: Worksheet) -> list[float]:
    return [page.row_dimensions[row].height or 15 for row in range(1, page.max_row + 1)]


def _keep_signatures_with_rows(page: Worksheet, sheet: Sheet, fit: fitting.Fit) -> None:
    """Break the pages so that the last has some of the table, and none ends with a heading."""
    starts = fitting.split_into_pages(row_heights(page), fit.page_high, _HEADER_HIGH)
    if starts:
        starts[-1] = min(starts[-1], HEADER_ROW + len(sheet.rows) - _SIGNED_ROWS)
        above = starts[-1] - HEADER_ROW - 1
        if above in sheet.strong and sheet.rows[above][-1] is None:
            starts[-1] -= 1
    for start in starts:
        page.row_breaks.append(Break(id=start))


def _lines_to_sign(page: Worksheet, sheet: Sheet) -> None:
    for row, signer in enumerate(sheet.signers, HEADER_ROW + len(sheet.rows) + 2):
        page.row_dimensions[row].height = 38
        for number, prompt in enumerate((signer, "Date"), 1):
            cell = _put(page, row, number, prompt)
            cell.font = Font(name=FONT, size=10, color=QUIET)
            cell.border = Border(bottom=Side(style="thin", color=INK))


def _header(page: Worksheet, sheet: Sheet, widths: Sequence[float]) -> None:
    titles = zip((column.title for column in sheet.columns), widths, strict=True)
    lines = max(lines_of(title, (width - PADDING) / BOLD) for title, width in titles)
    page.row_dimensions[HEADER_ROW].height = _HEADER_HIGH + 15 * (lines - 1)
    for number, column in enumerate(sheet.columns, 1):
        cell = _put(page, HEADER_ROW, number, column.title)
        cell.font = Font(name=FONT, size=TYPE, bold=True, color="FFFFFF")
        cell.fill = PatternFill("solid", fgColor=ACCENT)
        cell.alignment = _alignment(column.kind, header=True)


def _body(page: Worksheet, sheet: Sheet, currency: str, widths: Sequence[float]) -> None:
    # Styling a cell is slow in openpyxl, so each look is made once and then copied.
    styled: dict[_Look, Cell] = {}
    padding = 1 if sheet.signers else 6
    for index, values in enumerate(sheet.rows):
        row = HEADER_ROW + 1 + index
        weight = BOLD if index in sheet.strong else 1
        lines = max(
            lines_of(value, (width - PADDING) / weight) if isinstance(value, str) else 1
            for value, width in zip(values, widths, strict=True)
        )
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
        name=FONT,
        size=TYPE,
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
        return Alignment(horizontal="left", vertical="center", indent=1, wrap_text=True)
    return Alignment(horizontal="right", vertical="center", indent=1, wrap_text=header)


def _caption(page: Worksheet, row: int, text: str, font: Font, widths: Sequence[float]) -> None:
    size = font.size or TYPE
    cell = _put(page, row, 1, text)
    cell.font = font
    cell.alignment = Alignment(vertical="center", wrap_text=True)
    page.merge_cells(start_row=row, end_row=row, start_column=1, end_column=len(widths))
    lines = lines_of(text, (sum(widths) - PADDING) * TYPE / size / (BOLD if font.bold else 1))
    page.row_dimensions[row].height = 4 + 1.4 * size * lines


def _need(sheet: Sheet, index: int, currency: str) -> fitting.Need:
    """Return how wide a column must be for its title, its cells and any signature."""
    column = sheet.columns[index]
    to_sign = _TO_SIGN[min(index, 1)] if sheet.signers else 0
    whole = max(width_of(column.title) * BOLD, to_sign)
    least = max(width_of(word) * BOLD for word in column.title.split(" "))
    cells = {(row[index], number in sheet.strong) for number, row in enumerate(sheet.rows)}
    for value, is_strong in cells:
        shown, weight = _as_shown(value, column.kind, currency), BOLD if is_strong else 1
        wide = unbroken = width_of(shown) * weight
        if isinstance(value, str) and column.kind == "text":
            longest_word = max(map(width_of, shown.split()), default=0)
            unbroken = min(
                wide, max(longest_word * weight, _NARROWEST_TEXT, wide / 2), _LONGEST_UNBROKEN
            )
        whole, least = max(whole, wide), max(least, unbroken)
    return fitting.Need(whole, max(least, to_sign))


def _as_shown(value: Value, kind: Kind, currency: str) -> str:
    """Return a cell's text, or text that is as wide."""
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, int):
        return f"{currency}{value // 100:,}.00" if kind == "money" else str(value)
    return "30 May 2026" if kind == "date" else "100.0%"


def _set_up_printing(page: Worksheet, fit: fitting.Fit) -> None:
    page.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    page.page_setup.fitToWidth, page.page_setup.fitToHeight = 1, 0
    page.page_setup.orientation = "portrait" if fit.is_portrait else "landscape"
    page.page_margins.left = page.page_margins.right = fitting.SIDE_MARGIN
    page.page_margins.top = page.page_margins.bottom = fitting.END_MARGIN
    page.print_options.horizontalCentered = True
    if page.oddFooter is not None:
        page.oddFooter.center.text = "Page &P of &N"

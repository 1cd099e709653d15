"""A grid collects one worksheet's cells as text, whatever format they come from."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import TypeAlias

from bunco_desk.exchange.sheets.limits import MAX_ROWS, check_size
from bunco_desk.exchange.sheets.values import is_error

# A merged cell is its top row, its bottom row and its first column. All count from 0.
Merge: TypeAlias = tuple[int, int, int]
# A page is a sheet's name, its rows of cells, and its merged cells.
Page: TypeAlias = tuple[str, list[list[str]], list[Merge]]


class Grid:
    """The rows keep their places, and the sheet is refused as soon as it passes a limit.

    A formula that is copied down leaves rows of empty text or of errors below the table. Those are
    dropped, and count toward no limit.
    """

    def __init__(self) -> None:
        self._rows: dict[int, list[str]] = {}
        self._height = 0
        self._width = 0

    def put_row(self, number: int, values: Sequence[object], first_column: int = 0) -> None:
        """Put `values` in the row `number`. Rows must come from the top down."""
        if values.count("") == len(values):
            return
        cells = [""] * first_column + [_as_text(value) for value in values]
        if any(cell and not is_error(cell) for cell in cells):
            self._height = number + 1
            self._width = max(self._width, len(cells))
            check_size(self._height, self._width)
        if number < MAX_ROWS:
            self._rows[number] = cells

    def rows(self) -> list[list[str]]:
        return [self._rows.get(number, []) for number in range(self._height)]


def _as_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.6f}".rstrip("0").rstrip(".")
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, date):
        return value.isoformat()
    return str(value)

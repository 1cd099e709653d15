"""In this table a row that stands for several lines opens to show them, and closes again."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from bunco_desk.ui.kit.cells import Cell, Cells, Column
from bunco_desk.ui.kit.look import px
from bunco_desk.ui.kit.rows import Rows

_ARROW_ZONE = 40  # the width in which a click is on a row's arrow


class RowKey(NamedTuple):
    """This names a row, or with `line` one of the lines that it opens to, from 0."""

    row: Any
    line: int | None = None


class OpeningRows(Rows):
    """A click on a row's arrow, or Right, Left or Space, shows and hides the row's lines.

    Its keys are `RowKey`s. Where a row has no other use, connect `opened` to `toggle`.
    """

    def __init__(self, name: str, height: int, arrow_column: int) -> None:
        super().__init__(name, height=height)
        self._arrow_column = arrow_column
        self._open_rows: set[Hashable] = set()
        self._line_counts: Mapping[Any, int] = {}
        self._cells_of: Callable[[RowKey], Cells] = lambda key: ()

    def fill_rows(
        self,
        columns: Sequence[Column],
        line_counts: Mapping[Any, int],
        cells: Callable[[RowKey], Cells],
    ) -> None:
        """Show a row for each key of `line_counts`. One with more than one line can be opened."""
        self._line_counts = line_counts
        self._cells_of = cells
        keys = []
        for row, lines in line_counts.items():
            keys.append(RowKey(row))
            if lines > 1 and row in self._open_rows:
                keys += (RowKey(row, line) for line in range(lines))
        self.fill(columns, keys, self._cells_with_arrow)
        can_open = max(line_counts.values(), default=0) > 1
        self.setAccessibleDescription("Right opens a row to its lines." if can_open else "")
        if self._line_limits:
            self.fit_height(*self._line_limits)

    def _cells_with_arrow(self, key: RowKey) -> Cells:
        cells = [Cell(cell) if isinstance(cell, str) else cell for cell in self._cells_of(key)]
        cell = cells[self._arrow_column]
        if key.line is not None:
            cells[self._arrow_column] = replace(cell, indented=True)
            return [replace(cell, fill="page") for cell in cells]
        if self._line_counts[key.row] > 1:
            arrow = "chevron-down" if key.row in self._open_rows else "chevron-right"
            cells[self._arrow_column] = replace(cell, indented=True, icon=arrow)
        return cells

    def toggle(self, key: RowKey) -> None:
        """Open or close a row, or close the row that a line is in."""
        if self._line_counts[key.row] > 1:
            self._open_rows ^= {key.row}
            self.go_to(RowKey(key.row))
            self.fill_rows(self.rows.columns, self._line_counts, self._cells_of)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key: RowKey | None = self.key
        is_open = key is not None and key.row in self._open_rows
        togglers = (Qt.Key.Key_Space, Qt.Key.Key_Left if is_open else Qt.Key.Key_Right)
        if key is not None and self._line_counts[key.row] > 1 and event.key() in togglers:
            self.toggle(key)
        else:
            super().keyPressEvent(event)

    def _arrow_at(self, point: QPoint) -> RowKey | None:
        index = self.indexAt(point)
        if not (index.isValid() and self.rows.cell(index).icon):
            return None
        is_on_arrow = point.x() - self.visualRect(index).left() < px(_ARROW_ZONE)
        return self.rows.keys[index.row()] if is_on_arrow else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if key := self._arrow_at(event.position().toPoint()):
            self.toggle(key)
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._arrow_at(event.position().toPoint()):  # or it would close again at once
            super().mouseDoubleClickEvent(event)

"""A table of rows that can be sorted and opened."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import (
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QTableView,
    QWidget,
)

from bunco_desk.ui.kit.cells import Cells, Column, Index, RowsModel
from bunco_desk.ui.kit.controls import ENTER_KEYS
from bunco_desk.ui.kit.look import font, look, px
from bunco_desk.ui.kit.paint import CENTRE, RIGHT, colour_of, draw_box, draw_text
from bunco_desk.ui.kit.stamps import Painter


class Rows(QTableView):
    """`opened` gives the key of a row that is clicked, or has Enter pressed on it."""

    opened = Signal(object)
    moved = Signal(object)
    by_cell = False

    def __init__(self, name: str, sortable: bool = False, height: int = 40) -> None:
        super().__init__()
        self.setViewport(QWidget())
        self.rows = RowsModel(self)
        self.keeps_selection = False
        self._filling = False
        self.setAccessibleName(name)
        self.setProperty("kind", "rows")
        self.setModel(self.rows)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        for header in (self.verticalHeader(), self.horizontalHeader()):
            header.setMinimumSectionSize(1)
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setSectionsClickable(sortable)
        self.verticalHeader().setDefaultSectionSize(px(height))
        self.clicked.connect(lambda index: self.opened.emit(self.rows.keys[index.row()]))
        self._sortable = sortable
        if sortable:
            self.horizontalHeader().sectionClicked.connect(self.sort_by)
            self.setAccessibleDescription("Space sorts by the current column.")

    def fill(
        self, columns: Sequence[Column], keys: Sequence[Any], cells: Callable[[Any], Cells]
    ) -> None:
        """The current row stays the same key, if it is still there."""
        key, column, top = (
            self.key,
            max(0, self.currentIndex().column()),
            self.verticalScrollBar().value(),
        )
        self._filling = True
        self.rows.fill(columns, keys, cells)
        if key != self.key and key in self.rows.keys:
            self.go_to(key, min(column, len(columns) - 1))
            self.verticalScrollBar().setValue(top)
        self._filling = False
        self._fit_columns()

    @property
    def key(self) -> Any:
        index = self.currentIndex()
        return self.rows.keys[index.row()] if index.isValid() else None

    def go_to(self, key: Any, column: int = 0) -> None:
        if key in self.rows.keys:
            self.setCurrentIndex(self.rows.index(self.rows.keys.index(key), column))

    def paintEvent(self, event: QPaintEvent) -> None:
        """In one pass. A delegate would cost several calls into Python for every cell."""
        c, model, area = look.colours, self.rows, event.rect()
        current, high = self.currentIndex(), self.verticalHeader().defaultSectionSize()
        lit = current.row() if self.keeps_selection or self.hasFocus() else -1
        columns, pad, faces = model.columns, px(8), (font(), font(bold=True))
        spans = [(self.columnViewportPosition(n), self.columnWidth(n)) for n in range(len(columns))]
        wide, offset = max(map(sum, spans), default=0), self.verticalOffset()
        boxes = [
            QRect(left, 0, width, high)
            if column.align is CENTRE
            else QRect(left + pad, 0, width - 2 * pad, high)
            for (left, width), column in zip(spans, columns, strict=True)
        ]
        last = min(len(model.keys), (area.bottom() + offset) // high + 1)
        with Painter(self.viewport()) as painter:
            for row in range((area.top() + offset) // high, last):
                top, cells = row * high - offset, model.row(model.keys[row])
                if row == lit:
                    wash = colour_of(c.hover if self.by_cell else c.accent_wash)
                    painter.fillRect(0, top, wide, high, wash)
                for (left, width), box, column, cell in zip(
                    spans, boxes, columns, cells, strict=False
                ):
                    if cell.fill:
                        painter.fillRect(left, top, width, high, colour_of(getattr(c, cell.fill)))
                    box.moveTop(top)
                    ink = getattr(c, cell.colour)
                    draw_text(painter, box, cell.text, ink, faces[cell.bold], column.align)
                painter.fillRect(0, top + high - 1, wide, 1, colour_of(c.line))
            if lit >= 0 and self.by_cell:
                draw_box(painter, self.visualRect(current), None, c.accent_ink, radius=5, width=2)

    def sort_by(self, column: int) -> None:
        """Figures start from the highest, words from A; again turns it round."""
        before = self.rows.sorted_by
        again = before is not None and before[0] == column
        is_figure = self.rows.columns[column].align == RIGHT
        self.rows.sorted_by = (column, not before[1] if again and before else is_figure)
        self.rows.refill()
        self.horizontalHeader().viewport().update()

    def fit_height(self, most: int, least: int | None = None) -> None:
        """As tall as its rows, up to `most` of them. With `least`, it gives way to so many."""
        lines, line = (
            max(1, min(most, len(self.rows.keys))),
            self.verticalHeader().defaultSectionSize(),
        )
        self.ensurePolished()
        frame = self.horizontalHeader().sizeHint().height() + px(12)
        self.setMinimumHeight(frame + line * min(lines, least or lines))
        self.setMaximumHeight(frame + line * lines)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        for row in {current.row(), previous.row()} - {-1}:
            self.viewport().update(
                0, self.rowViewportPosition(row), self.width(), self.rowHeight(row)
            )
        if current.isValid() and current.row() != previous.row() and not self._filling:
            self.moved.emit(self.key)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.key is not None:
            self.opened.emit(self.key)
        elif event.key() == Qt.Key.Key_Space and self._sortable and self.key is not None:
            self.sort_by(self.currentIndex().column())
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def _fit_columns(self) -> None:
        columns, room = self.rows.columns, self.viewport().width()
        shown = sorted(range(len(columns)), key=lambda number: columns[number].spared)
        spare = room - sum(px(column.width) for column in columns)
        while spare < 0 and columns[shown[-1]].spared:
            spare += px(columns[shown.pop()].width)
        shares = sum(columns[number].grows for number in shown) or 1
        for number, column in enumerate(columns):
            self.setColumnHidden(number, number not in shown)
            self.setColumnWidth(number, px(column.width) + max(0, spare) * column.grows // shares)

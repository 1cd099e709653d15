"""A table of rows that can be sorted and opened."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import (
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QTableView,
    QWidget,
)

from bunco_desk.ui.kit.cells import Cells, Column, Index, RowsModel
from bunco_desk.ui.kit.controls import ENTER_KEYS, MenuItem, pop_up
from bunco_desk.ui.kit.look import follow_look, font, look, px
from bunco_desk.ui.kit.paint import CENTRE, RIGHT, colour_of, draw_box, draw_text, text_width
from bunco_desk.ui.kit.stamps import Painter

if TYPE_CHECKING:
    from bunco_desk.ui.kit.name_typing import NameTyping

_MODIFIERS = (
    *(Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_AltGr, Qt.Key.Key_CapsLock),
)


class Rows(QTableView):
    """`opened` gives the key of a row that is clicked, or has Enter pressed on it."""

    opened = Signal(object)
    moved = Signal(object)
    by_cell = False
    aimed_column: int | None = None  # one that she has chosen, which finding a name keeps

    def __init__(self, name: str, sortable: bool = False, height: int = 40) -> None:
        super().__init__()
        self.setViewport(QWidget())
        self.rows = RowsModel(self)
        self.keeps_selection = False
        self._filling = False
        self.typing: NameTyping | None = None
        self._typed_from: tuple[Any, int] = (None, 0)
        self._line_height = height
        self._lines: tuple[int, int | None] | None = None
        self._needed: dict[Column, int] = {}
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
        follow_look(self, Rows._restyle, now=False)
        self.clicked.connect(lambda index: self.opened.emit(self.rows.keys[index.row()]))
        self.verticalScrollBar().valueChanged.connect(self._fit_columns)
        self._sortable = sortable
        if sortable:
            self.horizontalHeader().sectionClicked.connect(self.sort_by)
            self.setAccessibleDescription("Space sorts by the current column.")

    def _restyle(self) -> None:
        self._needed = {}
        self.set_line_height(self._line_height)
        self._fit_columns()

    def set_line_height(self, height: int) -> None:
        self._line_height = height
        self.verticalHeader().setDefaultSectionSize(px(height))
        if self._lines:
            self.fit_height(*self._lines)

    def find_by_name(self, name_of: Callable[[Any], str], column: int = 0) -> None:
        """Its rows are people, and typing a name goes to this column of hers."""
        from bunco_desk.ui.kit.name_typing import NameTyping

        def names() -> dict[Any, str]:
            return {key: name_of(key) for key in self.rows.keys}

        def follow() -> None:
            if typing.is_sure:
                self.go_to(
                    typing.chosen, column if self.aimed_column is None else self.aimed_column
                )
            else:
                self.go_to(*self._typed_from)

        typing = self.typing = NameTyping(self, names, follow, self.current_box, self.end_name)

    def opens_menu(self, items: Callable[[Any], Iterable[MenuItem]]) -> None:
        """A click on a row, or Enter, offers what can be done with it."""

        def show(key: Any) -> None:
            self.go_to(key, max(0, self.currentIndex().column()))
            pop_up(self.window(), self.mapToGlobal(self.current_box().bottomLeft()), items(key))

        self.opened.connect(show)

    def current_box(self) -> QRect:
        return self.visualRect(self.currentIndex()).translated(self.viewport().pos())

    def takes_for_name(self, event: QKeyEvent) -> bool:
        """Whether the key is part of a name. Any other key, but Shift and its like, ends one."""
        if self.typing is None:
            return False
        if not self.typing.typed:
            self._typed_from = (self.key, self.currentIndex().column())
        if self.typing.press(event) or (self.typing.typed and event.key() in _MODIFIERS):
            return True
        self.end_name()
        return False

    def end_name(self) -> None:
        if self.typing is not None:
            self.typing.end()

    def keyboardSearch(self, letters: str) -> None:
        if self.typing is None:
            super().keyboardSearch(letters)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.end_name()
        super().mousePressEvent(event)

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
                    if cell.struck and cell.text:
                        long = min(box.width(), text_width(cell.text, faces[cell.bold]))
                        start = box.right() - long if column.align is RIGHT else box.left()
                        painter.fillRect(start, top + high // 2, long, 1, colour_of(ink))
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
        self._lines = (most, least)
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
        if self.takes_for_name(event):
            return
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
        self.end_name()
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
        widths, spare = [px(column.width) for column in columns], max(0, spare)
        # Those that would be cut have the spare room first, those that need least before the rest.
        for lack, number in sorted((self._lack(number), number) for number in shown):
            widths[number] += min(lack, spare)
            spare -= min(lack, spare)
        shares = sum(columns[number].grows for number in shown) or 1
        for number, column in enumerate(columns):
            self.setColumnHidden(number, number not in shown)
            self.setColumnWidth(number, widths[number] + spare * column.grows // shares)

    def _lack(self, number: int) -> int:
        """By the rows in view. It never shrinks, so that the columns stand still."""
        model, column = self.rows, self.rows.columns[number]
        if column.align is CENTRE or not self.isVisible():
            return 0
        high, faces = self.verticalHeader().defaultSectionSize(), (font(), font(bold=True))
        first = self.verticalOffset() // high
        cells = (
            model.row(key)[number] for key in model.keys[first : first + self.height() // high]
        )
        widest = max(
            (text_width(cell.text, faces[cell.bold]) for cell in cells if cell.text[3:]), default=0
        )
        self._needed[column] = max(self._needed.get(column, 0), widest + 2 * px(8))
        return max(0, self._needed[column] - px(column.width))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._fit_columns()

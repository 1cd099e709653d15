"""This module has a table whose rows can be sorted and opened."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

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

from bunco_desk.ui.kit.cells import Cell, Cells, Column, Index, RowsModel
from bunco_desk.ui.kit.controls import ENTER_KEYS, MenuItem, pop_up
from bunco_desk.ui.kit.look import follow_look, font, look, px
from bunco_desk.ui.kit.paint import (
    CENTRE,
    RIGHT,
    colour_of,
    cut_to_fit,
    draw_box,
    draw_icon,
    draw_text,
    text_width,
)
from bunco_desk.ui.kit.stamps import Painter

if TYPE_CHECKING:
    from bunco_desk.ui.kit.name_typing import NameTyping

_MODIFIERS = (
    Qt.Key.Key_Shift,
    Qt.Key.Key_Control,
    Qt.Key.Key_Alt,
    Qt.Key.Key_AltGr,
    Qt.Key.Key_CapsLock,
)
_INDENT = 26
_ALWAYS_FITS = 3  # a cell of up to so many characters is not measured


class _ColumnPlace(NamedTuple):
    """This says where a column lies in the view, and where its text goes."""

    left: int
    width: int
    text_box: QRect  # moved down to each row as that is painted
    align: Qt.AlignmentFlag


def _paint_cells(
    painter: Painter, cells: list[Cell], places: list[_ColumnPlace], top: int, height: int
) -> None:
    colours = look.colours
    regular, bold = font(), font(bold=True)
    for (left, width, text_box, align), cell in zip(places, cells, strict=False):
        if not width:  # a column that is spared
            continue
        if cell.fill:
            painter.fillRect(left, top, width, height, colour_of(getattr(colours, cell.fill)))
        text_box.moveTop(top)
        ink = getattr(colours, cell.colour)
        face = bold if cell.bold else regular
        if cell.icon:
            icon_box = QRect(text_box.left(), top, px(20), height)
            draw_icon(painter, icon_box, cell.icon, colours.accent_ink)
        if cell.indented:
            text_box = text_box.adjusted(px(_INDENT), 0, 0, 0)
        text = cell.text
        if cell.ending:
            room = text_box.width() - text_width(cell.ending, face)
            text = cut_to_fit(text.removesuffix(cell.ending), face, room) + cell.ending
        draw_text(painter, text_box, text, ink, face, align)
        if cell.struck and cell.text:
            length = min(text_box.width(), text_width(cell.text, face))
            start = text_box.right() - length if align is RIGHT else text_box.left()
            painter.fillRect(start, top + height // 2, length, 1, colour_of(ink))


class Rows(QTableView):
    """This table shows one row for each key, and paints its own cells.

    `opened` gives the key of a row that is clicked, or has Enter pressed on it. `moved` gives the
    key of the row that has become current.
    """

    opened = Signal(object)
    moved = Signal(object)
    by_cell = False
    aimed_column: int | None = None  # the secretary's chosen column, which finding a name keeps

    def __init__(self, name: str, sortable: bool = False, height: int = 40) -> None:
        super().__init__()
        self.setViewport(QWidget())
        self.rows = RowsModel(self)
        self.keeps_selection = False
        self._filling = False
        self.typing: NameTyping | None = None
        self._typed_from: tuple[Any, int] = (None, 0)
        self._line_height = height
        self._line_limits: tuple[int, int | None] | None = None
        self._needed_widths: dict[Column, int] = {}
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

    def forget_widths(self) -> None:
        """Let the columns fit the next rows alone, and not also those that were shown before."""
        self._needed_widths = {}

    def _restyle(self) -> None:
        self._needed_widths = {}
        self.set_line_height(self._line_height)
        self._fit_columns()

    def set_line_height(self, height: int) -> None:
        self._line_height = height
        self.verticalHeader().setDefaultSectionSize(px(height))
        if self._line_limits:
            self.fit_height(*self._line_limits)

    def find_by_name(self, name_of: Callable[[Any], str], column: int = 0) -> None:
        """Treat the rows as people, so that typing a name goes to this column of that row."""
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
        """Have a click on a row, or Enter, offer a menu of what can be done with it."""

        def show(key: Any) -> None:
            self.go_to(key, max(0, self.currentIndex().column()))
            pop_up(self.window(), self.mapToGlobal(self.current_box().bottomLeft()), items(key))

        self.opened.connect(show)

    def current_box(self) -> QRect:
        return self.visualRect(self.currentIndex()).translated(self.viewport().pos())

    def takes_for_name(self, event: QKeyEvent) -> bool:
        """Return whether the key is part of a name.

        Any other key, apart from Shift and its like, ends the name.
        """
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
        """Show a row for each key. The current row keeps its key, if that is still there."""
        key = self.key
        column = max(0, self.currentIndex().column())
        top = self.verticalScrollBar().value()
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
        """Paint all cells in one pass. A delegate would cost several calls into Python for each."""
        colours = look.colours
        model = self.rows
        current = self.currentIndex()
        lit_row = current.row() if self.keeps_selection or self.hasFocus() else -1
        height = self.verticalHeader().defaultSectionSize()
        places = [self._place_of(number, height) for number in range(len(model.columns))]
        width = max((place.left + place.width for place in places), default=0)
        offset = self.verticalOffset()
        first_row = (event.rect().top() + offset) // height
        end_row = min(len(model.keys), (event.rect().bottom() + offset) // height + 1)
        with Painter(self.viewport()) as painter:
            for row in range(first_row, end_row):
                top = row * height - offset
                if row == lit_row:
                    wash = colour_of(colours.hover if self.by_cell else colours.accent_wash)
                    painter.fillRect(0, top, width, height, wash)
                _paint_cells(painter, model.row(model.keys[row]), places, top, height)
                painter.fillRect(0, top + height - 1, width, 1, colour_of(colours.line))
            if lit_row >= 0 and self.by_cell:
                outline = self.visualRect(current)
                draw_box(painter, outline, None, colours.accent_ink, radius=5, width=2)

    def _place_of(self, column: int, height: int) -> _ColumnPlace:
        left, width = self.columnViewportPosition(column), self.columnWidth(column)
        align = self.rows.columns[column].align
        padding = 0 if align is CENTRE else px(8)
        text_box = QRect(left + padding, 0, width - 2 * padding, height)
        return _ColumnPlace(left, width, text_box, align)

    def sort_by(self, column: int) -> None:
        """Sort figures from the highest and words from A. Sorting again turns the order round."""
        descending = self.rows.columns[column].align == RIGHT
        if self.rows.sorted_by is not None:
            last_column, was_descending = self.rows.sorted_by
            if last_column == column:
                descending = not was_descending
        self.rows.sorted_by = (column, descending)
        self.rows.refill()
        self.horizontalHeader().viewport().update()

    def fit_height(self, most: int, least: int | None = None) -> None:
        """Make the table as tall as its rows, up to `most` of them.

        With `least`, it can shrink to that many rows where room is short.
        """
        self._line_limits = (most, least)
        lines = max(1, min(most, len(self.rows.keys)))
        line_height = self.verticalHeader().defaultSectionSize()
        self.ensurePolished()
        frame = self.horizontalHeader().sizeHint().height() + px(12)
        self.setMinimumHeight(frame + line_height * min(lines, least or lines))
        self.setMaximumHeight(frame + line_height * lines)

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
        """Hide the columns that must be spared, and share any spare width among the rest."""
        columns = self.rows.columns
        room = self.viewport().width()
        shown = sorted(range(len(columns)), key=lambda number: columns[number].spared)
        spare = room - sum(px(column.width) for column in columns)
        while spare < 0 and columns[shown[-1]].spared:
            spare += px(columns[shown.pop()].width)
        widths = [px(column.width) for column in columns]
        spare = max(0, spare)
        # Those that would be cut have the spare room first, those that need least before the rest.
        for missing, number in sorted((self._missing_width(number), number) for number in shown):
            widths[number] += min(missing, spare)
            spare -= min(missing, spare)
        shares = sum(columns[number].grows for number in shown) or 1
        for number, column in enumerate(columns):
            self.setColumnHidden(number, number not in shown)
            self.setColumnWidth(number, widths[number] + spare * column.grows // shares)

    def _missing_width(self, number: int) -> int:
        """Return how much wider a column must be to show the rows in view whole.

        The answer never shrinks, so that the columns stand still.
        """
        model = self.rows
        column = model.columns[number]
        if column.align is CENTRE or not self.isVisible():
            return 0
        line_height = self.verticalHeader().defaultSectionSize()
        first = self.verticalOffset() // line_height
        regular, bold = font(), font(bold=True)
        widest = 0
        for key in model.keys[first : first + self.height() // line_height]:
            cell = model.row(key)[number]
            if len(cell.text) > _ALWAYS_FITS:
                width = text_width(cell.text, bold if cell.bold else regular)
                widest = max(widest, width + (px(_INDENT) if cell.indented else 0))
        needed = max(self._needed_widths.get(column, 0), widest + 2 * px(8))
        self._needed_widths[column] = needed
        return max(0, needed - px(column.width))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._fit_columns()

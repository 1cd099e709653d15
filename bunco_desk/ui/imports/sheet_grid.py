"""This grid shows a sheet as it was typed, with each cell tinted by what it was read as."""

from collections import Counter
from collections.abc import Container, Iterator
from itertools import pairwise
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QContextMenuEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QStyle, QTableView, QWidget

from bunco_desk.exchange.sheets.drawn.marks import Cell, Marked
from bunco_desk.exchange.sheets.drawn.selections import (
    CHECKBOOK,
    DETAILS,
    HEADING,
    LABELS,
    Selection,
    column_name,
)
from bunco_desk.ui.kit.cells import Index
from bunco_desk.ui.kit.controls import ENTER_KEYS, tip
from bunco_desk.ui.kit.look import follow_look, look, px
from bunco_desk.ui.kit.paint import text_width

_Role = Qt.ItemDataRole
_TOP = QModelIndex()
_SAMPLED = 60  # rows, for a column's width and its caption
_LONGEST_SHOWN = 200  # characters
_ONE_LINE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
_HUES = {
    **dict.fromkeys(("names", *DETAILS), 130),
    **dict.fromkeys(("subs", "sub_for"), 180),
    "former": 280,
    **dict.fromkeys(("dates", "hosts"), 215),
    **dict.fromkeys(("wins", "record", "total"), 10),
    **dict.fromkeys(("losses", "points"), 320),
    **dict.fromkeys(("buncos", "babies"), 255),
    **dict.fromkeys(("prizes", "dues", "owes"), 48),
    **dict.fromkeys(CHECKBOOK, 85),
    "money_out": 25,
}
_PALER = (*DETAILS, "sub_for", "hosts", "total", "owes", "description", "number")


def words_for(meaning: str) -> str:
    """Say in a word or two what a cell was read as."""
    others = {"": "Not read", HEADING: "A heading", "nothing": "Left out", "record": "Records"}
    return others.get(meaning) or LABELS.get(meaning, "Read")


def tint(meaning: str) -> QColor | None:
    """Return the colour behind cells of this meaning. An unread cell has none."""
    if not meaning:
        return None
    if meaning in (HEADING, "nothing"):
        return QColor(look.colours.sidebar)
    is_dark, is_pale = QColor(look.colours.card).lightness() < 128, meaning in _PALER
    lightness = (48 if is_pale else 58) if is_dark else (240 if is_pale else 226)
    return QColor.fromHsl(_HUES.get(meaning, 130), 60 if is_dark else 125, lightness)


class _Cells(QAbstractTableModel):
    """This model answers for the cells in view, however long the sheet is."""

    marked = Marked([], ())
    running_over: Container[Cell] = ()  # the grid is painting these itself

    def rowCount(self, parent: Index = _TOP) -> int:
        return len(self.marked.rows)

    def columnCount(self, parent: Index = _TOP) -> int:
        return self.marked.width

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        cell = index.row(), index.column()
        if role == _Role.DisplayRole:
            return "" if cell in self.running_over else self.marked.text(cell)[:_LONGEST_SHOWN]
        if role == _Role.BackgroundRole:
            meaning = self.marked.meaning(cell)
            is_blank = meaning in (HEADING, "nothing") and not self.marked.text(cell)
            return None if is_blank else tint(meaning)
        if role == _Role.AccessibleDescriptionRole:
            return words_for(self.marked.meaning(cell))
        if role == _Role.ToolTipRole and (text := self.marked.text(cell)):
            return tip(f"{text[:_LONGEST_SHOWN]} · {words_for(self.marked.meaning(cell))}")
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> Any:
        if role != _Role.DisplayRole:
            return None
        return column_name(section) if orientation == Qt.Orientation.Horizontal else section + 1


class SheetGrid(QTableView):
    """Cells are selected as in a spreadsheet. Enter or a right click asks what they are."""

    asked = Signal()
    moved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setViewport(QWidget())
        self._cells = _Cells(self)
        self.setModel(self._cells)
        self.setAccessibleName("Your sheet")
        self.setAccessibleDescription(
            "Shift and the arrows select cells. Enter says what they are."
        )
        self.setProperty("kind", "sheet")
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.selectionModel().selectionChanged.connect(self.moved)
        self.horizontalHeader().sectionResized.connect(self._repaint_all)
        follow_look(self, SheetGrid._fit)

    @property
    def marked(self) -> Marked:
        return self._cells.marked

    def show_sheet(self, marked: Marked) -> None:
        """Show a sheet. If only its marks are new, the selection and the scrolling stay."""
        if marked.rows is self.marked.rows:
            self._cells.marked = marked
            self.viewport().update()
            return
        self._cells.beginResetModel()
        self._cells.marked = marked
        self._cells.endResetModel()
        self._fit()

    def _fit(self) -> None:
        self.verticalHeader().setDefaultSectionSize(px(30))
        rows = self.marked.rows[:_SAMPLED]
        for column in range(min(self.marked.width, 200)):
            # A title alone in its row would make its column needlessly wide.
            texts = [row[column][:40] for row in rows if sum(map(bool, row)) > 1]
            widest = max(map(text_width, texts or [row[column][:40] for row in rows]), default=0)
            self.setColumnWidth(column, min(px(240), max(px(44), widest + px(18))))

    def _repaint_all(self) -> None:
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Let a long text, such as a merged title, run on over the empty cells to its right."""
        self._cells.running_over = ends = dict(self._running_over())
        super().paintEvent(event)
        self._cells.running_over = ()
        with QPainter(self.viewport()) as painter:
            for cell, end in ends.items():
                self._paint_over(painter, cell, end)

    def _running_over(self) -> Iterator[tuple[Cell, int]]:
        """Yield each such text in the rows in view, with the column before which it must stop."""
        rows, width, metrics = self.marked.rows, self.marked.width, self.fontMetrics()
        last = self.rowAt(self.viewport().height())
        for row in range(max(0, self.rowAt(0)), len(rows) if last < 0 else last + 1):
            filled = [column for column, text in enumerate(rows[row]) if text]
            for column, end in pairwise([*filled, width + 1]):
                room = self.columnWidth(column) - 2 * self._margin()
                text = rows[row][column][:_LONGEST_SHOWN]
                if end > column + 1 and metrics.horizontalAdvance(text) > room:
                    yield (row, column), end

    def _margin(self) -> int:
        return self.style().pixelMetric(QStyle.PixelMetric.PM_FocusFrameHMargin, None, self) + 1

    def _paint_over(self, painter: QPainter, cell: Cell, end: int) -> None:
        """Paint a text cell by cell, since a selected cell has another ink."""
        row, first = cell
        indexes = [self._cells.index(row, n) for n in range(first, min(end, self.marked.width))]
        parts = [(self.visualRect(i), self.selectionModel().isSelected(i)) for i in indexes]
        text = self.marked.text(cell)[:_LONGEST_SHOWN]
        if end > self.marked.width:  # nothing stops it, so it goes on past the last column
            beyond = parts[-1][0].translated(parts[-1][0].width() + 1, 0)
            beyond.setWidth(self.fontMetrics().horizontalAdvance(text) + 2 * self._margin())
            parts.append((beyond, False))
        room = parts[0][0].united(parts[-1][0]).adjusted(self._margin(), 0, -self._margin(), 0)
        text = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room.width())
        for part, is_selected in parts:
            if part.intersects(self.viewport().rect()):
                painter.setClipRect(part.adjusted(0, 0, 1, 0))
                painter.setPen(QColor("white" if is_selected else look.colours.ink))
                painter.drawText(room, _ONE_LINE, text)

    def selected(self, meaning: str = "") -> list[Selection]:
        """Return each block that is selected, as having this meaning."""
        blocks = self.selectionModel().selection().toList()
        return [Selection(b.top(), b.left(), b.bottom(), b.right(), meaning) for b in blocks]

    def commonest_meaning(self, cells: Selection) -> str:
        first_rows = Selection(
            cells.top, cells.left, min(cells.bottom, cells.top + _SAMPLED), cells.right
        )
        marked = self.marked
        meanings = Counter(marked.meaning(c) for c in marked.cells_of(first_rows) if marked.text(c))
        return next((meaning for meaning, _ in meanings.most_common(1)), "")

    def select(self, cells: Selection) -> None:
        first = self._cells.index(cells.top, cells.left)
        self.setCurrentIndex(first)
        block = QItemSelection(first, self._cells.index(cells.bottom, cells.right))
        self.selectionModel().select(block, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        current, held = self.currentIndex(), event.modifiers()
        if event.key() in ENTER_KEYS:
            self.asked.emit()
        elif event.key() == Qt.Key.Key_Space and held & Qt.KeyboardModifier.ControlModifier:
            self.selectColumn(current.column())
        elif event.key() == Qt.Key.Key_Space and held & Qt.KeyboardModifier.ShiftModifier:
            self.selectRow(current.row())
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, letters: str) -> None:
        """Do nothing, where Qt would drop the selection for a cell that starts with these."""

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.asked.emit()

"""Rows that are typed into cell by cell, like a spreadsheet."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from bunco_desk.ui.kit.cells import Cell, Index
from bunco_desk.ui.kit.controls import ENTER_KEYS
from bunco_desk.ui.kit.rows import Rows

_ERASE = (Qt.Key.Key_Backspace, Qt.Key.Key_Delete)


class Grid(Rows):
    """What is typed shows in the cell, and is entered when she moves on.

    `enter(key, column, text)` saves one cell and says whether it could. `paste(key, column, text)`
    takes the clipboard. Enter and Tab go through the `stops` of a row and on to the next row.
    """

    by_cell = True
    typed = ""

    def __init__(
        self,
        name: str,
        enter: Callable[[Any, int, str], bool],
        paste: Callable[[Any, int, str], object] | None = None,
        height: int = 32,
    ) -> None:
        super().__init__(name, height=height)
        self.stops: Sequence[int] = ()
        self.editable: Sequence[int] = ()
        self._enter, self._paste = enter, paste
        self._typing_in: tuple[Any, int] = (None, 0)

    def accepts(self, text: str) -> bool:
        """Whether `text` is the start of something that the current cell can hold."""
        return text.isascii() and text.isdigit() and len(text) <= 4

    def preview(self, key: Any, column: int, text: str) -> str:
        return text

    def step(self, by: int = 1) -> bool:
        """Go to the next stop, or the one before. False at either end of the grid."""
        here = (self.currentIndex().row(), self.currentIndex().column())
        places = [
            (row, column) for row in (here[0] - 1, here[0], here[0] + 1) for column in self.stops
        ]
        ahead = [p for p in places if (p > here if by > 0 else p < here)]
        ahead = [p for p in ahead if 0 <= p[0] < len(self.rows.keys)]
        if ahead:
            self.setCurrentIndex(self.rows.index(*(ahead[0] if by > 0 else ahead[-1])))
        return bool(ahead)

    def commit(self) -> bool:
        text, self.typed = self.typed, ""
        if not text:
            return True
        self.rows.refill()
        return self._enter(*self._typing_in, text)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            # Tab moves on within the grid while she is typing, and leaves it when she is not.
            by = {Qt.Key.Key_Tab: 1, Qt.Key.Key_Backtab: -1}.get(Qt.Key(event.key()))
            if by and self.typed and (not self.commit() or self.step(by)):
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, column, text = self.key, self.currentIndex().column(), event.text()
        editable = key is not None and column in self.editable
        if event.matches(QKeySequence.StandardKey.Paste) and self._paste and key is not None:
            self.commit()
            self._paste(key, column, QApplication.clipboard().text())
        elif editable and text and text.isprintable() and self.accepts(self.typed + text):
            self._show(self.typed + text)
        elif event.key() in (*ENTER_KEYS, Qt.Key.Key_Space):
            if self.commit():
                self.step()
        elif self.typed and event.key() in (*_ERASE, Qt.Key.Key_Escape):
            self._show(self.typed[:-1] if event.key() == Qt.Key.Key_Backspace else "")
        elif editable and event.key() in _ERASE:
            self._enter(key, column, "")
        elif not self.typed or not text:
            super().keyPressEvent(event)

    def _show(self, text: str) -> None:
        self.typed, self._typing_in = text, (self.key, self.currentIndex().column())
        self.rows.refill()
        if text:
            key, column = self._typing_in
            self.rows.row(key)[column] = Cell(
                self.preview(key, column, text), None, "accent_ink", bold=True
            )
            self.update(self.currentIndex())

    def currentChanged(self, current: Index, previous: Index) -> None:
        self.commit()
        super().currentChanged(current, previous)

    def focusInEvent(self, event: QFocusEvent) -> None:
        astray = self.currentIndex().column() not in self.editable
        if (
            astray
            and self.stops
            and self.rows.keys
            and event.reason() != Qt.FocusReason.MouseFocusReason
        ):
            self.setCurrentIndex(self.rows.index(max(0, self.currentIndex().row()), self.stops[0]))
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.commit()
        super().focusOutEvent(event)

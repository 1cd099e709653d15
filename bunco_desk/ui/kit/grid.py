"""This module has a table that is typed into cell by cell, like a spreadsheet."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QTableView

from bunco_desk.ui.kit.asking import save_then
from bunco_desk.ui.kit.cells import Cell, Index
from bunco_desk.ui.kit.controls import ENTER_KEYS, typed_text
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.kit.trouble import tell

_LONGEST_TYPED = 40
_ERASE_KEYS = (Qt.Key.Key_Backspace, Qt.Key.Key_Delete)


class Grid(Rows):
    """A grid shows what is typed in the current cell, and enters it when the secretary moves on.

    `enter(key, column, text)` saves one cell and says whether it could. `paste(key, column, text)`
    takes the clipboard. Enter and Tab go through the `stops` of a row and on to the next row. A key
    goes to the current cell or nowhere, and what a cell cannot hold stays until it is mended.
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
        """Return whether `text` is the start of something that the current cell can hold."""
        return text.isascii() and text.isdigit() and len(text) <= 4

    def preview(self, key: Any, column: int, text: str) -> str:
        """Return what a cell shows while `text` is being typed in it."""
        return text

    def step(self, by: int = 1) -> bool:
        """Go to the next stop, or the one before. Return False at either end of the grid."""
        current = self.currentIndex()
        here = (current.row(), current.column())
        nearby_stops = [
            (row, column)
            for row in (current.row() - 1, current.row(), current.row() + 1)
            for column in self.stops
            if 0 <= row < len(self.rows.keys)
        ]
        if by > 0:
            ahead = [stop for stop in nearby_stops if stop > here]
        else:
            ahead = [stop for stop in reversed(nearby_stops) if stop < here]
        if ahead:
            self.setCurrentIndex(self.rows.index(*ahead[0]))
        return bool(ahead)

    def commit(self) -> bool:
        """Enter what has been typed, if anything. Return False if it was not taken."""
        text, self.typed = self.typed, ""
        if not text:
            return True
        self.rows.refill()
        if not self.accepts(text):
            tell(self, f"“{text[:40]}” is not a whole number up to 9999, so it was not entered.")
            return False
        return self._enter(*self._typing_in, text)

    def move_on(self) -> None:
        """Go where Enter leads once the cell is saved."""
        self.step()

    def _enter_and_move(self, move: Callable[[], object]) -> None:
        text = self.typed
        if not save_then(self.commit, move) and not self.accepts(text):
            self._show_typed(text)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            # Tab moves on within the grid while something is being typed, and otherwise leaves it.
            direction = {Qt.Key.Key_Tab: 1, Qt.Key.Key_Backtab: -1}.get(Qt.Key(event.key()))
            if direction and self.typing and self.typing.typed:
                self.keyPressEvent(event)
                return True
            if direction and self.typed:
                self._enter_and_move(lambda: self.step(direction))
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        was_naming = self.typing is not None and bool(self.typing.typed)
        if not self.typed and self.takes_for_name(event):
            return
        key, column = self.key, self.currentIndex().column()
        text = typed_text(event).strip()
        editable = key is not None and column in self.editable
        if event.matches(QKeySequence.StandardKey.Paste) and self._paste and key is not None:
            self.commit()
            self._paste(key, column, QApplication.clipboard().text())
        elif was_naming and event.key() in (*ENTER_KEYS, Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            pass  # it only ends the name
        elif editable and text:
            self._show_typed((self.typed + text)[:_LONGEST_TYPED])
        elif text:
            tell(self, "That column cannot be typed in. Click the figure that you want to change.")
        elif event.key() in (*ENTER_KEYS, Qt.Key.Key_Space):
            self._enter_and_move(self.move_on)
        elif self.typed and event.key() in (*_ERASE_KEYS, Qt.Key.Key_Escape):
            self._show_typed(self.typed[:-1] if event.key() == Qt.Key.Key_Backspace else "")
        elif editable and event.key() in _ERASE_KEYS:
            self._enter(key, column, "")
        else:
            QTableView.keyPressEvent(self, event)

    def keyboardSearch(self, letters: str) -> None:
        """Do nothing, where Qt would jump to whichever cell starts with these letters."""

    def _show_typed(self, text: str) -> None:
        self.typed = text
        self._typing_in = (self.key, self.currentIndex().column())
        self.rows.refill()
        if text:
            key, column = self._typing_in
            colour, fill = ("accent_ink", "") if self.accepts(text) else ("warn", "warn_wash")
            shown = self.preview(key, column, text)
            self.rows.row(key)[column] = Cell(shown, colour=colour, fill=fill, bold=True)
            self.update(self.currentIndex())

    def currentChanged(self, current: Index, previous: Index) -> None:
        self.commit()
        super().currentChanged(current, previous)

    def focusInEvent(self, event: QFocusEvent) -> None:
        is_read_only = self.currentIndex().column() not in self.editable
        tabbed = event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        )
        if is_read_only and self.stops and self.rows.keys and (tabbed or self.key is None):
            self.setCurrentIndex(self.rows.index(max(0, self.currentIndex().row()), self.stops[0]))
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.commit()
        super().focusOutEvent(event)

"""This module shows a score card's marks in a grid, where they can be typed or clicked."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from bunco_desk.domain.model.night import BLANK, LOSS, MISSED, WIN
from bunco_desk.ui.kit.asking import save_then
from bunco_desk.ui.kit.cells import Index
from bunco_desk.ui.kit.controls import ENTER_KEYS, typed_text
from bunco_desk.ui.kit.layout import least_hint
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.kit.trouble import tell

_KEYS = {"W": WIN, "1": WIN, "L": LOSS, "0": LOSS, "-": MISSED}
_ON_CLICK = {BLANK: WIN, WIN: LOSS, LOSS: MISSED, MISSED: BLANK}


class CardGrid(Rows):
    """A card grid has a row for each set and a column for each number.

    `mark(index, marks)` saves marks from that round on. `done` is called on Enter, and when no
    round is left to mark.
    """

    by_cell = True

    def __init__(self, mark: Callable[[int, str], bool], done: Callable[[], object]) -> None:
        super().__init__("Score card", height=52)
        self._mark, self._done = mark, done
        self.card: list[str] = []
        self.per_set = 1
        self.clicked.connect(self._cycle)

    def sizeHint(self) -> QSize:
        return least_hint(self)

    @property
    def round(self) -> int:
        """Return the index of the round that a key would mark."""
        current = self.currentIndex()
        return max(0, current.row()) * self.per_set + max(
            0, min(current.column() - 1, self.per_set - 1)
        )

    def go_to_round(self, index: int) -> None:
        self.go_to(index // self.per_set, index % self.per_set + 1)

    @property
    def _is_on_a_round(self) -> bool:
        current = self.currentIndex()
        return not current.isValid() or 1 <= current.column() <= self.per_set

    def currentChanged(self, current: Index, previous: Index) -> None:
        """Keep the outline on the round that a key would mark."""
        super().currentChanged(current, previous)
        if not self._is_on_a_round:
            self.go_to_round(self.round)

    def _cycle(self, clicked: Index) -> None:
        if 1 <= clicked.column() <= self.per_set:
            self._mark(self.round, _ON_CLICK[self.card[self.round]])

    def _write(self, marks: str) -> None:
        index = self.round
        if marks:
            save_then(lambda: self._mark(index, marks), lambda: self._go_on(index + len(marks)))

    def _go_on(self, start: int) -> None:
        """Go to the first round from `start` that was played, or else to what follows the card."""
        ahead = [later for later in range(start, len(self.card)) if self.card[later] != MISSED]
        if ahead:
            self.go_to_round(ahead[0])
        else:
            self._done()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.round
        if event.matches(QKeySequence.StandardKey.Paste):
            self._write(
                "".join(_KEYS.get(char, "") for char in QApplication.clipboard().text().upper())
            )
        elif (letter := typed_text(event).upper()) in _KEYS:
            self._write(_KEYS[letter])
        elif event.key() in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete):
            if event.key() == Qt.Key.Key_Backspace and index > 0 and self.card[index] == BLANK:
                index -= 1
            self._mark(index, BLANK)
            self.go_to_round(index)
        elif event.key() in ENTER_KEYS:
            self._done()
        elif letter.strip():
            tell(
                self, f"“{letter}” is not a mark. Type W, L or -. For another card, click its name."
            )
        elif not event.text():
            super().keyPressEvent(event)

"""A tally sheet is too long for a laptop, so it is shown a few whole sets at a time."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractItemView

from bunco_desk.ui.kit.cells import Index
from bunco_desk.ui.kit.filling_rows import LOWEST_LINE, FillingRows
from bunco_desk.ui.kit.grid import Grid
from bunco_desk.ui.kit.look import px

_MOST_LINES = 12


class SetPages(FillingRows, Grid):
    """This grid has a line for each round, and turns to the page of sets that is being typed in.

    Where not even one set fits, it scrolls like any other.
    """

    per_set = 1

    def lines_wanted(self) -> int:
        return self._page_length or len(self.rows.keys)

    @property
    def _page_length(self) -> int:
        fitting = min(_MOST_LINES, self.viewport().height() // px(LOWEST_LINE))
        return min(fitting - fitting % self.per_set, len(self.rows.keys))

    def scrollTo(
        self,
        index: Index,
        hint: QAbstractItemView.ScrollHint = QAbstractItemView.ScrollHint.EnsureVisible,
    ) -> None:
        super().scrollTo(index, hint)
        if index.isValid() and (length := self._page_length):
            first = index.row() - index.row() % length
            self.verticalScrollBar().setValue(first * self.rowHeight(0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        policies = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(
            policies.ScrollBarAlwaysOff if self._page_length else policies.ScrollBarAsNeeded
        )
        self.updateGeometries()
        self.scrollTo(self.currentIndex())

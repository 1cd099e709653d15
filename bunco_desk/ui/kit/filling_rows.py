"""A short list fills its height: it is all in view on a laptop, and larger on a large screen."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtGui import QPaintEvent, QResizeEvent

from bunco_desk.ui.kit.cells import Cells, Column
from bunco_desk.ui.kit.look import enlarged, look, px
from bunco_desk.ui.kit.rows import Rows

LOWEST_LINE, _USUAL_LINE, _TALLEST_LINE = 26, 34, 56
_ROOMY_LINE = 44
_LARGER = 1.25
_LEAST_HEIGHT = 80  # the titles and one line


class FillingRows(Rows):
    """These rows share the height that there is, unless they are too many and must scroll.

    Where the lines are tall, and each column has the width for it, the text is larger too.
    """

    def fill(
        self, columns: Sequence[Column], keys: Sequence[Any], cells: Callable[[Any], Cells]
    ) -> None:
        super().fill(columns, keys, cells)
        self._fit_lines()

    def lines_wanted(self) -> int:
        """Return how many lines should be in view at once."""
        return len(self.rows.keys)

    def _fit_lines(self) -> None:
        fitting = int(self.viewport().height() / look.zoom) // max(1, self.lines_wanted())
        scrolling = LOWEST_LINE if look.is_short else _USUAL_LINE
        height = min(fitting, _TALLEST_LINE) if fitting >= LOWEST_LINE else scrolling
        if px(height) != self.verticalHeader().defaultSectionSize():
            self.set_line_height(height)

    def sizeHint(self) -> QSize:
        """Ask for little, since a page with wrapped text would scroll to give all that is asked."""
        return QSize(super().sizeHint().width(), px(_LEAST_HEIGHT))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_lines()
        super().resizeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        is_roomy = self.rowHeight(0) >= px(_ROOMY_LINE) and all(
            self.columnWidth(number) >= _LARGER * self._needed_widths.get(column, 0)
            for number, column in enumerate(self.rows.columns)
            if not self.isColumnHidden(number)
        )
        with enlarged(_LARGER if is_roomy else 1.0):
            super().paintEvent(event)

"""A board lays cards out in lines, as large as still has every one in view."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QScrollArea, QSizePolicy, QWidget

from bunco_desk.ui.kit.layout import STRETCH, Slot, column, least_hint, panel, scrolled, sized
from bunco_desk.ui.kit.look import BODY, follow_look, look, px

_SCALES = (1.6, 1.4, 1.2, 1.0)
_FIGURE = 26  # the size of an amount, before it grows
_GAP = 6
_LOWEST = 130  # for one whole card
_FEWEST_COLUMNS = 3  # so that a lone card is not stretched across the page


class Board(QScrollArea):
    """This board scrolls only when its cards do not fit at the usual size of text.

    `usual` is about a card's width and height at that size. With `one_column` they are a list.
    """

    def __init__(self, name: str, usual: tuple[int, int], one_column: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.scale = 1.0
        self._usual = usual
        self._one_column = one_column
        self._cards: Sequence[QWidget] = ()
        self._grid = QGridLayout()
        self._columns = 1
        self._arranged_for: tuple[float, ...] = ()
        self._slot = Slot()
        scrolled(panel(column(self._slot, STRETCH, gap=0)), self)
        sized(self, least=(0, _LOWEST))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._set_scale(1.0)
        follow_look(self, Board._arrange, now=False)

    def show_cards(self, cards: Sequence[QWidget]) -> None:
        """Show these in place of the old ones. The keyboard keeps its place among them."""
        self._cards = cards
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, 0, 0)
        for card in cards:
            card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._place(self._columns)
        self._slot.hold(self._grid)
        self._arrange(has_new_cards=True)

    def sizeHint(self) -> QSize:
        return least_hint(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._arrange()

    def _arrange(self, has_new_cards: bool = False) -> None:
        """Choose the scale and the columns. As many cards in the same room never grow again."""
        if not (self._cards and self.isVisible()):
            self._arranged_for = ()
            return
        facts = (self.width(), self.height(), look.zoom, len(self._cards))
        is_same_room, self._arranged_for = facts == self._arranged_for, facts
        if is_same_room and not has_new_cards:
            return
        width, height = self._usual
        for scale in _SCALES[_SCALES.index(self.scale) if is_same_room else 0 :]:
            across = self.width() // px(width * scale)
            lines = ceil(len(self._cards) / self._columns_for(across))
            if scale == 1.0 or (across and lines * px(height * scale) <= self.height()):
                self._set_scale(scale)
                if self._fits_in(across):
                    return
        if not self._one_column:  # before anything scrolls, the cards give up their spare width
            across = self.width() // (self._narrowest() + px(_GAP))
            if not self._fits_in(across):
                self._fits_in(min(across, self.width() // px(width)))

    def _narrowest(self) -> int:
        return max(card.minimumSizeHint().width() for card in self._cards)

    def _columns_for(self, across: int) -> int:
        """Return how many columns fill their lines evenly, where `across` cards fit a line."""
        if self._one_column or across < 1:
            return 1
        lines = ceil(len(self._cards) / across)
        return min(across, max(_FEWEST_COLUMNS, ceil(len(self._cards) / lines)))

    def _fits_in(self, across: int) -> bool:
        """Lay the cards out with at most so many to a line, and say whether all are in view."""
        columns = self._columns_for(min(across, self.width() // (self._narrowest() + px(_GAP))))
        if columns != self._columns:
            self._place(columns)
        self._grid.setSpacing(px(_GAP * self.scale**2))
        # Enlarged cards must fit beside a scroll bar too, which could wrap them and so stay.
        bar = self.verticalScrollBar().sizeHint().width() if self.scale > 1 else 0
        return self._grid.totalHeightForWidth(self.width() - bar) <= self.height()

    def _place(self, columns: int) -> None:
        self._columns = columns
        for card in self._cards:
            self._grid.removeWidget(card)
        for number, card in enumerate(self._cards):
            self._grid.addWidget(card, *divmod(number, columns))
        for number in range(max(columns, self._grid.columnCount())):
            self._grid.setColumnStretch(number, 1 if number < columns else 0)

    def _set_scale(self, scale: float) -> None:
        self.scale = scale
        sheet = (
            f"QLabel, QAbstractButton {{ font-size: {px(BODY * scale)}px; }}"
            f'QLabel[kind="figure"] {{ font-size: {px(_FIGURE * scale**1.5)}px; }}'
            f'QFrame[kind="card"], QFrame[kind="asking"] {{ padding: {px(20 * (scale - 1))}px; }}'
        )
        if sheet != self._slot.styleSheet():
            self._slot.setStyleSheet(sheet)
            for card in self._cards:
                QApplication.sendEvent(card, QEvent(QEvent.Type.LayoutRequest))

"""The night's rounds in a row. Each shows its number to roll for, and goes to that round."""

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from bunco_desk.domain.night import Night
from bunco_desk.domain.seating import follows, is_complete
from bunco_desk.ui.kit.look import font, look, px
from bunco_desk.ui.kit.paint import CENTRE, draw_box, draw_text

STRAY = "These seats do not follow from the round before. They stay as played."


class RoundStrip(QWidget):
    chosen = Signal(int)

    def __init__(self, night: Night) -> None:
        super().__init__()
        self._night, self._index = night, 0
        self.strays: set[int] = set()
        self._checked: dict[int, tuple[object, ...]] = {}
        self._drawn: object = None
        self.setFixedHeight(px(40))
        self.setAccessibleName("Rounds")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_round(self, night: Night, index: int) -> None:
        looks = (index, night.rules, list(map(is_complete, night.rounds)))
        self._night, self._index = night, index
        self.strays &= set(range(len(night.rounds)))
        for n in range(1, len(night.rounds)):
            # Checking a round of a large room is slow, so only those that changed are checked.
            facts = (night.rounds[n - 1], night.rounds[n], night.players, night.rules)
            if self._checked.get(n) != facts:
                self._checked[n] = facts
                (self.strays.discard if follows(night, n) else self.strays.add)(n)
        self._checked = {n: facts for n, facts in self._checked.items() if n < len(night.rounds)}
        if (looks, self.strays) != self._drawn:
            self._drawn = (looks, set(self.strays))
            self.update()

    def box(self, index: int) -> QRect:
        rules, gap = self._night.rules, px(12)
        width = min(px(34), (self.width() - gap * (rules.sets - 1)) // rules.round_count)
        return QRect(index * width + (rules.set_number(index) - 1) * gap, 0, width, self.height())

    def _round_at(self, point: QPoint) -> int | None:
        return next(
            (n for n in range(self._night.rules.round_count) if self.box(n).contains(point)), None
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        c, night = look.colours, self._night
        with QPainter(self) as painter:
            for index in range(night.rules.round_count):
                box = self.box(index).adjusted(1, px(5), -1, -px(5))
                done = index < len(night.rounds) and is_complete(night.rounds[index])
                fill, edge, ink = (c.edge, None, c.ink) if done else (None, c.line, c.quiet)
                if index in self.strays:
                    fill, edge, ink = c.warn_wash, c.warn, c.warn
                if index == self._index:
                    box.adjust(0, -px(4), 0, px(4))
                    fill, edge, ink = c.accent, c.ink if self.hasFocus() else None, "#FFFFFF"
                draw_box(painter, box, fill, edge, 7, 2 if index == self._index else 1)
                text = "!" if index in self.strays else str(night.rules.target(index))
                if box.width() >= px(12):
                    draw_text(
                        painter, box, text, ink, font(bold=done or index == self._index), CENTRE
                    )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (index := self._round_at(event.position().toPoint())) is not None:
            self.chosen.emit(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.chosen.emit(self._index + (1 if event.key() == Qt.Key.Key_Right else -1))
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (index := self._round_at(event.pos())) is not None:
            note = f" {STRAY}" if index in self.strays else ""
            QToolTip.showText(event.globalPos(), f"Round {index + 1}.{note}", self)
            return True
        return super().event(event)

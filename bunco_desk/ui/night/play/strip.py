"""The night's rounds in a row. Each shows its number to roll for, and goes to that round."""

from functools import partial

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from bunco_desk.domain.game.seating import follows, is_complete
from bunco_desk.domain.model.night import Night
from bunco_desk.ui.kit.layout import sized
from bunco_desk.ui.kit.look import font, look, px
from bunco_desk.ui.kit.notices import announce
from bunco_desk.ui.kit.paint import CENTRE, draw_box, draw_text
from bunco_desk.ui.kit.parts import HasParts, Part
from bunco_desk.ui.kit.stamps import Painter

STRAY = "These seats do not follow from the round before. They stay as played."


class RoundStrip(QWidget, HasParts):
    chosen = Signal(int)
    parts_role = "PageTabList"

    def __init__(self, night: Night) -> None:
        super().__init__()
        self._night, self._index = night, 0
        self.strays: set[int] = set()  # those that she has not accepted
        self._astray: set[int] = set()
        self._checked: dict[int, tuple[object, ...]] = {}
        self._states: list[tuple[bool, bool, bool]] = []
        sized(self, height=40)
        self.setAccessibleName("Rounds")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_round(self, night: Night, index: int) -> None:
        before, self._night, self._index = self._night.rules, night, index
        self._astray &= set(range(len(night.rounds)))
        for n in range(1, len(night.rounds)):
            # Checking a round of a large room is slow, so only those that changed are checked.
            facts = (night.rounds[n - 1], night.rounds[n], night.players, night.rules)
            if self._checked.get(n) != facts:
                self._checked[n] = facts
                (self._astray.discard if follows(night, n) else self._astray.add)(n)
        self.strays = self._astray - night.accepted_rounds
        self._checked = {n: facts for n, facts in self._checked.items() if n < len(night.rounds)}
        drawn, self._states = self._states, list(map(self._state, range(night.rules.round_count)))
        if before is not night.rules or len(drawn) != len(self._states):
            self.update()
            return
        for n, state in enumerate(self._states):
            if state != drawn[n]:
                self.update(self.box(n))

    def _state(self, index: int) -> tuple[bool, bool, bool]:
        """Whether a round is done, has strayed, and is the one in view."""
        rounds = self._night.rounds
        done = index < len(rounds) and is_complete(rounds[index])
        return done, index in self.strays, index == self._index

    def part_count(self) -> int:
        return len(self._states)

    def part(self, number: int) -> Part:
        done, strays, in_view = self._states[number]
        name = f"Round {number + 1}: {self._night.rules.round_name(number)}"
        name += ", played" * done + f". {STRAY}" * strays
        return Part(
            name, self.box(number), "PageTab", partial(self.chosen.emit, number), None, in_view
        )

    def box(self, index: int) -> QRect:
        rules, gap = self._night.rules, px(12)
        width = min(px(44), (self.width() - gap * (rules.sets - 1)) // rules.round_count)
        return QRect(index * width + (rules.set_number(index) - 1) * gap, 0, width, self.height())

    def _round_at(self, point: QPoint) -> int | None:
        return next(
            (n for n in range(self._night.rules.round_count) if self.box(n).contains(point)), None
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        c, rules, area = look.colours, self._night.rules, event.rect()
        with Painter(self) as painter:
            for index, (done, strays, in_view) in enumerate(self._states):
                box = self.box(index)
                if not area.intersects(box):
                    continue
                margin = px(1 if in_view else 5)
                box.adjust(1, margin, -1, -margin)
                fill, edge, ink = (c.edge, None, c.ink) if done else (None, c.line, c.quiet)
                if strays:
                    fill, edge, ink = c.warn_wash, c.warn, c.warn
                if in_view:
                    fill, edge, ink = c.accent, c.ink if self.hasFocus() else None, "#FFFFFF"
                draw_box(painter, box, fill, edge, 7, 2 if in_view else 1)
                if box.width() >= px(12):
                    text = "!" if strays else str(rules.target(index))
                    draw_text(painter, box, text, ink, font(bold=done or in_view), CENTRE)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (index := self._round_at(event.position().toPoint())) is not None:
            self.chosen.emit(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.chosen.emit(self._index + (1 if event.key() == Qt.Key.Key_Right else -1))
            announce(self, self.part(self._index).name)
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (index := self._round_at(event.pos())) is not None:
            note = f" {STRAY}" if index in self.strays else ""
            QToolTip.showText(event.globalPos(), f"Round {index + 1}.{note}", self)
            return True
        return super().event(event)

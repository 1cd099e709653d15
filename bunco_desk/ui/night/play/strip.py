"""The night's rounds lie in a row. Each shows its number to roll for, and goes to that round."""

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
    """This strip paints a box for each round, and marks those whose seats have strayed."""

    chosen = Signal(int)
    parts_role = "PageTabList"

    def __init__(self, night: Night) -> None:
        super().__init__()
        self._night = night
        self._index = 0
        self._astray: set[int] = set()  # the rounds whose seats do not follow from the one before
        self.strays: set[int] = set()  # those of them that the secretary has not accepted
        self._checked: dict[int, tuple[object, ...]] = {}
        self._states: list[tuple[bool, bool, bool]] = []
        sized(self, height=40)
        self.setAccessibleName("Rounds")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_round(self, night: Night, index: int) -> None:
        rules_before = self._night.rules
        states_before = self._states
        self._night = night
        self._index = index
        self._find_strays(night)
        self._states = list(map(self._state, range(night.rules.round_count)))
        if rules_before is not night.rules or len(states_before) != len(self._states):
            self.update()
            return
        for number, state in enumerate(self._states):
            if state != states_before[number]:
                self.update(self.box(number))

    def _find_strays(self, night: Night) -> None:
        """Check only the rounds that changed, because checking one of a large room is slow."""
        stored = len(night.rounds)
        self._astray &= set(range(stored))
        for index in range(1, stored):
            inputs = (night.rounds[index - 1], night.rounds[index], night.players, night.rules)
            if self._checked.get(index) == inputs:
                continue
            self._checked[index] = inputs
            if follows(night, index):
                self._astray.discard(index)
            else:
                self._astray.add(index)
        self.strays = self._astray - night.accepted_rounds
        self._checked = {index: inputs for index, inputs in self._checked.items() if index < stored}

    def _state(self, index: int) -> tuple[bool, bool, bool]:
        """Return whether a round is done, has strayed, and is the one in view."""
        rounds = self._night.rounds
        done = index < len(rounds) and is_complete(rounds[index])
        return done, index in self.strays, index == self._index

    def part_count(self) -> int:
        return len(self._states)

    def part(self, number: int) -> Part:
        done, strays, in_view = self._states[number]
        name = f"Round {number + 1}: {self._night.rules.round_name(number)}"
        if done:
            name += ", played"
        if strays:
            name += f". {STRAY}"
        return Part(
            name, self.box(number), "PageTab", partial(self.chosen.emit, number), None, in_view
        )

    def box(self, index: int) -> QRect:
        rules = self._night.rules
        gap = px(12)
        width = min(px(44), (self.width() - gap * (rules.sets - 1)) // rules.round_count)
        return QRect(index * width + (rules.set_number(index) - 1) * gap, 0, width, self.height())

    def _round_at(self, point: QPoint) -> int | None:
        return next(
            (n for n in range(self._night.rules.round_count) if self.box(n).contains(point)), None
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        rules = self._night.rules
        area = event.rect()
        with Painter(self) as painter:
            for index, (done, strays, in_view) in enumerate(self._states):
                box = self.box(index)
                if not area.intersects(box):
                    continue
                margin = px(1 if in_view else 5)
                box.adjust(1, margin, -1, -margin)
                fill, edge, ink = self._colours(done, strays, in_view)
                draw_box(painter, box, fill, edge, 7, 2 if in_view else 1)
                if box.width() >= px(12):
                    text = "!" if strays else str(rules.target(index))
                    draw_text(painter, box, text, ink, font(bold=done or in_view), CENTRE)

    def _colours(
        self, done: bool, strays: bool, in_view: bool
    ) -> tuple[str | None, str | None, str]:
        """Return the fill, the edge and the ink of a round's box."""
        colours = look.colours
        if in_view:
            return colours.accent, colours.ink if self.hasFocus() else None, "#FFFFFF"
        if strays:
            return colours.warn_wash, colours.warn, colours.warn
        if done:
            return colours.faint, None, colours.ink
        return None, colours.line, colours.quiet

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

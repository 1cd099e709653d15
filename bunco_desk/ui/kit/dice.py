"""This module draws dice, both as decoration and as buttons."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from bunco_desk.artwork import draw_die
from bunco_desk.ui.kit.controls import Button, Handler
from bunco_desk.ui.kit.layout import sized
from bunco_desk.ui.kit.look import follow_look, look, px
from bunco_desk.ui.kit.stamps import Painter, stamp


class Dice(QWidget):
    """This widget shows a row of dice. Those whose face is `lit` are drawn in the accent colour."""

    def __init__(self, faces: Sequence[int | None], size: int, lit: int | None = None) -> None:
        super().__init__()
        self._faces, self._lit = faces, lit
        self._unzoomed_size = size
        follow_look(self, Dice._resize)

    def _resize(self) -> None:
        self._size = px(self._unzoomed_size)
        self.setFixedSize(round(self._size * (1.2 * len(self._faces) - 0.2)) + 2, self._size + 2)

    def show_faces(self, faces: Sequence[int | None], lit: int | None) -> None:
        if (faces, lit) != (self._faces, self._lit):
            self._faces, self._lit = faces, lit
            self.setAccessibleName("Dice: " + " ".join(str(face or "blank") for face in faces))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with Painter(self) as painter:
            for number, face in enumerate(self._faces):
                box = QRect(round(number * self._size * 1.2), 0, self._size + 2, self._size + 2)
                stamp(painter, box, _draw, face, face is not None and face == self._lit, False)


class DieButton(Button):
    """This button looks like one die, and is lit while it is checked."""

    def __init__(self, face: int, name: str, pressed: Handler, size: int = 46) -> None:
        super().__init__(name, pressed, "square")
        self._face = face
        size_rule = "min-height: {0}px; min-width: {0}px"
        follow_look(
            sized(self, size), lambda die: die.setStyleSheet(size_rule.format(px(size - 4)))
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        side = min(self.width(), self.height())
        with Painter(self) as painter:
            box = QRect(1, 1, side - 2, side - 2)
            _draw(painter, box, self._face, self.isChecked(), self.hasFocus())


def _draw(painter: Painter, room: QRect, face: int | None, lit: bool, focused: bool) -> None:
    colours = look.colours
    if lit:
        fill, pips, edge = colours.accent, "#FFFFFF", colours.accent
    else:
        fill, pips, edge = colours.card, colours.ink, colours.edge
    if focused:
        edge = colours.ink
    draw_die(painter, QRectF(room).adjusted(1, 1, -1, -1), face, fill, pips, edge)

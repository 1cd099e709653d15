"""A photographed card, or a part of one, is shown with what was read drawn over it."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from bunco_desk.domain.model.night import LOSS, WIN
from bunco_desk.domain.scorecards.card_readings import CardReading
from bunco_desk.domain.scorecards.photo_card import HIGH, MARGIN, Box, CardLayout, around
from bunco_desk.ui.kit.layout import sized
from bunco_desk.ui.kit.look import px
from bunco_desk.ui.photos.pile import About

_READ, _ASKED = QColor(30, 160, 80, 46), QColor("#D9480F")  # the photo is white in any look


def part_of(layout: CardLayout, what: About) -> Box:
    """Return where a round or a count is on the card, or for `None`, where the name is."""
    if what is None:
        return Box(16, 8, layout.wide - 32, 11)
    if isinstance(what, int):
        return around(list(layout.rounds[what]))
    if what == "marks":
        return around([box for pair in layout.rounds for box in pair])
    return around(layout.buncos if what == "buncos" else layout.babies)


def counting_parts(layout: CardLayout) -> list[Box]:
    """Return the places where a player may have put the counts: stars, hearts and totals."""
    totals = [box for name, box in layout.totals.items() if name in ("buncos", "babies")]
    return [around(part).grown(1.2) for part in (layout.buncos, layout.babies, totals) if part]


class CardPicture(QWidget):
    """The picture tints the marks that were read, and rings the parts that are in doubt."""

    def __init__(self, name: str, least: tuple[int, int]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        sized(self, least=least)
        self._content = b""
        self._image = QImage()
        self._whole = self._shown = Box(0, 0, 1, 1)
        self._read: list[Box] = []
        self._asked: Sequence[Box] = ()

    def show_card(self, card: CardReading, asked: Sequence[Box], part: Box | None = None) -> None:
        """Show the whole card, or only a `part` of it and without the tints."""
        layout = card.code.layout
        if card.picture is not self._content:
            self._content = card.picture
            self._image = QImage.fromData(card.picture)
        self._whole = Box(0, 0, layout.wide, HIGH).grown(MARGIN)
        self._shown = part or self._whole
        self._asked = asked
        self._read = []
        if part is None:
            for (win, loss), mark in zip(layout.rounds, card.card, strict=True):
                if mark in (WIN, LOSS):
                    self._read.append(win if mark == WIN else loss)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self._shown
        scale = min(self.width() / shown.wide, self.height() / shown.high)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            above = 0 if shown == self._whole else (self.height() - shown.high * scale) / 2
            painter.translate((self.width() - shown.wide * scale) / 2, above)
            painter.scale(scale, scale)
            painter.translate(-shown.x, -shown.y)
            painter.setClipRect(QRectF(*shown))
            painter.drawImage(QRectF(*self._whole), self._image)
            for box in self._read:
                painter.fillRect(QRectF(*box), _READ)
            painter.setPen(QPen(_ASKED, px(2) / scale))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for box in self._asked:
                painter.drawRoundedRect(QRectF(*box.grown(0.9)), 1.5, 1.5)

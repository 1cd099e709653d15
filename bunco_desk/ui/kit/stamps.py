"""A stamp is a picture that is painted once and then copied.

Smoothing a corner costs ten times what copying its picture does. Text is never stamped: drawn on a
clear picture, it would lose the system's smoothing.
"""

from collections.abc import Callable, Hashable
from math import ceil
from typing import Self, TypeVarTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPaintDevice, QPainter, QPixmap

from bunco_desk.ui.kit.look import look

Facts = TypeVarTuple("Facts")
_MOST_PIXELS = 6_000_000


class _Stamps(dict[Hashable, QPixmap]):
    pixels = 0

    def clear(self) -> None:
        super().clear()
        self.pixels = 0


_stamps = _Stamps()


class Painter(QPainter):
    """This painter knows its `sharpness`: how many pixels its surface has for each one shown."""

    def __init__(self, surface: QPaintDevice) -> None:
        super().__init__(surface)
        self.sharpness = surface.devicePixelRatioF()

    def __enter__(self) -> Self:
        return self


def forget_stamps() -> None:
    """Drop every kept picture, as is needed when the colours or the zoom change."""
    _stamps.clear()


def blank_picture(wide: int, high: int, sharpness: float) -> QPixmap:
    pixmap = QPixmap(ceil(wide * sharpness), ceil(high * sharpness))
    pixmap.setDevicePixelRatio(sharpness)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


def stamp(
    painter: Painter,
    box: QRect,
    paint: Callable[[Painter, QRect, *Facts], None],
    *facts: *Facts,
) -> None:
    """Do what `paint(painter, box, *facts)` does, which may depend on nothing else but the look."""
    width, height = box.width(), box.height()
    key = (paint, width, height, painter.sharpness, look.zoom, facts)
    if (picture := _stamps.get(key)) is None:
        if width <= 0 or height <= 0:
            return
        picture = blank_picture(width, height, painter.sharpness)
        with Painter(picture) as picture_painter:
            paint(picture_painter, QRect(0, 0, width, height), *facts)
        if _stamps.pixels > _MOST_PIXELS:
            forget_stamps()
        _stamps[key] = picture
        _stamps.pixels += picture.width() * picture.height()
    painter.drawPixmap(box.x(), box.y(), picture)

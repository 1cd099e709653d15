"""Icons, and the few strokes that painted widgets are made of."""

from functools import cache

from PySide6.QtCore import QByteArray, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QIcon, QPainter, QPen, QPixmap
from PySide6.QtSvg import QSvgRenderer

from bunco_desk.bundled import bundled
from bunco_desk.ui.kit.look import font, look, px

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
_SHARPNESS = 2  # pixels drawn for each shown, for dense screens


@cache
def glyph(name: str, colour: str, size: int) -> QPixmap:
    svg = (bundled("resources") / "icons" / f"{name}.svg").read_bytes()
    pixmap = QPixmap(size * _SHARPNESS, size * _SHARPNESS)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(svg.replace(b"currentColor", colour.encode()))).render(painter)
    pixmap.setDevicePixelRatio(_SHARPNESS)
    return pixmap


def icon(name: str, colour: str | None = None) -> QIcon:
    made = QIcon(glyph(name, colour or look.colours.ink, px(20)))
    made.addPixmap(glyph(name, look.colours.accent_ink, px(20)), state=QIcon.State.On)
    made.addPixmap(glyph(name, look.colours.edge, px(20)), QIcon.Mode.Disabled)
    return made


def draw_icon(painter: QPainter, box: QRect, name: str, colour: str, size: int = 20) -> None:
    """Centred in `box`."""
    side = px(size)
    target = QRect(0, 0, side, side)
    target.moveCenter(box.center())
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawPixmap(target, glyph(name, colour, side))


def draw_box(
    painter: QPainter,
    box: QRect,
    fill: str | None,
    edge: str | None = None,
    radius: float = 9,
    width: int = 1,
) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(edge), px(width)) if edge else Qt.PenStyle.NoPen)
    painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
    inset = px(width) / 2 if edge else 0
    painter.drawRoundedRect(
        QRectF(box).adjusted(inset, inset, -inset, -inset), px(radius), px(radius)
    )


def draw_text(
    painter: QPainter,
    box: QRect,
    text: str,
    colour: str,
    face: QFont | None = None,
    align: Qt.AlignmentFlag = LEFT,
) -> None:
    """One line, ending in … if it does not fit."""
    painter.setFont(face or font())
    painter.setPen(QColor(colour))
    fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    painter.drawText(box, align, fitted)


def text_width(text: str, face: QFont | None = None) -> int:
    return QFontMetrics(face or font()).horizontalAdvance(text) + 1

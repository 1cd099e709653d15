"""Icons, and the few strokes that painted widgets are made of."""

from functools import cache

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QIcon, QPainter, QPen, QPixmap
from PySide6.QtSvg import QSvgRenderer

from bunco_desk.bundled import bundled
from bunco_desk.ui.kit.look import font, look, px
from bunco_desk.ui.kit.stamps import Painter, blank_picture, stamp

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
_AT_THE_END, _ALWAYS_FITS = Qt.TextElideMode.ElideRight, 3
_SHARPNESS = 2  # pixels drawn for each shown, for dense screens


@cache
def colour_of(name: str) -> QColor:
    return QColor(name)


@cache
def _outline(name: str, size: int, sharpness: float) -> QPixmap:
    pixmap = blank_picture(size, size, sharpness)
    with Painter(pixmap) as painter:
        renderer = QSvgRenderer(str(bundled("resources") / "icons" / f"{name}.svg"))
        renderer.render(painter, QRectF(0, 0, size, size))
    return pixmap


@cache
def glyph(name: str, colour: str, size: int, sharpness: float = _SHARPNESS) -> QPixmap:
    pixmap = _outline(name, size, sharpness).copy()
    with Painter(pixmap) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(0, 0, size + 1, size + 1, colour_of(colour))
    return pixmap


def icon(name: str, colour: str | None = None) -> QIcon:
    made = QIcon(glyph(name, colour or look.colours.ink, px(20)))
    made.addPixmap(glyph(name, look.colours.accent_ink, px(20)), state=QIcon.State.On)
    made.addPixmap(glyph(name, look.colours.edge, px(20)), QIcon.Mode.Disabled)
    return made


def draw_icon(painter: Painter, box: QRect, name: str, colour: str, size: int = 20) -> None:
    """Centred in `box`."""
    side, centre = px(size), box.center()
    exact = glyph(name, colour, side, painter.sharpness)
    painter.drawPixmap(centre.x() - (side - 1) // 2, centre.y() - (side - 1) // 2, exact)


def draw_box(
    painter: Painter,
    box: QRect,
    fill: str | None,
    edge: str | None = None,
    radius: float = 9,
    width: int = 1,
) -> None:
    stamp(painter, box, _paint_box, fill, edge, radius, width)


def _paint_box(
    painter: Painter, box: QRect, fill: str | None, edge: str | None, radius: float, width: int
) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(edge), px(width)) if edge else Qt.PenStyle.NoPen)
    painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
    inset = px(width) / 2 if edge else 0
    painter.drawRoundedRect(
        QRectF(box).adjusted(inset, inset, -inset, -inset), px(radius), px(radius)
    )


def draw_text(
    painter: Painter,
    box: QRect,
    text: str,
    colour: str,
    face: QFont | None = None,
    align: Qt.AlignmentFlag = LEFT,
) -> None:
    """One line, ending in … if it does not fit."""
    if text:
        stamp(painter, box, _paint_text, text, colour, face or font(), align)


def _paint_text(
    painter: Painter, box: QRect, text: str, colour: str, face: QFont, align: Qt.AlignmentFlag
) -> None:
    painter.setFont(face)
    painter.setPen(colour_of(colour))
    if len(text) > _ALWAYS_FITS:
        text = painter.fontMetrics().elidedText(text, _AT_THE_END, box.width())
    painter.drawText(box, align, text)


def text_width(text: str, face: QFont | None = None) -> int:
    return QFontMetrics(face or font()).horizontalAdvance(text) + 1

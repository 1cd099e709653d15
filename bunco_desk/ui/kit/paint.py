"""Icons, and the few strokes that painted widgets are made of."""

from collections.abc import Iterable
from functools import cache, lru_cache
from heapq import nlargest

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QIcon, QPainter, QPen, QPixmap, QStaticText
from PySide6.QtSvg import QSvgRenderer

from bunco_desk.bundled import bundled
from bunco_desk.ui.kit.look import BODY, bold_font, font, look, px
from bunco_desk.ui.kit.stamps import Painter, blank_picture, stamp

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
_AT_THE_END, _ALWAYS_FITS = Qt.TextElideMode.ElideRight, 3
_LEADING, _LONGEST_MEASURED = 1.15, 12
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
        face = face or font()
        painter.setFont(face)
        painter.setPen(colour_of(colour))
        line, wide, high = _shaped(text, face, box.width())
        spare = box.width() - wide
        indent = 0 if align is LEFT else spare if align is RIGHT else _indent(align, spare)
        painter.drawStaticText(box.x() + indent, box.y() + (box.height() - high) // 2, line)


def _indent(align: Qt.AlignmentFlag, spare: int) -> int:
    if align is CENTRE or align & Qt.AlignmentFlag.AlignHCenter:
        return spare // 2
    return spare if align & Qt.AlignmentFlag.AlignRight else 0


@lru_cache(maxsize=2048)
def _shaped(text: str, face: QFont, room: int) -> tuple[QStaticText, int, int]:
    """Laid out once. Its letters are still drawn on the screen itself, each time."""
    metrics = QFontMetrics(face)
    if len(text) > _ALWAYS_FITS:
        text = metrics.elidedText(text, _AT_THE_END, room)
    line = QStaticText(text)
    line.setTextFormat(Qt.TextFormat.PlainText)
    return line, metrics.horizontalAdvance(text), metrics.height()


def draw_name(
    painter: Painter,
    box: QRect,
    name: str,
    colour: str,
    largest: int,
    smallest: int,
    align: Qt.AlignmentFlag = LEFT,
) -> None:
    """In bold, as large as fits between these pixel sizes, and on two lines before it is cut."""
    face, lines = _fitted(name, box.width(), box.height(), largest, smallest)
    high = box.height() if len(lines) == 1 else round(face.pixelSize() * _LEADING)
    top = box.top() + (box.height() - high * len(lines)) // 2
    for number, line in enumerate(lines):
        place = QRect(box.left(), top + number * high, box.width(), high)
        draw_text(painter, place, line, colour, face, align)


@lru_cache(maxsize=2048)
def _fitted(
    name: str, wide: int, high: int, largest: int, smallest: int
) -> tuple[QFont, tuple[str, ...]]:
    for size in (*range(largest, smallest, -2), smallest):
        face = bold_font(size)
        if text_width(name, face) <= wide:
            return face, (name,)
        lines = _in_two(name, face) if 2 * size * _LEADING <= high else (name,)
        if all(text_width(line, face) <= wide for line in lines):
            break
    return face, lines


def _in_two(name: str, face: QFont) -> tuple[str, ...]:
    """Broken at the space or hyphen that leaves it narrowest."""
    cuts = (n + 1 for n, char in enumerate(name[:-1]) if char in " -")
    ways = [(name,), *((name[:cut].rstrip(), name[cut:]) for cut in cuts)]
    return min(ways, key=lambda lines: max(text_width(line, face) for line in lines))


def name_width(names: Iterable[str]) -> int:
    """What the longest of these needs in `draw_name`, before zooming."""
    face, longest = bold_font(BODY), nlargest(_LONGEST_MEASURED, names, key=len)
    return max((text_width(line, face) for n in longest for line in _in_two(n, face)), default=0)


def text_width(text: str, face: QFont | None = None) -> int:
    return _width(text, face or font())


@lru_cache(maxsize=4096)
def _width(text: str, face: QFont) -> int:
    return QFontMetrics(face).horizontalAdvance(text) + 1

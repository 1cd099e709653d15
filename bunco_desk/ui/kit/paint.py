"""This module draws icons, and the few strokes that painted widgets are made of."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from heapq import nlargest

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QIcon, QPainter, QPen, QPixmap, QStaticText
from PySide6.QtSvg import QSvgRenderer

from bunco_desk.bundled import bundled
from bunco_desk.domain.basics.cut_names import NameCutter
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.ui.kit.look import BODY, bold_font, font, look, px
from bunco_desk.ui.kit.stamps import Painter, blank_picture, stamp

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
_ALWAYS_FITS = 3  # text of up to so many characters is never cut
_LEADING = 1.15  # the height of a line, as a multiple of the font's size
_LONGEST_MEASURED = 12  # how many of the longest names are measured
_SHARPNESS = 2  # pixels drawn for each shown, for dense screens
_people: Mapping[PersonId, Person] = {}


def tell_apart(people: Mapping[PersonId, Person]) -> None:
    """Say whose names must not be taken for one another, wherever text is cut."""
    global _people
    if people is not _people:
        _people = people
        for remembered in (_cutter, cut_to_fit, _shaped, _fitted):
            remembered.cache_clear()


@cache
def _cutter() -> NameCutter:
    return NameCutter(person.name for person in _people.values())


@lru_cache(maxsize=1024)
def cut_to_fit(text: str, face: QFont, room: int) -> str:
    """Return the text, with … in place of what there is no room for."""
    width = QFontMetrics(face).horizontalAdvance
    return text if width(text) <= room else _cutter().cut(text, lambda way: width(way) <= room)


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
    """Return the picture of a bundled icon in one colour, at a size that is zoomed already."""
    pixmap = _outline(name, size, sharpness).copy()
    with Painter(pixmap) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(0, 0, size + 1, size + 1, colour_of(colour))
    return pixmap


def icon(name: str, colour: str | None = None) -> QIcon:
    result = QIcon(glyph(name, colour or look.colours.ink, px(20)))
    result.addPixmap(glyph(name, look.colours.accent_ink, px(20)), state=QIcon.State.On)
    result.addPixmap(glyph(name, look.colours.faint, px(20)), QIcon.Mode.Disabled)
    return result


def draw_icon(painter: Painter, box: QRect, name: str, colour: str, size: int = 20) -> None:
    """Draw an icon in the centre of `box`."""
    side = px(size)
    centre = box.center()
    pixmap = glyph(name, colour, side, painter.sharpness)
    painter.drawPixmap(centre.x() - (side - 1) // 2, centre.y() - (side - 1) // 2, pixmap)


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
    """Draw one line of text, cut with … if it does not fit."""
    if text:
        face = face or font()
        painter.setFont(face)
        painter.setPen(colour_of(colour))
        line, width, height = _shaped(text, face, box.width())
        spare = box.width() - width
        indent = _indent(align, spare)
        painter.drawStaticText(box.x() + indent, box.y() + (box.height() - height) // 2, line)


def _indent(align: Qt.AlignmentFlag, spare: int) -> int:
    # The usual three are known by identity, which is quicker than combining Qt's flags.
    if align is LEFT:
        return 0
    if align is RIGHT:
        return spare
    if align is CENTRE or align & Qt.AlignmentFlag.AlignHCenter:
        return spare // 2
    return spare if align & Qt.AlignmentFlag.AlignRight else 0


@lru_cache(maxsize=2048)
def _shaped(text: str, face: QFont, room: int) -> tuple[QStaticText, int, int]:
    """Lay a line out once, and return it with its width and height.

    Its letters are still drawn on the screen itself, each time.
    """
    metrics = QFontMetrics(face)
    if len(text) > _ALWAYS_FITS:
        text = cut_to_fit(text, face, room)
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
    """Draw a name in bold, as large as fits between these pixel sizes.

    It goes on two lines before it is cut.
    """
    face, lines = _fitted(name, box.width(), box.height(), largest, smallest)
    line_height = box.height() if len(lines) == 1 else round(face.pixelSize() * _LEADING)
    top = box.top() + (box.height() - line_height * len(lines)) // 2
    for number, line in enumerate(lines):
        place = QRect(box.left(), top + number * line_height, box.width(), line_height)
        draw_text(painter, place, line, colour, face, align)


@lru_cache(maxsize=2048)
def _fitted(
    name: str, width: int, height: int, largest: int, smallest: int
) -> tuple[QFont, tuple[str, ...]]:
    """Return the largest font in which the name fits, and its one or two lines."""
    for size in (*range(largest, smallest, -2), smallest):
        face = bold_font(size)
        if text_width(name, face) <= width:
            return face, (name,)
        lines = _in_two(name, face) if 2 * size * _LEADING <= height else (name,)
        if all(text_width(line, face) <= width for line in lines):
            return face, lines

    def broken(way: str) -> tuple[str, ...]:
        return _in_two(way, face) if len(lines) > 1 else (way,)

    def fits(way: str) -> bool:
        return all(text_width(line, face) <= width for line in broken(way))

    return face, broken(_cutter().cut(name, fits))


def _in_two(name: str, face: QFont) -> tuple[str, ...]:
    """Break a name at the space or hyphen that leaves it narrowest."""
    cuts = (index + 1 for index, char in enumerate(name[:-1]) if char in " -")
    ways = [(name,), *((name[:cut].rstrip(), name[cut:]) for cut in cuts)]
    return min(ways, key=lambda lines: max(text_width(line, face) for line in lines))


def name_width(names: Iterable[str]) -> int:
    """Return the width that the longest of these names needs in `draw_name`, before zooming."""
    face = bold_font(BODY)
    longest = nlargest(_LONGEST_MEASURED, names, key=len)
    lines = (line for name in longest for line in _in_two(name, face))
    return max((text_width(line, face) for line in lines), default=0)


def text_width(text: str, face: QFont | None = None) -> int:
    return _width(text, face or font())


@lru_cache(maxsize=4096)
def _width(text: str, face: QFont) -> int:
    return QFontMetrics(face).horizontalAdvance(text) + 1

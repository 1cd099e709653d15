"""A canvas draws in a theme, in points, on whatever a QPainter is painting."""

import re
import sys
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Literal

from PySide6.QtCore import QByteArray, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF, QPainter, QPainterPath, QPen
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from bunco_desk import APP_NAME
from bunco_desk.artwork import draw_die, draw_rotation
from bunco_desk.bundled import bundled
from bunco_desk.domain.model.rules import Rules
from bunco_desk.fonts import BODY_FONT, HEADING_FONT, bundled_font, load_fonts
from bunco_desk.printing.themes import Theme

INK, QUIET, LINE, PAPER = "#1F1B19", "#5A534E", "#8C857F", "#FFFFFF"
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
TOP = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop
Face = Literal["body", "bold", "title", "theme"]
LARGE_TYPE = 16  # the smallest type of a sheet in large print, in points

# Fonts come in whole pixels, so everything is drawn ten to the point.
_FINE = 10
_SMALLEST = 4.0
_BAND = 14  # of a border
_WRAP = Qt.TextFlag.TextWordWrap.value
_ANYWHERE = Qt.TextFlag.TextWrapAnywhere.value


def _fine(box: QRectF) -> QRectF:
    return QRectF(box.topLeft() * _FINE, box.size() * _FINE)


@cache
def _heading_family(file: str | None) -> str:
    load_fonts()
    if file is None:
        return HEADING_FONT
    number = QFontDatabase.addApplicationFont(str(bundled("resources") / "themes" / "fonts" / file))
    return (QFontDatabase.applicationFontFamilies(number) or [HEADING_FONT])[0]


def start_qt() -> None:
    """Start an application if there is none. Fonts need one, though not a screen."""
    if QApplication.instance() is None:
        platform = ["-platform", "offscreen"] if sys.platform == "linux" else []
        QApplication([APP_NAME, *platform])


def _new_font(face: Face, pixels: int, theme_family: str) -> QFont:
    family = {"title": HEADING_FONT, "theme": theme_family}.get(face, BODY_FONT)
    font = bundled_font(family, pixels, bold=face == "bold" or family == HEADING_FONT)
    # Substituted glyphs cannot be searched for or copied out of a PDF.
    for feature in ("liga", "clig", "calt", "rvrn"):
        font.setFeature(QFont.Tag(feature), 0)
    return font


def _bounds(font: QFont, text: str, width: float, flags: int) -> QRectF:
    bounds = QFontMetricsF(font).boundingRect(QRectF(0, 0, width * _FINE, 1e6), flags, text)
    return QRectF(0, 0, bounds.width() / _FINE, bounds.height() / _FINE)


def text_height(text: str, width: float, size: float, face: Face = "body") -> float:
    """Return how high wrapped text is, for laying pages out before there is a canvas."""
    start_qt()
    font = _new_font(face, round(size * _FINE), _heading_family(None))
    return _bounds(font, text, width, _WRAP).height()


class Canvas:
    """A canvas draws text, boxes and the theme's artwork.

    `scale` is the device's units to a point. Saving ink draws grey outlines and no fills.
    Text is at least `least_size`, unless its box cannot hold it even when wrapped.
    """

    def __init__(
        self, painter: QPainter, scale: float, theme: Theme, saves_ink: bool = False
    ) -> None:
        self.painter = painter
        self.theme = theme
        self.saves_ink = saves_ink
        self.least_size = 0.0
        self.accent = INK if saves_ink else theme.accent
        self.second = LINE if saves_ink else theme.second
        self.wash = None if saves_ink else theme.wash
        self._family = _heading_family(theme.heading_font)
        self._fonts: dict[tuple[Face, int], QFont] = {}
        self._ornaments: dict[int, QSvgRenderer] = {}
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing
        )
        painter.scale(scale / _FINE, scale / _FINE)

    def _font(self, face: Face, size: float) -> QFont:
        pixels = round(size * _FINE)
        key = (face, pixels)
        if key not in self._fonts:
            self._fonts[key] = _new_font(face, pixels, self._family)
        return self._fonts[key]

    def height_of(self, text: str, width: float, size: float, face: Face = "body") -> float:
        return self._extent(text, width, size, face, _WRAP).height()

    def _extent(self, text: str, width: float, size: float, face: Face, flags: int) -> QRectF:
        return _bounds(self._font(face, size), text, width, flags)

    def text(
        self,
        box: QRectF,
        text: str,
        size: float = 12,
        face: Face = "body",
        colour: str = INK,
        align: Qt.AlignmentFlag = LEFT,
    ) -> None:
        """Write text that is never cut off: it shrinks a little, then wraps, then shrinks more."""
        if not text:
            return
        size = max(size, self.least_size)
        wide = self._extent(text, 1e5, size, face, 0).width()
        flags = 0
        if wide > box.width():
            one_line = size * box.width() / wide * 0.99
            if one_line >= max(size * 0.8, self.least_size) and box.height() < 2.4 * size:
                size = one_line
            else:
                flags = _WRAP if max(map(len, text.split())) < 30 else _ANYWHERE
                while size > _SMALLEST and not self._fits(text, box, size, face, flags):
                    size = self._smaller(size)
        self._write(box, text, self._font(face, size), colour, align.value | flags)

    def paragraph(
        self,
        box: QRectF,
        text: str,
        size: float = 12,
        face: Face = "body",
        colour: str = INK,
        align: Qt.AlignmentFlag = LEFT,
    ) -> None:
        """Write text that wraps first, and only then is made smaller until it fits."""
        flags = _WRAP if max(map(len, text.split()), default=0) < 60 else _ANYWHERE
        size = max(size, self.least_size)
        while size > 1 and not self._fits(text, box, size, face, flags):
            size = self._smaller(size)
        self._write(box, text, self._font(face, size), colour, align.value | flags)

    def _smaller(self, size: float) -> float:
        """Return the next size to try, which does not skip over the least size."""
        return max(size * 0.95, self.least_size if size > self.least_size else 0)

    def _write(self, box: QRectF, text: str, font: QFont, colour: str, flags: int) -> None:
        self.painter.setFont(font)
        self.painter.setPen(QColor(colour))
        self.painter.drawText(_fine(box), flags | Qt.TextFlag.TextDontClip.value, text)

    def _fits(self, text: str, box: QRectF, size: float, face: Face, flags: int) -> bool:
        needed = self._extent(text, box.width(), size, face, flags)
        return needed.height() <= box.height() + 0.1 and needed.width() <= box.width() + 0.1

    def box(
        self,
        box: QRectF,
        fill: str | None = None,
        edge: str | None = LINE,
        radius: float = 0,
        width: float = 0.7,
    ) -> None:
        self.painter.setPen(QPen(QColor(edge), width * _FINE) if edge else Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
        self.painter.drawRoundedRect(_fine(box), radius * _FINE, radius * _FINE)

    def line(self, start: QPointF, end: QPointF, colour: str = LINE, dashed: bool = False) -> None:
        pen = QPen(QColor(colour), 0.7 * _FINE)
        if dashed:
            pen.setDashPattern([7, 6])
        self.painter.setPen(pen)
        self.painter.drawLine(start * _FINE, end * _FINE)

    def polygon(self, corners: Sequence[QPointF], colour: str, width: float) -> None:
        pen = QPen(QColor(colour), width * _FINE, j=Qt.PenJoinStyle.RoundJoin)
        self.painter.setPen(pen)
        self.painter.setBrush(Qt.BrushStyle.NoBrush)
        self.painter.drawPolygon([corner * _FINE for corner in corners])

    def squares(self, boxes: Iterable[QRectF], colour: str = "black") -> None:
        """Fill the boxes as one shape, so that no hairline shows between them."""
        path = QPainterPath()
        path.setFillRule(Qt.FillRule.WindingFill)
        for box in boxes:
            path.addRect(_fine(box))
        self.painter.fillPath(path, QColor(colour))

    def blank(self, box: QRectF, prompt: str, filled: str = "", size: float = 13) -> None:
        """Draw a prompt, and after it a line to write on, which may be `filled` already."""
        wide = self._extent(prompt, 1e5, max(11, self.least_size), "body", 0).width() + 6
        rest = box.adjusted(wide, 0, 0, 0)
        self.text(box, prompt, 11, colour=QUIET)
        self.text(rest.adjusted(2, 0, 0, -1), filled, size, "bold")
        self.line(rest.bottomLeft(), rest.bottomRight())

    def die(self, centre: QPointF, size: float, face: int, solid: bool = False) -> None:
        box = _fine(QRectF(centre.x() - size / 2, centre.y() - size / 2, size, size))
        body, pips = (self.accent, PAPER) if solid and not self.saves_ink else (PAPER, self.accent)
        draw_die(self.painter, box, face, body, pips, self.accent)

    def rotation(self, box: QRectF, rules: Rules) -> None:
        self.painter.setFont(self._font("bold", box.height() / 7))
        draw_rotation(self.painter, _fine(box), rules, INK, self.accent, QUIET)

    def ornament(self, centre: QPointF, size: float, number: int) -> None:
        """Draw one of the theme's ornaments. Past the last, `number` starts again at the first."""
        number %= len(self.theme.ornaments)
        if number not in self._ornaments:
            self._ornaments[number] = QSvgRenderer(QByteArray(self._ornament_svg(number).encode()))
        box = QRectF(centre.x() - size / 2, centre.y() - size / 2, size, size)
        self._ornaments[number].render(self.painter, _fine(box))

    def _ornament_svg(self, number: int) -> str:
        art = self.theme.ornaments[number]
        if self.saves_ink:
            outline = f"stroke='{QUIET}' stroke-width='2'"
            art = re.sub(r"stroke='\$\w+' stroke-width='\d+'", outline, art)
            art = re.sub(r"fill='\$\w+'", f"fill='{PAPER}' {outline}", art)
        art = re.sub(r"\$(\w+)", lambda name: getattr(self.theme, name[1], PAPER), art)
        return f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>{art}</svg>"

    def trim(self, start: QPointF, length: float, size: float = 5) -> None:
        """Draw the pattern of the theme's border, running to the right from `start`."""
        count = max(1, round(length / (size * 2.4)))
        step = length / count * _FINE
        high = size * _FINE / 2
        kind = self.theme.border
        y = start.y() * _FINE
        path = QPainterPath(start * _FINE)
        for x in (start.x() * _FINE + n * step for n in range(count)):
            if kind == "dots":
                path.addEllipse(QPointF(x + step / 2, y), high / 4, high / 4)
            elif kind in ("dashes", "stripes"):
                lean = high if kind == "stripes" else 0
                path.moveTo(x + step * 0.2, y + lean)
                path.lineTo(x + step * 0.8, y - lean)
            elif kind == "zigzag":
                path.lineTo(x + step / 2, y - high * 1.4)
                path.lineTo(x + step, y)
            else:
                first = high * 2 * (1 if kind == "scallops" else -1.5)
                path.cubicTo(
                    x + step * 0.25, y + first, x + step * 0.75, y + abs(first), x + step, y
                )
        if self.saves_ink:
            width = high * 0.25
        elif kind == "stripes":
            width = high * 0.9
        else:
            width = high * 0.55
        self.painter.strokePath(path, QPen(QColor(self.second), width, c=Qt.PenCapStyle.RoundCap))

    def frame(self, box: QRectF, scale: float = 1, corner_pieces: bool = True) -> None:
        """Draw the theme's border just inside `box`: a band of its pattern, with its artwork."""
        band = _BAND * scale
        middle = box.adjusted(band / 2, band / 2, -band / 2, -band / 2)
        if self.saves_ink:
            self.box(middle, None, LINE, band / 2)
            return
        self.box(middle, None, self.wash, band / 2, band)
        self.box(box, None, self.accent, band, 0.9 * scale)
        self.box(box.adjusted(band, band, -band, -band), None, self.theme.third, 1, 0.5 * scale)
        corners = [middle.topLeft(), middle.topRight(), middle.bottomRight(), middle.bottomLeft()]
        for side, start in enumerate(corners):
            self._frame_side(QLineF(start, corners[(side + 1) % 4]), side, band)
        if corner_pieces:
            for side, corner in enumerate(corners):
                inward = QLineF(corner, box.center())
                inward.setLength(band / 3)
                self.ornament(inward.p2(), 1.9 * band, side)

    def _frame_side(self, edge: QLineF, side: int, band: float) -> None:
        """Draw one side of a frame. Sides are counted clockwise from the top."""
        count = max(1, round(edge.length() / (7 * band)))
        step = edge.length() / count
        self.painter.save()
        self.painter.translate(edge.p1() * _FINE)
        self.painter.rotate(90 * side)
        for piece in range(count):
            self.trim(QPointF(piece * step + 1.1 * band, 0), step - 2.2 * band, band * 0.3)
        self.painter.restore()
        for gap in range(1, count):
            self.ornament(edge.pointAt(gap / count), 1.3 * band, side + gap)

    def banner(self, box: QRectF, first: int = 0) -> None:
        """Draw the theme's heading between ornaments, starting from the one numbered `first`."""
        high, middle = box.height(), box.center().y()

        def draw_pair(size: float, inset: float, left: int, right: int) -> None:
            self.ornament(QPointF(box.left() + high * inset, middle), high * size, left)
            self.ornament(QPointF(box.right() - high * inset, middle), high * size, right)

        if box.width() > 9 * high:
            draw_pair(0.62, 0.31, first + 2, first + 2)
            draw_pair(0.95, 1.4, first, first + 1)
            margin = high * 2.05
        else:
            draw_pair(0.95, 0.5, first, first + 1)
            margin = high * 1.05
        words = box.adjusted(margin, 0, -margin, 0)
        wide = self._extent(self.theme.heading, 1e5, high * 0.62, "theme", 0).width()
        size = high * 0.62 * min(1, 0.97 * words.width() / wide)
        self.text(words, self.theme.heading, size, "theme", self.accent, CENTRE)

    def turn_about(self, centre: QPointF) -> None:
        """Draw upside down from here on, or the right way up again."""
        self.painter.translate(centre * _FINE)
        self.painter.rotate(180)
        self.painter.translate(-centre * _FINE)

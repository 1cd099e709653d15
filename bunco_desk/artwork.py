"""The window and the printed sheets share these dice and rotation diagrams."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QImage,
    QImageReader,
    QPainter,
    QPainterPath,
    QPen,
)

if TYPE_CHECKING:
    from bunco_desk.domain.model.rules import Rules

_PIPS = {
    1: [(0, 0)],
    2: [(-1, -1), (1, 1)],
    3: [(-1, -1), (0, 0), (1, 1)],
    4: [(-1, -1), (1, -1), (-1, 1), (1, 1)],
    5: [(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)],
    6: [(-1, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (1, 1)],
}
# How far an arc is set in and how high it rises, by how many tables it moves.
# A long arc leaves from the outer corners, clear of the short ones beneath it.
_ARCS = {0: (-0.7, 1.9), 1: (0.9, 1.9), 2: (-0.9, 3.2)}


def draw_die(
    painter: QPainter, box: QRectF, face: int | None, body: str, pips: str, edge: str | None = None
) -> None:
    """Draw a die in `box`. A `face` of `None` is a die not yet rolled."""
    size = box.width()
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(edge or body), max(1.0, size / 28)))
    painter.setBrush(QColor(body))
    painter.drawRoundedRect(box, size * 0.22, size * 0.22)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(pips))
    for x, y in _PIPS.get(face or 0, []):
        painter.drawEllipse(box.center() + QPointF(x, y) * size * 0.25, size * 0.095, size * 0.095)
    painter.restore()


def draw_rotation(
    painter: QPainter, box: QRectF, rules: "Rules", ink: str, winners: str, losers: str
) -> None:
    """Draw three tables, with the winners' moves as solid arcs above, the losers' dashed below."""
    from bunco_desk.domain.game.rotation import destination

    unit = box.height() / 8
    centres = [box.left() + box.width() * (2 * table + 1) / 6 for table in range(3)]
    middle = box.center().y()
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for table, x in enumerate(centres):
        face = QRectF(x - 2.4 * unit, middle - 1.2 * unit, 4.8 * unit, 2.4 * unit)
        painter.setPen(QPen(QColor(ink), unit / 8))
        painter.drawRoundedRect(face, unit / 2, unit / 2)
        painter.drawText(face, Qt.AlignmentFlag.AlignCenter, str(table + 1) if table else "Head")
        for won, colour, up in ((True, winners, -1), (False, losers, 1)):
            goal = destination(rules, table, won, len(centres))
            way = 1 if goal > table else -1
            inset, rise = _ARCS[abs(goal - table)]
            edge = middle + up * 1.4 * unit
            start = QPointF(x + way * unit * inset, edge)
            end = QPointF(centres[goal] - way * unit * inset, edge)
            lift = QPointF(0, up * unit * rise)
            arc = QPainterPath(start)
            arc.cubicTo(start + lift, end + lift, end)
            style = Qt.PenStyle.SolidLine if won else Qt.PenStyle.DashLine
            painter.strokePath(arc, QPen(QColor(colour), unit / 5, style))
            painter.fillPath(_arrowhead(end, up, unit), QColor(colour))
    painter.restore()


def _arrowhead(end: QPointF, up: int, unit: float) -> QPainterPath:
    head = QPainterPath(end - QPointF(0, up * unit / 6))
    for side in (-1, 1):
        head.lineTo(end + QPointF(side * unit * 0.45, up * unit * 0.6))
    return head


def grey_pixels(content: bytes, most: int) -> tuple[tuple[int, int], bytes]:
    """Return the size and the grey pixels of a picture of a kind that only the system can read.

    The pixels are empty if it cannot be read, or has more than `most` of them.
    """
    buffer = QBuffer()
    buffer.setData(content)
    reader = QImageReader(buffer)
    size = max(0, reader.size().width()), max(0, reader.size().height())
    if size[0] * size[1] > most or (image := reader.read()).isNull():
        return size, b""
    image = image.convertToFormat(QImage.Format.Format_Grayscale8)
    return (image.width(), image.height()), bytes(image.constBits())

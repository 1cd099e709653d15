"""These functions say where things go on a page, and draw its heading."""

from PySide6.QtCore import QPointF, QRectF

from bunco_desk.printing.canvas import CENTRE, QUIET, Canvas
from bunco_desk.printing.catalogue import PAPERS
from bunco_desk.printing.stationery import Stationery

MARGIN, HEADING, FOOT = 40, 112, 22
PLAIN_HEADING = 66  # with a subtitle of two lines
_SUBTITLE_LINE = 15
_RIM = 17


def whole_page(stationery: Stationery) -> QRectF:
    return QRectF(0, 0, *PAPERS[stationery.paper])


def body_of(stationery: Stationery) -> QRectF:
    """Return the part of a page that is below its heading."""
    return whole_page(stationery).adjusted(MARGIN, MARGIN + HEADING, -MARGIN, -MARGIN)


def page_edge(stationery: Stationery) -> QRectF:
    """Return the part of a page that a home printer reaches."""
    return whole_page(stationery).adjusted(_RIM, _RIM, -_RIM, -_RIM)


def heading(canvas: Canvas, stationery: Stationery, title: str, subtitle: str = "") -> QRectF:
    """Draw the theme's border and banner with the title, and return the body below them."""
    body = body_of(stationery)
    left, width = body.left(), body.width()
    canvas.frame(page_edge(stationery))
    canvas.banner(QRectF(left + 12, MARGIN - 2, width - 24, 48))
    canvas.trim(QPointF(left, MARGIN + 54), width)
    canvas.text(QRectF(left, MARGIN + 62, width, 26), title, 20, "title", align=CENTRE)
    subtitle = subtitle or stationery.occasion
    canvas.text(QRectF(left, MARGIN + 88, width, 18), subtitle, 12, colour=QUIET, align=CENTRE)
    return body


def plain_body(stationery: Stationery, subtitle: str) -> QRectF:
    """Return the part of a page that is below a plain heading with this subtitle."""
    more_lines = max(0, len(subtitle.splitlines()) - 2)
    return body_of(stationery).adjusted(
        0, PLAIN_HEADING + more_lines * _SUBTITLE_LINE - HEADING, 0, 0
    )


def plain_heading(canvas: Canvas, stationery: Stationery, title: str, subtitle: str) -> None:
    """Draw the heading of a sheet that an auditor reads. It is the same in every theme."""
    body = body_of(stationery)
    canvas.text(QRectF(body.left(), MARGIN, body.width(), 26), title, 20, "bold")
    for number, line in enumerate(subtitle.splitlines()):
        box = QRectF(
            body.left(), MARGIN + 27 + _SUBTITLE_LINE * number, body.width(), _SUBTITLE_LINE
        )
        canvas.text(box, line, 11, colour=QUIET)

"""These functions say where things go on a page, and draw its heading."""

from PySide6.QtCore import QPointF, QRectF

from bunco_desk.printing.canvas import CENTRE, LARGE_TYPE, QUIET, RIGHT, Canvas, text_height
from bunco_desk.printing.catalogue import PAPERS
from bunco_desk.printing.stationery import Stationery

MARGIN, HEADING, FOOT = 40, 112, 22
PLAIN_HEADING = 66  # with a subtitle of two lines
_SUBTITLE_LINE = 15
_RIM = 17
_SLIM_TOP, _SLIM_TITLE = 36, 27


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


def draw_notice(stationery: Stationery, title: str, text: str, canvas: Canvas) -> None:
    """Draw the page that a preview shows in place of a sheet that cannot be printed yet."""
    box = heading(canvas, stationery, title).adjusted(30, 0, -30, -300)
    canvas.paragraph(box, text, 18, colour=QUIET, align=CENTRE)


def slim_body(stationery: Stationery, subtitle: str, large_print: bool = False) -> QRectF:
    """Return the part of a page that is below a slim heading with this subtitle."""
    body = body_of(stationery)
    size = LARGE_TYPE if large_print else 11
    body.setTop(_SLIM_TOP + _SLIM_TITLE + text_height(subtitle, body.width(), size) + 5)
    return body


def slim_heading(canvas: Canvas, stationery: Stationery, title: str, subtitle: str) -> None:
    """Draw the theme's border, with its heading and the title on one line, to save room."""
    body = slim_body(stationery, subtitle, canvas.least_size > 0)
    canvas.frame(page_edge(stationery))
    band = QRectF(body.left(), _SLIM_TOP, body.width(), _SLIM_TITLE)
    for ornament, x in enumerate((band.left() + 18, band.right() - 18)):
        canvas.ornament(QPointF(x, band.center().y()), 24, ornament)
    half = band.width() / 2
    canvas.text(band.adjusted(38, 0, -half, 0), canvas.theme.heading, 19, "theme", canvas.accent)
    canvas.text(band.adjusted(half, 0, -38, 0), title, 20, "title", align=RIGHT)
    below = QRectF(band.bottomLeft(), body.topRight()).adjusted(0, 0, 0, -4)
    canvas.paragraph(below, subtitle, 11, colour=QUIET, align=CENTRE)


def cut_cards(canvas: Canvas, stationery: Stationery, across: int, down: int) -> list[QRectF]:
    """Draw the lines to cut along, and return each card's box, in the order of reading.

    Once cut, a card has the same white margin on all four sides.
    """
    page = whole_page(stationery)
    wide, high = page.width() / across, page.height() / down
    for x in (wide * column for column in range(1, across)):
        canvas.line(QPointF(x, 0), QPointF(x, page.bottom()), dashed=True)
    for y in (high * row for row in range(1, down)):
        canvas.line(QPointF(0, y), QPointF(page.right(), y), dashed=True)
    return [
        QRectF(column * wide, row * high, wide, high).adjusted(_RIM, _RIM, -_RIM, -_RIM)
        for row in range(down)
        for column in range(across)
    ]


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

"""What all sheets share: the heading, and tables that run over as many pages as they need."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from PySide6.QtCore import QPointF, QRectF, Qt

from bunco_desk.printing.canvas import CENTRE, INK, LEFT, LINE, QUIET, RIGHT, Canvas
from bunco_desk.printing.catalogue import PAPERS
from bunco_desk.printing.job import Job

Page: TypeAlias = Callable[[Canvas], None]
TICK_BOX, TICKED = "\0", "\1"  # cells that are drawn rather than written
MARGIN, HEADING, FOOT = 40, 112, 22
_PLAIN_HEADING, _SIGNATURE, _PLAIN_WASH = 66, 40, "#EEEEEE"
_RIM = 17
_KEPT_WHOLE = 12  # a table of so many rows is not split just above the signatures


def body_of(job: Job) -> QRectF:
    """The part of a page that is below its heading."""
    return QRectF(0, 0, *PAPERS[job.paper]).adjusted(MARGIN, MARGIN + HEADING, -MARGIN, -MARGIN)


def page_edge(job: Job) -> QRectF:
    """As far out as a home printer reaches."""
    return QRectF(0, 0, *PAPERS[job.paper]).adjusted(_RIM, _RIM, -_RIM, -_RIM)


def heading(canvas: Canvas, job: Job, title: str, subtitle: str = "") -> QRectF:
    body = body_of(job)
    left, width = body.left(), body.width()
    canvas.frame(page_edge(job))
    canvas.banner(QRectF(left + 12, MARGIN - 2, width - 24, 48))
    canvas.trim(QPointF(left, MARGIN + 54), width)
    canvas.text(QRectF(left, MARGIN + 62, width, 26), title, 20, "title", align=CENTRE)
    canvas.text(
        QRectF(left, MARGIN + 88, width, 18),
        subtitle or job.occasion,
        12,
        colour=QUIET,
        align=CENTRE,
    )
    return body


def plain_heading(canvas: Canvas, job: Job, title: str, subtitle: str) -> None:
    """For what an auditor reads. It is the same in every theme."""
    body = body_of(job)
    canvas.text(QRectF(body.left(), MARGIN, body.width(), 26), title, 20, "bold")
    for number, line in enumerate(subtitle.splitlines()):
        box = QRectF(body.left(), MARGIN + 27 + 15 * number, body.width(), 15)
        canvas.text(box, line, 11, colour=QUIET)


@dataclass(frozen=True, slots=True)
class Column:
    title: str
    share: float
    align: Qt.AlignmentFlag = LEFT


def number(title: str, share: float = 1) -> Column:
    return Column(title, share, RIGHT)


@dataclass(frozen=True, slots=True)
class Row:
    cells: Sequence[object]
    strong: bool = False
    quiet: bool = False


@dataclass(frozen=True, slots=True)
class Table:
    columns: Sequence[Column]
    rows: Sequence[Row]
    height: float = 25
    ruled: bool = False  # lines between the columns too, for writing in


def draw_table(
    canvas: Canvas, box: QRectF, table: Table, rows: Sequence[Row], plain: bool = False
) -> None:
    accent = INK if plain else canvas.accent
    wash = _PLAIN_WASH if plain and canvas.wash else canvas.wash
    unit, high = box.width() / sum(column.share for column in table.columns), table.height
    header = Row([column.title for column in table.columns], strong=True)
    for index, row in enumerate([header, *rows]):
        line = QRectF(box.left(), box.top() + index * high, box.width(), high)
        if not index:
            canvas.box(line, wash, None)
        canvas.line(line.bottomLeft(), line.bottomRight(), LINE if index else accent)
        left = line.left()
        for column, value in zip(table.columns, row.cells, strict=False):
            cell = QRectF(left, line.top(), column.share * unit, high)
            if table.ruled and left > line.left():
                canvas.line(cell.topLeft(), cell.bottomLeft())
            left = cell.right()
            if value in (TICK_BOX, TICKED):
                canvas.box(
                    QRectF(cell.center() - QPointF(7, 7), cell.center() + QPointF(7, 7)), radius=2
                )
                canvas.text(cell, "✓" * (value == TICKED), 12, "bold", align=CENTRE)
            elif value is not None:
                colour = accent if not index else QUIET if row.quiet else INK
                canvas.text(
                    cell.adjusted(5, 1, -5, -1),
                    str(value),
                    11.5 if plain else 12.5,
                    "bold" if row.strong else "body",
                    colour,
                    column.align,
                )


def table_pages(
    job: Job,
    title: str,
    tables: Sequence[Table],
    subtitle: str = "",
    signers: Sequence[tuple[str, str]] = (),
) -> list[Page]:
    """Each table's header is repeated on every page that it reaches.

    With `signers`, each a role and perhaps a name, the sheet is plain and ends in lines to sign.
    """
    plain = bool(signers)
    body = body_of(job).adjusted(0, (_PLAIN_HEADING - HEADING) * plain, 0, -FOOT)
    pages: list[list[tuple[float, Table, Sequence[Row]]]] = [[]]
    top = body.top()
    for table in tables:
        rows = table.rows
        while rows:
            room = int((body.bottom() - top) / table.height + 0.001) - 1
            if plain and table is tables[-1]:
                room = _before_signing(room, len(rows), _SIGNATURE * len(signers) / table.height)
                room *= rows is not table.rows or len(rows) <= room or len(rows) > _KEPT_WHOLE
            if room < min(2, len(rows)):
                pages.append([])
                top = body.top()
                continue
            pages[-1].append((top, table, rows[:room]))
            top += (len(rows[:room]) + 1) * table.height + 18
            rows = rows[room:]

    def draw(index: int, canvas: Canvas) -> None:
        (plain_heading if plain else heading)(canvas, job, title, subtitle)
        for at, table, rows in pages[index]:
            draw_table(canvas, QRectF(body.left(), at, body.width(), 0), table, rows, plain)
        for line, signer in enumerate(signers if index == len(pages) - 1 else ()):
            _line_to_sign(
                canvas, QRectF(body.left(), top + line * _SIGNATURE, body.width(), 22), *signer
            )
        if len(pages) > 1:
            foot = QRectF(body.left(), body.bottom() + 4, body.width(), FOOT)
            canvas.text(foot, f"Page {index + 1} of {len(pages)}", 11, colour=QUIET, align=CENTRE)

    return [partial(draw, index) for index in range(len(pages))]


def _before_signing(room: int, left: int, signatures: float) -> int:
    """How many of the rows that are left go on this page, so that signatures are never alone."""
    return left - 2 if left <= room < left + signatures else room


def _line_to_sign(canvas: Canvas, box: QRectF, role: str, name: str) -> None:
    part = box.width() / 20
    canvas.blank(box.adjusted(0, 0, -11.3 * part, 0), role, name, 11.5)
    canvas.blank(box.adjusted(9 * part, 0, -4.3 * part, 0), "Signed")
    canvas.blank(box.adjusted(16 * part, 0, 0, 0), "Date")


def rows_that_fit(job: Job, height: float) -> int:
    return int((body_of(job).height() - FOOT) / height) - 1

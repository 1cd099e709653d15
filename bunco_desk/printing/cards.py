"""Score cards and ghost cards: four to a page, with lines to cut along."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF

from bunco_desk.printing.canvas import CENTRE, QUIET, Canvas
from bunco_desk.printing.catalogue import PAPERS
from bunco_desk.printing.job import Job
from bunco_desk.printing.pages import Page
from bunco_desk.printing.rules_text import ghost_rule

_A_PAGE, _EDGE, _GUTTER = 4, 33, 21
Card = Callable[[Canvas, QRectF, str], None]


def _four_up(job: Job, names: Sequence[str], card: Card) -> list[Page]:
    page = QRectF(0, 0, *PAPERS[job.paper])
    middle = page.center()
    wide, high = middle.x() - _EDGE - _GUTTER, middle.y() - _EDGE - _GUTTER

    def draw(first: int, canvas: Canvas) -> None:
        canvas.line(QPointF(middle.x(), 0), QPointF(middle.x(), page.bottom()), dashed=True)
        canvas.line(QPointF(0, middle.y()), QPointF(page.right(), middle.y()), dashed=True)
        for n, name in enumerate([*names[first : first + _A_PAGE], *[""] * _A_PAGE][:_A_PAGE]):
            left, top = (
                (middle.x() + _GUTTER if n % 2 else _EDGE),
                (middle.y() + _GUTTER if n // 2 else _EDGE),
            )
            canvas.frame(QRectF(left, top, wide, high).adjusted(-16, -16, 16, 16), 0.7)
            canvas.banner(QRectF(left + 4, top, wide - 8, 34), n)
            canvas.trim(QPointF(left, top + 41), wide, 4)
            canvas.text(
                QRectF(left, top + 46, wide, 16), job.occasion, 10, colour=QUIET, align=CENTRE
            )
            card(canvas, QRectF(left, top + 64, wide, high - 64), name)

    return [partial(draw, first) for first in range(0, max(1, len(names)), _A_PAGE)]


def score_cards(job: Job) -> list[Page]:
    """Sets by rounds, as on the screen where they are typed in."""
    rules = job.rules
    totals = ["Wins", "Losses", "Buncos", "Babies"][: 3 + rules.has_babies]

    def card(canvas: Canvas, box: QRectF, name: str) -> None:
        left, wide = box.left(), box.width()
        canvas.blank(QRectF(left, box.top(), wide, 28), "Name", name, 15)
        marks = totals[2:]
        grid = QRectF(
            left + 40, box.top() + 60, wide - 40, box.height() - 60 - 52 - 23 * len(marks)
        )
        each, high = grid.width() / len(rules.targets), min(44, grid.height() / rules.sets)
        canvas.text(QRectF(left, grid.top() - 24, 38, 22), "W/L", 11, colour=QUIET)
        for column, face in enumerate(rules.targets):
            canvas.die(QPointF(grid.left() + (column + 0.5) * each, grid.top() - 13), 19, face)
        for row in range(rules.sets):
            canvas.text(
                QRectF(left, grid.top() + row * high, 38, high), f"Set {row + 1}", 12, "bold"
            )
            for column in range(len(rules.targets)):
                canvas.box(QRectF(grid.left() + column * each, grid.top() + row * high, each, high))
        for n, mark in enumerate(marks):
            canvas.blank(QRectF(left, grid.bottom() + 2 + n * 23, wide, 21), mark)
        each = wide / len(totals)
        for n, total in enumerate(totals):
            cell = QRectF(left + n * each, box.bottom() - 44, each, 44)
            canvas.box(cell.adjusted(0, 0, 0, -28), canvas.wash, None)
            canvas.box(cell, None, canvas.accent, width=1)
            canvas.text(cell.adjusted(0, 0, 0, -28), total, 11, "bold", canvas.accent, CENTRE)

    names = [job.name(person) for person in job.players] if job.named_cards else []
    return _four_up(job, names + [""] * (job.headcount - len(names)), card)


def ghost_cards(job: Job) -> list[Page]:
    def card(canvas: Canvas, box: QRectF, name: str) -> None:
        left, top, wide = box.left(), box.top(), box.width()
        canvas.text(QRectF(left, top + 8, wide, 80), "Ghost", 58, "title", canvas.accent, CENTRE)
        canvas.blank(QRectF(left, top + 100, wide, 32), "Her name", name, 18)
        words = f"{ghost_rule(job.rules)} When her side moves, her partner takes this card along."
        canvas.text(QRectF(left, top + 148, wide, box.height() - 160), words, 14, align=CENTRE)

    return _four_up(job, job.night.ghosts if job.night else (), card)

"""During the draw, the big screen shows one basket and its winner, and at the end all of them."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF

from bunco_desk.domain.fundraiser.raffle import BasketLine, basket_lines, basket_name, draw_words
from bunco_desk.printing.canvas import CENTRE, INK, PAPER, QUIET, RIGHT, Canvas
from bunco_desk.ui.room.show import Show

_WINNERS_A_PAGE = 6


def draw_raffle(canvas: Canvas, show: Show, page: int) -> None:
    lines = basket_lines(show.night)
    if line := next((line for line in lines if line.basket.key == show.basket), None):
        _draw_basket(canvas, show, line)
    else:
        _draw_winners(canvas, show, lines, page)


def _draw_heading(canvas: Canvas, title: str) -> None:
    canvas.ornament(QPointF(76, 62), 84, 0)
    canvas.ornament(QPointF(884, 62), 84, 1)
    canvas.text(QRectF(130, 12, 700, 100), title, 54, "title", canvas.accent, CENTRE)
    canvas.trim(QPointF(40, 124), 880, 9)


def _draw_basket(canvas: Canvas, show: Show, line: BasketLine) -> None:
    basket, winner = line.basket, line.winner
    _draw_heading(canvas, basket_name(basket))
    if basket.donor:
        canvas.text(QRectF(40, 142, 880, 46), f"Given by {basket.donor}", 32, align=CENTRE)
    canvas.box(QRectF(40, 200, 880, 250), PAPER, None, 18)
    middle = QRectF(60, 212, 840, 170)
    if winner is None:
        words = "Drawing again…" if line.passed else "And the winner is…"
        canvas.text(middle.translated(0, 28), words, 64, "title", QUIET, CENTRE)
        return
    name = show.desk.name(winner.person) if winner.person else winner.name
    if name:
        canvas.text(middle, name, 84, "title", INK, CENTRE)
    else:
        canvas.text(middle, winner.ticket, 140, "bold", INK, CENTRE)
    if line.is_claimed:
        below = "Congratulations!"
    else:
        below = "Come and claim it!" if name else "Who has this ticket?"
    canvas.text(QRectF(60, 384, 840, 54), below, 36, "bold", canvas.accent, CENTRE)


def _draw_winners(canvas: Canvas, show: Show, lines: Sequence[BasketLine], page: int) -> None:
    _draw_heading(canvas, "The raffle's winners")
    first = page % (math.ceil(len(lines) / _WINNERS_A_PAGE) or 1) * _WINNERS_A_PAGE
    for place, line in enumerate(lines[first : first + _WINNERS_A_PAGE]):
        box = QRectF(40, 146 + place * 53, 880, 48)
        canvas.box(box, PAPER, None, 10)
        canvas.text(box.adjusted(14, 0, -520, 0), line.basket.title, 28, "title", canvas.accent)
        if winner := line.winner:
            who = draw_words(winner, show.desk.name(winner.person) if winner.person else "")
            canvas.text(box.adjusted(374, 0, -140, 0), who, 28, "bold")
        if not line.is_claimed:
            canvas.text(box.adjusted(744, 0, -14, 0), line.state, 24, colour=QUIET, align=RIGHT)

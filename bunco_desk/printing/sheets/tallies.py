"""Each table gets a tally, on which to keep the score of its rounds."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from PySide6.QtCore import QPointF, QRectF

from bunco_desk.domain.basics.words import table_name
from bunco_desk.printing.canvas import CENTRE, INK, Canvas
from bunco_desk.printing.document import Page
from bunco_desk.printing.gathering import LargeGatheringDocument
from bunco_desk.printing.large_print import in_large_print
from bunco_desk.printing.layout import slim_body, slim_heading
from bunco_desk.printing.stationery import Stationery
from bunco_desk.printing.tables import Column

_ROUNDS_A_PAGE = 24  # or half as many, in large print or without partners
_TALLEST_ROW, _BETWEEN_SETS = 72, 6  # in points


class TableTallies(LargeGatheringDocument):
    """A tally has a block for each set, and its rounds in the order that they are typed in."""

    def pages(self, stationery: Stationery) -> list[Page]:
        rules, room = self.gathering.rules, self.gathering.room
        rounds = _ROUNDS_A_PAGE if room.partners and not self.large_print else _ROUNDS_A_PAGE // 2
        most_sets = rounds // max(4, len(rules.targets))
        sets_a_page = ceil(rules.sets / ceil(rules.sets / most_sets))
        pages: list[Page] = [
            partial(self._draw, stationery, table, first, sets_a_page)
            for table in range(len(room.sizes))
            for first in range(0, rules.sets, sets_a_page)
        ]
        return in_large_print(pages) if self.large_print else pages

    def _draw(
        self, stationery: Stationery, table: int, first: int, sets: int, canvas: Canvas
    ) -> None:
        rules, room = self.gathering.rules, self.gathering.room
        circle = "Circle the winning score." if room.partners else "Circle the winners."
        subtitle = stationery.occasion + ("\n" if self.large_print else " · ") + circle
        slim_heading(canvas, stationery, f"{table_name(table)} tally", subtitle)
        body = slim_body(stationery, subtitle, self.large_print)
        step = (body.height() + _BETWEEN_SETS + 4) / sets
        step = min(step, _TALLEST_ROW * (len(rules.targets) + 0.5))
        for place, index in enumerate(range(first, min(first + sets, rules.sets))):
            box = QRectF(body.left(), body.top() + place * step, body.width(), step - _BETWEEN_SETS)
            self._draw_set(canvas, box, index, self._scorers(room.sizes[table]))

    def _scorers(self, seats: int) -> list[Sequence[Column]]:
        """Return the columns of each team, or without partners, of each seat."""
        if not self.gathering.room.partners:
            return [[Column(f"Seat {seat}", 1)] for seat in range(1, seats + 1)]
        names, marks, points = (80, 110, 48) if self.large_print else (62, 154, 30)
        return [
            [Column(f"Team {team}", names), Column("Tally marks", marks), Column("Total", points)]
            for team in (1, 2)
        ]

    def _draw_set(
        self, canvas: Canvas, box: QRectF, index: int, scorers: Sequence[Sequence[Column]]
    ) -> None:
        head, rounds_wide = (24, 54) if self.large_print else (15, 40)
        targets = self.gathering.rules.targets
        high = (box.height() - head) / len(targets)
        canvas.box(QRectF(box.left(), box.top(), box.width(), head), canvas.wash, None)
        name = QRectF(box.left(), box.top(), rounds_wide, head)
        canvas.text(name, f"Set {index + 1}", 11, "bold", canvas.accent, CENTRE)
        for row, face in enumerate(targets):
            line = QRectF(box.left(), box.top() + head + row * high, box.width(), high)
            canvas.line(line.topLeft(), line.topRight())
            number = QRectF(line.left(), line.top(), rounds_wide * 0.5, high)
            canvas.text(number, str(index * len(targets) + row + 1), 11, align=CENTRE)
            middle = QPointF(line.left() + rounds_wide * 0.72, line.center().y())
            canvas.die(middle, rounds_wide * 0.4, face)
        wide = (box.width() - rounds_wide) / len(scorers)
        for place, columns in enumerate(scorers):
            part = QRectF(box.left() + rounds_wide + place * wide, box.top(), wide, box.height())
            _draw_scorer(canvas, part, columns, head)
        canvas.box(box, None, canvas.accent, width=1.3)


def _draw_scorer(canvas: Canvas, box: QRectF, columns: Sequence[Column], head: float) -> None:
    left, unit = box.left(), box.width() / sum(column.share for column in columns)
    for column in columns:
        cell = QRectF(left, box.top(), column.share * unit, head)
        canvas.line(cell.topLeft(), QPointF(left, box.bottom()))
        canvas.text(cell, column.title, 10, "bold", INK, CENTRE)
        left = cell.right()
    canvas.box(box, None, canvas.accent, width=1.3)

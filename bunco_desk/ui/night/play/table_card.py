"""How one table is drawn: a side to a column, partners one above the other."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from bunco_desk.domain.table import EMPTY, Mark, Table, is_ghost
from bunco_desk.domain.words import table_name
from bunco_desk.ui.kit.look import font, look, px
from bunco_desk.ui.kit.paint import CENTRE, RIGHT, draw_box, draw_icon, draw_text, text_width
from bunco_desk.ui.kit.tiles import Zone
from bunco_desk.ui.night.play.entry import TableEntry
from bunco_desk.ui.night.play.keys import MARK_KEYS

MARK_ICONS: dict[Mark, str] = {"buncos": "star", "babies": "baby"}
_TITLE, _BUTTON, _PAD = 40, 42, 8


def card_height(table: Table, seat_height: int) -> int:
    lines = -(-len(table.seats) // 2)
    return px(_TITLE + lines * seat_height + _PAD + (_BUTTON + 4 if len(table.sides) == 2 else 0))


class TableCard:
    def __init__(self, entry: TableEntry, number: int, box: QRect) -> None:
        self.entry, self.number, self.box = entry, number, box
        self.table = entry.tables[number]
        self.is_current = number == entry.number
        self.marks = [m for m in MARK_ICONS if m == "buncos" or entry.night.rules.has_babies]
        self.zones: dict[Zone, QRect] = {}
        self._lay_out()

    def _lay_out(self) -> None:
        box, pad, seats = self.box, px(_PAD), self.table.seats
        self.zones["menu", 0] = QRect(box.right() - px(44), box.top() + px(3), px(40), px(36))
        width = (box.width() - 2 * pad - px(6)) // 2
        lefts = (box.left() + pad, box.right() - pad - width + 1)
        top, bottom = box.top() + px(_TITLE), box.bottom() - pad
        if len(self.table.sides) == 2:
            bottom -= px(_BUTTON)
            for side, left in enumerate(lefts):
                self.zones["win", side] = QRect(left, bottom + 1, width, px(_BUTTON))
            bottom -= px(4)
        height = (bottom - top) // -(-len(seats) // 2)
        self.cells = [
            QRect(lefts[place % 2], top + place // 2 * height, width, height)
            for place in range(len(seats))
        ]
        for place, cell in enumerate(self.cells):
            if seats[place] != EMPTY:
                tall, wide = min(px(40), height // 2), width // len(self.marks)
                for n, mark in enumerate(self.marks):
                    self.zones[mark, place] = QRect(
                        cell.left() + n * wide, cell.bottom() - tall, wide, tall
                    )
            self.zones["seat", place] = cell
        self.zones["table", 0] = box

    def paint(self, painter: QPainter, over: Zone | None, focused: bool) -> None:
        c, box = look.colours, self.box
        edge = (c.accent_ink if focused else c.edge) if self.is_current else c.line
        draw_box(painter, box, c.card, edge, 12, 3 if self.is_current else 1)
        self._paint_title(painter, over)
        for number, side in enumerate(self.table.sides):
            if EMPTY not in self.table.seats:
                area = self.cells[number].united(
                    self.zones.get(("win", number), self.cells[number])
                )
                draw_box(painter, area.adjusted(0, 0, 0, -3), c.good_wash if side.won else c.page)
        for place in range(len(self.cells)):
            self._paint_seat(painter, place, over)
        if len(self.table.sides) == 2 and EMPTY not in self.table.seats:
            for side_no in (0, 1):
                self._paint_button(painter, side_no, over == ("win", side_no))

    def _paint_title(self, painter: QPainter, over: Zone | None) -> None:
        c, menu = look.colours, self.zones["menu", 0]
        line = QRect(self.box.left() + px(14), menu.top(), self.box.width() - px(58), menu.height())
        if self.table.rolls:
            draw_text(
                painter, line, "by rolls" if self.table.decided else "rolling", c.quiet, align=RIGHT
            )
        if self.number == 0:
            draw_icon(
                painter,
                QRect(line.left(), line.top(), px(20), line.height()),
                "bell",
                c.accent_ink,
                18,
            )
            line.adjust(px(26), 0, 0, 0)
        draw_text(
            painter,
            line,
            table_name(self.number),
            c.accent_ink if self.is_current else c.quiet,
            font(bold=True),
        )
        if over == ("menu", 0):
            draw_box(painter, menu, c.hover)
        draw_icon(painter, menu, "ellipsis", c.quiet)

    def _paint_seat(self, painter: QPainter, place: int, over: Zone | None) -> None:
        c, entry, cell, seat = look.colours, self.entry, self.cells[place], self.table.seats[place]
        if seat == EMPTY:
            self._paint_empty(painter, place)
            return
        name_box = cell.adjusted(0, px(2), 0, -self.zones["buncos", place].height())
        picked = (self.number, place) in entry.picked
        if picked or over == ("seat", place):
            draw_box(
                painter,
                name_box,
                c.accent_wash if picked else c.hover,
                c.accent_ink if picked else None,
            )
        name, side = entry.seat_name(seat), self.table.side_of(seat)
        if len(self.table.sides) > 2:
            score = self._points(side)
            name = (
                ("✓ " if self.table.sides[side].won else "") + name + (f" {score}" if score else "")
            )
        large = font(20, bold=True)
        face = large if text_width(name, large) < name_box.width() else font(bold=True)
        draw_text(painter, name_box, name, c.quiet if is_ghost(seat) else c.ink, face, CENTRE)
        for mark in self.marks:
            zone, rolled = self.zones[mark, place], self.table.marks(mark).count(seat)
            if over == (mark, place) or rolled:
                draw_box(
                    painter,
                    zone.adjusted(px(3), px(2), -px(3), -px(2)),
                    c.accent_wash if rolled else c.hover,
                )
            text = str(rolled or (MARK_KEYS[mark][place] if self.is_current else ""))
            shift = px(9) if text else 0
            colour = c.accent_ink if rolled else c.quiet if self.is_current else c.edge
            draw_icon(painter, zone.translated(-shift, 0), MARK_ICONS[mark], colour)
            draw_text(
                painter, zone.translated(px(12), 0), text, colour, font(bold=rolled > 0), CENTRE
            )

    def _paint_empty(self, painter: QPainter, place: int) -> None:
        c, entry, cell = look.colours, self.entry, self.cells[place].adjusted(0, px(3), 0, -px(3))
        is_next = self.is_current and place == self.table.seats.index(EMPTY)
        draw_box(
            painter, cell, c.page, c.accent_ink if is_next else c.line, width=2 if is_next else 1
        )
        match = entry.candidate() if is_next else None
        typed = entry.typed if is_next else ""
        text = (
            entry.seat_name(match)
            if match is not None
            else f"{typed}?"
            if typed
            else f"Seat {place + 1}"
        )
        colour = c.accent_ink if match is not None or typed else c.quiet
        draw_text(painter, cell, text, colour, font(bold=match is not None), CENTRE)

    def _points(self, side: int) -> str:
        entry = self.entry
        if self.is_current and entry.night.keeps_points and (entry.typed or entry.points):
            typed = [*map(str, entry.points), f"{entry.typed}_"]
            return typed[side] if side < len(typed) else ""
        points = self.table.sides[side].points
        return "" if points is None else str(points)

    def _paint_button(self, painter: QPainter, side: int, hovered: bool) -> None:
        c, zone, won = look.colours, self.zones["win", side], self.table.sides[side].won
        points = self._points(side)
        if won is None:
            live = self.is_current and not points
            fill = (
                (c.accent_hover if hovered else c.accent)
                if live
                else c.hover
                if hovered
                else c.card
            )
            draw_box(painter, zone, fill, None if live else c.edge)
            text = points or (("← Won", "Won →")[side] if self.is_current else "Won")
            draw_text(painter, zone, text, "#FFFFFF" if live else c.ink, font(bold=True), CENTRE)
            return
        if hovered and not won:
            draw_box(painter, zone, c.hover, c.edge)
        text = " ".join(filter(None, ("✓ Won" if won else "Lost", points)))
        draw_text(painter, zone, text, c.good if won else c.quiet, font(bold=won), CENTRE)

"""A tile for each person at the door."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.ui.kit.controls import ENTER_KEYS
from bunco_desk.ui.kit.look import BODY, font, look, px
from bunco_desk.ui.kit.paint import CENTRE, draw_box, draw_icon, draw_name, draw_text, name_width
from bunco_desk.ui.kit.stamps import Painter
from bunco_desk.ui.kit.tiles import Tiles, Zone

_ROOMY, _TIGHT = 104, 92
_NARROWEST, _WIDEST, _BESIDE_NAME = 236, 420, 96


@dataclass(frozen=True, slots=True)
class Arrival:
    person: PersonId
    name: str
    note: str
    here: bool
    paid: bool
    money: str  # what the money button says; empty when there is nothing to pay
    how: str = ""  # how she paid


class DoorTiles(Tiles):
    toggled_here = Signal(int)
    toggled_paid = Signal(int)
    wants_menu = Signal(int, QPoint)
    typed = Signal(str)
    least_width = _NARROWEST

    def __init__(self, arrival: Callable[[PersonId], Arrival]) -> None:
        super().__init__("Who's here?")
        self._arrival = cache(arrival)
        self.people: list[PersonId] = []
        self.points_at_first = False
        self.setAccessibleDescription("Space for here, Enter for paid, or type a name.")

    def make_room(self, names: list[str]) -> None:
        """For these people, so that the tiles keep their size while she searches."""
        self.room_for = len(names)
        self.least_width = max(_NARROWEST, min(_WIDEST, name_width(names) + _BESIDE_NAME))

    def show_arrivals(self, people: list[PersonId], points_at_first: bool) -> None:
        self.people, self.points_at_first = people, points_at_first
        self._arrival.cache_clear()
        self.set_count(len(people))

    def tile_height(self, lines: int) -> int:
        return px(_ROOMY if lines * px(_ROOMY + 10) < self.height() else _TIGHT)

    def zones(self, number: int, box: QRect) -> dict[Zone, QRect]:
        with self.grown():
            return self._zones(number, box)

    def _zones(self, number: int, box: QRect) -> dict[Zone, QRect]:
        line = QRect(box.left() + px(10), box.bottom() - px(47), box.width() - px(20), px(40))
        zones = {("menu", 0): QRect(box.right() - px(42), box.top() + px(4), px(40), px(36))}
        if self._arrival(self.people[number]).money:
            zones["paid", 0] = line.adjusted(line.width() - px(104), 0, 0, 0)
        return zones | {("here", 0): box}

    def shows(self, number: int) -> tuple[Arrival, str, bool]:
        """Her, the part under the mouse, and whether the keyboard points at her."""
        over = self.zone_under_mouse(number)
        pointed = number == self.current if self.hasFocus() else self.points_at_first and not number
        return self._arrival(self.people[number]), over[0] if over else "", pointed

    def paint_tile(self, painter: Painter, number: int, box: QRect) -> None:
        smallest = px(BODY)
        with self.grown():
            self._paint(painter, number, box, smallest)

    def _paint(self, painter: Painter, number: int, box: QRect, smallest: int) -> None:
        c, zones = look.colours, self._zones(number, box)
        arrival, over, pointed = self.shows(number)
        fill = c.card if arrival.here else c.hover if over else c.page
        edge = c.ink if pointed else c.accent_ink if arrival.here else c.edge
        draw_box(painter, box, fill, edge, 12, 2 if pointed else 1)
        top = QRect(box.left() + px(12), box.top(), box.width() - px(52), box.height() - px(46))
        tick = QRect(top.left(), top.center().y() - px(12), px(26), px(26))
        draw_box(
            painter,
            tick,
            c.accent if arrival.here else c.card,
            None if arrival.here else c.edge,
            13,
            2,
        )
        if arrival.here:
            draw_icon(painter, tick, "check", "#FFFFFF", 18)
        draw_name(
            painter, top.adjusted(px(34), 0, px(4), 0), arrival.name, c.ink, px(BODY), smallest
        )
        if over == "menu":
            draw_box(painter, zones["menu", 0], c.line)
        draw_icon(painter, zones["menu", 0], "ellipsis", c.quiet)
        pill = zones.get(("paid", 0))
        note = QRect(
            top.left(), box.bottom() - px(47), box.width() - px(130 if pill else 24), px(40)
        )
        draw_text(painter, note, arrival.note or ("Here" if arrival.here else "Not here"), c.quiet)
        if pill:
            ink, wash = (c.good, c.good_wash) if arrival.paid else (c.warn, c.warn_wash)
            if not arrival.here and not arrival.paid:
                ink, wash = c.quiet, c.card
            draw_box(painter, pill, wash, ink if over == "paid" else c.line)
            text = f"✓ {arrival.how or arrival.money}" if arrival.paid else arrival.money
            draw_text(painter, pill, text, ink, font(bold=True), CENTRE)

    def describe(self, number: int) -> str:
        a = self._arrival(self.people[number])
        return ", ".join(
            filter(None, (a.name, "here" if a.here else "not here", a.money, a.how, a.note))
        )

    def zone_parts(self, number: int) -> dict[Zone, tuple[str, bool | None]]:
        her = self._arrival(self.people[number])
        return {
            ("here", 0): (f"{her.name} is here", her.here),
            ("paid", 0): (f"{her.name} has paid", her.paid),
            ("menu", 0): (f"More for {her.name}", None),
        }

    def click(self, number: int, zone: Zone) -> None:
        person = self.people[number]
        if zone[0] == "menu":
            corner = self.zones(number, self.tile_box(number))[zone].bottomLeft()
            self.wants_menu.emit(person, self.viewport().mapToGlobal(corner))
        else:
            (self.toggled_paid if zone[0] == "paid" else self.toggled_here).emit(person)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys = {Qt.Key.Key_Space: "here", Qt.Key.Key_Menu: "menu", Qt.Key.Key_Period: "menu"}
        zone = "paid" if event.key() in ENTER_KEYS else keys.get(Qt.Key(event.key()))
        if zone and self.people:
            self.click(self.current, (zone, 0))
        elif event.text().isalnum():
            self.typed.emit(event.text())
        else:
            super().keyPressEvent(event)

"""Each person at the door is painted as a tile, which can be clicked for here and for paid."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.ui.kit.controls import ENTER_KEYS
from bunco_desk.ui.kit.layout import sized
from bunco_desk.ui.kit.look import BODY, font, look, px
from bunco_desk.ui.kit.paint import (
    CENTRE,
    draw_box,
    draw_icon,
    draw_name,
    draw_text,
    name_width,
    text_width,
)
from bunco_desk.ui.kit.stamps import Painter
from bunco_desk.ui.kit.tiles import Tiles, Zone

_ROOMY_HEIGHT = 104
_TIGHT_HEIGHT = 92
_NARROWEST = 236
_WIDEST = 256  # so that a small laptop has four in a line, however long a name is
_BESIDE_NAME = 96
_AROUND_NAME = 82  # the tick, the menu's dots and the margins
_SMALL_NAME = BODY - 2
_SMALL_NOTE = BODY - 2


@dataclass(frozen=True, slots=True)
class Arrival:
    """An arrival holds all that one person's tile shows."""

    person: PersonId
    name: str
    note: str
    here: bool
    paid: bool
    money: str  # what the money button says; empty when there is nothing to pay
    how: str = ""  # how the player paid
    detail: str = ""  # what tells the person from a namesake


def _paint_frame(
    painter: Painter, box: QRect, is_here: bool, is_hovered: bool, is_pointed_at: bool
) -> None:
    colours = look.colours
    if is_here:
        fill = colours.card
        edge = colours.accent_ink
    else:
        fill = colours.hover if is_hovered else colours.page
        edge = colours.edge
    if is_pointed_at:
        draw_box(painter, box, fill, colours.ink, 12, 2)
    else:
        draw_box(painter, box, fill, edge, 12, 1)


def _paint_tick(painter: Painter, box: QRect, arrival: Arrival) -> None:
    if arrival.here:
        draw_box(painter, box, look.colours.accent, None, 13, 2)
        draw_icon(painter, box, "check", "#FFFFFF", 18)
    else:
        draw_box(painter, box, look.colours.card, look.colours.edge, 13, 2)


def _paint_money(painter: Painter, box: QRect, arrival: Arrival, is_hovered: bool) -> None:
    colours = look.colours
    if arrival.paid:
        ink = colours.good
        wash = colours.good_wash
    elif arrival.here:
        ink = colours.warn
        wash = colours.warn_wash
    else:
        ink = colours.quiet
        wash = colours.card
    draw_box(painter, box, wash, ink if is_hovered else colours.line)
    text = f"✓ {arrival.how or arrival.money}" if arrival.paid else arrival.money
    draw_text(painter, box, text, ink, font(bold=True), CENTRE)


def _paint_note(painter: Painter, box: QRect, note: str) -> None:
    """Paint a note, on two smaller lines if it would be cut on one."""
    ink = look.colours.quiet
    if text_width(note, font()) <= box.width():
        draw_text(painter, box, note, ink)
        return
    face = font(_SMALL_NOTE)
    first, rest = note, ""
    while " " in first and text_width(first, face) > box.width():
        first, _, word = first.rpartition(" ")
        rest = f"{word} {rest}".strip()
    lines = [first, rest] if rest else [first]
    height = box.height() // len(lines)
    for number, line in enumerate(lines):
        place = QRect(box.left(), box.top() + number * height, box.width(), height)
        draw_text(painter, place, line, ink, face)


@lru_cache(maxsize=2048)
def _width_needed(name: str) -> int:
    return name_width([name])


class DoorTiles(Tiles):
    """These tiles show the people at the door, and signal what is clicked or typed on them."""

    toggled_here = Signal(int)
    toggled_paid = Signal(int)
    wants_menu = Signal(int, QPoint)
    typed = Signal(str)
    least_width = _NARROWEST

    def __init__(self, arrival: Callable[[PersonId], Arrival]) -> None:
        super().__init__("Who's here?")
        sized(self, least=(0, _TIGHT_HEIGHT))
        self._arrival = cache(arrival)
        self.people: list[PersonId] = []
        self.points_at_first = False
        self.setAccessibleDescription("Space for here, Enter for paid, or type a name.")

    def make_room(self, names: list[str]) -> None:
        """Size the tiles for these people, so that they keep their size during a search."""
        self.room_for = len(names)
        self.least_width = max(_NARROWEST, min(_WIDEST, name_width(names) + _BESIDE_NAME))

    def show_arrivals(self, people: list[PersonId], points_at_first: bool) -> None:
        self.people = people
        self.points_at_first = points_at_first
        self._arrival.cache_clear()
        self.set_count(len(people))

    def tile_height(self, lines: int) -> int:
        return px(
            _ROOMY_HEIGHT if lines * px(_ROOMY_HEIGHT + 10) < self.height() else _TIGHT_HEIGHT
        )

    def zones(self, number: int, box: QRect) -> dict[Zone, QRect]:
        with self.grown():
            return self._zones(number, box)

    def _zones(self, number: int, box: QRect) -> dict[Zone, QRect]:
        line = QRect(box.left() + px(10), box.bottom() - px(47), box.width() - px(20), px(40))
        arrival = self._arrival(self.people[number])
        dots = QRect(box.right() - px(42), box.top() + px(4), px(40), px(36))
        if px(_width_needed(arrival.name) + _AROUND_NAME) > box.width():  # they give way to it
            dots.moveTopRight(line.topRight() + QPoint(-px(104) if arrival.money else 0, px(2)))
        zones = {("menu", 0): dots}
        if arrival.money:
            zones["paid", 0] = line.adjusted(line.width() - px(104), 0, 0, 0)
        return zones | {("here", 0): box}

    def shows(self, number: int) -> tuple[Arrival, str, bool]:
        """Return the arrival, the part under the mouse, and whether the keyboard points at it."""
        over = self.zone_under_mouse(number)
        if self.hasFocus():
            pointed = number == self.current
        else:
            pointed = self.points_at_first and number == 0
        return self._arrival(self.people[number]), over[0] if over else "", pointed

    def paint_tile(self, painter: Painter, number: int, box: QRect) -> None:
        smallest = px(_SMALL_NAME)
        with self.grown():
            self._paint(painter, number, box, smallest)

    def _paint(self, painter: Painter, number: int, box: QRect, smallest: int) -> None:
        colours = look.colours
        zones = self._zones(number, box)
        arrival, over, pointed = self.shows(number)
        _paint_frame(painter, box, arrival.here, bool(over), pointed)
        top = QRect(box.left() + px(12), box.top(), box.width() - px(52), box.height() - px(46))
        _paint_tick(painter, QRect(top.left(), top.center().y() - px(12), px(26), px(26)), arrival)
        name_box = top.adjusted(px(34), 0, px(4), 0)
        are_dots_below = zones["menu", 0].top() > top.center().y()
        if are_dots_below:
            name_box.setRight(box.right() - px(6))
        if arrival.detail:
            below = name_box.adjusted(0, name_box.height() // 2 + px(3), 0, 0)
            below.setRight(box.right() - px(6))
            draw_text(painter, below, arrival.detail, colours.accent_ink, font(_SMALL_NOTE))
            name_box.setBottom(below.top() + px(2))
        draw_name(painter, name_box, arrival.name, colours.ink, px(BODY), smallest)
        if over == "menu":
            draw_box(painter, zones["menu", 0], colours.line)
        draw_icon(painter, zones["menu", 0], "ellipsis", colours.quiet)
        money_box = zones.get(("paid", 0))
        note_width = box.width() - px(130 if money_box else 24)
        if are_dots_below:
            note_width = zones["menu", 0].left() - top.left()
        note = arrival.note or ("Here" if arrival.here else "Not here")
        _paint_note(painter, QRect(top.left(), box.bottom() - px(47), note_width, px(40)), note)
        if money_box:
            _paint_money(painter, money_box, arrival, is_hovered=over == "paid")

    def describe(self, number: int) -> str:
        arrival = self._arrival(self.people[number])
        presence = "here" if arrival.here else "not here"
        parts = (arrival.name, arrival.detail, presence, arrival.money, arrival.how, arrival.note)
        return ", ".join(filter(None, parts))

    def zone_parts(self, number: int) -> dict[Zone, tuple[str, bool | None]]:
        arrival = self._arrival(self.people[number])
        return {
            ("here", 0): (f"{arrival.name} is here", arrival.here),
            ("paid", 0): (f"{arrival.name} has paid", arrival.paid),
            ("menu", 0): (f"More for {arrival.name}", None),
        }

    def click(self, number: int, zone: Zone) -> None:
        person = self.people[number]
        if zone[0] == "menu":
            corner = self.zones(number, self.tile_box(number))[zone].bottomLeft()
            self.wants_menu.emit(person, self.viewport().mapToGlobal(corner))
        elif zone[0] == "paid":
            self.toggled_paid.emit(person)
        else:
            self.toggled_here.emit(person)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys = {Qt.Key.Key_Space: "here", Qt.Key.Key_Menu: "menu", Qt.Key.Key_Period: "menu"}
        zone = "paid" if event.key() in ENTER_KEYS else keys.get(Qt.Key(event.key()))
        if zone and self.people:
            self.click(self.current, (zone, 0))
        elif event.text().isalnum():
            self.typed.emit(event.text())
        else:
            super().keyPressEvent(event)

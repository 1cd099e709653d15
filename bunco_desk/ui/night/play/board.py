"""The board shows all the tables of a round, each as a card that takes clicks and keys."""

from collections.abc import Callable, Hashable
from functools import partial
from math import ceil

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QKeyEvent

from bunco_desk.domain.basics.words import listed, table_name
from bunco_desk.domain.model.table import EMPTY, MARKS, Mark
from bunco_desk.services.night import tables
from bunco_desk.ui.kit.controls import MenuItem, pop_up
from bunco_desk.ui.kit.key_names import in_native_keys
from bunco_desk.ui.kit.look import BODY, follow_look, px
from bunco_desk.ui.kit.paint import name_width
from bunco_desk.ui.kit.stamps import Painter
from bunco_desk.ui.kit.tiles import Tiles, Zone
from bunco_desk.ui.night.play import keys
from bunco_desk.ui.night.play.entry import TableEntry
from bunco_desk.ui.night.play.table_card import card_height, card_zones, paint_card

_SEAT_HEIGHTS = (132, 116, 100, 88, 76, 64, 56, 48)
_NARROWEST = 232
_WIDEST = 380
_BESIDE_NAMES = 36


class Board(Tiles):
    """The board paints a round's tables, and passes what is done on them to its `TableEntry`."""

    least_width = _NARROWEST
    evens_lines = True

    def __init__(self, entry: TableEntry, score_rolls: Callable[[], object]) -> None:
        super().__init__("Tables")
        self.entry = entry
        self._score_rolls = score_rolls
        self._measured_names: dict[int, str] = {}
        follow_look(self, Board._keep_room, now=False)

    def show_entry(self) -> None:
        if self._measured_names is not self.entry.short:
            self._measured_names = self.entry.short
            needed = 2 * name_width(self._measured_names.values()) + _BESIDE_NAMES
            self.least_width = max(_NARROWEST, min(_WIDEST, needed))
        self._keep_room()
        self.set_count(len(self.entry.tables), self.entry.number)

    def _keep_room(self) -> None:
        """Never be lower than one whole table."""
        if self.entry.tables:
            self.setMinimumHeight(card_height(self.entry.tables[0], _SEAT_HEIGHTS[-1]))

    def holds_all(self, width: int, height: int) -> bool:
        """Return whether every table would be in view, were the board of this size."""
        columns = max(1, self._usable(width) // px(self.least_width))
        lines = ceil(len(self.entry.tables) / columns)
        return lines == 1 or lines * (self.minimumHeight() + px(10)) <= height

    def tile_height(self, lines: int) -> int:
        if not self.entry.tables:
            return px(200)
        heights = [card_height(self.entry.tables[0], seat) for seat in _SEAT_HEIGHTS]
        if self.scale > 1:  # growing is no gain if the seats are squeezed for it
            heights = heights[:-3]
        fitting = (height for height in heights if lines * (height + px(10)) <= self.height())
        return next(fitting, heights[-1])

    def shows(self, number: int) -> Hashable:
        entry = self.entry
        if number == entry.number or entry.picked:
            return None
        table = entry.tables[number]
        over = self.zone_under_mouse(number)
        return table, tuple(map(entry.seat_name, table.seats)), entry.night.rules.has_babies, over

    def paint_tile(self, painter: Painter, number: int, box: QRect) -> None:
        over = self.zone_under_mouse(number)
        smallest = px(BODY)
        with self.grown():
            paint_card(painter, box, self.entry, number, over, self.hasFocus(), smallest)

    def zones(self, number: int, box: QRect) -> dict[Zone, QRect]:
        with self.grown():
            return card_zones(box, self.entry, number)

    def zone_parts(self, number: int) -> dict[Zone, tuple[str, bool | None]]:
        entry = self.entry
        table = self.entry.tables[number]
        parts: dict[Zone, tuple[str, bool | None]] = {}
        for place, side in enumerate(table.sides):
            parts["win", place] = f"{listed(map(entry.full_name, side.seats))} won", bool(side.won)
        for place, seat in enumerate(table.seats):
            name = entry.full_name(seat)
            parts["seat", place] = name or f"Seat {place + 1}", (number, place) in entry.picked
            for mark, word in MARKS.items():
                parts[mark, place] = f"A {word} for {name}", None
        return parts | {("menu", 0): (f"More for {table_name(number)}", None)}

    def describe(self, number: int) -> str:
        table = self.entry.tables[number]
        sides = (
            listed(self.entry.full_name(seat) or "an empty seat" for seat in side.seats)
            + (", won" if side.won else "")
            for side in table.sides
        )
        marks = (
            f". A {word} for {self.entry.full_name(person)}"
            for mark, word in MARKS.items()
            for person in table.marks(mark)
        )
        return f"{table_name(number)}: " + " against ".join(sides) + "".join(marks)

    def hint(self, number: int, zone: Zone) -> str:
        kind, place = zone
        name = self.entry.full_name(self.entry.tables[number].seats[place])
        for mark, word in MARKS.items():
            if kind == mark:
                return f"A {word} for {name} ({keys.MARK_KEYS[mark][place]})"
        if kind == "seat" and name:
            return f"Pick {name} ({keys.PICK_KEYS[place]}), or drag the name to another seat."
        return ""

    def click(self, number: int, zone: Zone) -> None:
        entry = self.entry
        kind, place = zone
        entry.go_to(entry.index, number)
        if kind == "menu":
            self._pop_up(zone, self._menu())
        elif kind == "seat" and entry.table.seats[place] == EMPTY:
            free = entry.unseated()
            self._pop_up(
                zone, [(entry.full_name(seat), partial(entry.seat, place, seat)) for seat in free]
            )
        elif kind == "seat" and entry.seating:
            entry.seat(place, EMPTY)
        elif entry.table.rolls and kind != "table":
            self._score_rolls()
        elif kind == "seat":
            entry.pick(place)
        elif kind == "win" and not entry.seating:
            entry.win(place)
        elif mark := next((mark for mark in MARKS if mark == kind), None):
            entry.mark(place, mark)

    def drag(self, start: tuple[int, Zone], end: tuple[int, Zone]) -> None:
        start_table, (start_kind, start_place) = start
        end_table, (end_kind, end_place) = end
        source = (start_table, start_place)
        target = (end_table, end_place)
        if start_kind == "seat" and end_kind in ("seat", *MARKS) and source != target:
            self.entry.swap(source, target)

    def _pop_up(self, zone: Zone, items: list[MenuItem]) -> None:
        corner = self.zones(self.entry.number, self.tile_box(self.entry.number))[zone].bottomLeft()
        pop_up(self, self.viewport().mapToGlobal(corner), items)

    def _menu(self) -> list[MenuItem]:
        from bunco_desk.ui.night.play.seat_form import change_seats

        entry = self.entry
        table = self.entry.table

        def on_table(service: Callable[..., object], *args: object) -> Callable[[], object]:
            return partial(entry.enter, service, *args)

        def take_back(mark: Mark) -> list[MenuItem]:
            if table.rolls:  # its marks follow from its rolls
                return []
            return [
                (
                    f"Take back {entry.seat_name(person)}'s {MARKS[mark]}",
                    on_table(tables.remove_mark, person, mark),
                )
                for person in dict.fromkeys(table.marks(mark))
            ]

        can_roll = not entry.seating and (bool(table.rolls) or not table.has_results)
        return [
            ("Other partners\tP", on_table(tables.next_pairing) if table.has_partners else None),
            ("Change who sits here…", lambda: change_seats(self, entry)),
            ("Score roll by roll…\tO", self._score_rolls if can_roll else None),
            None,
            *take_back("buncos"),
            *take_back("babies"),
            (
                in_native_keys("Clear this table\tDelete"),
                on_table(tables.clear_table) if table.has_results else None,
            ),
        ]

    def event(self, event: QEvent) -> bool:
        pressed = event.type() == QEvent.Type.KeyPress
        if pressed and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Tab:
            return keys.press(self.entry, event) or super().event(event)
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if keys.press(self.entry, event):
            self.show_changes()
        elif event.key() in (Qt.Key.Key_Period, Qt.Key.Key_Menu) and self.entry.tables:
            self.click(self.entry.number, ("menu", 0))
        elif event.key() == Qt.Key.Key_O and self.entry.tables:
            self._score_rolls()
        else:
            event.ignore()

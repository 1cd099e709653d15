"""Entering one table's whole tally sheet, before the next table's."""

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from bunco_desk.domain.names import match_quality, search_key, short_names
from bunco_desk.domain.night import Night
from bunco_desk.domain.room import room_for
from bunco_desk.domain.seating import round_at
from bunco_desk.domain.table import EMPTY, Round, Seat, Table, is_ghost, winning_sides
from bunco_desk.domain.words import listed, table_name
from bunco_desk.services import cards, tables
from bunco_desk.services.tables import Spot
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.controls import Button, label
from bunco_desk.ui.kit.fields import Choice
from bunco_desk.ui.kit.grid import Grid
from bunco_desk.ui.kit.layout import column, row
from bunco_desk.ui.kit.paint import CENTRE
from bunco_desk.ui.night.step import Step

_HOW = "First letters, then Enter. For who won, the side's number."


class TallyGrid(Grid):
    """Each side's names, then its points if they are kept; last, who won."""

    def __init__(self, desk: Desk, night: Night) -> None:
        super().__init__("Table tally", self._enter_cell, height=36)
        self._desk, self._night, self.number = desk, night, 0
        self._parts: list[tuple[str, int]] = []  # what each column holds, and whose

    def round(self, index: int) -> Round:
        night = self._night
        known = round_at(night, index) if night.rounds else ()
        return known or room_for(len(night.playing(index)), night.rules).empty_round()

    def show_night(self, night: Night) -> None:
        self._night = night
        self._short = short_names({p.person: self._desk.name(p.person) for p in night.players})
        self._rounds = {n: self.round(n) for n in range(night.rules.round_count)}
        rounds = [n for n, seated in self._rounds.items() if self.number < len(seated)]
        widest = max(
            (self._table(n) for n in rounds), key=lambda t: len(t.seats), default=Table.of([0] * 4)
        )
        sides = len(widest.sides)
        self._parts, columns = [("round", 0)], [words("Round", 92, 0)]
        for side in range(sides):
            for place in range(side, len(widest.seats), sides):
                self._parts.append(("seat", place))
                columns.append(words(f"Side {side + 1}" if place == side else "and", 80))
            if night.keeps_points:
                self._parts.append(("points", side))
                columns.append(Column("Points", 68))
        self._parts.append(("won", 0))
        self.editable = self.stops = range(1, len(self._parts))
        self.fill([*columns, Column("Won", 70, 0, CENTRE)], rounds, self._cells)

    def _table(self, index: int) -> Table:
        return self._rounds[index][self.number]

    def _name(self, seat: Seat) -> str:
        return self._night.ghost_name(seat) if is_ghost(seat) else self._short.get(seat, "")

    def _cells(self, index: int) -> Cells:
        table, cells = self._table(index), []
        for part, n in self._parts:
            if part == "seat" and n < len(table.seats):
                won = bool(table.sides[n % len(table.sides)].won)
                cells.append(Cell(self._name(table.seats[n]), fill="good_wash" * won, bold=won))
            elif part == "points" and n < len(table.sides):
                cells.append(
                    Cell("" if table.sides[n].points is None else str(table.sides[n].points))
                )
            elif part == "won":
                cells.append(
                    Cell(
                        listed(str(s + 1) for s, side in enumerate(table.sides) if side.won),
                        bold=True,
                    )
                )
            else:
                cells.append(
                    Cell(
                        f"{index + 1} · {self._night.rules.target(index)}s" * (part == "round"),
                        colour="quiet",
                    )
                )
        return cells

    def _match(self, index: int, text: str) -> Seat | None:
        """Someone without a seat in that round comes before someone who has one."""
        night, typed = self._night, search_key(text)
        seated = {seat for table in self._rounds[index] for seat in table.seats}
        ghosts = range(-1, -1 - room_for(len(night.playing(index)), night.rules).ghosts, -1)
        names = {p: self._desk.name(p) for p in self._short} | {
            g: night.ghost_name(g) for g in ghosts
        }
        quality = {seat: match_quality(typed, search_key(name)) for seat, name in names.items()}
        found = (seat for seat in names if quality[seat])
        return min(
            found,
            key=lambda s: (quality[s] < 2, s in seated, -quality[s], s < 0, names[s]),
            default=None,
        )

    def accepts(self, text: str) -> bool:
        if self._parts[self.currentIndex().column()][0] != "seat":
            return super().accepts(text)
        return bool(text.strip()) and self._match(self.key, text) is not None

    def preview(self, key: int, column: int, text: str) -> str:
        return (
            self._name(self._match(key, text) or EMPTY)
            if self._parts[column][0] == "seat"
            else text
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        in_won = self.key is not None and self._parts[self.currentIndex().column()][0] == "won"
        if in_won and len(self.typed) == winning_sides(self._rounds[self.key])[self.number]:
            if self.commit():
                self.step()
        elif (
            in_won
            and self._night.keeps_points
            and event.text() in "\r "
            and event.text()
            and self._table(self.key).decided
        ):
            self.step()  # the points have already said who won

    def _enter_cell(self, index: int, column: int, text: str) -> bool:
        (part, n), spot, table = (
            self._parts[column],
            Spot(self._night.id, index, self.number),
            self._table(index),
        )
        if part == "seat":
            seat = (self._match(index, text) if text else None) or EMPTY
            return n >= len(table.seats) or self._desk.do(cards.seat_from_tally, spot, n, seat)
        if not text:
            return self._desk.do(tables.clear_table, spot)
        if part == "won":
            return self._desk.do(tables.record_winners, spot, [int(digit) - 1 for digit in text])
        return self._desk.do(
            tables.record_points,
            spot,
            [int(text) if s == n else side.points or 0 for s, side in enumerate(table.sides)],
        )


class ByTally(Step):
    def __init__(self, desk: Desk, night: Night, more: QWidget) -> None:
        super().__init__(desk, night)
        self.grid = TallyGrid(desk, night)
        self._table: Choice[int] = Choice("Table", chosen=self._open)
        self._next = Button("Next table", lambda: self._open(self.grid.number + 1))
        prizes = Button("Prizes", lambda: self.wants_step.emit("Prizes"), "primary", "arrow-right")
        top = row(self._table, (label(_HOW, "quiet", wrap=True), 1), self._next, prizes, more)
        self.setLayout(column(top, (self.grid, 1), gap=8))

    def refresh(self) -> None:
        most = max(len(self.grid.round(n)) for n in (0, max(0, len(self.night.rounds) - 1)))
        self.grid.number = min(self.grid.number, max(0, most - 1))
        self._table.offer(((n, table_name(n)) for n in range(most)), self.grid.number)
        self._next.setEnabled(self.grid.number + 1 < most)
        self.grid.show_night(self.night)

    def take_focus(self) -> None:
        self.grid.setFocus()

    def _open(self, number: int) -> None:
        self.grid.commit()
        self.grid.number = number
        self.refresh()
        self.grid.go_to(0, 1)
        self.take_focus()

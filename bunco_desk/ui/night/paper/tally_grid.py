"""One table's tally sheet, with whoever the rotation settles already filled in."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent

from bunco_desk.domain.basics.names import short_names
from bunco_desk.domain.basics.words import listed, table_name
from bunco_desk.domain.game.tally_sheets import could_sit, filled_in, round_so_far, unseated
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.table import EMPTY, Round, Seat, Table, is_ghost, winning_sides
from bunco_desk.services.night import cards, tables
from bunco_desk.services.night.tables import Spot
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.cells import Cell, Cells, Column, Index, words
from bunco_desk.ui.kit.controls import ENTER_KEYS, typed_text
from bunco_desk.ui.kit.grid import Grid
from bunco_desk.ui.kit.name_typing import NameTyping
from bunco_desk.ui.kit.paint import CENTRE
from bunco_desk.ui.night.paper.tally_row import TallyRow

Moved = TypeVar("Moved")


class TallyGrid(Grid):
    """Each side's names, then their points if those are kept; last, who won.

    Names that are only filled in are pale, and are saved with the first thing typed on their line.
    """

    typing: NameTyping
    offered = Signal(str)  # who could be in the seats still empty

    def __init__(self, desk: Desk, night: Night) -> None:
        super().__init__("Table tally", self._enter_cell, height=36)
        self._desk, self._night, self.number = desk, night, 0
        self._parts: list[tuple[str, int]] = []  # what each column holds, and whose
        self._row = TallyRow(-1, (), ())
        self._is_stepping = False
        self.typing = NameTyping(
            self, self._names, self._show_name, self.current_box, self.end_name, self._unlikely
        )

    def round(self, index: int) -> Round:
        return round_so_far(self._night, index)

    def show_night(self, night: Night) -> None:
        self._night = night
        self._short = short_names(self._desk.names(player.person for player in night.here))
        self._rounds = {n: self.round(n) for n in range(night.rules.round_count)}
        rounds = [n for n, seated in self._rounds.items() if self.number < len(seated)]
        widest = max(
            map(self._table, rounds), key=lambda t: len(t.seats), default=Table.of([0] * 4)
        )
        sides = len(widest.sides)
        self._parts, columns = [("round", 0)], [words("Round", 100, 0)]
        for side in range(sides):
            for place in range(side, len(widest.seats), sides):
                self._parts.append(("seat", place))
                columns.append(words(f"Side {side + 1}" if place == side else "and", 80))
        for side in range(sides if night.keeps_points else 0):
            self._parts.append(("points", side))
            columns.append(Column(f"Points {side + 1}", 80))
        self._parts.append(("won", 0))
        self.editable = self.stops = range(1, len(self._parts))
        self.fill([*columns, Column("Won", 70, 0, CENTRE)], rounds, self._cells)
        self._offer()

    def start(self) -> None:
        """At the first line that has no result."""
        rounds = self.rows.keys
        if rounds:
            self._begin(next((n for n in rounds if not self._table(n).decided), rounds[0]))

    def step(self, by: int = 1) -> bool:
        """Onward, it passes over the names that are already there."""
        if by < 0 or self.key is None or (self._row.is_aimed and self._part[0] != "won"):
            return self._stepping(lambda: super(TallyGrid, self).step(by))
        if self._part[0] != "won":
            self._go(self._next_column(self.currentIndex().column()))
            return True
        later = self.rows.keys[self.rows.keys.index(self.key) + 1 :]
        if later:
            self._begin(later[0])
        return bool(later)

    def preview(self, key: int, column: int, text: str) -> str:
        if self._parts[column][0] != "seat":
            return text
        return self._name(self.typing.chosen) if self.typing.is_sure else f"{text}?"

    def takes_for_name(self, event: QKeyEvent) -> bool:
        if self.key is None:
            return False
        if not self.typing.typed and typed_text(event).isalpha() and self._part[0] != "seat":
            if self._row.is_aimed or self._row.next_place is None:
                self._row = self._new_row(self.key)
            self._row.is_whole = True
            self._go(self._next_column(0))
        return super().takes_for_name(event)

    def end_name(self) -> None:
        """Whatever ends a name enters it, if it is sure."""
        if self.typing.typed:
            question = self.typing.question
            if (seat := self.typing.end()) is None:
                self.rows.refill()
                self._desk.say(f"{question} Nothing was entered.", "warn")
            elif self._seat(seat):
                self.step()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if typed_text(event).isdigit() and self.key is not None and not self.typed:
            if self.takes_for_name(event):
                return
            if self._part[0] == "seat":
                if EMPTY in self._seats(self.key):
                    self._desk.say("This line still needs a name before its result.", "warn")
                    return
                self._go(
                    self._parts.index(("points", 0) if self._night.keeps_points else ("won", 0))
                )
        was = self._part[0]
        super().keyPressEvent(event)
        if self.key is None or self._part[0] != "won":
            return
        if len(self.typed) == winning_sides(self._rounds[self.key])[self.number]:
            if self.commit():
                self.step()
        elif (
            was == "points"
            and event.key() in (*ENTER_KEYS, Qt.Key.Key_Space)
            and self._table(self.key).decided
        ):
            self.step()  # the points have already said who won

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and not (self._is_stepping or self._filling):
            self._row = self._new_row(self.key)
            # Coming to a line that has no result at its first name is starting it afresh.
            self._row.is_aimed = self._table(self.key).decided or current.column() > 1
        self._offer()

    @property
    def _part(self) -> tuple[str, int]:
        return self._parts[max(0, self.currentIndex().column())]

    def _stepping(self, move: Callable[[], Moved]) -> Moved:
        self._is_stepping = True
        try:
            return move()
        finally:
            self._is_stepping = False
            if self.key is not None and self.key != self._row.index:
                self._row = self._new_row(self.key)
                self._row.is_aimed = True

    def _go(self, column: int, index: int | None = None) -> None:
        self._stepping(lambda: self.go_to(self.key if index is None else index, column))

    def _new_row(self, index: int) -> TallyRow:
        return TallyRow(index, self._seats(index), [n for part, n in self._parts if part == "seat"])

    def _begin(self, index: int) -> None:
        self._row = self._new_row(index)
        self._go(self._next_column(0), index)

    def _next_column(self, after: int) -> int:
        """The next name that is wanted on the line in hand, or else its result."""
        row, seats = self._row, self._seats(self._row.index)
        if row.is_whole and row.next_place is not None and len(row.typed) < len(seats):
            return self._parts.index(("seat", row.next_place))
        return next(
            column
            for column, (part, n) in enumerate(self._parts)
            if column > after and (part != "seat" or seats[n : n + 1] == (EMPTY,))
        )

    def _table(self, index: int) -> Table:
        return self._rounds[index][self.number]

    def _seats(self, index: int) -> tuple[Seat, ...]:
        return filled_in(self._night, index, self.number)

    def _name(self, seat: Seat) -> str:
        return self._night.ghost_name(seat) if is_ghost(seat) else self._short.get(seat, "")

    def _names(self) -> dict[Seat, str]:
        """Of ghosts with one name, only the first that is free to sit here."""
        here = (seat for seat in self._seats(self.key) if seat not in self._row.typed)
        elsewhere = (seat for table in self._rounds[self.key] for seat in table.seats)
        ghosts: dict[str, Seat] = {}
        for ghost in filter(is_ghost, (*here, *unseated(self._night, self.key), *elsewhere)):
            ghosts.setdefault(self._name(ghost), ghost)
        return self._desk.names(self._short) | {ghost: name for name, ghost in ghosts.items()}

    def _unlikely(self) -> set[Seat]:
        likely = {*could_sit(self._night, self.key, self.number), *self._seats(self.key)}
        return set(self._names()) - (likely - set(self._row.typed))

    def _show_name(self) -> None:
        self.rows.refill()
        if self.typing.typed:
            column = self.currentIndex().column()
            shown = self.preview(self.key, column, self.typing.typed)
            self.rows.row(self.key)[column] = Cell(shown, None, "accent_ink", bold=True)
            self.update(self.currentIndex())

    def _offer(self) -> None:
        seats = self._seats(self.key) if self.key in self.rows.keys else ()
        free = could_sit(self._night, self.key, self.number) if EMPTY in seats else ()
        self.offered.emit(listed((self._name(s) for s in free if s not in seats), "or", most=12))

    def _cells(self, index: int) -> Cells:
        table, seats, cells = self._table(index), self._seats(index), []
        for part, n in self._parts:
            if part == "seat" and n < len(seats):
                won = bool(table.sides[n % len(table.sides)].won)
                colour = "ink" if table.seats[n] == seats[n] else "quiet"
                cells.append(Cell(self._name(seats[n]), None, colour, "good_wash" * won, won))
            elif part == "points" and n < len(table.sides):
                points = table.sides[n].points
                cells.append(Cell("" if points is None else str(points)))
            elif part == "won":
                winners = (str(s) for s, side in enumerate(table.sides, 1) if side.won)
                cells.append(Cell(listed(winners), bold=True))
            else:
                name = self._night.rules.round_name(index)
                cells.append(Cell(name * (part == "round"), colour="quiet"))
        return cells

    def _seat(self, seat: Seat) -> bool:
        """Another table's line changes only if she has aimed at a name here, to swap the two."""
        index, place, desk = self.key, self._part[1], self._desk
        tables, seats = self._rounds[index], self._seats(index)
        others = (n for n, table in enumerate(tables) if n != self.number and seat in table.people)
        other = next(others, None)
        here = self._table(index).seats[place : place + 1]
        if other is not None:
            where = f"{table_name(other)} in {self._night.rules.round_name(index)}"
            if not (self._row.is_aimed and any(here)):
                self.rows.refill()
                advice = "Check the paper. If that line is wrong, mend it first."
                desk.say(f"{desk.name(seat)} is already at {where}. {advice}", "warn")
                return False
        spot = Spot(self._night.id, index, self.number)
        saved = desk.do(cards.seat_table_from_tally, spot, self._row.take(seats, place, seat))
        if saved and other is not None:
            desk.say(
                f"{self._name(here[0])} has taken {self._name(seat)}'s seat at {where}.", "info"
            )
        return saved

    def _enter_cell(self, index: int, column: int, text: str) -> bool:
        (part, n), table, seats = self._parts[column], self._table(index), self._seats(index)
        spot = Spot(self._night.id, index, self.number)
        if part == "seat":  # only Delete comes here
            return n >= len(seats) or self._desk.do(cards.seat_from_tally, spot, n, EMPTY)
        if not text:
            return not table.has_results or self._desk.do(tables.clear_table, spot)
        if part == "won":
            winners = [int(digit) - 1 for digit in text]
            return self._desk.do(cards.result_from_tally, spot, seats, winners)
        points = [int(text) if s == n else side.points or 0 for s, side in enumerate(table.sides)]
        return self._desk.do(cards.result_from_tally, spot, seats, points=points)

"""One table's tally sheet is a grid, with whoever the rotation settles already filled in."""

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
from bunco_desk.ui.kit.name_typing import NameTyping
from bunco_desk.ui.kit.paint import CENTRE
from bunco_desk.ui.night.paper.set_pages import SetPages
from bunco_desk.ui.night.paper.tally_row import TallyRow

Moved = TypeVar("Moved")


class TallyGrid(SetPages):
    """Each line has the sides' names, then their points if those are kept, and last who won.

    Names that are only filled in are pale, and are saved with the first thing typed on their line.
    """

    typing: NameTyping
    offered = Signal(str)  # who could be in the seats still empty

    def __init__(self, desk: Desk, night: Night) -> None:
        super().__init__("Table tally", self._enter_cell, height=36)
        self._desk = desk
        self._night = night
        self.number = 0
        # What each column holds ("round", "seat", "points" or "won"), and for which seat or side.
        self._parts: list[tuple[str, int]] = []
        self._row = TallyRow(-1, (), ())
        self._is_stepping = False
        self.typing = NameTyping(
            self, self._names, self._show_name, self.current_box, self.end_name, self._unlikely
        )

    def round(self, index: int) -> Round:
        return round_so_far(self._night, index)

    def show_night(self, night: Night) -> None:
        self._night = night
        self.per_set = len(night.rules.targets)
        self._short_names = short_names(self._desk.names(player.person for player in night.here))
        self._rounds = {index: self.round(index) for index in range(night.rules.round_count)}
        rounds = [index for index, seated in self._rounds.items() if self.number < len(seated)]
        widest = max(
            map(self._table, rounds), key=lambda table: len(table.seats), default=Table.of([0] * 4)
        )
        self.fill(self._lay_out_columns(widest), rounds, self._cells)
        self._offer_names()

    def _lay_out_columns(self, widest: Table) -> list[Column]:
        """Return the columns that the widest table needs, and note what each of them holds."""
        sides = len(widest.sides)
        scorer = "Team" if sides < len(widest.seats) else "Seat"  # as the printed tally has it
        self._parts = [("round", 0)]
        columns = [words("Round", 120, 0)]
        for side in range(sides):
            for place in range(side, len(widest.seats), sides):
                self._parts.append(("seat", place))
                columns.append(words(f"{scorer} {side + 1}" if place == side else "and", 80))
        if self._night.keeps_points:
            for side in range(sides):
                self._parts.append(("points", side))
                columns.append(Column(f"Points {side + 1}", 80))
        self._parts.append(("won", 0))
        columns.append(Column("Won", 70, 0, CENTRE))
        self.editable = self.stops = range(1, len(self._parts))
        return columns

    def start(self, in_set: int | None = None) -> None:
        """Go to the first line that has no result, of the whole sheet or of one set."""
        rounds = [n for n in self.rows.keys if in_set in (None, self._night.rules.set_number(n))]
        if rounds:
            self._begin_line(next((n for n in rounds if not self._table(n).decided), rounds[0]))

    def step(self, by: int = 1) -> bool:
        """Move on or back by a cell. Going onward passes over the names already there."""
        if by < 0 or self.key is None or (self._row.is_aimed and self._current_part[0] != "won"):
            return self._stepping(lambda: super(TallyGrid, self).step(by))
        if self._current_part[0] != "won":
            self._go_to_column(self._next_column(self.currentIndex().column()))
            return True
        later = self.rows.keys[self.rows.keys.index(self.key) + 1 :]
        if later:
            self._begin_line(later[0])
        return bool(later)

    def preview(self, key: int, column: int, text: str) -> str:
        if self._parts[column][0] != "seat":
            return text
        return self._name(self.typing.chosen) if self.typing.is_sure else f"{text}?"

    def takes_for_name(self, event: QKeyEvent) -> bool:
        if self.key is None:
            return False
        if (
            not self.typing.typed
            and typed_text(event).isalpha()
            and self._current_part[0] != "seat"
        ):
            if self._row.is_aimed or self._row.next_place is None:
                self._row = self._new_row(self.key)
            self._row.is_whole = True
            self._go_to_column(self._next_column(0))
        return super().takes_for_name(event)

    def end_name(self) -> None:
        """Enter the name that is being typed if it is sure, or say why it was not entered."""
        if self.typing.typed:
            question = self.typing.question
            if (seat := self.typing.end()) is None:
                self.rows.refill()
                self._desk.say(f"{question} Nothing was entered.", "warn")
            elif self._save_seat(seat):
                self.step()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if typed_text(event).isdigit() and self.key is not None and not self.typed:
            if self.takes_for_name(event):
                return
            if self._current_part[0] == "seat":
                if EMPTY in self._seats(self.key):
                    self._desk.say("This line still needs a name before its result.", "warn")
                    return
                first_result = ("points", 0) if self._night.keeps_points else ("won", 0)
                self._go_to_column(self._parts.index(first_result))
        part_before = self._current_part[0]
        super().keyPressEvent(event)
        if self.key is None or self._current_part[0] != "won":
            return
        if len(self.typed) == winning_sides(self._rounds[self.key])[self.number]:
            if self.commit():
                self.step()
        elif (
            part_before == "points"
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
        self._offer_names()

    @property
    def _current_part(self) -> tuple[str, int]:
        return self._parts[max(0, self.currentIndex().column())]

    def _stepping(self, move: Callable[[], Moved]) -> Moved:
        """Make a move of the grid's own, which `currentChanged` must not take for aiming."""
        self._is_stepping = True
        try:
            return move()
        finally:
            self._is_stepping = False
            if self.key is not None and self.key != self._row.index:
                self._row = self._new_row(self.key)
                self._row.is_aimed = True

    def _go_to_column(self, column: int, index: int | None = None) -> None:
        self._stepping(lambda: self.go_to(self.key if index is None else index, column))

    def _new_row(self, index: int) -> TallyRow:
        return TallyRow(index, self._seats(index), [n for part, n in self._parts if part == "seat"])

    def _begin_line(self, index: int) -> None:
        self._row = self._new_row(index)
        self._go_to_column(self._next_column(0), index)

    def _next_column(self, after: int) -> int:
        """Return the column of the next name wanted on the line in hand, or else its result's."""
        row = self._row
        seats = self._seats(self._row.index)
        if row.is_whole and row.next_place is not None and len(row.typed) < len(seats):
            return self._parts.index(("seat", row.next_place))
        return next(
            column
            for column, (part, place) in enumerate(self._parts)
            if column > after and (part != "seat" or seats[place : place + 1] == (EMPTY,))
        )

    def _table(self, index: int) -> Table:
        return self._rounds[index][self.number]

    def _seats(self, index: int) -> tuple[Seat, ...]:
        return filled_in(self._night, index, self.number)

    def _name(self, seat: Seat) -> str:
        return self._night.ghost_name(seat) if is_ghost(seat) else self._short_names.get(seat, "")

    def _names(self) -> dict[Seat, str]:
        """Return the names to type. Of ghosts with one name, take the first free to sit here."""
        here = (seat for seat in self._seats(self.key) if seat not in self._row.typed)
        elsewhere = (seat for table in self._rounds[self.key] for seat in table.seats)
        ghosts: dict[str, Seat] = {}
        for ghost in filter(is_ghost, (*here, *unseated(self._night, self.key), *elsewhere)):
            ghosts.setdefault(self._name(ghost), ghost)
        return self._desk.names(self._short_names) | {ghost: name for name, ghost in ghosts.items()}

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

    def _offer_names(self) -> None:
        seats = self._seats(self.key) if self.key in self.rows.keys else ()
        free = could_sit(self._night, self.key, self.number) if EMPTY in seats else ()
        self.offered.emit(
            listed((self._name(seat) for seat in free if seat not in seats), "or", most=12)
        )

    def _cells(self, index: int) -> Cells:
        table = self._table(index)
        seats = self._seats(index)
        cells = []
        for part, which in self._parts:
            if part == "seat" and which < len(seats):
                won = bool(table.sides[which % len(table.sides)].won)
                colour = "ink" if table.seats[which] == seats[which] else "quiet"
                fill = "good_wash" if won else ""
                cells.append(Cell(self._name(seats[which]), colour=colour, fill=fill, bold=won))
            elif part == "points" and which < len(table.sides):
                points = table.sides[which].points
                cells.append(Cell("" if points is None else str(points)))
            elif part == "won":
                winners = (
                    str(side_number) for side_number, side in enumerate(table.sides, 1) if side.won
                )
                cells.append(Cell(listed(winners), bold=True))
            elif part == "round":
                cells.append(Cell(self._night.rules.round_name(index), colour="quiet"))
            else:  # a seat or a side that this round's table does not have
                cells.append(Cell(colour="quiet"))
        return cells

    def _save_seat(self, seat: Seat) -> bool:
        """Put someone in the current seat, and return whether that was saved.

        Another table's line changes only if the secretary has aimed at a name here, to swap the
        two.
        """
        index = self.key
        place = self._current_part[1]
        desk = self._desk
        round_tables = self._rounds[index]
        seats = self._seats(index)
        other_tables = (
            n for n, table in enumerate(round_tables) if n != self.number and seat in table.people
        )
        other_table = next(other_tables, None)
        occupant = self._table(index).seats[place : place + 1]
        if other_table is not None:
            where = f"{table_name(other_table)} in {self._night.rules.round_name(index)}"
            if not (self._row.is_aimed and any(occupant)):
                self.rows.refill()
                advice = "Check the paper. If that line is wrong, mend it first."
                desk.say(f"{desk.name(seat)} is already at {where}. {advice}", "warn")
                return False

        def tell_of_swap(_: object) -> None:
            if other_table is not None:
                taker, giver = self._name(occupant[0]), self._name(seat)
                desk.say(f"{taker} has taken {giver}'s seat at {where}.", "info")

        spot = Spot(self._night.id, index, self.number)
        taken = self._row.take(seats, place, seat)
        return desk.do_then(tell_of_swap, cards.seat_table_from_tally, spot, taken)

    def _enter_cell(self, index: int, column: int, text: str) -> bool:
        part, which = self._parts[column]
        table = self._table(index)
        seats = self._seats(index)
        spot = Spot(self._night.id, index, self.number)
        if part == "seat":  # only Delete comes here
            return which >= len(seats) or self._desk.do(cards.seat_from_tally, spot, which, EMPTY)
        if not text:
            return not table.has_results or self._desk.do(tables.clear_table, spot)
        if part == "won":
            winners = [int(digit) - 1 for digit in text]
            return self._desk.do(cards.result_from_tally, spot, seats, winners)
        points = [side.points or 0 for side in table.sides]
        if which < len(points):
            points[which] = int(text)
        return self._desk.do(cards.result_from_tally, spot, seats, points=points)

"""Each player's figures are in a grid, where the totals from the card can be typed or pasted."""

from collections.abc import Sequence
from heapq import nlargest

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.game.tally import leaders, tally
from bunco_desk.domain.model.night import FIGURES, Figure, Night
from bunco_desk.services.night import cards
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.cells import Cell, Cells, Column, figure, words
from bunco_desk.ui.kit.filling_rows import FillingRows
from bunco_desk.ui.kit.grid import Grid
from bunco_desk.ui.kit.look import px
from bunco_desk.ui.kit.paint import text_width

_WIDTHS: dict[Figure, int] = {"wins": 58, "losses": 72, "buncos": 76, "babies": 70, "points": 68}
_MOST_MEASURED = 12  # of the longest names
_MARGINS = 44  # the frame, the name's padding and a scroll bar


class TotalsGrid(FillingRows, Grid):
    """This grid lists the players with the leaders first, or `by_name`.

    Enter stops at the figures in `typed_in`. Rows keep their order while the secretary types, and
    letters find a name.
    """

    def __init__(
        self, desk: Desk, night: Night, typed_in: Sequence[Figure], by_name: bool = False
    ) -> None:
        super().__init__("Tonight's tally", self._enter_total, self._paste_totals)
        self._desk = desk
        self._night = night
        self._typed_in = typed_in
        self._by_name = by_name
        self._figures: list[Figure] = []
        # Where wins are not typed in, they can still be put right, but Enter passes them by.
        self._only_corrects_wins = "wins" not in typed_in
        self.find_by_name(desk.name, column=3 if self._only_corrects_wins else 1)
        self.pressed.connect(self._aim)

    def show_night(self, night: Night) -> None:
        self._night = night
        tallies = tally(night)
        has_points = any(figures.points is not None for figures in tallies.values())
        self._choose_columns(night.keeps_points or has_points)
        players = {player.person: player for player in night.players}

        def cells(person: PersonId) -> Cells:
            def cell(name: Figure) -> Cell:
                is_typed = players[person].typed(name) is not None
                tip = "Typed from the card. Delete counts the marks again." if is_typed else ""
                return figure(tallies[person].get(name), bold=is_typed, tip=tip)

            return [self._desk.name(person), *map(cell, self._figures)]

        is_in_use = self.window().focusWidget() is self  # also while a question is open over it
        if is_in_use and set(self.rows.keys) == set(tallies):
            order = self.rows.keys
        elif self._by_name:
            order = [person for person in self._desk.people if person in tallies]
        else:
            order = leaders(tallies)
        grows = 1 if self._by_name else 0
        columns = (Column(name.capitalize(), _WIDTHS[name], grows) for name in self._figures)
        self.fill([words("Name", 90, 2), *columns], order, cells)

    def whole_width(self) -> int:
        """Return the width at which no name is cut."""
        longest = nlargest(_MOST_MEASURED, map(self._desk.name, self.rows.keys), key=len)
        figures = sum(_WIDTHS[name] for name in self._figures)
        return max(map(text_width, longest), default=0) + px(figures + _MARGINS)

    def _choose_columns(self, with_points: bool) -> None:
        """Decide which figures are shown, which can be edited, and at which Enter stops."""
        hidden = {"points": not with_points, "babies": not self._night.rules.has_babies}
        self._figures = [name for name in FIGURES if not hidden.get(name)]
        columns = list(enumerate(self._figures, 1))
        editable = (*self._typed_in, "wins", "losses")
        self.editable = [column for column, name in columns if name in editable]
        self.stops = [
            column for column, name in columns if name in self._typed_in and name != "losses"
        ]

    def start_typing(self) -> None:
        if self.rows.keys:
            self.go_to(self.rows.keys[0], self.stops[0])
        self.setFocus()

    def move_on(self) -> None:
        """Go on from a cell. A correction stays in its column, or the next would land in buncos."""
        current = self.currentIndex()
        if (
            self._only_corrects_wins
            and current.column() in self.editable
            and current.column() not in self.stops
        ):
            self.go_to(
                self.rows.keys[min(current.row() + 1, len(self.rows.keys) - 1)], current.column()
            )
        else:
            self.step()

    def step(self, by: int = 1) -> bool:
        self.aimed_column = None
        return super().step(by)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._aim()

    def _aim(self) -> None:
        column = self.currentIndex().column()
        self.aimed_column = column if column in self.editable else None

    def _enter_total(self, person: PersonId, column: int, text: str) -> bool:
        total = {(person, self._figures[column - 1]): int(text) if text else None}
        return self._desk.do(cards.set_totals, self._night.id, total)

    def _paste_totals(self, person: PersonId, column: int, text: str) -> None:
        from bunco_desk.exchange.sheets.pasting import pasted_totals

        below = self.rows.keys[self.rows.keys.index(person) :]
        start = column if column in self.editable else self.stops[0]
        stop_columns = self.stops if start in self.stops else sorted({start, *self.stops})
        shown = [self._figures[number - 1] for number in self.editable if number >= start]
        stops = [self._figures[number - 1] for number in stop_columns if number >= start]
        names = self._desk.names(self.rows.keys)

        def paste(club: ClubFile) -> None:
            cards.set_totals(club, self._night.id, pasted_totals(text, names, below, shown, stops))

        self._desk.do(paste)

"""Each player's figures, in a grid where totals from her card can be typed or pasted."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.game.tally import leaders, tally
from bunco_desk.domain.model.night import FIGURES, Figure, Night
from bunco_desk.services.night import cards
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.cells import Cell, Cells, Column, figure, words
from bunco_desk.ui.kit.grid import Grid

_WIDTHS: dict[Figure, int] = {"wins": 58, "losses": 72, "buncos": 76, "babies": 70, "points": 68}


class TotalsGrid(Grid):
    """Leaders first, or `by_name`. Rows keep their order while she types; letters find a name."""

    def __init__(
        self, desk: Desk, night: Night, typed_in: Sequence[Figure], by_name: bool = False
    ) -> None:
        super().__init__("Tonight's tally", self._enter_total, self._paste_totals, height=34)
        self._desk, self._night, self._typed_in, self._by_name = desk, night, typed_in, by_name
        self._figures: list[Figure] = []
        self._corrects = "wins" not in typed_in  # wins can be put right, but Enter passes them by
        self.find_by_name(desk.name, column=3 if self._corrects else 1)
        self.pressed.connect(self._aim)

    def show_night(self, night: Night) -> None:
        self._night, tallies = night, tally(night)
        scored = night.keeps_points or any(t.points is not None for t in tallies.values())
        hidden = {"points": not scored, "babies": not night.rules.has_babies}
        self._figures = [name for name in FIGURES if not hidden.get(name)]
        columns = dict(enumerate(self._figures, 1))
        self.editable = [
            n for n, name in columns.items() if name in (*self._typed_in, "wins", "losses")
        ]
        self.stops = [
            n for n, name in columns.items() if name in self._typed_in and name != "losses"
        ]
        players = {player.person: player for player in night.players}

        def cells(person: PersonId) -> Cells:
            def cell(name: Figure) -> Cell:
                own = players[person].typed(name) is not None
                return figure(
                    tallies[person].get(name),
                    bold=own,
                    tip="Typed from her card. Delete counts her marks again." * own,
                )

            return [self._desk.name(person), *map(cell, self._figures)]

        order = (
            [p for p in self._desk.people if p in tallies] if self._by_name else leaders(tallies)
        )
        keep_order = self.hasFocus() and set(self.rows.keys) == set(tallies)
        figures = (Column(f.capitalize(), _WIDTHS[f], int(self._by_name)) for f in self._figures)
        self.fill([words("Name", 90, 2), *figures], self.rows.keys if keep_order else order, cells)

    def start_typing(self) -> None:
        if self.rows.keys:
            self.go_to(self.rows.keys[0], self.stops[0])
        self.setFocus()

    def move_on(self) -> None:
        """After a correction she stays in its column, or the next one would land in buncos."""
        at = self.currentIndex()
        if self._corrects and at.column() in self.editable and at.column() not in self.stops:
            self.go_to(self.rows.keys[min(at.row() + 1, len(self.rows.keys) - 1)], at.column())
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
        typed_in = self.stops if start in self.stops else sorted({start, *self.stops})
        shown, stops = (
            [self._figures[n - 1] for n in ns if n >= start] for ns in (self.editable, typed_in)
        )
        names = self._desk.names(self.rows.keys)

        def paste(club: ClubFile) -> None:
            cards.set_totals(club, self._night.id, pasted_totals(text, names, below, shown, stops))

        self._desk.do(paste)

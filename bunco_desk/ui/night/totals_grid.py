"""Each player's figures, in a grid where totals from her card can be typed."""

from collections.abc import Sequence

from bunco_desk.domain.night import FIGURES, Figure, Night
from bunco_desk.domain.people import PersonId
from bunco_desk.domain.tally import leaders, tally
from bunco_desk.services import cards
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.grid import Grid
from bunco_desk.ui.kit.rows import Cell, Cells, Column, figure, words

_WIDTHS: dict[Figure, int] = {"wins": 58, "losses": 72, "buncos": 76, "babies": 70, "points": 68}


class TotalsGrid(Grid):
    """Rows keep their order while she types, so that the next card is where she saw it."""

    def __init__(self, desk: Desk, night: Night, typed_in: Sequence[Figure]) -> None:
        super().__init__("Tonight's tally", self._enter_total, height=34)
        self._desk, self._night, self._typed_in = desk, night, typed_in
        self._figures: list[Figure] = []

    def show_night(self, night: Night) -> None:
        self._night, tallies = night, tally(night)
        scored = night.keeps_points or any(t.points is not None for t in tallies.values())
        hidden = {"points": not scored, "babies": not night.rules.has_babies}
        self._figures = [name for name in FIGURES if not hidden.get(name)]
        self.stops = self.editable = [
            n for n, f in enumerate(self._figures, 1) if f in self._typed_in
        ]
        players = {player.person: player for player in night.players}

        def cells(person: PersonId) -> Cells:
            def cell(name: Figure) -> Cell:
                own = players[person].typed(name) is not None
                return figure(tallies[person].get(name), bold=own, tip="Typed from her card" * own)

            return [self._desk.name(person), *map(cell, self._figures)]

        keep_order = self.hasFocus() and set(self.rows.keys) == set(tallies)
        columns = [words("Name", 90), *(Column(f.capitalize(), _WIDTHS[f]) for f in self._figures)]
        self.fill(columns, self.rows.keys if keep_order else leaders(tallies), cells)

    def start_typing(self) -> None:
        if self.rows.keys:
            self.go_to(self.rows.keys[0], self.stops[0])
        self.setFocus()

    def _enter_total(self, person: PersonId, column: int, text: str) -> bool:
        total = {(person, self._figures[column - 1]): int(text) if text else None}
        return self._desk.do(cards.set_totals, self._night.id, total)

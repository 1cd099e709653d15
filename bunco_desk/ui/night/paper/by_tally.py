"""Table tallies are entered one whole sheet at a time, before the next table's."""

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.words import table_name
from bunco_desk.domain.model.night import Night
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Button, Line, label
from bunco_desk.ui.kit.fields import Choice
from bunco_desk.ui.kit.layout import column, row
from bunco_desk.ui.night.paper.tally_grid import TallyGrid
from bunco_desk.ui.night.step import Step

_INSTRUCTIONS = (
    "Type each missing name and Enter. Then 1 or 2, for the side on the screen that won."
)


class ByTally(Step):
    """This view shows one table's tally sheet, with a way to go to the other tables."""

    def __init__(self, desk: Desk, night: Night, more: QWidget) -> None:
        super().__init__(desk, night)
        self.grid = TallyGrid(desk, night)
        self._table: Choice[int] = Choice("Table", chosen=self._open_table)
        self._next = Button("Next table", lambda: self._open_table(self.grid.number + 1))
        prizes = Button("Prizes", lambda: self.wants_step.emit("Prizes"), "primary", "arrow-right")
        self._offer = Line(kind="strong")
        self.grid.offered.connect(self._show_offer)
        top = row(
            self._table, (label(_INSTRUCTIONS, "quiet", wrap=True), 1), self._next, prizes, more
        )
        self.setLayout(column(top, (self.grid, 1), self._offer, gap=8))

    def refresh(self) -> None:
        last_round = max(0, len(self.night.rounds) - 1)
        table_count = max(len(self.grid.round(0)), len(self.grid.round(last_round)))
        self.grid.number = min(self.grid.number, max(0, table_count - 1))
        self._table.offer(((n, table_name(n)) for n in range(table_count)), self.grid.number)
        self._next.setEnabled(self.grid.number + 1 < table_count)
        self.grid.show_night(self.night)
        if self.grid.key is None:
            self.grid.start()

    def _show_offer(self, names: str) -> None:
        self._offer.setText(f"It could be {names}." if names else "")

    def take_focus(self) -> None:
        self.grid.setFocus()

    def _open_table(self, number: int) -> None:
        self.grid.end_name()
        self.grid.commit()
        self.grid.number = number
        self.refresh()
        self.grid.start()
        self.take_focus()

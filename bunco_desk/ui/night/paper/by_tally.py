"""Table tallies are entered one whole sheet at a time, before the next table's."""

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.words import table_name
from bunco_desk.domain.model.night import Night
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Button, Line, Tabs, label
from bunco_desk.ui.kit.fields import Choice
from bunco_desk.ui.kit.layout import STRETCH, Slot, column, giving_way, row, tightening
from bunco_desk.ui.kit.look import look
from bunco_desk.ui.night.paper.tally_grid import TallyGrid
from bunco_desk.ui.night.step import Step

_INSTRUCTIONS = (
    "Type each missing name and Enter. Then 1 or 2, for the side on the screen that won."
)
_REMINDER = "Type names, then 1 or 2."


class ByTally(Step):
    """This view shows one table's tally sheet, with a way to go to the other tables."""

    def __init__(self, desk: Desk, night: Night, more: QWidget) -> None:
        super().__init__(desk, night)
        self.grid = TallyGrid(desk, night)
        self._table: Choice[int] = Choice("Table", chosen=self._open_table)
        self._next = Button("Next table", lambda: self._open_table(self.grid.number + 1))
        prizes = Button("Prizes", lambda: self.wants_step.emit("Prizes"), "primary", "arrow-right")
        self._offer = Line(kind="strong")
        self._sets = Slot()
        self._set_tabs: Tabs | None = None
        self.grid.moved.connect(self._show_set)
        self.grid.offered.connect(self._show_offer)
        instructions = giving_way(label(_INSTRUCTIONS, "quiet", wrap=True))
        top = row(
            self._table, (row((instructions, 9), STRETCH, gap=0), 1), self._next, prizes, more
        )
        below = row((self._offer, 1), self._sets)
        self.setLayout(tightening(column(top, (self.grid, 1), below, gap=8)))

    def refresh(self) -> None:
        last_round = max(0, len(self.night.rounds) - 1)
        table_count = max(len(self.grid.round(0)), len(self.grid.round(last_round)))
        self.grid.number = min(self.grid.number, max(0, table_count - 1))
        self._table.offer(((n, table_name(n)) for n in range(table_count)), self.grid.number)
        self._next.setEnabled(self.grid.number + 1 < table_count)
        self.grid.show_night(self.night)
        if self.grid.key is None:
            self.grid.start()
        self._show_set()

    def _show_set(self) -> None:
        """Have a tab for each set, with that of the line in hand on."""
        rules = self.night.rules
        names = [f"Set {number}" for number in range(1, rules.sets + 1)]
        if self._set_tabs is None or list(self._set_tabs.buttons) != names:
            self._set_tabs = Tabs(names)
            self._set_tabs.chosen.connect(lambda name: self._open_set(names.index(name) + 1))
            self._sets.hold(self._set_tabs)
        self._set_tabs.select(names[min(rules.set_number(self.grid.key or 0), rules.sets) - 1])

    def _open_set(self, number: int) -> None:
        self.grid.end_name()
        self.grid.start(number)
        self._show_set()
        self.take_focus()

    def _show_offer(self, names: str) -> None:
        reminder = _REMINDER if look.is_short else ""
        self._offer.setText(f"It could be {names}." if names else reminder)

    def take_focus(self) -> None:
        self.grid.setFocus()

    def _open_table(self, number: int) -> None:
        self.grid.end_name()
        self.grid.commit()
        self.grid.number = number
        self.refresh()
        self.grid.start()
        self.take_focus()

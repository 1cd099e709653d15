"""The quickest way from paper is to enter only each player's totals."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from bunco_desk.domain.model.night import FIGURES, Night
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Button, label
from bunco_desk.ui.kit.layout import STRETCH, column, panel, row, scrolled, sized, tightening
from bunco_desk.ui.night.paper.check_notice import CheckNotice
from bunco_desk.ui.night.step import Step
from bunco_desk.ui.night.totals_grid import TotalsGrid

_CHECK_HEIGHT = 64  # for two lines
_INSTRUCTIONS = (
    "Type a number, then Enter; or a name, to go to its line. Losses fill themselves in."
)


class ByTotals(Step):
    """This view has a grid of everyone's totals, above the check that they add up."""

    def __init__(self, desk: Desk, night: Night, more: QWidget) -> None:
        super().__init__(desk, night)
        self.grid = TotalsGrid(desk, night, FIGURES, by_name=True)
        self.check = CheckNotice(desk)
        prizes = Button("Prizes", lambda: self.wants_step.emit("Prizes"), "primary", "arrow-right")
        top = row(
            label("Totals", "heading"), (label(_INSTRUCTIONS, "quiet", wrap=True), 1), prizes, more
        )
        # The check keeps its room while it has nothing to say, so that no row moves under a click.
        below = scrolled(panel(column(self.check, STRETCH, gap=0)))
        below.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        sized(below, height=_CHECK_HEIGHT)
        self.setLayout(tightening(column(top, (self.grid, 1), below, gap=8)))

    def refresh(self) -> None:
        self.grid.show_night(self.night)
        self.check.show_night(self.night)

    def take_focus(self) -> None:
        self.grid.setFocus()

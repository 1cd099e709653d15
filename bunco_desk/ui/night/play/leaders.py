"""The night's running leaders are listed beside the tables."""

from heapq import nlargest

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from bunco_desk.domain.awarding.prizes import last_to_roll
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.game.tally import leaders, tally
from bunco_desk.domain.model.night import Night
from bunco_desk.ui.kit.cells import Cell, Cells, Column, figure, words
from bunco_desk.ui.kit.controls import Line, picture
from bunco_desk.ui.kit.filling_rows import FillingRows
from bunco_desk.ui.kit.layout import column, row
from bunco_desk.ui.kit.look import BODY, bold_font, follow_look, px
from bunco_desk.ui.kit.paint import text_width

_COLUMNS = (words("Tonight", 80), Column("W", 42), Column("L", 42), Column("Buncos", 78))


_NARROWEST = 280
_WIDEST = 320
_BESIDE_NAME = 205  # the figures, a cell's padding and a scroll bar


class Leaders(QWidget):
    """This panel ranks tonight's players, and says who holds the traveler."""

    def __init__(self) -> None:
        super().__init__()
        self._night: Night | None = None
        self._short_names: dict[int, str] = {}
        self.rows = FillingRows("Tonight's leaders")
        self.rows.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.traveler = Line(kind="strong")
        self.setLayout(
            column((self.rows, 1), row(picture("luggage", size=20), (self.traveler, 1), gap=6))
        )
        self._width = _NARROWEST
        follow_look(self, Leaders._resize)

    def _resize(self) -> None:
        self.setFixedWidth(px(self._width))

    def show_night(self, night: Night, short: dict[int, str]) -> None:
        if night is self._night and short is self._short_names:
            return
        if short is not self._short_names:
            longest_names = nlargest(5, short.values(), key=len)
            widest = max((text_width(name, bold_font(BODY)) for name in longest_names), default=0)
            self._width = max(_NARROWEST, min(_WIDEST, widest + _BESIDE_NAME))
            self._resize()
        self._night = night
        self._short_names = short
        tallies = tally(night)

        def cells(person: int) -> Cells:
            figures = tallies[person]
            return (
                Cell(short[person]),
                figure(figures.wins, bold=True),
                figure(figures.losses),
                figure(figures.buncos),
            )

        self.rows.fill(_COLUMNS, leaders(tallies), cells)
        holders = (short[person] for person in last_to_roll("buncos", night, tallies))
        self.traveler.setText(f"Traveler: {listed(holders, 'or', most=3) or 'nobody yet'}")

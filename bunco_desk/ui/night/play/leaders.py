"""The running leaders, beside the tables."""

from heapq import nlargest

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from bunco_desk.domain.awarding.prizes import last_to_roll
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.game.tally import leaders, tally
from bunco_desk.domain.model.night import Night
from bunco_desk.ui.kit.cells import Cell, Cells, Column, figure, words
from bunco_desk.ui.kit.controls import Line, picture
from bunco_desk.ui.kit.layout import column, row
from bunco_desk.ui.kit.look import BODY, bold_font, follow_look, px
from bunco_desk.ui.kit.paint import text_width
from bunco_desk.ui.kit.rows import Rows

_COLUMNS = (words("Tonight", 76), Column("W", 38), Column("L", 38), Column("Buncos", 74))


_NARROWEST, _WIDEST, _BESIDE_NAME = 280, 320, 190


class Leaders(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._night: Night | None = None
        self._short: dict[int, str] = {}
        self.rows = Rows("Tonight's leaders", height=34)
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
        if night is self._night and short is self._short:
            return
        if short is not self._short:
            longest = max(
                (
                    text_width(name, bold_font(BODY))
                    for name in nlargest(5, short.values(), key=len)
                ),
                default=0,
            )
            self._width = max(_NARROWEST, min(_WIDEST, longest + _BESIDE_NAME))
            self._resize()
        self._night, self._short = night, short
        tallies = tally(night)

        def cells(person: int) -> Cells:
            t = tallies[person]
            return (
                Cell(short[person]),
                figure(t.wins, bold=True),
                figure(t.losses),
                figure(t.buncos),
            )

        self.rows.fill(_COLUMNS, leaders(tallies), cells)
        holders = (short[person] for person in last_to_roll("buncos", night, tallies))
        self.traveler.setText(f"Traveler: {listed(holders, 'or', most=3) or 'nobody yet'}")

"""The Draw step goes through the raffle's baskets one by one, and the big screen follows it."""

from functools import partial

from PySide6.QtCore import QModelIndex, QSignalBlocker
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QApplication, QWidget

from bunco_desk.domain.basics.words import count
from bunco_desk.domain.fundraiser.namesakes import telling_details
from bunco_desk.domain.fundraiser.raffle import BasketLine, basket_lines, in_the_hat, next_to_draw
from bunco_desk.domain.model.night import Night
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.controls import Button, label
from bunco_desk.ui.kit.layout import Slot, column, panel, row, sized
from bunco_desk.ui.kit.notices import empty_state
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.night.event.baskets import basket_form, state_cell
from bunco_desk.ui.night.event.draw_card import DrawCard
from bunco_desk.ui.night.step import Step
from bunco_desk.ui.places import PrintPlace
from bunco_desk.ui.room.show import Show

_COLUMNS = (Column("No.", 48), words("Basket", 120, 2), words("Draw", 108, 0))
_LEAST_WIDTH = 304  # of the list: its columns, its frame and a scroll bar


class DrawStep(Step):
    """This step lists the baskets, beside a card for the one that is being drawn."""

    def __init__(self, desk: Desk, night: Night) -> None:
        super().__init__(desk, night)
        self._key: int | None = None  # of the basket on the card; `None` for the next to be drawn
        self._lines: dict[int, BasketLine] = {}
        self._on_card: object = None
        self._room: Show | None = None
        self._draws_at_random = False  # the keyboard goes to the way that was last used
        self.summary = label(kind="strong", wrap=True)
        self._rows = sized(Rows("Baskets to draw"), least=(_LEAST_WIDTH, 0))
        self._rows.keeps_selection = True
        self._rows.moved.connect(self._turn_to)
        self._rows.opened.connect(lambda _: self.take_focus())
        self._slot = Slot()
        self._card: QWidget = self._slot
        sheet = partial(desk.go, "Print", PrintPlace(night.id, "raffle-winners"))
        self._sheet = Button("Winners' sheet", sheet, icon_name="printer")
        self._screen = Button("Big screen", lambda: self.host.bar.open_screen(), icon_name="tv")
        self._add = Button(
            "Add a basket", lambda: basket_form(self, desk, self.night), icon_name="plus"
        )
        text = "Add each basket or door prize. Then type its winning number, or draw a guest."
        self._empty = empty_state("gift", "Nothing to draw yet", text)
        self._body = panel(row((self._rows, 4), (self._slot, 5), gap=16))
        top = row((self.summary, 1), self._sheet, self._screen, self._add)
        self.setLayout(column(top, (self._body, 1), (self._empty, 1)))

    def take_focus(self) -> None:
        card = self._card
        if not isinstance(card, DrawCard):
            (self._sheet if self._lines else self._add).setFocus()
        elif card.at_random and self._draws_at_random:
            card.at_random.setFocus()
        else:
            card.setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._room and not event.spontaneous():
            self._room.end_draw()
            self._room = None

    def refresh(self) -> None:
        lines = basket_lines(self.night)
        redrawn = (x for x in lines if x.draws != self._lines.get(x.basket.key, x).draws)
        self._key = next((line.basket.key for line in redrawn), self._key)  # as after Undo
        self._lines = {line.basket.key: line for line in lines}
        if self._key not in self._lines:
            self._key = next_to_draw(self.night)
        self.summary.setText(_how_far(lines))
        with QSignalBlocker(self._rows):
            self._rows.fill(_COLUMNS, list(self._lines), self._cells)
            if self._key is None:
                self._rows.setCurrentIndex(QModelIndex())
            self._rows.go_to(self._key)
        self._body.setVisible(bool(lines))
        self._screen.setVisible(bool(lines))
        self._empty.setVisible(not lines)
        self._show_card()
        self._room = self.host.bar.room
        if lines:
            self._room.show_draw(self._key)
        else:
            self._room.end_draw()

    def _cells(self, key: int) -> Cells:
        line = self._lines[key]
        return Cell(str(line.basket.number)), line.basket.title, state_cell(line)

    def _show_card(self) -> None:
        """Make the card anew only if it would differ, so that what is being typed stays."""
        line = self._lines.get(self._key or 0)
        details = telling_details(self.night, self.desk.people)
        names = {self.desk.name(p.person): details.get(p.person, "") for p in self.night.players}
        hat = len(in_the_hat(self.night, line.basket.key)) if line else 0
        facts = (line or self.summary.text(), names, hat)
        if facts == self._on_card:
            return
        self._on_card = facts
        focused = QApplication.focusWidget()
        if line:
            card = self._card = DrawCard(self.desk, self.night.id, line, names, hat, self._go_on)
            if card.at_random:
                card.at_random.pressed.connect(partial(self._note_way, at_random=True))
                card.typed.connect(partial(self._note_way, at_random=False))
        else:
            text = "Choose a basket to mark it as claimed, or to draw it again."
            self._card = empty_state("gift", "Every basket is drawn", text)
        self._slot.hold(self._card)
        if focused is not self._rows and self.window().isActiveWindow():
            self.take_focus()

    def _note_way(self, at_random: bool) -> None:
        self._draws_at_random = at_random

    def _turn_to(self, key: int | None) -> None:
        self._key = key
        self.refresh()

    def _go_on(self) -> None:
        self._turn_to(next_to_draw(self.night, self._lines[self._key or 0].basket.number))
        self.take_focus()


def _how_far(lines: list[BasketLine]) -> str:
    drawn = [line for line in lines if line.winner]
    text = f"{len(drawn)} of {count(len(lines), 'basket')} drawn" if lines else ""
    if unclaimed := sum(not line.is_claimed for line in drawn):
        text += f" · {unclaimed} unclaimed"
    return text

"""The second job of the Prizes step gives the whole page to the envelopes."""

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.awarding.prizes import Outcome
from bunco_desk.domain.model.night import Night
from bunco_desk.services.night.envelopes import cash_plan
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Handler, Line, label, set_flag
from bunco_desk.ui.kit.layout import Slot, column, panel
from bunco_desk.ui.kit.notices import empty_state
from bunco_desk.ui.night.prizes.board import Board
from bunco_desk.ui.night.prizes.envelopes import bills_words, cash_words, envelope_cards
from bunco_desk.ui.night.prizes.gifts import gift_cards
from bunco_desk.ui.night.prizes.summing_up import shortage_words


class HandingOut(QWidget):
    """This view has a card for each envelope. Its `cash` lines are for the step to place."""

    def __init__(self, desk: Desk, show_books: Handler) -> None:
        super().__init__()
        self._desk = desk
        self._show_books = show_books
        self.cards = Board("The envelopes", usual=(240, 125))
        self._empty = empty_state(
            "mail", "No envelopes yet", "Each winner has one here, once Who won has a name."
        )
        self._needed = Line(kind="strong")
        self._bills = label(kind="quiet", wrap=True)
        self.cash = panel(column(self._needed, self._bills, gap=0))
        self.miscount = Slot()
        self.setLayout(column(self.miscount, (self.cards, 1), (self._empty, 1), gap=6))
        self.miscount.hide()

    def show_night(self, night: Night, results: list[Outcome]) -> None:
        desk = self._desk
        plan = cash_plan(desk.club, night)
        cards = gift_cards(self, desk, night, self._show_books)
        cards += envelope_cards(self, desk, night, results, plan)
        self._empty.setVisible(not cards)
        self.cards.setVisible(bool(cards))
        self.cards.show_cards(cards)
        self._needed.show_longest(*cash_words(desk, plan))
        set_flag(self._needed, "kind", "warn" if plan.short else "strong")
        sentences = (bills_words(desk, plan), shortage_words(desk, night) if plan.short else "")
        self._bills.setText(" ".join(filter(None, sentences)))
        for line in (self._needed, self._bills):
            line.setVisible(bool(line.text()))

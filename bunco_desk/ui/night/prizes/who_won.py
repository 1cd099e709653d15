"""The first job of the Prizes step has the tally beside a card for each prize."""

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from bunco_desk.domain.awarding.past_prizes import BEFORE_THE_BOOKS, past_outcomes
from bunco_desk.domain.awarding.prizes import Outcome, fixed_shortfall
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.game.tally import tally
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.table import MARKS
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Button
from bunco_desk.ui.kit.in_view import bring_into_view
from bunco_desk.ui.kit.layout import Slot, column, panel, row
from bunco_desk.ui.kit.look import follow_look, px
from bunco_desk.ui.kit.notices import notice
from bunco_desk.ui.night.prizes.board import Board
from bunco_desk.ui.night.prizes.cards import PrizeCard
from bunco_desk.ui.night.totals_grid import TotalsGrid

_WIDEST_TALLY = 510  # beyond this, a long name would crowd the prizes


class WhoWon(QWidget):
    """This view is where totals are typed, and where a prize that is still open is decided."""

    def __init__(self, desk: Desk, night: Night) -> None:
        super().__init__()
        self._desk = desk
        self.tally = TotalsGrid(desk, night, tuple(MARKS))
        self.cards = Board("Prizes", usual=(520, 70), one_column=True)
        self._questions: list[Button] = []  # the first button of each prize that is undecided
        self.miscount = Slot()  # beside the tally, whose rows must not move as it comes and goes
        self.prizes = panel(column(self.miscount, (self.cards, 1), gap=6))
        self.miscount.hide()
        self.setLayout(row((self.tally, 42), (self.prizes, 58), gap=14))
        follow_look(self, WhoWon._make_room_for_names, now=False)

    def _make_room_for_names(self) -> None:
        self.tally.setMinimumWidth(min(self.tally.whole_width(), px(_WIDEST_TALLY)))

    def show_night(self, night: Night, results: list[Outcome]) -> None:
        self.tally.show_night(night)
        self._make_room_for_names()
        tallies = tally(night)
        parts: list[QWidget] = []
        self._questions = []
        if short := fixed_shortfall(night):
            text = f"The fixed prizes come to {self._desk.money(short)} more than the pot."
            parts.append(notice(text, "warn"))
        if past := past_outcomes(night):
            lines = (f"{BEFORE_THE_BOOKS}, so no money moved:", *map(self._past_words, past))
            parts.append(notice("\n".join(lines), "info"))
        for index, outcome in enumerate(results):
            prize_card = PrizeCard(self, self._desk, night, index, outcome)
            parts.append(prize_card.build(tallies))
            if outcome.open:
                self._questions.append(prize_card.choices[0])
        self.cards.show_cards(parts)

    def _past_words(self, outcome: Outcome) -> str:
        names = self._desk.names(outcome.winners)
        won = (f"{names[person]} {self._desk.money(amount)}" for person, amount in outcome.award)
        return f"{outcome.prize.name}: {listed(won)}"

    def focus_question(self) -> None:
        """Put the keyboard on the first prize that is undecided."""
        self._questions[0].setFocus()
        QTimer.singleShot(0, self, self._show_question)  # once the cards are laid out

    def _show_question(self) -> None:
        """Scroll to the first question, or Enter would answer one that cannot be seen."""
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        if self._questions:
            bring_into_view(self._questions[0])

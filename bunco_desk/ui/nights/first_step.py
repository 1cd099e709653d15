"""A new club is asked once how it plays, and the secretary can skip the question."""

from dataclasses import replace
from datetime import date
from functools import partial

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.model.pot import Pot
from bunco_desk.domain.model.rules import Rules
from bunco_desk.services.club import clubs
from bunco_desk.services.season import setting_up
from bunco_desk.ui.club.terms_form import TermsForm
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Button, label
from bunco_desk.ui.kit.fields import Choice, MoneyField
from bunco_desk.ui.kit.layout import Flow, card, column, panel, row


class FirstStep(QWidget):
    """This card asks a new club for its pay-in, its prizes and the month its season starts.

    Like any page, it saves each answer as it is given. Its buttons only put it away.
    """

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._pay_in = MoneyField("Each player pays in", desk.details.currency)
        self._pay_in.editingFinished.connect(self._save_pay_in)
        months = ((month, QLocale().monthName(month)) for month in range(1, 13))
        self._month = Choice("The season starts in", months, chosen=self._save_month)
        self._prizes = label(wrap=True)
        fields = (
            panel(row(label(field.accessibleName()), field))
            for field in (self._pay_in, self._month)
        )
        prizes = row((self._prizes, 1), Button("Change the prizes", self._change_terms, "link"))
        self._skip = Button("Skip", partial(desk.do, setting_up.skip))
        foot = row(
            (label("You can change these later, under Club.", "quiet", wrap=True), 1),
            self._skip,
            Button("That's our way", self._keep, icon_name="check"),
        )
        content = column(
            label("How does your club play?", "heading"),
            Flow(*fields, gap=24),
            prizes,
            foot,
            margin=(18, 12),
        )
        self.setLayout(column(card(content, "asking")))
        self._refresh()
        desk.changed.connect(self._refresh)

    def _refresh(self) -> None:
        pot = self._desk.details.pot
        month = setting_up.first_month(self._desk.club, date.today())
        self._pay_in.set_cents(pot.pay_in)
        self._month.select(month)
        self._prizes.setText(f"Prizes: {listed(prize.name for prize in pot.prizes) or 'none'}.")
        is_standard = replace(pot, split_unit=Pot().split_unit) == Pot() and month == 1
        self._skip.setVisible(is_standard)

    def _save_pay_in(self) -> None:
        details = self._desk.details
        if self._pay_in.review() and self._pay_in.cents() != details.pot.pay_in:
            pot = replace(details.pot, pay_in=self._pay_in.cents())
            self._desk.do(clubs.set_club_terms, details.rules, pot)

    def _save_month(self, month: int) -> None:
        if not self._desk.do(setting_up.start_seasons_in, month, date.today()):
            self._refresh()

    def _change_terms(self) -> None:
        def save(rules: Rules, pot: Pot, _for_club: bool) -> None:
            self._desk.attempt(clubs.set_club_terms, rules, pot)

        details = self._desk.details
        TermsForm(self, self._desk, details.rules, details.pot, save).for_a_new_club()

    def _keep(self) -> None:
        if self._pay_in.review():
            self._desk.do(setting_up.skip)

"""A new club is asked once how it plays, and the secretary can skip the question."""

from dataclasses import replace
from datetime import date
from functools import partial

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.model.pot import Pot
from bunco_desk.domain.model.rules import Rules
from bunco_desk.services.season import setting_up
from bunco_desk.ui.club.terms_form import TermsForm
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Button, label
from bunco_desk.ui.kit.fields import Choice, MoneyField
from bunco_desk.ui.kit.layout import STRETCH, Flow, card, column, panel, row


class FirstStep(QWidget):
    """This card asks a new club for its pay-in, its prizes and the month its season starts."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._rules = desk.details.rules
        self._pot = desk.details.pot
        self._pay_in = MoneyField("Each player pays in", desk.details.currency, self._pot.pay_in)
        months = ((month, QLocale().monthName(month)) for month in range(1, 13))
        self._month = Choice("The season starts in", months)
        self._prizes = label(wrap=True)
        fields = (
            panel(row(label(field.accessibleName()), field))
            for field in (self._pay_in, self._month)
        )
        prizes = row((self._prizes, 1), Button("Change the prizes", self._change_terms, "link"))
        skip = Button("Skip", partial(desk.do, setting_up.skip))
        foot = row(
            label("You can change these later, under Club.", "quiet", wrap=True),
            STRETCH,
            skip,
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
        self._show_terms(self._rules, self._pot)

    def _show_terms(self, rules: Rules, pot: Pot, _for_club: bool = False) -> None:
        self._rules = rules
        self._pot = pot
        self._pay_in.set_cents(pot.pay_in)
        self._prizes.setText(f"Prizes: {listed(prize.name for prize in pot.prizes) or 'none'}.")

    def _typed_pot(self) -> Pot:
        return replace(self._pot, pay_in=self._pay_in.cents())

    def _change_terms(self) -> None:
        TermsForm(
            self, self._desk, self._rules, self._typed_pot(), self._show_terms
        ).for_a_new_club()

    def _keep(self) -> None:
        self._desk.do(
            setting_up.set_up, self._rules, self._typed_pot(), self._month.value(), date.today()
        )

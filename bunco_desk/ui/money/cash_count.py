"""Counting the cash box."""

from datetime import date

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.errors import Refusal
from bunco_desk.domain.money import Cents
from bunco_desk.domain.movements import cash_box
from bunco_desk.domain.night import Night
from bunco_desk.services import books, money
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import label
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import MoneyField


class CashCount(Form):
    """All the club's cash, or with `night` only what came and went on it."""

    def __init__(self, parent: QWidget, desk: Desk, night: Night | None = None) -> None:
        intro = "Count only notes and coins. Checks and online payments are not in the box."
        super().__init__(parent, "Count the cash box", intro)
        self._desk, self._night = desk, night
        self._box = cash_box(night.ledger if night else books.all_entries(desk.club))
        self._float = MoneyField("The float", desk.details.currency, self._box.opening)
        self._counted = MoneyField("In the box now", desk.details.currency)
        self._should, self._verdict = label(kind="strong"), label(kind="heading", wrap=True)
        self.add("The float it started with", self._float)
        self.add(
            "Cash in, less cash out" + " on this night" * bool(night),
            label(desk.money(self._box.moved)),
        )
        self.add("So there should be", self._should)
        self.add("In the box now", self._counted)
        self.add("", self._verdict)
        for field in (self._float, self._counted):
            field.textChanged.connect(self._follow)
        self.run("Done", self._record, self._counted, height=440)
        self._follow()

    def _difference(self) -> Cents:
        if not self._counted.text().strip():
            return 0
        return self._box.over(self._counted.cents(), self._float.cents())

    def _follow(self) -> None:
        try:
            self._should.setText(self._desk.money(self._box.expected(self._float.cents())))
            over = self._difference()
        except Refusal:
            self._verdict.clear()
            return
        verdict = (
            f"{self._desk.money(abs(over))} {'over' if over > 0 else 'short'}."
            if over
            else "Right to the cent."
        )
        self._verdict.setText(verdict if self._counted.text().strip() else "")
        self.confirm.set_label("Record the difference" if over else "Done")

    def _record(self) -> None:
        self._desk.attempt(
            money.record_count,
            self._difference(),
            date.today(),
            self._night.id if self._night else None,
        )

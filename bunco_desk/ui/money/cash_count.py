"""Counting the cash box."""

from datetime import date

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.books import held_by_method
from bunco_desk.domain.errors import Refusal
from bunco_desk.domain.money import Cents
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
        entries = night.ledger if night else books.all_entries(desk.club)
        opening = held_by_method(e for e in entries if e.kind == "opening").get("cash", 0)
        self._moved = held_by_method(entries).get("cash", 0) - opening
        self._float = MoneyField("The float", desk.details.currency, opening)
        self._counted = MoneyField("In the box now", desk.details.currency)
        self._should, self._verdict = label(kind="strong"), label(kind="heading", wrap=True)
        self.add("The float it started with", self._float)
        self.add(
            "Cash in, less cash out" + " on this night" * bool(night),
            label(desk.money(self._moved)),
        )
        self.add("So there should be", self._should)
        self.add("In the box now", self._counted)
        self.add("", self._verdict)
        for field in (self._float, self._counted):
            field.textChanged.connect(self._follow)
        self.run("Done", self._record, self._counted, height=440)
        self._follow()

    def _difference(self) -> Cents:
        return (
            self._counted.cents() - self._float.cents() - self._moved
            if self._counted.text().strip()
            else 0
        )

    def _follow(self) -> None:
        try:
            self._should.setText(self._desk.money(self._float.cents() + self._moved))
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

"""These forms take the payment of a guest's bill, and put any number of a ware on it."""

from contextlib import suppress

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.fundraiser.bills import Bill, Tender
from bunco_desk.domain.fundraiser.wares import price_of
from bunco_desk.domain.model.event import Ware
from bunco_desk.domain.model.night import MAX_COUNT, Night
from bunco_desk.services.fundraiser import checkout
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Line
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import MoneyField, NumberField
from bunco_desk.ui.money.wording import surprise
from bunco_desk.ui.night.event.paying import Paying


class PaymentForm(Form):
    """This form takes a whole bill unless its amount is lowered, and then asks about the rest."""

    def __init__(
        self, parent: QWidget, desk: Desk, night: Night, bill: Bill, starts_at_donation: bool
    ) -> None:
        intro = f"{desk.money(bill.left)} is on the bill." if bill.left else ""
        super().__init__(parent, f"{desk.name(bill.guest.id)} pays", intro, 620)
        self._desk, self._night, self._bill = desk, night, bill
        self._paying = Paying()
        self._donation = MoneyField("Donation", desk.details.currency)
        self._amount = MoneyField("Amount", desk.details.currency, bill.left or None)
        self._is_amount_typed = False
        self._rest_line = Line(kind="warn")
        self._rest = Paying("", "Later: it stays on the bill", "The rest")
        self.add_named(self._paying, self._amount, self._donation)
        self.add("", self._rest_line)
        self.add_named(self._rest)
        self._amount.textEdited.connect(self._keep_amount)
        self._donation.textChanged.connect(self._follow)
        self._follow()
        self.run("Record it", self._pay, self._donation if starts_at_donation else self._paying)

    def _keep_amount(self) -> None:
        self._is_amount_typed = True
        self._follow()

    def _follow(self) -> None:
        with suppress(Refusal):  # a half-typed amount is questioned when the form is sent
            if not self._is_amount_typed and (whole := self._bill.left + self._donation.cents()):
                self._amount.set_cents(whole)
            rest = self._rest_amount()
            self._rest_line.setText(f"That leaves {self._desk.money(rest)}.")
            self.show_field(self._rest_line, rest > 0)
            self.show_field(self._rest, rest > 0)

    def _rest_amount(self) -> Cents:
        return self._bill.left + self._donation.cents() - self._amount.cents()

    def _pay(self) -> None:
        desk, guest, donation = self._desk, self._bill.guest.id, self._donation.cents()
        tenders = [Tender(self._amount.cents(), *self._paying.values())]
        rest = Tender(self._rest_amount(), *self._rest.values())
        if rest.amount > 0 and rest.method:
            tenders.append(rest)
        with desk.doubting(surprise(desk, donation)):
            desk.attempt(checkout.pay_bill, self._night.id, guest, tenders, donation)
        paid = desk.money(sum(tender.amount for tender in tenders))
        left = f" {desk.money(rest.amount)} stays on the bill." if not rest.method else ""
        desk.say(f"{desk.name(guest)} paid {paid}.{left if rest.amount else ''}")


def number_form(parent: QWidget, desk: Desk, night: Night, guest: PersonId, ware: Ware) -> None:
    """Open the form that puts any number of a ware on a guest's bill."""
    form = Form(parent, f"{ware.name} for {desk.name(guest)}")
    number = NumberField("How many", 1, MAX_COUNT, 1)
    cost = Line(kind="figure")

    def follow() -> None:
        cost.setText(desk.money(price_of(ware, number.valueFromText(number.text()))))

    def add() -> None:
        desk.attempt(checkout.put_on_bill, night.id, guest, ware.key, number.number())

    number.lineEdit().textChanged.connect(follow)
    follow()
    form.add_named(number)
    form.add("Price", cost)
    form.run("Put it on the bill", add, number)
    number.selectAll()

"""This card shows one guest's bill, with the ways to add to it, pay it and give its receipt."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QWidget

from bunco_desk.domain.bookkeeping.settling import Charge
from bunco_desk.domain.fundraiser.bills import DONATION, Bill
from bunco_desk.domain.fundraiser.receipts import receipt_text
from bunco_desk.domain.fundraiser.wares import offers
from bunco_desk.domain.model.ledger import METHODS, Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.services.fundraiser import checkout
from bunco_desk.ui import exporting
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.controls import Button, Line, MenuItem, menu_button
from bunco_desk.ui.kit.layout import Spread, column, panel, row
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.night.event.checkout_forms import PaymentForm, number_form
from bunco_desk.ui.places import NIGHT, NightPlace

_COLUMNS = (words("For", 190, 2), Column("Price", 90, spared=1), Column("To pay", 160))
_CHANGED_AT = {"pay_in": "Ticket list", "lot": "Auction"}


def _how_paid(charge: Charge) -> str:
    handed_over = [part for part in charge.payments if part.entry.is_movement]
    ways = list(dict.fromkeys(METHODS[part.entry.method] for part in handed_over))
    if charge.paid > sum(part.amount for part in handed_over):
        ways.append("credit" if ways else "From credit")
    return ", ".join(ways) or "Let off"


class BillCard(QWidget):
    """The card signals `paid` once a payment has been recorded."""

    paid = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._name = Line(kind="heading")
        self._other_debts = Line(kind="quiet")
        self._rows = Rows("Bill", height=34)
        self._rows.opens_menu(self._item_menu)
        self.take = Button("Take payment", partial(self._pay, False), "primary")
        add = menu_button("Add to the bill", self._additions, icon_name="plus")
        receipt = menu_button("Receipt", self._receipt_menu, icon_name="printer")
        buttons = panel(Spread(add, receipt, self.take))
        self._credit = Line(kind="quiet")
        self._use_credit = Button("", partial(self._set_credit_used, True), "link")
        self._offer = panel(row((self._credit, 1), self._use_credit))
        self._credit_used = Line(kind="quiet")
        notes = self._credit_used, self._offer, self._other_debts
        self.setLayout(column(self._name, (self._rows, 1), *notes, buttons, gap=8))

    def show_bill(self, night: Night, bill: Bill, name: str) -> None:
        self._night, self._bill = night, bill
        money = self._desk.money
        self._name.setText(name)
        self._credit.setText(f"Has {money(bill.credit)} of credit.")
        self._use_credit.set_label(f"Use {money(bill.usable_credit)} of it")
        used = sum(item.charge.from_credit for item in bill.items if item.charge.left)
        self._credit_used.setText(f"The {money(bill.left)} is after {money(used)} from credit.")
        self._credit_used.setVisible(bool(used))
        self._offer.setVisible(bool(bill.usable_credit))
        self._rows.fill(_COLUMNS, range(len(bill.items) + len(bill.donations)), self._cells)
        self._other_debts.setText(f"Also owes the club {money(bill.other_debts)}: see Money.")
        self._other_debts.setVisible(bool(bill.other_debts))
        self.take.set_label(f"Take {money(bill.left)}…" if bill.left else "Nothing to pay")
        self.take.setEnabled(bool(bill.left))

    def _cells(self, place: int) -> Cells:
        if place >= len(self._bill.items):
            return self._donation_cells(self._bill.donations[place - len(self._bill.items)])
        item, money = self._bill.items[place], self._desk.money
        charge = item.charge
        if charge.left:
            to_pay = Cell(money(charge.left), colour="warn", bold=True)
        else:
            to_pay = Cell(f"✓ {_how_paid(charge)}", colour="good")
        return item.words, money(charge.entry.amount), to_pay

    def _donation_cells(self, gift: Entry) -> Cells:
        paid = Cell(f"✓ {METHODS[gift.method]}", colour="good")
        return gift.what or DONATION, self._desk.money(gift.amount), paid

    def _item_menu(self, place: int) -> list[MenuItem]:
        desk, night, bill = self._desk, self._night, self._bill
        entries = [*(i.charge.entry for i in bill.items), *bill.donations]
        debt = entries[place]
        if debt.kind == "billed":
            take_off = partial(desk.do, checkout.take_off_bill, night.id, debt.id or 0)
            items: list[MenuItem] = [("Take it off the bill", take_off)]
            if debt.uses_any_credit:
                items.append(("Keep the credit after all", partial(self._set_credit_used, False)))
            return items
        step = _CHANGED_AT.get(debt.kind, "Money")
        return [(f"Go to {step}", partial(desk.go, NIGHT, NightPlace(night.id, step)))]

    def _set_credit_used(self, uses_it: bool) -> None:
        self._desk.do(checkout.use_credit, self._night.id, self._bill.guest.id, uses_it)

    def _additions(self) -> list[MenuItem]:
        desk, night, guest = self._desk, self._night, self._bill.guest.id
        items: list[MenuItem] = []
        for ware in night.event.wares:
            for number, cost in offers(ware):
                add = partial(desk.do, checkout.put_on_bill, night.id, guest, ware.key, number)
                items.append((f"{ware.name}: {number} for {desk.money(cost)}", add))
            ask = partial(number_form, self, desk, night, guest, ware)
            items += ((f"{ware.name}: another number…", ask), None)
        return [*items, ("A donation…", partial(self._pay, True))]

    def _pay(self, starts_at_donation: bool) -> None:
        form = PaymentForm(self, self._desk, self._night, self._bill, starts_at_donation)
        form.accepted.connect(self.paid)

    def _receipt_menu(self) -> list[MenuItem]:
        return [
            ("Print it…", partial(self._put_on_paper, True)),
            ("Save it as a PDF", partial(self._put_on_paper, False)),
            ("Copy it, for a message", self._copy_receipt),
        ]

    def _put_on_paper(self, uses_printer: bool) -> None:
        from bunco_desk.printing.sheets.receipts import Receipts
        from bunco_desk.ui.print_page import print_pages

        desk, night = self._desk, self._night
        receipt = checkout.receipt_of(desk.club, night, self._bill.guest.id)
        sheet, stationery = Receipts([receipt]), exporting.local_stationery(desk, night)
        name = f"{night.date} receipt, {receipt.name}"
        if uses_printer:
            print_pages(self, desk, sheet.pages(stationery), name, stationery)
        else:
            exporting.save_pdf(desk, sheet, name, stationery)

    def _copy_receipt(self) -> None:
        desk, night = self._desk, self._night
        receipt = checkout.receipt_of(desk.club, night, self._bill.guest.id)
        occasion = f"{night.title or desk.details.name}, {local.long_date(night.date)}"
        text = receipt_text(receipt, occasion, desk.money, local.short_date)
        QApplication.clipboard().setText(text)
        desk.say(f"{receipt.name}'s receipt is copied. Paste it into a message.")

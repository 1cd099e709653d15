"""These forms move money between accounts, make a deposit, record a bounce and name an account."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.bookkeeping.accounts import (
    BANK,
    CASH,
    CHECKS,
    MoneyAccount,
    account_of,
    destination_of,
)
from bunco_desk.domain.bookkeeping.payments import Payment
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.services.bookkeeping import accounts, deposits, money, payments
from bunco_desk.services.club.kitty import kitty_name
from bunco_desk.services.reporting import bank_papers
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.cells import words
from bunco_desk.ui.kit.controls import Button, check_box, label, menu_button
from bunco_desk.ui.kit.date_field import DateField
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice, MoneyField, text_field
from bunco_desk.ui.kit.layout import STRETCH, column, row
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.money.details import account_choice
from bunco_desk.ui.money.payment_forms import PaymentForm, bounce_form
from bunco_desk.ui.money.wording import payment_words
from bunco_desk.ui.papers import show_deposit_slip

_CHECKS_IN_VIEW = 4


class TransferForm(Form):
    """This form moves money between two accounts, or corrects a transfer that has an id."""

    def __init__(self, parent: QWidget, desk: Desk, entry: Entry) -> None:
        title = "Correct: Transfer" if entry.id else "Move money between accounts"
        deposit = deposits.deposit_of(desk.club, entry) if entry.id else None
        checks = deposit.checks if deposit and account_of(entry) == CHECKS else ()
        intro = f"The club still holds it. Any fee comes out of {kitty_name(desk.club)}."
        if checks:
            intro = "Its amount is that of its checks. Click one to take it out of the deposit."
        elif not entry.id and deposits.waiting_checks(desk.club):
            intro += " Checks go to the bank by Make a deposit."
        super().__init__(parent, title, intro)
        self._desk = desk
        self._entry = entry
        currency = desk.details.currency
        self._source = account_choice(desk, "From", account_of(entry), with_checks=False)
        self._destination = account_choice(desk, "To", destination_of(entry) or BANK, False)
        self._amount = MoneyField("Amount that arrived", currency, entry.amount or None)
        self._fee = MoneyField("Fee on top", currency)
        self._what = text_field("Note", entry.what, "Optional")
        self._day = DateField("Date", entry.date)
        self.add_named(self._source, self._destination, self._amount)
        if not entry.id:
            self.add_named(self._fee)
        self.add_named(self._what, self._day)
        first_field: QWidget = self._amount if entry.id else self._source
        if checks:
            self._source.setEnabled(False)
            self._amount.setEnabled(False)
            self.add("", self._check_rows(checks))
            first_field = self._day
        if entry.id:
            self.buttons.insertWidget(0, Button("Delete", self._delete, icon_name="trash-2"))
            self._offer_slip()
        self.run("Correct it" if entry.id else "Move it", self._save, first_field)

    def _offer_slip(self) -> None:
        for slip in bank_papers.deposit_slips(self._desk.club):
            if self._entry.id in slip.numbers:
                show = partial(show_deposit_slip, self, self._desk, slip.number)
                self.buttons.insertWidget(1, Button("Deposit slip", show, icon_name="printer"))
                self._offer_waiting_checks()

    def _offer_waiting_checks(self) -> None:
        def add(check: Payment) -> None:
            if self.holds_work():
                raise Refusal("Save what you changed with Correct it first. Then add the check.")
            self._desk.attempt(deposits.put_in_deposit, check.id, self._entry.id or 0)
            self.accept()
            self._desk.say(f"The deposit now has this check: {payment_words(self._desk, check)}.")

        waiting = deposits.waiting_checks(self._desk.club)
        items = [(payment_words(self._desk, check), partial(add, check)) for check in waiting]
        if items:
            self.add("", row(menu_button("Add a check", lambda: items, icon_name="plus"), STRETCH))

    def _check_rows(self, checks: Sequence[Payment]) -> Rows:
        def open_check(check: Payment) -> None:
            self.reject()
            whole = payments.payment_of(self._desk.club, check.id)
            PaymentForm(self.parentWidget() or self, self._desk, whole)

        rows = Rows("Its checks", height=32)
        rows.fill([words("Its checks")], checks, lambda check: [payment_words(self._desk, check)])
        rows.fit_height(_CHECKS_IN_VIEW)
        rows.opened.connect(open_check)
        return rows

    def _save(self) -> None:
        source = self._source.value()
        destination = self._destination.value()
        amount = self._amount.cents()
        day = self._day.day()
        what = self._what.text()
        if self._entry.id:
            # An entry of the older kinds "deposit" and "withdrawal" becomes a transfer too.
            moved = replace(self._entry, kind="transfer", account=source, to_account=destination)
            corrected = replace(moved, amount=amount, date=day, what=what)
            self._desk.attempt(money.correct, corrected)
        else:
            self._desk.attempt(
                money.move_money, source, destination, amount, day, self._fee.cents(), what
            )

    def _delete(self) -> None:
        self._desk.attempt(money.remove, self._entry)
        self.accept()


def move_money(parent: QWidget, desk: Desk) -> None:
    TransferForm(parent, desk, Entry("transfer", date.today(), 0, account=CASH, to_account=BANK))


def deposit(parent: QWidget, desk: Desk) -> None:
    """Open the form that takes cash and the waiting checks to the bank as one amount."""
    form = Form(
        parent, "Make a deposit", "Cash and the ticked checks go to the bank as one amount."
    )
    cash = MoneyField("Cash", desk.details.currency)
    total = label(kind="heading")
    in_box = label(f"The cash box has {desk.money(accounts.cash_in_box(desk.club))}.", "quiet")
    waiting = deposits.waiting_checks(desk.club)
    ticks = {
        check: check_box(payment_words(desk, check), True, lambda _: add_up()) for check in waiting
    }
    names = accounts.account_names(desk.club).items()
    bank = Choice("Into", ((key, name) for key, name in names if key not in (CASH, CHECKS)), BANK)
    reference = text_field("Reference", hint="Optional")
    day = DateField("Date", date.today())
    form.add("Cash", row(cash, (in_box, 1)))
    if ticks:
        form.add("Checks", column(*ticks.values(), gap=2))
    for field in (bank, reference, day):
        form.add(field.accessibleName(), field)
    form.buttons.insertWidget(0, total)

    def ticked() -> list[Payment]:
        return [check for check, tick in ticks.items() if tick.isChecked()]

    def add_up() -> None:
        with suppress(Refusal):
            amount = cash.cents() + sum(check.total for check in ticked())
            total.setText(f"{desk.money(amount)} in all")

    def save() -> None:
        checks = [check.id for check in ticked()]
        desk.attempt(
            deposits.make_deposit, cash.cents(), checks, day.day(), bank.value(), reference.text()
        )
        number = max(slip.number for slip in bank_papers.deposit_slips(desk.club))
        offer = ("Print its slip", partial(show_deposit_slip, None, desk, number))
        desk.say(f"The deposit is recorded: {total.text()}.", "good", [offer])

    cash.textChanged.connect(add_up)
    add_up()
    form.run("Deposit it", save, cash)


def bounced(parent: QWidget, desk: Desk, entry: Entry) -> None:
    """Open the form that takes back the whole payment of which this entry is a line."""
    bounce_form(parent, desk, payments.payment_of(desk.club, entry.payment_id or 0))


def name_account(parent: QWidget, desk: Desk, account: MoneyAccount | None = None) -> None:
    """Open the form that renames `account`, or adds an account if none is given."""
    form = Form(parent, account.name if account else "Add an account")
    name = text_field("Name", account.name if account else "", "Like Savings")
    is_own = check_box(
        "It is my own: the club's money lies there among mine", bool(account and account.own)
    )
    form.add("Name", name)
    form.add("", is_own)
    name.selectAll()

    def save() -> None:
        desk.attempt(
            accounts.keep_account,
            MoneyAccount(account.key if account else "", name.text(), is_own.isChecked()),
        )

    form.run("Done" if account else "Add it", save, name)

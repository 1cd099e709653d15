"""These forms move money between accounts, make a deposit, record a bounce and name an account."""

from contextlib import suppress
from dataclasses import replace
from datetime import date

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.bookkeeping.accounts import (
    BANK,
    CASH,
    CHECKS,
    MoneyAccount,
    account_of,
    checks_waiting,
    destination_of,
    lies_in,
)
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.services.bookkeeping import accounts, books, money
from bunco_desk.services.night import nights
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.controls import Button, check_box, label
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice, DateField, MoneyField, text_field
from bunco_desk.ui.kit.layout import column, row
from bunco_desk.ui.money.details import account_choice
from bunco_desk.ui.money.overdraft import Overdraft


class TransferForm(Form):
    """This form moves money between two accounts, or corrects a transfer that has an id."""

    def __init__(self, parent: QWidget, desk: Desk, entry: Entry) -> None:
        title = "Correct: Transfer" if entry.id else "Move money between accounts"
        super().__init__(parent, title, "The club still holds it. Any fee comes out of the kitty.")
        self._entry = entry
        currency = desk.details.currency
        self._source = account_choice(desk, "From", account_of(entry))
        self._destination = account_choice(desk, "To", destination_of(entry) or BANK)
        self._amount = MoneyField("Amount that arrived", currency, entry.amount or None)
        self._fee = MoneyField("Fee on top", currency)
        self._what = text_field("Note", entry.what, "Optional")
        self._day = DateField("Date", entry.date)
        self.add_named(self._source, self._destination, self._amount)
        if not entry.id:
            self.add_named(self._fee)
        self.add_named(self._what, self._day)
        self._overdraft = Overdraft(self, desk)
        if entry.id:
            self.buttons.insertWidget(0, Button("Delete", self._delete, icon_name="trash-2"))
        self.run(
            "Correct it" if entry.id else "Move it",
            self._save,
            self._amount if entry.id else self._source,
        )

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
            self._overdraft.attempt(money.correct, corrected)
        else:
            self._overdraft.attempt(
                money.move_money, source, destination, amount, day, self._fee.cents(), what
            )

    def _delete(self) -> None:
        self._overdraft.attempt(money.remove, self._entry)
        self.accept()


def move_money(parent: QWidget, desk: Desk) -> None:
    TransferForm(parent, desk, Entry("transfer", date.today(), 0, account=CASH, to_account=BANK))


def _payment_words(desk: Desk, entry: Entry) -> str:
    """Describe a payment, as in `$25, Ana Reyes, no. 1042, Sep 10, 2026`."""
    payer = desk.name(entry.person) if entry.person else entry.party or entry.what
    number = f"no. {entry.reference}" if entry.reference else ""
    parts = (desk.money(entry.amount), payer, number, local.short_date(entry.date))
    return ", ".join(filter(None, parts))


def deposit(parent: QWidget, desk: Desk) -> None:
    """Open the form that takes cash and the waiting checks to the bank as one amount."""
    form = Form(
        parent, "Make a deposit", "Cash and the ticked checks go to the bank as one amount."
    )
    cash = MoneyField("Cash", desk.details.currency)
    total = label(kind="heading")
    in_box = label(f"The cash box has {desk.money(accounts.cash_in_box(desk.club))}.", "quiet")
    waiting = checks_waiting(books.all_entries(desk.club))
    ticks = {
        check: check_box(_payment_words(desk, check), True, lambda _: add_up()) for check in waiting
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
    overdraft = Overdraft(form, desk)
    form.buttons.insertWidget(0, total)

    def ticked() -> list[Entry]:
        return [check for check, tick in ticks.items() if tick.isChecked()]

    def add_up() -> None:
        with suppress(Refusal):
            amount = cash.cents() + sum(check.amount for check in ticked())
            total.setText(f"{desk.money(amount)} in all")

    def save() -> None:
        overdraft.attempt(
            money.deposit, cash.cents(), ticked(), day.day(), bank.value(), reference.text()
        )
        desk.say(f"The deposit is recorded: {total.text()}.")

    cash.textChanged.connect(add_up)
    add_up()
    form.run("Deposit it", save, cash)


def bounced(parent: QWidget, desk: Desk, entry: Entry) -> None:
    """Open the form that takes back a payment that bounced or was charged back."""
    is_owed_again = entry.kind != "income"
    intro = f"{_payment_words(desk, entry)}. A new line in the ledger takes it back."
    if is_owed_again:
        intro += " She owes it again."
    form = Form(parent, "It bounced, or was charged back", intro)
    day = DateField("Date", date.today())
    fee = MoneyField("The bank's fee", desk.details.currency)
    account = account_choice(desk, "Taken from", lies_in(entry, books.all_entries(desk.club)))
    for field in (day, account, fee):
        form.add(field.accessibleName(), field)
    is_for_fundraiser = any(night.id == entry.night for night in nights.fundraisers(desk.club))
    bearer = "what the fundraiser raised" if is_for_fundraiser else "the kitty"
    pass_fee_on = check_box("She owes the fee instead")
    form.add("", label(f"The fee comes out of {bearer}.", "quiet"))
    if is_owed_again:
        form.add("", pass_fee_on)
    overdraft = Overdraft(form, desk)

    def save() -> None:
        overdraft.attempt(
            money.bounce, entry, day.day(), fee.cents(), account.value(), pass_fee_on.isChecked()
        )

    form.run("Record it", save, fee)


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

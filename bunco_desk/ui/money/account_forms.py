"""Moving money between accounts, a deposit, a payment that bounced, and naming an account."""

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
    """A transfer that has an id is being corrected."""

    def __init__(self, parent: QWidget, desk: Desk, entry: Entry) -> None:
        title = "Correct: Transfer" if entry.id else "Move money between accounts"
        super().__init__(parent, title, "The club still holds it. Any fee comes out of the kitty.")
        self._entry, sign = entry, desk.details.currency
        self._source = account_choice(desk, "From", account_of(entry))
        self._destination = account_choice(desk, "To", destination_of(entry) or BANK)
        self._amount = MoneyField("Amount that arrived", sign, entry.amount or None)
        self._fee = MoneyField("Fee on top", sign)
        self._what, self._day = (
            text_field("Note", entry.what, "Optional"),
            DateField("Date", entry.date),
        )
        fields = [self._source, self._destination, self._amount, self._fee, self._what, self._day]
        for field in fields:
            if not (entry.id and field is self._fee):
                self.add(field.accessibleName(), field)
        self._overdraft = Overdraft(self, desk)
        if entry.id:
            self.buttons.insertWidget(0, Button("Delete", self._delete, icon_name="trash-2"))
        self.run(
            "Correct it" if entry.id else "Move it",
            self._save,
            self._amount if entry.id else self._source,
        )

    def _save(self) -> None:
        source, destination = self._source.value(), self._destination.value()
        amount, day, what = self._amount.cents(), self._day.day(), self._what.text()
        entry = replace(self._entry, amount=amount, date=day, what=what)
        if (source, destination) != (account_of(entry), destination_of(entry)):
            entry = replace(entry, kind="transfer", account=source, to_account=destination)
        if entry.id:
            self._overdraft.attempt(money.correct, entry)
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
    """`$25, Ana Reyes, no. 1042, Sep 10, 2026`."""
    who = desk.name(entry.person) if entry.person else entry.party or entry.what
    number = f"no. {entry.reference}" * bool(entry.reference)
    return ", ".join(
        filter(None, (desk.money(entry.amount), who, number, local.short_date(entry.date)))
    )


def deposit(parent: QWidget, desk: Desk) -> None:
    form = Form(
        parent, "Make a deposit", "Cash and the ticked checks go to the bank as one amount."
    )
    cash, total = MoneyField("Cash", desk.details.currency), label(kind="heading")
    in_box = label(f"The cash box has {desk.money(accounts.cash_in_box(desk.club))}.", "quiet")
    waiting = checks_waiting(books.all_entries(desk.club))
    ticks = {
        check: check_box(_payment_words(desk, check), True, lambda _: add_up()) for check in waiting
    }
    names = accounts.account_names(desk.club).items()
    bank = Choice("Into", ((key, name) for key, name in names if key not in (CASH, CHECKS)), BANK)
    reference, day = text_field("Reference", hint="Optional"), DateField("Date", date.today())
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
            total.setText(f"{desk.money(cash.cents() + sum(c.amount for c in ticked()))} in all")

    def save() -> None:
        overdraft.attempt(
            money.deposit, cash.cents(), ticked(), day.day(), bank.value(), reference.text()
        )
        desk.say(f"The deposit is recorded: {total.text()}.")

    cash.textChanged.connect(add_up)
    add_up()
    form.run("Deposit it", save, cash)


def bounced(parent: QWidget, desk: Desk, entry: Entry) -> None:
    owes = " She owes it again." * (entry.kind != "income")
    intro = f"{_payment_words(desk, entry)}. A new line in the ledger takes it back.{owes}"
    form = Form(parent, "It bounced, or was charged back", intro)
    day, fee = DateField("Date", date.today()), MoneyField("The bank's fee", desk.details.currency)
    account = account_choice(desk, "Taken from", lies_in(entry, books.all_entries(desk.club)))
    for field in (day, account, fee):
        form.add(field.accessibleName(), field)
    is_events = any(night.id == entry.night for night in nights.fundraisers(desk.club))
    bearer = "what the fundraiser raised" if is_events else "the kitty"
    hers = check_box("She owes the fee instead")
    form.add("", label(f"The fee comes out of {bearer}.", "quiet"))
    if owes:
        form.add("", hers)
    overdraft = Overdraft(form, desk)
    form.run(
        "Record it",
        lambda: overdraft.attempt(
            money.bounce, entry, day.day(), fee.cents(), account.value(), hers.isChecked()
        ),
        fee,
    )


def name_account(parent: QWidget, desk: Desk, account: MoneyAccount | None = None) -> None:
    form = Form(parent, account.name if account else "Add an account")
    name = text_field("Name", account.name if account else "", "Like Savings")
    own = check_box(
        "It is my own: the club's money lies there among mine", bool(account and account.own)
    )
    form.add("Name", name)
    form.add("", own)
    name.selectAll()

    def save() -> None:
        desk.attempt(
            accounts.keep_account,
            MoneyAccount(account.key if account else "", name.text(), own.isChecked()),
        )

    form.run("Done" if account else "Add it", save, name)

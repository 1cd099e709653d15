"""These forms correct, delete and bounce a whole payment, and correct one of its lines."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.bookkeeping.accounts import CHECKS, lies_in
from bunco_desk.domain.bookkeeping.categories import CHOSEN_BY_HER, category_of, kind_words
from bunco_desk.domain.bookkeeping.deposits import CheckIsDeposited
from bunco_desk.domain.bookkeeping.payments import Payment
from bunco_desk.domain.model.ledger import KINDS, METHODS, Entry
from bunco_desk.services.bookkeeping import books, deposits, ledger, money, payments
from bunco_desk.services.bookkeeping.payments import PaymentDetails
from bunco_desk.services.club.kitty import kitty_name
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.cells import Cells, Column, words
from bunco_desk.ui.kit.controls import Button, check_box, label
from bunco_desk.ui.kit.date_field import DateField
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice, MoneyField, person_choice, text_field
from bunco_desk.ui.kit.layout import row
from bunco_desk.ui.kit.notices import notice
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.money.details import AccountField, account_choice
from bunco_desk.ui.money.wording import cash_number_doubt, payer_of, payment_words, surprise
from bunco_desk.ui.payment_list import whom_words

STAYS_AS_VOID = "What it says now stays in the ledger, struck through."
_LINE_COLUMNS = (words("Its lines", 200, 2), words("Who", 170), Column("Amount", 104))
_LINES_IN_VIEW = 4


@contextmanager
def pointing_at_its_deposit() -> Iterator[None]:
    """Word a refusal for a deposited check's own form, which has the button that lifts it."""
    try:
        yield
    except CheckIsDeposited:
        raise Refusal("Take it out of its deposit first, with the button below.") from None


def add_payment_actions(form: Form, desk: Desk, payment: Payment) -> None:
    """Add to a form what can be done with a whole payment: delete, bounce, or undeposit it."""

    def delete() -> None:
        with pointing_at_its_deposit():
            desk.attempt(payments.remove_payment, payment.id)
        form.accept()

    def bounce() -> None:
        form.accept()
        bounce_form(form.parentWidget() or form, desk, payment)

    def take_out() -> None:
        desk.attempt(deposits.take_out_of_deposit, payment.id)
        form.accept()
        desk.say(
            f"The check is waiting to be deposited again: {payment_words(desk, payment)}. "
            "You can now correct it. Its deposit's Add a check puts it back."
        )

    if payments.may_bounce(desk.club, payment):
        form.buttons.insertWidget(0, Button("It bounced…", bounce))
    if not any(KINDS[line.kind].automatic for line in payment.lines):
        form.buttons.insertWidget(0, Button("Delete", delete, icon_name="trash-2"))
    if deposit := deposits.deposit_of(desk.club, payment.lines[0]):
        text = f"It was deposited on {local.short_date(deposit.transfers[0].date)}."
        form.pin(notice(text, "info", Button("Take it out of its deposit", take_out)))


class PaymentForm(Form):
    """This form corrects what all the lines of a payment share, and leads to each of them."""

    def __init__(self, parent: QWidget, desk: Desk, payment: Payment) -> None:
        title = f"Correct: Payment of {desk.money(payment.total)}"
        super().__init__(parent, title, f"{STAYS_AS_VOID} Click a line to correct its amount.", 720)
        self._desk = desk
        self._payment = payment
        nobody = "Choose…" if payment.payer else payment.party or "Nobody"
        self._payer = person_choice(
            "Paid by" if payment.way > 0 else "Paid to",
            desk.people.values(),
            payment.payer,
            nobody,
        )
        self._payer.setEnabled(
            not any(KINDS[line.kind].automatic or line.reverses for line in payment.lines)
        )
        self._method = Choice("How", METHODS.items(), payment.method)
        self._account = AccountField(desk, payment.lines[0])
        self._reference = text_field("Reference", payment.reference, "Such as a check's number")
        self._day = DateField("Date", payment.date)
        self.add_named(self._payer)
        self.add("How", row(self._method, label("Reference"), (self._reference, 1)))
        self.add("Date", row((self._day, 1), label("Account"), (self._account, 1)))
        self.add("", self._line_rows())
        add_payment_actions(self, desk, payment)
        self._method.currentIndexChanged.connect(
            lambda: self._account.follow_method(self._method.value())
        )
        self.run("Correct it", self._save, self._payer if self._payer.isEnabled() else self._method)

    def _line_rows(self) -> Rows:
        lines = ledger.lines_of(self._desk.club, self._payment.lines)

        def cells(number: int) -> Cells:
            line = lines[number]
            return line.what, whom_words(line), self._desk.money(line.entry.amount, True)

        def open_line(number: int) -> None:
            self.reject()
            line_form(self.parentWidget() or self, self._desk, lines[number].entry)

        rows = Rows("Its lines", height=32)
        rows.fill(_LINE_COLUMNS, range(len(lines)), cells)
        rows.fit_height(_LINES_IN_VIEW)
        rows.opened.connect(open_line)
        return rows

    def _save(self) -> None:
        first = self._payment.lines[0]
        method = self._method.value()
        details = PaymentDetails(
            date=self._day.day(),
            method=method,
            account=self._account.key_for(replace(first, method=method)),
            reference=self._reference.text(),
            payer=self._payer.value(),
        )
        doubt = cash_number_doubt(replace(first, method=method, reference=details.reference), first)
        with self._desk.doubting(doubt), pointing_at_its_deposit():
            self._desk.attempt(payments.correct_payment, self._payment.id, details)


def line_form(parent: QWidget, desk: Desk, line: Entry) -> None:
    """Open the form for one line's own amount and purpose. The rest belongs to its payment."""
    payment = payments.payment_of(desk.club, line.payment_id or 0)
    title = f"Correct {desk.name(line.person)}'s line" if line.person else "Correct one line"
    intro = f"It is part of one payment: {payment_words(desk, payment)}. {STAYS_AS_VOID}"
    form = Form(parent, title, intro, 620)
    amount = MoneyField("Amount", desk.details.currency, line.amount)
    amount.setEnabled(not (KINDS[line.kind].automatic or line.reverses))
    what = text_field("What for", line.what, "Optional")
    known = ((name, name) for name in money.club_categories(desk.club))
    category = Choice("Category", known, category_of(line))
    form.add_named(amount, what)
    if line.kind in CHOSEN_BY_HER:
        form.add_named(category)

    def save() -> None:
        new = replace(line, amount=amount.cents(), what=what.text())
        if line.kind in CHOSEN_BY_HER and category.value() != category_of(new):
            new = replace(new, category=category.value())
        with desk.doubting(surprise(desk, new.amount) if new.amount != line.amount else ""):
            desk.attempt(money.correct, new)

    def open_payment() -> None:
        form.reject()
        PaymentForm(form.parentWidget() or form, desk, payment)

    form.buttons.insertWidget(0, Button("The whole payment…", open_payment))
    amount.selectAll()
    form.run("Correct it", save, amount if amount.isEnabled() else what)


def bounce_form(parent: QWidget, desk: Desk, payment: Payment) -> None:
    """Open the form that takes back a whole payment that bounced or was charged back."""
    payer = payer_of(desk, payment)
    owed_again = sum(line.amount for line in payment.lines if line.kind != "income")
    intro = f"{payment_words(desk, payment)}. A new row in the ledger takes it back."
    if owed_again:
        intro += f" {payer} owes {desk.money(owed_again)} again."
    if dropped := [line for line in payment.lines if line.kind == "income"]:
        what = listed(dict.fromkeys(line.what or kind_words(line) for line in dropped), most=3)
        amount = desk.money(sum(line.amount for line in dropped))
        intro += f" {amount} ({what}) is dropped: it comes off the income, and is not owed."
    guests = [line.person for line in payment.lines if line.person and line.is_anothers_money]
    if names := listed(desk.names(guests).values(), most=4):
        intro += f" Nothing is asked of {names}."
    form = Form(parent, "It bounced, or was charged back", intro)
    day = DateField("Date", date.today())
    fee = MoneyField("The bank's fee", desk.details.currency)
    lies = lies_in(payment.lines[0], books.all_entries(desk.club))
    account = account_choice(desk, "Taken from", lies, with_checks=False)
    account.setEnabled(lies != CHECKS)  # a check that is still waiting can only leave from there
    form.add_named(day, account, fee)
    is_an_events = payments.is_a_fundraisers(desk.club, payment)
    bearer = "what the fundraiser raised" if is_an_events else kitty_name(desk.club)
    borne, passed_on = f"The fee comes out of {bearer}.", f"The fee is added to what {payer} owes."
    who_bears = label(borne, "quiet", wrap=True)
    pass_fee_on = check_box(
        "The payer owes the fee instead",
        toggled=lambda is_on: who_bears.setText(passed_on if is_on else borne),
    )
    form.add("", who_bears)
    if owed_again:
        form.add("", pass_fee_on)

    def save() -> None:
        values = day.day(), fee.cents(), account.value(), pass_fee_on.isChecked()
        desk.attempt(payments.bounce_payment, payment.id, *values)

    form.run("Record it", save, fee)

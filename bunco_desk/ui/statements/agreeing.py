"""This form shows whether the books agree with a statement, and what to do if they do not."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.bookkeeping.accounts import MoneyAccount
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.reconciling.agreeing import Comparison
from bunco_desk.domain.reconciling.statements import Statement
from bunco_desk.exchange.summary import comparison_lines, why_not_agreed
from bunco_desk.services.bookkeeping import ledger
from bunco_desk.services.imports import statements
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.controls import Button, label
from bunco_desk.ui.kit.date_field import DateField
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import MoneyField
from bunco_desk.ui.kit.layout import row
from bunco_desk.ui.kit.notices import notice
from bunco_desk.ui.papers import show_reconciliation
from bunco_desk.ui.payment_list import PaymentList


def against_the_books(
    parent: QWidget,
    desk: Desk,
    statement: Statement,
    account: MoneyAccount,
    found: Comparison,
    is_typed: bool = False,
) -> None:
    """Show whether the books agree with the statement's balance, and what to do if they do not."""
    money_words = partial(desk.money, always_cents=True)
    verdict = "agrees" if found.agrees else "does not yet agree"
    form = Form(parent, f"{account.name} {verdict} with its statement", width=720)
    for text, amount in comparison_lines(found):
        kind = "strong" if text == "Difference" else ""
        form.add(
            "",
            row((label(local.with_local_dates(text), kind), 1), label(money_words(amount), kind)),
        )

    def compare_again(service: Callable[..., Comparison | None], *more: Cents) -> None:
        again = desk.attempt(service, statement, account, *more)
        form.accept()
        if again:
            against_the_books(parent, desk, statement, account, again, is_typed)

    def show_sheet() -> None:
        form.accept()
        show_reconciliation(parent, desk, account.key)

    def retype() -> None:
        form.accept()
        ask_for_balance(parent, desk, statement, account)

    reasons = local.with_local_dates(
        " ".join(why_not_agreed(found, desk.details.currency, is_typed))
    )
    if found.agrees:
        text = "That is kept, and the treasurer's report says so."
        form.add("", notice(text, "good", Button("Print the reconciliation", show_sheet)))
    elif found.missing_opening and found.difference:
        opening = money_words(found.missing_opening)
        text = f"The statement starts with {opening} that the books do not have."
        record = partial(compare_again, statements.open_with, found.missing_opening)
        form.add("", notice(text, "warn", Button("It is the opening balance", record)))
    elif found.doubled and not (found.difference or found.unanswered or found.warnings):
        confirm = partial(compare_again, statements.confirm_as_different)
        form.add("", notice(reasons, "warn", Button("They are different", confirm)))
    elif is_typed and found.difference:
        form.add("", notice(reasons, "warn", Button("Retype the balance", retype)))
    else:
        form.add("", notice(reasons, "warn"))
    if found.difference and found.unexplained:
        form.add("", _listed(desk, "Missing from the statement", found.unexplained))
    if found.waiting:
        form.add("", _listed(desk, "Not yet on a statement", found.waiting))
    form.run("Close")


def ask_for_balance(
    parent: QWidget, desk: Desk, statement: Statement, account: MoneyAccount
) -> None:
    """Ask for the closing balance of a file that has none, and then compare the books with it."""
    intro = "The file has no balance. Copy it from the bank's website or the paper statement."
    form = Form(parent, f"What did {account.name} hold?", intro)
    balance = MoneyField("Balance", desk.details.currency, statement.closing)
    day = DateField("At the end of", statement.last)
    form.add_named(balance, day)

    def compare() -> None:
        if not balance.text().strip():
            raise Refusal("Type the balance.")
        closed = replace(statement, closing=balance.cents(), until=day.day())
        if found := desk.attempt(statements.compare_with_balance, closed, account):
            show = partial(against_the_books, parent, desk, closed, account, found, True)
            QTimer.singleShot(0, parent, show)  # once this form has closed

    balance.selectAll()
    form.run("Compare with the books", compare, balance)


def _listed(desk: Desk, title: str, movements: Iterable[tuple[Entry, Cents]]) -> PaymentList:
    amounts = dict(movements)
    rows = ledger.as_rows(ledger.lines_of(desk.club, amounts))
    return PaymentList(desk, title, rows, True, lambda line: amounts[line.entry])

"""Several forms say the same things about an amount, a payment, and who gets money back."""

from collections import Counter
from collections.abc import Iterable

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.bookkeeping.check_numbers import is_numbered_cash
from bunco_desk.domain.bookkeeping.movements import is_surprising
from bunco_desk.domain.bookkeeping.payments import Payment
from bunco_desk.domain.bookkeeping.settling import Part
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local


def surprise(desk: Desk, amount: Cents) -> str:
    """Return the doubt about an amount that may be a slip of the keys, or else nothing."""
    return f"{desk.money(amount)} is a lot." if is_surprising(amount) else ""


def cash_number_doubt(entry: Entry, was: Entry) -> str:
    """Return the doubt about cash that has just been given what looks like a check's number."""
    is_new = (entry.method, entry.reference) != (was.method, was.reference)
    if not (is_new and is_numbered_cash(entry)):
        return ""
    return (
        f"This is recorded as cash, but {entry.reference.strip()} looks like a check's number. "
        "If it was a check, go back and choose Check under How."
    )


def payer_of(desk: Desk, payment: Payment) -> str:
    return desk.name(payment.payer) if payment.payer else payment.party


def payment_words(desk: Desk, payment: Payment) -> str:
    """Describe a payment, as in `$25, Ana Reyes, no. 1042, Sep 10, 2026`."""
    payer = payer_of(desk, payment) or payment.lines[0].what
    number = f"no. {payment.reference}" if payment.reference else ""
    parts = (desk.money(payment.total), payer, number, local.short_date(payment.date))
    return ", ".join(filter(None, parts))


def by_payer(desk: Desk, parts: Iterable[Part]) -> dict[str, Cents]:
    """Add up what was paid for a charge, by the name of whose money it is."""
    amounts: Counter[str] = Counter()
    for part in parts:
        amounts[desk.name(part.entry.paid_by or 0)] += part.amount
    return amounts


def goes_back_words(desk: Desk, parts: Iterable[Part]) -> str:
    """Say who gets a refund, as in `$20 goes back to Ana Reyes`."""
    amounts = by_payer(desk, parts).items()
    return listed(f"{desk.money(amount)} goes back to {name}" for name, amount in amounts)


def credit_words(desk: Desk, parts: Iterable[Part]) -> str:
    """Say whose credit money becomes, as in `$20 stays as Ana Reyes's credit`."""
    amounts = by_payer(desk, parts).items()
    credits = (f"{desk.money(amount)} stays as {name}'s credit" for name, amount in amounts)
    return listed(credits, most=4)


def to_pay_words(desk: Desk, left: Cents, from_credit: Cents) -> str:
    """Say what a ticket or a lot still needs, and how much of it credit has paid."""
    after = f", after {desk.money(from_credit)} from credit" if from_credit else ""
    return f"{desk.money(left)} was to pay{after}."


def usual_refund_method(parts: Iterable[Part]) -> str:
    """Return how the latest of these parts was paid, which is how a refund is likely to go."""
    lines = [part.entry for part in parts if part.entry.is_movement]
    return max(lines, key=lambda line: line.id or 0).method if lines else "cash"

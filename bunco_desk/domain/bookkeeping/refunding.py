"""What was paid for a charge goes back to whoever paid it, however often it changed hands."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.accounts import CHECKS, account_of
from bunco_desk.domain.bookkeeping.settling import Charge, Part
from bunco_desk.domain.model.ledger import TICKS, Entry


def money_in(charge: Charge) -> list[Part]:
    """Return what money has paid of a charge, even if that was paid ahead.

    Credit for something that the person bought for the club is not a payment for it.
    """
    return [part for part in charge.parts if part.entry.kind in (*TICKS, "credit_in")]


def less_bounces(parts: Iterable[Part], charges: Iterable[Charge]) -> list[Part]:
    """Return the parts, less whatever has bounced, among these `charges`, and is not made good."""
    unmet = {c.entry.reverses: c.entry.amount - c.paid for c in charges if c.entry.reverses}
    left = (replace(part, amount=part.amount - unmet.get(part.entry.id or 0, 0)) for part in parts)
    return [part for part in left if part.amount > 0]


def first_of(parts: Iterable[Part], amount: Cents, person: PersonId) -> list[Part]:
    """Return the parts that make up `amount`. Whatever they lack counts as paid by `person`."""
    taken = []
    for part in parts:
        taken.append(replace(part, amount=min(part.amount, amount)))
        amount -= taken[-1].amount
    taken.append(Part(Entry("payment", date.min, amount, person), amount))
    return [part for part in taken if part.amount > 0]


def refunds_of(parts: Iterable[Part], day: date, what: str, method: str | None) -> list[Entry]:
    """Return a refund to each payer of these parts. With no `method`, it goes the way it came."""
    amounts: Counter[Entry] = Counter()
    for part in parts:
        line = part.entry
        refund = Entry("refund", day, 0, line.person, what, method or line.method, payer=line.payer)
        if method is None and account_of(line) != CHECKS:
            refund = replace(refund, account=line.account)
        amounts[refund] += part.amount
    return [replace(refund, amount=amount) for refund, amount in amounts.items() if amount]

"""What was paid for a charge goes back to whoever paid it, however often it changed hands."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.accounts import CHECKS, account_of
from bunco_desk.domain.bookkeeping.settling import Charge, Part, backed_line
from bunco_desk.domain.model.ledger import TICKS, Entry


def money_in(charge: Charge) -> list[Part]:
    """Return what money has paid of a charge, even if that was paid ahead.

    Credit for something that the person bought for the club is not a payment for it.
    """
    return [part for part in charge.parts if part.entry.kind in (*TICKS, "credit_in")]


def backing(charges: Iterable[Charge]) -> dict[int | None, Charge]:
    """Return, by the id of each line that holds no money, the debt that stands behind it."""
    return {line: charge for charge in charges if (line := backed_line(charge.entry))}


def real_money(
    parts: Iterable[Part], backers: Mapping[int | None, Charge], toward: int | None = None
) -> list[Part]:
    """Return the money behind these parts, each as the line that a refund would mirror.

    In place of a line that bounced, or of credit that was given, comes whatever has paid the debt
    behind it. Its `charge` is then that debt, which is what `toward` passes down.
    """
    money = []
    for part in parts:
        line = part.entry
        if backer := backers.get(line.id):
            others = {key: charge for key, charge in backers.items() if key != line.id}
            paid = real_money(money_in(backer), others, backer.entry.id)
            money += _up_to(paid, part.amount)
        else:
            payer = line.payer if part.is_named else None  # otherwise it was a gift of credit
            money.append(replace(part, entry=replace(line, charge=toward, payer=payer)))
    return money


@dataclass(frozen=True, slots=True)
class Cover:
    """A cover is a payer's debt in place of someone else's charge, as after her check bounced."""

    payer: PersonId
    unpaid: Cents
    forgiven: Cents
    method: str | None  # of the latest money that is really behind the charge


def cover_of(charge: Charge, backers: Mapping[int | None, Charge]) -> Cover | None:
    """Return how a charge stands, if a line that holds no money has settled some of it."""
    debts = [(backers[p.entry.id], p.amount) for p in charge.parts if p.entry.id in backers]
    if not debts:
        return None
    unpaid = sum(min(debt.left, amount) for debt, amount in debts)
    without_money = sum(min(debt.entry.amount - debt.paid, amount) for debt, amount in debts)
    lines = (part.entry for part in real_money(money_in(charge), backers))
    latest = max(lines, key=lambda line: line.id or 0, default=None)
    method = latest.method if latest else None
    return Cover(debts[0][0].entry.person or 0, unpaid, without_money - unpaid, method)


def _up_to(parts: Iterable[Part], amount: Cents) -> list[Part]:
    taken = []
    for part in parts:
        taken.append(replace(part, amount=min(part.amount, amount)))
        amount -= taken[-1].amount
    return [part for part in taken if part.amount > 0]


def first_of(parts: Iterable[Part], amount: Cents, person: PersonId) -> list[Part]:
    """Return the parts that make up `amount`. Whatever they lack counts as paid by `person`."""
    return _up_to([*parts, Part(Entry("payment", date.min, amount, person), amount)], amount)


def refunds_of(parts: Iterable[Part], day: date, what: str, method: str | None) -> list[Entry]:
    """Return a refund to each payer of these parts. With no `method`, it goes the way it came."""
    amounts: Counter[Entry] = Counter()
    for part in parts:
        line = part.entry
        refund = Entry("refund", day, 0, line.person, what, method or line.method)
        refund = replace(refund, payer=line.payer, charge=line.charge)
        if method is None and account_of(line) != CHECKS:
            refund = replace(refund, account=line.account)
        amounts[refund] += part.amount
    return [replace(refund, amount=amount) for refund, amount in amounts.items() if amount]

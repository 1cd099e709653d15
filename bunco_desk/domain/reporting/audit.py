"""These rules say which of the bank's papers an event's auditor needs, and who owes."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.bookkeeping.accounts import (
    BANK,
    CASH,
    CHECKS,
    account_of,
    destination_of,
    legs,
)
from bunco_desk.domain.bookkeeping.categories import kind_words
from bunco_desk.domain.bookkeeping.movements import is_passed_on_fee
from bunco_desk.domain.bookkeeping.settling import Charge
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.reconciling.statements import Agreement
from bunco_desk.domain.reporting.bank_papers import Slip

_LONGEST_WAIT = timedelta(days=62)  # for the deposit or statement that follows a movement
_DEBT_WORDS = {"pay_in": "Pay-in", "dues": "Dues", "bounced": "Bounced payment"}


@dataclass(frozen=True, slots=True)
class Debtor:
    """This is what one person owes, and for what. Below zero, the club owes it."""

    name: str
    amount: Cents
    what: tuple[str, ...]
    since: date | None
    to_fee: Cents = 0  # what was paid, and went to a bounce's fee ahead of these debts


def debtors(
    owed: Mapping[PersonId, Cents], charges: Iterable[Charge], people: Mapping[PersonId, Person]
) -> list[Debtor]:
    """Return everyone with a balance, by name, each with those of the `charges` that are unpaid.

    A bank's fee among the `charges` shows where a payment went that seemed to cover them.
    """
    charges = list(charges)
    fees = [charge for charge in charges if is_passed_on_fee(charge.entry)]
    unpaid: dict[PersonId | None, list[Entry]] = {}
    for charge in charges:
        if charge.left:
            unpaid.setdefault(charge.entry.person, []).append(charge.entry)
    found = []
    for who, amount in owed.items():
        debts = unpaid.get(who, []) if amount > 0 else []
        what = tuple(dict.fromkeys(map(_debt_words, debts)))
        since = min((debt.date for debt in debts), default=None)
        found.append(Debtor(people[who].name, amount, what, since, _paid_ahead_of(debts, fees)))
    return sorted((one for one in found if one.amount), key=lambda one: name_key(one.name))


def _paid_ahead_of(debts: Sequence[Entry], fees: Iterable[Charge]) -> Cents:
    """Return the money that named no charge, and paid a fee that was recorded after these debts."""
    return sum(
        part.amount
        for fee in fees
        if any(d.person == fee.entry.person and (d.id or 0) < (fee.entry.id or 0) for d in debts)
        for part in fee.payments
        if not part.is_named
    )


def _debt_words(debt: Entry) -> str:
    purpose = debt.what if debt.kind in ("dues", "lot", "billed", "pay_in") else ""
    return purpose or _DEBT_WORDS.get(debt.kind) or kind_words(debt)


def slips_for(movements: Sequence[Entry], slips: Sequence[Slip]) -> list[Slip]:
    """Return the deposits that have one of an event's checks, or that may have its cash."""
    payments = {entry.payment_id for entry in movements}
    days = days_banking_its_cash(movements, (slip.day for slip in slips if slip.cash))
    return [
        slip
        for slip in slips
        if (slip.cash and slip.day in days) or any(c.payment in payments for c in slip.checks)
    ]


def days_banking_its_cash(movements: Iterable[Entry], days: Iterable[date]) -> set[date]:
    """Of the days on which cash was deposited, return those that may have had an event's."""
    return _covering([e.date for e in movements if dict(legs(e)).get(CASH, 0) > 0], days)


def transfers_for(movements: Sequence[Entry], entries: Iterable[Entry]) -> list[Entry]:
    """Return the transfers out of Venmo and its like that may have an event's money."""
    transfers = [entry for entry in entries if destination_of(entry)]
    days = {
        account: _covering(
            [entry.date for entry in movements if dict(legs(entry)).get(account, 0) > 0],
            (entry.date for entry in transfers if account_of(entry) == account),
        )
        for account in set(map(account_of, transfers)) - {CASH, CHECKS, BANK}
    }
    return [entry for entry in transfers if entry.date in days.get(account_of(entry), ())]


def agreements_for(
    movements: Sequence[Entry], slips: Sequence[Slip], agreements: Sequence[Agreement]
) -> list[Agreement]:
    """Return the statements that cover an event's movements and its deposits, in each account."""
    days = {}
    for account in {agreement.account for agreement in agreements}:
        moved = [entry.date for entry in movements if account in dict(legs(entry))]
        moved += (slip.day for slip in slips if slip.account == account)
        days[account] = _covering(moved, (one.day for one in agreements if one.account == account))
    return [agreement for agreement in agreements if agreement.day in days[agreement.account]]


def _covering(moved: Collection[date], days: Iterable[date]) -> set[date]:
    """Return those of the days from the first movement on, up to the first after the last one."""
    if not moved:
        return set()
    first, last = min(moved), max(moved)
    in_reach = {day for day in days if first <= day <= last + _LONGEST_WAIT}
    end = min((day for day in in_reach if day >= last), default=last)
    return {day for day in in_reach if day <= end}

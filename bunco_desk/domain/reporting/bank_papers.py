"""A deposit slip and a reconciliation are lists of whole payments, and their totals follow."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import TypeAlias

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.bookkeeping.accounts import (
    BANK,
    CASH,
    CHECKS,
    USUAL_NAMES,
    account_of,
    destination_of,
    legs,
)
from bunco_desk.domain.bookkeeping.payments import Payment, as_payments
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.reconciling.agreeing import compared, outstanding_of
from bunco_desk.domain.reconciling.statements import (
    Agreement,
    Outstanding,
    Statement,
    Tie,
    holding_ties,
)
from bunco_desk.domain.reporting.since_agreeing import Difference, since_agreeing

_People: TypeAlias = Mapping[PersonId, Person]


@dataclass(frozen=True, slots=True)
class DepositedCheck:
    """This is one check on a deposit slip, however many things it paid for."""

    payment: int
    payer: str
    number: str
    amount: Cents
    bounced: date | None = None


@dataclass(frozen=True, slots=True)
class Slip:
    """A slip lists what went to the bank as one amount."""

    numbers: tuple[int, ...]  # those of its transfers in the ledger
    day: date
    account: str  # a key
    account_name: str
    reference: str
    cash: Cents
    checks: tuple[DepositedCheck, ...]
    unlisted: Cents = 0  # an earlier version let checks be banked or deleted without a trace

    @property
    def number(self) -> int:
        return self.numbers[0]

    @property
    def in_checks(self) -> Cents:
        return sum(check.amount for check in self.checks) + self.unlisted

    @property
    def total(self) -> Cents:
        return self.cash + self.in_checks


def slips(entries: Sequence[Entry], names: Mapping[str, str], people: _People) -> list[Slip]:
    """Return a slip for each deposit, oldest first. `names` are the accounts', by key."""
    transfers: defaultdict[tuple[int | None, date, str], list[Entry]] = defaultdict(list)
    checks_with: defaultdict[int | None, list[Entry]] = defaultdict(list)
    for entry in entries:
        if is_deposit(entry):
            first = entry.deposit or entry.id
            transfers[first, entry.date, destination_of(entry) or BANK].append(entry)
        elif entry.deposit and legs(entry) == ((CHECKS, entry.amount),):
            checks_with[entry.deposit].append(entry)
    bounces = {entry.reverses: entry.date for entry in entries if entry.reverses}

    def listed(check: Payment) -> DepositedCheck:
        first = check.lines[0]
        name = people[check.payer].name if check.payer else check.party or first.what
        return DepositedCheck(
            check.id, name, check.reference, check.total, bounces.get(first.id or 0)
        )

    found = []
    for (_, day, account), parts in transfers.items():
        checks = as_payments(line for part in parts for line in checks_with[part.id])
        cash = sum(part.amount for part in parts if account_of(part) == CASH)
        in_checks = sum(part.amount for part in parts) - cash
        slip = Slip(
            numbers=tuple(part.id or 0 for part in parts),
            day=day,
            account=account,
            account_name=names.get(account, account),
            reference=next((part.reference for part in parts if part.reference), ""),
            cash=cash,
            checks=tuple(map(listed, checks)),
            unlisted=in_checks - sum(check.total for check in checks),
        )
        found.append(slip)
    return sorted(found, key=lambda slip: (slip.day, slip.number))


def is_deposit(entry: Entry) -> bool:
    """Cash that is moved to a payment app is no deposit, unless it was recorded as one."""
    destination = destination_of(entry)
    if destination in (None, CASH, CHECKS) or not entry.amount:
        return False
    is_a_bank = destination == BANK or destination not in USUAL_NAMES
    was_named_so = entry.deposit is not None or entry.what.startswith("Deposit")
    source = account_of(entry)
    return source == CHECKS or (source == CASH and (is_a_bank or was_named_so))


@dataclass(frozen=True, slots=True)
class Reconciliation:
    """A reconciliation leads from a statement's closing balance to the books of that day."""

    account: str  # a key
    account_name: str
    day: date
    closing: Cents
    outstanding: tuple[Outstanding, ...]
    books_now: Cents  # what the ledger has for that day today
    is_worked_out: bool = False  # its agreement kept no list, so today's ledger gave one
    late: tuple[Outstanding, ...] = ()  # those of `outstanding` that were recorded after it agreed
    differences: tuple[Difference, ...] = ()  # the lines behind `changed_since`, where known

    @property
    def deposits(self) -> list[Outstanding]:
        return [item for item in self.outstanding if item.amount > 0]

    @property
    def checks(self) -> list[Outstanding]:
        return [item for item in self.outstanding if item.amount < 0]

    @property
    def adjusted(self) -> Cents:
        """Return what the bank will hold once it has seen all that is outstanding."""
        return self.closing + sum(item.amount for item in self.outstanding)

    @property
    def books(self) -> Cents:
        """Return the books as they were when they agreed, if that is known, and else as now."""
        return self.books_now if self.is_worked_out else self.adjusted

    @property
    def changed_since(self) -> Cents:
        return self.books_now - self.adjusted


def reconciled(
    agreement: Agreement,
    name: str,
    entries: Sequence[Entry],
    ties: Sequence[Tie],
    people: _People,
    voids: Sequence[Entry] = (),
) -> Reconciliation:
    """Set an agreement beside the ledger as it is today. `name` is its account's."""
    account, day, closing = agreement.account, agreement.day, agreement.balance
    today = compared(Statement("", "", (), closing=closing, until=day), account, entries, ties)
    assert today is not None
    items = agreement.outstanding
    if items is None:
        not_shown = _not_shown_by(agreement, entries, ties)
        waiting = tuple((e, amount) for e in not_shown for key, amount in legs(e) if key == account)
        items = outstanding_of(replace(today, waiting=waiting), people)
    is_worked_out = agreement.outstanding is None
    late: list[Outstanding] = []
    differences: list[Difference] = []
    if today.books != closing + sum(item.amount for item in items):
        listed = replace(agreement, outstanding=items)
        late, differences = since_agreeing(listed, today, entries, ties, people, voids)
    in_order = tuple(sorted((*items, *late), key=lambda item: item.day))
    facts = Reconciliation(account, name, day, closing, in_order, today.books, is_worked_out)
    return replace(facts, late=tuple(late), differences=tuple(differences))


def _not_shown_by(
    agreement: Agreement, entries: Sequence[Entry], ties: Sequence[Tie]
) -> list[Entry]:
    """Return the movements up to an agreement's day that no statement had shown by then.

    One from before the account's first statement is in that statement's opening balance.
    """
    own_ties = [tie for tie in ties if tie.account == agreement.account]
    shown = {tie.entry: tie.day for tie in holding_ties(entries, own_ties)}
    first_known = min([agreement.day, *(tie.day for tie in own_ties)])

    def was_waiting(entry: Entry) -> bool:
        if shown_on := shown.get(entry.id or 0):
            return shown_on > agreement.day
        return entry.kind != "opening" and entry.date >= first_known

    return [entry for entry in entries if entry.date <= agreement.day and was_waiting(entry)]

"""These services find what is paid beyond its due, and cover an account that would go short."""

from collections.abc import Container
from dataclasses import dataclass, replace
from datetime import date

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.accounts import (
    CASH,
    CHECKS,
    MoneyAccount,
    account_of,
    balances,
    destination_of,
    legs,
    overdrawn,
)
from bunco_desk.domain.fundraiser.fundraising import progress
from bunco_desk.domain.model.ledger import KINDS, Entry
from bunco_desk.services.bookkeeping import money
from bunco_desk.services.bookkeeping.accounts import account_balances
from bunco_desk.services.bookkeeping.books import all_entries, settlement_of
from bunco_desk.services.bookkeeping.deposits import waiting_checks
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.night_store import load_night


@dataclass(frozen=True, slots=True)
class Source:
    """A source says where money came from that an account did not have.

    With nothing set, the account stays below zero.
    """

    account: str = ""
    lender: PersonId | None = None
    was_there: bool = False  # the club had it before these books began
    gathered: bool = False  # from the other accounts together
    cash_last: bool = False  # of those, the cash box gives only what the others cannot
    spared: frozenset[str] = frozenset()  # and these give nothing


def more_than_due(club: ClubFile, entry: Entry) -> Cents | None:
    """Return what is due, if this entry hands over, pays back or forgives more than that."""
    was = sum(e.amount for e in all_entries(club) if e.id == entry.id) if entry.id else 0
    if entry.kind == "to_cause" and entry.night:
        due = progress(load_night(club, entry.night)).due
    elif entry.kind in ("refund", "forgiven") and entry.person and not entry.night:
        due = -KINDS[entry.kind].debt * settlement_of(club, entry.person).owed
    else:
        return None
    return max(0, due + was) if entry.amount > max(was, due + was) else None


def overdrawn_accounts(club: ClubFile) -> dict[MoneyAccount, Cents]:
    """Return how much of the change under way each account could not pay."""
    before = balances(old for old, _ in club.entries_written if old)
    after = balances(new for _, new in club.entries_written if new)
    change = {key: after.get(key, 0) - before.get(key, 0) for key in {*before, *after}}
    if min(change.values(), default=0) >= 0:
        return {}
    held = account_balances(club)
    short = overdrawn(change, {account.key: amount for account, amount in held.items()})
    return {account: short[account.key] for account in held if account.key in short}


def moved_to(club: ClubFile, key: str) -> frozenset[str]:
    """Return the accounts that the change under way moves this account's money into."""
    written = (new for _, new in club.entries_written if new and account_of(new) == key)
    return frozenset(filter(None, map(destination_of, written)))


def is_first_use(club: ClubFile, key: str) -> bool:
    """Return whether no money had been in or out of an account before the change under way."""
    added = {new.id for old, new in club.entries_written if new and not old}
    return not any(key in dict(legs(e)) for e in all_entries(club) if e.id not in added)


def gathering(
    club: ClubFile, key: str, amount: Cents, cash_last: bool = False, spared: Container[str] = ()
) -> dict[MoneyAccount, Cents]:
    """Return what each other account would give toward `amount`, checks first.

    Checks go whole, so together they may give more. Return nothing if they have too little.
    `cash_last` spares the cash box, whose change the next night needs. Those `spared` give nothing.
    """
    parts = {}
    by_account = account_balances(club)
    for account in sorted(
        by_account, key=lambda account: (account.key != CHECKS, cash_last and account.key == CASH)
    ):
        part = min(by_account[account], amount)
        if account.key == CHECKS:
            part = sum(line.amount for line in _checks_covering(club, amount))
        if account.key != key and account.key not in spared and part > 0:
            parts[account] = part
            amount -= part
    return {} if amount > 0 else parts


def covering_alone(club: ClubFile, key: str, amount: Cents) -> dict[MoneyAccount, Cents]:
    """Return each other account that could give all of `amount`, with what it would give.

    Checks go whole, so they may give more.
    """
    checks = sum(line.amount for line in _checks_covering(club, amount))
    shares = {
        account: checks if account.key == CHECKS else min(held, amount)
        for account, held in account_balances(club).items()
        if account.key != key
    }
    return {account: share for account, share in shares.items() if share >= amount}


def _checks_covering(club: ClubFile, amount: Cents) -> list[Entry]:
    """Return the lines of the oldest waiting checks that cover the amount, or of them all."""
    lines: list[Entry] = []
    for check in waiting_checks(club):
        if sum(line.amount for line in lines) < amount:
            lines += check.lines
    return lines


def cover(club: ClubFile, key: str, amount: Cents, source: Source, by_day: date = date.max) -> None:
    """Record, in the change under way, where the money that an account lacked came from.

    It is dated with that change, but no later than `by_day`.
    """
    day = min((new.date for _, new in club.entries_written if new), default=date.today())
    day = min(day, by_day)
    entry = Entry("opening", day, amount, method="cash" if key == CASH else "other", account=key)
    if source.account or source.gathered:
        parts = {source.account: amount}
        if source.gathered:
            shares = gathering(club, key, amount, source.cash_last, source.spared)
            parts = {account.key: part for account, part in shares.items()}
        for giver, part in parts.items():
            if giver == CHECKS:
                money.deposit(club, 0, _checks_covering(club, part), day, key)
            else:
                money.move_money(club, giver, key, part, day)
    elif source.lender:
        money.record(club, replace(entry, kind="lent", person=source.lender))
    elif source.was_there:
        money.record(club, entry)

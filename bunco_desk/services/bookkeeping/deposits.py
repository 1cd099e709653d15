"""These services deal with deposits as lists of whole checks."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.bookkeeping.accounts import BANK, CASH, CHECKS, account_of, checks_waiting
from bunco_desk.domain.bookkeeping.deposits import deposit_name
from bunco_desk.domain.bookkeeping.payments import Payment, as_payments
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.services.bookkeeping import money
from bunco_desk.services.bookkeeping.payments import payment_of
from bunco_desk.services.club.clubs import club_details
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.ledger_rows import (
    check_entries,
    entry_with_id,
    read_entries,
    transfers_with,
)
from bunco_desk.storage.ledger_store import rewrite
from bunco_desk.storage.schema import ledger


@dataclass(frozen=True, slots=True)
class Deposit:
    """A deposit is a transfer of checks, one of cash, or both, that reached the bank as one sum."""

    transfers: tuple[Entry, ...]
    checks: tuple[Payment, ...]

    @property
    def cash(self) -> Cents:
        return sum(entry.amount for entry in self.transfers if account_of(entry) == CASH)

    @property
    def total(self) -> Cents:
        return sum(entry.amount for entry in self.transfers)


def waiting_checks(club: ClubFile) -> list[Payment]:
    """Return each check that is still to be deposited, once, whatever it paid for."""
    with club.reading() as connection:
        return as_payments(checks_waiting(check_entries(connection)))


def make_deposit(
    club: ClubFile,
    cash: Cents,
    checks: Collection[int],
    day: date,
    bank: str = BANK,
    reference: str = "",
) -> None:
    """Take cash and the checks with these payment ids to the bank as one amount."""
    with club.change("Make a deposit"):
        waiting = {check.id: check for check in waiting_checks(club)}
        if not waiting.keys() >= set(checks):
            raise Refusal("One of those checks is no longer waiting to be deposited.")
        lines = [line for check in dict.fromkeys(checks) for line in waiting[check].lines]
        money.deposit(club, cash, lines, day, bank, reference)


def deposit_of(club: ClubFile, entry: Entry) -> Deposit | None:
    """Return the deposit that a check went in, or that a transfer is part of."""
    with club.reading() as connection:
        first = entry_with_id(connection, entry.deposit)
        first = first or (entry if entry.kind == "transfer" else None)
        if first is None:
            return None
        with_it = read_entries(connection, ledger.c.deposit == first.id)
    transfers = (first, *(e for e in with_it if e.kind == "transfer"))
    return Deposit(transfers, tuple(as_payments(e for e in with_it if e.kind != "transfer")))


def take_out_of_deposit(club: ClubFile, payment_id: int) -> None:
    """Record that a check was not in its deposit after all. It waits to be deposited again."""
    with club.change("Take a check out of its deposit"):
        lines = payment_of(club, payment_id).lines
        deposited = [line for line in lines if entry_with_id(club.connection, line.deposit)]
        if not deposited or account_of(lines[0]) != CHECKS:
            raise Refusal("That payment is not in a deposit.")
        # The deposit shrinks while it still has the check, so that the check's fundraiser is noted.
        for outflow in {line.deposit for line in deposited}:
            amount = sum(line.amount for line in deposited if line.deposit == outflow)
            shrink_deposit(club, outflow or 0, amount)
        for line in deposited:
            rewrite(club, [line], [replace(line, deposit=None)], acts.NO_MONEY)


def put_in_deposit(club: ClubFile, payment_id: int, transfer_id: int) -> None:
    """Record that a waiting check was in the deposit that this transfer is part of."""
    with club.change("Add a check to a deposit"):
        check = next((one for one in waiting_checks(club) if one.id == payment_id), None)
        transfer = entry_with_id(club.connection, transfer_id)
        if check is None or transfer is None or transfer.kind != "transfer":
            raise Refusal("That check is no longer waiting, or that deposit has gone.")
        parts = transfers_with(club.connection, transfer)
        of_checks = next((part for part in parts if account_of(part) == CHECKS), None)
        if of_checks:
            money.put_in_place(
                club, of_checks, replace(of_checks, amount=of_checks.amount + check.total)
            )
        else:
            of_checks = _add_checks_to_cash(club, transfer, check.total)
        banked = (replace(line, deposit=of_checks.id) for line in check.lines)
        rewrite(club, check.lines, banked, acts.NO_MONEY)


def _add_checks_to_cash(club: ClubFile, cash: Entry, amount: Cents) -> Entry:
    """Give a deposit of cash alone its transfer of checks, which the rest then points to."""
    name = deposit_name(cash.amount + amount, club_details(club).currency)
    moved = replace(cash, amount=amount, what=name, method="check", account=CHECKS, deposit=None)
    of_checks = money.record(club, moved)
    rewrite(club, [cash], [replace(cash, what=name, deposit=of_checks.id)], acts.BY_HAND)
    return of_checks


def shrink_deposit(club: ClubFile, transfer_id: int, by: Cents) -> None:
    """Correct the checks of a deposit to so much less, and the total that its lines name."""
    with club.change("Correct a deposit"):
        transfer = entry_with_id(club.connection, transfer_id)
        if transfer is None or transfer.kind != "transfer":
            raise Refusal("That check was paid out, not deposited. Correct that payment instead.")
        left = transfer.amount - by
        money.put_in_place(club, transfer, replace(transfer, amount=left) if left > 0 else None)

"""Checks to deposit holds just the checks that are waiting. A check leaves it whole, and once."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents, format_amount
from bunco_desk.domain.bookkeeping.accounts import CHECKS, account_of, checks_left, legs
from bunco_desk.domain.bookkeeping.payments import as_payments
from bunco_desk.domain.model.ledger import Entry


class CheckIsDeposited(Refusal):
    """A change was refused because one of its checks is in a deposit."""


@dataclass(frozen=True, slots=True)
class Mismatch:
    """This is a movement into or out of Checks to deposit that its checks do not add up to."""

    movement: Entry
    checks: Cents  # what the checks that went with it come to

    @property
    def missing(self) -> Cents:
        """Return how much more it moved than its checks."""
        return self.movement.amount - self.checks


def deposit_name(total: Cents, currency: str) -> str:
    return f"Deposit of {format_amount(total, currency)}"


def kept_as_one(
    transfers: Sequence[Entry], old: Entry, new: Entry | None, currency: str
) -> list[Entry]:
    """Return a deposit's transfers once one of them is corrected, or with no `new` is deleted.

    They reached the bank as one sum, so they share a day and an account, and name their total.
    """
    shared = {
        fact: getattr(new, fact)
        for fact in ("date", "to_account", "reference")
        if new and getattr(new, fact) != getattr(old, fact)
    }
    if any(account_of(e) == shared.get("to_account") for e in transfers if e.id != old.id):
        raise Refusal("Part of this deposit came from there. Choose two different accounts.")
    after = (new if entry.id == old.id else replace(entry, **shared) for entry in transfers)
    kept = [entry for entry in after if entry]
    was, now = (deposit_name(sum(e.amount for e in side), currency) for side in (transfers, kept))
    return [replace(entry, what=now) if entry.what == was else entry for entry in kept]


def mismatches(entries: Iterable[Entry]) -> list[Mismatch]:
    """Return each deposit, or other movement of Checks to deposit, that is not made of checks."""
    moving = [entry for entry in entries if into_checks(entry)]
    with_deposit: Counter[int | None] = Counter()
    received = {}
    for check in filter(_is_check, moving):
        with_deposit[check.deposit] += check.amount
        received[check.id] = check
    ids = {entry.id for entry in moving}
    found = []
    for entry in moving:
        if _is_check(entry):
            continue
        checks = with_deposit[entry.id]
        if (bounced := received.get(entry.reverses)) and bounced.deposit not in ids:
            checks += bounced.amount
        if checks != entry.amount:
            found.append(Mismatch(entry, checks))
    return found


def checks_making_up(amount: Cents, entries: Sequence[Entry]) -> list[Entry]:
    """Return the lines of the waiting checks that come to just this amount, or none.

    They are the oldest checks that do, or else the only check of that amount.
    """
    waiting = sorted(as_payments(checks_left(entries)), key=lambda check: check.date)
    total = 0
    for number, check in enumerate(waiting, 1):
        total += check.total
        if total == amount:
            return [line for check in waiting[:number] for line in check.lines]
    alike = [check for check in waiting if check.total == amount]
    return list(alike[0].lines) if len(alike) == 1 else []


def into_checks(entry: Entry) -> Cents:
    """Return what an entry adds to Checks to deposit."""
    return sum(amount for account, amount in legs(entry) if account == CHECKS)


def _is_check(entry: Entry) -> bool:
    return legs(entry) == ((CHECKS, entry.amount),)

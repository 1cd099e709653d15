"""A check's number shows when the same check has been entered twice."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import replace

from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.bookkeeping.accounts import account_of
from bunco_desk.domain.bookkeeping.payments import Payment, as_payments
from bunco_desk.domain.model.ledger import KINDS, Entry


def check_number(entry: Entry) -> str:
    """Return the number of a check that was written or received, or else nothing."""
    is_a_check = entry.method == "check" and KINDS[entry.kind].way and not entry.reverses
    number = entry.reference.lstrip("#0 ")
    return number if is_a_check and number.isdigit() else ""


def is_numbered_cash(entry: Entry) -> bool:
    """Return whether this is cash with a reference that would be a check's number."""
    as_a_check = replace(entry, method="check", reference=entry.reference.strip())
    return entry.method == "cash" and bool(check_number(as_a_check))


def same_checks(entries: Sequence[Entry], new_ids: Collection[int | None]) -> list[Payment]:
    """Return the earlier checks that the payments with these ids may repeat.

    A check that bounced may rightly be taken again.
    """
    bounced = {entry.reverses for entry in entries}
    checks = as_payments(e for e in entries if check_number(e) and e.id not in bounced)
    new = {_identity(check) for check in checks if check.id in new_ids}
    return [check for check in checks if check.id not in new_ids and _identity(check) in new]


def _identity(check: Payment) -> Hashable:
    """An account uses a number once. A payer's one check may be entered in parts, which differ."""
    first = check.lines[0]
    if KINDS[first.kind].way < 0:
        return check_number(first), account_of(first)
    people = frozenset(line.person for line in check.lines)
    return check_number(first), check.payer, name_key(check.party), people, check.total

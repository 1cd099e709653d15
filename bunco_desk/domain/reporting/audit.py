"""These rules say which of the bank's papers an event's auditor needs."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date, timedelta

from bunco_desk.domain.bookkeeping.accounts import CASH, legs
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.reconciling.statements import Agreement
from bunco_desk.domain.reporting.bank_papers import Slip

_LONGEST_WAIT = timedelta(days=62)  # for the deposit or statement that follows a movement


def slips_for(movements: Sequence[Entry], slips: Sequence[Slip]) -> list[Slip]:
    """Return the deposits that have one of an event's checks, or that may have its cash."""
    payments = {entry.payment_id for entry in movements}
    cash_days = [entry.date for entry in movements if dict(legs(entry)).get(CASH, 0) > 0]
    days = _covering(cash_days, (slip.day for slip in slips if slip.cash))
    return [
        slip
        for slip in slips
        if (slip.cash and slip.day in days) or any(c.payment in payments for c in slip.checks)
    ]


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

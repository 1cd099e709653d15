"""A ticket list may bring a payment or a refund that a statement has already brought."""

from collections.abc import Set
from dataclasses import replace
from datetime import date

from bunco_desk.domain.basics.money import format_amount
from bunco_desk.domain.basics.words import day_name
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.bookkeeping.payments import Payment, as_payments
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.reconciling.payers import payer_key
from bunco_desk.services.bookkeeping.books import all_entries, settlement_of
from bunco_desk.services.club import members
from bunco_desk.services.club.clubs import club_details
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.ledger_store import rewrite
from bunco_desk.storage.statement_store import recorded_from_statements, save_tie, ties_of

_WITHIN = 60  # days of the payment or of the night; a list's refunds are dated on import
_SURELY_WITHIN = 10  # days of a payment that the list dates
_AS_WHAT = {"income": "income", "on_account": "credit", "expense": "spending", "refund": "a refund"}


def added_so_far(club: ClubFile) -> set[int | None]:
    """Return the ids of the entries that the change under way has added."""
    return {new.id for old, new in club.entries_written if new and not old}


def settle_doubles(
    club: ClubFile, added: Set[int | None], night_day: date, is_cash_assumed: bool
) -> list[str]:
    """Make one of each payment that a list has `added` and the same one from a statement.

    Return a warning for each, and for each pair that only may be the same. `is_cash_assumed` says
    that the list's cash may have been paid in any way.
    """
    if not (brought := recorded_from_statements(club)):
        return []
    payments = as_payments(all_entries(club))
    earlier = [p for p in payments if p.id in brought and _is_loose(p)]
    people, currency = members.everyone(club), club_details(club).currency

    def name_on(payment: Payment) -> str:
        return people[payment.payer].name if payment.payer else payment.party

    def days_apart(one: Payment, *days: date) -> int:
        return min(abs((one.date - day).days) for day in days)

    def is_the_same(listed: Payment, shown: Payment) -> bool:
        is_undated = listed.date in (night_day, date.today())
        is_any_account = is_cash_assumed and listed.method == "cash"
        return (
            listed.payer == shown.payer
            and (is_any_account or listed.account == shown.account)
            and (is_undated or days_apart(shown, listed.date) <= _SURELY_WITHIN)
            and _is_for_nothing(club, shown)
        )

    warnings = []
    for payment in (p for p in payments if p.id in added and p.id not in brought and name_on(p)):
        name = name_on(payment)
        alike = [
            other
            for other in earlier
            if (other.way, other.total) == (payment.way, payment.total)
            and days_apart(other, payment.date, night_day) <= _WITHIN
            and payer_key(name_on(other)) == payer_key(name)
        ]
        if not alike:
            continue
        same = next((other for other in alike if is_the_same(payment, other)), None)
        other = same or alike[0]
        earlier.remove(other)
        whose = f"{name}'s {format_amount(other.total, currency)}"
        how = (
            f"a statement brought that as {_AS_WHAT[other.lines[0].kind]} on {day_name(other.date)}"
        )
        if same:
            _make_one(club, payment, same.lines[0])
            warnings.append(
                f"{whose} was not booked again: {how}, and it now counts for this list. If they "
                "are two payments, record the other by hand."
            )
        else:
            warnings.append(
                f"{whose} may now be in the books twice: {how}. If so, delete that one in the "
                "ledger, and drop the statement again."
            )
    return warnings


def _is_for_nothing(club: ClubFile, payment: Payment) -> bool:
    """Return whether it is credit that nothing has used, or a refund that repays nothing."""
    line, *others = payment.lines
    if others or line.deposit or not line.person:
        return False
    own = settlement_of(club, line.person)
    spare = [(part.entry, part.amount) for part in own.credits]
    return (line, line.amount) in (*spare, *((c.entry, c.left) for c in own.unpaid))


def _make_one(club: ClubFile, listed: Payment, shown: Entry) -> None:
    """Give the statement's movement the list's lines. It keeps its number, day and account."""
    first, *others = (
        replace(
            line,
            date=shown.date,
            method=shown.method,
            account=shown.account,
            reference=line.reference or shown.reference,
            payment=shown.id,
        )
        for line in listed.lines
    )
    first = replace(first, id=shown.id, payment=None)
    ties = ties_of(club, [shown.id])
    rewrite(club, listed.lines[:1], [], acts.REDRAFT)
    rewrite(club, [shown], [first], acts.BY_HAND)
    rewrite(club, listed.lines[1:], others, acts.REDRAFT)
    for tie in ties:
        for line in (first, *others):
            save_tie(club, replace(tie, entry=line.id or 0, amount=line.amount))


def _is_loose(payment: Payment) -> bool:
    """Return whether some of a payment is for no charge, so that it may have been for a ticket."""
    is_of_a_kind = payment.lines[0].kind in _AS_WHAT
    return is_of_a_kind and any(line.charge is None for line in payment.lines)

"""A ticket list may bring a payment or a refund that a statement has already brought."""

from collections.abc import Iterator
from datetime import date

from bunco_desk.domain.basics.money import format_amount
from bunco_desk.domain.basics.words import day_name
from bunco_desk.domain.bookkeeping.payments import Payment, as_payments
from bunco_desk.domain.reconciling.payers import payer_key
from bunco_desk.services.bookkeeping.books import all_entries
from bunco_desk.services.club import members
from bunco_desk.services.club.clubs import club_details
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.statement_store import recorded_from_statements

_WITHIN = 60  # days of the payment or of the night; a list's refunds are dated on import
_AS_WHAT = {"income": "income", "on_account": "credit", "expense": "spending", "refund": "a refund"}


def doubles_of_statements(club: ClubFile, night_day: date) -> Iterator[str]:
    """Warn of each payment of the change under way that a statement may have brought before."""
    if not (brought := recorded_from_statements(club)):
        return
    earlier = [p for p in as_payments(all_entries(club)) if p.id in brought and _is_loose(p)]
    people, currency = members.everyone(club), club_details(club).currency

    def name_on(payment: Payment) -> str:
        return people[payment.payer].name if payment.payer else payment.party

    for payment in as_payments(new for old, new in club.entries_written if new and not old):
        name = name_on(payment)
        for other in earlier if name else ():
            is_as_much = (other.way, other.total) == (payment.way, payment.total)
            is_close = any(abs((other.date - d).days) <= _WITHIN for d in (payment.date, night_day))
            if is_as_much and is_close and payer_key(name_on(other)) == payer_key(name):
                yield (
                    f"{name}'s {format_amount(other.total, currency)} may now be in the books "
                    f"twice: a statement brought that as {_AS_WHAT[other.lines[0].kind]} on "
                    f"{day_name(other.date)}. If so, delete that one in the ledger, and drop the "
                    "statement again."
                )
                earlier.remove(other)
                break


def _is_loose(payment: Payment) -> bool:
    """Return whether some of a payment is for no charge, so that it may have been for a ticket."""
    is_of_a_kind = payment.lines[0].kind in _AS_WHAT
    return is_of_a_kind and any(line.charge is None for line in payment.lines)

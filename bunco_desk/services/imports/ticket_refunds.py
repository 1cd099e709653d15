"""This module books the refunds that a ticket list shows. Each goes back to whoever paid."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.bookkeeping.accounts import CHECKS, account_of
from bunco_desk.domain.bookkeeping.movements import REFUNDED, reversal
from bunco_desk.domain.bookkeeping.payments import together
from bunco_desk.domain.bookkeeping.refunding import first_of, refunds_of
from bunco_desk.domain.bookkeeping.settling import Part
from bunco_desk.domain.fundraiser import fundraising
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.services.bookkeeping.deposits import waiting_checks
from bunco_desk.services.bookkeeping.payments import bounce_payment
from bunco_desk.services.editing import revise_night
from bunco_desk.services.imports.ticket_books import TicketBooks
from bunco_desk.services.imports.ticket_changes import SaleChanges
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.night_store import load_night

_Paid = Mapping[int, Sequence[Part]]  # by the ticket's place on the list


def book_refunds(club: ClubFile, night_id: int, orders: Sequence[Sequence[SaleChanges]]) -> None:
    """Pay back what has gone from these orders, as one payment for each.

    What was paid is read before any check bounces, since credit would then take its place.
    """
    rows = [row for order in orders for row in order]
    paid = _paid_for_gone_seats(club, load_night(club, night_id), rows)
    bounced = _bounce_failed_checks(club, rows, paid)
    left = {
        place: [part for part in parts if part.entry.payment_id not in bounced]
        for place, parts in paid.items()
    }

    def edit(night: Night) -> Night:
        number = len(club.under_way.entries) + 1  # no earlier payment of this change has it
        for order in orders:
            lines: list[Entry] = []
            for row in order:
                night, for_seats = _without_gone_seats(night, row, left)
                lines += for_seats
                lines += (
                    _gift_back(e, _day_of(row, [e]))
                    for e in row.returned
                    if e.payment_id not in bounced
                )
            if lines:
                night = night.with_entries(*together(lines, number))
                number += 1
        return night

    revise_night(club, night_id, "Add tickets", edit, acts.TICKET_LIST)


def _paid_for_gone_seats(club: ClubFile, night: Night, rows: Sequence[SaleChanges]) -> _Paid:
    books = TicketBooks(club, night)
    places = (place for row in rows for place in row.withdrawn | row.lowered)
    return {place: books.refundable(night.event.tickets[place].holder) for place in places}


def _bounce_failed_checks(club: ClubFile, rows: Sequence[SaleChanges], paid: _Paid) -> set[int]:
    """A failed row's check that is still waiting is handed back whole. Return those checks' ids."""
    failed = [row for row in rows if row.sale.failed]
    if not failed:
        return set()
    places = (place for row in failed for place in row.withdrawn)
    paid_with = {part.entry.payment_id for place in places for part in paid[place]}
    paid_with |= {line.payment_id for row in failed for line in row.returned}
    checks = {check.id for check in waiting_checks(club) if check.id in paid_with}
    for check in sorted(checks):
        bounce_payment(club, check, date.today())
    return checks


def _without_gone_seats(night: Night, row: SaleChanges, paid: _Paid) -> tuple[Night, list[Entry]]:
    """Withdraw or cheapen a row's tickets, and return the refunds. An unpaid one is voided."""
    lines = []
    for place, amount in (row.withdrawn | row.lowered).items():
        ticket = night.event.tickets[place]
        most = sum(part.amount for part in paid[place])
        parts = first_of(paid[place], min(amount, most), ticket.holder)
        if place in row.lowered:
            what = "Part of a ticket"
            night = repriced(night, {ticket.holder: ticket.price - amount})
        else:
            what = "Pay-in refunded"
            night = fundraising.without_admission(
                night, ticket.holder, "refunded" if parts else "void"
            )
        lines += refunds_of(parts, _day_of(row, (part.entry for part in parts)), what, None)
    return night, lines


def _day_of(row: SaleChanges, paid: Iterable[Entry]) -> date:
    """Date a refund as its list does, though not before what it pays back, nor after today."""
    today = date.today()
    return min(today, max([row.sale.refunded_on or today, *(line.date for line in paid)]))


def _gift_back(line: Entry, day: date) -> Entry:
    """What came as a check goes back from the bank, since the check itself stays whole."""
    account = "" if account_of(line) == CHECKS else account_of(line)
    return replace(reversal(line, day, account), what=REFUNDED)


def repriced(night: Night, prices: Mapping[PersonId, Cents]) -> Night:
    """Change these holders' pay-ins, which their tickets' prices follow."""
    ledger = (
        replace(entry, amount=prices[entry.person or 0])
        if entry.kind == "pay_in" and entry.person in prices
        else entry
        for entry in night.ledger
    )
    return replace(night, ledger=tuple(ledger))

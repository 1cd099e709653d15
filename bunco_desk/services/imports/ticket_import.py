"""This module books what is new in a ticket list. No other part of an import writes its money."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.bookkeeping.accounts import account_of
from bunco_desk.domain.bookkeeping.categories import DONATIONS
from bunco_desk.domain.bookkeeping.movements import last_payment, reversal
from bunco_desk.domain.fundraiser import fundraising, tickets
from bunco_desk.domain.fundraiser.passing_on import passed
from bunco_desk.domain.model.event import TicketRecord
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.services.bookkeeping.books import standing_at
from bunco_desk.services.club import members
from bunco_desk.services.editing import revise_night
from bunco_desk.services.fundraiser.fundraisers import is_unnamed
from bunco_desk.services.fundraiser.new_tickets import NewTickets, Ticket, TicketKeys
from bunco_desk.services.imports.contents import Listed, ListedSale
from bunco_desk.services.imports.ticket_changes import ListNews, NewSeat, SaleChanges, giver_of
from bunco_desk.storage.club_file import ClubFile


def book_news(
    club: ClubFile, night_id: int, news: ListNews, ids: Mapping[str, PersonId], refunds: bool
) -> list[str]:
    """Book a list's changes, with its refunds only if `refunds`, and return any warnings.

    `ids` has everyone whom the list gives a seat, by the key of the name that it uses.
    """
    booking = _Booking(club, news, ids)

    def with_money(night: Night) -> Night:
        night = _with_later_money(night, news)
        return _with_refunds(night, news) if refunds else night

    # Each step is saved before the next, which asks the books what is paid.
    for step in (with_money, booking.with_new_holders, booking.with_new_tickets):
        revise_night(club, night_id, "Add tickets", step, acts.TICKET_LIST)
    for person in booking.former_holders:
        if is_unnamed(person) and members.can_delete(club, person.id):
            members.delete_person(club, person.id)
    return booking.warnings


def _with_later_money(night: Night, news: ListNews) -> Night:
    """Give the tickets that the night has their ids, prices, payments and fees. Add the gifts."""
    records = list(night.event.tickets)
    prices: dict[PersonId, Cents] = {}
    entries: list[Entry] = []
    for changes in news.sales:
        for place, record in _updated_records(changes, night).items():
            records[place] = record
        prices |= {records[place].holder: price for place, price in changes.prices.items()}
        entries += _later_entries(changes, night)
    return _repriced(night.with_event(tickets=tuple(records)), prices).with_entries(*entries)


def _later_fee(changes: SaleChanges) -> Cents:
    """Return the row's fee, unless it has a new ticket, with which the fee is booked."""
    return 0 if changes.new else changes.fee


def _updated_records(changes: SaleChanges, night: Night) -> dict[int, TicketRecord]:
    """Fill in what the row's tickets lack. The first valid one keeps account of a later fee."""
    sale, fee = changes.sale, _later_fee(changes)
    records = {}
    for seat, type_name in zip(changes.seats, sale.seats, strict=False):
        if seat.ticket is None:
            continue
        old = night.event.tickets[seat.ticket]
        record = replace(
            old,
            order=old.order or sale.order,
            number=old.number or sale.number,
            type=old.type or type_name,
            day=old.day or sale.day,
        )
        if old.is_valid:
            record = replace(record, fee=old.fee + fee)
            fee = 0
        records[seat.ticket] = record
    return records


def _later_entries(changes: SaleChanges, night: Night) -> list[Entry]:
    """Return the row's fee, its payments for tickets that the night has, and its other income."""
    sale, day = changes.sale, _day_of(changes.sale, night)
    entries = []
    if fee := _later_fee(changes):
        entries.append(Entry("fee", day, fee, what="Ticket fees", method=sale.method))
    for place, amount in changes.payments.items():
        holder = night.event.tickets[place].holder
        payment = tickets.payment_for(holder, amount, changes.paid_on or day, sale.method)
        entries.append(replace(payment, reference=sale.reference))
    for category, amount in changes.incomes.items():
        what = "Given with an order" if category == DONATIONS else "Sold online"
        income = Entry("income", day, amount, None, what, sale.method, category=category)
        entries.append(
            replace(income, party=giver_of(sale), reference=sale.order or sale.reference)
        )
    return entries


def _day_of(sale: ListedSale, night: Night) -> date:
    """Date money by its order, but until a night is finished, no later than the night."""
    day = sale.day or date.today()
    return day if night.finished else min(day, night.date)


def _with_refunds(night: Night, news: ListNews) -> Night:
    today = date.today()
    for changes in news.sales:
        for place, amount in (changes.withdrawn | changes.lowered).items():
            night = _with_ticket_refund(night, changes, place, amount)
        for income in changes.returned:
            back = reversal(income, today, account_of(income))
            night = night.with_entries(replace(back, what="Refunded"))
    return night


def _with_ticket_refund(night: Night, changes: SaleChanges, place: int, amount: Cents) -> Night:
    """Pay back by the method of the last payment. A withdrawn ticket that was unpaid is voided."""
    ticket, today = night.event.tickets[place], date.today()
    payment = last_payment(night, ticket.holder)
    method = payment.method if payment else changes.sale.method
    if place in changes.lowered:
        back = Entry("refund", today, amount, ticket.holder, "Part of a ticket", method)
        return _repriced(night, {ticket.holder: ticket.price - amount}).with_entries(back)
    if amount:
        return fundraising.refunded(night, ticket.holder, method, today, amount)
    return fundraising.without_admission(night, ticket.holder, "void")


def _repriced(night: Night, prices: Mapping[PersonId, Cents]) -> Night:
    """Change these holders' pay-ins, which their tickets' prices follow."""
    ledger = (
        replace(entry, amount=prices[entry.person or 0])
        if entry.kind == "pay_in" and entry.person in prices
        else entry
        for entry in night.ledger
    )
    return replace(night, ledger=tuple(ledger))


class _Booking:
    """A booking makes the changes that need to know who the list's people are."""

    def __init__(self, club: ClubFile, news: ListNews, ids: Mapping[str, PersonId]) -> None:
        self._club, self._rows, self._ids = club, news.sales, ids
        self._people = dict(members.everyone(club))
        self.warnings: list[str] = []
        self.former_holders: list[Person] = []

    def _person(self, listed: Listed) -> Person:
        return self._people[self._ids[name_key(listed.name)]]

    def with_new_holders(self, night: Night) -> Night:
        """Pass on the renamed tickets, and warn of any that cannot be."""
        waiting = {
            place: self._person(listed)
            for changes in self._rows
            for place, listed in changes.renamed.items()
        }
        balances = standing_at(self._club, night)
        keys = TicketKeys(night)
        for _ in range(2):  # a new holder may first have to pass on a ticket of their own
            for place, taker in list(waiting.items()):
                giver = self._people[night.event.tickets[place].holder]
                if taker.id in night.event.held or not night.player(giver.id).absent:
                    continue
                night = passed(night, place, giver, taker, charge=balances.charge(giver.id))
                night = _with_key(night, place, keys.next_for(taker.name))
                self.former_holders.append(giver)
                del waiting[place]
        self.warnings += (
            f"The list has {self._people[night.event.tickets[place].holder].name}'s ticket as "
            f"{taker.name}'s. It stays as it is: one is checked in, or the other has a ticket."
            for place, taker in waiting.items()
        )
        return night

    def with_new_tickets(self, night: Night) -> Night:
        """Issue a ticket for each new seat. The first buyer of an order is the buyer of it all."""
        new_tickets = NewTickets(self._club, night)
        order_buyers = {t.order: t.buyer for t in night.event.tickets if t.order and t.buyer}
        for changes in self._rows:
            if changes.new:
                self._issue(changes, self._buyer_of(changes.sale, order_buyers), new_tickets)
        return new_tickets.added_to(night) if new_tickets.sales else night

    def _payer_of(self, sale: ListedSale) -> Person | None:
        payer = sale.buyer or sale.holder
        return self._person(payer) if payer else None

    def _buyer_of(self, sale: ListedSale, order_buyers: dict[str, PersonId]) -> PersonId | None:
        payer = self._payer_of(sale)
        if payer is None:
            return None
        if sale.order and not sale.buyer:
            return order_buyers.setdefault(sale.order, payer.id)
        return payer.id

    def _issue(self, changes: SaleChanges, buyer: PersonId | None, new_tickets: NewTickets) -> None:
        sale, payer = changes.sale, self._payer_of(changes.sale)
        for seat in changes.new:
            holder, key = self._holder_and_key(sale, seat, new_tickets)
            buyer = buyer or holder.id
            ticket = Ticket(
                price=seat.price,
                paid=seat.paid,
                method=sale.method,
                type=sale.seats[seat.place],
                day=sale.day,
                order=sale.order,
                number=sale.number,
                fee=changes.fee if seat is changes.new[0] else 0,
                buyer=buyer,
                reference=sale.reference,
            )
            new_tickets.add(holder, ticket, key, payer)

    def _holder_and_key(
        self, sale: ListedSale, seat: NewSeat, new_tickets: NewTickets
    ) -> tuple[Person, str]:
        listed = sale.named[seat.place] if seat.place < len(sale.named) else sale.holder
        if listed is None:
            return new_tickets.guests.unnamed(sale.email), new_tickets.keys.next_for("")
        person = self._person(listed)
        if seat.key:
            return new_tickets.holder_for(person, self._payer_of(sale) or person), seat.key
        return new_tickets.holder_for(person, person), new_tickets.keys.next_for(person.name)


def _with_key(night: Night, place: int, key: str) -> Night:
    """List a ticket under another name, both in its record and on its holder."""
    record = night.event.tickets[place]
    night = night.with_player(replace(night.player(record.holder), ticket=key))
    return tickets.with_record(night, place, replace(record, listed=key))

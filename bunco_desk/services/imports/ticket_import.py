"""This module books what is new in a ticket list. Each order is one payment, from its buyer."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date

from bunco_desk.domain.basics import words
from bunco_desk.domain.basics.money import Cents, format_amount
from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.bookkeeping.categories import DONATIONS
from bunco_desk.domain.bookkeeping.payments import together, with_payer
from bunco_desk.domain.fundraiser import tickets
from bunco_desk.domain.fundraiser.passing_on import passed
from bunco_desk.domain.model.event import TicketRecord
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.walk_ups import is_from_the_door
from bunco_desk.services.bookkeeping.books import standing_at
from bunco_desk.services.club import members
from bunco_desk.services.club.clubs import club_details
from bunco_desk.services.editing import revise_night
from bunco_desk.services.fundraiser.fundraisers import is_unnamed
from bunco_desk.services.fundraiser.new_tickets import NewTickets, Ticket, TicketKeys
from bunco_desk.services.imports.contents import Listed, ListedSale
from bunco_desk.services.imports.ticket_changes import ListNews, NewSeat, SaleChanges, giver_of
from bunco_desk.services.imports.ticket_doubles import added_so_far, settle_doubles
from bunco_desk.services.imports.ticket_orders import buyer_of, orders_of
from bunco_desk.services.imports.ticket_refunds import book_refunds, repriced
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.night_store import load_night


def book_news(
    club: ClubFile, night_id: int, news: ListNews, ids: Mapping[str, PersonId], refunds: bool
) -> list[str]:
    """Book a list's changes, with its refunds only if `refunds`, and return any warnings.

    `ids` has everyone whom the list gives a seat, by the key of the name that it uses.
    """
    with club.change("Add tickets"):
        night = load_night(club, night_id)
        booking = _Booking(club, night, news, ids)
        from_other_files = added_so_far(club)
        # Each step is saved before the next, which asks the books what is paid.
        revise_night(club, night_id, "", booking.with_later_money, acts.TICKET_LIST)
        if refunds and news.refunds:
            book_refunds(club, night_id, orders_of(news.sales))
        for step in (booking.with_new_holders, booking.with_new_tickets, booking.with_incomes):
            revise_night(club, night_id, "", step, acts.TICKET_LIST)
        in_cash = (changes.sale for changes in news.sales if changes.sale.method == "cash")
        is_cash_assumed = all(sale.is_cash_assumed for sale in in_cash)
        added = added_so_far(club) - from_other_files
        booking.warnings += settle_doubles(club, added, night.date, is_cash_assumed)
        booking.warnings += _credit_used(club, load_night(club, night_id))
    for person in booking.former_holders:
        if is_unnamed(person) and members.can_delete(club, person.id):
            members.delete_person(club, person.id)
    return booking.warnings


def _credit_used(club: ClubFile, night: Night) -> Iterator[str]:
    """Say whose credit pays for the tickets that the change under way has added."""
    added = (new for old, new in club.entries_written if new and not old)
    holders = {e.person or 0 for e in added if (e.kind, e.night) == ("pay_in", night.id)}
    balances, currency = standing_at(club, night), club_details(club).currency
    amounts = [
        f"{members.person_of(club, holder).name}'s {format_amount(used, currency)}"
        for holder in sorted(holders & night.pay_ins.keys())
        if (used := balances.charge(holder).from_credit)
    ]
    if amounts:
        yield f"Credit pays toward these unpaid tickets: {words.listed(amounts, most=6)}."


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


def _day_of(sale: ListedSale, night: Night) -> date:
    """Date money by its order, but until a night is finished, no later than the night."""
    day = sale.day or date.today()
    return day if night.finished else min(day, night.date)


@dataclass(slots=True)
class _Order:
    """The money of an order's rows is one payment, which has this number within the change."""

    buyer: PersonId | None
    number: int


def _has_money(changes: SaleChanges) -> bool:
    return bool(changes.paid_for_new or changes.payments or changes.incomes)


class _Booking:
    """A booking makes the changes that need to know who the list's people are."""

    def __init__(
        self, club: ClubFile, night: Night, news: ListNews, ids: Mapping[str, PersonId]
    ) -> None:
        self._club, self._rows, self._ids = club, news.sales, ids
        self._people = dict(members.everyone(club))
        self._orders: dict[int, _Order] = {}  # by the `id` of each of their rows
        number = len(club.under_way.entries)  # no earlier payment of this change is above it
        for rows in orders_of(news.sales):
            if any(map(_has_money, rows)):
                number += 1
            order = _Order(buyer_of(rows, night.event.tickets, ids), number)
            self._orders |= {id(changes): order for changes in rows}
        self.warnings: list[str] = []
        self.former_holders: list[Person] = []

    def with_later_money(self, night: Night) -> Night:
        """Give the tickets that the night has their ids, prices, payments and fees."""
        records = list(night.event.tickets)
        prices: dict[PersonId, Cents] = {}
        entries: list[Entry] = []
        for changes in self._rows:
            for place, record in _updated_records(changes, night).items():
                records[place] = record
            prices |= {records[place].holder: price for place, price in changes.prices.items()}
            entries += self._later_entries(changes, night)
        night = repriced(night.with_event(tickets=tuple(records)), prices).with_entries(*entries)
        return self._with_walk_ups_listed(night)

    def _with_walk_ups_listed(self, night: Night) -> Night:
        """A walk-up whom the list has bought that ticket ahead, and keeps it if checked out."""
        keys = TicketKeys(night)
        for changes in self._rows:
            for seat, type_name in zip(changes.seats, changes.sale.seats, strict=False):
                if seat.ticket is None:
                    continue
                if is_from_the_door(record := night.event.tickets[seat.ticket]):
                    if night.pay_ins.get(record.holder) == seat.price:
                        record = replace(record, type=type_name)
                    night = tickets.with_record(night, seat.ticket, record)
                    key = keys.next_for(self._people[record.holder].name)
                    night = _with_key(night, seat.ticket, key)
        return night

    def _later_entries(self, changes: SaleChanges, night: Night) -> Iterator[Entry]:
        """Yield the row's fee, and its payments for tickets that the night has."""
        sale, day, order = changes.sale, _day_of(changes.sale, night), self._orders[id(changes)]
        if fee := _later_fee(changes):
            yield Entry("fee", day, fee, what="Ticket fees", method=sale.method)
        for place, amount in changes.payments.items():
            ticket = night.event.tickets[place]
            buyer = order.buyer = order.buyer or ticket.buyer or ticket.holder
            line = tickets.payment_for(ticket.holder, amount, changes.paid_on or day, sale.method)
            party = "" if buyer == ticket.holder else self._people[buyer].name
            line = with_payer(replace(line, party=party, reference=sale.reference), buyer)
            yield from together([line], order.number)

    def with_incomes(self, night: Night) -> Night:
        """Add the gifts and other sales, each as a line of its order's payment."""
        lines = []
        for changes in self._rows:
            sale, order = changes.sale, self._orders[id(changes)]
            for category, amount in changes.incomes.items():
                line = Entry(
                    "income",
                    _day_of(sale, night),
                    amount,
                    what="Given with an order" if category == DONATIONS else "Sold online",
                    method=sale.method,
                    category=category,
                    party=giver_of(sale),
                    reference=sale.order or sale.reference,
                    payer=order.buyer,
                )
                lines += together([line], order.number)
        return night.with_entries(*lines)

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
        """Issue a ticket for each new seat."""
        new_tickets = NewTickets(self._club, night)
        for changes in self._rows:
            self._issue(changes, new_tickets)
        return new_tickets.added_to(night) if new_tickets.sales else night

    def _issue(self, changes: SaleChanges, new_tickets: NewTickets) -> None:
        """An order that names nobody is bought by the holder of its first seat."""
        sale, order = changes.sale, self._orders[id(changes)]
        for seat in changes.new:
            holder, key = self._holder_and_key(sale, seat, new_tickets)
            self._people[holder.id] = holder
            buyer = order.buyer = order.buyer or holder.id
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
            new_tickets.add(holder, ticket, key, self._people[buyer], order.number)

    def _holder_and_key(
        self, sale: ListedSale, seat: NewSeat, new_tickets: NewTickets
    ) -> tuple[Person, str]:
        listed = sale.named[seat.place] if seat.place < len(sale.named) else sale.holder
        if listed is None:
            return new_tickets.guests.unnamed(sale.email), new_tickets.keys.next_for("")
        person = self._person(listed)
        if seat.key:
            host = self._person(sale.buyer) if sale.buyer else person
            return new_tickets.holder_for(person, host), seat.key
        return new_tickets.holder_for(person, person), new_tickets.keys.next_for(person.name)


def _with_key(night: Night, place: int, key: str) -> Night:
    """List a ticket under another name, both in its record and on its holder."""
    record = night.event.tickets[place]
    night = night.with_player(replace(night.player(record.holder), ticket=key))
    return tickets.with_record(night, place, replace(record, listed=key))

"""This adapter turns plain `Ticket` values into the changes that `ticket_import` books.

The app's own lists are sales. A released program may fill `SheetContents.tickets` instead, whose
tickets are exact: each is one seat at its own price, and is known by its place among its buyer's.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.basics.words import count
from bunco_desk.domain.model.night import Night
from bunco_desk.services.club import members
from bunco_desk.services.fundraiser.new_tickets import Ticket, listed_under, ticket_key
from bunco_desk.services.imports.contents import Listed, ListedSale, RowOutcome, SheetContents
from bunco_desk.services.imports.ticket_books import TicketBooks
from bunco_desk.services.imports.ticket_changes import ListNews, NewSeat, SaleChanges
from bunco_desk.storage.club_file import ClubFile


@dataclass(slots=True)
class PlainNews(ListNews):
    """These changes name people as the club does, so they bring their own ids."""

    ids: Mapping[str, PersonId]

    def in_words(self, currency: str, refunds: bool, done: str = " added") -> str:
        return f"{count(sum(len(changes.new) for changes in self.sales), 'ticket')}{done}"


def news_of_contents(
    club: ClubFile, night: Night, contents: SheetContents, ids: Mapping[str, PersonId]
) -> PlainNews:
    """Compare `contents.tickets` with the night. A withdrawn ticket only gets a warning."""
    news = news_of_tickets(club, night, [(ids[key], ticket) for key, ticket in contents.tickets])
    held = Counter(map(listed_under, night.event.held.values()))
    held.update(name_key(row.sale.buyer.name) for row in news.sales if row.sale.buyer)
    held.subtract(key for key, _ in contents.tickets)
    warnings = [
        f"{name}'s ticket is refunded or cancelled in this list, and not yet "
        "here. Refund it on the Ticket list."
        for name in dict.fromkeys(contents.withdrawn)
        if held[name_key(name)] > 0
    ]
    return replace(news, warnings=warnings)


def news_of_tickets(
    club: ClubFile, night: Night, tickets: Iterable[tuple[PersonId, Ticket]]
) -> PlainNews:
    """Take each ticket as new, or as one that the night has and that may have been paid since."""
    people, books = members.everyone(club), TicketBooks(club, night)
    records = night.event.tickets
    by_key = {record.listed: place for place, record in enumerate(records)}
    by_holder = {record.holder: place for place, record in enumerate(records)}
    bought: Counter[PersonId] = Counter()
    seated: set[PersonId] = set()
    rows = []
    for person, ticket in tickets:
        buyer = people[ticket.buyer or person]
        bought[buyer.id] += 1
        key = ticket_key(buyer.name, bought[buyer.id])
        place = by_key.get(key, by_holder.get(person) if bought[buyer.id] == 1 else None)
        if place is None:
            before = 0 if person in seated else books.booked_without_a_ticket(person)
            rows.append(_new_ticket(night, people[person], buyer, ticket, key, before))
            seated.add(person)
        elif records[place].is_valid:
            booked = books.booked(records[place])
            rows += _later_payment(place, records[place].price, booked, buyer, ticket)
    return PlainNews(rows, [], {name_key(person.name): person.id for person in people.values()})


def _new_ticket(
    night: Night, person: Person, buyer: Person, ticket: Ticket, key: str, paid_before: Cents
) -> SaleChanges:
    price = night.pot.pay_in if ticket.price is None else ticket.price
    paid = price if ticket.paid is None else ticket.paid
    paid_before = min(paid, paid_before)
    seat = NewSeat(0, price, paid - paid_before, key, paid_before)
    sale = ListedSale(
        RowOutcome("", 0),
        Listed(person.name),
        [ticket.type],
        buyer=Listed(buyer.name),
        method=ticket.method,
        reference=ticket.reference,
        day=ticket.day,
        order=ticket.order,
        number=ticket.number,
    )
    return SaleChanges(sale, [], new=[seat], fee=ticket.fee)


def _later_payment(
    place: int, price: Cents, booked: Cents, buyer: Person, ticket: Ticket
) -> Sequence[SaleChanges]:
    """Pay no more than the price that the night has, and never take a payment back."""
    paid = price if ticket.paid is None else min(price, ticket.paid)
    if paid <= booked:
        return []
    sale = ListedSale(RowOutcome("", 0), None, [], buyer=Listed(buyer.name), method=ticket.method)
    return [SaleChanges(sale, [], payments={place: paid - booked}, paid_on=date.today())]

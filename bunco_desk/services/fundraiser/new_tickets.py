"""Every new ticket is issued here, whether it is sold in a form or comes from a list."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from itertools import count

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import clean_label, name_key
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.fundraiser.tickets import Sale, with_sales
from bunco_desk.domain.model.event import TicketRecord
from bunco_desk.domain.model.night import Night, checked_date
from bunco_desk.services.club import members
from bunco_desk.services.editing import revise_night
from bunco_desk.storage.club_file import ClubFile

_LONGEST_HOST = 80  # characters, which leaves room in a name for "'s guest 12"


@dataclass(frozen=True, slots=True)
class Ticket:
    """A ticket is one seat that is about to be issued."""

    price: Cents | None = None  # `None` is the night's pay-in
    paid: Cents | None = None  # `None` is the whole price
    method: str = "cash"
    type: str = ""
    day: date | None = None
    order: str = ""  # this and `number` are the seller's ids
    number: str = ""
    fee: Cents = 0
    buyer: PersonId | None = None  # if that is not its holder
    reference: str = ""


def issue_tickets(
    club: ClubFile, night_id: int, tickets: Iterable[tuple[PersonId, Ticket]]
) -> Night:
    """Issue each ticket to its person, or to an unnamed guest if that person already has one."""

    def edit(night: Night) -> Night:
        people, new_tickets = dict(members.everyone(club)), NewTickets(club, night)
        for person, ticket in tickets:
            buyer = people[ticket.buyer or person]
            holder = new_tickets.holder_for(people[person], buyer)
            key = new_tickets.keys.next_for(buyer.name)
            new_tickets.add(holder, replace(ticket, buyer=buyer.id), key, buyer)
        return new_tickets.added_to(night)

    return revise_night(club, night_id, "Add tickets", edit, acts.TICKETS)


def ticket_key(name: str, number: int) -> str:
    """Return the key of a ticket that is listed under this name, like `ana reyes#2`."""
    return f"{name_key(name)}#{number}"


def listed_under(ticket: TicketRecord) -> str:
    """Return the key of the name under which a ticket is listed."""
    return ticket.listed.rpartition("#")[0]


class TicketKeys:
    """This hands out the ticket keys that a night has not used."""

    def __init__(self, night: Night) -> None:
        self._taken = {ticket.listed for ticket in night.event.tickets}
        self._last_number: Counter[str] = Counter()

    def next_for(self, name: str) -> str:
        numbers = count(self._last_number[name_key(name)] + 1)
        number = next(n for n in numbers if ticket_key(name, n) not in self._taken)
        self._last_number[name_key(name)] = number
        return ticket_key(name, number)


class Guests:
    """This adds unnamed guests to the club, each under the next name that is free."""

    def __init__(self, club: ClubFile) -> None:
        self._club = club
        self._names: dict[str, Iterator[str]] = {}

    def of(self, buyer: Person) -> Person:
        """Add a guest who is called after the buyer, like "Ana Reyes's guest"."""
        return self._add(f"{buyer.name[:_LONGEST_HOST]}'s guest", "")

    def unnamed(self, email: str = "") -> Person:
        """Add a guest for a sale that names nobody."""
        return self._add("Unnamed guest", email)

    def _add(self, stem: str, email: str) -> Person:
        numbered = (stem if n == 1 else f"{stem} {n}" for n in count(1))
        names = self._names.setdefault(stem, numbered)
        free_name = next(name for name in names if not members.find_person(self._club, name))
        return members.add_person(self._club, free_name, "guest", email)


class NewTickets:
    """This gathers the tickets that one change issues, and then adds them all to the night."""

    def __init__(self, club: ClubFile, night: Night) -> None:
        self.keys, self.guests = TicketKeys(night), Guests(club)
        self.sales: list[Sale] = []
        self._holders = set(night.event.held)
        self._pay_in = night.pot.pay_in

    def holder_for(self, person: Person, host: Person) -> Person:
        """Return the person, or a new guest of `host` if the person already has a ticket."""
        return self.guests.of(host) if person.id in self._holders else person

    def add(
        self, holder: Person, ticket: Ticket, key: str, payer: Person | None, payment: int = 0
    ) -> None:
        """Gather one ticket. Its payment names the payer, if that is not the holder.

        Tickets with one payer and one `payment` number were paid as one.
        """
        price = self._pay_in if ticket.price is None else ticket.price
        record = TicketRecord(
            holder.id,
            ticket.buyer,
            price,
            clean_label(ticket.type, "A ticket's type"),
            listed=key,
            day=ticket.day and checked_date(ticket.day),
            order=clean_label(ticket.order, "An order number"),
            number=clean_label(ticket.number, "A ticket number"),
            fee=ticket.fee,
        )
        paid = price if ticket.paid is None else ticket.paid
        reference = clean_label(ticket.reference, "A reference")
        payer_name = payer.name if payer and payer.id != holder.id else ""
        sale = Sale(holder, record, paid, ticket.method, reference, payer_name)
        self.sales.append(replace(sale, payer_id=payer.id if payer else None, payment=payment))
        self._holders.add(holder.id)

    def added_to(self, night: Night) -> Night:
        """Return the night with the tickets, and with their pay-ins, payments and fees."""
        return with_sales(night, self.sales, date.today())

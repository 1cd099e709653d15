"""A night file's tickets are written and read here.

They are written only where the players' own keys do not say it all.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from bunco_desk.domain.basics.errors import Refusal, at
from bunco_desk.domain.basics.money import plain_amount
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.fundraiser.tickets import checked_types, implied_tickets
from bunco_desk.domain.model.event import TicketRecord, TicketType
from bunco_desk.domain.model.night import Night
from bunco_desk.exchange.night_file.people import FilePeople

if TYPE_CHECKING:
    from bunco_desk.exchange.night_file.schema import TicketKeys, TicketPart


def tickets_document(night: Night, people: Mapping[PersonId, Person]) -> dict[str, Any]:
    """Return the keys `ticket_types` and `tickets`, each only if the night needs it."""
    document = {}
    if night.event.types:
        document["ticket_types"] = [_written_type(kind) for kind in night.event.types]
    implied = implied_tickets(night, {p.person: people[p.person].name for p in night.players})
    if {replace(ticket, day=None) for ticket in night.event.tickets} - set(implied):
        document["tickets"] = [_written(ticket, people) for ticket in night.event.tickets]
    return document


def _written_type(kind: TicketType) -> dict[str, Any]:
    written = {"name": kind.name, "price": plain_amount(kind.price), "seats": kind.seats}
    return written | {"at_door": True} if kind.is_at_door else written


def _written(ticket: TicketRecord, people: Mapping[PersonId, Person]) -> dict[str, Any]:
    values = {
        "holder": people[ticket.holder].name,
        "buyer": people[ticket.buyer].name if ticket.buyer else None,
        "price": plain_amount(ticket.price),
        "type": ticket.type,
        "status": None if ticket.is_valid else ticket.status,
        "key": ticket.listed,
        "date": ticket.day.isoformat() if ticket.day else None,
        "order": ticket.order,
        "number": ticket.number,
        "fee": plain_amount(ticket.fee) if ticket.fee else None,
        "sits_with": people[ticket.sits_with].name if ticket.sits_with else None,
    }
    return {key: value for key, value in values.items() if value}


def with_tickets(night: Night, file: "TicketKeys", people: FilePeople) -> Night:
    """Give the night the file's price list, and its tickets or else those its players imply."""
    with at("ticket_types"):
        types = checked_types(
            TicketType(t.name, t.price, t.seats, t.at_door) for t in file.ticket_types
        )
    if file.tickets is None:
        names = {player.person: people.names[player.person] for player in night.players}
        return night.with_event(types=types, tickets=implied_tickets(night, names))
    tickets = []
    awaiting_a_ticket = {player.person for player in night.players if player.ticket}
    for number, part in enumerate(file.tickets, 1):
        with at(f"tickets, number {number}"):
            ticket = _ticket(part, people)
            if ticket.is_valid:
                if ticket.holder not in awaiting_a_ticket:
                    name = people.names[ticket.holder]
                    raise Refusal(f"{name} has another, or is not a player with a “ticket”.")
                awaiting_a_ticket.remove(ticket.holder)
        tickets.append(ticket)
    return night.with_event(types=types, tickets=tuple(tickets))


def _ticket(part: "TicketPart", people: FilePeople) -> TicketRecord:
    with at("holder"):
        holder = people.anyone(part.holder)
    return TicketRecord(
        holder=holder,
        buyer=people.named_under("buyer", part.buyer),
        price=part.price,
        type=part.type,
        status=part.status,
        listed=part.key,
        day=part.date,
        order=part.order,
        number=part.number,
        fee=part.fee,
        sits_with=people.named_under("sits_with", part.sits_with),
    )

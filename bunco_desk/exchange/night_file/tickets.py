"""A night file's tickets. They are written only where the players' own keys do not say it all."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date
from typing import Any

from bunco_desk.domain.basics.errors import Refusal, at
from bunco_desk.domain.basics.money import plain_amount
from bunco_desk.domain.basics.names import clean_text
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.fundraiser.tickets import MOST_SEATS, checked_types, implied_tickets
from bunco_desk.domain.model.event import STATUSES, TicketRecord, TicketType
from bunco_desk.domain.model.night import MAX_COUNT, Night
from bunco_desk.exchange import json_fields as read
from bunco_desk.exchange.json_fields import Fields
from bunco_desk.exchange.night_file.cast import Cast

_KEYS = (
    *("holder", "buyer", "price", "type", "status", "key"),
    *("date", "order", "number", "fee", "sits_with"),
)


def ticket_key(value: object) -> str:
    return clean_text(read.text(value))[:200]


def tickets_document(night: Night, people: Mapping[PersonId, Person]) -> dict[str, Any]:
    event, document = night.event, {}
    if event.types:
        document["ticket_types"] = [
            {"name": one.name, "price": plain_amount(one.price), "seats": one.seats}
            for one in event.types
        ]
    implied = implied_tickets(night, {p.person: people[p.person].name for p in night.players})
    if {replace(ticket, day=None) for ticket in event.tickets} - set(implied):
        document["tickets"] = [_written(ticket, people) for ticket in event.tickets]
    return document


def _written(ticket: TicketRecord, people: Mapping[PersonId, Person]) -> dict[str, Any]:
    values = (
        people[ticket.holder].name,
        ticket.buyer and people[ticket.buyer].name,
        plain_amount(ticket.price),
        ticket.type,
        not ticket.is_valid and ticket.status,
        ticket.listed,
        ticket.day and ticket.day.isoformat(),
        ticket.order,
        ticket.number,
        ticket.fee and plain_amount(ticket.fee),
        ticket.sits_with and people[ticket.sits_with].name,
    )
    return {key: value for key, value in zip(_KEYS, values, strict=True) if value}


def with_tickets_read(
    night: Night, fields: Fields, cast: Cast, day: Callable[[object], date]
) -> Night:
    types = fields.get("ticket_types", lambda v: checked_types(map(_type, read.items(v))), ())
    if not fields.has("tickets"):
        names = {player.person: cast.names[player.person] for player in night.players}
        return night.with_event(types=types, tickets=implied_tickets(night, names))
    values = fields.required("tickets", read.items)
    if len(values) > MAX_COUNT:
        raise Refusal(f"tickets: This passes the limit of {MAX_COUNT:,} lines.")
    tickets, without = [], {player.person for player in night.players if player.ticket}
    for number, value in enumerate(values, 1):
        with at(f"tickets, number {number}"):
            tickets.append(ticket := _ticket(Fields(value, _KEYS), cast, day))
            if ticket.is_valid and ticket.holder not in without:
                name = cast.names[ticket.holder]
                raise Refusal(f"{name} has another, or is not a player with a “ticket”.")
            without -= {ticket.holder} if ticket.is_valid else set()
    return night.with_event(types=types, tickets=tuple(tickets))


def _type(value: object) -> TicketType:
    line = Fields(value, ("name", "price", "seats"))
    seats = line.get("seats", read.whole(1, MOST_SEATS), 1)
    return TicketType(line.required("name", read.label), line.required("price", read.amount), seats)


def _ticket(line: Fields, cast: Cast, day: Callable[[object], date]) -> TicketRecord:
    return TicketRecord(
        line.required("holder", cast.anyone),
        line.get("buyer", cast.anyone),
        line.get("price", read.amount, 0),
        line.get("type", read.label, ""),
        line.get("status", read.one_of(*STATUSES), "valid"),
        line.get("key", ticket_key, ""),
        line.get("date", day),
        line.get("order", read.label, ""),
        line.get("number", read.label, ""),
        line.get("fee", read.amount, 0),
        line.get("sits_with", cast.anyone),
    )

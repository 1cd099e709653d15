"""A walk-up comes to a fundraiser without a ticket, and gets one of the door's type.

That ticket is part of checking in, and goes again with it. Its key says so: `ana reyes#door1`.
"""

from dataclasses import replace
from itertools import count

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.model.event import TicketRecord, TicketType
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night

_OWN_PRICE = "Ticket"  # a pay-in with a purpose does not follow a change of the night's pay-in
_DOOR = "door"


def door_type(night: Night) -> TicketType | None:
    """Return the type of ticket that walk-ups buy, if the night has one."""
    types = night.event.types if night.kind == "fundraiser" else ()
    return next((kind for kind in types if kind.is_at_door), None)


def door_price(night: Night) -> Cents:
    """Return what someone without a ticket is charged: the door's price, or else the pay-in."""
    kind = door_type(night)
    return kind.price if kind else night.pot.pay_in


def is_from_the_door(ticket: TicketRecord) -> bool:
    """Return whether this is a valid ticket that its holder got by being checked in."""
    return ticket.is_valid and not ticket.was_passed and is_door_key(ticket.listed)


def is_door_key(key: str) -> bool:
    return key.rpartition("#")[2].startswith(_DOOR)


def charged_at_the_door(night: Night, person: Person) -> Night:
    """Charge a player who has no valid ticket, and issue one if the door has a type."""
    pay_in = Entry("pay_in", night.date, door_price(night), person.id)
    if (kind := door_type(night)) is None:
        return night.with_entries(pay_in)
    taken = {ticket.listed for ticket in night.event.tickets}
    keys = (f"{name_key(person.name)}#{_DOOR}{number}" for number in count(1))
    key = next(key for key in keys if key not in taken)
    ticket = TicketRecord(person.id, person.id, kind.price, kind.name, listed=key, day=night.date)
    night = night.with_player(replace(night.player(person.id), ticket=key))
    night = night.with_event(tickets=(*night.event.tickets, ticket))
    return night.with_entries(replace(pay_in, what=_OWN_PRICE))


def without_door_ticket(night: Night, person: PersonId) -> Night:
    """Take a walk-up's ticket off the list without a trace. The player and the pay-in stay."""
    ticket = night.event.held.get(person)
    if ticket is None or not is_from_the_door(ticket):
        return night
    others = tuple(other for other in night.event.tickets if other is not ticket)
    former_key = next((t.listed for t in reversed(others) if t.holder == person), "")
    night = night.with_player(replace(night.player(person), ticket=former_key))
    return night.with_event(tickets=others)

"""A correction finds each of the file's tickets in the club, which knows what became of it."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.model.event import Event, TicketRecord

# The surest signs come first. A ticket list fills in ids later, and a renamed ticket's key changes.
_SIGNS: tuple[Callable[[TicketRecord], Hashable], ...] = (
    lambda t: (t.listed, t.order, t.number, t.holder),
    lambda t: t.listed and (t.listed, t.order, t.number),
    lambda t: t.number and (t.order, t.number),
    lambda t: t.listed,
    lambda t: t.order and not t.number and t.order,
    lambda t: t.holder,
)


@dataclass(frozen=True, slots=True)
class MergedTickets:
    """These are the club's tickets, with those that the file adds or withdraws."""

    event: Event
    agreed: frozenset[PersonId]  # whose ticket is as the file says
    added: frozenset[PersonId]
    lost: dict[PersonId, TicketRecord]  # the file's valid tickets that are void or passed on here


def merged_tickets(club: Event, file: Event) -> MergedTickets:
    """Keep the club's fuller event. A file can only add tickets to it, or withdraw them."""
    tickets = list(club.tickets)
    places = _places(file.tickets, club.tickets)
    holders = club.held
    agreed, added, lost = set(), set(), {}
    for number, listed in enumerate(file.tickets):
        holder = listed.holder
        if number not in places:
            if holder not in holders:
                tickets.append(listed)
                added.add(holder)
            continue
        ticket = tickets[places[number]]
        if ticket.is_valid and ticket.holder == holder:
            tickets[places[number]] = replace(ticket, status=listed.status)
            agreed.add(holder)
        elif listed.is_valid:
            lost[holder] = ticket
    event = replace(club, types=club.types or file.types, tickets=tuple(tickets))
    return MergedTickets(event, frozenset(agreed | added), frozenset(added), lost)


def _places(file: Sequence[TicketRecord], club: Sequence[TicketRecord]) -> dict[int, int]:
    """Return, by its place in the file, each ticket's place in the club's list."""
    places: dict[int, int] = {}
    free = dict(enumerate(club))
    for sign in _SIGNS:
        by_sign: dict[Hashable, list[int]] = {}
        for place, ticket in free.items():
            by_sign.setdefault(sign(ticket), []).append(place)
        for number, ticket in enumerate(file):
            if number not in places and sign(ticket) and by_sign.get(sign(ticket)):
                places[number] = by_sign[sign(ticket)].pop(0)
                del free[places[number]]
    # Tickets keep their order, which still tells one that has a new holder, key and ids.
    passed = (place for place, ticket in free.items() if ticket.was_passed and place < len(file))
    return {place: place for place in passed} | places

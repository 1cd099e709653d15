"""These rules sell, pass on, refund and void tickets. A holder is a player not yet checked in."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents, checked_amount
from bunco_desk.domain.basics.names import clean_name, name_key
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.bookkeeping.payments import together, with_payer
from bunco_desk.domain.game.tables_ahead import fitted_in
from bunco_desk.domain.model.event import Status, TicketRecord, TicketType
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import MAX_PLAYERS, Night, Player
from bunco_desk.domain.model.walk_ups import door_type

TICKET = "Ticket"  # the purpose of a pay-in that has its own price
WALK_UPS = "Paid at the door"
DOOR_TYPE = "At the door"
MOST_SEATS, MOST_LANES = 40, 12
_TO_A_LANE = 60


@dataclass(frozen=True, slots=True)
class Sale:
    """A sale is one ticket for one holder, with what has been paid for it."""

    holder: Person
    ticket: TicketRecord
    paid: Cents
    method: str = "cash"
    reference: str = ""
    payer: str = ""  # if that is not the holder
    payer_id: PersonId | None = None  # that payer's record
    payment: int = 0  # the sales that share a number above 0, and a payer, were paid as one


@dataclass(frozen=True, slots=True)
class TypeCount:
    """This counts the valid seats of one ticket type, and what they cost together."""

    name: str  # empty for tickets of no type
    seats: int
    amount: Cents


def checked_types(types: Iterable[TicketType]) -> tuple[TicketType, ...]:
    by_name: dict[str, TicketType] = {}
    for kind in types:
        name = clean_name(kind.name, "A ticket type's name")
        if name_key(name) in by_name:
            raise Refusal(f"There is already a type called {name}.")
        if not 1 <= kind.seats <= MOST_SEATS:
            raise Refusal(f"A ticket can have from 1 to {MOST_SEATS} seats.")
        if kind.is_at_door and kind.seats > 1:
            raise Refusal(f"Walk-ups buy one seat each, and {name} has {kind.seats}.")
        by_name[name_key(name)] = replace(kind, name=name, price=checked_amount(kind.price))
    return tuple(by_name.values())


def with_door_price(night: Night, price: Cents) -> Night:
    """Set what walk-ups pay from now on. The night gets a type for them if it has none."""
    types = night.event.types
    named = (kind for kind in types if name_key(kind.name) == name_key(DOOR_TYPE))
    old = door_type(night) or next(named, None)
    new = replace(old or TicketType(DOOR_TYPE, 0), price=price, is_at_door=True)
    changed = [new if kind is old else kind for kind in types]
    return night.with_event(types=checked_types(changed if old else [*types, new]))


def shared(total: Cents, parts: int) -> list[Cents]:
    """Divide an amount into equal parts. Odd cents go to the first ones."""
    if parts <= 0:
        return []
    each, odd_cents = divmod(total, parts)
    return [each + 1 if index < odd_cents else each for index in range(parts)]


def payment_for(holder: PersonId, amount: Cents, day: date, method: str) -> Entry:
    return Entry("payment", day, amount, holder, TICKET, method)


def with_sales(night: Night, sales: Sequence[Sale], today: date) -> Night:
    """Put each holder on the night's list. A pay-in already charged becomes the ticket's price.

    What a sale says was paid is recorded whole, whatever its holder has paid before.
    """
    players = {player.person: player for player in night.players}
    pay_ins = {e.person: e for e in night.ledger if e.kind == "pay_in" and e.amount}
    holders = set(night.event.held)
    entries = []
    tickets = []
    for sale in sales:
        who, ticket = sale.holder, sale.ticket
        if who.id in holders:
            raise Refusal(f"{who.name} already has a ticket.")
        holders.add(who.id)
        player = players.get(who.id) or Player(who.id, absent=True, couple_with=who.couple_with)
        players[who.id] = replace(player, ticket=ticket.listed)
        day = min(ticket.day or today, night.date if not night.finished else date.max)
        tickets.append(replace(ticket, holder=who.id, day=day))
        pay_in = pay_ins.get(who.id) or Entry("pay_in", night.date, 0, who.id)
        entries.append(replace(pay_in, amount=checked_amount(ticket.price), what=TICKET))
        if checked_amount(sale.paid):
            entries.append(_line_of(sale, day))
        if checked_amount(ticket.fee):
            entries.append(Entry("fee", day, ticket.fee, what="Ticket fees", method=sale.method))
    if len(players) > MAX_PLAYERS:
        raise Refusal(f"A night can have at most {MAX_PLAYERS:,} players.")
    new = {sale.holder.id for sale in sales}
    night = night.without_entries(lambda e: e.kind == "pay_in" and e.person in new)
    night = replace(night, players=tuple(players.values())).with_entries(*entries)
    return fitted_in(night.with_event(tickets=(*night.event.tickets, *tickets)), new)


def _line_of(sale: Sale, day: date) -> Entry:
    line = payment_for(sale.holder.id, sale.paid, day, sale.method)
    line = with_payer(replace(line, party=sale.payer, reference=sale.reference), sale.payer_id)
    return together([line], sale.payment)[0] if sale.payment else line


def valid_ticket(night: Night, index: int) -> TicketRecord:
    """Return the ticket at this place in the list, or refuse if it is not valid."""
    if not 0 <= index < len(night.event.tickets):
        raise Refusal("That ticket is no longer on the list.")
    ticket = night.event.tickets[index]
    if not ticket.is_valid:
        raise Refusal(f"That ticket is {ticket.status}.")
    return ticket


def index_of(night: Night, holder: PersonId) -> int | None:
    """Return the place of the holder's valid ticket, if there is one."""
    tickets = enumerate(night.event.tickets)
    return next((n for n, t in tickets if t.holder == holder and t.is_valid), None)


def with_record(night: Night, index: int, ticket: TicketRecord) -> Night:
    tickets = night.event.tickets
    return night.with_event(tickets=(*tickets[:index], ticket, *tickets[index + 1 :]))


def withdrawn(night: Night, holder: PersonId, status: Status) -> Night:
    """Take a holder's pay-in out of the takings, and invalidate the ticket. No money moves."""
    player = night.player(holder)
    ledger = (
        replace(e, amount=0) if (e.kind, e.person) == ("pay_in", holder) else e
        for e in night.ledger
    )
    night = replace(night, ledger=tuple(ledger))
    if (index := index_of(night, holder)) is None:
        return night
    night = with_record(night, index, replace(night.event.tickets[index], status=status))
    return night.with_player(replace(player, table=None, pin=None)) if player.absent else night


def without_payments(night: Night, holder: PersonId) -> Night:
    """Strike out a holder's payments since any last refund or bounce, as entered by mistake."""
    payments: list[Entry] = []
    for entry in night.ledger:
        if entry.person == holder and not entry.item:
            if entry.kind in ("refund", "bounced"):
                payments.clear()
            elif entry.kind == "payment":
                payments.append(entry)
    if any(entry.deposit for entry in payments):
        raise Refusal("The payment has been deposited, so it was made. Refund the ticket instead.")
    return night.without_entries(lambda entry: entry in payments)


def in_step(night: Night) -> Night:
    """Make the tickets agree with the players and their pay-ins, however those were changed."""
    keys = {player.person: player.ticket for player in night.players if player.ticket}
    if not (keys or night.event.tickets):
        return night
    charges = night.pay_ins
    tickets = []
    for ticket in night.event.tickets:
        price = charges.get(ticket.holder, 0)
        if ticket.is_valid and ticket.holder not in keys:
            ticket = replace(ticket, status="void")
        elif ticket.is_valid and ticket.price != price and not night.cancelled:
            ticket = replace(ticket, price=price)
        tickets.append(ticket)
    known = {ticket.holder for ticket in tickets}
    tickets += (
        TicketRecord(holder, None, charges.get(holder, 0), listed=key)
        for holder, key in keys.items()
        if holder not in known
    )
    is_same = tuple(tickets) == night.event.tickets
    return night if is_same else night.with_event(tickets=tuple(tickets))


def implied_tickets(night: Night, names: Mapping[PersonId, str]) -> tuple[TicketRecord, ...]:
    """Return the tickets as far as the players' own ticket keys can tell them."""
    by_key = {name_key(name): who for who, name in names.items()}
    charges = night.pay_ins
    return tuple(
        TicketRecord(
            player.person,
            by_key.get(player.ticket.rpartition("#")[0]),
            charges.get(player.person, 0),
            listed=player.ticket,
        )
        for player in night.players
        if player.ticket
    )


def by_type(night: Night) -> list[TypeCount]:
    """Count the valid tickets by type, in the night's order, including types that sold none."""
    seats = Counter(dict.fromkeys((kind.name for kind in night.event.types), 0))
    amounts: Counter[str] = Counter()
    for ticket in night.event.held.values():
        seats[ticket.type] += 1
        amounts[ticket.type] += ticket.price
    return [TypeCount(name, number, amounts[name]) for name, number in seats.items()]


def lanes_of(initials: Sequence[str], wanted: int = 0) -> list[range]:
    """Cut a sorted check-in list into near-equal lanes, between letters.

    With `wanted` 0 there are as many lanes as the list needs.
    """
    total = len(initials)
    lanes = wanted or min(MOST_LANES, -(-total // _TO_A_LANE))
    breaks = [n for n in range(1, total) if initials[n] != initials[n - 1]]
    aims = (total * lane / lanes for lane in range(1, lanes if breaks else 0))
    cuts = {min((abs(n - aim), n) for n in breaks)[1] for aim in aims}
    return [range(*ends) for ends in pairwise(sorted({0, *cuts, total}))]

"""Tickets: selling, passing on, refunding and voiding. A holder is a player who is not here yet."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents, checked_amount
from bunco_desk.domain.basics.names import clean_name, name_key
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.game.tables_ahead import fitted_in
from bunco_desk.domain.model.event import Status, TicketRecord, TicketType
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import MAX_PLAYERS, Night, Player

TICKET = "Ticket"  # the purpose of a pay-in that has its own price
WALK_UPS = "Paid at the door"
MOST_SEATS, MOST_LANES = 40, 12
_TO_A_LANE = 60


@dataclass(frozen=True, slots=True)
class Sale:
    holder: Person
    ticket: TicketRecord
    paid: Cents
    method: str = "cash"
    reference: str = ""
    payer: str = ""  # if she is not its holder


@dataclass(frozen=True, slots=True)
class TypeCount:
    name: str  # empty for tickets of no type
    seats: int
    amount: Cents


def checked_types(types: Iterable[TicketType]) -> tuple[TicketType, ...]:
    found: dict[str, TicketType] = {}
    for one in types:
        name = clean_name(one.name, "A ticket type's name")
        if name_key(name) in found:
            raise Refusal(f"There is already a type called {name}.")
        if not 1 <= one.seats <= MOST_SEATS:
            raise Refusal(f"A ticket can have from 1 to {MOST_SEATS} seats.")
        found[name_key(name)] = TicketType(name, checked_amount(one.price), one.seats)
    return tuple(found.values())


def shared(total: Cents, parts: int) -> list[Cents]:
    """Equal parts. Odd cents go to the first."""
    return [total // parts + (index < total % parts) for index in range(parts)]


def payment_for(holder: PersonId, amount: Cents, day: date, method: str) -> Entry:
    return Entry("payment", day, amount, holder, TICKET, method)


def with_sales(night: Night, sales: Sequence[Sale], today: date) -> Night:
    """Each holder is on the night's list. A pay-in that she had becomes the ticket's price."""
    players, payments = {p.person: p for p in night.players}, night.payments
    holders, entries, tickets = set(night.event.held), [], []
    for sale in sales:
        who, ticket = sale.holder, sale.ticket
        if who.id in holders:
            raise Refusal(f"{who.name} already has a ticket.")
        holders.add(who.id)
        player = players.get(who.id) or Player(who.id, absent=True, couple_with=who.couple_with)
        players[who.id] = replace(player, ticket=ticket.listed)
        day = min(ticket.day or today, night.date if not night.finished else date.max)
        tickets.append(replace(ticket, holder=who.id, day=day))
        entries.append(Entry("pay_in", night.date, checked_amount(ticket.price), who.id, TICKET))
        if (more := checked_amount(sale.paid) - payments.get(who.id, 0)) > 0:
            payment = payment_for(who.id, more, day, sale.method)
            entries.append(replace(payment, party=sale.payer, reference=sale.reference))
        if checked_amount(ticket.fee):
            entries.append(Entry("fee", day, ticket.fee, what="Ticket fees", method=sale.method))
    if len(players) > MAX_PLAYERS:
        raise Refusal(f"A night can have at most {MAX_PLAYERS:,} players.")
    new = {sale.holder.id for sale in sales}
    night = night.without_entries(lambda e: e.kind == "pay_in" and e.person in new)
    night = replace(night, players=tuple(players.values())).with_entries(*entries)
    return fitted_in(night.with_event(tickets=(*night.event.tickets, *tickets)), new)


def valid_ticket(night: Night, index: int) -> TicketRecord:
    if not 0 <= index < len(night.event.tickets):
        raise Refusal("That ticket is no longer on the list.")
    if not (ticket := night.event.tickets[index]).is_valid:
        raise Refusal(f"That ticket is {ticket.status}.")
    return ticket


def index_of(night: Night, holder: PersonId) -> int | None:
    """Of her valid ticket."""
    tickets = enumerate(night.event.tickets)
    return next((n for n, t in tickets if t.holder == holder and t.is_valid), None)


def with_record(night: Night, index: int, ticket: TicketRecord) -> Night:
    tickets = night.event.tickets
    return night.with_event(tickets=(*tickets[:index], ticket, *tickets[index + 1 :]))


def withdrawn(night: Night, holder: PersonId, status: Status) -> Night:
    """Her pay-in leaves the takings, and her ticket admits nobody. No money moves."""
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
    """Those since anything last went back to her: they were entered by mistake."""
    hers: list[Entry] = []
    for entry in night.ledger:
        if entry.person == holder and not entry.item:
            hers = [] if entry.kind in ("refund", "bounced") else hers
            hers += [entry] * (entry.kind == "payment")
    if any(entry.deposit for entry in hers):
        raise Refusal("Her payment has been deposited, so it was made. Refund the ticket instead.")
    return night.without_entries(lambda entry: entry in hers)


def passed(night: Night, index: int, giver: Person, to: Person, from_credit: Cents = 0) -> Night:
    """The ticket, its table and what is paid of it. `from_credit` was not paid at this night."""
    ticket, old = valid_ticket(night, index), night.player(giver.id)
    if to.id in night.event.held:
        raise Refusal(f"{to.name} already has a ticket.")
    if not old.absent:
        raise Refusal(f"{giver.name} is checked in with this ticket. Check her out first.")
    new = night.find_player(to.id) or Player(to.id, absent=True, couple_with=to.couple_with)
    keeps_hers = not new.absent and new.table is not None
    new = replace(new, ticket=old.ticket, table=new.table if keeps_hers else old.table)
    players = (new if p is old else p for p in night.players if p.person != to.id)
    bounced = {entry.reverses for entry in night.ledger}
    ledger, left = [], min(ticket.price, night.payments.get(giver.id, 0))
    for entry in reversed(night.ledger):
        is_hers = entry.person == giver.id and not (entry.id and entry.id in bounced)
        if is_hers and entry.kind == "payment" and entry.amount <= left:
            left -= entry.amount
            payer = "" if name_key(entry.party) == name_key(to.name) else entry.party or giver.name
            ledger.append(replace(entry, person=to.id, party=payer))
        elif is_hers and entry.kind == "pay_in":
            ledger.append(replace(entry, person=to.id))
        elif (entry.kind, entry.person) != ("pay_in", to.id):
            ledger.append(entry)
    night = replace(night, players=tuple(players), ledger=tuple(reversed(ledger)))
    if rest := left + from_credit:
        night = night.with_entries(
            Entry("credit_out", night.date, rest, giver.id),
            Entry("credit_in", night.date, rest, to.id),
        )
    sits_with = to.id if ticket.sits_with == giver.id else ticket.sits_with
    return with_record(night, index, replace(ticket, holder=to.id, sits_with=sits_with))


def in_step(night: Night) -> Night:
    """The records agree with the players and their pay-ins, however those were changed."""
    keys = {player.person: player.ticket for player in night.players if player.ticket}
    if not (keys or night.event.tickets):
        return night
    charges, tickets = night.pay_ins, []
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
    """All that the players' own keys can say of them."""
    by_key, charges = {name_key(name): who for who, name in names.items()}, night.pay_ins
    return tuple(
        TicketRecord(
            p.person,
            by_key.get(p.ticket.rpartition("#")[0]),
            charges.get(p.person, 0),
            listed=p.ticket,
        )
        for p in night.players
        if p.ticket
    )


def by_type(night: Night) -> list[TypeCount]:
    """The valid tickets, in the order of the night's types, unsold ones too."""
    seats = Counter(dict.fromkeys((one.name for one in night.event.types), 0))
    amounts: Counter[str] = Counter()
    for ticket in night.event.held.values():
        seats[ticket.type] += 1
        amounts[ticket.type] += ticket.price
    return [TypeCount(name, number, amounts[name]) for name, number in seats.items()]


def lanes_of(initials: Sequence[str], wanted: int = 0) -> list[range]:
    """A sorted list cut into near-equal parts, between letters. With 0, as many as it needs."""
    total = len(initials)
    lanes = wanted or min(MOST_LANES, -(-total // _TO_A_LANE))
    breaks = [n for n in range(1, total) if initials[n] != initials[n - 1]]
    aims = (total * lane / lanes for lane in range(1, lanes if breaks else 0))
    cuts = {min((abs(n - aim), n) for n in breaks)[1] for aim in aims}
    return [range(*ends) for ends in pairwise(sorted({0, *cuts, total}))]

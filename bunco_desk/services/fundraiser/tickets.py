"""These services keep a fundraiser's tickets and tables. A ticket's `index` identifies it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial

from bunco_desk.domain import door
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents, checked_amount
from bunco_desk.domain.basics.names import clean_label, clean_name, clean_text
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import count, table_name
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.bookkeeping.refunding import cover_of
from bunco_desk.domain.fundraiser import fundraising, tickets
from bunco_desk.domain.fundraiser.passing_on import passed
from bunco_desk.domain.game import tables_ahead
from bunco_desk.domain.model.event import TicketRecord, TicketType
from bunco_desk.domain.model.night import MAX_PLAYERS, Night
from bunco_desk.domain.model.walk_ups import is_from_the_door, without_door_ticket
from bunco_desk.services.bookkeeping.books import bounces_owed, standing_at
from bunco_desk.services.club import members
from bunco_desk.services.editing import revise_night
from bunco_desk.services.fundraiser.fundraisers import is_unnamed
from bunco_desk.services.fundraiser.new_tickets import Ticket, issue_tickets
from bunco_desk.services.fundraiser.ticket_money import (
    bounces_behind,
    credit_of,
    with_buyers_credit,
)
from bunco_desk.services.night.nights import night_of
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.journal import Place


@dataclass(frozen=True, slots=True)
class TicketLine:
    """A line shows one ticket with its holder, what is paid of it, and its table."""

    index: int
    ticket: TicketRecord
    holder: str
    buyer: str  # empty if it is not known
    paid: Cents
    to_pay: Cents
    table: int | None
    here: bool
    pinned: bool = False
    owed_by: PersonId | None = None  # who owes `to_pay`, if a payment of theirs for it bounced
    forgiven: Cents = 0
    from_credit: Cents = 0  # of `paid`


@dataclass(frozen=True, slots=True)
class Order:
    """An order is what one buyer takes at one time."""

    buyer: str
    seats: int
    total: Cents
    paid: Cents
    type: str = ""
    method: str = "cash"
    reference: str = ""
    day: date | None = None
    guests: Sequence[str] = ()  # the rest are named later
    is_coming: bool = True  # else none of the seats is the buyer's
    is_namesake: bool = False  # the buyer is not the one of that name whom the club knows
    credit: Cents = 0  # of the buyer's, to be spent on it as well as what is `paid`


def ticket_lines(club: ClubFile, night: Night) -> list[TicketLine]:
    """Return a line for every ticket in the list, refunded and void ones too."""
    with club.reading():
        people = members.everyone(club)
        accounts = standing_at(club, night)
        bounces = bounces_owed(club)
    tables = tables_ahead.starting_tables(night)
    here = {player.person for player in night.here}
    pinned = {player.person for player in night.players if player.pin is not None}
    lines = []
    for index, ticket in enumerate(night.event.tickets):
        who = ticket.holder
        holder = people[who].name
        buyer = people[ticket.buyer].name if ticket.buyer else ""
        line = TicketLine(index, ticket, holder, buyer, paid=0, to_pay=0, table=None, here=False)
        if ticket.is_valid:
            account = accounts.of(who)
            line = replace(
                line,
                paid=account.paid,
                to_pay=account.unpaid,
                table=tables.get(who),
                here=who in here,
                pinned=who in pinned,
                from_credit=accounts.charge(who).from_credit,
            )
            for bounce in bounces_behind(accounts.charge(who), bounces) if bounces else ():
                unpaid = min(bounce.left, line.paid)
                line = replace(line, paid=line.paid - unpaid, to_pay=line.to_pay + unpaid)
                line = replace(line, owed_by=bounce.entry.person)
            cover = cover_of(accounts.charge(who), bounces) if bounces else None
            forgiven = account.charge - account.unpaid - account.paid
            line = replace(line, forgiven=forgiven + (cover.forgiven if cover else 0))
        lines.append(line)
    return lines


def set_type(club: ClubFile, night_id: int, new: TicketType | None, was: str = "") -> Night:
    """Add a ticket type, or change or remove the one that `was`. Sold tickets keep their price.

    Only one type is the door's, so marking this one unmarks any other.
    """

    def edit(night: Night) -> Night:
        others = night.event.types
        if new and new.is_at_door:
            others = tuple(replace(kind, is_at_door=False) for kind in others)
        types = [new if kind.name == was else kind for kind in others]
        if not was:
            types.append(new)
        night = night.with_event(types=tickets.checked_types(filter(None, types)))
        if not (new and was):
            return night
        name = clean_name(new.name)
        sold = night.event.tickets
        return night.with_event(
            tickets=tuple(replace(t, type=name) if t.type == was else t for t in sold)
        )

    verb = "Change" if was else "Add"
    if new is None:
        verb = "Remove"
    return revise_night(club, night_id, f"{verb} a ticket type", edit)


def sell(club: ClubFile, night_id: int, order: Order) -> PersonId:
    """Sell an order's seats, and return the buyer's id.

    The price is shared equally among the seats. What was paid fills the first ones first, as one
    payment of just that amount. Any of the buyer's credit that is to be spent fills the rest.
    """
    if not 1 <= order.seats <= MAX_PLAYERS:
        raise Refusal(f"A sale can have from 1 to {MAX_PLAYERS:,} seats.")
    if checked_amount(order.paid) + checked_amount(order.credit) > checked_amount(order.total):
        raise Refusal("That is more than the price. Record the rest as a donation.")
    label = f"Sell {clean_name(order.buyer)} {count(order.seats, 'ticket')}"
    with club.change(label, Place(night_id)):
        name = members.namesake(club, order.buyer) if order.is_namesake else order.buyer
        buyer = members.known_or_guest(club, name)
        _take_back_door_tickets(club, night_id, order, buyer)
        holders = _holders(club, night_id, order, buyer)
        if order.credit > credit_of(club, buyer):
            raise Refusal(f"{clean_name(order.buyer)} does not have that much credit.")
        left = order.paid
        sold = []
        for holder, price in zip(holders, tickets.shared(order.total, order.seats), strict=True):
            paid = min(left, price)
            left -= paid
            ticket = Ticket(price, paid, order.method, order.type, order.day)
            sold.append((holder, replace(ticket, buyer=buyer, reference=order.reference)))
        night = issue_tickets(club, night_id, sold)
        if order.credit:
            shares = _shares_of_credit(night.event.tickets[-len(sold) :], order)
            spend = partial(with_buyers_credit, buyer=buyer, shares=shares)
            revise_night(club, night_id, "", spend)
    return buyer


def _take_back_door_tickets(club: ClubFile, night_id: int, order: Order, buyer: PersonId) -> None:
    """Let the order's seats take the place of walk-ups' tickets of which nothing is paid."""
    night = night_of(club, night_id)
    walk_ups = {t.holder for t in night.event.tickets if is_from_the_door(t)}
    if not walk_ups:
        return
    seated = {members.recognise(club, name) for name in filter(None, map(clean_text, order.guests))}
    accounts = standing_at(club, night)
    for person in walk_ups & (seated | {buyer} if order.is_coming else seated - {buyer}):
        if not accounts.of(person).received:
            revise_night(club, night_id, "", partial(without_door_ticket, person=person))


def _shares_of_credit(sold: Sequence[TicketRecord], order: Order) -> dict[PersonId, Cents]:
    """Return what the buyer's credit pays of each seat, from where the money ran out."""
    shares = {}
    before = 0
    for ticket in sold:
        start = max(before, order.paid)
        before += ticket.price
        shares[ticket.holder] = max(0, min(before, order.paid + order.credit) - start)
    return shares


def _holders(club: ClubFile, night_id: int, order: Order, buyer: PersonId) -> list[PersonId]:
    """Return who holds each seat. A seat whose guest is not named yet repeats the first holder."""
    held = night_of(club, night_id).event.held
    holders = [buyer] if order.is_coming and buyer not in held else []
    for guest in filter(None, map(clean_text, order.guests)):
        person = members.known_or_guest(club, guest)
        if person == buyer and buyer in holders:
            continue
        if person in held or person in holders:
            other = members.namesake(club, guest)
            raise Refusal(f"{guest} already has a ticket. If this is another, type {other}.")
        holders.append(person)
    if len(holders) > order.seats:
        raise Refusal(f"That is {len(holders)} people for {count(order.seats, 'seat')}.")
    if not holders and buyer not in held:
        raise Refusal("Type the name of at least one guest.")
    unnamed = order.seats - len(holders)
    return holders + [holders[0] if holders else buyer] * unnamed


def change_ticket(
    club: ClubFile, night_id: int, index: int, kind: str, price: Cents, sits_with: PersonId | None
) -> Night:
    """Change a ticket's type, price and company. What has been paid stays as it is."""

    def edit(night: Night) -> Night:
        ticket = tickets.valid_ticket(night, index)
        new = replace(ticket, type=clean_label(kind, "A type"), sits_with=sits_with)
        return door.with_charge(tickets.with_record(night, index, new), ticket.holder, price)

    return revise_night(club, night_id, f"Change {_holder(club, night_id, index)}'s ticket", edit)


def pass_ticket(
    club: ClubFile, night_id: int, index: int, name: str, is_namesake: bool = False
) -> PersonId:
    """Pass a ticket to someone known or a new guest, and return the new holder's id.

    This is also how an unnamed guest gets a name.
    """
    with club.change(f"Pass a ticket to {clean_name(name)}", Place(night_id)):
        night = night_of(club, night_id)
        giver = members.person_of(club, tickets.valid_ticket(night, index).holder)
        name = members.namesake(club, name) if is_namesake else name
        if is_unnamed(giver) and members.recognise(club, name) is None:
            return members.edit_person(club, replace(giver, name=name)).id
        to = members.person_of(club, members.known_or_guest(club, name))
        charge = standing_at(club, night).charge(giver.id)
        revise_night(
            club,
            night_id,
            "",
            lambda night: passed(night, index, giver, to, charge=charge),
            acts.MERGE,
        )
        if is_unnamed(giver) and members.can_delete(club, giver.id):
            members.delete_person(club, giver.id)
    return to.id


def rename_holder(club: ClubFile, night_id: int, index: int, name: str) -> None:
    """Mend the spelling of a holder's name, also in the payments that name them as the buyer."""
    with club.change(f"Rename {_holder(club, night_id, index)}", Place(night_id)):
        old = members.person_of(club, night_of(club, night_id).event.tickets[index].holder)
        if members.find_person(club, name) not in (None, old.id):
            raise Refusal(
                f"The club already has {clean_name(name)}. If that is who this ticket is for, "
                "pass it on instead. If they are two people, add an initial."
            )
        members.edit_person(club, replace(old, name=name))
        members.remember_old_name(club, old)


def void_ticket(club: ClubFile, night_id: int, index: int, never_paid: bool = False) -> Night:
    """Withdraw a ticket. Its payment stays as credit, or is struck out if it was `never_paid`."""

    def edit(night: Night) -> Night:
        holder = tickets.valid_ticket(night, index).holder
        night = tickets.without_payments(night, holder) if never_paid else night
        return fundraising.without_admission(night, holder, "void")

    label = f"Void {_holder(club, night_id, index)}'s ticket"
    return revise_night(club, night_id, label, edit, acts.TICKETS)


def give_out_tables(club: ClubFile, night_id: int, afresh: bool = False) -> Night:
    """Give a table to everyone who is coming. `afresh` also moves those not yet checked in."""
    return revise_night(
        club, night_id, "Give out the tables", lambda n: tables_ahead.given_out(n, afresh)
    )


def take_back_tables(club: ClubFile, night_id: int) -> Night:
    """Take back every table that was given out, as long as round 1 is not seated."""
    return revise_night(club, night_id, "Take back the tables", tables_ahead.taken_back)


def close_up_tables(club: ClubFile, night_id: int) -> Night:
    """Take the tables from those who have not come, and fill the gaps from the last tables."""
    return revise_night(club, night_id, "Close up the tables", tables_ahead.closed_up)


def move_to_table(
    club: ClubFile,
    night_id: int,
    person: PersonId,
    table: int,
    with_party: bool = False,
    pinned: bool | None = None,
    along: Sequence[PersonId] = (),
    displaced: Sequence[PersonId] | None = None,
) -> Night:
    """Move a person, alone or `with_party`, to another of the tables that were given out.

    `pinned` keeps the person there all night, or frees them. With `None` that stays as it is.
    Those named in `along` come too, and the `displaced` give up their seats.
    """

    def edit(night: Night) -> Night:
        groups = tables_ahead.parties(night, (player.person for player in night.coming))
        party = next((group for group in groups if person in group and with_party), [person])
        night = tables_ahead.moved(night, list(dict.fromkeys([*party, *along])), table, displaced)
        if pinned is None:
            return night
        pin = table if pinned else None
        return night.with_player(replace(night.player(person), pin=pin, pin_all_night=pinned))

    label = f"{members.person_of(club, person).name}: {table_name(table)}"
    return revise_night(club, night_id, label, edit)


def _holder(club: ClubFile, night_id: int, index: int) -> str:
    ticket = tickets.valid_ticket(night_of(club, night_id), index)
    return members.person_of(club, ticket.holder).name

"""A fundraiser's cause, and its tickets."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from itertools import count as counting

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents, checked_amount, format_amount
from bunco_desk.domain.basics.names import clean_label, clean_name, name_key
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.basics.words import count, day_name
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.door import PlayerBalances
from bunco_desk.domain.fundraiser import fundraising
from bunco_desk.domain.fundraiser.supporters import support
from bunco_desk.domain.fundraiser.tickets import Sale, payment_for, with_sales
from bunco_desk.domain.model.event import Event, TicketRecord
from bunco_desk.domain.model.ledger import TICKS, Entry
from bunco_desk.domain.model.night import Night, checked_date
from bunco_desk.domain.model.pot import Pot
from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.portable import renumbered
from bunco_desk.services.club import members
from bunco_desk.services.club.clubs import club_details
from bunco_desk.services.editing import revise_night
from bunco_desk.services.night import door
from bunco_desk.services.night.nights import create_night, night_of
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.journal import Place

_UNNAMED = re.compile(r"(.+'s|Unnamed) guest( \d+)?")
_LONGEST_HOLDER = 80


@dataclass(frozen=True, slots=True)
class Ticket:
    """With no price it costs the night's pay-in; with no `paid` it was paid in full."""

    price: Cents | None = None
    paid: Cents | None = None
    method: str = "cash"
    type: str = ""
    day: date | None = None
    order: str = ""
    number: str = ""
    fee: Cents = 0
    buyer: PersonId | None = None  # if someone else bought it for her
    reference: str = ""


def set_cause(
    club: ClubFile, night_id: int, cause: str, goal: Cents, budget: Cents | None = None
) -> Night:
    """With a `budget`, the prizes become fixed amounts that add up to it."""

    def edit(night: Night) -> Night:
        pot = night.pot if budget is None else fundraising.with_budget(night.pot, budget)
        return replace(
            night, cause=clean_label(cause, "A cause"), goal=checked_amount(goal), pot=pot
        )

    return revise_night(club, night_id, "Change the cause, goal or prize budget", edit)


def start_fundraiser(
    club: ClubFile,
    day: date,
    host: PersonId | None,
    title: str,
    rules: Rules,
    pot: Pot,
    cause: str,
    goal: Cents,
    budget: Cents | None = None,
) -> Night:
    with club.change(f"New night on {day_name(day)}"):
        night = create_night(club, day, host, title, rules=rules, pot=pot, kind="fundraiser")
        return set_cause(club, night.id, cause, goal, budget)


def count_in_standings(club: ClubFile, night_id: int, counts: bool) -> Night:
    label = (
        "Count the fundraiser in the standings"
        if counts
        else "Leave the fundraiser out of the standings"
    )
    return revise_night(club, night_id, label, lambda night: replace(night, in_standings=counts))


def is_unnamed(person: Person) -> bool:
    """Whether she is a ticket's guest whom nobody has named yet."""
    return person.role == "guest" and bool(_UNNAMED.fullmatch(person.name))


def add_tickets(
    club: ClubFile, night_id: int, tickets: Iterable[tuple[PersonId, Ticket]], again: bool = False
) -> str:
    """A holder's first ticket is her own, and the rest are for guests to name at the door.

    Tickets that the night already has only gain what has been paid since, unless sold `again`.
    """
    sales: list[Sale] = []

    def edit(night: Night) -> Night:
        people, today = dict(members.everyone(club)), date.today()
        known = {ticket.listed: ticket for ticket in night.event.tickets}
        hers = {ticket.holder: ticket for ticket in night.event.tickets}
        holders, accounts = set(night.event.held), door.accounts(club, night)
        bought: Counter[PersonId] = Counter()
        guests, top_ups = Guests(club), []
        for person, ticket in tickets:
            buyer = people[ticket.buyer or person]
            keys = (f"{name_key(buyer.name)}#{n}" for n in counting(bought[buyer.id] + 1))
            key = next(key for key in keys if not (again and key in known))
            bought[buyer.id] = int(key.rpartition("#")[2])
            is_first = not again and bought[buyer.id] == 1
            if old := known.get(key) or (hers.get(person) if is_first else None):
                top_ups += _top_up(night, accounts, old, ticket, today)
                continue
            holder = guests.of(buyer) if person in holders else people[person]
            price = night.pot.pay_in if ticket.price is None else ticket.price
            known[key] = record = _record(ticket, holder.id, buyer.id, price, key)
            paid = price if ticket.paid is None else ticket.paid
            reference = clean_label(ticket.reference, "A reference")
            payer = buyer.name * (buyer.id != holder.id)
            sales.append(Sale(holder, record, paid, ticket.method, reference, payer))
            holders.add(holder.id)
        return with_sales(night.with_entries(*top_ups), sales, today)

    night = revise_night(club, night_id, "Add tickets", edit, acts.TICKETS)
    return f"{night.name}: {count(len(sales), 'ticket')} added"


def _record(
    ticket: Ticket, holder: PersonId, buyer: PersonId, price: Cents, key: str
) -> TicketRecord:
    return TicketRecord(
        holder,
        buyer,
        price,
        clean_label(ticket.type, "A ticket's type"),
        listed=key,
        day=ticket.day and checked_date(ticket.day),
        order=clean_label(ticket.order, "An order number"),
        number=clean_label(ticket.number, "A ticket number"),
        fee=ticket.fee,
    )


def _top_up(
    night: Night, accounts: PlayerBalances, old: TicketRecord, new: Ticket, today: date
) -> list[Entry]:
    """What a newer list says was paid since. It never takes a payment back."""
    if not old.is_valid:
        return []
    paid = old.price if new.paid is None else min(old.price, new.paid)
    more = paid - paid_in_money(accounts, night.id, old.holder)
    return [payment_for(old.holder, more, today, new.method)] * (more > 0)


def paid_in_money(accounts: PlayerBalances, night_id: int, person: PersonId) -> Cents:
    """Of her ticket, at any door. What she bought for the club is not a payment for it."""
    charge = accounts.settlement(person).of_night(night_id)
    parts = charge.parts if charge else ()
    return sum(part.amount for part in parts if part.entry.kind in (*TICKS, "credit_in"))


def sell_tickets(club: ClubFile, night_id: int, name: str, number: int, ticket: Ticket) -> None:
    with club.change(f"Sell {clean_name(name)} {count(number, 'ticket')}", Place(night_id)):
        holder = members.recognise(club, name) or members.add_person(club, name, "guest").id
        add_tickets(club, night_id, [(holder, ticket)] * number, again=True)


def name_guest(
    club: ClubFile, night_id: int, guest: PersonId, name: str, paid_by: str | None = None
) -> None:
    """Say who has an unnamed ticket, and check her in. She may be someone the club knows.

    With a method in `paid_by`, she pays what is due.
    """
    with club.change(f"Check in {clean_name(name)}", Place(night_id)):
        known = members.recognise(club, name) or guest

        def hand_over(night: Night) -> Night:
            if night.find_player(known):
                raise Refusal(
                    f"{members.person_of(club, known).name} is already on tonight's list."
                )
            return renumbered(night, {guest: known})

        if known == guest:
            members.edit_person(club, replace(members.person_of(club, guest), name=name))
        else:
            revise_night(club, night_id, "", hand_over, acts.MERGE, moves_prizes=True)
            if members.can_delete(club, guest):
                members.delete_person(club, guest)
        door.check_in(club, night_id, known)
        if paid_by:
            door.mark_paid(club, night_id, known, True, paid_by)


def refund(club: ClubFile, night_id: int, person: PersonId, method: str = "cash") -> Night:
    label = f"Refund {members.person_of(club, person).name}"
    return revise_night(
        club,
        night_id,
        label,
        lambda n: fundraising.refunded(n, person, method, date.today()),
        acts.TICKETS,
    )


class Guests:
    """Adds unnamed guests, each under the next name that is free."""

    def __init__(self, club: ClubFile) -> None:
        self._club = club
        self._names: dict[str, Iterator[str]] = {}

    def of(self, buyer: Person) -> Person:
        return self._add(f"{buyer.name[:_LONGEST_HOLDER]}'s guest", "")

    def unnamed(self, email: str = "") -> Person:
        """For a sale that names nobody."""
        return self._add("Unnamed guest", email)

    def _add(self, stem: str, email: str) -> Person:
        names = self._names.setdefault(stem, (stem + f" {n}" * (n > 1) for n in counting(1)))
        free = next(name for name in names if not members.find_person(self._club, name))
        return members.add_person(self._club, free, "guest", email)


def repeat_fundraiser(club: ClubFile, night_id: int, day: date, title: str) -> Night:
    """Its terms, ticket types, wares and letter, and its supporters to ask again. No money."""
    last, currency = night_of(club, night_id), club_details(club).currency
    supporters = (
        replace(
            one.supporter,
            thanked=None,
            asked="",
            in_return="",
            return_value=0,
            last_time=one.in_words(lambda cents: format_amount(cents, currency)),
        )
        for one in support(last)
    )
    event = Event(last.event.types, (), tuple(supporters), (), (), last.event.wares)

    def edit(night: Night) -> Night:
        kept = replace(event, letter=last.event.letter)
        return replace(night, event=kept, theme=last.theme, in_standings=last.in_standings)

    with club.change(f"New night on {day_name(day)}"):
        pot = (
            last.pot if last.pot.prizes else replace(last.pot, prizes=club_details(club).pot.prizes)
        )
        night = start_fundraiser(club, day, None, title, last.rules, pot, last.cause, last.goal)
        return revise_night(club, night.id, "", edit)

"""A fundraiser's cause, and its tickets."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from itertools import count as counting

from bunco_desk.domain import acts, fundraising
from bunco_desk.domain.door import Accounts
from bunco_desk.domain.errors import Refusal
from bunco_desk.domain.ledger import TICKS
from bunco_desk.domain.money import Cents, checked_amount
from bunco_desk.domain.names import clean_label, clean_name, name_key
from bunco_desk.domain.night import Night
from bunco_desk.domain.people import Person, PersonId
from bunco_desk.domain.portable import renumbered
from bunco_desk.domain.pot import Pot
from bunco_desk.domain.rules import Rules
from bunco_desk.domain.words import count, day_name
from bunco_desk.services import door, members
from bunco_desk.services.editing import revise_night
from bunco_desk.services.nights import create_night
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.journal import Place

_UNNAMED = re.compile(r".+'s guest( \d+)?")
_LONGEST_HOLDER = 80


@dataclass(frozen=True, slots=True)
class Ticket:
    """With no price it costs the night's pay-in; with no `paid` it was paid in full."""

    price: Cents | None = None
    paid: Cents | None = None
    method: str = "cash"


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
    added: list[Cents] = []

    def edit(night: Night) -> Night:
        people = dict(members.everyone(club))
        has = {player.ticket: player.person for player in night.players}
        holders = {player.person for player in night.players if player.ticket}
        accounts = door.accounts(club, night)
        bought: Counter[PersonId] = Counter()
        for person, ticket in tickets:
            holder, bought[person] = people[person], bought[person] + 1
            keys = (f"{name_key(holder.name)}#{n}" for n in counting(bought[person]))
            key = next(key for key in keys if not (again and key in has))
            if key in has or (not again and bought[person] == 1 and person in holders):
                who, today = has.get(key, person), date.today()
                settled = _paid_for_ticket(accounts, night_id, who)
                night = fundraising.topped_up(
                    night, who, ticket.paid, ticket.method, today, settled
                )
                continue
            holder = _unnamed_guest(club, holder) if person in holders else holder
            price = night.pot.pay_in if ticket.price is None else ticket.price
            added.append(price if ticket.paid is None else ticket.paid)
            night = fundraising.with_ticket(
                night, holder, key, price, added[-1], ticket.method, date.today()
            )
            has[key] = holder.id
            holders.add(person)
        return night

    night = revise_night(club, night_id, "Add tickets", edit, acts.PAY_IN)
    return f"{night.name}: {count(len(added), 'ticket')} added"


def _paid_for_ticket(accounts: Accounts, night_id: int, person: PersonId) -> Cents:
    """In money, at any door. What she bought for the club is not a payment for it."""
    charge = accounts.settlement(person).of_night(night_id)
    return sum(part.amount for part in charge.parts if part.entry.kind in TICKS) if charge else 0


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
        acts.PAY_IN,
    )


def _unnamed_guest(club: ClubFile, holder: Person) -> Person:
    names = (f"{holder.name[:_LONGEST_HOLDER]}'s guest" + f" {n}" * (n > 1) for n in counting(1))
    return members.add_person(
        club, next(n for n in names if not members.find_person(club, n)), "guest"
    )

"""What a spreadsheet lists, before any of it is in the club."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import TypeAlias

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import clean_name, name_key
from bunco_desk.domain.basics.people import Person, Role
from bunco_desk.domain.basics.words import day_name
from bunco_desk.domain.fundraiser.tickets import shared
from bunco_desk.domain.model.night import MAX_PLAYERS, Figure
from bunco_desk.services.fundraiser.fundraisers import Ticket

Figures: TypeAlias = dict[Figure, int | None]
TAKEN, THERE, LEFT_OUT, IN_DOUBT = "taken", "already there", "left out", "in doubt"
_MOST_NAMESAKES = 50


@dataclass(slots=True)
class RowOutcome:
    source: str
    row: int
    outcome: str = TAKEN
    reason: str = ""
    name: str = ""
    amount: Cents = 0
    person: str = ""  # her key, in a list of members or results
    nights: list[tuple[date, str]] = field(default_factory=list)

    def say(self, outcome: str, reason: str) -> None:
        self.outcome, self.reason = outcome, reason


@dataclass(frozen=True, slots=True)
class Listed:
    name: str
    role: Role = "member"
    email: str = ""
    phone: str = ""
    full: str = ""  # with a middle name or a suffix, if the list has one for her
    short: str = ""  # and then without it
    details: tuple[tuple[str, str], ...] = ()  # her address and the like, by a person's field


def details_agree(one: Listed, other: Listed | Person) -> set[bool]:
    """For her email and for her phone, where both have one: whether it is the same."""
    emails = [(who.email or "").casefold() for who in (one, other)]
    phones = [re.sub(r"\D", "", who.phone or "") for who in (one, other)]
    digits = min(9, *map(len, phones))  # one may lack the area or the country
    ends = [phone[-digits:] * bool(digits) for phone in phones]
    return {a == b for a, b in (emails, ends) if a and b}


@dataclass(slots=True)
class ListedSale:
    """One row of a ticket list, less whatever was refunded of it."""

    line: RowOutcome
    holder: Listed | None
    seats: list[str]  # the type of each
    price: Cents | None = None  # of them all; none for the night's own
    paid: Cents | None = None  # none if in full
    buyer: Listed | None = None  # if she is someone else
    guests: list[Listed] = field(default_factory=list)
    is_named: bool = True  # else the name is only its buyer's
    email: str = ""
    seats_each: dict[str, int] = field(default_factory=dict)  # that a type's name speaks of
    method: str = "cash"
    reference: str = ""
    day: date | None = None
    order: str = ""
    number: str = ""
    fee: Cents = 0
    incomes: dict[str, Cents] = field(default_factory=dict)  # gifts and other sales, by category
    on_top: Cents = 0
    promised: Cents = 0  # a gift that is not paid
    gone: int = 0  # seats that were refunded, cancelled or never paid for
    gone_incomes: dict[str, Cents] = field(default_factory=dict)
    refunded: Cents = 0
    failed: Cents = 0
    only_refund: bool = False  # its sale is in another list

    def parts(self) -> dict[str, Cents]:
        """They add up to the row's own amount."""
        paid = self.price or 0 if self.paid is None else self.paid
        return {
            "paid": paid,
            "unpaid": (self.price or 0) - paid + self.promised,
            "beside": sum(self.incomes.values()),
            "on_top": self.on_top,
            "refunded": self.refunded,
            "failed": self.failed,
        }


@dataclass(slots=True)
class SheetContents:
    """People are known by the key of their name, and nights by date and title."""

    people: dict[str, Listed] = field(default_factory=dict)
    nights: dict[tuple[date, str], dict[str, Figures]] = field(default_factory=dict)
    tickets: list[tuple[str, Ticket]] = field(default_factory=list)
    withdrawn: list[str] = field(default_factory=list)  # whose rows were refunded or cancelled
    ticket_night: int | None = None
    rows: list[RowOutcome] = field(default_factory=list)
    sales: list[ListedSale] = field(default_factory=list)  # with these, `tickets` only sums them up
    refunds: bool = False  # whether to record those that a newer list shows
    _namesakes: dict[str, list[Listed]] = field(default_factory=dict, init=False, repr=False)

    def add_sale(self, sale: ListedSale) -> None:
        if len(self.tickets) + len(sale.seats) > MAX_PLAYERS:
            raise Refusal(f"The tickets pass the limit of {MAX_PLAYERS:,} players.")
        self.sales.append(sale)
        self.withdrawn += [sale.holder.name] if sale.holder and sale.gone and not sale.seats else []
        for person in filter(None, (sale.holder, sale.buyer, *sale.guests)) if sale.seats else ():
            self.add_person(person)
        self.tickets += _tickets(sale)

    def drop_sale(self, sale: ListedSale) -> None:
        self.sales = [other for other in self.sales if other is not sale]
        for ticket in _tickets(sale):
            self.tickets.remove(ticket)

    def told_apart(self, person: Listed) -> tuple[Listed, str]:
        """Under the name that she is to have, and what there is to say of that."""
        known = self._namesakes.setdefault(name_key(person.name), [])
        likeness = [details_agree(person, other) for other in known]
        fitting = [n for n, same in enumerate(likeness) if True in same or not same]
        if fitting:
            n = max(fitting, key=lambda n: True in likeness[n])
            old = known[n]
            known[n] = replace(
                old, email=old.email or person.email, phone=old.phone or person.phone
            )
            doubt = (
                f"{old.name} is listed twice with details that partly differ, and is one person."
            )
            name = old.name if n else person.name
            return replace(person, name=name), doubt * (False in likeness[n])
        if len(known) >= _MOST_NAMESAKES:
            raise Refusal(f"More than {_MOST_NAMESAKES} people are called {person.name}.")
        name = clean_name(f"{person.name} ({len(known) + 1})") if known else person.name
        known.append(replace(person, name=name))
        doubt = f"{person.name} is listed with two emails or phones, as two people. One is {name}."
        return known[-1], doubt * (len(known) > 1)

    def add_tickets(self, holder: Listed, tickets: Sequence[Ticket]) -> None:
        if not tickets:
            self.withdrawn.append(holder.name)
        if len(self.tickets) + len(tickets) > MAX_PLAYERS:
            raise Refusal(f"The tickets pass the limit of {MAX_PLAYERS:,} players.")
        self.tickets += ((self.add_person(replace(holder, role="guest")), t) for t in tickets)

    def add_person(self, person: Listed) -> str:
        key = name_key(person.name)
        first = self.people.setdefault(key, person)
        if first != person:
            # A spelling with capitals is likelier to be the one she wants.
            name = person.name if first.name.islower() or first.name.isupper() else first.name
            email, phone = first.email or person.email, first.phone or person.phone
            self.people[key] = replace(
                first, name=name, email=email, phone=phone, details=first.details + person.details
            )
        return key

    def add_result(self, day: date, title: str, person: Listed, figures: Figures) -> None:
        night = self.nights.setdefault((day, title), {})
        if len(night) >= MAX_PLAYERS and name_key(person.name) not in night:
            raise Refusal(f"{day_name(day)} passes the limit of {MAX_PLAYERS:,} players.")
        earlier = night.setdefault(self.add_person(person), {})
        if any(earlier.get(name) not in (None, n) for name, n in figures.items() if n is not None):
            raise Refusal(f"{person.name} already has other results for {day_name(day)}.")
        earlier.update({name: n for name, n in figures.items() if n is not None})


def _tickets(sale: ListedSale) -> list[tuple[str, Ticket]]:
    number, key = len(sale.seats), name_key(sale.holder.name) if sale.holder else ""
    prices, paid = (
        [None] * number if n is None else shared(n, number) for n in (sale.price, sale.paid)
    )
    facts = sale.day, sale.order, sale.number
    return [
        (key, Ticket(prices[n], paid[n], sale.method, kind, *facts))
        for n, kind in enumerate(sale.seats)
    ]

"""These values hold what a spreadsheet lists, before any of it is in the club."""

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
from bunco_desk.services.fundraiser.new_tickets import Ticket
from bunco_desk.services.imports.history import History

Figures: TypeAlias = dict[Figure, int | None]
TAKEN, THERE, LEFT_OUT, IN_DOUBT = "taken", "already there", "left out", "in doubt"
_MOST_NAMESAKES = 50
_PHONE_DIGITS = 9  # the last ones are compared, since a number may lack its area or its country


@dataclass(slots=True)
class RowOutcome:
    """A row of a file is taken, already there, left out or in doubt, and this says why."""

    source: str
    row: int
    outcome: str = TAKEN
    reason: str = ""
    name: str = ""
    amount: Cents = 0
    person: str = ""  # the key of its person, in a list of members or results
    nights: list[tuple[date, str]] = field(default_factory=list)

    def say(self, outcome: str, reason: str) -> None:
        self.outcome, self.reason = outcome, reason


@dataclass(frozen=True, slots=True)
class Listed:
    """This is a person as a list gives them, who may or may not be in the club."""

    name: str
    role: Role = "member"
    email: str = ""
    phone: str = ""
    full: str = ""  # with a middle name or a suffix, if the list has one
    short: str = ""  # and then without it
    details: tuple[tuple[str, str], ...] = ()  # an address and the like, by `Person` field
    is_former: bool = False
    partner: str = ""  # the name of the other one of a couple
    nickname: str = ""  # by which the other sheets of the file may call this person

    def as_couple(self, one: str, other: str) -> tuple["Listed", "Listed"]:
        """Return two people who share these details. A birthday is only the first one's."""
        shared = tuple(detail for detail in self.details if detail[0] != "birthday")
        both = replace(self, full="", short="")
        return replace(both, name=one, partner=other), replace(
            both, name=other, partner=one, details=shared
        )


def details_agree(one: Listed, other: Listed | Person) -> set[bool]:
    """Return whether the emails are the same and whether the phones are, where both have one."""
    verdicts = set()
    if one.email and other.email:
        verdicts.add(one.email.casefold() == other.email.casefold())
    phone, other_phone = (re.sub(r"\D", "", who.phone or "") for who in (one, other))
    if digits := min(_PHONE_DIGITS, len(phone), len(other_phone)):
        verdicts.add(phone[-digits:] == other_phone[-digits:])
    return verdicts


@dataclass(slots=True)
class ListedSale:
    """A sale is one row of a ticket list, less whatever was refunded of it.

    The app never changes one in place. It is not frozen only because released programs may.
    """

    line: RowOutcome
    holder: Listed | None
    seats: list[str]  # the type of each
    price: Cents | None = None  # of them all; `None` leaves it to the night's own prices
    paid: Cents | None = None  # `None` is the whole price
    buyer: Listed | None = None  # if that is not the holder
    guests: list[Listed] = field(default_factory=list)
    is_named: bool = True  # else the name is only its buyer's
    email: str = ""
    seats_each: dict[str, int] = field(default_factory=dict)  # 4 for a "Table of four"
    method: str = "cash"
    reference: str = ""
    day: date | None = None
    order: str = ""  # this and `number` are the seller's ids
    number: str = ""
    fee: Cents = 0  # what the seller takes from the club
    incomes: dict[str, Cents] = field(default_factory=dict)  # gifts and other sales, by category
    on_top: Cents = 0  # fees and tax that the buyer paid, and that never reach the club
    promised: Cents = 0  # a gift that is not paid
    gone: int = 0  # seats that were refunded, cancelled or never paid for
    gone_incomes: dict[str, Cents] = field(default_factory=dict)  # each as it was before a refund
    refunded: Cents = 0
    failed: Cents = 0  # the total of a row that was declined or void
    only_refund: bool = False  # its sale is in another list
    left_out: str = field(default="", compare=False)  # the reason, if nothing of it stands
    total_row: int = field(default=0, compare=False)  # the row whose total it has a share of
    refunded_on: date | None = field(default=None, compare=False)  # if the list says
    refunded_fee: Cents = field(default=0, compare=False)  # its fee, if all of it was refunded
    is_cash_assumed: bool = field(default=False, compare=False)  # the row names no method

    @property
    def named(self) -> list[Listed | None]:
        """Return who has each of the first seats: the holder, and then the named guests."""
        return [self.holder, *self.guests]

    @property
    def incomes_refunded(self) -> Cents:
        """Return how much went back of its gifts and other sales."""
        return sum(n - self.incomes.get(category, 0) for category, n in self.gone_incomes.items())

    def parts(self) -> dict[str, Cents]:
        """Split the row's own amount into parts that add up to it."""
        paid = (self.price or 0) if self.paid is None else self.paid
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
    """The contents are all that the sheets of one import list.

    People are known by the key of their name, and nights by their date and title.
    """

    people: dict[str, Listed] = field(default_factory=dict)
    nights: dict[tuple[date, str], dict[str, Figures]] = field(default_factory=dict)
    tickets: list[tuple[str, Ticket]] = field(default_factory=list)
    withdrawn: list[str] = field(default_factory=list)  # whose rows were refunded or cancelled
    ticket_night: int | None = None
    rows: list[RowOutcome] = field(default_factory=list)
    sales: list[ListedSale] = field(default_factory=list)  # with these, `tickets` only sums them up
    refunds: bool = False  # whether to record those that a newer list shows
    _namesakes: dict[str, list[Listed]] = field(default_factory=dict, init=False, repr=False)
    history: History = field(default_factory=History)
    updates: bool = False  # whether to take what the list says of people whom the club has

    @property
    def has_anything(self) -> bool:
        return bool(self.people or self.sales or self.history.checkbook)

    def add_sale(self, sale: ListedSale) -> None:
        """Add a sale, and its people if it has any seat."""
        self._check_room_for(len(sale.seats))
        self.sales.append(sale)
        if sale.seats:
            for person in filter(None, (sale.holder, sale.buyer, *sale.guests)):
                self.add_person(person)
        elif sale.holder and sale.gone:
            self.withdrawn.append(sale.holder.name)
        self.tickets += _tickets(sale)

    def drop_sale(self, sale: ListedSale) -> None:
        """Take a sale and its tickets out again. Its people stay."""
        self.sales = [other for other in self.sales if other is not sale]
        for ticket in _tickets(sale):
            self.tickets.remove(ticket)

    def told_apart(self, person: Listed) -> tuple[Listed, str]:
        """Return the person under a name that no other has, and a warning or "".

        One name is one person, unless the emails and phones that both have all differ.
        """
        namesakes = self._namesakes.setdefault(name_key(person.name), [])
        place = _place_among(namesakes, person)
        if place is None:
            return _add_namesake(namesakes, person)
        earlier = namesakes[place]
        namesakes[place] = replace(
            earlier, email=earlier.email or person.email, phone=earlier.phone or person.phone
        )
        if place > 0:
            person = replace(person, name=earlier.name)  # which has its number
        if False not in details_agree(person, earlier):
            return person, ""
        return person, (
            f"{earlier.name} is listed twice with details that partly differ, and is one person."
        )

    def add_tickets(self, holder: Listed, tickets: Sequence[Ticket]) -> None:
        """Add plain tickets in place of a sale. With none, the holder's row was withdrawn."""
        if not tickets:
            self.withdrawn.append(holder.name)
        self._check_room_for(len(tickets))
        for ticket in tickets:
            self.tickets.append((self.add_person(replace(holder, role="guest")), ticket))

    def _check_room_for(self, tickets: int) -> None:
        if len(self.tickets) + tickets > MAX_PLAYERS:
            raise Refusal(f"The tickets pass the limit of {MAX_PLAYERS:,} players.")

    def add_person(self, person: Listed) -> str:
        """Add a person, or fill in what an earlier row left out. Return the person's key."""
        key = name_key(person.name)
        first = self.people.setdefault(key, person)
        if first != person:
            # A spelling with capitals is likelier to be the right one.
            name = person.name if first.name.islower() or first.name.isupper() else first.name
            email, phone = first.email or person.email, first.phone or person.phone
            self.people[key] = replace(
                first,
                name=name,
                email=email,
                phone=phone,
                details=tuple(dict.fromkeys(first.details + person.details)),
                partner=first.partner or person.partner,
            )
        return key

    def add_result(self, day: date, title: str, person: Listed, figures: Figures) -> None:
        """Add a player's figures for a night, and refuse any that contradict an earlier row."""
        night = self.nights.setdefault((day, title), {})
        if len(night) >= MAX_PLAYERS and name_key(person.name) not in night:
            raise Refusal(f"{day_name(day)} passes the limit of {MAX_PLAYERS:,} players.")
        earlier = night.setdefault(self.add_person(person), {})
        given: Figures = {name: n for name, n in figures.items() if n is not None}
        if any(earlier.get(name) not in (None, n) for name, n in given.items()):
            raise Refusal(f"{person.name} already has other results for {day_name(day)}.")
        earlier.update(given)


def _place_among(namesakes: Sequence[Listed], person: Listed) -> int | None:
    """Find the first namesake with a detail that agrees, or else one with none to compare."""
    verdicts = [details_agree(person, namesake) for namesake in namesakes]
    agreeing = [place for place, verdict in enumerate(verdicts) if True in verdict]
    incomparable = [place for place, verdict in enumerate(verdicts) if not verdict]
    return next(iter(agreeing + incomparable), None)


def _add_namesake(namesakes: list[Listed], person: Listed) -> tuple[Listed, str]:
    """Add another person of one name. All but the first get a number, and a warning."""
    if not namesakes:
        namesakes.append(person)
        return person, ""
    if len(namesakes) >= _MOST_NAMESAKES:
        raise Refusal(f"More than {_MOST_NAMESAKES} people are called {person.name}.")
    name = clean_name(f"{person.name} ({len(namesakes) + 1})")
    namesakes.append(replace(person, name=name))
    warning = f"{person.name} is listed with two emails or phones, as two people. One is {name}."
    return namesakes[-1], warning


def _tickets(sale: ListedSale) -> list[tuple[str, Ticket]]:
    """Return a plain ticket for each seat, with the key of the sale's holder."""
    key = name_key(sale.holder.name) if sale.holder else ""
    prices, payments = _shares(sale.price, len(sale.seats)), _shares(sale.paid, len(sale.seats))
    return [
        (key, Ticket(price, paid, sale.method, type_name, sale.day, sale.order, sale.number))
        for type_name, price, paid in zip(sale.seats, prices, payments, strict=True)
    ]


def _shares(amount: Cents | None, seats: int) -> Sequence[Cents | None]:
    return [None] * seats if amount is None else shared(amount, seats)

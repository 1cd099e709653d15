"""Beside its game and ledger, a fundraiser keeps tickets, supporters, lots, baskets and wares."""

from dataclasses import dataclass
from datetime import date
from typing import Literal, TypeAlias

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId

Status: TypeAlias = Literal["valid", "refunded", "void"]
Asked: TypeAlias = Literal["", "asked", "declined"]
Claim: TypeAlias = Literal["waiting", "claimed", "passed"]
Benefit: TypeAlias = Literal["seat", "lot", "return"]
STATUSES: tuple[Status, ...] = ("valid", "refunded", "void")


@dataclass(frozen=True, slots=True)
class TicketType:
    """A ticket type sells one seat or several for one price, such as a table of four."""

    name: str
    price: Cents  # for all of its seats
    seats: int = 1
    is_at_door: bool = False  # walk-ups buy this type


@dataclass(frozen=True, slots=True)
class TicketRecord:
    """A ticket is for one seat. While it is valid, its price is its holder's pay-in."""

    holder: PersonId
    buyer: PersonId | None = None
    price: Cents = 0
    type: str = ""
    status: Status = "valid"
    listed: str = ""  # its buyer's name key, "#", and which of the buyer's tickets it is
    day: date | None = None
    order: str = ""  # this and `number` are the seller's
    number: str = ""
    fee: Cents = 0
    sits_with: PersonId | None = None  # unset for the buyer; the holder, to sit apart
    was_passed: bool = False  # it has changed hands

    @property
    def is_valid(self) -> bool:
        return self.status == "valid"


@dataclass(frozen=True, slots=True)
class Supporter:
    """A supporter is a person or a business, known by name.

    Its money is the night's income from the party of that name.
    """

    name: str
    sponsor: bool = False  # else a donor
    contact: str = ""
    address: str = ""
    email: str = ""
    phone: str = ""
    on_screen: bool = False
    in_return: str = ""
    return_value: Cents = 0
    thanked: date | None = None
    asked: Asked = ""
    last_time: str = ""  # what was given to the event that this one repeats
    thanked_for: Cents = 0  # what the letter that was sent gave as paid for seats and lots


@dataclass(frozen=True, slots=True)
class Gift:
    """A gift is a pledge of money or a donated thing. Neither is in any balance."""

    key: int
    supporter: str
    day: date
    is_pledge: bool
    amount: Cents = 0  # of a thing, what it is worth, if that is known
    what: str = ""


@dataclass(frozen=True, slots=True)
class _Offering:
    """An offering is a numbered thing that a guest can win, as a lot or as a basket."""

    key: int
    number: int
    title: str
    about: str = ""
    donor: str = ""
    value: Cents = 0


@dataclass(frozen=True, slots=True)
class Lot(_Offering):
    """A lot is up for auction. Its winner and price are in the `lot` entry that has its key."""

    opening: Cents = 0
    step: Cents = 0


@dataclass(frozen=True, slots=True)
class Basket(_Offering):
    """A basket, or a door prize, is a lot that is drawn. It has no price, and is in no balance."""

    is_open_to_winners: bool = False  # whoever has won another may be drawn for it


@dataclass(frozen=True, slots=True)
class Draw:
    """A draw is one name or number that came up for a basket. One that was passed over stays."""

    basket: int  # its key
    person: PersonId | None = None
    name: str = ""  # of a winner who is not on the club's list
    ticket: str = ""  # the winning number
    claim: Claim = "waiting"


@dataclass(frozen=True, slots=True)
class Worth:
    """A worth is the secretary's estimate, for the letters, of something that a payer got.

    Lots and supporters have a value of their own, where 0 is unknown. For them, this is only
    kept to say that it is truly nothing.
    """

    benefit: Benefit
    name: str  # the ticket type, the lot's number and title, or what a supporter got in return
    amount: Cents


@dataclass(frozen=True, slots=True)
class Ware:
    """A ware is something on sale at a fundraiser, such as raffle tickets."""

    key: int
    name: str
    price: Cents
    category: str = "Raffle"
    bundles: tuple[tuple[int, Cents], ...] = ()  # so many, for so much


@dataclass(frozen=True, slots=True)
class Letter:
    """Every thank-you letter of one fundraiser has this wording, signer and charity."""

    wording: str = ""  # empty for the standard one
    signer: str = ""
    charity: str = ""  # a registered charity's legal name
    number: str = ""


@dataclass(frozen=True, slots=True)
class Event:
    """An event holds a fundraiser's records. Tickets are only added, so each keeps its place."""

    types: tuple[TicketType, ...] = ()
    tickets: tuple[TicketRecord, ...] = ()
    supporters: tuple[Supporter, ...] = ()
    gifts: tuple[Gift, ...] = ()
    lots: tuple[Lot, ...] = ()
    wares: tuple[Ware, ...] = ()
    letter: Letter = Letter()
    baskets: tuple[Basket, ...] = ()
    draws: tuple[Draw, ...] = ()  # in the order that they came up
    worths: tuple[Worth, ...] = ()

    @property
    def held(self) -> dict[PersonId, TicketRecord]:
        """Return the valid tickets by holder. Nobody holds two."""
        return {ticket.holder: ticket for ticket in self.tickets if ticket.status == "valid"}

    @property
    def withdrawn(self) -> dict[PersonId, Status]:
        """Return the people whose only tickets are refunded or void, each with that status."""
        gone = {t.holder: t.status for t in self.tickets if t.status != "valid"}
        held = self.held if gone else {}
        return {holder: status for holder, status in gone.items() if holder not in held}

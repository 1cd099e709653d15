"""What a fundraiser keeps beside its game and its ledger: tickets, supporters, lots and wares."""

from dataclasses import dataclass
from datetime import date
from typing import Literal, TypeAlias

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId

Status: TypeAlias = Literal["valid", "refunded", "void"]
Asked: TypeAlias = Literal["", "asked", "declined"]
STATUSES: tuple[Status, ...] = ("valid", "refunded", "void")


@dataclass(frozen=True, slots=True)
class TicketType:
    name: str
    price: Cents  # for all of its seats
    seats: int = 1


@dataclass(frozen=True, slots=True)
class TicketRecord:
    """One seat. While it is valid, its price is its holder's pay-in."""

    holder: PersonId
    buyer: PersonId | None = None
    price: Cents = 0
    type: str = ""
    status: Status = "valid"
    listed: str = ""  # its buyer's name key, "#", and which of her tickets it is
    day: date | None = None
    order: str = ""  # this and `number` are the seller's
    number: str = ""
    fee: Cents = 0
    sits_with: PersonId | None = None  # herself, if not with whoever bought it

    @property
    def is_valid(self) -> bool:
        return self.status == "valid"


@dataclass(frozen=True, slots=True)
class Supporter:
    """A person or a business, known by name. Her money is the night's income from that party."""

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
    last_time: str = ""  # what she gave to the event that this one repeats


@dataclass(frozen=True, slots=True)
class Gift:
    """A pledge or a thing. Neither is in any balance."""

    key: int
    supporter: str
    day: date
    is_pledge: bool
    amount: Cents = 0  # of a thing, what it is worth, if she knows
    what: str = ""


@dataclass(frozen=True, slots=True)
class Lot:
    """Its winner and its price are those of the ledger's `lot` entry that has its key."""

    key: int
    number: int
    title: str
    about: str = ""
    donor: str = ""
    value: Cents = 0
    opening: Cents = 0
    step: Cents = 0


@dataclass(frozen=True, slots=True)
class Ware:
    """Something on sale, such as raffle tickets."""

    key: int
    name: str
    price: Cents
    category: str = "Raffle"
    bundles: tuple[tuple[int, Cents], ...] = ()  # so many, for so much


@dataclass(frozen=True, slots=True)
class Letter:
    wording: str = ""  # empty for the standard one
    signer: str = ""
    charity: str = ""  # a registered charity's legal name
    number: str = ""


@dataclass(frozen=True, slots=True)
class Event:
    """Tickets are only ever added, so a ticket's place identifies it."""

    types: tuple[TicketType, ...] = ()
    tickets: tuple[TicketRecord, ...] = ()
    supporters: tuple[Supporter, ...] = ()
    gifts: tuple[Gift, ...] = ()
    lots: tuple[Lot, ...] = ()
    wares: tuple[Ware, ...] = ()
    letter: Letter = Letter()

    @property
    def held(self) -> dict[PersonId, TicketRecord]:
        """The valid tickets. Nobody holds two."""
        return {ticket.holder: ticket for ticket in self.tickets if ticket.status == "valid"}

    @property
    def withdrawn(self) -> dict[PersonId, Status]:
        """Those whose only tickets are refunded or void."""
        gone = {t.holder: t.status for t in self.tickets if t.status != "valid"}
        held = self.held if gone else {}
        return {holder: status for holder, status in gone.items() if holder not in held}

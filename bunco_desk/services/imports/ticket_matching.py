"""This module finds the night's ticket for each seat of a list: by the seller's ids, or by name."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Literal, TypeAlias

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.model.event import TicketRecord
from bunco_desk.services.imports.contents import ListedSale

# A person of the club, or the key of a name that it does not know. Empty for a sale with no name.
Who: TypeAlias = PersonId | str
_IdField: TypeAlias = Literal["number", "order"]
SURELY_AN_ID = 5  # characters; a shorter one may only number the rows of its list


@dataclass(slots=True)
class Seat:
    """A seat is one place that a list's row has sold. `match` fills in its ticket."""

    sale: ListedSale
    who: Who
    is_valid: bool  # else the list shows it as refunded, cancelled or failed
    is_her_own: bool  # else it is for an unnamed guest of `who`
    price: Cents = 0
    is_paid: bool = False
    ticket: int | None = None  # its place in the night's list
    by_id: bool = False


def match(
    seats: Sequence[Seat],
    tickets: Sequence[TicketRecord],
    owners: Sequence[Who],
    paid: Collection[PersonId],
) -> None:
    """Give each seat its ticket, if it has one, trying the surest signs first.

    `owners` has the person whom each ticket was listed under, and `paid` the holders who have paid.
    """
    matcher = _Matcher(seats, tickets, owners)
    matcher.by_id_and_name("number")
    matcher.by_id_and_name("order")
    is_same_seller = any(seat.by_id for seat in seats)
    matcher.by_id_alone("number", is_same_seller)
    matcher.by_id_alone("order", is_same_seller)
    matcher.by_present_holder()
    matcher.by_owner(paid)


class _Matcher:
    """A matcher pairs seats with tickets, by one sign at a time. Each is paired only once."""

    def __init__(
        self, seats: Sequence[Seat], tickets: Sequence[TicketRecord], owners: Sequence[Who]
    ) -> None:
        self._seats, self._tickets, self._owners = seats, tickets, owners
        self._free = set(range(len(tickets)))

    def by_id_and_name(self, field: _IdField) -> None:
        def of_seat(seat: Seat) -> Hashable:
            sellers_id = getattr(seat.sale, field)
            return (sellers_id, seat.who) if sellers_id else None

        def of_ticket(place: int) -> Iterable[Hashable]:
            ticket = self._tickets[place]
            return [(getattr(ticket, field), who) for who in (self._owners[place], ticket.holder)]

        self._pair(of_seat, of_ticket, by_id=True)

    def by_id_alone(self, field: _IdField, is_same_seller: bool) -> None:
        """Pair by an id under another name, unless two sellers may both be counting from 1."""

        def of_seat(seat: Seat) -> Hashable:
            ids = seat.sale.order, seat.sale.number
            is_believed = is_same_seller or all(ids) or max(map(len, ids)) >= SURELY_AN_ID
            return getattr(seat.sale, field) if is_believed else None

        self._pair(of_seat, lambda place: [getattr(self._tickets[place], field)], by_id=True)

    def by_present_holder(self) -> None:
        """Pair a person's own seat with a ticket that was bought for them, or passed to them."""

        def of_ticket(place: int) -> Iterable[Hashable]:
            holder = self._tickets[place].holder
            return [] if holder == self._owners[place] else [holder]

        self._pair(lambda seat: seat.who if seat.is_her_own else None, of_ticket)

    def by_owner(self, paid: Collection[PersonId]) -> None:
        """Pair by name. One name may have several rows in any order, so the likest go first."""
        tickets, owners = self._tickets, self._owners
        self._pair(
            lambda seat: (seat.who, seat.price, seat.is_paid),
            lambda n: [(owners[n], tickets[n].price, tickets[n].holder in paid)],
        )
        self._pair(lambda seat: (seat.who, seat.price), lambda n: [(owners[n], tickets[n].price)])
        self._pair(lambda seat: (seat.who,), lambda n: [(owners[n],)])

    def _pair(
        self,
        sign_of_seat: Callable[[Seat], Hashable],
        signs_of_ticket: Callable[[int], Iterable[Hashable]],
        by_id: bool = False,
    ) -> None:
        """Give each seat that is still unpaired a free ticket that has the seat's sign."""
        candidates: defaultdict[Hashable, list[int]] = defaultdict(list)
        for place in sorted(self._free):
            for sign in set(signs_of_ticket(place)):
                candidates[sign, self._tickets[place].is_valid].append(place)
        # Valid with valid and gone with gone come first, so that a refund is not made twice.
        for is_alike, is_valid in product((True, False), repeat=2):
            ticket_is_valid = is_valid if is_alike else not is_valid
            for seat in self._seats:
                if (
                    seat.ticket is None
                    and seat.is_valid == is_valid
                    and (sign := sign_of_seat(seat))
                ):
                    self._take(seat, candidates[sign, ticket_is_valid], by_id)

    def _take(self, seat: Seat, places: list[int], by_id: bool) -> None:
        """Give the seat the first of these tickets that fits, or the last if the seat is gone."""
        places[:] = [place for place in places if place in self._free]
        for place in places if seat.is_valid else reversed(places):
            if _ids_agree(seat.sale, self._tickets[place]):
                seat.ticket, seat.by_id = place, by_id
                self._free.remove(place)
                return


def _ids_agree(sale: ListedSale, ticket: TicketRecord) -> bool:
    pairs = (sale.order, ticket.order), (sale.number, ticket.number)
    return all(listed == stored for listed, stored in pairs if listed and stored)

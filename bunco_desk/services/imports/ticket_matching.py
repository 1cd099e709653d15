"""Which of a night's tickets each seat of a list is: by the seller's ids, or by its holder."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import TypeAlias

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.model.event import TicketRecord
from bunco_desk.services.imports.contents import ListedSale

# A person of the club, or the key of a name that it does not know. Empty for a sale with no name.
Who: TypeAlias = PersonId | str
_SURELY_AN_ID = 5  # characters; a shorter one may only number the rows of its list


@dataclass(slots=True)
class Seat:
    sale: ListedSale
    who: Who
    is_valid: bool
    is_her_own: bool  # else it is for a guest of hers
    price: Cents = 0
    is_paid: bool = False
    ticket: int | None = None
    by_id: bool = False


def match(
    seats: Sequence[Seat],
    tickets: Sequence[TicketRecord],
    owners: Sequence[Who],
    paid: Collection[PersonId],
) -> None:
    """Gives each seat its ticket, if it has one. `owners` has whom each was listed under."""
    free = set(range(len(tickets)))

    def fits(seat: Seat, ticket: TicketRecord) -> bool:
        ids = (seat.sale.order, ticket.order), (seat.sale.number, ticket.number)
        return not any(ours and theirs and ours != theirs for ours, theirs in ids)

    def pair(
        of_seat: Callable[[Seat], Hashable],
        of_ticket: Callable[[int], Iterable[Hashable]],
        by_id: bool,
    ) -> None:
        index: defaultdict[Hashable, list[int]] = defaultdict(list)
        for number in sorted(free):
            for key in set(of_ticket(number)):
                index[key, tickets[number].is_valid].append(number)
        # Like with like first, so that a refund which is already here is not made again.
        for is_alike, is_valid in product((True, False), repeat=2):
            for seat in seats:
                if seat.ticket is None and seat.is_valid == is_valid and (key := of_seat(seat)):
                    found = index.get((key, is_valid == is_alike), [])
                    found[:] = (n for n in found if n in free)
                    fitting = (
                        n
                        for n in (found if is_valid else reversed(found))
                        if fits(seat, tickets[n])
                    )
                    if (ticket := next(fitting, None)) is not None:
                        seat.ticket, seat.by_id = ticket, by_id
                        free.remove(ticket)

    def by(field: str, with_name: bool, allowed: Callable[[Seat], object] = bool) -> None:
        def of_seat(seat: Seat) -> Hashable:
            number = getattr(seat.sale, field)
            return (number, seat.who if with_name else 0) if number and allowed(seat) else None

        def of_ticket(n: int) -> Iterable[Hashable]:
            names = (owners[n], tickets[n].holder) if with_name else (0,)
            return ((getattr(tickets[n], field), who) for who in names)

        pair(of_seat, of_ticket, True)

    by("number", True)
    by("order", True)
    is_the_same_seller = any(seat.by_id for seat in seats)

    def is_believed(seat: Seat) -> bool:
        ids = seat.sale.order, seat.sale.number
        return is_the_same_seller or all(ids) or max(map(len, ids)) >= _SURELY_AN_ID

    by("number", False, is_believed)
    by("order", False, is_believed)
    pair(
        lambda s: (s.who,) * s.is_her_own,
        lambda n: [(tickets[n].holder,)] * (owners[n] != tickets[n].holder),
        False,
    )
    # One name may have several rows, and they may come in any order.
    pair(
        lambda s: (s.who, s.price, s.is_paid),
        lambda n: [(owners[n], tickets[n].price, tickets[n].holder in paid)],
        False,
    )
    pair(lambda s: (s.who, s.price), lambda n: [(owners[n], tickets[n].price)], False)
    pair(lambda s: (s.who,), lambda n: [(owners[n],)], False)

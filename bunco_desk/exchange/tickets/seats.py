"""This step splits a row's goods into seats and other income, such as raffle tickets or a gift."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bunco_desk.domain.basics.money import Cents, format_amount
from bunco_desk.domain.basics.names import MAX_NAME, name_key
from bunco_desk.domain.bookkeeping.categories import DONATIONS, RAFFLE, SPONSORS
from bunco_desk.domain.model.night import MAX_PLAYERS
from bunco_desk.exchange.tickets import words
from bunco_desk.exchange.tickets.amounts import Amounts
from bunco_desk.exchange.tickets.row import TicketRow
from bunco_desk.exchange.tickets.row_status import kind_of_item
from bunco_desk.exchange.tickets.whole_list import ListFacts
from bunco_desk.exchange.tickets.words import Goods, Item

_SALES = "Sales"
_CATEGORIES = {"gift": DONATIONS, "sponsor": SPONSORS, "raffle": RAFFLE, "sale": _SALES}


@dataclass(frozen=True, slots=True)
class Seats:
    """A row buys some seats for one price, and may bring other income beside them."""

    types: tuple[str, ...]  # one for each seat; "" where the row names no type
    price: Cents | None  # of all the seats; `None` leaves it to the night's own prices
    incomes: Mapping[str, Cents]  # by category
    notes: tuple[str, ...] = ()  # what the secretary is told of how the row was read


@dataclass(frozen=True, slots=True)
class _Basket:
    """A row's items are sorted into tickets and other things."""

    tickets: Sequence[Item]
    others: Sequence[tuple[Item, Goods]]


def read_seats(row: TicketRow, amounts: Amounts, facts: ListFacts) -> Seats:
    """Start with all the goods as the price of the counted seats, and correct that by each rule."""
    basket = _sort_items(row, amounts, facts)
    seats = Seats(
        types=_counted_types(row, basket),
        price=amounts.goods,
        incomes={DONATIONS: amounts.gift, _SALES: amounts.extras},
    )
    seats = _less_other_things(seats, row, basket, amounts, facts)
    seats = _without_seat_for_a_gift(seats, row, basket, amounts)
    seats = _with_seatless_money_as_gift(seats, row)
    seats = _with_seats_shown_by_price(seats, row)
    seats = _with_seats_for_named_guests(seats, row)
    seats = _with_price_in_type_names(seats, basket)
    seats = _with_tax(seats, amounts.tax)
    return replace(
        seats,
        price=seats.price if seats.types else 0,
        incomes={category: amount for category, amount in seats.incomes.items() if amount},
    )


def guest_names(row: TicketRow) -> list[str]:
    """Return the names of the holder's guests, as they are written."""
    cells = row.sheet_row.all("guests")
    names = (name.strip() for cell in cells for name in re.split(r"[,;&]| and ", cell))
    return [name for name in names if name]


def _sort_items(row: TicketRow, amounts: Amounts, facts: ListFacts) -> _Basket:
    kinds = [(item, kind_of_item(row, item, bool(amounts.goods), facts)) for item in row.items]
    return _Basket(
        tickets=[item for item, kind in kinds if kind == "ticket"],
        others=[(item, kind) for item, kind in kinds if kind != "ticket"],
    )


def _counted_types(row: TicketRow, basket: _Basket) -> tuple[str, ...]:
    """Count the ticket items. The row's own count overrules that, unless it has other things."""
    types = tuple(item.name[:MAX_NAME] for item in basket.tickets for _ in range(item.number or 1))
    if basket.others or (row.quantity is None and len(types) >= row.count):
        return types
    return _padded(types, row.count)[: row.count]


def _padded(types: tuple[str, ...], at_least: int) -> tuple[str, ...]:
    """Add seats of the last type until there are this many."""
    last_type = types[-1] if types else ""
    return types + (last_type,) * (at_least - len(types))


def _moved_to_income(seats: Seats, category: str, amount: Cents) -> Seats:
    """Move this much from the price of the seats to an income, as far as the price goes."""
    price = seats.price or 0
    moved = min(amount, price)
    incomes = {**seats.incomes, category: seats.incomes.get(category, 0) + moved}
    return replace(seats, price=price - moved, incomes=incomes)


def _noted(seats: Seats, note: str) -> Seats:
    return replace(seats, notes=(*seats.notes, note))


def _less_other_things(
    seats: Seats, row: TicketRow, basket: _Basket, amounts: Amounts, facts: ListFacts
) -> Seats:
    """Take the cost of each thing that is no ticket out of the price."""
    if not seats.price:
        return seats
    for item, kind in basket.others:
        if kind == "gift" and amounts.gift and basket.tickets:
            continue  # its own column has it
        cost = _cost_of_other_thing(item, basket, seats.price or 0, facts)
        if cost is None:
            seats = _noted(
                seats,
                f"Row {row.row_number} does not say what “{item.name}” cost, so that "
                "counts with the rest.",
            )
        seats = _moved_to_income(seats, _CATEGORIES[kind], cost or 0)
    return seats


def _cost_of_other_thing(
    item: Item, basket: _Basket, money_left: Cents, facts: ListFacts
) -> Cents | None:
    """Return its known cost, or else what the rest of the basket leaves, or else `None`."""
    last_item, _ = basket.others[-1]
    if item is last_item and not basket.tickets:
        return money_left
    cost = _known_cost([item], facts)
    if cost is None and len(basket.others) == 1:
        cost_of_tickets = _known_cost(basket.tickets, facts)
        if cost_of_tickets is not None:
            return max(0, money_left - cost_of_tickets)
    return cost


def _known_cost(items: Sequence[Item], facts: ListFacts) -> Cents | None:
    """Add up the items by their own prices or by the list's, if every one has a price."""
    cost = 0
    for item in items:
        price = facts.item_prices.get(name_key(item.name)) if item.price is None else item.price
        if price is None:
            return None
        cost += price * (item.number or 1)
    return cost


def _without_seat_for_a_gift(
    seats: Seats, row: TicketRow, basket: _Basket, amounts: Amounts
) -> Seats:
    """Give no seat to a row that has a donation, and no price, count or ticket."""
    if amounts.gift and not (seats.price or row.quantity or basket.tickets):
        return replace(seats, types=())
    return seats


def _with_seatless_money_as_gift(seats: Seats, row: TicketRow) -> Seats:
    """Take money with a count of none as a donation."""
    if seats.types or not seats.price:
        return seats
    return _noted(
        _moved_to_income(seats, DONATIONS, seats.price),
        f"Row {row.row_number} has {format_amount(seats.price)} and no seat, so it is a donation.",
    )


def _with_seats_shown_by_price(seats: Seats, row: TicketRow) -> Seats:
    """Read $75 at a price of $25 as three seats, where no column counts them."""
    price_of_one = row.cents("price")
    if not price_of_one or row.quantity is not None or len(seats.types) != 1:
        return seats
    count, remainder = divmod(seats.price or 0, price_of_one)
    if remainder or not 1 < count <= MAX_PLAYERS:
        return seats
    return _noted(
        replace(seats, types=_padded(seats.types, count)),
        f"Row {row.row_number} paid for {count} tickets at its price.",
    )


def _with_seats_for_named_guests(seats: Seats, row: TicketRow) -> Seats:
    """See that a row with any seat has one for its holder and one for each guest that it names."""
    if not seats.types:
        return seats
    return replace(seats, types=_padded(seats.types, 1 + len(guest_names(row))))


def _with_price_in_type_names(seats: Seats, basket: _Basket) -> Seats:
    """Price a row that has no money by types that are called like `Early bird ($20)`."""
    if seats.price is not None or not basket.tickets:
        return seats
    if not all(words.price_in(item.name) for item in basket.tickets):
        return seats
    return replace(seats, price=sum(words.price_in(name) or 0 for name in seats.types))


def _with_tax(seats: Seats, tax: Cents) -> Seats:
    """Count the tax that reaches the club in the price of the seats, or without seats as a sale."""
    if not tax:
        return seats
    seats = replace(seats, price=(seats.price or 0) + tax)
    return seats if seats.types else _moved_to_income(seats, _SALES, tax)

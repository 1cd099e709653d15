"""This step takes a refund off the sale that it is for. Each function returns a new sale."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import name_key
from bunco_desk.services.imports.contents import ListedSale

REFUNDED = "It was refunded."


@dataclass(frozen=True, slots=True)
class MatchedRefunds:
    """The refund rows of a list have been taken off its sales."""

    sales: tuple[ListedSale, ...]  # in their order, each less its refunds
    matched: tuple[ListedSale, ...]  # the refund rows that found their sale
    unmatched: tuple[ListedSale, ...]  # those whose sale may be in an earlier list


def withdrawn(sale: ListedSale, reason: str) -> ListedSale:
    """Return the sale with nothing of it standing, as left out for this reason."""
    return replace(
        sale,
        seats=[],
        gone=sale.gone + len(sale.seats),
        incomes={},
        gone_incomes=sale.incomes | sale.gone_incomes,
        price=0,
        paid=0,
        fee=0,
        promised=0,
        on_top=0 if sale.failed else sale.on_top,  # what failed is the row's whole total
        left_out=reason,
    )


def less_refund(
    sale: ListedSale, amount: Cents, cancelled_seats: int = 0, reason: str = REFUNDED
) -> ListedSale:
    """Take off a refund, which may be given as money, as cancelled seats, or as both.

    Its size shows what it was for: everything, one gift, or some whole seats. Any other amount
    is divided between the seats and the gifts by `_part_for_incomes`.
    """
    price = sale.price or 0
    if _is_everything(sale, amount, cancelled_seats):
        refunded = sale.refunded + price + sum(sale.incomes.values())
        return withdrawn(replace(sale, refunded=refunded), reason)
    if not cancelled_seats and (category := _income_of_that_size(sale, amount)):
        return _less_incomes(sale, amount, [category])
    for_incomes = _part_for_incomes(sale, amount, cancelled_seats)
    if cancelled_seats or amount > for_incomes:
        sale = _less_seats(sale, amount - for_incomes, cancelled_seats)
    exact_first = sorted(sale.incomes, key=lambda category: sale.incomes[category] != for_incomes)
    return _less_incomes(sale, for_incomes, exact_first)


def _part_for_incomes(sale: ListedSale, amount: Cents, cancelled_seats: int) -> Cents:
    """Return how much of a refund comes off the gifts and other sales, and not off the seats.

    Whole seats go first, alone or with a whole gift. Otherwise less than a seat lowers the price,
    and more comes off the gifts, as far as that leaves no seat standing for nothing.
    """
    price, seat_count = sale.price or 0, len(sale.seats)
    income = sum(sale.incomes.values())
    if not price or not seat_count:
        return min(amount, income)
    if cancelled_seats:
        if _seats_worth(sale, amount) == cancelled_seats:
            return 0
        for_seats = price * min(cancelled_seats, seat_count) // seat_count
        return min(income, max(0, amount - for_seats))
    for gift in (0, *sale.incomes.values(), income):
        if 0 < _seats_worth(sale, amount - gift) <= seat_count:
            return gift
    if amount * seat_count < price:
        return 0
    if amount <= income:
        return amount
    whole_seats = price * (amount * seat_count // price) // seat_count
    return min(income, amount - min(price, whole_seats))


def _is_everything(sale: ListedSale, amount: Cents, cancelled_seats: int) -> bool:
    income = sum(sale.incomes.values())
    if amount and amount >= (sale.price or 0) + income:
        return True
    return cancelled_seats >= max(1, len(sale.seats)) and not income


def _seats_worth(sale: ListedSale, amount: Cents) -> int:
    """Return how many seats cost exactly this much, with or without the buyer's fees, or 0."""
    if not sale.price:
        return 0
    for cost_of_all in (sale.price, sale.price + sale.on_top):
        if cost_of_all and amount * len(sale.seats) % cost_of_all == 0:
            return amount * len(sale.seats) // cost_of_all
    return 0


def _income_of_that_size(sale: ListedSale, amount: Cents) -> str:
    """Return the category of an income of this amount, unless some of several seats cost that."""
    if len(sale.seats) > 1 and 0 < _seats_worth(sale, amount) <= len(sale.seats):
        return ""
    return next((category for category, income in sale.incomes.items() if income == amount), "")


def _less_seats(sale: ListedSale, amount: Cents, cancelled_seats: int) -> ListedSale:
    """Take off the seats that were cancelled or that the amount is worth, and lower the price."""
    price, seat_count = sale.price or 0, len(sale.seats)
    seats_worth = _seats_worth(sale, amount)
    gone = min(seat_count, cancelled_seats or seats_worth)
    if gone == seat_count:
        back = price
    elif seats_worth or not amount:
        back = price * gone // seat_count
    else:
        back = min(price, amount)
    paid = sale.paid
    if paid is not None:
        paid = max(0, paid - back) if amount else min(paid, price - back)
    return replace(
        sale,
        seats=sale.seats[: seat_count - gone],
        gone=sale.gone + gone,
        price=None if sale.price is None else price - back,
        paid=paid,
        refunded=sale.refunded + back,
    )


def _less_incomes(sale: ListedSale, amount: Cents, categories: Iterable[str]) -> ListedSale:
    """Take an amount off these gifts and other sales in turn, and keep what each was before."""
    incomes, before = dict(sale.incomes), dict(sale.gone_incomes)
    left = amount
    for category in categories:
        if part := min(incomes[category], left):
            before.setdefault(category, incomes[category])
            incomes[category] -= part
            left -= part
            if not incomes[category]:
                del incomes[category]
    refunded = sale.refunded + amount - left
    return replace(sale, incomes=incomes, gone_incomes=before, refunded=refunded)


def _less_refund_row(sale: ListedSale, refund: ListedSale) -> ListedSale:
    """Take off a refund that has a row of its own, which may say that it is only for a gift."""
    sale = replace(
        sale, refunded_on=max(filter(None, (sale.refunded_on, refund.refunded_on)), default=None)
    )
    named = [category for category in refund.incomes if category in sale.incomes]
    can_cover_it = refund.refunded <= sum(sale.incomes[category] for category in named)
    if sale.seats and not refund.seats and can_cover_it:
        return _less_incomes(sale, refund.refunded, named)
    return less_refund(sale, refund.refunded, reason=f"Row {refund.line.row} refunds it.")


def match_refund_rows(sales: Sequence[ListedSale], refunds: Sequence[ListedSale]) -> MatchedRefunds:
    """Take each refund row off a sale of the same order, or else of the same person."""
    sales = list(sales)
    by_order, by_person = _places_of(sales)
    matched, unmatched = [], []
    for refund in refunds:
        places = by_order[refund.order] or by_person[_whose(refund)]
        place = _likeliest_place(sales, places, refund)
        if place is not None:
            sales[place] = _less_refund_row(sales[place], refund)
            reason = f"It is the refund of row {sales[place].line.row}, and was taken off that."
            matched.append(replace(refund, left_out=reason))
        elif places:  # the sale's own row already shows it as refunded
            reason = f"It is the refund of row {sales[places[0]].line.row}."
            matched.append(replace(refund, left_out=reason))
        else:
            stray = replace(refund, order="", only_refund=True)
            unmatched.append(withdrawn(stray, "It refunds a sale that is not in this list."))
    return MatchedRefunds(tuple(sales), tuple(matched), tuple(unmatched))


def _places_of(sales: Sequence[ListedSale]) -> tuple[dict[str, list[int]], dict[str, list[int]]]:
    """Index the sales by their order, and by their person."""
    by_order: defaultdict[str, list[int]] = defaultdict(list)
    by_person: defaultdict[str, list[int]] = defaultdict(list)
    for place, sale in enumerate(sales):
        by_person[_whose(sale)].append(place)
        if sale.order:
            by_order[sale.order].append(place)
    return by_order, by_person


def _whose(sale: ListedSale) -> str:
    return name_key(sale.holder.name) if sale.holder else sale.email


def _likeliest_place(
    sales: Sequence[ListedSale], places: Sequence[int], refund: ListedSale
) -> int | None:
    """Of the sales that stand, prefer the same person, then the same things, then the same sum."""
    refunded_things = {*refund.seats, *refund.incomes}

    def likeness(place: int) -> tuple[bool, ...]:
        sale = sales[place]
        return (
            _whose(sale) == _whose(refund),
            bool(refunded_things & {*sale.seats, *sale.incomes}),
            sale.line.amount == refund.refunded,
            sale.line.amount > refund.refunded,
        )

    standing = [place for place in places if sales[place].seats or sales[place].incomes]
    return max(standing, key=likeness, default=None)

"""This module gathers a list's rows into orders. An order is one payment, from its buyer."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace

from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.model.event import TicketRecord
from bunco_desk.services.imports.contents import ListedSale
from bunco_desk.services.imports.ticket_changes import SaleChanges
from bunco_desk.services.imports.ticket_matching import SURELY_AN_ID


def with_orders_details(sales: Sequence[ListedSale]) -> list[ListedSale]:
    """Give an order's later rows its date, and its way of paying if they share its total."""
    first_rows: dict[Hashable, ListedSale] = {}
    filled = []
    for sale in sales:
        first = first_rows.setdefault(_order_key(sale) or id(sale), sale)
        day = sale.day or first.day
        if sale.total_row:
            reference = first.reference or sale.reference
            filled.append(replace(sale, day=day, method=first.method, reference=reference))
        else:
            filled.append(replace(sale, day=day))
    return filled


def orders_of(rows: Sequence[SaleChanges]) -> list[list[SaleChanges]]:
    """Group the rows that were paid as one.

    Rows with no order number or shared total go together if they are on one person's check, or if
    the list names that person as a buyer. Rows that were paid in different ways never do.
    """
    buyers = {name_key(row.sale.buyer.name) for row in rows if row.sale.buyer}
    orders: dict[Hashable, list[SaleChanges]] = {}
    for row in rows:
        sale = row.sale
        key = _order_key(sale)
        payer = sale.buyer or sale.holder
        if key is None and payer and (sale.reference or name_key(payer.name) in buyers):
            key = name_key(payer.name)
        orders.setdefault((key or id(row), sale.method, sale.reference), []).append(row)
    return list(orders.values())


def _order_key(sale: ListedSale) -> Hashable | None:
    order = sale.order or sale.total_row
    return (sale.line.source, order) if order else None


def buyer_of(
    order: Sequence[SaleChanges], tickets: Sequence[TicketRecord], ids: Mapping[str, PersonId]
) -> PersonId | None:
    """Return who paid: the list's buyer, the order's buyer in the night, or its first holder."""
    named = (ids.get(name_key(row.sale.buyer.name)) for row in order if row.sale.buyer)
    holders = (ids.get(name_key(row.sale.holder.name)) for row in order if row.sale.holder)
    return next(filter(None, (*named, _known_buyer(order, tickets), *holders)), None)


def _known_buyer(order: Sequence[SaleChanges], tickets: Sequence[TicketRecord]) -> PersonId | None:
    """Believe a short order number only of a matched ticket: two sellers may count from 1."""
    number = order[0].sale.order
    if not number:
        return None
    if len(number) < SURELY_AN_ID:
        places = (seat.ticket for row in order for seat in row.seats)
        tickets = [tickets[place] for place in places if place is not None]
    return next((t.buyer for t in tickets if t.order == number and t.buyer), None)

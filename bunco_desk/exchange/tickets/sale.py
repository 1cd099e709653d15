"""This step puts a row's people, seats and payment together as a sale, less its own refund."""

import re
from dataclasses import dataclass, replace
from datetime import date

from bunco_desk.domain.basics.names import name_key
from bunco_desk.exchange.sheets import values
from bunco_desk.exchange.sheets.dates import DateOrder
from bunco_desk.exchange.sheets.row import BUYER
from bunco_desk.exchange.tickets import words
from bunco_desk.exchange.tickets.amounts import Amounts
from bunco_desk.exchange.tickets.order_dates import read_order_date
from bunco_desk.exchange.tickets.payment import Payment, remarks_against_payment
from bunco_desk.exchange.tickets.refunds import REFUNDED, less_refund, withdrawn
from bunco_desk.exchange.tickets.row import TicketRow
from bunco_desk.exchange.tickets.row_status import RowStatus, is_refund_row
from bunco_desk.exchange.tickets.seats import Seats, guest_names
from bunco_desk.exchange.tickets.whole_list import ListFacts
from bunco_desk.services.imports.contents import Listed, ListedSale, RowOutcome

_FIGURE = re.compile(r"\D*\d+([.,]\d+)?\D*")  # an amount, which could pass for a date


@dataclass(frozen=True, slots=True)
class People:
    """A row may name a holder, the holder's guests, and someone else who bought the seats."""

    holder: Listed | None
    guests: tuple[Listed, ...]
    buyer: Listed | None


def read_people(row: TicketRow, holder: Listed | None) -> People:
    """Add the guests and the buyer to a holder who has been told apart from any namesake."""
    sheet_row = row.sheet_row
    guests = tuple(Listed(values.read_name(name), "guest") for name in guest_names(row))
    if sheet_row.names_a_holder and sheet_row.written(BUYER):
        buyer_name = sheet_row.name_in(BUYER)
        if name_key(buyer_name) != name_key(sheet_row.name):
            return People(holder, guests, Listed(buyer_name, "guest"))
    return People(holder, guests, None)


def make_sale(
    line: RowOutcome,
    row: TicketRow,
    day: date | None,
    people: People,
    amounts: Amounts,
    seats: Seats,
    payment: Payment,
) -> ListedSale:
    """Return the sale as it was made. If nothing is paid yet, its gifts are only promised."""
    sale = ListedSale(
        line=line,
        holder=people.holder,
        buyer=people.buyer,
        guests=list(people.guests),
        is_named=row.sheet_row.names_a_holder,
        email=row.sheet_row.email,
        day=day,
        order=row.order_id,
        number=row.ticket_id,
        seats=list(seats.types),
        seats_each={name: words.seats_in(name) for name in set(seats.types)},
        incomes=dict(seats.incomes),
        price=payment.price,
        paid=payment.paid,
        method=payment.method or "cash",
        is_cash_assumed=not payment.method,
        reference=payment.reference,
        fee=amounts.fee,
        on_top=amounts.on_top,
        total_row=row.total_row,
    )
    if not payment.is_only_promised:
        return sale
    sale = replace(sale, fee=0, incomes={}, promised=sum(seats.incomes.values()))
    if sale.promised and not sale.seats:
        return replace(sale, left_out="It is not paid yet, and is for no seat.")
    return sale


def less_own_refund(
    sale: ListedSale, row: TicketRow, amounts: Amounts, status: RowStatus, facts: ListFacts
) -> ListedSale | None:
    """Take off what the row itself says went back or failed. Return `None` if it sold nothing."""
    if is_refund_row(row, facts):  # the last step finds the sale that it is for
        return replace(sale, refunded=amounts.total, paid=None)
    if status.status == "void":
        return withdrawn(replace(sale, failed=amounts.total), status.reason)
    if status.status == "refunded" or row.says_refunded:
        refunded = amounts.total - amounts.on_top
        return withdrawn(replace(sale, refunded=refunded), status.reason or REFUNDED)
    if row.cents("refund") or row.cancelled_seats:
        return less_refund(sale, row.cents("refund"), row.cancelled_seats)
    return sale if sale.seats or sale.incomes or sale.promised else None


def with_refund_details(
    sale: ListedSale, row: TicketRow, amounts: Amounts, facts: ListFacts, order: DateOrder | None
) -> ListedSale:
    """Note the day of the row's refund, and a fee that the seller may have kept."""
    if not sale.refunded:
        return sale
    cells = row.sheet_row.all("refund")
    days = (read_order_date(cell, order) for cell in cells if not _FIGURE.fullmatch(cell))
    day = max(filter(None, days), default=None)
    if is_refund_row(row, facts):
        return replace(sale, refunded_on=day or sale.day)
    return replace(sale, refunded_on=day, refunded_fee=0 if sale.seats else amounts.fee)


def notes_on_sale(sale: ListedSale, row: TicketRow, facts: ListFacts) -> list[str]:
    """Return what the secretary should check about a sale that was read without a doubt."""
    notes = []
    if sale.paid:
        notes += [
            f"Row {row.row_number} counts as paid, but its note says “{remark[:60]}”."
            for remark in remarks_against_payment(row, facts)
        ]
    return notes

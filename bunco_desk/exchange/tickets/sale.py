"""This step puts a row's people, seats and payment together as a sale, less its own refund."""

from dataclasses import dataclass, replace
from datetime import date

from bunco_desk.domain.basics.money import format_amount
from bunco_desk.domain.basics.names import name_key
from bunco_desk.exchange.sheets import values
from bunco_desk.exchange.sheets.row import BUYER
from bunco_desk.exchange.tickets import words
from bunco_desk.exchange.tickets.amounts import Amounts
from bunco_desk.exchange.tickets.payment import Payment, remarks_against_payment
from bunco_desk.exchange.tickets.refunds import REFUNDED, less_refund, withdrawn
from bunco_desk.exchange.tickets.row import TicketRow
from bunco_desk.exchange.tickets.row_status import RowStatus, is_refund_row
from bunco_desk.exchange.tickets.seats import Seats, guest_names
from bunco_desk.exchange.tickets.whole_list import ListFacts
from bunco_desk.services.imports.contents import Listed, ListedSale, RowOutcome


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
        method=payment.method,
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


def notes_on_sale(
    sale: ListedSale, row: TicketRow, amounts: Amounts, facts: ListFacts
) -> list[str]:
    """Return what the secretary should check about a sale that was read without a doubt."""
    notes = []
    if sale.paid:
        notes += [
            f"Row {row.row_number} counts as paid, but its note says “{remark[:60]}”."
            for remark in remarks_against_payment(row, facts)
        ]
    if amounts.fee and sale.refunded and not sale.seats and not is_refund_row(row, facts):
        notes.append(
            f"Row {row.row_number} was refunded. If the seller kept its fee of "
            f"{format_amount(amounts.fee)}, see that it is recorded."
        )
    return notes

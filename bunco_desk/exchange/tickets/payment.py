"""This step says how much of a row is paid, and by what method.

A price or an amount counts as paid unless the row says otherwise.
"""

import re
from dataclasses import dataclass

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import MAX_NAME
from bunco_desk.exchange.tickets import words
from bunco_desk.exchange.tickets.amounts import Amounts
from bunco_desk.exchange.tickets.row import TicketRow, remarks
from bunco_desk.exchange.tickets.seats import Seats
from bunco_desk.exchange.tickets.whole_list import ListFacts
from bunco_desk.exchange.tickets.words import Status

_AGAINST_A_PAYMENT = re.compile(r"(?i)refund|cancel|bounce|\bowes?\b|will pay|unpaid|not paid")


@dataclass(frozen=True, slots=True)
class Payment:
    """A payment is what has been paid for one row's seats."""

    price: Cents | None  # of the seats; `None` leaves it to the night's own prices
    paid: Cents | None  # `None` is the whole price, whatever that turns out to be
    method: str  # empty if nothing says
    reference: str  # a check's number
    is_only_promised: bool  # nothing is paid, so the row's gifts and its fee are not real yet
    is_assumed: bool  # the list has no money on it, so the secretary says whether it is paid


def read_payment(
    row: TicketRow, amounts: Amounts, seats: Seats, status: Status, facts: ListFacts
) -> Payment:
    """Work out what is paid from the row's words first, and then from its amounts."""
    method, reference = _method_and_reference(row, amounts, facts)
    says_paid = _says_paid(row, amounts, status)
    is_assumed = says_paid is None and amounts.goods is None and not facts.has_money
    is_left_blank = says_paid is None and _has_blank_paid_column(row, facts)
    if is_assumed:
        paid = None if facts.plan.paid else 0
    elif is_left_blank:
        paid = 0
    else:
        paid = _paid(row, amounts, seats, says_paid)
    is_unpaid = says_paid is False or (is_left_blank and bool(amounts.goods))
    return Payment(
        price=_price(row, seats, says_paid),
        paid=paid,
        method=method,
        reference=reference,
        is_only_promised=is_unpaid and not paid,
        is_assumed=is_assumed,
    )


def remarks_against_payment(row: TicketRow, facts: ListFacts) -> list[str]:
    """Return the row's notes that cast doubt on its payment, like "check bounced"."""
    notes = remarks(facts.plan, row.sheet_row)
    return [note for note in notes if _AGAINST_A_PAYMENT.search(note)]


def _says_paid(row: TicketRow, amounts: Amounts, status: Status) -> bool | None:
    """Return what the row's words say, or `None` to let its amounts decide.

    A no overrules a yes, and so does an amount paid that falls short.
    """
    if status == "unpaid" or row.says_paid is False:
        return False
    if "paid" in row.money:
        return True if row.says_paid and not amounts.unpaid else None
    return True if row.says_paid or status == "paid" else None


def _has_blank_paid_column(row: TicketRow, facts: ListFacts) -> bool:
    return bool(facts.plan.columns("paid")) and "paid" not in row.money


def _paid(row: TicketRow, amounts: Amounts, seats: Seats, says_paid: bool | None) -> Cents | None:
    if says_paid:
        return seats.price
    is_part_paid = "paid" in row.money and amounts.unpaid
    if says_paid is False and not is_part_paid:
        return 0  # any amount on the row is what the buyer has still to pay
    if amounts.goods is None:
        return 0
    return max(0, (seats.price or 0) - amounts.unpaid)


def _price(row: TicketRow, seats: Seats, says_paid: bool | None) -> Cents | None:
    """Leave the price to the night where an unpaid row has only "Paid: 0", which is no price."""
    states_price = seats.price or "amount" in row.money or "price" in row.money
    if says_paid is False and seats.types and not states_price:
        return None
    return seats.price


def _method_and_reference(row: TicketRow, amounts: Amounts, facts: ListFacts) -> tuple[str, str]:
    """Return the method that the row names, or else the likeliest, and any check number."""
    wording = _wording_of_payment(row, facts)
    reference = row.sheet_row.get("reference")
    if not re.search(r"\d", reference):
        reference = words.check_number(wording)
    reference = reference[:MAX_NAME]
    if method := words.method_in(wording):
        return method, reference
    if reference:
        return "check", reference
    is_online = facts.source.name or row.has_id or amounts.fee or amounts.on_top
    return "card" if is_online else "", ""


def _wording_of_payment(row: TicketRow, facts: ListFacts) -> str:
    """Gather the cells that may name a method. On a typed sheet, a note like "Venmo" is one."""
    sheet_row = row.sheet_row
    if any(sheet_row.read("in_cash", words.signed_amount)):
        return "cash"
    cells = [*sheet_row.all("method"), *sheet_row.all("paid"), *sheet_row.all("status")]
    if not facts.plan.columns("method") and not facts.source.name:
        notes = remarks(facts.plan, sheet_row)
        cells += [note for note in notes if words.status_of(note) == "paid"]
    return " ".join(cells)

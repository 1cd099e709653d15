"""This step says what a row's words mean: whether it is a sale, its status, and its kinds of item.

A status or an item that is not known stops the row with an `OpenQuestion`.
"""

import re
from dataclasses import dataclass
from typing import cast

from bunco_desk.exchange.sheets import values
from bunco_desk.exchange.sheets.findings import Question
from bunco_desk.exchange.sheets.plan import IGNORE, Plan
from bunco_desk.exchange.tickets import words
from bunco_desk.exchange.tickets.amounts import Amounts
from bunco_desk.exchange.tickets.row import TicketRow
from bunco_desk.exchange.tickets.whole_list import ListFacts
from bunco_desk.exchange.tickets.words import STATUSES, Goods, Item, Status

STATUS_ANSWERS = {
    "paid": "Coming, and has paid",
    "unpaid": "Coming, and has not paid",
    "refunded": "It was refunded",
    "void": "Not coming: leave it out",
}
GOODS_ANSWERS = {
    "ticket": "A ticket",
    "gift": "A donation",
    "sponsor": "A sponsorship, with no seat",
    "raffle": "Raffle tickets",
    "sale": "Something else that was sold",
}
# Other steps read these columns for their own sake. Only these statuses in them count here.
_HEEDED = {"paid": ("refunded", "void"), "method": ("unpaid",), "reference": ("unpaid",)}
_STATUS_MEANINGS = ("status", "coming", "dispute", *_HEEDED)
_DISPUTES: dict[str, Status] = {
    "(dispute )?lost|charge refunded|accepted": "refunded",
    "(dispute )?won|none|no|false|0|warning closed|not disputed": "fine",
}
_ACCOUNT_BUSINESS = re.compile(r"(?i)withdraw|transfer\b|payout|bank deposit|\bhold for|\bfee$")
_TICKET_TYPE_TITLE = re.compile("ticket|type|admission|sign up")


class OpenQuestion(Exception):
    """The row cannot be read until the secretary answers this question."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.words)
        self.question = question


@dataclass(frozen=True, slots=True)
class RowStatus:
    """A row has one status, which is the strongest of those in its cells."""

    status: Status = "fine"
    reason: str = ""  # a sentence that names the cell which says so


def is_refund_row(row: TicketRow, facts: ListFacts) -> bool:
    """Say whether the row is the refund of another row, and not a sale that was refunded."""
    statuses = map(str.casefold, row.sheet_row.all("status"))
    return row.is_minus or (facts.lists_events and "refund" in statuses)


def why_no_sale(row: TicketRow, amounts: Amounts, facts: ListFacts) -> str:
    """Return the reason to leave out a row that is no sale at all, or "" for a sale."""
    # On a sign-up sheet with a Paid column, a slot that nobody took has a price too.
    is_free_slot = not row.written_total and facts.plan.columns("paid")
    shows_money = amounts.total and not is_free_slot
    if not (row.sheet_row.has_name or row.has_id or row.says_paid or shows_money):
        return "It has neither a name nor money."
    if is_account_business(row):
        return "It moves money between accounts, and is no sale."
    return ""


def is_account_business(row: TicketRow) -> bool:
    """Say whether the row is a payment account's own business, such as a withdrawal."""
    meanings = ("items", "ticket_type", "status")
    description = " ".join(cell for meaning in meanings for cell in row.sheet_row.all(meaning))
    is_named_so = bool(_ACCOUNT_BUSINESS.search(description))
    return is_named_so and (row.is_minus or not row.sheet_row.has_name)


def read_status(row: TicketRow, facts: ListFacts) -> RowStatus:
    """Return the row's strongest status. An unknown one is asked about, unless the sale is off."""
    plan, cells = facts.plan, row.sheet_row.cells
    statuses = [RowStatus()]
    unknown_columns = []
    for column in _filled_status_columns(plan, row):
        answer = plan.answer(column, row.sheet_row.read_cell(column, str))
        status = answer if answer in STATUSES else _status_of_cell(row, column, facts)
        if status:
            reason = f"Its {plan.title(column)} is “{cells[column][:40]}”."
            statuses.append(RowStatus(status, reason))
        elif answer != IGNORE:
            unknown_columns.append(column)
    strongest = max(statuses, key=lambda candidate: STATUSES.index(candidate.status))
    if unknown_columns and strongest.status not in ("void", "refunded"):
        column = unknown_columns[0]
        cell = cells[column]
        text = f"“{cell[:40]}”, under “{plan.title(column)}”, is a status that is not known."
        raise OpenQuestion(Question(plan, column, text, STATUS_ANSWERS, cell))
    return strongest


def _filled_status_columns(plan: Plan, row: TicketRow) -> list[int]:
    return [
        column
        for column, meaning in enumerate(plan.meanings)
        if meaning in _STATUS_MEANINGS and not values.is_nothing(row.sheet_row.cells[column])
    ]


def _status_of_cell(row: TicketRow, column: int, facts: ListFacts) -> Status | None:
    """Read a cell in the light of its column. Return `None` for words that are not known."""
    cell, meaning = row.sheet_row.cells[column], facts.plan.meanings[column]
    status = facts.source.statuses.get(cell.casefold()) or words.status_of(cell)
    if meaning == "dispute":
        return _status_of_dispute(cell)
    if meaning == "coming":
        return status or _status_of_reply(cell)
    if meaning in _HEEDED:
        return status if status in _HEEDED[meaning] else "fine"
    return _status_under_status_title(row, column, status, facts.plan)


def _status_under_status_title(
    row: TicketRow, column: int, status: Status | None, plan: Plan
) -> Status | None:
    """Believe "Partly refunded" only if the row says how much, since that is then taken off."""
    cell = row.sheet_row.cells[column]
    if words.is_partly_refunded(cell):
        return "fine" if row.cents("refund") or row.cancelled_seats else None
    if re.search("pay|financ|transaction", plan.header[column].casefold()):
        return _status_of_payment(cell, status)
    return status or _status_of_attendee(cell)


def _status_of_dispute(cell: str) -> Status | None:
    plain = cell.casefold().replace("_", " ")
    return next((status for known, status in _DISPUTES.items() if re.fullmatch(known, plain)), None)


def _status_of_reply(cell: str) -> Status | None:
    is_coming = words.yes_or_no(cell)
    if is_coming is None:
        return None
    return "fine" if is_coming else "void"


def _status_of_payment(cell: str, status: Status | None) -> Status | None:
    """Under a title like "Payment status", "Complete" and a yes both mean paid."""
    if status == "fine" and "complete" in cell.casefold():
        return "paid"
    is_paid = words.yes_or_no(cell)
    if status is None and is_paid is not None:
        return "paid" if is_paid else "unpaid"
    return status or _status_of_attendee(cell)


def _status_of_attendee(cell: str) -> Status | None:
    """Take a yes, or a role like "Member", as nothing against the sale."""
    return "fine" if words.yes_or_no(cell) or values.read_role(cell) else None


def kind_of_item(row: TicketRow, item: Item, has_money: bool, facts: ListFacts) -> Goods:
    """Say what an item is. One that is not known is a ticket, unless there is cause to doubt it."""
    plan = facts.plan
    column = _column_of_item(plan, row, item)
    answer = plan.answer(column, item.name)
    if answer in GOODS_ANSWERS:
        return cast(Goods, answer)
    is_under_ticket_type = bool(_TICKET_TYPE_TITLE.search(plan.header[column].casefold()))
    if kind := _kind_by_name(item.name, is_under_ticket_type):
        return kind
    may_be_no_seat = "sponsor" in item.name.casefold() or (
        facts.sells_several_things and not is_under_ticket_type
    )
    if may_be_no_seat and has_money and answer != IGNORE:
        text = f"“{item.name[:40]}”, under “{plan.title(column)}”, may or may not be a seat."
        raise OpenQuestion(Question(plan, column, text, GOODS_ANSWERS, item.name))
    return "ticket"


def _column_of_item(plan: Plan, row: TicketRow, item: Item) -> int:
    columns = (*plan.columns("items"), *plan.columns("ticket_type"))
    return next((n for n in columns if item.name in row.sheet_row.cells[n]), columns[0])


def _kind_by_name(name: str, is_under_ticket_type: bool) -> Goods | None:
    """Take a type like "Wine night ticket" for a seat, but not one like "Drink ticket"."""
    kind = words.goods_of(name)
    if kind == "sale" and is_under_ticket_type and re.search("(?i)ticket|admission|seat", name):
        return "sale" if re.search(r"(?i)(drink|wine|beer) tickets?", name) else "ticket"
    return kind

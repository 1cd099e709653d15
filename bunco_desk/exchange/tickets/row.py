"""The first step reads one row's counts, money, items and ids, just as they are written."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.model.night import MAX_PLAYERS
from bunco_desk.exchange.sheets.plan import Plan
from bunco_desk.exchange.sheets.row import SheetRow
from bunco_desk.exchange.tickets import words
from bunco_desk.exchange.tickets.words import Item

# These are meanings of columns: see `exchange/sheets/columns.py`.
TOTALS = ("amount", "paid", "subtotal")  # each can be a row's total, the likeliest first
MONEY = (*TOTALS, "price", "net", "owing")  # each can show what the tickets cost
ADJUSTMENTS = (
    *("discount", "tax", "fee", "fee_inside", "fee_on_top"),
    *("gift", "gift_on_top", "extras", "refund"),
)
_MINUS_IN_A_REFUND = ("amount", "subtotal", "price")  # a fee has a minus sign in any row

_FLAG_TITLE = re.compile(r"cancel|void|revoke|\?|^is ", re.IGNORECASE)
_DATE = re.compile(r"\d\d?/\d\d?(/\d+)?|\d{4}-\d\d-\d\d.*")
_DOTTED_DATE = re.compile(r"(\d+\.){2}\d+")
_NO_ID = re.compile(r"\d[.,]\d+[eE]\+\d+|[-–.]+|n/?a", re.IGNORECASE)
_LONGEST_ID = 100


@dataclass(frozen=True, slots=True)
class TicketRow:
    """A ticket row holds what one row of the list says, with nothing worked out yet."""

    sheet_row: SheetRow
    row_number: int  # as a spreadsheet shows it, from 1
    money: Mapping[str, Cents]  # by the column's meaning, without signs; a blank cell has no key
    items: tuple[Item, ...] = ()
    quantity: int | None = None  # the tickets that stand, if a column counts them
    extra_seats: int = 0  # from a column like "Additional guests"
    cancelled_seats: int = 0
    says_paid: bool | None = None  # from a yes, a no or a date in a Paid column
    says_refunded: bool = False  # in full, from a yes or a date in a Refunded column
    is_minus: bool = False
    order_id: str = ""
    ticket_id: str = ""
    total_row: int = 0  # the row whose total it has a share of

    @property
    def count(self) -> int:
        """Return how many things the row's money was for, cancelled ones included."""
        bought = self.quantity
        if bought is None:
            bought = sum(item.number or 0 for item in self.items) or 1
        return bought + self.extra_seats + self.cancelled_seats

    @property
    def written_total(self) -> Cents | None:
        return next((self.money[meaning] for meaning in TOTALS if meaning in self.money), None)

    @property
    def has_money(self) -> bool:
        return any(meaning in self.money for meaning in MONEY)

    @property
    def has_id(self) -> bool:
        return bool(self.order_id or self.ticket_id)

    def cents(self, meaning: str) -> Cents:
        """Return the money with this meaning, or 0 if the row has none."""
        return self.money.get(meaning, 0)


def read_row(plan: Plan, sheet_row: SheetRow, row_number: int) -> TicketRow:
    """Read every cell that has a meaning, and refuse the row if one cannot be read."""
    row = TicketRow(
        sheet_row,
        row_number,
        money={},
        order_id=_order_id(plan, sheet_row),
        ticket_id=_clean_id(sheet_row.get("number")),
    )
    row = _with_counts(plan, row)
    row = _with_money(plan, row)
    row = _with_paid_columns(row)
    row = _with_refund_columns(plan, row)
    row = _with_items(row)
    if row.count > MAX_PLAYERS:
        raise Refusal(f"{row.count:,} tickets pass the limit of {MAX_PLAYERS:,} players.")
    return row


def is_total_of(last: TicketRow, above: Sequence[TicketRow]) -> bool:
    """Say whether a last row has nothing but figures, and its total is the sum of the others."""
    cells = last.sheet_row
    if cells.has_name or last.has_id or last.items or cells.get("ordered"):
        return False
    if len(above) < 2 or not all(map(words.is_amount, cells.filled)):
        return False
    return last.written_total == sum(map(_signed_total, above))


def remarks(plan: Plan, row: SheetRow) -> list[str]:
    """Return what the row has in its unread columns of notes and comments."""
    unread = (n for n, meaning in enumerate(plan.meanings) if not meaning and row.cells[n])
    return [row.cells[n] for n in unread if re.search("(?i)note|comment|memo", plan.header[n])]


def _signed_total(row: TicketRow) -> Cents:
    total = row.written_total or 0
    return -total if row.is_minus else total


def _order_id(plan: Plan, sheet_row: SheetRow) -> str:
    """Prefer a column that is called an order to one like "Transaction ID"."""
    columns = sorted(plan.columns("order"), key=lambda n: "order" not in plan.header[n].casefold())
    return _clean_id(sheet_row.cells[columns[0]]) if columns else ""


def _clean_id(cell: str) -> str:
    """Drop an id that a spreadsheet has rounded, like 1.23E+11, since it tells nothing apart."""
    return "" if _NO_ID.fullmatch(cell) else re.sub(r"^['#]+|\.0$", "", cell)[:_LONGEST_ID]


def _with_counts(plan: Plan, row: TicketRow) -> TicketRow:
    read = row.sheet_row.read
    quantity = next(iter(read("quantity", words.read_number, "Number of tickets")), None)
    extra_seats = sum(filter(None, read("more", words.read_number)))
    cancelled = sum(filter(None, read("cancelled", words.read_number)))
    titles = " ".join(plan.header[column] for column in plan.columns("quantity"))
    if quantity and "valid" not in titles.casefold():  # it counts the cancelled ones too
        quantity = max(0, quantity - cancelled)
    return replace(row, quantity=quantity, extra_seats=extra_seats, cancelled_seats=cancelled)


def _with_money(plan: Plan, row: TicketRow) -> TicketRow:
    """Read the columns that hold only amounts. Several with one meaning add up."""
    money: dict[str, Cents] = {}
    is_minus = False
    for meaning in dict.fromkeys(plan.meanings):
        if meaning not in (*MONEY, *ADJUSTMENTS) or meaning in ("paid", "refund"):
            continue
        if amounts := row.sheet_row.read(meaning, words.signed_amount):
            money[meaning] = sum(map(abs, amounts))
            if meaning in _MINUS_IN_A_REFUND and amounts[0] < 0:
                is_minus = True
    return replace(row, money=money, is_minus=is_minus)


def _with_paid_columns(row: TicketRow) -> TicketRow:
    """Read the Paid columns. The first amount counts, and one no overrules any yes."""
    readings = row.sheet_row.read("paid", _read_paid_cell)
    answers = [reading for reading in readings if isinstance(reading, bool)]
    amounts = [n for n in readings if n is not None and not isinstance(n, bool)]
    if answers:
        row = replace(row, says_paid=all(answers))
    if amounts:
        money = {**row.money, "paid": abs(amounts[0])}
        row = replace(row, money=money, is_minus=row.is_minus or amounts[0] < 0)
    return row


def _read_paid_cell(cell: str) -> Cents | bool | None:
    """Return an amount, or whether the buyer paid. A word like "Refunded" is for `row_status`."""
    if words.is_amount(cell):
        return words.signed_amount(cell)
    status, answer = words.status_of(cell), words.yes_or_no(cell)
    if status in ("refunded", "void"):
        return None
    if status or answer is not None:
        return status != "unpaid" and answer is not False
    if _DATE.fullmatch(cell):
        return True
    return words.signed_amount(cell)


def _with_refund_columns(plan: Plan, row: TicketRow) -> TicketRow:
    """Read the Refunded columns. A yes or a date refunds it all, unless an amount says how much."""
    amounts: list[Cents] = []
    says_refunded = False
    for column in plan.columns("refund"):
        cell = row.sheet_row.read_cell(column, str)
        if cell == "-":
            amounts.append(0)
        elif _is_refund_amount(cell, plan.header[column]):
            amounts.append(abs(row.sheet_row.read_cell(column, words.signed_amount)))
        elif _says_refunded(plan, row.sheet_row, column):
            says_refunded = True
    money = {**row.money, "refund": max(amounts)} if amounts else row.money
    return replace(row, money=money, says_refunded=says_refunded and not any(amounts))


def _is_refund_amount(cell: str, title: str) -> bool:
    is_flag = cell == "0" or (cell == "1" and _FLAG_TITLE.search(title))
    return words.is_amount(cell) and not is_flag and not _DOTTED_DATE.fullmatch(cell)


def _says_refunded(plan: Plan, sheet_row: SheetRow, column: int) -> bool:
    """Say whether a word refunds the whole row. Refuse "Partly" if no other column has the sum."""
    cell = sheet_row.cells[column]
    if cell not in sheet_row.all("refund") or words.yes_or_no(cell) is False:
        return False
    if words.is_partly_refunded(f"{cell} refund") or re.search("(?i)request|pending", cell):
        if len(plan.columns("refund")) > 1:
            return False
        sheet_row.culprit = column
        raise Refusal(f"{plan.title(column)}: “{cell[:40]}” does not say how much went back.")
    return words.status_of(cell) not in ("fine", "paid")


def _with_items(row: TicketRow) -> TicketRow:
    """Read what was bought. Items that carry their prices give a total to a row that has none."""
    items = _read_items(row.sheet_row)
    if row.written_total is not None or not items or items[0].price is None:
        return replace(row, items=items)
    total = words.total_in(row.sheet_row.get("items") or row.sheet_row.get("ticket_type"))
    if total is None:
        total = sum((item.price or 0) * (item.number or 1) for item in items)
    return replace(row, items=items, money={**row.money, "amount": total})


def _read_items(sheet_row: SheetRow) -> tuple[Item, ...]:
    """Prefer a cell with counts, like `2x Seat`, to one with only a name."""
    for items in (
        *sheet_row.read("items", words.counted_items),
        *sheet_row.read("ticket_type", words.counted_items),
    ):
        if items:
            return tuple(items)
    name = sheet_row.get("ticket_type") or sheet_row.get("items")
    return (Item(name),) if name else ()

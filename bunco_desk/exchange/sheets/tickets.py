"""One row of a ticket list."""

import re

from bunco_desk.domain.errors import Refusal, at
from bunco_desk.domain.ledger import METHODS
from bunco_desk.domain.money import Cents, read_amount
from bunco_desk.domain.night import MAX_PLAYERS
from bunco_desk.exchange.sheets import values
from bunco_desk.exchange.sheets.row import SheetRow
from bunco_desk.services.fundraisers import Ticket

_WITHDRAWN = re.compile(
    r"(?<!not )(?<!partially )(?<!partial )refund|cancel|void|failed|declined|deleted|"
    r"not attending|abandoned|transferred"
)
_UNPAID = re.compile(r"unpaid|not (yet )?paid|pending|owes|due|at the door|^(no|n|false)$")
_METHOD = r"(by |via )?(cash|che(ck|que)( ?(#|no\.?) ?\d+)?|venmo|paypal|zelle|card)"
_YES = re.compile(rf"y|yes|x|true|paid|✓|✔|(paid )?{_METHOD}")
_NO = re.compile(r"n|no|false|not refunded")
_FREE = re.compile(r"free|comp(ed|limentary)?")
_NOT_THE_AMOUNT = re.compile(rf"\b(usd|cad|aud|nzd|eur|gbp)\b|\b(us|ca|c|a)(?=\$)|\(?{_METHOD}\)?")


def read_tickets(row: SheetRow, has_paid_column: bool) -> list[Ticket]:
    """None for a row that was refunded or cancelled. A row's money is shared among its tickets."""
    status = " ".join(row.all("status")).casefold()
    said = [cell.casefold() for cell in row.all("paid")]
    if _WITHDRAWN.search(" ".join([status, *said])) or any(
        _refunded(cell, row) for cell in row.all("refund")
    ):
        return []
    with at("Number of tickets"):
        number = values.read_count(row.get("quantity"))
        if (number := 1 if number is None else number) > MAX_PLAYERS:
            raise Refusal(f"{number:,} passes the limit of {MAX_PLAYERS:,} players.")
    with at("Price"):
        cost = _amount(row.get("price")) * number if row.get("price") else None
        if row.get("amount"):
            cost = _amount(row.get("amount"))
    with at("Paid"):
        sums = [
            _amount(cell) for cell in said if not (_YES.fullmatch(cell) or _UNPAID.search(cell))
        ]
    paid: Cents | None = sums[0] if sums else None
    if any(_UNPAID.search(cell) for cell in (status, *said)):
        cost, paid = cost or paid or None, 0  # any amount is what she is to pay
    elif has_paid_column and not said and status != "paid":
        paid = 0
    elif paid is not None:
        cost = max(cost or 0, paid)
    method = _method(" ".join([row.get("method"), *said]), online=bool(row.get("order")))
    return [Ticket(_part(cost, n, number), _part(paid, n, number), method) for n in range(number)]


def _part(total: Cents | None, index: int, parts: int) -> Cents | None:
    return None if total is None else total // parts + (index < total % parts)


def _amount(text: str) -> Cents:
    bare = _NOT_THE_AMOUNT.sub("", text.casefold()).strip()
    return 0 if _FREE.fullmatch(bare) else read_amount(bare)


def _refunded(cell: str, row: SheetRow) -> bool:
    """A yes, a date, or an amount that is all that she paid."""
    if _NO.fullmatch(cell.casefold()):
        return False
    try:
        back = _amount(cell.strip("-()"))
    except Refusal:
        return True
    paid = row.get("amount") or row.get("paid") or row.get("price")
    if back and paid and back < _amount(paid):
        raise Refusal(
            f"Only {cell} was refunded. Change the row to what she kept, and import again."
        )
    return back > 0


def _method(text: str, online: bool) -> str:
    words = text.casefold().replace("cheque", "check").replace("credit", "card")
    words = words.replace("cash app", "cashapp")
    named = next((key for key in ("cashapp", *METHODS) if key in words), None)
    return named or ("card" if online else "cash")

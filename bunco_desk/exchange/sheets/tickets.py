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
_YES = re.compile(r"y|yes|x|true|paid|✓|✔|cash|che(ck|que)|venmo|paypal|zelle|card")
_NO = re.compile(r"n|no|false|not refunded")
_FREE = re.compile(r"free|comp(ed|limentary)?")
_CODE = re.compile(r"\b(usd|cad|aud|nzd|eur|gbp)\b|\b(us|ca|c|a)(?=\$)")


def read_tickets(row: SheetRow, has_paid_column: bool) -> list[Ticket]:
    """None for a row that was refunded or cancelled. What the row paid is shared among the rest."""
    status, said = " ".join(row.all("status")).casefold(), row.get("paid").casefold()
    if _WITHDRAWN.search(f"{status} {said}") or any(
        _refunded(cell, row) for cell in row.all("refund")
    ):
        return []
    with at("Number of tickets"):
        number = values.read_count(row.get("quantity"))
        if (number := 1 if number is None else number) > MAX_PLAYERS:
            raise Refusal(f"{number:,} passes the limit of {MAX_PLAYERS:,} players.")
    with at("Price"):
        price = _amount(row.get("price")) if row.get("price") else None
    method = _method(row.get("method") or said, online=bool(row.get("order")))
    if _YES.fullmatch(said) or not (said or has_paid_column or _UNPAID.search(status)):
        return [Ticket(price, None, method)] * number
    if not said or _UNPAID.search(said):
        return [Ticket(price, None if not said and status == "paid" else 0, method)] * number
    with at("Paid"):
        each, spare = divmod(_amount(said), number or 1)
    parts = [each + (n < spare) for n in range(number)]
    if _UNPAID.search(status):  # the amount is what she is to pay
        return [Ticket(price or part or None, 0, method) for part in parts]
    return [Ticket(max(price or 0, part), part, method) for part in parts]


def _amount(text: str) -> Cents:
    bare = _CODE.sub("", text.casefold()).strip()
    return 0 if _FREE.fullmatch(bare) else read_amount(bare)


def _refunded(cell: str, row: SheetRow) -> bool:
    """A yes, a date, or an amount that is all that she paid."""
    if _NO.fullmatch(cell.casefold()):
        return False
    try:
        back = _amount(cell.strip("-()"))
    except Refusal:
        return True
    paid = row.get("paid") or row.get("price")
    if back and paid and back < _amount(paid):
        raise Refusal(
            f"Only {cell} was refunded. Change the row to what she kept, and import again."
        )
    return back > 0


def _method(text: str, online: bool) -> str:
    words = text.casefold().replace("cheque", "check").replace("credit", "card")
    named = next((key for key in METHODS if key in words), None)
    return named or ("card" if online else "cash")

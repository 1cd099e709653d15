"""Every layout reads one line of a statement with these tools."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.reconciling.statements import Sort, StatementRow
from bunco_desk.exchange.sheets import values
from bunco_desk.exchange.tickets.words import signed_amount

_DONE = re.compile(
    r"(complete|completed|posted|cleared|settled|issued|success(ful)?|succeeded|paid|"
    r"processed|payment (sent|deposited)|transfer sent|card charged|refunded|"
    r"partially refunded|reconciled)?"
)
_FAILED = re.compile(
    r"failed|cancell?ed|declined|denied|expired|voided|void|removed|rejected|reverted|"
    r"payment (failed|cancell?ed)"
)
_PENDING = re.compile(r"pending|processing|unclaimed|uncleared|on hold|held|waiting on \w+")


@dataclass(frozen=True, slots=True)
class Line:
    """A line has its cells by meaning for a bank, and by plain title for an app."""

    number: int
    cells: Mapping[str, str]
    read_day: Callable[[str], date]
    direction: int = 0  # 1 if its money came in and -1 if it went out, once that is settled

    def text(self, *titles: str) -> str:
        """Return the first of these cells that is filled in."""
        for title in titles:
            cell = self.cells.get(title)
            if cell and cell.casefold() != "(none)":
                return cell
        return ""

    def money(self, *titles: str) -> Cents | None:
        """Read the first of these cells that is filled in as an amount, if there is one."""
        return money_in(self.text(*titles))

    def amount(self, *titles: str) -> Cents:
        """Read an amount that the line must have."""
        if (amount := self.money(*titles)) is None:
            raise Refusal("The amount is missing. The file may be cut short.")
        return amount

    def day(self, *titles: str) -> date:
        if not self.text(*titles):
            raise Refusal("The date is missing.")
        return self.read_day(self.text(*titles))

    def id(self, *titles: str) -> str:
        """Return an id, unless a spreadsheet has rounded it so that it tells nothing apart."""
        text = self.text(*titles).strip("\"'#")
        return "" if re.fullmatch(r"\d([.,]\d+)?[eE]\+?\d+|\d{14,}000", text) else text


@lru_cache(maxsize=65536)  # each cell is read once as evidence, and again as a row
def money_in(cell: str) -> Cents | None:
    """Read a cell as an amount, which DR after it makes minus. A blank one gives `None`."""
    if values.is_error(cell):
        raise Refusal(f"There is a spreadsheet error, {cell}.")
    if values.is_nothing(cell):
        return None
    mark = re.fullmatch(r"(.*\d) ?(cr|dr)\.?", cell, re.IGNORECASE)
    amount = signed_amount(re.sub(r"(?<=[.,]\d\d)0+$", "", mark[1] if mark else cell))
    return -abs(amount) if mark and mark[2].casefold() == "dr" else amount


def has_failed(status: str) -> bool:
    """Say whether a status means that the row's money never moved."""
    return bool(_FAILED.fullmatch(status.casefold()))


def is_pending(status: str) -> bool:
    """Say whether a status means that the row's money has yet to move."""
    return bool(_PENDING.fullmatch(status.casefold()))


def is_a_status(cell: str) -> bool:
    """Say whether a cell has one of the statuses that are known."""
    return any(known.fullmatch(cell.casefold()) for known in (_DONE, _FAILED, _PENDING))


def with_status(row: StatementRow, status: str) -> StatementRow:
    """Mark a row as left out, pending or in doubt, as its status says."""
    plain = status.casefold()
    if has_failed(status):
        return replace(row, left_out=f"Its status is “{status}”.")
    if not (row.amount or row.fee):
        return replace(row, left_out="It moves no money.")
    if _PENDING.fullmatch(plain):
        return replace(row, pending=True)
    if not _DONE.fullmatch(plain):
        return replace(row, doubt=f"Its status, “{status[:40]}”, is not known.")
    return row


def of_type(row: StatementRow, kind: str, sorts: Mapping[str, Sort]) -> StatementRow:
    """Give a row the sort of its type. `sorts` has a pattern for each type that is known."""
    for pattern, sort in sorts.items():
        if re.search(pattern, kind, re.IGNORECASE):
            who = "" if sort == "transfer" else row.who
            note = row.note if sort == "payment" else row.note or kind
            return replace(row, sort=sort, who=who, note=note)
    return replace(row, doubt=f"Its type, “{kind[:40]}”, is not known.")


@dataclass(frozen=True, slots=True)
class Read:
    """One line gives a row, a balance, or both. `moves` is what the row does to the balance."""

    row: StatementRow | None = None
    moves: Cents = 0
    balance: Cents | None = None  # after it
    opening: Cents | None = None
    closing: Cents | None = None
    until: date | None = None
    fee_in_doubt: bool = False  # its total may be before its fee or after it


def moving(row: StatementRow, balance: Cents | None = None) -> Read:
    """Pair a row with what it does to the balance."""
    return Read(row, 0 if row.left_out else row.amount - row.fee - row.aside, balance)

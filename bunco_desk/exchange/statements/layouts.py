"""The layouts of statements are listed here, and one is found in a sheet. Add new ones here."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bunco_desk.domain.bookkeeping.accounts import BANK
from bunco_desk.exchange.sheets import dates
from bunco_desk.exchange.sheets.columns import title_words
from bunco_desk.exchange.sheets.headers import header_with_titles
from bunco_desk.exchange.sheets.loading import RawSheet
from bunco_desk.exchange.sheets.plan import Plan
from bunco_desk.exchange.statements import apps, banks
from bunco_desk.exchange.statements.lines import Line, Read
from bunco_desk.exchange.statements.titled import titled_meanings
from bunco_desk.exchange.tickets.words import is_amount

_HEADER_WITHIN = 40  # rows
_WIDEST = 200  # columns
_SAMPLED = 200  # rows
_TITLE_OF_NAMES = re.compile(r"name|player|member|guest|ticket|buyer")


@dataclass(frozen=True, slots=True)
class Layout:
    """A layout is how one bank or app writes its statement. Its dates have the month first.

    A sheet is in this layout if it has all the titles of any one of the `marks`.
    """

    name: str
    marks: tuple[str, ...]
    read: Callable[[Line], Read | None] = banks.bank
    account: str = BANK
    is_personal: bool = False


ANY_BANK = Layout("Bank", ())
WELLS_FARGO = Layout("Wells Fargo", ("date,description,amount,check,status",))
LAYOUTS = (
    Layout("Venmo business", ("amount total,amount net,from,to",), apps.venmo, "venmo"),
    Layout("Venmo", ("amount total,from,to",), apps.venmo, "venmo", True),
    Layout("Cash App", ("name of sender receiver,amount",), apps.cash_app, "cashapp", True),
    Layout("Square", ("total collected,card,cash,fees",), apps.square, "card"),
    Layout("PayPal", ("gross,fee,net,transaction id,name,date",), apps.paypal, "paypal"),
    Layout("PayPal", ("time zone,name,type,status,amount,date",), apps.paypal, "paypal", True),
    Layout("Chase", ("details,posting date,check or slip",)),
    Layout("Bank of America", ("date,description,amount,running bal",)),
    WELLS_FARGO,
)


def plain_titles(header: Sequence[str]) -> list[str]:
    """Return the titles in lower case and without punctuation."""
    return [title_words(title)[0] for title in header[:_WIDEST]]


def layout_of(header: Sequence[str]) -> Layout:
    titles = set(plain_titles(header))
    fitting = (
        layout for layout in LAYOUTS if any(set(mark.split(",")) <= titles for mark in layout.marks)
    )
    return next(fitting, ANY_BANK)


def find_statement(sheet: RawSheet, is_told: bool) -> Plan | None:
    """Plan the sheet as a statement, if it looks like one or `is_told` that it is one."""
    if plan := _by_header(sheet, is_told):
        return plan
    rows = sheet.rows
    sample = [row for row in rows[:_SAMPLED] if any(row)]
    first = sample[0]
    if len(first) >= 5 and first[2] == "*" and dates.has_date(first[0]):
        # Wells Fargo's older files have no header, and a star in the third column.
        meanings = ("date", "amount", "", "reference", "description", *[""] * (len(first) - 5))
        return Plan(sheet, "statement", 0, [""] * len(first), meanings)
    if not is_told:
        return None
    if (top := header_with_titles(rows)) is not None:
        meanings = titled_meanings(rows[top], rows[top + 1 :][:_SAMPLED])
        return Plan(sheet, "statement", top + 1, rows[top], meanings)
    return Plan(sheet, "statement", 0, [""] * len(first), _by_content(sample))


def _by_header(sheet: RawSheet, is_told: bool) -> Plan | None:
    """Find an app's or a bank's header. Unless told, a list with names in it is no bank's."""
    for number, row in enumerate(sheet.rows[:_HEADER_WITHIN]):
        if sum(map(bool, row)) < 3:
            continue
        if layout_of(row).read is not banks.bank:
            return Plan(sheet, "statement", number + 1, row, ("",) * len(row))
        meanings = titled_meanings(row, sheet.rows[number + 1 : number + _SAMPLED])
        has_money = "amount" in meanings or {"debit", "credit"} <= set(meanings)
        is_complete = has_money and {"date", "description"} <= set(meanings)
        has_names = any(map(_TITLE_OF_NAMES.search, plain_titles(row)))
        if is_complete and (is_told or not has_names or "balance" in meanings):
            return Plan(sheet, "statement", number + 1, row, meanings)
    return None


def _by_content(sample: Sequence[Sequence[str]]) -> tuple[str, ...]:
    """Give each meaning to the column that looks like it, where just one does."""
    columns = [[cell for cell in column if cell] for column in zip(*sample, strict=True)]
    tests: dict[str, Callable[[str], object]] = {
        "date": lambda cell: dates.has_date(cell) and not is_amount(cell) and len(cell) < 26,
        "amount": is_amount,
        "description": lambda cell: re.search(r"[^\W\d]{3}", cell),
    }
    meanings = [
        next((key for key, test in tests.items() if cells and all(map(test, cells))), "")
        for cells in columns
    ]
    return tuple(key if meanings.count(key) == 1 else "" for key in meanings)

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
from bunco_desk.exchange.statements import apps, banks, ofx
from bunco_desk.exchange.statements.headerless import headerless_plan, is_plainly_a_statement
from bunco_desk.exchange.statements.lines import Line, Read
from bunco_desk.exchange.statements.titled import titled_meanings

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
    is_signed: bool = False  # its money out is known to be minus


ANY_BANK = Layout("Bank", ())
WELLS_FARGO = Layout("Wells Fargo", ("date,description,amount,check,status",), is_signed=True)
LAYOUTS = (
    Layout("Venmo business", ("amount total,amount net,from,to",), apps.venmo, "venmo"),
    Layout("Venmo", ("amount total,from,to",), apps.venmo, "venmo", True),
    Layout("Cash App", ("name of sender receiver,amount",), apps.cash_app, "cashapp", True),
    Layout("Square", ("total collected,card,cash,fees",), apps.square, "card"),
    Layout("PayPal", ("gross,fee,net,transaction id,name,date",), apps.paypal, "paypal"),
    Layout("PayPal", ("time zone,name,type,status,amount,date",), apps.paypal, "paypal", True),
    Layout("Chase", ("details,posting date,check or slip",), is_signed=True),
    Layout("Bank of America", ("date,description,amount,running bal",), is_signed=True),
    Layout("U.S. Bank", ("date,transaction,name,memo,amount",), is_signed=True),
    Layout("Bank", (",".join(ofx.HEADER).casefold(),), is_signed=True),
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


def has_known_signs(plan: Plan) -> bool:
    """Say whether the sheet is from a bank that is known to write money out with a minus."""
    return layout_of(plan.header).is_signed or _is_older_wells_fargo(plan.sheet)


def _is_older_wells_fargo(sheet: RawSheet) -> bool:
    """Know Wells Fargo's older files, which have no header, by the star in their third column."""
    first = next(filter(any, sheet.rows))
    return len(first) >= 5 and first[2] == "*" and dates.has_date(first[0])


def find_statement(sheet: RawSheet, is_told: bool) -> Plan | None:
    """Plan the sheet as a statement, if it looks like one or `is_told` that it is one."""
    if plan := _by_header(sheet, is_told):
        return plan
    rows = sheet.rows
    if _is_older_wells_fargo(sheet):
        width = len(rows[0])
        meanings = ("date", "amount", "", "reference", "description", *[""] * (width - 5))
        return Plan(sheet, "statement", 0, [""] * width, meanings)
    if (top := header_with_titles(rows)) is None:
        plan = headerless_plan(sheet)
        return plan if is_told or is_plainly_a_statement(plan) else None
    if not is_told:
        return None
    meanings = titled_meanings(rows[top], rows[top + 1 :][:_SAMPLED])
    return Plan(sheet, "statement", top + 1, rows[top], meanings)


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
        is_a_banks = layout_of(row) is not ANY_BANK or "balance" in meanings
        if is_complete and (is_told or is_a_banks or not has_names):
            return Plan(sheet, "statement", number + 1, row, meanings)
    return None

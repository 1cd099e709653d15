"""The layouts of statements, and finding one in a sheet. To add a layout, add it here."""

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
from bunco_desk.exchange.tickets.words import is_amount

_HEADER_WITHIN, _WIDEST, _SAMPLED = 40, 200, 200


@dataclass(frozen=True, slots=True)
class Layout:
    """It has all the titles of one of its `marks`. Its dates have the month first."""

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
    return [title_words(title)[0] for title in header[:_WIDEST]]


def layout_of(header: Sequence[str]) -> Layout:
    titles = set(plain_titles(header))
    fitting = (one for one in LAYOUTS if any(set(m.split(",")) <= titles for m in one.marks))
    return next(fitting, ANY_BANK)


def _meanings(header: Sequence[str], below: Sequence[Sequence[str]]) -> tuple[str, ...]:
    found = [""] * len(header)
    spellings = [title_words(title) for title in header[:_WIDEST]]
    for key, patterns in banks.TITLES.items():
        columns = (
            n
            for pattern in patterns
            for n, words in enumerate(spellings)
            if not found[n] and any(re.fullmatch(pattern, one) for one in words)
        )
        if (column := next(columns, None)) is not None:
            found[column] = key
    if "amount" in found:
        found = ["" if key in ("debit", "credit") else key for key in found]
        amounts = [row[found.index("amount")] for row in below]
        for n in range(len(spellings)) if not any(re.search(r"[-−(]", a) for a in amounts) else ():
            cells = {row[n].casefold() for row in below if row[n]}
            if (
                cells
                and not found[n]
                and all(re.fullmatch("|".join(banks.DIRECTIONS), c) for c in cells)
            ):
                found[n] = "direction"
                break
    return tuple(found)


def find_statement(sheet: RawSheet, is_told: bool) -> Plan | None:
    """Unless she has said that it is one, a list with a column of names is no bank's."""
    rows = sheet.rows
    for at, row in enumerate(rows[:_HEADER_WITHIN]):
        if sum(map(bool, row)) < 3:
            continue
        if layout_of(row).read is not banks.bank:
            return Plan(sheet, "statement", at + 1, row, ("",) * len(row))
        meanings = _meanings(row, rows[at + 1 : at + _SAMPLED])
        has_money = "amount" in meanings or {"debit", "credit"} <= set(meanings)
        has_names = any(
            re.search(r"name|player|member|guest|ticket|buyer", t) for t in plain_titles(row)
        )
        if (
            {"date", "description"} <= set(meanings)
            and has_money
            and (is_told or not has_names or "balance" in meanings)
        ):
            return Plan(sheet, "statement", at + 1, row, meanings)
    sample = [row for row in rows[:_SAMPLED] if any(row)]
    if len(sample[0]) >= 5 and all(row[2] == "*" and dates.has_date(row[0]) for row in sample[:1]):
        meanings = ("date", "amount", "", "reference", "description", *[""] * (len(sample[0]) - 5))
        return Plan(sheet, "statement", 0, [""] * len(meanings), meanings)
    if not is_told:
        return None
    if (top := header_with_titles(rows)) is not None:
        return Plan(
            sheet, "statement", top + 1, rows[top], _meanings(rows[top], rows[top + 1 :][:_SAMPLED])
        )
    return Plan(sheet, "statement", 0, [""] * len(sample[0]), _by_content(sample))


def _by_content(sample: Sequence[Sequence[str]]) -> tuple[str, ...]:
    """Only where just one column looks like each."""
    columns = [[cell for cell in column if cell] for column in zip(*sample, strict=True)]
    tests: dict[str, Callable[[str], object]] = {
        "date": lambda cell: dates.has_date(cell) and not is_amount(cell) and len(cell) < 26,
        "amount": is_amount,
        "description": lambda cell: re.search(r"[^\W\d]{3}", cell),
    }
    found = [
        next((key for key, test in tests.items() if cells and all(map(test, cells))), "")
        for cells in columns
    ]
    return tuple(key if found.count(key) == 1 else "" for key in found)

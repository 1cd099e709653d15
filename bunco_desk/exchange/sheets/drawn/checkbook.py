"""A checkbook gives an opening balance and its lines, and must end at its own last balance."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from itertools import groupby, pairwise

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents, plain_amount
from bunco_desk.domain.basics.names import MAX_NAME
from bunco_desk.exchange.sheets import dates
from bunco_desk.exchange.sheets.drawn.cell_sorts import sort_of
from bunco_desk.exchange.sheets.drawn.dating import Dater, Heading
from bunco_desk.exchange.sheets.drawn.facts import Facts, Gap
from bunco_desk.exchange.sheets.drawn.marks import Cell
from bunco_desk.exchange.sheets.drawn.page import Page, ask
from bunco_desk.exchange.sheets.drawn.registers import BROUGHT_FORWARD
from bunco_desk.exchange.sheets.drawn.selections import CHECKBOOK, MONEY_MOVED, Selection
from bunco_desk.exchange.tickets.words import signed_amount
from bunco_desk.services.imports.history import Checkbook, CheckbookLine

_DIFFERENCE = "Difference, to reach the checkbook's last balance"


@dataclass(frozen=True, slots=True)
class _Row:
    page: Page
    row: int
    day: date | None = None
    amount: Cents = 0
    balance: Cents | None = None
    balance_at: Cell = (0, 0)
    what: str = ""
    reference: str = ""


def _money_rows(page: Page) -> Iterator[tuple[int, list[Cell], Cell | None]]:
    """Yield each line that has money, with its row, its checkbook cells and its date cell.

    A row has two lines where income and spending are listed side by side.
    """
    marked = page.marked
    for (row, column), group in groupby(marked.filled(*CHECKBOOK), key=partial(_date_cell, page)):
        cells = list(group)
        if any(marked.meaning(cell) in (*MONEY_MOVED, "balance") for cell in cells):
            is_filled = column is not None and sort_of(marked.rows[row][column]) != "empty"
            yield row, cells, (row, column or 0) if is_filled else None


def _date_cell(page: Page, cell: Cell) -> tuple[int, int | None]:
    """Return a cell's row, and the first column of dates among the marked cells that it touches."""
    row, column = cell
    meanings = page.marked.meanings[row]
    dated = [c for c, meaning in enumerate(meanings) if meaning == "dates"]
    touching = (c for c in dated if all(meanings[min(c, column) : max(c, column)]))
    return row, next(touching, min(dated, key=lambda c: abs(c - column), default=None))


def checkbook_headings(page: Page) -> list[Heading]:
    return [page.heading(cell) for *_, cell in _money_rows(page) if cell]


def read_checkbooks(pages: Sequence[Page], dater: Dater, facts: Facts) -> None:
    """Join the sheets' checkbooks, oldest first, into the one that the import brings."""
    registers = [rows for page in pages if (rows := _oldest_first(_rows(page, dater)))]
    if not registers or any(gap.lack == "year" for gap in pages[0].reading.gaps):
        return
    registers.sort(key=lambda rows: next((row.day for row in rows if row.day), date.max))
    rows = [row for register in registers for row in register]
    if all(row.day and row.balance is None for row in rows):
        rows.sort(key=lambda row: row.day or date.min)
    first, page = rows[0], rows[0].page
    day = next((row.day for row in rows if row.day), None)
    if day is None:
        with page.noting((first.row, 0)):
            raise Refusal("The checkbook has no dates.")
        return
    book = Checkbook(day, _opening(rows))
    if book.opening and first.amount:
        page.note(
            "The checkbook gives no opening balance. Its first balance leaves "
            f"{plain_amount(book.opening)} from before its first line, which was taken for one."
        )
    running, parted_at, slip = book.opening, None, 0
    last = next((row for row in reversed(rows) if row.balance is not None), None)
    for row in rows:
        day = row.day or day
        if row.amount:
            book.lines.append(CheckbookLine(day, row.amount, row.what, row.reference))
        running += row.amount
        row.page.take((row.row, 0), "It is a line of the checkbook.", row.what)
        if row.balance is not None:
            parted_at = None if row.balance == running else parted_at or row
        if row is last and row.balance is not None and parted_at:
            if facts.mends_balance:
                book.lines.append(CheckbookLine(day, row.balance - running, _DIFFERENCE))
                running = row.balance
            elif facts.trusts_lines:
                slip = row.balance - running
            else:
                _ask_about_the_balance(row, parted_at, running, page)
    if last is None:
        page.note("The checkbook has no balance to start from, or to check it against.")
    else:
        book.closing, book.closing_at = running + slip, last.page.place_of(last.balance_at)
        if any(row.amount for row in rows[rows.index(last) + 1 :]):
            book.closing_at += ", and the lines after it"
    book.account = facts.account
    page.reading.contents.history.checkbook = book


def _opening(rows: Sequence[_Row]) -> Cents:
    """Work back from the first balance to what there was before the first line."""
    moved = 0
    for row in rows:
        moved += row.amount
        if row.balance is not None:
            return row.balance - moved
    return 0


def _ask_about_the_balance(last: _Row, parted_at: _Row, running: Cents, first_page: Page) -> None:
    page, (row, column) = parted_at.page, parted_at.balance_at
    words = (
        f"The checkbook's last balance, in {last.page.place_of(last.balance_at)}, is "
        f"{plain_amount(last.balance or 0)}, and its lines come to {plain_amount(running)}. "
        f"They part at {page.place_of(parted_at.balance_at)}."
    )
    if page is not first_page:
        words += " If that tab is another account, leave it out, and bring it in by itself."
    ask(
        page.reading,
        Gap("balance", words, source=page.sheet.source, cells=Selection(row, column, row, column)),
    )


def _rows(page: Page, dater: Dater) -> list[_Row]:
    rows: list[_Row] = []
    for number, cells, date_cell in _money_rows(page):
        row = _Row(page, number)
        for cell in cells:
            with page.noting(cell):
                row = _with_cell(row, cell)
        if date_cell:
            with page.noting(date_cell):
                row = _dated(row, date_cell, dater)
        # Further down, “Prizes carried over” is a line like any other.
        is_a_balance = not (rows and row.amount) or "bal" in row.what.casefold()
        if is_a_balance and BROUGHT_FORWARD.search(row.what):
            row = replace(row, amount=0, balance=row.amount if row.balance is None else row.balance)
        rows.append(row)
    return _with_closing_balance(rows)


def _with_closing_balance(rows: list[_Row]) -> list[_Row]:
    """Take an undated last amount for the balance, if it is what all the others come to."""
    if len(rows) < 3 or rows[-1].day or rows[-1].balance is not None:
        return rows
    *lines, last = rows
    meanings = last.page.marked.meanings[last.row]
    if "amount" not in meanings or last.amount != _opening(lines) + sum(r.amount for r in lines):
        return rows
    cell = last.row, meanings.index("amount")
    return [*lines, replace(last, amount=0, balance=last.amount, balance_at=cell)]


def _dated(row: _Row, cell: Cell, dater: Dater) -> _Row:
    """Give a row its date. A label that stands in the date's column describes the row instead."""
    text = row.page.checked(cell)
    if dates.has_date(text) or sort_of(text) == "month":
        return replace(row, day=dater.start_of(row.page.heading(cell)))
    if row.amount and not BROUGHT_FORWARD.search(text):
        raise Refusal(f"“{text[:40]}” is not a date.")
    return replace(row, what=text)


def _with_cell(row: _Row, cell: Cell) -> _Row:
    meaning, text = row.page.marked.meaning(cell), row.page.checked(cell)
    if meaning == "description":
        return replace(row, what=" - ".join(filter(None, (row.what, text)))[:MAX_NAME])
    if meaning == "number":
        return replace(row, reference=text[:MAX_NAME])
    amount = 0 if text.casefold() == "void" else signed_amount(text)
    if meaning == "balance":
        return replace(row, balance=amount, balance_at=cell)
    if meaning == "money_out":
        amount = -amount if amount > 0 or _has_plus_payments(row.page, cell[1]) else amount
    return replace(row, amount=row.amount + amount)


def _has_plus_payments(page: Page, column: int) -> bool:
    """Say whether payments are written as plus amounts, so that a minus one came back."""
    texts = (cells[column] for cells in page.marked.rows[:200])
    return any(sort_of(text) == "number" and not re.search(r"[-−(]", text) for text in texts)


def _oldest_first(rows: list[_Row]) -> list[_Row]:
    """Turn a checkbook round if its balances, or else its dates, show that the newest is on top."""

    def follow_on(order: Sequence[_Row]) -> tuple[int, int]:
        balances = [(a, b) for a, b in pairwise(order) if a.balance is not None]
        days = [row.day for row in order if row.day]
        return (
            sum(b.balance == (a.balance or 0) + b.amount for a, b in balances),
            sum(earlier < later for earlier, later in pairwise(days)),
        )

    return rows[::-1] if follow_on(rows[::-1]) > follow_on(rows) else rows

"""A checkbook is found on a drawn sheet by its row of titles."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from bunco_desk.exchange.sheets import dates
from bunco_desk.exchange.sheets.columns import title_words
from bunco_desk.exchange.sheets.drawn.cell_sorts import WHEN, sort_of, title_of
from bunco_desk.exchange.sheets.drawn.marks import Cell
from bunco_desk.exchange.sheets.drawn.selections import HEADING, MONEY_MOVED, RESULTS, Selection

_IN = (
    r"deposits?|credits?|in|income|received|receipts?|money in|paid in|collected|additions?|revenue"
)
_OUT = (
    r"payments?|debits?|out|expenses?|spent|withdrawals?|money out|paid out|paid|disbursements?|"
    r"costs?|expenditures?|payouts?"
)
_TITLES = {
    "dates": r"(transaction )?date|day|when|month",
    "number": r"(che(ck|que)|chk|ck|ref(erence)?)( (no|num|number))?|no|num|number",
    "money_in": rf"(amount )?({_IN})( ({_IN}))?( amount| amt)?",
    "money_out": rf"(amount |check )?({_OUT})( ({_OUT}))?( amount| amt)?|check amount",
    "amount": r"amount|amt|in out",
    "balance": r"((running|new|ending|bank|account|kitty) )?(balance|bal)|running total|on hand|"
    r"total|kitty",
    "description": r"(transaction )?description( of transaction)?|transaction|what( for)?|item|"
    r"details?|memo|payee|(paid )?to( from)?|for|purpose|particulars|notes?|category|who|name|"
    r"explanation|reason|comments?",
}
BROUGHT_FORWARD = re.compile(
    r"\b(bal(ance)?\.? (brought |carried )?(forward|fwd)|"
    r"(opening|beginning|starting|previous|prior) (bal(ance)?|cash|amount|kitty)|"
    r"(brought|carried) (forward|over)|carry ?over|balance from)\b",
    re.IGNORECASE,
)
_SAMPLED = 40  # rows
_LONGEST_GAP = 3  # empty rows


def find_registers(
    rows: Sequence[Sequence[str]], taken: set[Cell], is_sure: bool = False
) -> Iterator[Selection]:
    """Yield the selections of each checkbook, and add its cells to `taken`.

    A checkbook has dates and money, with a balance or money going both ways. If the secretary has
    said that the file is one, less will do.
    """
    headers = {
        n: titles
        for n, row in enumerate(rows)
        if (titles := _header(row, rows[n + 1 : n + _SAMPLED], is_sure))
    }
    for header, titles in headers.items():
        columns = range(min(titles), max(titles) + 1)
        bottom = _last_row(rows, header, titles, min((n for n in headers if n > header), default=0))
        yield Selection(header, columns[0], header, columns[-1], HEADING)
        for column in columns if bottom > header else ():
            yield Selection(header + 1, column, bottom, column, titles.get(column, "nothing"))
        yield from _opening_above(rows, header, taken)
        for row in range(header + 1, bottom + 1):
            if _is_a_sum(rows[row], titles):
                for column, meaning in titles.items():
                    if meaning != "balance":
                        yield Selection(row, column, row, column, "nothing")
        taken.update((row, column) for row in range(header, bottom + 1) for column in columns)


def _opening_above(
    rows: Sequence[Sequence[str]], header: int, taken: set[Cell]
) -> Iterator[Selection]:
    """Mark an opening balance that stands over the header, after its label."""
    for row in range(max(0, header - _LONGEST_GAP - 1), header):
        filled = [column for column, text in enumerate(rows[row]) if text]
        for label, amount in pairwise(filled):
            is_opening = BROUGHT_FORWARD.search(rows[row][label]) and (row, label) not in taken
            if is_opening and sort_of(rows[row][amount]) == "number":
                yield Selection(row, label, row, label, "description")
                yield Selection(row, amount, row, amount, "balance")
                taken.update({(row, label), (row, amount)})


def _meaning(title: str) -> str:
    if title == "#":
        return "number"
    spellings = title_words(title)
    return next(
        (key for key, p in _TITLES.items() if any(re.fullmatch(p, s) for s in spellings)), ""
    )


def _header(row: Sequence[str], below: Sequence[Sequence[str]], is_sure: bool) -> dict[int, str]:
    """Return the meaning of each column, if this row heads a checkbook."""
    if not any(title_of(text) == "dates" or "date" in text[:40].casefold() for text in row if text):
        return {}
    titles = {column: key for column, text in enumerate(row) if text and (key := _meaning(text))}
    start = next((column for column, key in titles.items() if key == "dates"), None)
    if start is None:
        return {}
    left, right = start, start
    while left and row[left - 1]:
        left -= 1
    while any(row[right + 1 : right + 2]):
        right += 1
    if any(title_of(text) in RESULTS and not _meaning(text) for text in row[left : right + 1]):
        return {}
    titles = {column: key for column, key in titles.items() if left <= column <= right}
    found = set(titles.values())
    moves = found & set(MONEY_MOVED)
    has_balance = any(key == "balance" and "bal" in row[c].casefold() for c, key in titles.items())
    amounts = (cells[c] for cells in below for c, key in titles.items() if key == "amount")
    has_minus = any(
        re.match(r"[$£€]? ?[-−(]", text) and sort_of(text) == "number" for text in amounts
    )
    is_of_people = any(title_of(row[column]) == "names" for column in titles)
    is_signed = has_minus and "description" in found and not is_of_people
    return titles if moves and (is_sure or has_balance or is_signed or len(moves) > 1) else {}


def _last_row(
    rows: Sequence[Sequence[str]], header: int, titles: dict[int, str], next_header: int
) -> int:
    """Return the last row that has money on it, before a long gap or some other table."""
    last = header
    money = [column for column, key in titles.items() if key in (*MONEY_MOVED, "balance")]
    for row in range(header + 1, next_header or len(rows)):
        cells = [rows[row][column] for column in money]
        if row - last > _LONGEST_GAP + 1 or any(
            sort_of(text) in ("title", *WHEN) for text in cells
        ):
            break
        if any(sort_of(text) != "empty" for text in cells):
            last = row
    return last


def _is_a_sum(row: Sequence[str], titles: dict[int, str]) -> bool:
    """Say whether a row adds up others. One with a date, like “Total Wine”, does not."""
    texts = [row[column] for column, key in titles.items() if key not in MONEY_MOVED]
    is_labelled = any(re.search(r"(?i)\b(sub)?totals?\b", text) for text in texts)
    return is_labelled and not any(
        dates.has_date(text) for text in texts if sort_of(text) == "date"
    )

"""A checkbook is found on a drawn sheet by its row of titles."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.exchange.sheets import dates
from bunco_desk.exchange.sheets.columns import title_words
from bunco_desk.exchange.sheets.drawn.cell_sorts import WHEN, sort_of, title_of
from bunco_desk.exchange.sheets.drawn.marks import Cell
from bunco_desk.exchange.sheets.drawn.selections import HEADING, MONEY_MOVED, RESULTS, Selection
from bunco_desk.exchange.tickets.words import signed_amount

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
    r"total|kitty|left|remaining",
    "description": r"(transaction )?description( of transaction)?|transaction|what( for)?|item|"
    r"details?|memo|payee|(paid )?to( from)?|for|purpose|particulars|notes?|category|who|name|"
    r"explanation|reason|comments?",
}
BROUGHT_FORWARD = re.compile(
    r"\b(bal(ance)?\.? (brought |carried )?(forward|fwd)|"
    r"(opening|beginning|starting|previous|prior) (bal(ance)?|cash|money|amount|kitty)|"
    r"(brought|carried) (forward|over)|carry ?over|balance from)\b",
    re.IGNORECASE,
)
_SAMPLED = 40  # rows
_CLOSING = re.compile(
    r"((ending|closing|current|final|new|our) )?bal(ance)?\.?( (on hand|now|as of .*))?:?|"
    r"(cash |money )?on hand:?",
    re.IGNORECASE,
)
_SIGNS = {"#": "number", "+": "money_in", "-": "money_out", "−": "money_out"}
_EITHER_WAY = "have amounts, and do not say which are money in and which money out"
_ANY_YEAR = 2000
_LONGEST_GAP = 3  # empty rows


@dataclass(frozen=True, slots=True)
class _Register:
    """A register is one checkbook's rows on a sheet, and the meaning of each of its columns."""

    rows: Sequence[Sequence[str]]  # the whole sheet's
    header: int
    lines: range
    titles: dict[int, str]  # by column; empty for a title that is not known

    def columns(self, *meanings: str) -> list[int]:
        return [column for column, meaning in self.titles.items() if meaning in meanings]

    def amount(self, row: int, column: int) -> Cents | None:
        text = self.rows[row][column]
        with suppress(Refusal):
            return signed_amount(text) if sort_of(text) == "number" else None
        return None

    def words(self, row: int) -> list[str]:
        """Return what a line says besides its figures."""
        texts = (self.rows[row][column] for column in self.titles)
        return [text for text in texts if sort_of(text) not in ("empty", "number")]

    def days(self, row: int) -> list[str]:
        return list(filter(dates.has_date, (self.rows[row][c] for c in self.columns("dates"))))

    def changes(self) -> dict[int, Cents]:
        """Return by how much each line moves the balance, if the oldest line is the first."""
        days = [text for row in self.lines for text in self.days(row)]
        balances = [
            (row, balance)
            for row in self.lines
            for column in self.columns("balance")[:1]
            if (balance := self.amount(row, column)) is not None
        ]
        steps = pairwise(balances) if _run_forward(days) else ()
        return {row: after - before for (_, before), (row, after) in steps}


def find_registers(
    rows: Sequence[Sequence[str]], taken: set[Cell], is_sure: bool = False
) -> Iterator[Selection]:
    """Yield the selections of each checkbook, and add its cells to `taken`.

    A checkbook has dates and money, with a balance or money going both ways. If the secretary has
    said that the file is one, less will do.
    """
    headers = {
        n: found
        for n, row in enumerate(rows)
        if (found := _headers_in(row, rows[n + 1 : n + _SAMPLED], is_sure))
    }
    for header, side_by_side in headers.items():
        next_header = min((n for n in headers if n > header), default=len(rows))
        for titles in side_by_side:
            lines = range(header + 1, _last_row(rows, header, titles, next_header) + 1)
            register = _as_the_balances_show(_Register(rows, header, lines, titles))
            yield Selection(header, min(titles), header, max(titles), HEADING)
            yield from _columns(register)
            yield from _opening_above(rows, header, taken)
            yield from _directions(register)
            yield from _sums(register)
            yield from _closing_below(register, taken)
            taken.update((row, column) for row in (header, *lines) for column in titles)


def _as_the_balances_show(register: _Register) -> _Register:
    """Let the balances say which way each column of amounts goes, whatever its title is."""
    changes, titles = register.changes(), dict(register.titles)
    for column in register.columns("", "number", "money_in", "money_out"):
        pairs = [(n, changes[row]) for row in changes if (n := register.amount(row, column))]
        for meaning, way in (("money_in", 1), ("money_out", -1)):
            is_borne_out = all(amount > 0 and change == way * amount for amount, change in pairs)
            if pairs and is_borne_out and not register.columns("amount"):
                titles[column] = meaning
    for column in register.columns("number") if "money_out" not in titles.values() else ():
        if any("." in register.rows[row][column] for row in register.lines):
            titles[column] = "money_out"  # “Check” has cents, so it is no check's number
    return replace(register, titles=titles)


def _run_forward(texts: Sequence[str]) -> bool:
    """Say whether the last of some dates is later than the first."""
    with suppress(Refusal):
        order = dates.settled_order(texts) or "mdy"
        ends = [dates.read_date(text, order, _ANY_YEAR) for text in (*texts[:1], *texts[-1:])]
        return bool(ends) and ends[0] < ends[1]
    return False


def _columns(register: _Register) -> Iterator[Selection]:
    """Mark each column. Amounts under a title that is not known are asked about."""
    lines, moves = register.lines, register.columns(*MONEY_MOVED)
    is_whole = len(moves) > 1 or register.columns("amount")
    unexplained = [r for r in lines if not (is_whole and any(register.amount(r, c) for c in moves))]
    for column, meaning in register.titles.items() if lines else ():
        if not meaning and any(register.amount(row, column) for row in unexplained):
            yield Selection(lines[0], column, lines[-1], column, "", _EITHER_WAY)
        else:
            yield Selection(lines[0], column, lines[-1], column, meaning or "nothing")


def _directions(register: _Register) -> Iterator[Selection]:
    """Say which way each amount goes, where one column has them all and none has a minus."""
    for column in register.columns("amount"):
        amounts = {row: n for row in register.lines if (n := register.amount(row, column))}
        if not amounts or min(amounts.values()) < 0:
            continue
        over = (register.rows[r][min(register.titles)] for r in range(register.header)[-2:])
        section = next(filter(None, map(_way_named, over)), "")
        changes, ways = register.changes(), {}
        for row in register.lines:
            named = next(filter(None, map(_way_named, register.words(row))), "")
            if row not in amounts:
                section = named or section
            elif abs(changes.get(row, 0)) == amounts[row]:
                ways[row] = "money_in" if changes[row] > 0 else "money_out"
            elif section or named:
                ways[row] = section or named
        is_told = "money_out" in ways.values() or section or register.columns("balance")
        if len(amounts) > 1 and not is_told:
            yield Selection(min(amounts), column, max(amounts), column, "", _EITHER_WAY)
            continue
        yield from (Selection(row, column, row, column, way) for row, way in ways.items())


def _way_named(text: str) -> str:
    """Return the way that a word like “Deposit” or “Expenses” says money went, or nothing."""
    return meaning if (meaning := _meaning(text)) in ("money_in", "money_out") else ""


def _sums(register: _Register) -> Iterator[Selection]:
    """Pass over each line that adds up others. A balance among the amounts is marked as one."""
    moves, balances = register.columns(*MONEY_MOVED), register.columns("balance")
    in_all, since_a_sum = Counter[int](), Counter[int]()
    above: list[Cents] = []  # the balances of the lines so far
    for row in register.lines:
        amounts = {column: n for column in moves if (n := register.amount(row, column))}
        words = register.words(row)
        if len(amounts) == 1 and any(map(_CLOSING.fullmatch, words)):
            yield from (Selection(row, column, row, column, "balance") for column in amounts)
            continue
        balance = next(filter(None, (register.amount(row, column) for column in balances)), None)
        is_unmoved = balance is None or [balance] == above[-1:]
        net = sum(-abs(n) if register.titles[c] == "money_out" else n for c, n in amounts.items())
        is_bare = is_unmoved and all(sort_of(text) == "month" for text in words)
        adds_up = bool(amounts) and amounts in (dict(in_all), dict(since_a_sum))
        is_labelled = any(re.search(r"(?i)\b(sub)?totals?\b", text) for text in words)
        # A line with a date, like “Total Wine”, is no sum.
        if (is_labelled or (is_bare and adds_up)) and not register.days(row):
            # In a row of totals, the balance's own cell may be a total too.
            is_a_total = balance == sum(above) or (adds_up and balance == net)
            is_no_balance = above and not is_unmoved and is_a_total
            for column in sorted(set(register.titles) - set(() if is_no_balance else balances)):
                why = "" if is_labelled or column not in amounts else "a sum of the lines above"
                yield Selection(row, column, row, column, "nothing", why)
            since_a_sum.clear()
        else:
            in_all.update(amounts)
            since_a_sum.update(amounts)
            if balance is not None:
                above.append(balance)


def _closing_below(register: _Register, taken: set[Cell]) -> Iterator[Selection]:
    """Mark a closing balance that stands under the lines, after its label."""
    for row in range(register.lines.stop, len(register.rows))[: _LONGEST_GAP + 1]:
        filled = [column for column in register.titles if register.rows[row][column]]
        for label, amount in pairwise(filled):
            if _CLOSING.fullmatch(register.rows[row][label]) and register.amount(row, amount):
                yield Selection(row, label, row, label, "description")
                yield Selection(row, amount, row, amount, "balance")
                taken.update({(row, label), (row, amount)})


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
    if title in _SIGNS:
        return _SIGNS[title]
    spellings = title_words(title)
    return next(
        (key for key, p in _TITLES.items() if any(re.fullmatch(p, s) for s in spellings)), ""
    )


def _headers_in(
    row: Sequence[str], below: Sequence[Sequence[str]], is_sure: bool
) -> list[dict[int, str]]:
    """Return the meaning of each column, for each checkbook that this row heads."""
    if not any(title_of(text) == "dates" or "date" in text[:40].casefold() for text in row if text):
        return []
    runs = groupby(range(len(row)), key=lambda column: bool(row[column]))
    headers = ({c: _meaning(row[c]) for c in columns} for is_filled, columns in runs if is_filled)
    return [titles for titles in headers if _heads_a_checkbook(row, below, titles, is_sure)]


def _heads_a_checkbook(
    row: Sequence[str], below: Sequence[Sequence[str]], titles: dict[int, str], is_sure: bool
) -> bool:
    found = set(titles.values())
    moves = found & set(MONEY_MOVED)
    has_balance = any(key == "balance" and "bal" in row[c].casefold() for c, key in titles.items())
    unknown = {title_of(row[column]) for column, key in titles.items() if not key}
    if "dates" not in found or unknown & {*RESULTS} - {"prizes"}:
        return False
    if not moves or "prizes" in unknown:  # it may have a column for each kind of spending
        return has_balance and "description" in found
    amounts = (cells[c] for cells in below for c, key in titles.items() if key == "amount")
    has_minus = any(
        re.match(r"[$£€]? ?[-−(]", text) and sort_of(text) == "number" for text in amounts
    )
    is_of_people = any(title_of(row[column]) == "names" for column in titles)
    is_signed = has_minus and "description" in found and not is_of_people
    goes_both_ways = {"money_in", "money_out"} <= moves or (len(moves) > 1 and not is_of_people)
    return is_sure or has_balance or is_signed or goes_both_ways


def _last_row(
    rows: Sequence[Sequence[str]], header: int, titles: dict[int, str], next_header: int
) -> int:
    """Return the last row that has money on it, before some other table.

    After a long gap, only a line with a date goes on with the checkbook.
    """
    last = header
    money = [column for column, key in titles.items() if key in (*MONEY_MOVED, "balance")]
    others = [column for column, key in titles.items() if key in ("", "number")]
    dated = [column for column, key in titles.items() if key == "dates"]
    for row in range(header + 1, next_header):
        sorts = {sort_of(rows[row][column]) for column in money} - {"empty"}
        is_dated = any(dates.has_date(rows[row][column]) for column in dated)
        if sorts & {"title", *WHEN} or (sorts and row - last > _LONGEST_GAP + 1 and not is_dated):
            break
        if sorts or (is_dated and any(sort_of(rows[row][c]) == "number" for c in others)):
            last = row
    return last

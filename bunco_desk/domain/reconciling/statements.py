"""A statement from a bank or a payment app, and telling its rows from one download to the next."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from hashlib import sha256
from typing import Literal, TypeAlias

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.bookkeeping.accounts import BANK, legs
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.reconciling.payers import payer_key

# A `deposit` is cash or checks taken to the bank; `other` is a purchase, a check or anything else.
Sort: TypeAlias = Literal["payment", "refund", "transfer", "deposit", "fee", "other"]
_POSTS_WITHIN = 5  # days
_CURRENCIES = {"$": ("USD", "CAD", "AUD", "NZD"), "£": ("GBP",), "€": ("EUR",)}


@dataclass(frozen=True, slots=True)
class StatementRow:
    row: int
    day: date
    amount: Cents  # before any fee; plus is to the holder
    fee: Cents = 0
    who: str = ""
    note: str = ""
    sort: Sort = "payment"
    id: str = ""
    method: str = "other"
    reference: str = ""  # a check's number
    seller: str = ""  # the app or ticket site at the other end of a transfer
    left_out: str = ""  # these two are reasons
    doubt: str = ""
    pending: bool = False
    aside: Cents = 0  # so much of it never touched the account: cash at a till, or paid by a card
    aside_in: str = ""


@dataclass(frozen=True, slots=True)
class Statement:
    source: str
    layout: str
    rows: tuple[StatementRow, ...]
    account: str = BANK  # the usual one
    is_personal: bool = False  # most such accounts carry her own life too
    opening: Cents | None = None
    closing: Cents | None = None  # after every row
    until: date | None = None  # if it says so
    warnings: tuple[str, ...] = ()
    currency: str = ""  # its code, if it says

    @property
    def first(self) -> date:
        return min((row.day for row in self.rows), default=self.last)

    @property
    def last(self) -> date:
        return max([self.until or date.min, *(row.day for row in self.rows)])


@dataclass(frozen=True, slots=True)
class Seen:
    """All that is kept of a row."""

    by_id: str
    by_look: str
    pending: bool = False
    dismissed: bool = False
    entry: int = 0  # the first movement that it was tied to


@dataclass(frozen=True, slots=True)
class Tie:
    """An account's statement showed this movement, with this amount."""

    entry: int
    account: str
    amount: Cents
    day: date


@dataclass(frozen=True, slots=True)
class Agreement:
    account: str
    day: date
    balance: Cents


def check_currency(statement: Statement, sign: str) -> None:
    codes = _CURRENCIES.get(
        sign.strip()[-1:], (sign.strip().upper(), statement.currency * sign.isalpha())
    )
    if statement.currency and statement.currency not in codes:
        raise Refusal(
            f"{statement.source}: The statement is in {statement.currency}, a foreign currency. "
            f"The club's books are in {sign}."
        )


def _print(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:24]


def fingerprint(
    row: StatementRow, dismissed: bool = False, days_before: int = 0, entry: int = 0
) -> Seen:
    by_id = _print(row.id, row.amount) * bool(row.id)
    day = row.day - timedelta(days_before)
    who = " ".join(payer_key(row.who))[:24] if row.sort == "payment" else ""
    return Seen(by_id, _print(day, row.amount, who), row.pending, dismissed, entry)


def seen_before(rows: Sequence[StatementRow], seen: Iterable[Seen]) -> dict[int, Seen]:
    """By place in `rows`. Each fingerprint answers for one row, so equal rows are counted."""
    left, found = Counter(seen), {}
    index: dict[str, list[Seen]] = {}
    for one in left:
        for key in filter(None, (one.by_id, one.by_look)):
            index.setdefault(key, []).append(one)
    # By id; then by its looks; then as it looked while it was pending, some days before.
    for days in (None, *range(_POSTS_WITHIN + 1)):
        for place, row in enumerate(rows):
            if place in found or row.left_out or (days and not any(s.pending for s in left)):
                continue
            now = fingerprint(row, days_before=days or 0)
            for one in index.get(now.by_id if days is None else now.by_look, ()):
                is_another = one.by_id and now.by_id and one.by_id != now.by_id and not one.pending
                if left[one] and not is_another and (one.pending or not days):
                    found[place] = one
                    left[one] -= 1
                    break
    return found


def holding_ties(entries: Iterable[Entry], ties: Iterable[Tie]) -> list[Tie]:
    """Those whose movement has been neither deleted nor corrected to another amount."""
    amounts = {entry.id: entry.amount for entry in entries if not entry.void}
    return [tie for tie in ties if amounts.get(tie.entry) == tie.amount]


@dataclass(frozen=True, slots=True)
class Comparison:
    """The books against a statement's last day. `waiting` is not yet on one."""

    day: date
    statement: Cents
    books: Cents
    waiting: tuple[tuple[Entry, Cents], ...]
    missing_opening: Cents = 0  # what it began with, if the books have no opening balance

    @property
    def difference(self) -> Cents:
        return self.statement - self.books + sum(amount for _, amount in self.waiting)


def compared(
    statement: Statement, account: str, entries: Sequence[Entry], ties: Sequence[Tie]
) -> Comparison | None:
    """What is older than the account's first statement is taken to be in that one's opening."""
    if statement.closing is None:
        return None
    shown = {tie.entry: tie.day for tie in holding_ties(entries, ties) if tie.account == account}
    since, last = min([statement.first, *shown.values()]), statement.last
    books, before, waiting, has_opening = 0, 0, [], False
    for entry in entries:
        amount, day = dict(legs(entry)).get(account, 0), shown.get(entry.id or 0)
        is_opening = entry.kind == "opening"
        has_opening |= is_opening and bool(amount)
        if amount and (min(entry.date, day or date.max) <= last or is_opening):
            books += amount
            is_old = day is None and (is_opening or entry.date < since)
            before += amount * (is_old or (day is not None and day < statement.first))
            if not is_old and (day is None or day > last):
                waiting.append((entry, amount))
    missing = 0 if has_opening or statement.opening is None else statement.opening - before
    return Comparison(last, statement.closing, books, tuple(waiting), max(0, missing))

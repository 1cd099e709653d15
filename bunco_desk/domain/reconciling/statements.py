"""A statement comes from a bank or a payment app. Its rows are known again in a later download."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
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
    """A row is one line of a statement, in the same form whichever bank or app wrote it."""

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
    text: str = ""  # a bank's own words, among which the club's people are looked for
    corrects: str = ""  # the id of an earlier row that the bank says was wrong


@dataclass(frozen=True, slots=True)
class Statement:
    """A statement has the rows of one download, and whatever balances it states."""

    source: str
    layout: str
    rows: tuple[StatementRow, ...]
    account: str = BANK  # the usual one
    is_personal: bool = False  # most such accounts carry the secretary's own life too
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
    """These fingerprints are all that is kept of a row once it has been settled."""

    by_id: str
    by_look: str
    pending: bool = False
    dismissed: bool = False
    entry: int = 0  # the first movement that it was tied to
    was_recorded: bool = field(default=False, compare=False)  # the books lacked it till then


@dataclass(frozen=True, slots=True)
class Tie:
    """A tie records that an account's statement showed this movement, with this amount."""

    entry: int
    account: str
    amount: Cents
    day: date


@dataclass(frozen=True, slots=True)
class Outstanding:
    """This is one payment or deposit that the books had, and that the bank had yet to show."""

    day: date
    amount: Cents  # plus is money on its way into the account
    who: str
    what: str
    reference: str = ""


@dataclass(frozen=True, slots=True)
class Agreement:
    """An agreement records that the books and a statement had the same balance on a day.

    The books held the statement's `balance` and all that was `outstanding`, which version 0.2 did
    not keep.
    """

    account: str
    day: date
    balance: Cents
    outstanding: tuple[Outstanding, ...] | None = field(default=None, compare=False)


def check_currency(statement: Statement, sign: str) -> None:
    """Refuse a statement in another currency than the club's sign stands for."""
    codes = _CURRENCIES.get(sign.strip()[-1:])
    if codes is None and sign.isalpha():
        return  # a sign like "kr" could stand for any of several currencies
    if statement.currency and statement.currency not in (codes or (sign.strip().upper(),)):
        raise Refusal(
            f"{statement.source}: The statement is in {statement.currency}, a foreign currency. "
            f"The club's books are in {sign}. {' '.join(statement.warnings)}".strip()
        )


def _digest(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:24]


def fingerprint(
    row: StatementRow, dismissed: bool = False, days_before: int = 0, entry: int = 0
) -> Seen:
    """Return a row's fingerprints: by its id, if it has one, and by its day, amount and payer."""
    by_id = _digest(row.id, row.amount) if row.id else ""
    day = row.day - timedelta(days_before)
    who = " ".join(payer_key(row.who))[:24] if row.sort == "payment" else ""
    return Seen(by_id, _digest(day, row.amount, who), row.pending, dismissed, entry)


def seen_before(rows: Sequence[StatementRow], seen: Iterable[Seen]) -> dict[int, Seen]:
    """Return the fingerprint of each row that was settled before, by its place in `rows`.

    Each fingerprint answers for one row, so equal rows are counted.
    """
    left = Counter(seen)
    by_place = {}
    index: dict[str, list[Seen]] = {}
    for earlier in left:
        for key in filter(None, (earlier.by_id, earlier.by_look)):
            index.setdefault(key, []).append(earlier)
    # By id; then by its looks; then as it looked while it was pending, some days before.
    for days in (None, *range(_POSTS_WITHIN + 1)):
        for place, row in enumerate(rows):
            if place in by_place or row.left_out or (days and not any(s.pending for s in left)):
                continue
            now = fingerprint(row, days_before=days or 0)
            for earlier in index.get(now.by_id if days is None else now.by_look, ()):
                ids_differ = earlier.by_id and now.by_id and earlier.by_id != now.by_id
                is_another = ids_differ and not earlier.pending
                if left[earlier] and not is_another and (earlier.pending or not days):
                    by_place[place] = earlier
                    left[earlier] -= 1
                    break
    return by_place


def holding_ties(entries: Iterable[Entry], ties: Iterable[Tie]) -> list[Tie]:
    """Return the ties whose movement has been neither deleted nor corrected to another amount."""
    amounts = {entry.id: entry.amount for entry in entries if not entry.void}
    return [tie for tie in ties if amounts.get(tie.entry) == tie.amount]


@dataclass(frozen=True, slots=True)
class Comparison:
    """This compares the books with a statement on its last day.

    `waiting` has the movements that no statement has shown by then.
    """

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
    """Compare an account's books with a statement, if that has a closing balance.

    What is older than the account's first statement is taken to be in that one's opening.
    """
    if statement.closing is None:
        return None
    shown = {tie.entry: tie.day for tie in holding_ties(entries, ties) if tie.account == account}
    first_known = min([statement.first, *shown.values()])
    last = statement.last
    in_books = before_statement = 0
    waiting = []
    has_opening = False
    for entry in entries:
        amount = dict(legs(entry)).get(account, 0)
        shown_on = shown.get(entry.id or 0)
        is_opening = entry.kind == "opening"
        has_happened = is_opening or min(entry.date, shown_on or date.max) <= last
        if not (amount and has_happened):
            continue
        has_opening |= is_opening
        in_books += amount
        is_in_opening = shown_on is None and (is_opening or entry.date < first_known)
        if is_in_opening or (shown_on is not None and shown_on < statement.first):
            before_statement += amount
        if not is_in_opening and (shown_on is None or shown_on > last):
            waiting.append((entry, amount))
    missing = 0
    if not has_opening and statement.opening is not None:
        missing = max(0, statement.opening - before_statement)
    return Comparison(last, statement.closing, in_books, tuple(waiting), missing)

"""A statement comes from a bank or a payment app. These are its rows, and what is kept of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import Literal, TypeAlias

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.bookkeeping.accounts import BANK
from bunco_desk.domain.model.ledger import Entry

# A `deposit` is cash or checks over the counter, and `returned` is a check that came back unpaid.
# `other` is a purchase, a written check or anything else.
Sort: TypeAlias = Literal["payment", "refund", "transfer", "deposit", "fee", "other", "returned"]
POSTS_WITHIN = 5  # days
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
    is_electronic: bool = False  # the bank's words rule out cash and checks
    former_names: tuple[str, ...] = ()  # each payer that version 0.2 may have read in a bank's row
    is_directed: bool = False  # the bank says which of its words are the other party's name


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
    remarks: tuple[str, ...] = ()  # those of the warnings that cast no doubt on the balances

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


def holding_ties(entries: Iterable[Entry], ties: Iterable[Tie]) -> list[Tie]:
    """Return the ties whose movement has been neither deleted nor corrected to another amount."""
    amounts = {entry.id: entry.amount for entry in entries if not entry.void}
    return [tie for tie in ties if amounts.get(tie.entry) == tie.amount]


def method_when_moved(row: StatementRow, entered: str) -> str:
    """Return how a payment was made, once a row has shown that it was in the statement's account.

    What the secretary entered stands, unless the row names another way or rules that one out.
    """
    is_ruled_out = entered == "cash" or (entered == "check" and row.is_electronic)
    return row.method if row.method != "other" or is_ruled_out else entered

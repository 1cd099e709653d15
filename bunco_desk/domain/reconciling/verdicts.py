"""These values say what a review knows of the club, and what it makes of each row."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.bookkeeping.accounts import MoneyAccount
from bunco_desk.domain.bookkeeping.settling import Settlement
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.reconciling.statements import Seen, StatementRow, Tie

Outcome: TypeAlias = Literal["already", "matched", "new", "unsure", "left_out"]
# `same` is in the books as it is, and `moved` is there under another account. `again` is a row of
# an earlier download, under another date or id.
Way: TypeAlias = Literal[
    "same",
    "moved",
    "payment",
    "refund",
    "prize",
    "transfer",
    "income",
    "expense",
    "fee",
    "private",
    "again",
    "bounce",
    "bounce_fee",
]


@dataclass(frozen=True, slots=True)
class Answer:
    """An answer says what one row of a statement is, and so what is to be booked for it."""

    way: Way
    words: str = ""
    entries: tuple[Entry, ...] = ()
    shares: tuple[tuple[PersonId, Cents], ...] = ()
    charge: Entry | None = None
    night: int | None = None
    account: str = ""  # the other end of a transfer
    fee: Cents = 0  # that a seller kept of a payout
    category: str = ""
    what: str = ""
    payment: int = 0  # the one that bounced
    is_passed_on: bool = False  # its payer owes the fee for that


NOT_THE_CLUBS = Answer("private", "Not the club's")


@dataclass(frozen=True, slots=True)
class Verdict:
    """A verdict gives one row's outcome and the reason, with its answer if it has one."""

    row: StatementRow
    outcome: Outcome
    reason: str = ""
    answer: Answer | None = None  # what will be done
    is_hers: bool = False  # the secretary gave that answer
    was_dismissed: bool = False


@dataclass(frozen=True, slots=True)
class ClubState:
    """This holds all that a review needs to know of the club."""

    account: MoneyAccount
    accounts: Mapping[str, MoneyAccount]
    entries: Sequence[Entry]
    people: Mapping[PersonId, Person]
    settlements: Mapping[PersonId, Settlement]
    remembered: Mapping[str, PersonId] = field(default_factory=dict)
    seen: Sequence[Seen] = ()
    ties: Sequence[Tie] = ()
    currency: str = "$"
    # By buyer, the night and the holder of each ticket that was bought for someone else.
    guests: Mapping[PersonId, Sequence[tuple[int, PersonId]]] = field(default_factory=dict)


def person_meant(answer: Answer) -> PersonId | None:
    """Return the one person whom an answer is about, if there is just one."""
    if answer.way == "again":
        return None
    people = {who for who, _ in answer.shares} | {e.person for e in answer.entries if e.person}
    is_bought = any(entry.party or entry.payer for entry in answer.entries)
    return people.pop() if len(people) == 1 and not is_bought else None

"""Ledger entries. Each moves one amount between two accounts, so the books cannot drift."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Literal, TypeAlias

from bunco_desk.domain.money import Cents
from bunco_desk.domain.people import PersonId

# `held` and `owed` are what the club has. The others say whose it is; `takings` are a night's,
# and belong to the kitty, a cause or an unfinished night as that night stands.
Account: TypeAlias = Literal["held", "owed", "takings", "prizes", "carried", "kitty"]


@dataclass(frozen=True, slots=True)
class Kind:
    label: str
    debit: Account
    credit: Account


KINDS = {
    "pay_in": Kind("Pay-in charged", "owed", "takings"),
    "payment": Kind("Payment", "held", "owed"),
    "income": Kind("Other income", "held", "takings"),
    "expense": Kind("Expense", "takings", "held"),
    "award": Kind("Prize awarded", "takings", "prizes"),
    "prize_paid": Kind("Prize handed over", "prizes", "held"),
    "carry_out": Kind("Unwon prize carried over", "takings", "carried"),
    "carry_in": Kind("Carry added to a prize", "carried", "takings"),
}


@dataclass(frozen=True, slots=True)
class Entry:
    kind: str
    date: date
    amount: Cents
    person: PersonId | None = None
    what: str = ""  # the purpose, or the prize's name
    method: str = "cash"
    night: int | None = None
    from_night: int | None = None  # the night that left the carry which this entry takes
    id: int | None = None


def total(entries: Iterable[Entry], kind: str) -> Cents:
    return sum(entry.amount for entry in entries if entry.kind == kind)


def by_person(entries: Iterable[Entry], kind: str) -> dict[PersonId, Cents]:
    sums: dict[PersonId, Cents] = {}
    for entry in entries:
        if entry.kind == kind and entry.person is not None:
            sums[entry.person] = sums.get(entry.person, 0) + entry.amount
    return sums

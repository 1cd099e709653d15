"""Ledger entries. Each moves one amount between two accounts, so the books cannot drift."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Literal, TypeAlias

from bunco_desk.domain.money import Cents
from bunco_desk.domain.people import PersonId

# `held` and `owed` are what the club has. The others say whose it is; `takings` are a night's,
# and belong to the kitty, a cause or an unfinished night as it stands; with no night, the kitty.
Account: TypeAlias = Literal["held", "owed", "takings", "prizes", "carried", "kitty"]


@dataclass(frozen=True, slots=True)
class Kind:
    """An `automatic` entry follows from its night, and is never written by hand."""

    label: str
    debit: Account
    credit: Account
    in_report: str = ""
    automatic: bool = False

    @property
    def way(self) -> int:
        """1 if money comes to the club, -1 if it leaves, 0 if none changes hands."""
        return (self.debit == "held") - (self.credit == "held")

    @property
    def is_personal(self) -> bool:
        return bool({"owed", "prizes"} & {self.debit, self.credit})


KINDS = {
    "pay_in": Kind("Pay-in charged", "owed", "takings", automatic=True),
    "payment": Kind("Pay-in", "held", "owed", "Pay-ins and tickets"),
    "on_account": Kind("Payment", "held", "owed", "Dues, debts and paying ahead"),
    "refund": Kind("Paid back", "owed", "held", "Refunds and repayments"),
    "dues": Kind("Dues charged", "owed", "kitty"),
    "forgiven": Kind("Debt forgiven", "kitty", "owed"),
    "income": Kind("Income", "held", "takings", "Other income"),
    "expense": Kind("Spent", "takings", "held", "Other spending"),
    "bought": Kind("Bought for the club", "takings", "owed"),
    "fee": Kind("Online fees", "takings", "held", "Online fees"),
    "to_cause": Kind("Handed to the cause", "takings", "held", "Handed to causes"),
    "award": Kind("Prize awarded", "takings", "prizes", automatic=True),
    "prize_paid": Kind("Prize", "prizes", "held", "Prizes", automatic=True),
    "carry_out": Kind("Unwon prize carried over", "takings", "carried", automatic=True),
    "carry_in": Kind("Carry added to a prize", "carried", "takings", automatic=True),
    "carry_kept": Kind("Carry moved to the kitty", "carried", "kitty"),
    "season_award": Kind("Season award", "kitty", "held", "Season awards"),
    "opening": Kind("Opening balance", "held", "kitty", "Brought forward"),
    "over": Kind("Cash box over", "held", "kitty", "Cash box over"),
    "short": Kind("Cash box short", "kitty", "held", "Cash box short"),
    # Between the cash box and the account that the entry's method names.
    "deposit": Kind("Cash moved to an account", "held", "held"),
    "withdrawal": Kind("Moved to the cash box", "held", "held"),
}
EXPENSES = ("expense", "bought", "fee")

METHODS = {
    "cash": "Cash",
    "check": "Check",
    "venmo": "Venmo",
    "paypal": "PayPal",
    "zelle": "Zelle",
    "card": "Card",
    "other": "Other",
}
ONLINE = ("venmo", "paypal", "zelle", "card")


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
    season: int | None = None  # the season whose award this pays
    id: int | None = None


def total(entries: Iterable[Entry], *kinds: str) -> Cents:
    return sum(entry.amount for entry in entries if entry.kind in kinds)


def by_person(entries: Iterable[Entry], kind: str) -> dict[PersonId, Cents]:
    sums: dict[PersonId, Cents] = {}
    for entry in entries:
        if entry.kind == kind and entry.person is not None:
            sums[entry.person] = sums.get(entry.person, 0) + entry.amount
    return sums


def is_extra(entry: Entry) -> bool:
    """Whether it is neither a pay-in nor a prize."""
    return entry.kind == "bought" or (entry.person is None and not KINDS[entry.kind].automatic)

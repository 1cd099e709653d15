"""These questions about the books were asked before the club had accounts and settlements."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.bookkeeping.accounts import BANK, CASH, CHECKS, legs, usual_account
from bunco_desk.domain.bookkeeping.books import books, cash_of
from bunco_desk.domain.bookkeeping.settling import settle
from bunco_desk.domain.model.ledger import KINDS, METHODS, Entry, total
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.reporting.reports import night_figures
from bunco_desk.domain.reporting.treasurer import Report, report_of_night

ONLINE = ("venmo", "paypal", "zelle", "cashapp", "card")


def held_by_method(entries: Iterable[Entry]) -> dict[str, Cents]:
    """Return the money held, by how it was paid. `accounts.balances` says where it is."""
    held = dict.fromkeys(METHODS, 0)
    for entry in entries:
        if KINDS[entry.kind].is_transfer:
            for account, amount in legs(entry):
                held[_method_of_account(account, entry)] += amount
        else:
            held[entry.method] += cash_of([entry])
    return {method: amount for method, amount in held.items() if amount}


def _method_of_account(account: str, transfer: Entry) -> str:
    is_named_by_method = transfer.kind != "transfer" and account != CASH
    if is_named_by_method or account == usual_account(transfer.method, received=False):
        return transfer.method
    if account in (CHECKS, BANK):
        return "check"
    return account if account in METHODS else "other"


def held_online(entries: Iterable[Entry]) -> Cents:
    """Return the money held that came by a payment app or a card."""
    return sum(amount for method, amount in held_by_method(entries).items() if method in ONLINE)


def explain_debt(entries: Iterable[Entry], owed: Cents) -> list[Entry]:
    """Return the charges that one person has not paid. The oldest are paid first."""
    return [charge.entry for charge in settle(entries).unpaid] if owed > 0 else []


@dataclass(frozen=True, slots=True)
class CashBox:
    """A cash box holds its opening balance and the cash that has moved since."""

    opening: Cents
    moved: Cents  # cash in, less cash out

    def expected(self, started_with: Cents) -> Cents:
        return started_with + self.moved

    def over(self, counted: Cents, started_with: Cents) -> Cents:
        """Return how much more was counted than expected. Below zero, the box is short."""
        return counted - self.expected(started_with)


def cash_box(entries: Iterable[Entry]) -> CashBox:
    """Return the cash of these entries, with the opening balance apart."""
    entries = list(entries)
    opening = held_by_method(e for e in entries if e.kind == "opening").get("cash", 0)
    return CashBox(opening, held_by_method(entries).get("cash", 0) - opening)


@dataclass(frozen=True, slots=True)
class Stake:
    """A stake is what deleting a night would take off the books."""

    paid_in: Cents
    handed_out: Cents
    cash: Cents
    owed: Cents


def at_stake(night: Night) -> Stake:
    """Return the totals of a night's own ledger."""
    owed = sum(books(night.ledger, {}).owed.values())
    handed = total(night.ledger, "prize_paid")
    return Stake(sum(night.payments.values()), handed, cash_of(night.ledger), owed)


def night_report(night: Night, entries: Sequence[Entry]) -> Report:
    """Return the treasurer's report on one night. `entries` are the whole club's."""
    return report_of_night(night, night_figures(night, entries))

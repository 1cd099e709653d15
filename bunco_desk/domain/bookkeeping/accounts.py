"""Accounts say where the money sits. One appears once it is used, renamed or added."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.model.ledger import KINDS, OLD_TRANSFER_KINDS, Entry

CASH, CHECKS, BANK = "cash", "checks", "bank"
USUAL_NAMES = {
    CASH: "Cash box",
    CHECKS: "Checks to deposit",
    BANK: "Bank",
    "venmo": "Venmo",
    "paypal": "PayPal",
    "cashapp": "Cash App",
    "card": "Card and ticket sites",
    "other": "Other",
}


@dataclass(frozen=True, slots=True)
class MoneyAccount:
    """An account is a place where the club's money sits, such as the cash box or the bank."""

    key: str
    name: str
    own: bool = False  # the club's money lies there among the secretary's own


def usual_account(method: str, received: bool) -> str:
    """Return the account that a way of paying uses, unless the secretary picks another.

    A check waits in Checks to deposit when received, and comes out of the Bank when written. Zelle
    uses the Bank. Every other method has an account of its own.
    """
    if method == "check":
        return CHECKS if received else BANK
    return BANK if method == "zelle" else method


def offered_account(method: str, kind: str) -> str:
    """Return the account that a form offers for a way of paying.

    The club pays by card with its bank's debit card. A card's refund or fee leaves the seller's.
    """
    if method == "card" and kind in ("expense", "bought", "to_cause", "season_award"):
        return BANK
    return usual_account(method, KINDS[kind].way > 0)


def as_transfer(entry: Entry) -> Entry:
    """Return a `deposit` or a `withdrawal` as the equal `transfer`, and any other entry as it is.

    Those two kinds move money between the cash box and the account that their method names. One
    with no purpose gets its old kind's label, so that its line in the ledger reads the same.
    """
    if entry.kind not in OLD_TRANSFER_KINDS:
        return entry
    other = entry.account or usual_account(entry.method, received=False)
    source, destination = (CASH, other) if entry.kind == "deposit" else (other, CASH)
    purpose = entry.what or KINDS[entry.kind].label
    return replace(entry, kind="transfer", account=source, to_account=destination, what=purpose)


def account_of(entry: Entry) -> str:
    """Return the key of the entry's account. For a transfer, that is where the money leaves."""
    entry = as_transfer(entry)
    return entry.account or usual_account(entry.method, KINDS[entry.kind].way > 0)


def destination_of(entry: Entry) -> str | None:
    """Return the key of the account that a transfer goes to, or `None` for any other entry."""
    entry = as_transfer(entry)
    return entry.to_account if entry.kind == "transfer" else None


def legs(entry: Entry) -> tuple[tuple[str, Cents], ...]:
    """Return what the entry adds to each account. A transfer has two legs, and a claim has none."""
    if not entry.is_movement or not entry.amount:
        return ()
    source = account_of(entry)
    destination = destination_of(entry)
    if destination is None:
        return ((source, KINDS[entry.kind].way * entry.amount),)
    if source == destination:
        return ()
    return (source, -entry.amount), (destination, entry.amount)


def balances(entries: Iterable[Entry]) -> dict[str, Cents]:
    """Return what each account holds, by key, including those that were used and are empty."""
    held: Counter[str] = Counter()
    for entry in entries:
        for key, amount in legs(entry):
            held[key] += amount
    return dict(held)


def all_accounts(stored: Iterable[MoneyAccount]) -> dict[str, MoneyAccount]:
    """Return the usual accounts, used or not, and then those that the club has added."""
    usual = {key: MoneyAccount(key, name) for key, name in USUAL_NAMES.items()}
    return usual | {account.key: account for account in stored}


def overdrawn(change: Mapping[str, Cents], after: Mapping[str, Cents]) -> dict[str, Cents]:
    """Return how much of a change each account could not pay, given the balances `after` it."""
    short = {key: min(-amount, -after.get(key, 0)) for key, amount in change.items()}
    return {key: amount for key, amount in short.items() if amount > 0}


def checks_waiting(entries: Iterable[Entry]) -> list[Entry]:
    """Return the `checks_left`, or none once Checks to deposit is empty, however it emptied."""
    entries = list(entries)
    return checks_left(entries) if balances(entries).get(CHECKS, 0) else []


def checks_left(entries: Sequence[Entry]) -> list[Entry]:
    """Return the lines of the checks that have been neither deposited nor handed back."""
    entry_ids = {entry.id for entry in entries}
    handed_back = {e.reverses for e in entries if e.reverses and account_of(e) == CHECKS}
    return [
        entry
        for entry in entries
        if legs(entry) == ((CHECKS, entry.amount),)
        and entry.deposit not in entry_ids
        and entry.id not in handed_back
    ]


def lies_in(entry: Entry, entries: Sequence[Entry]) -> str:
    """Return the account that this payment's money is in now, which a deposit changes."""
    for other in entries:
        if other.id == entry.deposit:
            return other.to_account or BANK
    is_moved = account_of(entry) == CHECKS and entry not in checks_waiting(entries)
    return BANK if is_moved else account_of(entry)

"""Where the money sits. An account is there once it is used, named or added."""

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
    key: str
    name: str
    own: bool = False  # the club's money lies there among hers


def usual_account(method: str, received: bool) -> str:
    if method == "check":
        return CHECKS if received else BANK
    return BANK if method == "zelle" else method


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
    """What it adds to each account."""
    if not entry.is_movement or not entry.amount:
        return ()
    source, destination = account_of(entry), destination_of(entry)
    if destination is None:
        return ((source, KINDS[entry.kind].way * entry.amount),)
    return ((source, -entry.amount), (destination, entry.amount)) * (source != destination)


def balances(entries: Iterable[Entry]) -> dict[str, Cents]:
    """By key, with those that have been used and are empty again."""
    held: Counter[str] = Counter()
    for entry in entries:
        for key, amount in legs(entry):
            held[key] += amount
    return dict(held)


def all_accounts(stored: Iterable[MoneyAccount]) -> dict[str, MoneyAccount]:
    """The usual ones, used or not, and then the club's own."""
    usual = {key: MoneyAccount(key, name) for key, name in USUAL_NAMES.items()}
    return usual | {account.key: account for account in stored}


def overdrawn(change: Mapping[str, Cents], after: Mapping[str, Cents]) -> dict[str, Cents]:
    """How much of this change each account could not pay."""
    short = {key: min(-amount, -after.get(key, 0)) for key, amount in change.items()}
    return {key: amount for key, amount in short.items() if amount > 0}


def checks_waiting(entries: Iterable[Entry]) -> list[Entry]:
    """The checks that have been neither deposited nor sent back."""
    entries = list(entries)
    if balances(entries).get(CHECKS, 0) <= 0:
        return []
    there, bounced = {entry.id for entry in entries}, {entry.reverses for entry in entries}
    return [
        entry
        for entry in entries
        if legs(entry) == ((CHECKS, entry.amount),)
        and entry.deposit not in there
        and entry.id not in bounced
    ]


def lies_in(entry: Entry, entries: Sequence[Entry]) -> str:
    """The account that the money of this payment is in now."""
    for other in entries:
        if other.id == entry.deposit:
            return other.to_account
    is_moved = account_of(entry) == CHECKS and entry not in checks_waiting(entries)
    return BANK if is_moved else account_of(entry)

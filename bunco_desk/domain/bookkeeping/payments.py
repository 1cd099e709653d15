"""A payment is one real passing of money, in or out. Its lines say what each part was for.

A line is a ledger entry. The lines of one payment share a `payment_id` and a `heading`. Lines that
one change records under the same heading and reference become one payment by themselves. Where that
is not enough, as with two orders by one buyer, `together` says which lines belong to each other.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from datetime import date

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.accounts import account_of
from bunco_desk.domain.model.ledger import KINDS, Entry

# The kinds that can share a payment. A fee, a transfer or a count's difference stands alone.
_SHARE_A_PAYMENT = (
    *("payment", "on_account", "lent", "income"),
    *("refund", "expense", "prize_paid", "bounced", "bounced_income"),
)


@dataclass(frozen=True, slots=True)
class Payment:
    """A payment has one date, payer, method, account and reference. Its lines make its total."""

    lines: tuple[Entry, ...]

    @property
    def id(self) -> int:
        return self.lines[0].payment_id or 0

    @property
    def total(self) -> Cents:
        return sum(line.amount for line in self.lines)

    @property
    def way(self) -> int:
        """Return 1 if the money came to the club, -1 if it left, and 0 for a transfer."""
        return KINDS[self.lines[0].kind].way

    @property
    def date(self) -> date:
        return self.lines[0].date

    @property
    def method(self) -> str:
        return self.lines[0].method

    @property
    def account(self) -> str:
        return account_of(self.lines[0])

    @property
    def reference(self) -> str:
        return next((line.reference for line in self.lines if line.reference), "")

    @property
    def payer(self) -> PersonId | None:
        """Return who paid or was paid, if that is someone on the club's list."""
        return None if _names_only_a_party(self.lines[0]) else self.lines[0].paid_by

    @property
    def party(self) -> str:
        """Return the name of a payer or payee who is not on the club's list."""
        return "" if self.payer else self.lines[0].party


def as_payments(entries: Iterable[Entry]) -> list[Payment]:
    """Gather stored movements into their payments, in the order of their first lines."""
    lines: dict[int | None, list[Entry]] = {}
    for entry in entries:
        if entry.is_movement and entry.amount:
            lines.setdefault(entry.payment_id, []).append(entry)
    return [Payment(tuple(own)) for own in lines.values()]


def latest_recorded(lines: Iterable[Entry]) -> list[Entry]:
    """Return those of the lines that were recorded last, by one action.

    Lines that are not stored yet are the latest. Those from an older file count as one action.
    """
    by_action: dict[float, list[Entry]] = {}
    for line in lines:
        action = float("inf") if line.id is None else line.recorded_in or 0
        by_action.setdefault(action, []).append(line)
    return by_action[max(by_action)] if by_action else []


def together(lines: Iterable[Entry], number: int = 1) -> list[Entry]:
    """Mark new lines as one payment, apart from those that the change gives another `number`."""
    return [replace(line, payment=-number) for line in lines]


def with_payer(line: Entry, payer: PersonId | None) -> Entry:
    """Say whose money a line is. A line names a payer only if that is not its own person."""
    if payer != line.person:
        return replace(line, payer=payer)
    had_payers_name = line.payer is not None and line.kind in ("payment", "bounced")
    return replace(line, payer=None, party="" if had_payers_name else line.party)


def heading(line: Entry) -> Hashable:
    """Return what all the lines of a payment say alike: direction, date, method, account, payer."""
    payer = name_key(line.party) if _names_only_a_party(line) else line.paid_by
    return KINDS[line.kind].way, line.date, line.method, account_of(line), payer


def joining_key(line: Entry) -> Hashable | None:
    """Return what the new lines of one change share if they are one payment, or `None`."""
    if line.kind not in _SHARE_A_PAYMENT:
        return None
    if line.payment and line.payment < 0:
        return heading(line), line.payment
    if line.paid_by or line.party:
        return heading(line), line.reference, line.night
    return None


def regrouped(lines: Iterable[Entry]) -> list[Entry]:
    """Split a payment whose lines no longer have one heading, after one was corrected alone."""
    first_ids: dict[Hashable, int | None] = {}
    split = []
    for line in lines:
        first_id = first_ids.setdefault(heading(line), line.id)
        split.append(replace(line, payment=None if first_id == line.id else first_id))
    return split


def _names_only_a_party(line: Entry) -> bool:
    """Return whether the payer is known only by name, though the line may be for a person."""
    is_for_a_guest = line.kind in ("payment", "bounced") and bool(line.party)
    return line.payer is None and (line.person is None or is_for_a_guest)

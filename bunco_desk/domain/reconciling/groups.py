"""A statement's row stands for a group of movements. They are indexed here, to be found fast."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.accounts import legs
from bunco_desk.domain.bookkeeping.movements import BOUNCE_FEE, REFUNDED
from bunco_desk.domain.bookkeeping.payments import Payment, as_payments
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.reconciling.payers import Payers, payer_key
from bunco_desk.domain.reconciling.verdicts import ClubState


@dataclass(frozen=True)
class Group:
    """A group is what one row could stand for: a whole payment, a payer's day or a deposit."""

    day: date
    entries: tuple[Entry, ...]

    @cached_property
    def people(self) -> set[PersonId]:
        return {entry.person for entry in self.entries if entry.person}

    @cached_property
    def payers(self) -> set[PersonId]:
        """Return who paid or was paid, which may be a buyer and none of the `people`."""
        return {payment.payer for payment in as_payments(self.entries) if payment.payer}

    @property
    def party(self) -> str:
        return next((entry.party for entry in self.entries if entry.party), "")

    @property
    def is_bounce(self) -> bool:
        first = self.entries[0]
        return first.kind in ("bounced", "bounced_income") and first.what != REFUNDED

    @property
    def is_transfer(self) -> bool:
        return len(legs(self.entries[0])) > 1

    def amount_in(self, account: str) -> Cents:
        """Return what the group adds to an account."""
        return sum(n for entry in self.entries for key, n in legs(entry) if key == account)


class Movements:
    """This holds every group of the books, oldest first, by account and by amount or payer."""

    def __init__(self, state: ClubState, payers: Payers) -> None:
        self._state = state
        self._index: defaultdict[Hashable, list[Group]] = defaultdict(list)
        self.in_account: list[tuple[Cents, Group]] = []  # the statement's own
        for account, amount, group in sorted(self._groups(), key=lambda found: found[2].day):
            self._index[account, amount].append(group)
            names: set[Hashable] = {*group.payers}
            if group.party:
                names |= {payer_key(group.party), payers.sure(group.party) or ()}
            for name in names:
                self._index[account, "of", name].append(group)
            if not group.people:
                self._index[account, "nobody's", amount].append(group)
            if account == state.account.key:
                self.in_account.append((amount, group))
                if number := written_number(group.entries[0], amount):
                    self._index["check", number].append(group)

    def _groups(self) -> Iterator[tuple[str, Cents, Group]]:
        lines: defaultdict[tuple[str, Hashable], list[Entry]] = defaultdict(list)
        for payment in as_payments(e for e in self._state.entries if e.kind != "opening"):
            for key in self._keys(payment):
                for line in payment.lines:
                    for account, _ in legs(line):
                        lines[account, key].append(line)
        distinct = {(account, tuple(e.id for e in own)): own for (account, _), own in lines.items()}
        for (account, _), own in distinct.items():
            group = Group(own[0].date, tuple(own))
            yield account, group.amount_in(account), group

    def _keys(self, payment: Payment) -> Iterator[Hashable]:
        """Yield a key for each group that the payment is in."""
        first = payment.lines[0]
        yield payment.id
        if first.kind == "transfer":
            yield "deposit", first.deposit or first.id
            return
        name = self._state.people[payment.payer].name if payment.payer else payment.party
        if first.reverses or (first.kind, first.what) == ("fee", BOUNCE_FEE):
            yield "bounce", payer_key(name), payment.date  # some banks take both in one row
        if first.kind != "fee" and name:
            yield payer_key(name), payment.date
            if payment.payer:
                yield payment.payer, payment.date

    def of_amount(self, account: str, amount: Cents, day: date, days: int) -> Sequence[Group]:
        return self._about((account, amount), day, days)

    def of_nobody(self, account: str, amount: Cents, day: date, days: int) -> Sequence[Group]:
        """Return the groups of this amount that are for none of the club's people."""
        return self._about((account, "nobody's", amount), day, days)

    def of_payer(self, account: str, payer: Hashable, day: date, days: int) -> Sequence[Group]:
        """Return a payer's groups of any amount. The payer is an id, or a name's `payer_key`."""
        return self._about((account, "of", payer), day, days)

    def written_checks(self, number: str) -> Sequence[Group]:
        """Return the checks with this number that were written on the statement's account."""
        return self._index.get(("check", number), ())

    def _about(self, key: Hashable, day: date, days: int) -> Sequence[Group]:
        groups = self._index.get(key)
        if not groups:
            return ()
        at = day.toordinal()
        start = bisect_left(groups, at - days, key=lambda group: group.day.toordinal())
        return groups[start : bisect_right(groups, at + days, key=lambda g: g.day.toordinal())]


def written_number(entry: Entry, amount: Cents) -> str:
    """Return the number of a check that the club wrote, or nothing for any other movement."""
    is_written = amount < 0 and entry.method == "check" and not entry.reverses
    return entry.reference.lstrip("#0 ") if is_written else ""


def days_apart(group: Group, day: date) -> int:
    return abs((group.day - day).days)

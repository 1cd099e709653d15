"""What is paid of each of a person's charges. Whatever needs to know asks `settle`."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.model.ledger import KINDS, Entry

_DEBT = {key: kind.debt for key, kind in KINDS.items()}
_PRIZE_KINDS = {"award": -1, "prize_paid": 1}
_REPAID_FIRST = ("bought", "lent")


@dataclass(frozen=True, slots=True)
class Part:
    """So much of a payment, a purchase, a loan or a forgiven debt."""

    entry: Entry
    amount: Cents


@dataclass(frozen=True, slots=True)
class Charge:
    """A pay-in, dues, a lot, a prize handed to her in error, or money that went back to her."""

    entry: Entry
    parts: tuple[Part, ...]
    left: Cents

    @property
    def paid(self) -> Cents:
        return sum(part.amount for part in self.parts if part.entry.kind != "forgiven")


@dataclass(frozen=True, slots=True)
class Settlement:
    """At most one of `unpaid` and `credits` has anything in it."""

    charges: tuple[Charge, ...]  # oldest first
    credits: tuple[Part, ...]

    @property
    def unpaid(self) -> list[Charge]:
        return [charge for charge in self.charges if charge.left]

    @property
    def owed(self) -> Cents:
        return sum(c.left for c in self.charges) - sum(part.amount for part in self.credits)

    def of_night(self, night: int | None, kind: str = "pay_in") -> Charge | None:
        found = (c for c in self.charges if c.entry.kind == kind and c.entry.night == night)
        return next(found, None)


class _Side:
    """An entry, and how much of it is still to be matched."""

    __slots__ = ("entry", "left", "parts")

    def __init__(self, entry: Entry) -> None:
        self.entry, self.left = entry, entry.amount
        self.parts: list[Part] = []

    def take(self, credits: Iterable["_Side"]) -> None:
        for credit in credits:
            if not self.left:
                return
            if amount := min(self.left, credit.left):
                self.left -= amount
                credit.left -= amount
                self.parts.append(Part(credit.entry, amount))


def settle(hers: Iterable[Entry], open_nights: Container[int | None] = ()) -> Settlement:
    """Her payments settle the charge that they name, and then her oldest.

    What bounced, or was paid back to her, comes off them first. On `open_nights` no prize is
    awarded yet, so none can have been overpaid.
    """
    entries = sorted(hers, key=_age)
    owing = [e for e in entries if _DEBT[e.kind] > 0] + overpaid(entries, open_nights)
    debts = [_Side(entry) for entry in sorted(owing, key=_age)]
    credits = [_Side(e) for e in entries if _DEBT[e.kind] < 0]
    by_id = {credit.entry.id: [credit] for credit in credits if credit.entry.id}
    at_door: dict[int | None, list[_Side]] = {}
    naming: dict[int | None, list[_Side]] = {}
    for_item: dict[tuple[int | None, int | None], list[_Side]] = {}
    for credit in credits:
        if credit.entry.item:
            for_item.setdefault((credit.entry.night, credit.entry.item), []).append(credit)
        elif credit.entry.kind in ("payment", "credit_in"):
            at_door.setdefault(credit.entry.night, []).append(credit)
        elif credit.entry.charge:
            naming.setdefault(credit.entry.charge, []).append(credit)
    for debt in debts:
        if debt.entry.reverses:
            debt.take(by_id.get(debt.entry.reverses, ()))
    for debt in debts:
        if debt.entry.kind == "refund" and debt.entry.night:
            debt.take(reversed(at_door.get(debt.entry.night, ())))
    for debt in debts:
        if debt.entry.kind == "pay_in":
            debt.take(at_door.get(debt.entry.night, ()))
        elif debt.entry.kind == "lot":
            debt.take(for_item.get((debt.entry.night, debt.entry.item), ()))
        debt.take(naming.get(debt.entry.id, ()))
    for debt in debts:
        if debt.left and debt.entry.kind in ("refund", "bounced"):
            debt.take(_to_repay(debt, credits))
    free = [credit for credit in reversed(credits) if credit.left]
    for debt in debts:
        while debt.left and free:
            debt.take(free[-1:])
            if not free[-1].left:
                free.pop()
    return Settlement(
        tuple(Charge(debt.entry, tuple(debt.parts), debt.left) for debt in debts),
        tuple(Part(credit.entry, credit.left) for credit in credits if credit.left),
    )


def brought_forward(hers: Sequence[Entry], day: date) -> list[Entry]:
    """Fewer entries that settle a charge of `day` just as these do: the older debts become one."""
    if any(entry.kind == "forgiven" for entry in hers):  # then it matters which credit went where
        return list(hers)
    known = {None, *(entry.id for entry in hers)}
    free = [entry for entry in hers if entry.charge in known]  # the rest may name that charge
    older = [charge for charge in settle(free).charges if charge.entry.date < day]
    gone = {charge.entry.id for charge in older}
    used: Counter[int | None] = Counter()
    for part in (part for charge in older for part in charge.parts):
        used[part.entry.id] += part.amount
    kept = [e for e in hers if _DEBT[e.kind] and e.id not in gone and e.amount > used[e.id]]
    kept = [replace(e, amount=e.amount - used[e.id]) if used[e.id] else e for e in kept]
    kept += (entry for entry in overpaid(hers) if entry.id not in gone)
    left = sum(charge.left for charge in older)
    return kept + [Entry("dues", date.min, left)] * bool(left)


def settle_all(
    entries: Iterable[Entry], open_nights: Container[int | None] = ()
) -> dict[PersonId, Settlement]:
    return {person: settle(hers, open_nights) for person, hers in by_owner(entries).items()}


def by_owner(entries: Iterable[Entry]) -> dict[PersonId, list[Entry]]:
    """The entries that bear on what each person owes."""
    found: dict[PersonId, list[Entry]] = {}
    for entry in entries:
        if entry.person is not None and (_DEBT[entry.kind] or entry.kind in _PRIZE_KINDS):
            found.setdefault(entry.person, []).append(entry)
    return found


def explained(hers: Iterable[Entry], open_nights: Container[int | None] = ()) -> list[Part]:
    """Her balance line by line, oldest first. Plus is owed by her; a prize counts as due to her."""
    signs = (
        (e, _DEBT[e.kind] or _PRIZE_KINDS.get(e.kind, 0) * (e.night not in open_nights))
        for e in hers
    )
    lines = [Part(entry, sign * entry.amount) for entry, sign in signs if sign and entry.amount]
    return sorted(lines, key=lambda line: _age(line.entry))


def _age(entry: Entry) -> tuple[date, float]:
    return entry.date, entry.id or float("inf")


def _to_repay(refund: _Side, credits: list[_Side]) -> list[_Side]:
    """Likeliest first: one of just that amount, what she bought or lent, then her latest."""

    def unlikely(credit: _Side) -> tuple[bool, ...]:
        kind, is_later = credit.entry.kind, credit.entry.date > refund.entry.date
        return kind == "forgiven", is_later, credit.left != refund.left, kind not in _REPAID_FIRST

    return sorted((credit for credit in reversed(credits) if credit.left), key=unlikely)


def overpaid(entries: Sequence[Entry], open_nights: Container[int | None] = ()) -> list[Entry]:
    """For each night that handed her more than she won, the payout most in error."""
    nights: Counter[int | None] = Counter()
    prizes: Counter[tuple[int | None, int | str]] = Counter()
    for entry in entries:
        if entry.kind in _PRIZE_KINDS and entry.night not in open_nights:
            nights[entry.night] += _PRIZE_KINDS[entry.kind] * entry.amount
            prizes[_prize(entry)] += _PRIZE_KINDS[entry.kind] * entry.amount
    found = []
    for night, amount in nights.items():
        if amount > 0:
            payouts = (e for e in entries if e.kind == "prize_paid" and e.night == night)
            found.append(replace(max(payouts, key=lambda e: prizes[_prize(e)]), amount=amount))
    return found


def _prize(entry: Entry) -> tuple[int | None, int | str]:
    return entry.night, entry.prize or entry.what

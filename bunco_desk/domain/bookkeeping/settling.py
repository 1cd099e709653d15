"""`settle` says what is paid of each of a person's charges. Whatever needs to know asks it."""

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
    """A part is so much of a payment, a purchase, a loan or a forgiven debt."""

    entry: Entry
    amount: Cents


@dataclass(frozen=True, slots=True)
class Charge:
    """A charge is a debt, with the parts that settle it and what is left to pay.

    It is a pay-in, dues, a lot, a prize handed over in error, or money that went back to the
    person.
    """

    entry: Entry
    parts: tuple[Part, ...]
    left: Cents

    @property
    def paid(self) -> Cents:
        return sum(part.amount for part in self.parts if part.entry.kind != "forgiven")


@dataclass(frozen=True, slots=True)
class Settlement:
    """A settlement matches one person's credits to their charges.

    At most one of `unpaid` and `credits` has anything in it.
    """

    charges: tuple[Charge, ...]  # oldest first
    credits: tuple[Part, ...]

    @property
    def unpaid(self) -> list[Charge]:
        return [charge for charge in self.charges if charge.left]

    @property
    def owed(self) -> Cents:
        return sum(c.left for c in self.charges) - sum(part.amount for part in self.credits)

    def of_night(self, night: int | None, kind: str = "pay_in") -> Charge | None:
        matches = (c for c in self.charges if c.entry.kind == kind and c.entry.night == night)
        return next(matches, None)


class _Unmatched:
    """This tracks how much of one debt or credit is still to be matched."""

    __slots__ = ("entry", "left", "parts")

    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self.left = entry.amount
        self.parts: list[Part] = []

    def take(self, credits: Iterable["_Unmatched"]) -> None:
        for credit in credits:
            if not self.left:
                return
            if amount := min(self.left, credit.left):
                self.left -= amount
                credit.left -= amount
                self.parts.append(Part(credit.entry, amount))


def settle(hers: Iterable[Entry], open_nights: Container[int | None] = ()) -> Settlement:
    """Match one person's payments to the charges that they name, and then to the oldest.

    `hers` are that person's entries. What bounced, or was paid back, comes off the payments first.
    On `open_nights` no prize is awarded yet, so none can have been overpaid.
    """
    entries = sorted(hers, key=_age)
    owing = [e for e in entries if _DEBT[e.kind] > 0] + overpaid(entries, open_nights)
    debts = [_Unmatched(entry) for entry in sorted(owing, key=_age)]
    credits = [_Unmatched(e) for e in entries if _DEBT[e.kind] < 0]
    _match_named(debts, credits)
    for debt in debts:
        if debt.left and debt.entry.kind in ("refund", "bounced"):
            debt.take(_to_repay(debt, credits))
    _match_oldest_first(debts, credits)
    return Settlement(
        tuple(Charge(debt.entry, tuple(debt.parts), debt.left) for debt in debts),
        tuple(Part(credit.entry, credit.left) for credit in credits if credit.left),
    )


def _match_named(debts: list[_Unmatched], credits: list[_Unmatched]) -> None:
    """Match the debts and credits that belong together: bounces, then refunds, then charges."""
    by_id = {credit.entry.id: [credit] for credit in credits if credit.entry.id}
    by_night: dict[int | None, list[_Unmatched]] = {}
    by_charge: dict[int | None, list[_Unmatched]] = {}
    by_item: dict[tuple[int | None, int | None], list[_Unmatched]] = {}
    for credit in credits:
        if credit.entry.item:
            by_item.setdefault((credit.entry.night, credit.entry.item), []).append(credit)
        elif credit.entry.kind in ("payment", "credit_in"):
            by_night.setdefault(credit.entry.night, []).append(credit)
        elif credit.entry.charge:
            by_charge.setdefault(credit.entry.charge, []).append(credit)
    for debt in debts:
        if debt.entry.reverses:
            debt.take(by_id.get(debt.entry.reverses, ()))
    for debt in debts:
        if debt.entry.kind == "refund" and debt.entry.night:
            debt.take(reversed(by_night.get(debt.entry.night, ())))
    for debt in debts:
        if debt.entry.kind == "pay_in":
            debt.take(by_night.get(debt.entry.night, ()))
        elif debt.entry.kind == "lot":
            debt.take(by_item.get((debt.entry.night, debt.entry.item), ()))
        debt.take(by_charge.get(debt.entry.id, ()))


def _match_oldest_first(debts: list[_Unmatched], credits: list[_Unmatched]) -> None:
    free = [credit for credit in reversed(credits) if credit.left]  # the oldest is last
    for debt in debts:
        while debt.left and free:
            debt.take(free[-1:])
            if not free[-1].left:
                free.pop()


def brought_forward(hers: Sequence[Entry], day: date) -> list[Entry]:
    """Return fewer entries that settle a charge of `day` just as one person's own do.

    The debts from before that day become one, and the credit that they used up is dropped.
    """
    if any(entry.kind == "forgiven" for entry in hers):  # then it matters which credit went where
        return list(hers)
    known_ids = {None, *(entry.id for entry in hers)}
    free = [entry for entry in hers if entry.charge in known_ids]  # the rest may name that charge
    older = [charge for charge in settle(free).charges if charge.entry.date < day]
    older_ids = {charge.entry.id for charge in older}
    used: Counter[int | None] = Counter()
    for part in (part for charge in older for part in charge.parts):
        used[part.entry.id] += part.amount
    kept = [e for e in hers if _DEBT[e.kind] and e.id not in older_ids and e.amount > used[e.id]]
    kept = [replace(e, amount=e.amount - used[e.id]) if used[e.id] else e for e in kept]
    kept += (entry for entry in overpaid(hers) if entry.id not in older_ids)
    left = sum(charge.left for charge in older)
    if left:
        kept.append(Entry("dues", date.min, left))
    return kept


def settle_all(
    entries: Iterable[Entry], open_nights: Container[int | None] = ()
) -> dict[PersonId, Settlement]:
    """Settle each person's entries."""
    return {person: settle(own, open_nights) for person, own in by_owner(entries).items()}


def by_owner(entries: Iterable[Entry]) -> dict[PersonId, list[Entry]]:
    """Return, for each person, the entries that bear on what that person owes."""
    owners: dict[PersonId, list[Entry]] = {}
    for entry in entries:
        if entry.person is not None and (_DEBT[entry.kind] or entry.kind in _PRIZE_KINDS):
            owners.setdefault(entry.person, []).append(entry)
    return owners


def explained(hers: Iterable[Entry], open_nights: Container[int | None] = ()) -> list[Part]:
    """Return one person's balance line by line, oldest first.

    Plus is owed to the club. A prize counts as due to the person, once its night is no longer open.
    """
    lines = []
    for entry in hers:
        sign = _DEBT[entry.kind]
        if entry.kind in _PRIZE_KINDS and entry.night not in open_nights:
            sign = _PRIZE_KINDS[entry.kind]
        if sign and entry.amount:
            lines.append(Part(entry, sign * entry.amount))
    return sorted(lines, key=lambda line: _age(line.entry))


def _age(entry: Entry) -> tuple[date, float]:
    return entry.date, entry.id or float("inf")


def _to_repay(refund: _Unmatched, credits: list[_Unmatched]) -> list[_Unmatched]:
    """Return the credits that a refund may repay, the likeliest first.

    That is one of just its amount, then what the person bought or lent, then the latest. Credits
    dated after the refund come later, and forgiven debts last.
    """

    def unlikely(credit: _Unmatched) -> tuple[bool, ...]:
        kind = credit.entry.kind
        is_later = credit.entry.date > refund.entry.date
        return kind == "forgiven", is_later, credit.left != refund.left, kind not in _REPAID_FIRST

    return sorted((credit for credit in reversed(credits) if credit.left), key=unlikely)


def overpaid(entries: Sequence[Entry], open_nights: Container[int | None] = ()) -> list[Entry]:
    """Return a debt for each night that handed one person more than it awarded.

    Each is the night's payout that is most in error, with the night's whole excess as its amount.
    """
    excess_by_night: Counter[int | None] = Counter()
    excess_by_prize: Counter[tuple[int | None, int | str]] = Counter()
    for entry in entries:
        if entry.kind in _PRIZE_KINDS and entry.night not in open_nights:
            excess_by_night[entry.night] += _PRIZE_KINDS[entry.kind] * entry.amount
            excess_by_prize[_prize(entry)] += _PRIZE_KINDS[entry.kind] * entry.amount
    debts = []
    for night, amount in excess_by_night.items():
        if amount > 0:
            payouts = (e for e in entries if e.kind == "prize_paid" and e.night == night)
            worst = max(payouts, key=lambda payout: excess_by_prize[_prize(payout)])
            debts.append(replace(worst, amount=amount))
    return debts


def _prize(entry: Entry) -> tuple[int | None, int | str]:
    return entry.night, entry.prize or entry.what

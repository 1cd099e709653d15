"""`settle` says what is paid of each of a person's charges. Whatever needs to know asks it."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.model.ledger import BACKING, KINDS, TICKS, Entry

_DEBT = {key: kind.debt for key, kind in KINDS.items()}
_PRIZE_KINDS = {"award": -1, "prize_paid": 1}
_REPAID_FIRST = ("bought", "lent")
_SPARING = ("pay_in", "billed")


@dataclass(frozen=True, slots=True)
class Part:
    """A part is so much of a payment, a purchase, a loan or a forgiven debt."""

    entry: Entry
    amount: Cents
    is_named: bool = field(default=False, compare=False)  # the entry names the charge it settles


@dataclass(frozen=True, slots=True)
class Charge:
    """A charge is a debt, with the parts that settle it and what is left to pay.

    It is a pay-in, dues, a lot, a prize handed over in error, or money that went back to the
    person.
    """

    entry: Entry
    parts: tuple[Part, ...]
    left: Cents
    surplus: tuple[Part, ...] = field(default=(), compare=False)  # of lines that name it
    # What the lines that were written for it come to, less refunds, even those that bounced.
    named: Cents = field(default=0, compare=False)

    @property
    def paid(self) -> Cents:
        """Return what is paid of it, with money or from credit."""
        return sum(part.amount for part in self.parts if part.entry.kind != "forgiven")

    @property
    def payments(self) -> list[Part]:
        """Return the money that was handed over for it, as against credit that was there before.

        That is each line that names it, or that was recorded after it, by whatever path.
        """
        return [
            part
            for part in self.parts
            if part.entry.kind in (*TICKS, "credit_in")
            and (part.is_named or _is_recorded_before(self.entry, part.entry))
        ]

    @property
    def from_credit(self) -> Cents:
        """Return what is paid of it from credit, as against the money in its `payments`."""
        return self.paid - sum(part.amount for part in self.payments)

    @property
    def last_payment(self) -> Entry | None:
        """Return the latest movement that was handed over for it, even above its amount."""
        lines = (part.entry for part in (*self.payments, *self.surplus) if part.entry.is_movement)
        return max(lines, key=lambda line: line.id or float("inf"), default=None)

    @property
    def received(self) -> Cents:
        """Return all that was handed over for it and has not gone back, even above its amount."""
        return sum(part.amount for part in (*self.payments, *self.surplus))


@dataclass(frozen=True, slots=True)
class Settlement:
    """A settlement matches one person's credits to their charges.

    There are both `unpaid` charges and `credits` only where a charge spares a credit.
    """

    charges: tuple[Charge, ...]  # oldest first
    credits: tuple[Part, ...]

    @property
    def unpaid(self) -> list[Charge]:
        return [charge for charge in self.charges if charge.left]

    @property
    def owed(self) -> Cents:
        return sum(c.left for c in self.charges) - sum(part.amount for part in self.credits)

    @property
    def set_offs(self) -> list[tuple[Entry, Part]]:
        """Return the debts, each with its part of a credit, that explain an odd balance.

        That is what other debts took from a credit that is left, and what a purchase or a loan has
        paid of a debt that is left.
        """
        left = {part.entry for part in self.credits}
        return [
            (charge.entry, part)
            for charge in self.charges
            for part in charge.parts
            if not part.is_named
            and (part.entry in left or (charge.left and part.entry.kind in _REPAID_FIRST))
        ]

    def of_night(self, night: int | None, kind: str = "pay_in") -> Charge | None:
        matches = (c for c in self.charges if c.entry.kind == kind and c.entry.night == night)
        return next(matches, None)


class _Unmatched:
    """This tracks how much of one debt or credit is still to be matched."""

    __slots__ = ("entry", "left", "named", "parts", "surplus")

    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self.left = entry.amount
        self.named = 0
        self.surplus: tuple[Part, ...] = ()
        self.parts: list[Part] = []

    def take(self, credits: Iterable["_Unmatched"], is_named: bool = False) -> None:
        for credit in credits:
            if not self.left:
                return
            if amount := min(self.left, credit.left):
                self.left -= amount
                credit.left -= amount
                self.parts.append(Part(credit.entry, amount, is_named))


def settle(hers: Iterable[Entry], open_nights: Container[int | None] = ()) -> Settlement:
    """Match one person's payments to the charges that they name, and then to the oldest.

    `hers` are that person's entries. What bounced, or was paid back, comes off the payments first.
    On `open_nights` no prize is awarded yet, so none can have been overpaid.
    """
    debts, credits = _matched_by_name(hers, open_nights)
    for debt in debts:
        if debt.left and debt.entry.kind in ("refund", "bounced"):
            debt.take(_to_repay(debt, credits))
    _match_oldest_first(debts, credits)
    return _settlement(debts, credits)


def settle_named(entries: Iterable[Entry], open_nights: Container[int | None] = ()) -> Settlement:
    """Match only what names its charge. The credits that are left are what no charge needs."""
    return _settlement(*_matched_by_name(entries, open_nights))


def charge_id(debt: Entry) -> int | None:
    """Return the id by which lines name a debt. A prize owed back keeps that of its payout."""
    return debt.charge if debt.kind == "prize_owed" and debt.charge else debt.id


def backed_line(debt: Entry) -> int | None:
    """Return the id of the line that this debt stands behind, if that line holds no money.

    A line that bounced still pays a guest's charge, and so does credit that was given to it. Its
    payer owes the amount instead: as the bounce, or as the claim that is written just before it.
    """
    if debt.kind == "credit_out" and debt.id:
        return debt.id + 1
    return debt.reverses


def place_of(entry: Entry) -> tuple[object, ...] | None:
    """Return the place that a pay-in or a lot shares with the lines written on its night for it.

    A line that names no charge yet is for the charge in its place, and is stored naming that.
    """
    if entry.item and entry.kind in ("lot", "on_account"):
        return entry.person, entry.night, entry.item
    is_pay_in_refund = entry.kind == "refund" and entry.night is not None
    if is_pay_in_refund or entry.kind in ("pay_in", "payment", "credit_in"):
        return entry.person, entry.night
    return None


def _settlement(debts: list[_Unmatched], credits: list[_Unmatched]) -> Settlement:
    return Settlement(
        tuple(Charge(d.entry, tuple(d.parts), d.left, d.surplus, d.named) for d in debts),
        tuple(Part(credit.entry, credit.left) for credit in credits if credit.left),
    )


def _matched_by_name(
    entries: Iterable[Entry], open_nights: Container[int | None]
) -> tuple[list[_Unmatched], list[_Unmatched]]:
    """Return the debts and the credits, oldest first, with those that belong together matched."""
    entries = sorted(entries, key=_age)
    owing = [e for e in entries if _DEBT[e.kind] > 0] + overpaid(entries, open_nights)
    debts = [_Unmatched(entry) for entry in sorted(owing, key=_age)]
    credits = [_Unmatched(e) for e in entries if _DEBT[e.kind] < 0]
    names = _ChargeNames(owing, entries)
    lines_for: dict[object, list[_Unmatched]] = {}
    for credit in sorted(credits, key=lambda credit: names.rank(credit.entry)):
        if (name := names.named_by(credit.entry)) is not None:
            lines_for.setdefault(name, []).append(credit)

    _match_reversals(debts, credits, lines_for)
    for debt in debts:
        if debt.entry.kind == "refund":
            named = lines_for.get(names.named_by(debt.entry), ())
            debt.take(_to_give_back(debt.entry, named), is_named=True)
    written_for: Counter[int | None] = Counter()
    for entry in entries:
        if entry.charge and entry.kind != "forgiven":
            written_for[entry.charge] -= _DEBT[entry.kind] * entry.amount
    for debt in debts:
        named = lines_for.get(names.of(debt.entry), ())
        debt.take(named, is_named=True)
        debt.named = written_for[debt.entry.id]
        debt.surplus = tuple(
            Part(c.entry, c.left, True) for c in named if c.left and c.entry.kind != "forgiven"
        )
    return debts, credits


class _ChargeNames:
    """This says which of one person's charges each line is for."""

    def __init__(self, debts: Sequence[Entry], entries: Sequence[Entry]) -> None:
        self._ids = {charge_id(debt) for debt in debts} - {None}
        self._by_place = {place_of(d): self.of(d) for d in debts if d.kind in ("pay_in", "lot")}
        backers = {backed_line(debt): debt.id for debt in debts}
        self._taken_back = {backers[e.id]: e for e in entries if e.id and e.id in backers}

    def of(self, debt: Entry) -> object:
        """Return a debt's name: its id or, until it is stored, its place."""
        is_placed = debt.kind in ("pay_in", "lot")
        return charge_id(debt) or (place_of(debt) if is_placed else "unnamed")

    def named_by(self, line: Entry) -> object | None:
        """Return the name of the charge that a line is for, though that charge may be gone.

        If it is gone, a person's own money waits for the next charge in the same place, as when a
        player is checked in again. Someone else's money was for that one charge. A person's own
        line and its bounce cancel out, so what names that bounce is for the line's charge.
        """
        if line.charge in self._taken_back:
            return self.named_by(self._taken_back[line.charge])
        is_bound = line.charge is not None and line.is_anothers_money
        place = place_of(line)
        if is_bound or place is None or line.charge in self._ids:
            return line.charge or None
        return self._by_place.get(place, line.charge or place)

    def rank(self, credit: Entry) -> tuple[bool, ...]:
        """Put first what can go nowhere else, and last what was forgiven."""
        is_waiting = credit.charge is not None and credit.charge not in self._ids
        return credit.kind == "forgiven", not credit.is_anothers_money, is_waiting


def _match_reversals(
    debts: list[_Unmatched],
    credits: list[_Unmatched],
    lines_for: Mapping[object, list[_Unmatched]],
) -> None:
    """Match each bounce and each return to the line that it takes back."""
    credit_by_id = {credit.entry.id: [credit] for credit in credits if credit.entry.id}
    returns = {credit.entry.follows: [credit] for credit in credits if credit.entry.follows}
    for debt in debts:
        if taken_back := backed_line(debt.entry) or debt.entry.follows:
            debt.take(credit_by_id.get(taken_back, ()), is_named=True)
            unneeded = (c for c in lines_for.get(debt.entry.id, ()) if c.entry.follows)
            debt.take(unneeded, is_named=True)
        debt.take(returns.get(debt.entry.id or 0, ()), is_named=True)


def _to_give_back(refund: Entry, named: Iterable[_Unmatched]) -> list[_Unmatched]:
    """Return the lines that a refund gives back: its payee's latest before it, then the others."""

    def unlikely(credit: _Unmatched) -> tuple[bool, bool]:
        return credit.entry.paid_by != refund.paid_by, _is_recorded_before(refund, credit.entry)

    lines = (credit for credit in named if credit.entry.kind != "forgiven")
    latest_first = sorted(lines, key=lambda credit: _age(credit.entry), reverse=True)
    return sorted(latest_first, key=unlikely)


def _match_oldest_first(debts: list[_Unmatched], credits: list[_Unmatched]) -> None:
    free = [credit for credit in credits if credit.left]
    for debt in debts:
        if debt.left and free:
            debt.take(credit for credit in free if not _spares(debt.entry, credit.entry))
            free = [credit for credit in free if credit.left]


def _spares(debt: Entry, credit: Entry) -> bool:
    """Return whether a debt leaves a credit alone, until the secretary says otherwise.

    Wares on a bill take only money that is handed over after them. A past night that is entered
    late spares a credit that came after its day.
    """
    if debt.kind not in _SPARING or debt.uses_any_credit:
        return False
    if debt.kind == "billed":
        return credit.kind in _REPAID_FIRST or not _is_recorded_before(debt, credit)
    return credit.date > debt.date and _is_recorded_before(credit, debt)


def _is_recorded_before(first: Entry, second: Entry) -> bool:
    return first.id is not None and (second.id is None or first.id < second.id)


def plainly_paid(entries: Sequence[Entry]) -> dict[PersonId, Cents]:
    """Return what was paid by each player who has only a pay-in and its payments on one night.

    `settle` could only agree, and a big room asks for everyone at every click.
    """
    pay_ins = {entry.person: entry.id for entry in entries if entry.kind == "pay_in"}
    paid: dict[PersonId | None, Cents] = dict.fromkeys(pay_ins, 0)
    others = set()
    for entry in entries:
        if entry.kind == "payment" and entry.charge in (None, pay_ins.get(entry.person)):
            paid[entry.person] = paid.get(entry.person, 0) + entry.amount
        elif entry.kind != "pay_in":
            others.add(entry.person)
    return {who: amount for who, amount in paid.items() if who is not None and who not in others}


def received_by_player(entries: Iterable[Entry]) -> dict[PersonId, Cents]:
    """Return what one night's own entries show as handed over for each pay-in."""
    return {
        person: charge.received
        for person, own in by_owner(entries).items()
        for charge in settle_named(own).charges
        if charge.entry.kind == "pay_in"
    }


def brought_forward(hers: Sequence[Entry], day: date) -> list[Entry]:
    """Return fewer entries that settle a charge of `day`, or later, as one person's own do.

    Of the debts from before that day only what is unpaid stays, and the credit that they used up
    is dropped.
    """
    known_ids = {None, *(entry.id for entry in hers)}
    for entry in hers:
        is_tied = entry.kind in ("forgiven", *BACKING) or entry.follows
        if is_tied or entry.charge not in known_ids:
            return list(hers)  # it matters which credit went where
    older = [charge for charge in settle(hers).charges if charge.entry.date < day]
    if any(p.entry.date >= day and not p.is_named for charge in older for p in charge.parts):
        return list(hers)  # credit from that day's own night may come before it
    older_ids = {charge.entry.id for charge in older}
    used: Counter[int | None] = Counter()
    for part in (part for charge in older for part in charge.parts):
        used[part.entry.id] += part.amount
    kept = [e for e in hers if _DEBT[e.kind] and e.id not in older_ids and e.amount > used[e.id]]
    kept = [replace(e, amount=e.amount - used[e.id]) if used[e.id] else e for e in kept]
    kept += (entry for entry in overpaid(hers) if entry.id not in older_ids)
    for charge in older:
        if charge.left:
            kind = charge.entry.kind if charge.entry.kind in _SPARING else "dues"
            kept.append(replace(charge.entry, kind=kind, amount=charge.left))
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

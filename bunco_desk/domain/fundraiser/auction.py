"""An auction sells lots. The winner of one owes its price until it is paid."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents, checked_amount
from bunco_desk.domain.basics.names import MAX_NAME, clean_lines, clean_name, clean_text, name_key
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.refunding import Cover, cover_of
from bunco_desk.domain.bookkeeping.settling import Charge, Settlement
from bunco_desk.domain.fundraiser.supporters import giving_again, supporter_named
from bunco_desk.domain.model.event import Lot
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import MAX_COUNT, Night

_LONGEST_DESCRIPTION = 500


@dataclass(frozen=True, slots=True)
class LotLine:
    """A lot's line shows who won it, at what price, and what is left to pay."""

    lot: Lot
    winner: PersonId | None = None
    price: Cents = 0
    left: Cents = 0  # still to pay
    settled_by: tuple[Entry, ...] = ()
    method: str | None = None  # of the latest payment for it; `None` if it has only had credit
    cover: Cover | None = None  # if someone else paid for it, and that bounced
    from_credit: Cents = 0  # what the winner's credit has paid of it

    @property
    def to_pay(self) -> Cents:
        """Return what is still to come in for it, from its winner or from whoever covers it."""
        return self.left + (self.cover.unpaid if self.cover else 0)


def lot_name(lot: Lot) -> str:
    return f"Lot {lot.number}: {lot.title}"[:MAX_NAME].rstrip()


def lot_of(night: Night, key: int) -> Lot:
    for lot in night.event.lots:
        if lot.key == key:
            return lot
    raise Refusal("That lot is no longer in the auction.")


def next_number(night: Night) -> int:
    return max((lot.number for lot in night.event.lots), default=0) + 1


def sales(night: Night) -> dict[int | None, Entry]:
    """Return the entry of each lot that has been sold, by the lot's key."""
    return {entry.item: entry for entry in night.ledger if entry.kind == "lot"}


def payments_for(night: Night, key: int) -> list[Entry]:
    """Return the payments that name this lot, and have not bounced."""
    bounced = {entry.reverses for entry in night.ledger if entry.reverses}
    named = (e for e in night.ledger if (e.kind, e.item) == ("on_account", key))
    return [entry for entry in named if entry.id not in bounced]


def lot_lines(
    night: Night,
    settlements: Mapping[PersonId, Settlement],
    backers: Mapping[int | None, Charge] | None = None,
) -> list[LotLine]:
    """Return a line for each lot, by number. `settlements` are the winners'."""
    charges = {
        charge.entry.item: charge
        for settlement in settlements.values()
        for charge in settlement.charges
        if (charge.entry.kind, charge.entry.night) == ("lot", night.id)
    }
    lines = []
    for lot in sorted(night.event.lots, key=lambda lot: lot.number):
        if charge := charges.get(lot.key):
            parts = tuple(part.entry for part in charge.parts)
            line = LotLine(lot, charge.entry.person, charge.entry.amount, charge.left, parts)
            line = replace(line, from_credit=charge.from_credit)
            payment = charge.last_payment
            method = payment.method if payment else None
            lines.append(replace(line, method=method, cover=cover_of(charge, backers or {})))
        else:
            lines.append(LotLine(lot))
    return lines


def with_lot(night: Night, lot: Lot) -> Night:
    """Change a lot, or add one whose key is 0. A number of 0 takes the next."""
    number = lot.number or next_number(night)
    if not 1 <= number <= MAX_COUNT:
        raise Refusal(f"A lot's number must be from 1 to {MAX_COUNT:,}.")
    for other in night.event.lots:
        if other.number == number and other.key != lot.key:
            raise Refusal(f"Lot {number} is already {other.title}. Give this one another number.")
    donor = supporter_named(night, lot.donor).name if clean_text(lot.donor) else ""
    if donor and (not lot.key or name_key(lot_of(night, lot.key).donor) != name_key(donor)):
        night = giving_again(night, donor)
    new = Lot(
        lot.key or night.next_item,
        number,
        clean_name(lot.title, "A lot's title"),
        clean_lines(lot.about, "A description", _LONGEST_DESCRIPTION),
        donor,
        *map(checked_amount, (lot.value, lot.opening, lot.step)),
    )
    lots = {other_lot.key: other_lot for other_lot in night.event.lots} | {new.key: new}
    ledger = (
        replace(e, what=lot_name(new)) if (e.kind, e.item) == ("lot", new.key) else e
        for e in night.ledger
    )
    return replace(night.with_event(lots=tuple(lots.values())), ledger=tuple(ledger))


def without_lot(night: Night, key: int) -> Night:
    lots = tuple(lot for lot in night.event.lots if lot.key != key)
    return sold(night, key, None, 0).with_event(lots=lots)


def sold(night: Night, key: int, winner: PersonId | None, price: Cents) -> Night:
    """Record who won a lot, and for how much. With no winner it is unsold again."""
    lot = lot_of(night, key)
    before = sales(night).get(key)
    if any(payment.person != winner for payment in payments_for(night, key)):
        raise Refusal(f"Lot {lot.number} has been paid for. Mark it as not paid first.")
    if winner is None:
        return night.without_entries(lambda entry: entry is before)
    if not checked_amount(price):
        raise Refusal("Type the winning bid.")
    if before is None:
        return night.with_entries(Entry("lot", night.date, price, winner, lot_name(lot), item=key))
    ledger = (replace(e, amount=price, person=winner) if e is before else e for e in night.ledger)
    return replace(night, ledger=tuple(ledger))

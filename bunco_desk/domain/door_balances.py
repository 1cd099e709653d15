"""This module works out what each person at the door is charged, has paid and still owes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.settling import (
    Charge,
    Settlement,
    by_owner,
    plainly_paid,
    settle,
)
from bunco_desk.domain.model.ledger import BACKING, Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.room import Room, room_for
from bunco_desk.domain.model.walk_ups import door_price


@dataclass(frozen=True, slots=True)
class Account:
    """An account says where one person stands at the door."""

    charge: Cents
    unpaid: Cents  # of tonight's charge, once any credit is used
    before: Cents  # what else is owed; below zero, the credit that the player came with
    paid: Cents = 0  # of tonight's charge, by payments or from credit
    credit: Cents = 0  # what is left of the credit after tonight
    received: Cents = field(default=0, compare=False)  # handed over for tonight, by any path
    bill: Cents = field(default=0, compare=False)  # of `before`, tonight's lots, wares and the like

    @property
    def spared_credit(self) -> Cents:
        """Return how much of tonight's charge could be paid from credit that came after its day."""
        return min(self.unpaid, self.credit)

    @property
    def from_credit(self) -> Cents:
        """Return how much of tonight's charge was paid from credit, with nothing handed over."""
        return max(0, self.paid - self.received)

    def due(self, night: Night) -> Cents:
        """Return what one click takes: tonight's pay-in, the rest of the bill, any older debt.

        A finished night takes only its own pay-in.
        """
        return self.unpaid + self.beyond_pay_in(night)

    def beyond_pay_in(self, night: Night) -> Cents:
        """Return how much of what one click takes is not for tonight's pay-in."""
        return 0 if night.finished else max(0, self.before)

    def is_for_checkout(self, night: Night) -> bool:
        """Return whether more than a ticket is owed for tonight, and so one click will not do."""
        return bool(self.bill) and not night.finished

    def old_debt(self, night: Night) -> Cents:
        """Return how much of what one click takes is not for tonight at all."""
        return max(0, self.beyond_pay_in(night) - self.bill)


class PlayerBalances:
    """This works out each person's `Account` at one night's door.

    `elsewhere` is what each person owes apart from this night, and `history` the entries behind
    that.
    """

    def __init__(
        self,
        night: Night,
        elsewhere: Mapping[PersonId, Cents],
        history: Mapping[PersonId, Sequence[Entry]] | None = None,
    ) -> None:
        night = _without_withdrawn(night)
        self._night = night
        self._elsewhere = elsewhere
        self._history = history
        self._charges = night.pay_ins
        self._door_price = door_price(night)
        self._plainly_paid = plainly_paid(night.ledger)
        self._on_ledger = {entry.person for entry in night.ledger}
        self._settled: dict[PersonId, Settlement] = {}
        self._tonight: dict[PersonId, list[Entry]] | None = None

    def of(self, person: PersonId) -> Account:
        charge = self._charges.get(person, self._door_price)
        paid_here = self._plainly_paid.get(person) if person in self._on_ledger else 0
        past = self._past(person)
        is_all_paid_here = paid_here == charge and not any(map(_names_a_charge, past))
        if paid_here is not None and (is_all_paid_here or not past):
            paid = min(paid_here, charge)
            before = self._elsewhere.get(person, 0) + paid - paid_here
            return Account(charge, charge - paid, before, paid, max(0, -before), paid_here)
        settlement = self.settlement(person)
        tonight = self._pay_in(settlement)
        before = settlement.owed - tonight.left
        credit_used = tonight.paid - sum(part.amount for part in tonight.payments)
        bill = sum(c.left for c in settlement.unpaid if self._is_on_the_bill(c.entry))
        beyond = max(0, before, bill)  # no credit comes off wares unasked
        came_with, credit = beyond or before - credit_used, beyond - before
        return Account(
            charge, tonight.left, came_with, tonight.paid, credit, tonight.received, bill
        )

    def settled_and_paid(self) -> tuple[Cents, Cents]:
        """Add up what is settled of tonight's pay-ins, and what of that was paid, not forgiven."""
        settled = paid = 0
        for person, charge in self._charges.items():
            paid_here = self._plainly_paid.get(person)
            if paid_here is not None and not self._past(person):  # as `of` would find, but sooner
                settled += min(paid_here, charge)
                paid += min(paid_here, charge)
            elif charge:
                account = self.of(person)
                settled += account.charge - account.unpaid
                paid += account.paid
        return settled, paid

    def _is_on_the_bill(self, debt: Entry) -> bool:
        night = self._night
        is_tonights = night.kind == "fundraiser" and debt.night == night.id
        return is_tonights and debt.kind in ("lot", "billed", *BACKING)

    def charge(self, person: PersonId) -> Charge:
        """Return the person's pay-in for tonight, with whatever settles it."""
        return self._pay_in(self.settlement(person))

    def _pay_in(self, settlement: Settlement) -> Charge:
        tonight = settlement.of_night(self._night.id)
        assert tonight is not None  # `settlement` charges whoever is not checked in
        return tonight

    def settlement(self, person: PersonId) -> Settlement:
        """Settle the person's entries as if the person were checked in tonight."""
        if person not in self._settled:
            self._settled[person] = self._settle(person)
        return self._settled[person]

    def _settle(self, person: PersonId) -> Settlement:
        night = self._night
        tonight = [
            e if e.night == night.id else replace(e, night=night.id)
            for e in self._entries_tonight(person)
        ]
        if person not in self._charges:
            tonight.append(Entry("pay_in", night.date, self._door_price, person, night=night.id))
        return settle([*self._past(person), *tonight], [night.id] if night.is_open else [])

    def method(self, person: PersonId) -> str | None:
        """Return how the latest payment for tonight was made, wherever it was recorded."""
        if not self._past(person) and person in self._plainly_paid:
            lines = [entry for entry in self._entries_tonight(person) if entry.kind == "payment"]
            return lines[-1].method if lines else None
        payment = self.charge(person).last_payment
        return payment.method if payment else None

    def _entries_tonight(self, person: PersonId) -> list[Entry]:
        if self._tonight is None:
            self._tonight = by_owner(self._night.ledger)
        return self._tonight.get(person, [])

    def _past(self, person: PersonId) -> Sequence[Entry]:
        if self._history is not None:
            return self._history.get(person, ())
        owed = self._elsewhere.get(person, 0)
        if not owed:
            return []
        # Its id puts it before every stored entry, so that it is not taken for tonight's payment.
        return [Entry("dues" if owed > 0 else "on_account", date.min, abs(owed), id=-1)]


def _names_a_charge(entry: Entry) -> bool:
    """Return whether this is money from elsewhere that may be for tonight's pay-in."""
    return entry.kind == "on_account" and entry.charge is not None


def _without_withdrawn(night: Night) -> Night:
    """Let a refunded holder who has not come stand as anyone else who may walk in."""
    if not (withdrawn := night.event.withdrawn) or night.cancelled:
        return night
    out = {p.person for p in night.players if p.absent and p.person in withdrawn}
    return night.without_entries(lambda e: e.kind == "pay_in" and e.person in out and not e.amount)


@dataclass(frozen=True, slots=True)
class DoorCount:
    """The door's count sums up who has come and what they have paid."""

    here: int
    expected: int  # on the list, and not checked in
    room: Room
    charged: Cents
    paid: Cents  # toward tonight's charges; paying ahead is not counted
    pot: Cents
    forgiven: Cents = 0  # of `paid`, what no money has paid


def door_count(night: Night, accounts: PlayerBalances | None = None) -> DoorCount:
    accounts = accounts or PlayerBalances(night, {})
    charges = night.pay_ins
    here = night.here
    settled, paid = accounts.settled_and_paid()
    return DoorCount(
        here=len(here),
        expected=len(night.coming) - len(here),
        room=room_for(sum(player.leaves is None for player in here), night.rules),
        charged=sum(charges.values()),
        paid=settled,
        pot=night.pot_size,
        forgiven=settled - paid,
    )

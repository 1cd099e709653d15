"""Who is here, what each is charged, and what she has paid."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date

from bunco_desk.domain.errors import Refusal
from bunco_desk.domain.ledger import Entry, by_person
from bunco_desk.domain.money import Cents, checked_amount
from bunco_desk.domain.night import BLANK, FIGURES, Night, Player
from bunco_desk.domain.people import Person, PersonId
from bunco_desk.domain.reseating import refitted, with_arrival
from bunco_desk.domain.room import Room, room_for


@dataclass(frozen=True, slots=True)
class Account:
    """Where one person stands at the door."""

    charge: Cents
    unpaid: Cents  # of tonight's charge, once any credit of hers is used
    before: Cents  # what else she owes; below zero, the credit that she came with

    def due(self, night: Night) -> Cents:
        """What one step takes from her. A finished night takes only its own pay-in."""
        return self.unpaid + (0 if night.finished else max(0, self.before))


class Accounts:
    """`elsewhere` is what each person owes apart from this night."""

    def __init__(self, night: Night, elsewhere: Mapping[PersonId, Cents]) -> None:
        self._night, self._elsewhere = night, elsewhere
        self._charges, self._payments = night.pay_ins, night.payments
        self._settled = by_person(night.ledger, "on_account")

    def of(self, person: PersonId) -> Account:
        charge = self._charges.get(person, self._night.pot.pay_in)
        before = self._elsewhere.get(person, 0) - self._settled.get(person, 0)
        short = charge - self._payments.get(person, 0)
        return Account(charge, max(0, short + min(0, before)), before + min(0, short))


@dataclass(frozen=True, slots=True)
class DoorCount:
    here: int
    expected: int  # on the list, and not checked in
    room: Room
    charged: Cents
    paid: Cents  # toward tonight's charges; paying ahead is not counted
    pot: Cents


def door_count(night: Night, accounts: Accounts | None = None) -> DoorCount:
    accounts, charges, here = accounts or Accounts(night, {}), night.pay_ins, night.here
    return DoorCount(
        len(here),
        len(night.players) - len(here),
        room_for(sum(player.leaves is None for player in here), night.rules),
        sum(charges.values()),
        sum(charge - accounts.of(person).unpaid for person, charge in charges.items()),
        night.pot_size,
    )


def checked_in(night: Night, person: Person) -> Night:
    """She is charged the pay-in, and is seated from the first round that has not begun."""
    player = night.find_player(person.id)
    if player is not None and not player.absent:
        return night
    if player is None:
        member = next((reply.person for reply in night.replies if reply.sub == person.id), None)
        player = Player(person.id, stands_in_for=member, couple_with=person.couple_with)
        night = night.with_entries(Entry("pay_in", night.date, night.pot.pay_in, person.id))
    night = night.with_player(replace(player, absent=False))
    if not night.rounds:
        return night
    return with_arrival(night, person.id, night.rounds_begun if night.entry == "tables" else 0)


def has_results(night: Night, person: PersonId) -> bool:
    player = night.player(person)
    played = any(person in t.seats for tables in night.rounds[: night.rounds_begun] for t in tables)
    typed = any(player.typed(figure) for figure in FIGURES)
    return played or typed or bool(player.card.strip(BLANK))


def checked_out(night: Night, person: Person) -> Night:
    """She was never here. A ticket stays hers.

    Cash ticked at the door of an unfinished night was the same slip, and goes too. Any other
    payment is a fact, and stays as her credit.
    """
    if has_results(night, person.id):
        raise Refusal(
            f"{person.name} has results tonight, so she stays checked in. "
            "If she has gone home, choose “Left early”."
        )
    night = night.with_prizes(
        replace(prize, winners=tuple(w for w in prize.winners if w != person.id))
        for prize in night.pot.prizes
    )
    if (player := night.player(person.id)).ticket:
        return refitted(night.with_player(replace(player, absent=True)))

    def goes(entry: Entry) -> bool:
        slip = _is_door_tick(entry) and entry.method == "cash" and entry.date == night.date
        return entry.person == person.id and (
            entry.kind == "pay_in" or (slip and not night.finished)
        )

    players = tuple(p for p in night.players if p.person != person.id)
    return refitted(replace(night.without_entries(goes), players=players))


def _is_door_tick(entry: Entry) -> bool:
    return entry.kind in ("payment", "on_account")


def with_charge(night: Night, person: PersonId, amount: Cents) -> Night:
    night.player(person)
    checked_amount(amount)
    ledger = (
        replace(entry, amount=amount)
        if entry.kind == "pay_in" and entry.person == person
        else entry
        for entry in night.ledger
    )
    return replace(night, ledger=tuple(ledger))


def with_payment(night: Night, payment: Entry) -> Night:
    """Until the night is finished, money is dated no later than the night."""
    day = payment.date if night.finished else min(payment.date, night.date)
    return night.with_entries(replace(payment, date=day)) if payment.amount else night


def with_paid(night: Night, payment: Entry) -> Night:
    """Make `payment` what she has paid in all. Less than is recorded corrects a slip."""
    more = checked_amount(payment.amount) - night.payments.get(payment.person or 0, 0)
    if more <= 0:
        hers = [
            e
            for e in night.ledger
            if e.kind in ("payment", "refund") and e.person == payment.person
        ]
        if not more and (
            not hers
            or (hers[-1].method, hers[-1].what) == (payment.method, payment.what)
            or hers[-1].kind == "refund"
        ):
            return night
        night, more = night.without_entries(lambda entry: entry in hers), payment.amount
    return with_payment(night, replace(payment, amount=more))


def paid_up(
    night: Night, person: PersonId, account: Account, today: date, method: str = "cash"
) -> Night:
    """She pays tonight's pay-in, and with it whatever else one step takes."""
    night = with_payment(night, Entry("payment", today, account.unpaid, person, method=method))
    rest = account.due(night) - account.unpaid
    return with_payment(night, Entry("on_account", today, rest, person, method=method))


def unpaid_again(night: Night, person: PersonId) -> Night:
    """Ticking her as paid was a slip."""
    if any(
        entry.person == person and entry.what and _is_door_tick(entry) for entry in night.ledger
    ):
        raise Refusal(
            "Her payment was recorded with its details. Change or refund it from her menu."
        )
    return night.without_entries(
        lambda e: e.person == person and (_is_door_tick(e) or e.kind == "refund")
    )

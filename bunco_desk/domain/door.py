"""Who is here, what each is charged, and what she has paid."""

from dataclasses import dataclass, replace
from datetime import date

from bunco_desk.domain.errors import Refusal
from bunco_desk.domain.ledger import Entry
from bunco_desk.domain.money import Cents, checked_amount
from bunco_desk.domain.night import BLANK, FIGURES, Night, Player
from bunco_desk.domain.people import Person, PersonId
from bunco_desk.domain.reseating import refitted, with_arrival
from bunco_desk.domain.room import Room, room_for


@dataclass(frozen=True, slots=True)
class DoorCount:
    here: int
    room: Room
    charged: Cents
    paid: Cents  # toward tonight's charges; paying ahead is not counted
    pot: Cents


def door_count(night: Night) -> DoorCount:
    charges, payments = night.pay_ins, night.payments
    staying = sum(player.leaves is None for player in night.here)
    return DoorCount(
        len(night.here),
        room_for(staying, night.rules),
        sum(charges.values()),
        sum(min(charge, payments.get(person, 0)) for person, charge in charges.items()),
        night.pot_size,
    )


def checked_in(night: Night, person: Person) -> Night:
    """She is charged the pay-in, and is seated from the first round that has not begun."""
    player = night.find_player(person.id)
    if player is not None and not player.absent:
        return night
    if player is None:
        player = Player(person.id, couple_with=person.couple_with)
        night = night.with_entries(Entry("pay_in", night.date, night.pot.pay_in, person.id))
    night = night.with_player(replace(player, absent=False))
    return with_arrival(night, person.id, night.rounds_begun if night.entry == "tables" else 0)


def has_results(night: Night, person: PersonId) -> bool:
    player = night.player(person)
    played = any(person in t.seats for tables in night.rounds[: night.rounds_begun] for t in tables)
    typed = any(player.typed(figure) for figure in FIGURES)
    return played or typed or bool(player.card.strip(BLANK))


def checked_out(night: Night, person: Person) -> Night:
    """She was never here. Until the night is finished, neither was her payment."""
    if has_results(night, person.id):
        raise Refusal(
            f"{person.name} has results tonight, so she stays checked in. "
            "If she has gone home, choose “Left early”."
        )
    kinds = ("pay_in",) if night.finished else ("pay_in", "payment")
    night = night.without_entries(lambda e: e.kind in kinds and e.person == person.id)
    night = night.with_prizes(
        replace(prize, winners=tuple(w for w in prize.winners if w != person.id))
        for prize in night.pot.prizes
    )
    return refitted(
        replace(night, players=tuple(p for p in night.players if p.person != person.id))
    )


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


def with_paid(night: Night, person: PersonId, amount: Cents, today: date) -> Night:
    """Make `amount` what she has paid in all. Less than is recorded corrects a slip."""
    more = checked_amount(amount) - night.payments.get(person, 0)
    if more < 0:
        night = night.without_entries(lambda e: e.kind == "payment" and e.person == person)
        more = amount
    day = today if night.finished else min(today, night.date)
    return night.with_entries(Entry("payment", day, more, person)) if more else night


def paid_up(night: Night, person: PersonId, today: date) -> Night:
    due = max(night.pay_ins.get(person, 0), night.payments.get(person, 0))
    return with_paid(night, person, due, today)

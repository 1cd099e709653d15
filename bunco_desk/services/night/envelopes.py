"""Filling the envelopes: the cash that it takes, other ways to pay, and keeping a debt back."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bunco_desk.domain.awarding import finishing, payouts
from bunco_desk.domain.awarding.finishing import Envelope
from bunco_desk.domain.awarding.prizes import outcomes
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.bookkeeping.cash import Bills, bills_for
from bunco_desk.domain.model.ledger import METHODS
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.pot import Award
from bunco_desk.services.bookkeeping.accounts import cash_in_box
from bunco_desk.services.bookkeeping.books import standing_at, waiting_for
from bunco_desk.services.club.members import person_of
from bunco_desk.services.editing import revise_night
from bunco_desk.services.night.prizes import pay_differently, unreturned, with_debts_kept
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.journal import Place
from bunco_desk.storage.night_store import load_night


@dataclass(frozen=True, slots=True)
class Payout:
    envelope: Envelope
    method: str
    owes: Cents  # as much of her debt as the envelope could cover, kept back or not
    keeps_back: bool
    is_booked: bool  # handed over, and in the ledger

    @property
    def takes_home(self) -> Cents:
        return self.envelope.amount - self.owes * self.keeps_back


@dataclass(frozen=True, slots=True)
class CashPlan:
    payouts: tuple[Payout, ...]
    at_hand: Cents
    to_hand_out: Cents
    at_finish: Cents  # the part of that which Finish will book
    bills: Bills
    owed_back: Mapping[PersonId, Cents]  # of prizes that were settled on someone else

    @property
    def short(self) -> Cents:
        return max(0, self.to_hand_out - max(0, self.at_hand))


def cash_plan(club: ClubFile, night: Night) -> CashPlan:
    """`night` is as it is saved."""
    with club.reading():
        ready = finishing.with_carries(night, waiting_for(club, night) if night.is_open else [])
        accounts, at_once, found = standing_at(club, night), payouts.pays_at_once(night), []
        for envelope in finishing.envelopes(ready, outcomes(ready)):
            person, player = envelope.person, night.find_player(envelope.person)
            account, is_booked = accounts.of(person), at_once and not envelope.held_back
            kept = payouts.kept_back(night, person)
            owes = kept or min(envelope.amount, account.unpaid + max(0, account.before))
            keeps = bool(kept or (player and player.keep_back and owes and not is_booked))
            found.append(
                Payout(envelope, payouts.method_for(night, person), owes, keeps, is_booked)
            )
        in_cash = [one for one in found if one.method == "cash" and not one.is_booked]
        amounts = [
            min(p.takes_home, p.envelope.held_back) if at_once else p.takes_home for p in in_cash
        ]
        at_finish = sum(max(0, p.takes_home - p.envelope.held_back) for p in in_cash) * (
            not at_once
        )
        owed_back = unreturned(club, night) if night.finished else {}
        return CashPlan(
            tuple(found),
            cash_in_box(club, night),
            sum(amounts),
            at_finish,
            bills_for(amounts),
            {who: n for who, n in owed_back.items() if n},
        )


def pay_envelope_by(club: ClubFile, night_id: int, person: PersonId, method: str) -> Night:
    if method not in METHODS:
        raise Refusal(f"“{method}” is not a way of paying.")
    label = f"Pay {person_of(club, person).name}'s prize by {METHODS[method]}"
    return revise_night(
        club, night_id, label, lambda n: payouts.with_method(n, person, method), acts.HAND_OVER
    )


def record_payout(
    club: ClubFile,
    night_id: int,
    index: int,
    paid_to: Award | None,
    methods: Mapping[PersonId, str],
) -> None:
    """What was really paid for a prize, and how these people's envelopes were paid."""
    prize = load_night(club, night_id).pot.prizes[index]
    with club.change(f"Change how {prize.name} was paid", Place(night_id)):
        for person, method in methods.items():
            if method != payouts.method_for(load_night(club, night_id), person):
                pay_envelope_by(club, night_id, person, method)
        if paid_to != prize.paid_to:
            pay_differently(club, night_id, index, paid_to)


def keep_back(club: ClubFile, night_id: int, person: PersonId, keep: bool = True) -> Night:
    """What she owes comes out of her envelope: a prize and a payment, once it is handed over."""

    def edit(night: Night) -> Night:
        night = night.with_player(replace(night.player(person), keep_back=keep))
        return (
            with_debts_kept(club, night, person)
            if keep
            else payouts.without_kept_back(night, person)
        )

    name = person_of(club, person).name
    label = f"Keep back what {name} owes" if keep else f"Keep nothing back from {name}"
    return revise_night(club, night_id, label, edit, acts.HAND_OVER)

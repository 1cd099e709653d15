"""These services fill the envelopes: the cash needed, other ways to pay, and debts kept back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import TypeAlias

from bunco_desk.domain.awarding import finishing, payouts
from bunco_desk.domain.awarding.finishing import Envelope
from bunco_desk.domain.awarding.prizes import outcomes
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.bookkeeping.accounts import legs
from bunco_desk.domain.bookkeeping.cash import Bills, bills_for
from bunco_desk.domain.door_balances import Account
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

Tick: TypeAlias = Callable[[ClubFile, Night, PersonId, bool], Night]


@dataclass(frozen=True, slots=True)
class Payout:
    """A payout is one winner's envelope, with how it is paid and what is kept back from it."""

    envelope: Envelope
    method: str
    owes: Cents  # as much of the winner's debt as the envelope could cover, kept back or not
    keeps_back: bool
    is_booked: bool  # handed over, and in the ledger
    debt: Cents = 0  # all that the winner still owes

    @property
    def takes_home(self) -> Cents:
        return self.envelope.amount - self.owes if self.keeps_back else self.envelope.amount


@dataclass(frozen=True, slots=True)
class CashPlan:
    """The plan sets the cash that the envelopes still need against what the cash box holds."""

    payouts: tuple[Payout, ...]
    at_hand: Cents
    to_hand_out: Cents
    at_finish: Cents  # the part of that which Finish will book
    bills: Bills
    owed_back: Mapping[PersonId, Cents]  # of prizes that were settled on someone else

    @property
    def short(self) -> Cents:
        return max(0, self.to_hand_out - max(0, self.at_hand))

    @property
    def in_cash(self) -> list[Cents]:
        """Return what each envelope that is paid in cash holds, handed over or not."""
        return [payout.takes_home for payout in self.payouts if payout.method == "cash"]


def cash_plan(club: ClubFile, night: Night) -> CashPlan:
    """Work out the envelopes, and the cash and bills that they take. `night` must be as saved."""
    with club.reading():
        ready = finishing.with_carries(night, waiting_for(club, night) if night.is_open else [])
        accounts = standing_at(club, night)
        at_once = payouts.pays_at_once(night)
        planned = [
            _payout(night, envelope, accounts.of(envelope.person), at_once)
            for envelope in finishing.envelopes(ready, outcomes(ready))
        ]
        in_cash = [p for p in planned if p.method == "cash" and not p.is_booked]
        if at_once:
            amounts = [min(p.takes_home, p.envelope.held_back) for p in in_cash]
            at_finish = 0
        else:
            amounts = [p.takes_home for p in in_cash]
            at_finish = sum(max(0, p.takes_home - p.envelope.held_back) for p in in_cash)
        owed_back = unreturned(club, night) if night.finished else {}
        return CashPlan(
            payouts=tuple(planned),
            at_hand=cash_in_box(club, night),
            to_hand_out=sum(amounts),
            at_finish=at_finish,
            bills=bills_for(amounts),
            owed_back={who: amount for who, amount in owed_back.items() if amount},
        )


def kept_from_envelopes(club: ClubFile, night: Night) -> Cents:
    """Return all that is kept back, or will be at Finish. `night` must be as saved."""
    is_ticked = any(player.keep_back for player in night.players)
    if not is_ticked and not any(map(payouts.is_kept_back, night.ledger)):
        return 0  # as the plan would find, but sooner
    return sum(payout.owes for payout in cash_plan(club, night).payouts if payout.keeps_back)


def _payout(night: Night, envelope: Envelope, account: Account, pays_at_once: bool) -> Payout:
    person = envelope.person
    player = night.find_player(person)
    is_booked = pays_at_once and not envelope.held_back
    kept = payouts.kept_back(night, person)
    debt = account.unpaid + max(0, account.before)
    owes = kept or min(envelope.amount, debt)
    keeps_back = bool(kept or (player and player.keep_back and owes and not is_booked))
    return Payout(envelope, payouts.method_for(night, person), owes, keeps_back, is_booked, debt)


def pay_envelope_by(club: ClubFile, night_id: int, person: PersonId, method: str) -> Night:
    """Set how a winner's envelope is paid, correcting the payout if it is already booked."""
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
    """Record what was really paid for a prize, and how these people's envelopes were paid."""
    prize = load_night(club, night_id).pot.prizes[index]
    with club.change(f"Change how {prize.name} was paid", Place(night_id)):
        for person, method in methods.items():
            if method != payouts.method_for(load_night(club, night_id), person):
                pay_envelope_by(club, night_id, person, method)
        if paid_to != prize.paid_to:
            pay_differently(club, night_id, index, paid_to)


def keep_back(club: ClubFile, night_id: int, person: PersonId, keep: bool = True) -> Night:
    """Keep what a winner owes out of their envelope, or stop doing so.

    Once it is handed over, that is two movements: the whole prize, and a payment.
    """
    name = person_of(club, person).name
    label = f"Keep back what {name} owes" if keep else f"Keep nothing back from {name}"
    return revise_night(
        club, night_id, label, lambda n: with_keep_back(club, n, person, keep), acts.HAND_OVER
    )


def with_keep_back(club: ClubFile, night: Night, person: PersonId, keep: bool) -> Night:
    """Return the night as `keep_back` would save it."""
    night = night.with_player(replace(night.player(person), keep_back=keep))
    if keep:
        return with_debts_kept(club, night, person)
    return payouts.without_kept_back(night, person)


def can_be_put_back(club: ClubFile, night: Night, person: PersonId, tick: Tick) -> bool:
    """Return whether the club would hold as much as now, after a tick came off and went on again.

    It would, unless the person's prizes or debts have changed since the handing over.
    """

    def held(state: Night) -> Cents:
        return sum(amount for entry in state.ledger for _, amount in legs(entry))

    with club.reading():
        return held(tick(club, tick(club, night, person, False), person, True)) == held(night)

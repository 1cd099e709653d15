"""Payouts record which prizes have been handed over. They are changed one at a time."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import TypeAlias

from bunco_desk.domain.awarding.prize_keys import linked
from bunco_desk.domain.awarding.prizes import outcomes
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.accounts import usual_account
from bunco_desk.domain.bookkeeping.payments import latest_recorded
from bunco_desk.domain.model.ledger import TICKS, Entry
from bunco_desk.domain.model.night import Night

ByPrize: TypeAlias = Counter[tuple[int, PersonId]]  # cents, by a prize's key and a person
KEPT_BACK = "Kept back from a prize"


def pays_at_once(night: Night) -> bool:
    """Return whether a tick on an envelope moves money now. Otherwise Finish will."""
    waits = night.reopened and any(prize.held_for for prize in night.pot.prizes)
    return night.finished or waits or any(entry.kind == "prize_paid" for entry in night.ledger)


def in_ledger(night: Night, kind: str) -> ByPrize:
    """Add up the night's entries of one kind, by prize and person."""
    amounts: ByPrize = Counter()
    for entry in linked(night).ledger:
        if entry.kind == kind and entry.person is not None:
            amounts[entry.prize or 0, entry.person] += entry.amount
    return amounts


def awarded(night: Night) -> ByPrize:
    """Return the awards in the ledger or, until the night is finished, as the night stands."""
    if night.finished:
        return in_ledger(night, "award")
    return Counter({(o.prize.key, who): n for o in outcomes(linked(night)) for who, n in o.award})


def still_due(night: Night) -> ByPrize:
    """Return what is awarded and not handed over.

    Too much for one prize counts toward another of the same winner's.
    """
    owing = awarded(night)
    owing.subtract(in_ledger(night, "prize_paid"))
    left_by_person: Counter[PersonId] = Counter()
    for (_, person), amount in owing.items():
        left_by_person[person] += amount
    due: ByPrize = Counter()
    for (key, person), amount in owing.items():
        if (part := min(amount, left_by_person[person])) > 0:
            due[key, person] = part
            left_by_person[person] -= part
    return due


def with_holds(night: Night) -> Night:
    """Note on each prize who is still waiting for it, as an unfinished night does."""
    due = still_due(night)
    night = linked(night)
    return night.with_prizes(
        replace(p, handed_over=True, held_for=tuple(sorted(who for k, who in due if k == p.key)))
        for p in night.pot.prizes
    )


def method_for(night: Night, person: PersonId) -> str:
    """Return how the person's envelope was paid, or is to be."""
    paid = [e.method for e in night.ledger if (e.kind, e.person) == ("prize_paid", person)]
    if paid:
        return paid[-1]
    player = night.find_player(person)
    return player.prize_method if player else "cash"


def with_payouts(night: Night, amounts: Mapping[tuple[int, PersonId], Cents], day: date) -> Night:
    """Add a payout for each of these amounts, by its winner's chosen method."""
    night = linked(night)
    names = {prize.key: prize.name for prize in night.pot.prizes}
    methods = {player.person: player.prize_method for player in night.players}
    payouts = (
        Entry(
            "prize_paid", day, amount, who, names.get(key, ""), methods.get(who, "cash"), prize=key
        )
        for (key, who), amount in amounts.items()
        if amount
    )
    return night.with_entries(*payouts)


def with_paid_out(night: Night, key: int, person: PersonId, amount: Cents) -> Night:
    """Make `amount` all that a person was handed for a prize, correcting the latest payouts.

    Once the person has no payout left, any debt that was kept back from the envelope goes too.
    """
    ledger = list(linked(night).ledger)
    places = [
        place
        for place, entry in enumerate(ledger)
        if (entry.kind, entry.prize, entry.person) == ("prize_paid", key, person)
    ]
    if not places:
        return with_payouts(night, {(key, person): amount}, night.date)
    more = amount - sum(ledger[place].amount for place in places)
    for place in reversed(places):
        payout = ledger[place]
        change = max(more, -payout.amount)
        ledger[place] = replace(payout, amount=payout.amount + change)
        more -= change
    kept = (entry for place, entry in enumerate(ledger) if entry.amount or place not in places)
    night = replace(night, ledger=tuple(kept))
    is_paid = any((e.kind, e.person) == ("prize_paid", person) for e in night.ledger)
    return night if is_paid else without_kept_back(night, person)


def without_last_handover(night: Night, person: PersonId) -> Night:
    """Take back the latest handing over of prizes that are now the person's, and no earlier one.

    Any debt that was kept back from it goes with it.
    """
    night = linked(night)
    awards = awarded(night)
    handover = latest_recorded(
        entry
        for entry in night.ledger
        if (entry.kind, entry.person) == ("prize_paid", person) and awards[entry.prize or 0, person]
    )
    paid = in_ledger(night, "prize_paid")
    handed: Counter[int] = Counter()
    for payout in handover:
        handed[payout.prize or 0] += payout.amount
    for key, amount in handed.items():
        taken_back = min(amount, awards[key, person])
        night = with_paid_out(night, key, person, paid[key, person] - taken_back)
    first_id = min((payout.id for payout in handover if payout.id), default=None)
    if first_id is None:
        return night
    return night.without_entries(
        lambda e: e.person == person and is_kept_back(e) and (e.id or 0) > first_id
    )


def with_method(night: Night, person: PersonId, method: str) -> Night:
    """Set how a person's envelope is paid. If it was already handed over, correct that."""
    current = awarded(night)

    def by_method(entry: Entry) -> Entry:
        if entry.person != person or entry.method == method:
            return entry
        if is_kept_back(entry):
            return replace(entry, method=method, account=usual_account(method, received=False))
        is_for_current_award = entry.kind == "prize_paid" and current[entry.prize or 0, person]
        return replace(entry, method=method, account="") if is_for_current_award else entry

    night = linked(night)
    if player := night.find_player(person):
        night = night.with_player(replace(player, prize_method=method))
    return replace(night, ledger=tuple(map(by_method, night.ledger)))


def is_kept_back(entry: Entry) -> bool:
    """Return whether this is a payment that was taken out of a prize's envelope."""
    return entry.kind in TICKS and entry.prize is not None


def kept_back(night: Night, person: PersonId) -> Cents:
    return sum(e.amount for e in night.ledger if e.person == person and is_kept_back(e))


def with_kept_back(night: Night, person: PersonId, tonight: Cents, before: Cents) -> Night:
    """Pay tonight's pay-in, and then older debts, out of what the person was handed."""
    payouts = [e for e in linked(night).ledger if (e.kind, e.person) == ("prize_paid", person)]
    available = sum(entry.amount for entry in payouts) - kept_back(night, person)
    for kind, owed in (("payment", tonight), ("on_account", before)):
        if (amount := min(available, owed)) > 0:
            available -= amount
            last = payouts[-1]
            account = last.account or usual_account(last.method, received=False)
            payment = Entry(kind, last.date, amount, person, KEPT_BACK, last.method)
            night = night.with_entries(replace(payment, account=account, prize=last.prize))
    return night


def without_kept_back(night: Night, person: PersonId) -> Night:
    return night.without_entries(lambda entry: entry.person == person and is_kept_back(entry))

"""These rules finish a night, and correct a finished one without rewriting money that moved."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from bunco_desk.domain.awarding import payouts
from bunco_desk.domain.awarding.prize_keys import identified, linked
from bunco_desk.domain.awarding.prizes import Outcome, outcomes
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.bookkeeping.books import Carry
from bunco_desk.domain.bookkeeping.settling import by_owner, overpaid
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.pot import Award, Prize


@dataclass(frozen=True, slots=True)
class Envelope:
    """An envelope holds all that one winner takes home."""

    person: PersonId
    prizes: tuple[tuple[Prize, Cents], ...]
    amount: Cents
    held_back: Cents  # not handed over yet


def with_carries(night: Night, waiting: Iterable[Carry]) -> Night:
    """Return an unfinished night with the carries that it would take and leave if finished now.

    A waiting carry goes on top of the club night's first prize of the same name. A reopened night
    keeps those that it took, unless their prize is gone, and takes no others.
    """
    if not night.is_open:
        return night
    night = linked(night)
    takers = night.pot.prizes if night.kind == "club" else ()
    keys = {name_key(prize.name): prize.key for prize in reversed(takers)}
    listed_keys = {prize.key for prize in takers}
    night = night.without_entries(lambda e: e.kind == "carry_in" and e.prize not in listed_keys)
    offered = () if night.reopened else waiting
    for carry in offered:
        if key := keys.get(name_key(carry.prize)) or keys.get(name_key(carry.now_called)):
            taken = Entry("carry_in", night.date, carry.amount, what=carry.prize, prize=key)
            night = night.with_entries(replace(taken, from_night=carry.night))
    left = {entry.prize or 0 for entry in night.ledger if entry.kind == "carry_out"}
    return _with_carries_out(night, outcomes(night), left | listed_keys)


def finished(night: Night, waiting: Iterable[Carry]) -> Night:
    """Award the prizes, and hand over all that are not held back.

    On a reopened night each envelope's own tick has already handed it over. A night that is
    cancelled, or has a prize still open, is refused.
    """
    if night.finished:
        return night
    if night.cancelled:
        raise Refusal("This night was cancelled, so it cannot be finished.")
    is_paid = payouts.pays_at_once(night)
    night = with_carries(night, waiting).without_entries(lambda e: e.kind == "prize_owed")
    results = outcomes(night)
    still_open = [outcome.prize.name for outcome in results if outcome.open]
    if still_open:
        raise Refusal(f"Say who won {listed(still_open)} before finishing the night.")
    night = _with_awards(replace(night, finished=True, reopened=False), results)
    held = {(o.prize.key, who) for o in results for who, _ in o.award if o.prize.holds_back(who)}
    due = {} if is_paid else payouts.still_due(night)
    handed = {payout: amount for payout, amount in due.items() if payout not in held}
    prizes = (replace(prize, handed_over=True, held_for=()) for prize in night.pot.prizes)
    return payouts.with_payouts(night, handed, night.date).with_prizes(prizes)


def reopened(night: Night) -> Night:
    """Withdraw a finished night's awards. Carries stay, as does cash handed over or owed back."""
    if not night.finished:
        return night
    night = payouts.with_holds(night)
    overpayments = (debt for own in by_owner(night.ledger).values() for debt in overpaid(own))
    owed = [
        Entry("prize_owed", e.date, e.amount, e.person, e.what, charge=e.id) for e in overpayments
    ]
    night = night.without_entries(lambda entry: entry.kind == "award").with_entries(*owed)
    return replace(night, finished=False, reopened=True)


def prizes_due(night: Night) -> dict[tuple[str, PersonId], Cents]:
    """Return what a finished night has yet to hand over, by prize name and winner."""
    if not night.finished:
        return {}
    names = {prize.key: prize.name for prize in linked(night).pot.prizes}
    due: Counter[tuple[str, PersonId]] = Counter()
    for (key, person), amount in payouts.still_due(night).items():
        due[names.get(key, ""), person] += amount
    return dict(due)


def envelopes(night: Night, results: Sequence[Outcome]) -> list[Envelope]:
    """Gather each winner's prizes into one envelope."""
    won: dict[PersonId, list[tuple[Prize, Cents]]] = {}
    for outcome in results:
        for person, amount in outcome.award:
            won.setdefault(person, []).append((outcome.prize, amount))
    due = payouts.still_due(night) if payouts.pays_at_once(night) else None

    def held_back(person: PersonId) -> Cents:
        if due is not None:
            return sum(amount for (_, who), amount in due.items() if who == person)
        return sum(amount for prize, amount in won[person] if prize.holds_back(person))

    return [
        Envelope(person, tuple(prizes), sum(amount for _, amount in prizes), held_back(person))
        for person, prizes in won.items()
    ]


def with_envelope(night: Night, person: PersonId, handed: bool, today: date) -> Night:
    """Record that one winner has, or has not, been handed the prizes now awarded to them."""
    if not payouts.pays_at_once(night):
        return _with_hold(night, person, is_held=not handed)
    night = linked(night)
    if handed:
        due = {
            (key, who): amount
            for (key, who), amount in payouts.still_due(night).items()
            if who == person
        }
        night = payouts.with_payouts(night, due, today)
    else:
        night = payouts.without_last_handover(night, person)
    return night if night.finished else payouts.with_holds(night)


def with_prizes_waiting(night: Night, person: PersonId) -> Night:
    """Have Finish hold back whatever money a person has won, or may yet win."""
    if payouts.pays_at_once(night):
        return night
    return night.with_prizes(
        replace(prize, held_for=tuple(sorted({*prize.held_for, person})))
        for prize in night.pot.prizes
    )


def _with_hold(night: Night, person: PersonId, is_held: bool) -> Night:
    """Note on each of the person's prizes whether Finish is to hold it back."""
    prizes = []
    for outcome in outcomes(night):
        prize = outcome.prize
        winners = [who for who, _ in outcome.award]
        held = set(prize.held_for) - {person}
        if person in winners:
            held |= {
                who for who in winners if (is_held if who == person else prize.holds_back(who))
            }
            prize = replace(prize, handed_over=True)
        prizes.append(replace(prize, held_for=tuple(sorted(held))))
    return night.with_prizes(prizes)


def paid_differently(
    night: Night, index: int, paid_to: Award | None, owing: Mapping[PersonId, Cents] | None = None
) -> Night:
    """Record what the room really paid for a prize; `None` is just what the rules say.

    Only the payouts of its current award are replaced. Someone who was handed an earlier award
    keeps that payout, and the part of it that is still `owing` counts toward the new one.
    """
    night = linked(night)
    prize = night.pot.prizes[index]
    award = None if paid_to is None else tuple(sorted(paid_to))
    changed = night.with_prize(index, replace(prize, paid_to=award, stands=False))
    if not payouts.pays_at_once(night):
        return changed
    changed = _reposted(changed, index) if night.finished else changed
    before = dict(outcomes(night)[index].award)
    after = dict(outcomes(changed)[index].award)
    due = payouts.still_due(night)
    paid = payouts.in_ledger(night, "prize_paid")
    for person in {**before, **after}:
        old, new = before.get(person, 0), after.get(person, 0)
        handed = paid[prize.key, person]
        surplus = max(0, handed - old)
        unreturned = surplus if owing is None else min(surplus, owing.get(person, 0))
        amount = min(handed, new) if due[prize.key, person] else handed + new - old - unreturned
        if old != new:
            changed = payouts.with_paid_out(changed, prize.key, person, max(0, amount))
    return changed if night.finished else payouts.with_holds(changed)


def let_stand(before: Night, after: Night) -> Night:
    """Return the corrected night `after` with every prize still awarded as it was `before`.

    Where the rules now give something else, the old award becomes the prize's `paid_to`, so no
    debt, tie or carry changes.
    """
    before = linked(before)
    after = linked(identified(before, after))
    old = {outcome.prize.key: outcome for outcome in outcomes(before)}
    prizes = []
    for outcome in outcomes(after):
        prize = outcome.prize
        was = old.pop(prize.key, None)
        award = was.award if was else ()
        if outcome.due == award and not outcome.undecided:
            if prize.stands or prize.paid_to != award:
                prize = replace(prize, paid_to=None, stands=False)
        elif prize.paid_to != award:
            stands = was is None or was.prize.paid_to is None or was.prize.stands
            prize = replace(prize, paid_to=award, stands=stands)
        prizes.append(prize)
    # A prize that was paid and is no longer on the list stays, taking nothing from the pot.
    prizes += [
        Prize(o.prize.name, "pick", amount=0, paid_to=o.award, key=key)
        for key, o in old.items()
        if o.award
    ]
    return after.with_prizes(prizes)


def settled(night: Night, index: int) -> Night:
    """Move a prize's award to what the rules now say. Cash stays, so differences are owed."""
    night = linked(night)
    night = night.with_prize(index, replace(night.pot.prizes[index], paid_to=None, stands=False))
    return _reposted(night, index) if night.finished else night


def _reposted(night: Night, index: int) -> Night:
    """Write one prize's awards and carry in the ledger afresh."""
    outcome = outcomes(night)[index]
    if outcome.open:
        raise Refusal(f"Say who won {outcome.prize.name} first.")
    night = night.without_entries(lambda e: e.kind == "award" and e.prize == outcome.prize.key)
    return _with_carries_out(_with_awards(night, [outcome]), [outcome], {outcome.prize.key})


def _with_awards(night: Night, results: Sequence[Outcome]) -> Night:
    return night.with_entries(
        *(
            Entry("award", night.date, amount, person, outcome.prize.name, prize=outcome.prize.key)
            for outcome in results
            for person, amount in outcome.award
        )
    )


def _with_carries_out(night: Night, results: Sequence[Outcome], keys: set[int]) -> Night:
    """Carry over the money of each unwon prize, on a club night whose pot says so.

    A carry that is taken back stays as 0, under the name by which a later night knows it.
    """
    carries = night.kind == "club" and night.pot.unwon == "carry"
    left = {o.prize.key: o for o in results if carries and o.unwon and o.amount}
    ledger = []
    for entry in night.ledger:
        if entry.kind == "carry_out" and entry.prize in keys:
            outcome = left.pop(entry.prize or 0, None)
            entry = replace(entry, amount=outcome.amount if outcome else 0)
        ledger.append(entry)
    ledger += (
        Entry("carry_out", night.date, outcome.amount, what=outcome.prize.name, prize=key)
        for key, outcome in left.items()
    )
    return replace(night, ledger=tuple(ledger))

"""Finishing a night, and correcting a finished one without rewriting money that moved."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date

from bunco_desk.domain.books import Carry
from bunco_desk.domain.errors import Refusal
from bunco_desk.domain.ledger import Entry, by_person
from bunco_desk.domain.money import Cents
from bunco_desk.domain.names import name_key
from bunco_desk.domain.night import Night
from bunco_desk.domain.people import PersonId
from bunco_desk.domain.pot import Award, Prize
from bunco_desk.domain.prizes import Outcome, outcomes
from bunco_desk.domain.words import listed

_POSTED = ("award", "carry_in", "carry_out")


@dataclass(frozen=True, slots=True)
class Envelope:
    """All that one winner takes home."""

    person: PersonId
    prizes: tuple[tuple[Prize, Cents], ...]
    amount: Cents
    held_back: Cents  # not handed over yet


def with_carries(night: Night, waiting: Iterable[Carry]) -> Night:
    """An unfinished night with the carries that it would take and leave if finished now."""
    if night.finished or night.kind != "club":
        return night
    names = {name_key(prize.name) for prize in night.pot.prizes}
    taken = night.with_entries(
        *(
            Entry("carry_in", night.date, carry.amount, what=carry.prize, from_night=carry.night)
            for carry in waiting
            if name_key(carry.prize) in names
        )
    )
    return taken.with_entries(*_carries_out(taken, outcomes(taken)))


def finished(night: Night, waiting: Iterable[Carry]) -> Night:
    """Award the prizes, and hand over all that are not held back."""
    if night.finished:
        return night
    night = with_carries(night, waiting)
    results = outcomes(night)
    still_open = [outcome.prize.name for outcome in results if outcome.open]
    if still_open:
        raise Refusal(f"Say who won {listed(still_open)} before finishing the night.")
    night = _with_awards(replace(night, finished=True), results)
    held = {(o.prize.name, who) for o in results for who, _ in o.award if o.prize.holds_back(who)}
    handed = [
        Entry("prize_paid", night.date, amount, person, prize)
        for (prize, person), amount in prizes_due(night).items()
        if (prize, person) not in held
    ]
    prizes = (replace(prize, handed_over=True, held_for=()) for prize in night.pot.prizes)
    return night.with_entries(*handed).with_prizes(prizes)


def reopened(night: Night) -> Night:
    """Awards and carries are withdrawn. Cash that was handed over stays on the books."""
    due = prizes_due(night)
    prizes = (
        replace(prize, held_for=tuple(sorted(who for name, who in due if name == prize.name)))
        for prize in night.pot.prizes
    )
    night = night.with_prizes(prizes).without_entries(lambda entry: entry.kind in _POSTED)
    return replace(night, finished=False)


def prizes_due(night: Night) -> dict[tuple[str, PersonId], Cents]:
    """What each winner has yet to be handed, by prize."""
    owing: Counter[tuple[str, PersonId]] = Counter()
    for entry in night.ledger:
        if entry.kind in ("award", "prize_paid") and entry.person is not None:
            owing[entry.what, entry.person] += entry.amount * (1 if entry.kind == "award" else -1)
    # Too much for one prize counts toward another of hers.
    room = Counter(by_person(night.ledger, "award"))
    room.subtract(by_person(night.ledger, "prize_paid"))
    due = {}
    for (prize, person), amount in owing.items():
        if (part := min(amount, room[person])) > 0:
            due[prize, person] = part
            room[person] -= part
    return due


def envelopes(night: Night, results: Sequence[Outcome]) -> list[Envelope]:
    won: dict[PersonId, list[tuple[Prize, Cents]]] = {}
    for outcome in results:
        for person, amount in outcome.award:
            won.setdefault(person, []).append((outcome.prize, amount))
    due = prizes_due(night)

    def held_back(person: PersonId) -> Cents:
        if night.finished:
            return sum(amount for (_, who), amount in due.items() if who == person)
        return sum(amount for prize, amount in won[person] if prize.holds_back(person))

    return [
        Envelope(person, tuple(prizes), sum(amount for _, amount in prizes), held_back(person))
        for person, prizes in won.items()
    ]


def with_envelope(night: Night, person: PersonId, handed: bool, today: date) -> Night:
    """Record that one winner has, or has not, been handed her prizes."""
    if night.finished and handed:
        due = prizes_due(night).items()
        return night.with_entries(
            *(Entry("prize_paid", today, n, who, prize) for (prize, who), n in due if who == person)
        )
    if night.finished:
        return night.without_entries(lambda e: e.kind == "prize_paid" and e.person == person)
    prizes = []
    for outcome in outcomes(night):
        prize, winners = outcome.prize, [who for who, _ in outcome.award]
        if person in winners:
            held = (w for w in winners if (not handed if w == person else prize.holds_back(w)))
            prize = replace(prize, handed_over=True, held_for=tuple(sorted(held)))
        prizes.append(prize)
    return night.with_prizes(prizes)


def paid_differently(night: Night, index: int, paid_to: Award | None) -> Night:
    """Record what the room really paid for a prize; `None` is just what the rules say."""
    prize = night.pot.prizes[index]
    award = None if paid_to is None else tuple(sorted(paid_to))
    changed = night.with_prize(index, replace(prize, paid_to=award, stands=False))
    if not night.finished:
        return changed
    waiting = {who for name, who in prizes_due(night) if name == prize.name}
    changed = _reposted(changed, index)
    changed = changed.without_entries(lambda e: e.kind == "prize_paid" and e.what == prize.name)
    return changed.with_entries(
        *(
            replace(entry, kind="prize_paid", id=None)
            for entry in changed.ledger
            if entry.kind == "award" and entry.what == prize.name
            if entry.amount and entry.person not in waiting
        )
    )


def let_stand(before: Night, after: Night) -> Night:
    """A corrected night in which every prize is still awarded as it was."""
    old = outcomes(before)
    prizes = []
    for outcome in outcomes(after):
        prize = outcome.prize
        was = next((o for o in old if name_key(o.prize.name) == name_key(prize.name)), None)
        if was is not None:
            old.remove(was)
            prize = replace(prize, name=was.prize.name)  # as the ledger spells it
        award = was.award if was else ()
        if outcome.due == award and not outcome.undecided:
            if prize.stands or prize.paid_to != award:
                prize = replace(prize, paid_to=None, stands=False)
        elif prize.paid_to != award:
            stands = was is None or was.prize.paid_to is None or was.prize.stands
            prize = replace(prize, paid_to=award, stands=stands)
        prizes.append(prize)
    # A prize that was paid and is no longer on the list stays, taking nothing from the pot.
    prizes += [Prize(o.prize.name, "pick", amount=0, paid_to=o.award) for o in old if o.award]
    return after.with_prizes(prizes)


def settled(night: Night, index: int) -> Night:
    """Move a prize's award to what the rules now say. Cash stays, so differences are owed."""
    prize = replace(night.pot.prizes[index], paid_to=None, stands=False)
    night = night.with_prize(index, prize)
    return _reposted(night, index) if night.finished else night


def _reposted(night: Night, index: int) -> Night:
    results = outcomes(night)
    name = results[index].prize.name
    if results[index].open:
        raise Refusal(f"Say who won {name} first.")
    night = night.without_entries(lambda e: e.kind in ("award", "carry_out") and e.what == name)
    same = [outcome for outcome in results if outcome.prize.name == name]
    return _with_awards(night, same).with_entries(*_carries_out(night, same))


def _with_awards(night: Night, results: Sequence[Outcome]) -> Night:
    return night.with_entries(
        *(
            Entry("award", night.date, amount, person, outcome.prize.name)
            for outcome in results
            for person, amount in outcome.award
        )
    )


def _carries_out(night: Night, results: Sequence[Outcome]) -> list[Entry]:
    if night.kind != "club" or night.pot.unwon != "carry":
        return []
    return [
        Entry("carry_out", night.date, outcome.amount, what=outcome.prize.name)
        for outcome in results
        if outcome.unwon and outcome.amount
    ]

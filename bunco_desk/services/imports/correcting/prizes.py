"""An import lets paid prizes stand, and hands over only what the club has never paid out."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from bunco_desk.domain.awarding import finishing
from bunco_desk.domain.awarding.payouts import awarded, still_due, with_payouts
from bunco_desk.domain.awarding.prize_keys import identified
from bunco_desk.domain.awarding.prizes import outcomes
from bunco_desk.domain.basics.money import Cents, plain_amount
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.model.ledger import Entry, by_person, total
from bunco_desk.domain.model.night import Night
from bunco_desk.services.imports.correcting.notes import Notes


def with_prizes_standing(night: Night, old: Night, file: Night, notes: Notes) -> Night:
    """Let the finished `old` night's prizes stand, and warn where the file differs."""
    stated = {n: p.paid_to for n, p in enumerate(file.pot.prizes) if p.paid_to is not None}
    kept = (replace(prize, handed_over=True, held_for=()) for prize in night.pot.prizes)
    night = finishing.let_stand(old, night.with_prizes(kept))
    for index, outcome in enumerate(outcomes(night)):
        name = outcome.prize.name
        if index in stated and stated[index] != outcome.award:
            notes.warnings.append(f"{name} stands as it was paid, not as paid_to says.")
        elif outcome.prize.stands and index not in stated:
            notes.warnings.append(f"{name} would change, and stands as it was paid.")
    if file.kind != old.kind and total(old.ledger, "carry_in", "carry_out"):
        notes.warnings.append("The night's carries stand as they were when it was finished.")
    return night


def handed_over_as_said(night: Night, file: Night, earlier: Iterable[Entry], notes: Notes) -> Night:
    """Pay out what is due to those whom the file has as winners, unless it holds their prize back.

    `earlier` has every version of the night's entries. A winner who was ever handed something gets
    only what the file has beyond that, so that no payout is repeated.
    """
    due, won = still_due(night), awarded(night)
    carries = (entry for entry in night.ledger if entry.kind == "carry_in")
    handed: Counter[tuple[int, PersonId]] = Counter()
    held = set()
    for outcome in outcomes(identified(night, file).with_entries(*carries)):
        for person, amount in outcome.award:
            if outcome.prize.holds_back(person):
                held.add((outcome.prize.key, person))
            else:
                handed[outcome.prize.key, person] += amount
    if any(won[payout] and payout not in due for payout in held):
        notes.warnings.append(
            "A prize that the file holds back was already handed over, and that stands."
        )

    beyond = {person: -amount for person, amount in _ever_handed(earlier).items()}
    for (_, person), amount in handed.items():
        if person in beyond:
            beyond[person] += amount
    payouts = {}
    for (key, person), amount in due.items():
        if (key, person) in handed:
            payouts[key, person] = max(0, min(amount, beyond.get(person, amount)))
            if person in beyond:
                beyond[person] -= payouts[key, person]

    names = {prize.key: prize.name for prize in night.pot.prizes}

    def in_words(amounts: Counter[tuple[int, PersonId]]) -> list[str]:
        return [
            f"{notes.names[person]}'s {names.get(key, 'prize')} of {plain_amount(amount)}"
            for (key, person), amount in amounts.items()
        ]

    notes.change("Handed over", in_words(+Counter(payouts)))
    left = Counter({payout: n for payout, n in due.items() if payout not in held}) - Counter(
        payouts
    )
    notes.warn(
        "The file does not show that these were paid since, so they stay due", in_words(left)
    )
    return with_payouts(night, payouts, file.date)


def _ever_handed(versions: Iterable[Entry]) -> dict[PersonId, Cents]:
    """Add up each winner's payouts, void ones too, each at the most that it ever was."""
    largest = {entry.id: entry for entry in sorted(versions, key=lambda entry: entry.amount)}
    return by_person(largest.values(), "prize_paid")

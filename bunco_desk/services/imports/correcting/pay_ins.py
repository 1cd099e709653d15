"""A correction takes the file's pay-ins, and records only the payments that the club never had."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bunco_desk.domain.basics.money import Cents, plain_amount
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.books import open_nights
from bunco_desk.domain.bookkeeping.settling import received_by_player, settle
from bunco_desk.domain.model.ledger import KINDS, Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.services.bookkeeping.books import settlement_of, standing_at
from bunco_desk.services.imports.correcting.notes import Notes
from bunco_desk.services.imports.correcting.past import NightPast
from bunco_desk.services.imports.correcting.players import on_the_clubs_terms
from bunco_desk.services.imports.correcting.tickets import MergedTickets
from bunco_desk.services.imports.night_export import paid_for_file
from bunco_desk.storage.headings import load_headings
from bunco_desk.storage.ledger_rows import read_entries
from bunco_desk.storage.schema import ledger


def with_pay_ins(
    night: Night, file: Night, tickets: MergedTickets, past: NightPast, notes: Notes
) -> Night:
    """Charge each of the night's players. A pay-in that changes keeps its entry."""
    before = past.night.pay_ins
    prices = dict(_prices(night, file, tickets, past, notes))
    notes.change(
        "Pay-ins changed",
        (
            f"{notes.names[person]}'s from {plain_amount(before[person])} to {plain_amount(price)}"
            for person, price in prices.items()
            if before.get(person, price) != price
        ),
    )
    # Nothing that a buyer paid for a withdrawn ticket is for its holder's next one.
    charged_anew = tickets.added & past.night.event.withdrawn.keys()
    entries = []
    for entry in night.ledger:
        if entry.kind != "pay_in":
            entries.append(entry)
        elif entry.person in prices and entry.person not in charged_anew:
            entries.append(replace(entry, amount=prices.pop(entry.person)))
    entries += (
        Entry("pay_in", night.date, price, person, uses_any_credit=person in past.pay_ins)
        for person, price in prices.items()
    )
    return replace(night, ledger=tuple(entries))


def _prices(
    night: Night, file: Night, tickets: MergedTickets, past: NightPast, notes: Notes
) -> Iterator[tuple[PersonId, Cents]]:
    """Yield each player's pay-in: the file's, unless that undoes a refund or a ticket's fate."""
    in_club, in_file = past.night.pay_ins, file.pay_ins
    on_clubs_terms, withdrawn = on_the_clubs_terms(tickets), tickets.event.withdrawn
    for player in night.players:
        person = player.person
        price = in_club.get(person, 0)
        if player.absent and person in withdrawn and person in on_clubs_terms:
            price = 0
        wanted = in_file.get(person, price)
        is_raised = wanted > price and person not in tickets.added
        if person not in on_clubs_terms and not (is_raised and _had_a_refund(person, past)):
            price = wanted
        elif wanted != price and person not in tickets.lost:
            why = "its ticket" if person in on_clubs_terms else "a refund"
            notes.warnings.append(
                f"{notes.names[person]}'s pay-in stays {plain_amount(price)}, because of {why}. "
                f"The file has {plain_amount(wanted)}."
            )
        yield person, price


def _had_a_refund(person: PersonId, past: NightPast) -> bool:
    """Return whether money that was paid for the player's pay-in has gone back to anyone."""
    charge_ids = {version.id for version in past.pay_ins.get(person, ())}
    if not charge_ids:
        return False
    naming = read_entries(past.club.connection, ledger.c.charge.in_(charge_ids))
    line_ids = {line.id for line in naming}
    return any(line.kind == "refund" for line in naming) or any(
        (part.entry.follows or part.entry.id) in line_ids
        for payer in {line.paid_by or 0 for line in naming}
        for debt in settlement_of(past.club, payer).charges
        if debt.entry.kind == "refund"
        for part in debt.parts
    )


def with_payments(
    night: Night, file: Night, tickets: MergedTickets, past: NightPast, notes: Notes
) -> Night:
    """Record in cash what the file has beyond all that was ever paid. Nothing is taken back."""
    paid_now, paid_in_file = paid_for_file(past.club, past.night), received_by_player(file.ledger)
    prices, on_clubs_terms = night.pay_ins, on_the_clubs_terms(tickets)
    payments, repeated = [], []
    for person, paid in paid_in_file.items():
        if person in tickets.lost or person not in prices:
            continue
        if person in on_clubs_terms:
            paid = min(paid, prices[person])
        if paid > paid_now.get(person, 0):
            price = max(prices[person], file.pay_ins[person])
            had = _most_paid(person, price, past)
            if paid > had:
                payments.append(Entry("payment", file.date, paid - had, person))
            if (gone := min(paid, had) - paid_now.get(person, 0)) > 0:
                repeated.append(f"{notes.names[person]}'s {plain_amount(gone)}")

    notes.change(
        "Payments recorded",
        (f"{notes.names[line.person or 0]}'s {plain_amount(line.amount)}" for line in payments),
    )
    notes.warn("The club has had these payments before, and they were not recorded again", repeated)
    accounts = standing_at(past.club, past.night)
    for person, paid in paid_now.items():
        received = min(paid, accounts.of(person).received)
        is_spoken_for = person in on_clubs_terms and person not in paid_in_file
        if received > paid_in_file.get(person, 0) and not is_spoken_for:
            name = notes.names[person]
            notes.warnings.append(f"{name}'s payment of {plain_amount(received)} stands.")
    return night.with_entries(*payments)


def _most_paid(person: PersonId, price: Cents, past: NightPast) -> Cents:
    """Return the most that an export could ever have called paid of a pay-in of this price.

    That includes money that has since bounced, gone back, been voided or paid something else.
    """
    night = past.night
    versions = past.pay_ins.get(person)
    entries = read_entries(past.club.connection, ledger.c.person_id == person)
    if versions is None:  # the player is new to the night, so no credit has ever paid for it
        versions = [Entry("pay_in", night.date, price, person, night=night.id)]
        entries = tuple(entry for entry in entries if entry.night == night.id)
    was_charged_anew = len({version.id for version in versions}) > 1 or person not in night.pay_ins
    takes_any = was_charged_anew or any(version.uses_any_credit for version in versions)
    pay_in = replace(versions[-1], amount=price, uses_any_credit=takes_any)
    first = min(versions, key=lambda version: version.id or 0)

    largest: dict[int, Entry] = {}
    for entry in sorted((*entries, *_voided_credit(versions, first, past)), key=lambda e: e.amount):
        if (entry.kind, entry.night) != ("pay_in", night.id):
            largest[entry.id or 0] = entry
    # What is paid can only have fallen when a later debt was written, so look just before each.
    ends = [id_ for id_, e in largest.items() if id_ > (first.id or 0) and KINDS[e.kind].debt > 0]
    undecided = open_nights(load_headings(past.club))
    most = 0
    for end in (*ends, max(largest, default=0) + 1):
        by_then = (entry for id_, entry in largest.items() if id_ < end)
        if charge := settle([pay_in, *by_then], undecided).of_night(night.id):
            most = max(most, charge.paid, charge.received)
    return most


def _voided_credit(versions: Sequence[Entry], first: Entry, past: NightPast) -> Iterator[Entry]:
    """Yield the voids that were for this pay-in, or were credit while it stood."""
    charge_ids = {version.id for version in versions} - {None}
    for void in past.voids:
        if void.person == first.person and KINDS[void.kind].debt < 0 and void.void:
            is_for_it = void.charge in charge_ids or void.night == past.night.id
            was_credit = first.id is not None and not void.charge
            if is_for_it or (was_credit and void.void >= past.recorded_on(first)):
                yield void

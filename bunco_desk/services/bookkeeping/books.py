"""These services answer questions about the club's money, and change nothing."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date

from sqlalchemy import select

from bunco_desk.domain.awarding.finishing import prizes_due
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.attribution import Attribution
from bunco_desk.domain.bookkeeping.books import Books, Carry, books, carries, open_nights
from bunco_desk.domain.bookkeeping.refunding import backing
from bunco_desk.domain.bookkeeping.settling import (
    Charge,
    Part,
    Settlement,
    brought_forward,
    by_owner,
    explained,
    settle,
    settle_all,
)
from bunco_desk.domain.door_balances import PlayerBalances
from bunco_desk.domain.model.ledger import BACKING, KINDS, Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.seasons import Season
from bunco_desk.domain.reporting.reports import night_figures
from bunco_desk.domain.reporting.treasurer import Report, report_of_night, season_report
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.headings import load_headings
from bunco_desk.storage.ledger_rows import (
    latest_movements,
    overpaid_winners,
    read_entries,
    summed_entries,
    unsettled_entries,
)
from bunco_desk.storage.ledger_store import remembered_apart, remembered_balances
from bunco_desk.storage.night_store import load_night
from bunco_desk.storage.schema import ledger

_CARRY_KINDS = [key for key, kind in KINDS.items() if "carried" in (kind.debit, kind.credit)]


def all_entries(club: ClubFile) -> tuple[Entry, ...]:
    """Return the whole ledger, without the voids."""
    with club.reading() as connection:
        return read_entries(connection)


def first_day(club: ClubFile) -> date:
    """Return the date for an opening balance: the club's earliest, or with no past 1 January."""
    days = [entry.date for entry in all_entries(club)]
    days += (night.date for night in load_headings(club).values())
    return min(days) if days and min(days) < date.today() else date.today().replace(month=1, day=1)


def club_books(club: ClubFile) -> Books:
    """Return what the club holds, and whose it is."""
    with club.reading() as connection:
        return books(summed_entries(connection), load_headings(club))


def recent_movements(club: ClubFile, most: int) -> list[Entry]:
    """Return the movements that were recorded last, `most` at most, oldest first."""
    with club.reading() as connection:
        return latest_movements(connection, most)


def books_of(club: ClubFile, person: PersonId) -> Books:
    """Return the books of one person's entries alone: what is owed, and what prizes are due."""
    with club.reading() as connection:
        return books(read_entries(connection, ledger.c.person_id == person), load_headings(club))


def balance_of(club: ClubFile, person: PersonId) -> Cents:
    """Return what a person owes, less any prize waiting. Below zero, the club owes it."""
    own = books_of(club, person)
    return own.owed.get(person, 0) - own.prizes_due


def owed_elsewhere(club: ClubFile, night: Night) -> Mapping[PersonId, Cents]:
    """Return what each person owes apart from this night. It is cached for the door's clicks."""
    with club.reading():
        known = remembered_balances(club)
        if night.id not in known:
            known[night.id] = Counter(
                {person: settle(entries).owed for person, entries in _history(club, night).items()}
            )
        return known[night.id]


def _history(club: ClubFile, night: Night) -> Mapping[PersonId, Sequence[Entry]]:
    """Return each person's entries apart from this night, cut down to what bears on it."""
    with club.reading() as connection:
        known = remembered_apart(club, "histories")
        # Credit that was written on the night before its day may pay old debts ahead of any other.
        credits = (e for e in night.ledger if e.kind != "payment" and KINDS[e.kind].debt < 0)
        day = min([night.date, *(entry.date for entry in credits)])
        if night.id not in known or known[night.id][0] > day:
            undecided = open_nights(load_headings(club))
            entries = unsettled_entries(connection, night.id)
            owners = by_owner(e for e in entries if KINDS[e.kind].debt or e.night not in undecided)
            known[night.id] = (
                day,
                {person: brought_forward(own, day) for person, own in owners.items()},
            )
        history: Mapping[PersonId, Sequence[Entry]] = known[night.id][1]
        return history


def standing_at(club: ClubFile, night: Night) -> PlayerBalances:
    """Return where each person stands at this night's door."""
    with club.reading():
        return PlayerBalances(night, owed_elsewhere(club, night), _history(club, night))


def paid_of_pay_ins(club: ClubFile, night: Night) -> dict[PersonId, Cents]:
    """Return what is paid of each pay-in, whether at the door, from credit or later."""
    accounts = standing_at(club, night)
    return {person: accounts.of(person).paid for person in night.pay_ins}


def unpaid_at(club: ClubFile, night: Night) -> Cents:
    """Return what is still unpaid of a night's pay-ins and lots, or has bounced."""
    return sum(charge.left for charge in owed_for(club, night))


def owed_for(club: ClubFile, night: Night) -> list[Charge]:
    """Return a night's pay-ins and lots, and the bounces that a payer owes in their place."""
    with club.reading() as connection:
        c = ledger.c
        on_the_night = select(c.person_id).where((c.night_id == night.id) | c.kind.in_(BACKING))
        entries = read_entries(connection, c.person_id.in_(on_the_night))
        return Attribution(settle_all(entries, open_nights(load_headings(club)))).owed_for(night.id)


def bounces_owed(club: ClubFile) -> dict[int | None, Charge]:
    """Return, by the id of each line that bounced or is credit given, its payer's debt for it."""
    with club.reading() as connection:
        payers = select(ledger.c.person_id).where(ledger.c.kind.in_(BACKING))
        entries = read_entries(connection, ledger.c.person_id.in_(payers))
        settled = settle_all(entries, open_nights(load_headings(club))).values()
        return backing(charge for settlement in settled for charge in settlement.charges)


def settlement_of(club: ClubFile, person: PersonId) -> Settlement:
    """Return what is paid of each of one person's charges, and what credit is left."""
    with club.reading() as connection:
        entries = read_entries(connection, ledger.c.person_id == person)
        return settle(entries, open_nights(load_headings(club)))


def settlements(club: ClubFile) -> dict[PersonId, Settlement]:
    """Return the settlement of everyone who has a charge, a payment or a prize."""
    with club.reading():
        return settle_all(all_entries(club), open_nights(load_headings(club)))


def explain_balance(club: ClubFile, person: PersonId) -> list[Part]:
    """Return the lines that add up to a person's `balance_of`, oldest first."""
    with club.reading() as connection:
        entries = read_entries(connection, ledger.c.person_id == person)
        return explained(entries, open_nights(load_headings(club)))


def unpaid_charges(club: ClubFile, person: PersonId) -> list[Entry]:
    """Return the charges that a person has not paid in full, oldest first."""
    return [charge.entry for charge in settlement_of(club, person).unpaid]


def prizes_waiting(club: ClubFile) -> dict[PersonId, Cents]:
    """Return what each winner has yet to be handed."""
    with club.reading() as connection:
        by_winner: dict[PersonId, list[Entry]] = {}
        for entry in read_entries(connection, ledger.c.kind.in_(("award", "prize_paid"))):
            by_winner.setdefault(entry.person or 0, []).append(entry)
        due = {
            person: books(entries, load_headings(club)).prizes_due
            for person, entries in by_winner.items()
        }
    return {person: amount for person, amount in due.items() if amount}


def prizes_paid_back(club: ClubFile) -> Counter[int | None]:
    """Return how much of each payment's line, by its id, gives back a prize that was corrected."""
    amounts: Counter[int | None] = Counter()
    with club.reading() as connection:
        for person in overpaid_winners(connection):
            for charge in settlement_of(club, person).charges:
                if charge.entry.kind in ("prize_paid", "prize_owed"):
                    amounts.update(
                        {p.entry.id: p.amount for p in charge.parts if p.entry.is_movement}
                    )
    return amounts


def prizes_due_to(club: ClubFile, person: PersonId) -> list[tuple[str, date]]:
    """Return each prize that a person has yet to be handed, with its night's date."""
    with club.reading() as connection:
        entries = read_entries(
            connection, ledger.c.person_id == person, ledger.c.kind.in_(("award", "prize_paid"))
        )
        left: Counter[int] = Counter()
        for entry in entries:
            left[entry.night or 0] += entry.amount if entry.kind == "award" else -entry.amount
        nights = (load_night(club, night) for night, amount in left.items() if amount > 0)
        return [
            (name, owing.date)
            for owing in nights
            for name, who in prizes_due(owing)
            if who == person
        ]


def treasurers_report(club: ClubFile, subject: Season | Night) -> Report:
    """Return a night's report, or a season's short form. `reporting.reports` has the whole."""
    with club.reading():
        if isinstance(subject, Night):
            still_open = open_nights(load_headings(club))
            return report_of_night(subject, night_figures(subject, all_entries(club), still_open))
        return season_report(subject, all_entries(club), load_headings(club))


def waiting_carries(club: ClubFile) -> list[Carry]:
    """Return the unwon prizes' money that no later night has taken yet."""
    with club.reading() as connection:
        left = carries(read_entries(connection, ledger.c.kind.in_(_CARRY_KINDS)))
    return [carry for carry in left if carry.amount > 0]


def waiting_for(club: ClubFile, night: Night) -> list[Carry]:
    """Return the waiting carries that nights before this one have left."""
    headings = load_headings(club).values()
    earlier = {h.id for h in headings if (h.date, h.id) < (night.date, night.id)}
    return [_renamed(club, carry) for carry in waiting_carries(club) if carry.night in earlier]


def _renamed(club: ClubFile, carry: Carry) -> Carry:
    """Note in a carry what its own night calls the prize now."""
    night = load_night(club, carry.night)
    keys = {e.prize for e in night.ledger if (e.kind, e.what) == ("carry_out", carry.prize)}
    return replace(carry, now_called=next((p.name for p in night.pot.prizes if p.key in keys), ""))

"""Asking about the club's money."""

from collections import Counter
from collections.abc import Mapping

from sqlalchemy import case, func, select

from bunco_desk.domain.books import Books, Carry, books, carries, explain_debt
from bunco_desk.domain.ledger import KINDS, Entry
from bunco_desk.domain.money import Cents
from bunco_desk.domain.night import Night
from bunco_desk.domain.people import PersonId
from bunco_desk.domain.seasons import Season
from bunco_desk.domain.treasurer import Report, night_report, season_report
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.ledger_store import read_entries, remembered_balances
from bunco_desk.storage.night_store import load_headings
from bunco_desk.storage.schema import ledger

_CARRY_KINDS = [key for key, kind in KINDS.items() if "carried" in (kind.debit, kind.credit)]


def all_entries(club: ClubFile) -> tuple[Entry, ...]:
    with club.reading() as connection:
        return read_entries(connection)


def club_books(club: ClubFile) -> Books:
    with club.reading():
        return books(all_entries(club), load_headings(club))


def books_of(club: ClubFile, person: PersonId) -> Books:
    """The books of her entries alone: what she owes, and what prizes are due to her."""
    with club.reading() as connection:
        return books(read_entries(connection, ledger.c.person_id == person), load_headings(club))


def balance_of(club: ClubFile, person: PersonId) -> Cents:
    """What she owes, less any prize that is waiting for her. Below zero it is due to her."""
    hers = books_of(club, person)
    return hers.owed.get(person, 0) - hers.prizes_due


def owed_elsewhere(club: ClubFile, night: Night) -> Mapping[PersonId, Cents]:
    """What each person owes apart from this night. The door asks at every click."""
    with club.reading():
        known = remembered_balances(club)
        if night.id not in known:
            known[night.id] = _owed_elsewhere(club, night)
        return known[night.id]


def _owed_elsewhere(club: ClubFile, night: Night) -> Mapping[PersonId, Cents]:
    c = ledger.c
    others = c.night_id.is_distinct_from(night.id)
    signs = {key: (kind.debit == "owed") - (kind.credit == "owed") for key, kind in KINDS.items()}
    debts = select(c.person_id, func.sum(c.amount * case(signs, value=c.kind)))
    too_much = func.sum(c.amount * case({"prize_paid": 1}, value=c.kind, else_=-1))
    prizes = select(c.person_id, too_much, c.night_id).where(
        others, c.kind.in_(("award", "prize_paid"))
    )
    with club.reading() as connection:
        rows = connection.execute(
            debts.where(others, c.person_id.is_not(None)).group_by(c.person_id)
        )
        owed = Counter({row[0]: row[1] for row in rows})
        headings = load_headings(club)
        for person, amount, night_id in connection.execute(
            prizes.group_by(c.night_id, c.person_id).having(too_much > 0)
        ):
            owed[person] += amount * headings[night_id].finished
    return owed


def unpaid_charges(club: ClubFile, person: PersonId) -> list[Entry]:
    with club.reading() as connection:
        hers = read_entries(connection, ledger.c.person_id == person)
        return explain_debt(hers, books(hers, load_headings(club)).owed.get(person, 0))


def prizes_waiting(club: ClubFile) -> dict[PersonId, Cents]:
    """What each winner has yet to be handed."""
    with club.reading() as connection:
        by_winner: dict[PersonId, list[Entry]] = {}
        for entry in read_entries(connection, ledger.c.kind.in_(("award", "prize_paid"))):
            by_winner.setdefault(entry.person or 0, []).append(entry)
        due = {
            person: books(hers, load_headings(club)).prizes_due
            for person, hers in by_winner.items()
        }
    return {person: amount for person, amount in due.items() if amount}


def treasurers_report(club: ClubFile, subject: Season | Night) -> Report:
    with club.reading():
        if isinstance(subject, Night):
            return night_report(subject, all_entries(club))
        return season_report(subject, all_entries(club), load_headings(club))


def waiting_carries(club: ClubFile) -> list[Carry]:
    with club.reading() as connection:
        found = carries(read_entries(connection, ledger.c.kind.in_(_CARRY_KINDS)))
    return [carry for carry in found if carry.amount > 0]


def waiting_for(club: ClubFile, night: Night) -> list[Carry]:
    """The carries that earlier nights have left."""
    headings = load_headings(club).values()
    earlier = {h.id for h in headings if (h.date, h.id) < (night.date, night.id)}
    return [carry for carry in waiting_carries(club) if carry.night in earlier]

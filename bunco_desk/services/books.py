"""Asking about the club's money."""

from bunco_desk.domain.books import Books, Carry, books, carries
from bunco_desk.domain.ledger import KINDS, Entry
from bunco_desk.domain.night import Night
from bunco_desk.domain.people import PersonId
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.ledger_store import read_entries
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


def waiting_carries(club: ClubFile) -> list[Carry]:
    with club.reading() as connection:
        found = carries(read_entries(connection, ledger.c.kind.in_(_CARRY_KINDS)))
    return [carry for carry in found if carry.amount > 0]


def waiting_for(club: ClubFile, night: Night) -> list[Carry]:
    """The carries that earlier nights have left."""
    headings = load_headings(club).values()
    earlier = {h.id for h in headings if (h.date, h.id) < (night.date, night.id)}
    return [carry for carry in waiting_carries(club) if carry.night in earlier]

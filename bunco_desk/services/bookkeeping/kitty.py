"""These services say what of the kitty is there to spend, and share it out."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents, format_amount
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.books import Books
from bunco_desk.domain.bookkeeping.kitty import Kitty, owed_to_kitty
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.services.bookkeeping import money
from bunco_desk.services.bookkeeping.books import club_books, settlement_of
from bunco_desk.services.club.clubs import club_details
from bunco_desk.services.club.kitty import kitty_name
from bunco_desk.services.club.members import person_of
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.headings import load_headings

_SHARED_OUT = "Shared out"


def kitty_of(club: ClubFile, books: Books | None = None) -> Kitty:
    """Return the kitty, with who still owes it what. `books` saves adding them up again."""
    with club.reading():
        books = books or club_books(club)
        parts = {
            person: owed_to_kitty(owed, settlement_of(club, person), load_headings(club))
            for person, owed in books.owed.items()
            if owed > 0
        }
    return Kitty(books.kitty, {person: part for person, part in parts.items() if part})


def share_out(
    club: ClubFile, people: Collection[PersonId], each: Cents, method: str = "cash"
) -> None:
    """Hand each of these people the same amount, out of what the kitty has to spend."""
    if not people:
        raise Refusal("Tick at least one person.")
    with club.change(f"Share out {kitty_name(club)}"):
        total, there = each * len(people), kitty_of(club).to_spend
        if total > there:
            sign = club_details(club).currency
            raise Refusal(
                f"That comes to {format_amount(total, sign)}, and only "
                f"{format_amount(there, sign)} is there to spend."
            )
        share = Entry("expense", date.today(), each, what="Share of the kitty", method=method)
        for person in people:
            name = person_of(club, person).name
            money.record(club, replace(share, party=name, category=_SHARED_OUT))
